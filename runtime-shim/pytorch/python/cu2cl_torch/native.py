"""Adds to `torch._C` the names that only a CUDA build has. With them, PyTorch's own `torch.cuda` works."""

from __future__ import annotations

import atexit
import functools
import importlib
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from uuid import UUID

# Before `torch` has it as an attribute.
_C: Any = sys.modules["torch._C"]
CUDA_DEVICE_TYPE = 1

# The names that a function of the library stands for as it is.
FORWARDED = {
    "_cuda_canDeviceAccessPeer": "can_access_peer",
    "_cuda_cudaCachingAllocator_raw_alloc": "allocate",
    "_cuda_cudaCachingAllocator_raw_delete": "free",
    "_cuda_emptyCache": "empty_cache",
    "_cuda_getCompiledVersion": "runtime_version",
    "_cuda_getCurrentBlasHandle": "blas_handle",
    "_cuda_getCurrentRawStream": "current_stream",
    "_cuda_getDevice": "current_device",
    "_cuda_getDeviceCount": "device_count",
    "_cuda_getMemoryFraction": "memory_fraction",
    "_cuda_get_sync_debug_mode": "sync_debug_mode",
    "_cuda_hasPrimaryContext": "has_context",
    "_cuda_resetAccumulatedMemoryStats": "reset_accumulated_stats",
    "_cuda_resetPeakMemoryStats": "reset_peak_stats",
    "_cuda_setDevice": "set_device",
    "_cuda_setMemoryFraction": "set_memory_fraction",
    "_cuda_set_sync_debug_mode": "set_sync_debug_mode",
    "_cuda_synchronize": "synchronize",
}

started_in: int | None = None


@functools.cache
def operation(name: str) -> Any:
    return _C._jit_get_operation(f"cu2cl::{name}")[0]


def call(name: str, *arguments: Any) -> Any:
    """Calls a function of plugin/entry/bindings.cpp, unseen by the modes that watch a program's operators."""
    with _C.DisableTorchFunction(), _C._DisableTorchDispatch():
        return operation(name)(*arguments)


def start() -> None:
    global started_in
    call("start")
    started_in = os.getpid()
    cuda: Any = sys.modules["torch.cuda"]
    cuda.default_generators = tuple(call("default_generator", device) for device in range(call("device_count")))
    cuda._get_device_properties = DeviceProperties


def stop() -> None:
    """A device's thread frees Python's objects after `backward` has returned, and aborts if Python ends meanwhile."""
    if started_in == os.getpid():
        call("await_autograd_threads")


class DeviceProperties(SimpleNamespace):
    def __init__(self, device: int) -> None:
        name, identifier, figures = call("properties", device)
        super().__init__(
            name=name, gcnArchName=name, uuid=UUID(bytes=bytes(byte & 0xFF for byte in identifier)), **figures
        )


def exchange_device(device: int) -> int:
    if device < 0:
        return -1
    sys.modules["torch.cuda"]._lazy_init()
    previous: int = call("current_device")
    if device != previous:
        call("set_device", device)
    return previous


def memory_stats(device: int) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for name, value in call("memory_stats", device).items():
        *groups, last = name.split(".")
        functools.reduce(lambda level, group: level.setdefault(group, {}), groups, nested)[last] = value
    return nested


def describe_stream(stream: int, device: int) -> tuple[int, int, int]:
    return stream, device if device >= 0 else call("current_device"), CUDA_DEVICE_TYPE


def set_stream(stream_id: int, device_index: int, device_type: int) -> None:
    call("set_device", device_index)
    call("set_stream", stream_id, device_index)


