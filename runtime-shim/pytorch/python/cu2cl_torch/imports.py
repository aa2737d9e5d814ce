"""Steps into the import of PyTorch's modules, before and after each of them is loaded."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from . import plugin

# The module of this package whose `install` is called with PyTorch's.
PATCHES = {
    "torch._C": "native",
    "torch": "package",
    "torch.utils.cpp_extension": "extensions",
}


class PatchingLoader:
    def __init__(self, loader: Any) -> None:
        self.loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def create_module(self, spec: ModuleSpec) -> Any:
        # This module asks for CUDA's hooks as it loads, and keeps whatever it gets.
        if spec.name == "torch._C" and spec.origin is not None:
            plugin.load(Path(spec.origin).parent)
        return self.loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        self.loader.exec_module(module)
        importlib.import_module(f".{PATCHES[module.__name__]}", __package__).install(module)


def find_spec(name: str, path: object, finders: Sequence[Any]) -> ModuleSpec | None:
    for finder in finders:
        spec: Any = finder.find_spec(name, path)
        if spec is not None:
            spec.loader = spec.loader and PatchingLoader(spec.loader)
            found: ModuleSpec = spec
            return found
    return None
