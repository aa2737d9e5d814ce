"""What `torch.cuda` promises besides operators. It runs under cu2cl-env, and also passes on NVIDIA's PyTorch."""

import copy
import io
import pickle
import unittest

import torch
from torch import nn
from torch.testing import assert_close
from torch.utils.data import DataLoader, TensorDataset

MEBIBYTE = 1 << 20


class Device(unittest.TestCase):
    def test_is_available(self):
        self.assertTrue(torch.cuda.is_available())
        self.assertEqual(torch.cuda.current_device(), 0)
        self.assertGreaterEqual(torch.cuda.get_device_capability(), (5, 0))
        self.assertGreater(torch.cuda.get_device_properties(0).total_memory, 100 * MEBIBYTE)
        self.assertEqual(torch.ones(2).cuda().device, torch.device("cuda:0"))

    def test_a_device_that_does_not_exist_is_refused(self):
        with self.assertRaisesRegex(RuntimeError, "invalid device ordinal"):
            torch.ones(1, device=f"cuda:{torch.cuda.device_count()}")

    def test_mixing_devices_is_an_error(self):
        on_cpu, on_cuda = torch.ones(1, 1, 3, 3), torch.ones(1, 1, 3, 3, device="cuda")
        for operator in (torch.add, torch.matmul, torch.conv2d, torch.hypot, lambda *both: torch.cat(both)):
            for pair in ((on_cpu, on_cuda), (on_cuda, on_cpu)):
                with self.subTest(operator), self.assertRaisesRegex(RuntimeError, "same"):
                    operator(*pair)
        with self.assertRaisesRegex(RuntimeError, "same"):
            torch.tensor(1.0).add_(on_cuda.sum())

    def test_the_cpu_may_give_numbers_and_indices(self):
        values = torch.arange(4.0, device="cuda")
        self.assertEqual((values * torch.tensor(2.0)).tolist(), [0, 2, 4, 6])
        self.assertEqual(values[torch.tensor([3, -3])].tolist(), [3, 1])
        self.assertEqual(values[torch.tensor([True, False, False, True])].tolist(), [0, 3])

    def test_copies_convert_broadcast_and_stride(self):
        source = torch.arange(24).view(2, 3, 4)
        for kind in (torch.bool, torch.int8, torch.bfloat16, torch.float64, torch.complex64):
            for from_device, to_device in (("cpu", "cuda"), ("cuda", "cpu"), ("cuda", "cuda")):
                whole = torch.zeros(2, 4, 6, dtype=kind, device=to_device)
                whole[:, :, ::2].copy_(source.to(from_device)[1].t())
                expected = torch.zeros(2, 4, 6, dtype=kind)
                expected[:, :, ::2] = source[1].t()
                assert_close(whole.cpu(), expected)
        assert_close(torch.tensor([1 + 2j], device="cuda").conj().cpu(), torch.tensor([1 - 2j]))

    def test_conversions_to_integers_saturate(self):
        reals = torch.tensor([torch.inf, -1e20, -2.5], device="cuda")
        self.assertEqual(reals.int().tolist(), [2**31 - 1, -(2**31), -2])
        self.assertEqual(reals.long().tolist(), [2**63 - 1, -(2**63), -2])

    def test_many_dimensions(self):
        tensor = torch.arange(512.0).view((2,) * 9)
        order = tuple(reversed(range(9)))
        assert_close((tensor.cuda().permute(order) + tensor.cuda()).cpu(), tensor.permute(order) + tensor)

    def test_resizing_keeps_elements_and_views(self):
        tensor = torch.arange(3.0, device="cuda")
        view = tensor[1:]
        tensor.resize_(1000)[1] = 7
        self.assertEqual(view.tolist(), [7, 2])

    def test_out_is_resized(self):
        values, places = torch.empty(0, device="cuda"), torch.empty(0, dtype=torch.long, device="cuda")
        torch.sort(torch.tensor([3.0, 1, 2], device="cuda"), out=(values, places))
        self.assertEqual((values.tolist(), places.tolist()), ([1, 2, 3], [1, 2, 0]))

    def test_out_may_have_gaps(self):
        source = torch.arange(8.0, device="cuda").view(1, 2, 2, 2)
        whole = torch.zeros(1, 2, 2, 2, 2, device="cuda")
        nn.functional.avg_pool3d(source, 1, out=whole[..., 0])
        torch.mode(source[None], 0, out=(whole[..., 1], torch.empty(0, dtype=torch.long, device="cuda")))
        assert_close(whole, torch.stack((source, source), 4))

    def test_a_write_to_a_view_leaves_the_rest(self):
        tensor = torch.ones(3, 3, device="cuda")
        tensor[:, 1].add_(1).cumprod_(0)
        self.assertEqual(tensor.tolist(), [[1, 2, 1], [1, 4, 1], [1, 8, 1]])


