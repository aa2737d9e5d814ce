"""Two processes that train one network. It runs under cu2cl-env."""

import os
import tempfile
import unittest

import torch
from torch import distributed, nn
from torch.testing import assert_close

RANKS = 2


def train(rank, folder):
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    distributed.init_process_group("nccl", f"file://{folder}/meeting", rank=rank, world_size=RANKS)
    torch.manual_seed(rank)
    layer = nn.Linear(3, 1, bias=False).cuda()
    network = nn.parallel.DistributedDataParallel(layer, device_ids=[0])
    network(torch.full((1, 3), 1.0 + rank, device="cuda")).sum().backward()
    assert_close(layer.weight.grad.cpu(), torch.full((1, 3), 1.5))

    weights = [torch.empty_like(layer.weight) for _ in range(RANKS)]
    distributed.all_gather(weights, layer.weight.detach())
    assert_close(weights[0], weights[1])

    total = torch.tensor([3 + rank], device="cuda")
    distributed.all_reduce(total, async_op=True).wait()
    assert total.item() == 7
    part = torch.empty(1, device="cuda")
    distributed.reduce_scatter_tensor(part, torch.tensor([1.0, 10.0], device="cuda"))
    assert part.item() == (2, 20)[rank]
    distributed.barrier()
    distributed.destroy_process_group()


class Distributed(unittest.TestCase):
    def test_ranks_that_ask_for_nccl_share_gradients(self):
        with tempfile.TemporaryDirectory() as folder:
            torch.multiprocessing.spawn(train, (folder,), RANKS)


if __name__ == "__main__":
    unittest.main()
