"""Makes Gloo stand for NCCL."""

import functools
import warnings
from typing import Any

import torch
import torch.distributed
from torch.utils._pytree import tree_leaves, tree_map_only

# Gloo has most of its operations on CUDA tensors in the CPU's library, but its sums in libtorch_cuda.
SUMS = ("allreduce_", "reduce_scatter_", "_reduce_scatter_base_", "reduce_scatter_tensor_coalesced_")

library = torch.library.Library("c10d", "IMPL", "CUDA")


def sum_on_host(name: str, outputs: Any, *arguments: Any) -> Any:
    host_outputs, host_arguments = tree_map_only(torch.Tensor, torch.Tensor.cpu, (outputs, arguments))
    result = getattr(torch.ops.c10d, name)(host_outputs, *host_arguments)
    work = result[1] if isinstance(result, tuple) else result
    torch.distributed.Work.unbox(work).wait()
    for output, on_host in zip(tree_leaves(outputs), tree_leaves(host_outputs)):
        output.copy_(on_host)
    return (outputs, work) if isinstance(result, tuple) else work


def install() -> None:
    if not torch.distributed.is_available():
        return
    backends: Any = torch.distributed.Backend
    create = backends.__new__
    backends.__new__ = staticmethod(lambda cls, name: create(cls, name.lower().replace("nccl", "gloo")))
    backends.default_device_backend_map["cuda"] = backends.GLOO
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # That these replace kernels.
        for name in SUMS:
            library.impl(name, functools.partial(sum_on_host, name))
