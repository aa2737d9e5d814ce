"""Times training steps of ResNet-18 and a small GPT, in float32 with TF32 off. It prints the median and the losses.

Under cu2cl-env, `--devices cuda cpu` alternates between the two. To compare with NVIDIA's, run it with their PyTorch.
"""

import argparse
import statistics
import time
from collections.abc import Callable

import torch
from networks import Gpt, resnet18
from torch import Tensor, nn

WARM_UP_STEPS = 3


def make_step(name: str, device: str, batch: int) -> Callable[[], float]:
    torch.manual_seed(0)
    optimizer: torch.optim.Optimizer
    if name == "resnet18":
        network: nn.Module = resnet18().to(device)
        inputs, targets = torch.randn(batch, 3, 224, 224), torch.randint(1000, (batch,))
        optimizer = torch.optim.SGD(network.parameters(), 0.01, momentum=0.9, weight_decay=1e-4)
    else:
        network = Gpt().to(device)
        inputs = torch.randint(Gpt.WORDS, (batch, Gpt.LENGTH))
        targets = inputs.roll(-1, 1).flatten()
        optimizer = torch.optim.AdamW(network.parameters(), 3e-4)
    inputs, targets = inputs.to(device), targets.to(device)

    def step() -> float:
        optimizer.zero_grad()
        loss: Tensor = nn.functional.cross_entropy(network(inputs), targets)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimizer.step()
        return loss.item()

    return step


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networks", nargs="+", choices=("resnet18", "gpt"), default=("resnet18", "gpt"))
    parser.add_argument("--devices", nargs="+", default=["cuda"])
    parser.add_argument("--batch", type=int, default=64)
    parser.add_argument("--steps", type=int, default=20)
    options = parser.parse_args()
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    for name in options.networks:
        steps = {device: make_step(name, device, options.batch) for device in options.devices}
        runs: dict[str, list[tuple[float, float]]] = {device: [] for device in steps}
        for _ in range(WARM_UP_STEPS + options.steps):
            for device, step in steps.items():
                start = time.perf_counter()
                runs[device].append((step(), time.perf_counter() - start))
        for device, run in runs.items():
            losses, seconds = zip(*run, strict=True)
            median = statistics.median(seconds[WARM_UP_STEPS:])
            print(
                f"{name:9} {device:5} {1000 * median:9.2f} ms a step; the first took {seconds[0]:.1f} s;",
                f"losses {losses[0]:.4f} {losses[1]:.4f} {losses[2]:.4f} ... {losses[-1]:.4f}",
            )


if __name__ == "__main__":
    main()
