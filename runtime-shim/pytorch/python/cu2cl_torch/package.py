"""Finishes the device, once `torch` is imported."""

import os
from typing import Any

from . import communication, distributed, operators, types


def install(torch: Any) -> None:
    for part in (communication, distributed, operators, types):
        part.install()
    # NVML would count NVIDIA's cards, not our devices.
    torch.cuda._device_count_nvml = lambda: -1
    # It would run whole transformer layers on the host, and in nested tensors, which the device lacks.
    torch.backends.mha.set_fastpath_enabled(False)
    # Inductor writes Triton for a CUDA device, so `torch.compile` leaves a model as it is.
    os.environ.setdefault("TORCHDYNAMO_DISABLE", "1")
