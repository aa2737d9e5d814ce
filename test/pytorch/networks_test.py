"""Layers and training on the CUDA device against the CPU, on inputs large enough to reach every path of the kernels."""

import copy
import unittest

import torch
from torch import nn
from torch.testing import assert_close
from torch.utils._pytree import tree_flatten, tree_map

torch.backends.cudnn.allow_tf32 = False


class Apply(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


def outputs_and_gradients(layer, inputs):
    inputs = [tensor.detach().requires_grad_(tensor.is_floating_point()) for tensor in inputs]
    outputs = tree_flatten(layer(*inputs))[0]
    weighted = (out * torch.arange(out.numel()).sin().view(out.shape).to(out) for out in outputs if out.requires_grad)
    sum(term.sum() for term in weighted).backward()
    return outputs, [tensor.grad for tensor in (*inputs, *layer.parameters())], list(layer.buffers())


def on_cpu(values):
    return tree_map(lambda tensor: tensor if tensor is None else tensor.detach().cpu().to_dense().double(), values)


class Layers(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)

    def check(self, layer, *inputs, tolerance=1e-4):
        """Errors count against the largest element, since long sums lose the digits of small ones."""
        layer = layer if isinstance(layer, nn.Module) else Apply(layer)
        with self.subTest(layer):
            found = on_cpu(outputs_and_gradients(copy.deepcopy(layer).cuda(), [tensor.cuda() for tensor in inputs]))
            doubles = [tensor.double() if tensor.is_floating_point() else tensor for tensor in inputs]
            expected = on_cpu(outputs_and_gradients(layer.double(), doubles))
            for ours, right in zip(tree_flatten(found)[0], tree_flatten(expected)[0], strict=True):
                scale = 1 if right is None else max(right.abs().max().item(), 1e-2)
                assert_close(ours, right, rtol=0, atol=tolerance * scale)

    def test_convolutions(self):
        images = torch.randn(5, 6, 30, 26)
        self.check(nn.Conv2d(6, 8, 3, padding=1), images)
        self.check(nn.Conv2d(6, 6, (5, 3), (2, 3), 2, 2, groups=6), images.to(memory_format=torch.channels_last))
        self.check(nn.ConvTranspose2d(6, 4, 3, 2, 1, 1, groups=2), images)
        self.check(nn.Conv1d(6, 4, 3, padding=2, padding_mode="reflect"), images[:, :, 0])
        self.check(nn.Conv3d(5, 3, 3, 2), images[None])

    def test_tf32_for_products_leaves_convolutions_exact(self):
        self.addCleanup(torch.set_float32_matmul_precision, "highest")
        torch.set_float32_matmul_precision("high")
        self.check(nn.Conv2d(64, 128, 3, bias=False), torch.randn(2, 64, 34, 34), tolerance=2e-5)

    def test_norms(self):
        images = torch.randn(8, 6, 40, 24) * 3 + 5
        for norm in (nn.BatchNorm2d(6), nn.BatchNorm2d(6).eval(), nn.GroupNorm(2, 6), nn.LayerNorm((40, 24))):
            nn.init.normal_(norm.weight)
            self.check(norm, images)
        self.check(nn.InstanceNorm2d(6, track_running_stats=True), images)

    def test_pooling_and_upsampling(self):
        images = torch.randn(3, 4, 23, 30)
        for layer in (nn.MaxPool2d(3, 2, 1, ceil_mode=True), nn.AvgPool2d(3, 2, 1), nn.AdaptiveAvgPool2d((5, 7))):
            self.check(layer, images)
        for mode in ("nearest", "bilinear", "bicubic"):
            self.check(nn.Upsample(scale_factor=2, mode=mode), images)

    def test_long_reductions(self):
        tensor = torch.randn(70, 3, 1200)
        for dimensions in ((0,), (1,), (2,), (0, 2), (0, 1, 2)):
            self.check(lambda x, d=dimensions: (x.sum(d), x.amax(d), x.var(d)), tensor)
        self.check(lambda x: (x.max(0), x.flatten().min(0), x.norm(), x.softmax(0), x.log_softmax(2)), tensor)

    def test_the_first_of_equal_extremes_is_found(self):
        tensor = torch.zeros(100_000, device="cuda")
        tensor[[70_001, 90_000]] = 1
        self.assertEqual((tensor.argmax().item(), tensor.argmin().item()), (70_001, 0))
        tensor[80_000] = torch.nan
        self.assertEqual(tensor.argmax().item(), 80_000)

    def test_long_scans(self):
        tensor = torch.randn(3, 5000)
        self.check(lambda x: (x.cumsum(1), x[x > 1], x.masked_select(x[0] < 0), (x > 2).nonzero()), tensor)

    def test_products_of_long_sums(self):
        self.check(nn.Linear(7, 5), torch.randn(5003, 7))

    def test_attention(self):
        self.check(nn.TransformerEncoderLayer(32, 4, 64, dropout=0, batch_first=True), torch.randn(3, 20, 32))
        attend = nn.functional.scaled_dot_product_attention
        self.check(lambda *all: attend(*all, is_causal=True), *torch.randn(3, 2, 4, 40, 16))
        self.check(attend, *torch.randn(3, 2, 4, 40, 16), torch.rand(40, 40) < 0.8)

    def test_a_transformer_infers_on_padded_sequences(self):
        encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(16, 2, 32, batch_first=True), 2).eval()
        inputs, is_padding = torch.randn(2, 9, 16), torch.arange(9).expand(2, 9) >= 6
        with torch.no_grad():
            expected = encoder(inputs[:, :6])
            found = encoder.cuda()(inputs.cuda(), src_key_padding_mask=is_padding.cuda())
        assert_close(found[:, :6].cpu(), expected, rtol=1e-4, atol=1e-4)

    def test_a_traced_network_takes_other_inputs(self):
        network = nn.Sequential(nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.ReLU()).cuda().eval()
        first, second = torch.randn(2, 1, 3, 8, 8, device="cuda")
        assert_close(torch.jit.trace(network, first)(second), network(second))

    def test_recurrent_layers(self):
        for kind in (nn.LSTM, nn.GRU, nn.RNN):
            self.check(kind(5, 6, 2, bidirectional=True), torch.randn(4, 3, 5))
        self.check(nn.LSTMCell(5, 6, bias=False), torch.randn(3, 5))

    def test_embeddings_and_losses(self):
        tokens = torch.randint(50, (8, 300))
        self.check(nn.Embedding(50, 12, padding_idx=3), tokens)
        self.check(nn.Embedding(50, 12, sparse=True), tokens)
        self.check(nn.CrossEntropyLoss(torch.rand(50), ignore_index=3), torch.randn(8, 50, 300), tokens)
        ctc = lambda x, targets: nn.functional.ctc_loss(x.log_softmax(2), targets, (9, 8), (3, 2))  # noqa: E731
        self.check(ctc, torch.randn(9, 2, 5), torch.tensor([[1, 2, 2], [4, 3, 0]]))

    def test_small_types(self):
        for kind, tolerance in ((torch.float16, 1e-2), (torch.bfloat16, 1e-1)):
            network = nn.Sequential(nn.Conv2d(3, 8, 3), nn.GroupNorm(2, 8), nn.GELU(), nn.Linear(32, 4), nn.Softmax(3))
            self.check(network.to(kind), torch.randn(4, 3, 34, 34).to(kind), tolerance=tolerance)


