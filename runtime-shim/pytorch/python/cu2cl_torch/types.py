"""The constructors that a CPU build of PyTorch refuses to run for CUDA."""

from typing import Any

import torch

from . import native

TENSOR_TYPES = ("Byte", "Char", "Short", "Int", "Long", "Half", "BFloat16", "Float", "Double", "Bool")


def is_cuda(device: Any) -> bool:
    return device is not None and torch.device(device).type == "cuda"


class TensorType(type):
    """The type of `torch.cuda.FloatTensor` and its kin."""

    on_cpu: Any
    dtype: Any

    def __call__(cls, *arguments: Any, device: Any = "cuda") -> Any:
        if len(arguments) == 1 and isinstance(arguments[0], torch.Tensor):
            if not isinstance(arguments[0], cls):
                raise TypeError(f"expected {cls.__name__} (got {arguments[0].type()})")
            return arguments[0].view_as(arguments[0])
        if len(arguments) == 1 and isinstance(arguments[0], torch.TypedStorage):
            return torch.empty(0, dtype=cls.dtype, device=device).set_(arguments[0])
        return cls.on_cpu(*arguments).to(device)

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, torch.Tensor) and value.type() == cls.__name__


def create_on_cuda(cls: Any, *arguments: Any, **keywords: Any) -> Any:
    """`torch.Tensor(...)` follows the default type, and not the default device."""
    if arguments and isinstance(arguments[0], torch.Tensor):
        return torch._C.TensorBase.__new__(cls, *arguments, **keywords)
    return torch._C.TensorBase.__new__(cls, *arguments).to(keywords.get("device", "cuda"))


def add_tensor_type(module: Any, name: str, on_cpu: Any) -> None:
    members = {"dtype": on_cpu.dtype, "layout": on_cpu.layout, "is_cuda": True, "is_sparse": on_cpu.is_sparse}
    # `Tensor.type` reads the whole name from the class.
    setattr(module, name, TensorType(f"{module.__name__}.{name}", (), {"on_cpu": on_cpu, **members}))


def install_tensor_types() -> None:
    for name in (f"{kind}Tensor" for kind in TENSOR_TYPES):
        add_tensor_type(torch.cuda, name, getattr(torch, name))
        if hasattr(torch.sparse, name):
            add_tensor_type(torch.cuda.sparse, name, getattr(torch.sparse, name))

    set_cpu_type = torch._C._set_default_tensor_type

    def set_default_type(kind: Any) -> None:
        is_ours = isinstance(kind, TensorType)
        set_cpu_type(kind.on_cpu if is_ours else kind)
        if vars(torch.Tensor).get("__new__") is create_on_cuda:
            delattr(torch.Tensor, "__new__")
            torch.set_default_device(None)
        if is_ours:
            type.__setattr__(torch.Tensor, "__new__", create_on_cuda)
            torch.set_default_device("cuda")

    vars(torch._C)["_set_default_tensor_type"] = set_default_type


def install_storages() -> None:
    create_elsewhere = torch.UntypedStorage.__new__
    resize_elsewhere = torch.UntypedStorage.resize_

    def create(cls: type, *arguments: Any, **keywords: Any) -> Any:
        if not is_cuda(keywords.get("device")):
            return create_elsewhere(cls, *arguments, **keywords)
        contents = arguments[0] if arguments else 0
        make = torch.empty if isinstance(contents, int) else torch.tensor
        return make(contents, dtype=torch.uint8, device=keywords["device"]).untyped_storage()

    def resize(storage: Any, size: int) -> Any:
        if not storage.is_cuda:
            return resize_elsewhere(storage, size)
        native.call("resize_storage", torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage), size)
        return storage

    def share(storage: Any) -> None:
        raise NotImplementedError("cu2cl cannot share a CUDA tensor between processes: send a copy on the CPU")

    storages: Any = torch.UntypedStorage
    storages.__new__ = staticmethod(create)
    storages.resize_ = resize
    storages._share_cuda_ = share


class GeneratorType(type):
    """Stands for `torch.Generator` in PyTorch 2.6, whose own does not ask the device for one."""

    original: Any = torch.Generator

    def __call__(cls, device: Any = "cpu") -> Any:
        if not is_cuda(device):
            return cls.original(device)
        torch.cuda.init()
        index = torch.device(device).index
        return native.call("new_generator", -1 if index is None else index)

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, cls.original)


def install() -> None:
    install_tensor_types()
    install_storages()
    if torch.__version__ < "2.7":
        vars(torch)["Generator"] = GeneratorType("Generator", (), {"__module__": "torch._C"})
