"""Trains a small network to bend a sphere into a ring, with a loss from a CUDA extension. It checks that loss first.

cu2cl-env pip install --no-build-isolation .
cu2cl-env python fit.py
"""

import sys
from typing import Any

import torch
from torch import Tensor, nn

import chamfer  # isort: skip (PyTorch comes before its extensions)


class NearestDistances(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, points: Tensor, targets: Tensor) -> Any:
        distances, nearest = chamfer.forward(points, targets)
        context.save_for_backward(points, targets, nearest)
        return distances

    @staticmethod
    def backward(context: Any, *grads: Tensor) -> Any:
        return chamfer.backward(*grads, *context.saved_tensors)


def chamfer_distance(a: Tensor, b: Tensor) -> Any:
    nearest: Any = NearestDistances.apply
    return nearest(a, b).mean() + nearest(b, a).mean()


def check(a: Tensor, b: Tensor) -> None:
    a = a.clone().requires_grad_()
    distances = (a[:, None] - b[None]).square().sum(2)
    expected = distances.amin(0).mean() + distances.amin(1).mean()
    found = chamfer_distance(a, b)
    torch.testing.assert_close(found, expected)
    torch.testing.assert_close(torch.autograd.grad(found, a), torch.autograd.grad(expected, a))


def main() -> int:
    torch.manual_seed(0)
    sphere = nn.functional.normalize(torch.randn(500, 3, device="cuda"))
    angles = torch.linspace(0, 2 * torch.pi, 300, device="cuda")
    ring = torch.stack((2 * angles.cos(), 2 * angles.sin(), 0 * angles), 1)
    check(sphere, ring)

    network = nn.Sequential(nn.Linear(3, 64), nn.ReLU(), nn.Linear(64, 3)).cuda()
    optimizer = torch.optim.Adam(network.parameters(), 0.02)
    losses = []
    for _ in range(100):
        loss = chamfer_distance(network(sphere), ring)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    print(f"On {torch.cuda.get_device_name()}, the loss fell from {losses[0]:.3f} to {losses[-1]:.3f}")
    return 0 if losses[-1] < losses[0] / 10 else 1


if __name__ == "__main__":
    sys.exit(main())