class OldTypes(unittest.TestCase):
    def test_tensor_types(self):
        tensor = torch.cuda.FloatTensor([1, 2])
        self.assertEqual((tensor.device.type, tensor.tolist()), ("cuda", [1, 2]))
        self.assertEqual(torch.cuda.LongTensor(2, 3).shape, (2, 3))
        self.assertIsInstance(tensor, torch.cuda.FloatTensor)
        self.assertNotIsInstance(tensor.cpu(), torch.cuda.FloatTensor)
        self.assertEqual(torch.ones(1).type(torch.cuda.IntTensor).type(), "torch.cuda.IntTensor")
        self.assertTrue(tensor.new(4).is_cuda)
        sparse = torch.cuda.sparse.FloatTensor(torch.cuda.LongTensor([[2, 0]]), tensor, (3,))
        self.assertEqual(sparse.to_dense().tolist(), [2, 0, 1])

    def test_default_tensor_type(self):
        self.addCleanup(torch.set_default_tensor_type, "torch.FloatTensor")
        torch.set_default_tensor_type("torch.cuda.DoubleTensor")
        for tensor in (torch.zeros(1), torch.tensor([1.0]), torch.Tensor([1]), nn.Linear(1, 1).weight):
            self.assertEqual(tensor.type(), "torch.cuda.DoubleTensor")


class Memory(unittest.TestCase):
    def test_statistics(self):
        torch.cuda.empty_cache()
        torch.cuda.reset_peak_memory_stats()
        allocated, reserved = torch.cuda.memory_allocated(), torch.cuda.memory_reserved()
        large, small = (torch.empty(size, dtype=torch.uint8, device="cuda") for size in (32 * MEBIBYTE, 1))
        self.assertEqual(torch.cuda.memory_allocated() - allocated, 32 * MEBIBYTE + 512)
        del large, small
        self.assertEqual(torch.cuda.memory_allocated(), allocated)
        self.assertEqual(torch.cuda.max_memory_allocated() - allocated, 32 * MEBIBYTE + 512)
        self.assertGreaterEqual(torch.cuda.memory_reserved() - reserved, 32 * MEBIBYTE)
        torch.cuda.empty_cache()
        self.assertEqual(torch.cuda.memory_reserved(), reserved)
        self.assertIn("Allocated memory", torch.cuda.memory_summary())
        free, total = torch.cuda.mem_get_info()
        self.assertTrue(0 < free <= total)

    def test_freed_neighbours_merge(self):
        with torch.cuda.stream(torch.cuda.Stream()):
            start = torch.empty(64 * MEBIBYTE, dtype=torch.uint8, device="cuda").data_ptr()
            parts = [torch.empty(16 * MEBIBYTE, dtype=torch.uint8, device="cuda") for _ in range(4)]
            self.assertEqual([part.data_ptr() - start for part in parts], [i * 16 * MEBIBYTE for i in range(4)])
            for index in (0, 2, 1, 3):
                parts[index] = None
            self.assertEqual(torch.empty(64 * MEBIBYTE, dtype=torch.uint8, device="cuda").data_ptr(), start)

    def test_running_out_is_pytorchs_error(self):
        with self.assertRaisesRegex(torch.cuda.OutOfMemoryError, "CUDA out of memory. Tried to allocate 4096.00 GiB"):
            torch.empty(1 << 40, device="cuda")
        self.assertEqual(torch.ones(2, device="cuda").sum().item(), 2)

    def test_the_cache_is_emptied_before_memory_runs_out(self):
        torch.cuda.empty_cache()
        self.addCleanup(torch.cuda.set_per_process_memory_fraction, 1.0)
        limit = torch.cuda.memory_reserved() + 100 * MEBIBYTE
        torch.cuda.set_per_process_memory_fraction(limit / torch.cuda.get_device_properties(0).total_memory)
        torch.empty(60 * MEBIBYTE, dtype=torch.uint8, device="cuda")
        held = torch.empty(80 * MEBIBYTE, dtype=torch.uint8, device="cuda")
        with self.assertRaises(torch.cuda.OutOfMemoryError):
            torch.empty_like(held)

    def test_pinned_memory(self):
        pinned = torch.arange(5.0).pin_memory()
        self.assertTrue(pinned.is_pinned())
        self.assertFalse(torch.ones(1).is_pinned())
        self.assertTrue(torch.empty(3, pin_memory=True).is_pinned())
        pinned.copy_(pinned.to("cuda", non_blocking=True) * 2, non_blocking=True)
        torch.cuda.synchronize()
        self.assertEqual(pinned.tolist(), [0, 2, 4, 6, 8])