class Training(unittest.TestCase):
    def train(self, device, make_optimizer, wrap=lambda network: network):
        torch.manual_seed(0)
        network = nn.Sequential(nn.Linear(6, 9), nn.Tanh(), nn.Linear(9, 2)).to(device)
        inputs, targets = torch.randn(16, 6).to(device), torch.randint(2, (16,)).to(device)
        optimizer = make_optimizer(network.parameters(), lr=0.05)
        for _ in range(4):
            optimizer.zero_grad()
            nn.functional.cross_entropy(wrap(network)(inputs), targets).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.1)
            optimizer.step()
        return on_cpu(list(network.parameters()))

    def test_optimizers(self):
        fused = lambda *arguments, **keywords: torch.optim.Adam(*arguments, **keywords, fused=True)  # noqa: E731
        for optimizer in (torch.optim.SGD, torch.optim.AdamW, torch.optim.RMSprop, fused):
            with self.subTest(optimizer):
                assert_close(self.train("cuda", optimizer), self.train("cpu", optimizer), rtol=1e-3, atol=1e-3)

    def test_wrappers(self):
        for wrap in (nn.DataParallel, torch.compile):
            with self.subTest(wrap):
                assert_close(
                    self.train("cuda", torch.optim.SGD, wrap), self.train("cpu", torch.optim.SGD), rtol=0, atol=1e-5
                )

    def test_autocast(self):
        layer = nn.Linear(8, 4).cuda()
        inputs = torch.randn(5, 8, device="cuda")
        optimizer = torch.optim.SGD(layer.parameters(), 1)
        for scale, is_skipped in ((2.0**40, True), (128.0, False)):
            scaler = torch.GradScaler(init_scale=scale)
            before = layer.weight.detach().clone()
            (expected,) = torch.autograd.grad(layer(inputs).log_softmax(1)[:, 0].mean(), layer.weight)
            with torch.autocast("cuda"):
                logits = layer(inputs)
                logs = logits.log_softmax(1)
            self.assertEqual((logits.dtype, logs.dtype), (torch.float16, torch.float32))
            optimizer.zero_grad()
            scaler.scale(logs[:, 0].mean()).backward()
            scaler.step(optimizer)
            scaler.update()
            assert_close(before - layer.weight, expected * (not is_skipped), rtol=0, atol=5e-3)
            self.assertEqual(scaler.get_scale(), scale / 2 if is_skipped else scale)


if __name__ == "__main__":
    unittest.main()