class StreamBase(_C.Stream):  # type: ignore[misc]
    """A stream's id is its handle."""

    def __new__(cls, priority: int = 0, stream_ptr: int | None = None, **identity: int) -> Any:
        if not identity:
            sys.modules["torch.cuda"]._lazy_init()
            stream = call("pooled_stream", priority) if stream_ptr is None else stream_ptr
            identity = dict(zip(("stream_id", "device_index", "device_type"), describe_stream(stream, -1)))
        return super().__new__(cls, **identity)

    @property
    def cuda_stream(self) -> Any:
        return self.stream_id

    @property
    def priority(self) -> Any:
        return call("stream_priority", self.stream_id)


class EventBase:
    """It holds a `torch.Event`, since that does not take an instance of a subclass for one of its own."""

    event: Any

    def __new__(cls, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False, **_: bool) -> Any:
        if interprocess:
            raise NotImplementedError("cu2cl cannot share events between processes")
        self = super().__new__(cls)
        self.event = _C.Event("cuda", enable_timing=enable_timing, blocking=blocking)
        return self

    def record(self, stream: Any) -> None:
        self.event.record(stream)

    def wait(self, stream: Any) -> None:
        self.event.wait(stream)

    def query(self) -> Any:
        return self.event.query()

    def synchronize(self) -> None:
        self.event.synchronize()

    def elapsed_time(self, end: EventBase) -> Any:
        return self.event.elapsed_time(end.event)

    @property
    def device(self) -> Any:
        return self.event.device

    @property
    def cuda_event(self) -> Any:
        return self.event.event_id


class Graph:
    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        raise NotImplementedError("cu2cl has no CUDA graphs for PyTorch")


def hint(*arguments: Any) -> None:
    """For the calls that only tell NVIDIA's profilers something, or free what we never hold."""


def find_system_drivers() -> None:
    """OpenCV brings an OpenCL loader into a conda environment, and that looks only at the environment's drivers."""
    drivers = Path(sys.prefix, "etc/OpenCL/vendors")
    if drivers.is_dir() and not any(drivers.glob("[!.]*")):
        os.environ.setdefault("OCL_ICD_VENDORS", "/etc/OpenCL/vendors")


def install(module: Any) -> None:
    find_system_drivers()
    atexit.register(stop)
    major, rest = divmod(operation("runtime_version")(), 1000)
    vars(importlib.import_module("torch.version"))["cuda"] = f"{major}.{rest // 10}"
    names = {name: functools.partial(call, function) for name, function in FORWARDED.items()}
    vars(module).update(
        names,
        _has_cuda=True,
        _cuda_init=start,
        _cuda_isInBadFork=lambda: started_in not in (None, os.getpid()),
        _cuda_exchangeDevice=exchange_device,
        _cuda_maybeExchangeDevice=exchange_device,
        # What extensions are compiled for runs on every device, so this only bounds their `__CUDA_ARCH__`.
        _cuda_getArchFlags=lambda: "sm_50 sm_60 sm_70 sm_75 sm_80 sm_90",
        _CudaDeviceProperties=DeviceProperties,
        _cuda_memoryStats=memory_stats,
        _cuda_getAllocatorBackend=lambda: "native",
        _cuda_getCurrentStream=lambda device: describe_stream(call("current_stream", device), device),
        _cuda_getDefaultStream=lambda device: describe_stream(0, device),
        _cuda_getStreamFromExternal=describe_stream,
        _cuda_setStream=set_stream,
        _CudaStreamBase=StreamBase,
        _CudaEventBase=EventBase,
        _CUDAGraph=Graph,
        _graph_pool_handle=Graph,
        _cuda_isCurrentStreamCapturing=lambda: False,
        _cuda_ipc_collect=hint,
        _cuda_clearCublasWorkspaces=hint,
        _nvtx=SimpleNamespace(rangePushA=hint, rangePop=hint, rangeStartA=hint, rangeEnd=hint, markA=hint),
        _cudart=SimpleNamespace(
            cudaMemGetInfo=functools.partial(call, "free_and_total_memory"),
            cudaProfilerStart=lambda: 0,
            cudaProfilerStop=lambda: 0,
            cudaError=SimpleNamespace(success=0),
        ),
    )