class Streams(unittest.TestCase):
    def test_the_current_stream(self):
        side = torch.cuda.Stream(priority=-1)
        with torch.cuda.stream(side):
            self.assertEqual(torch.cuda.current_stream(), side)
        self.assertEqual(torch.cuda.current_stream(), torch.cuda.default_stream())
        self.assertNotEqual(side.cuda_stream, 0)
        self.assertEqual(torch.cuda.ExternalStream(side.cuda_stream).cuda_stream, side.cuda_stream)

    def test_streams_wait_for_each_other(self):
        side = torch.cuda.Stream()
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        start.record()
        noise = torch.rand(4 * MEBIBYTE, device="cuda")
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            mean = noise.mean()
            end.record()
        noise.record_stream(side)
        del noise
        torch.zeros(4 * MEBIBYTE, device="cuda")
        end.synchronize()
        self.assertTrue(end.query() and side.query())
        self.assertGreater(start.elapsed_time(end), 0)
        self.assertAlmostEqual(mean.item(), 0.5, 2)

    def test_the_profiler_times_the_device(self):
        with torch.autograd.profiler.profile(use_device="cuda") as profile:
            torch.rand(MEBIBYTE, device="cuda")
        self.assertGreater(sum(event.device_time_total for event in profile.key_averages()), 0)

    def test_backward_follows_the_stream_of_forward(self):
        leaf = torch.ones(3, device="cuda", requires_grad=True)
        side = torch.cuda.Stream()
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            loss = (leaf * 3).sum()
        torch.cuda.current_stream().wait_stream(side)
        loss.backward()
        self.assertEqual(leaf.grad.tolist(), [3, 3, 3])


