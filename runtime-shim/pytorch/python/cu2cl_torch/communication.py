"""What `DataParallel` needs to spread tensors over devices and collect them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch


def cuda(index: int) -> Any:
    return torch.device("cuda", index)


def broadcast(tensor: Any, devices: Sequence[int]) -> list[Any]:
    return [tensor.to(cuda(device)) for device in devices]


def broadcast_all(tensors: Sequence[Any], devices: Sequence[int], buffer_size: int) -> list[list[Any]]:
    return [[tensor.detach().to(cuda(device)) for tensor in tensors] for device in devices]


def scatter(tensor: Any, devices: Sequence[int], sizes: Sequence[int] | None, dim: int, streams: Any) -> list[Any]:
    parts = tensor.chunk(len(devices), dim) if sizes is None else tensor.split(sizes, dim)
    return [part.to(cuda(device)) for part, device in zip(parts, devices)]


def gather(tensors: Sequence[Any], dim: int, device: int | None) -> Any:
    destination = "cuda" if device is None else "cpu" if device < 0 else cuda(device)
    return torch.cat([tensor.to(destination) for tensor in tensors], dim)


def install() -> None:
    vars(torch._C).update(_broadcast=broadcast, _broadcast_coalesced=broadcast_all, _scatter=scatter, _gather=gather)