class Randomness(unittest.TestCase):
    DRAWS = (
        lambda: torch.rand(9, device="cuda"),
        lambda: torch.randint(1000, (9,), device="cuda"),
        lambda: torch.randperm(20, device="cuda"),
        lambda: nn.functional.dropout(torch.ones(50, device="cuda")),
        lambda: torch.multinomial(torch.ones(100, device="cuda"), 5),
    )

    def test_a_seed_gives_nvidias_numbers(self):
        torch.manual_seed(0)
        assert_close(torch.randn(3, device="cuda").cpu(), torch.tensor([-0.9247, -0.4253, -2.6438]), rtol=0, atol=1e-4)
        torch.manual_seed(0)
        assert_close(torch.rand(3, device="cuda").cpu(), torch.tensor([0.3990, 0.5167, 0.0249]), rtol=0, atol=1e-4)

    def test_the_cuda_state_alone_decides(self):
        for draw in self.DRAWS:
            state, cpu_state = torch.cuda.get_rng_state(), torch.get_rng_state()
            first = draw()
            self.assertFalse(torch.equal(first, draw()))
            self.assertTrue(torch.equal(cpu_state, torch.get_rng_state()))
            torch.cuda.set_rng_state(state)
            self.assertTrue(torch.equal(first, draw()))

    def test_distributions(self):
        for kind in (torch.float16, torch.float32, torch.float64):
            tensor = torch.empty(400_000, dtype=kind, device="cuda")
            for draw, mean, deviation in (
                (lambda t: t.uniform_(1, 4), 2.5, 0.866),
                (lambda t: t.normal_(3, 2), 3, 2),
                (lambda t: t.bernoulli_(0.2), 0.2, 0.4),
                (lambda t: nn.functional.dropout(t.fill_(1), 0.2), 1, 0.5),
            ):
                found = torch.std_mean(draw(tensor).cpu().float())
                assert_close(torch.stack(found), torch.tensor([deviation, mean]).float(), rtol=0.02, atol=0)

    def test_generators(self):
        generator = torch.Generator("cuda").manual_seed(5)
        self.assertIsInstance(generator, torch.Generator)
        state = torch.cuda.get_rng_state()
        first = torch.randn(4, device="cuda", generator=generator)
        self.assertTrue(torch.equal(first, torch.randn(4, device="cuda", generator=generator.manual_seed(5))))
        self.assertTrue(torch.equal(state, torch.cuda.get_rng_state()))
        with self.assertRaisesRegex(RuntimeError, "Expected a 'cuda' device type"):
            torch.randint(3, (1,), device="cuda", generator=torch.Generator())


class Saving(unittest.TestCase):
    def test_save_and_load(self):
        tensor = torch.arange(6.0, device="cuda")
        for is_zipped in (True, False):
            file = io.BytesIO()
            torch.save([tensor, tensor[2:]], file, _use_new_zipfile_serialization=is_zipped)
            whole, part = torch.load(io.BytesIO(file.getvalue()))
            assert_close(whole, tensor)
            self.assertEqual(part.data_ptr(), whole[2:].data_ptr())
            assert_close(torch.load(io.BytesIO(file.getvalue()), map_location="cpu")[1], tensor[2:].cpu())

    def test_copy_and_pickle(self):
        layer = nn.Linear(2, 2).cuda()
        for twin in (copy.deepcopy(layer), pickle.loads(pickle.dumps(layer))):
            assert_close(twin.weight, layer.weight)
            self.assertNotEqual(twin.weight.data_ptr(), layer.weight.data_ptr())

    def test_storages(self):
        storage = torch.UntypedStorage([1, 2, 3], device="cuda")
        self.assertEqual((storage.resize_(2).tolist(), storage.device.type), ([1, 2], "cuda"))


class Loading(unittest.TestCase):
    def test_workers_fork_after_the_device_has_started(self):
        total = torch.zeros((), device="cuda")
        for (batch,) in DataLoader(TensorDataset(torch.arange(10.0)), 3, shuffle=True, num_workers=2, pin_memory=True):
            self.assertTrue(batch.is_pinned())
            total += batch.cuda(non_blocking=True).sum()
        self.assertEqual(total.item(), 45)

    def test_a_worker_may_not_use_the_device(self):
        torch.cuda.init()
        with self.assertRaisesRegex(RuntimeError, "forked subprocess"):
            list(
                DataLoader(
                    [1],
                    num_workers=1,
                    multiprocessing_context="fork",
                    collate_fn=lambda batch: torch.tensor(batch).cuda(),
                )
            )


if __name__ == "__main__":
    unittest.main()
