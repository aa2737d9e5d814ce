"""Makes `torch.utils.cpp_extension` find our headers and library before PyTorch's."""

import functools
from collections.abc import Callable
from typing import Any

from . import plugin


def prepending(folder: str, list_folders: Callable[..., list[str]]) -> Callable[..., list[str]]:
    @functools.wraps(list_folders)
    def with_folder(*arguments: Any, **keywords: Any) -> list[str]:
        return [folder, *list_folders(*arguments, **keywords)]

    return with_folder


def install(cpp_extension: Any) -> None:
    cpp_extension.include_paths = prepending(str(plugin.HEADERS), cpp_extension.include_paths)
    cpp_extension.library_paths = prepending(str(plugin.loaded), cpp_extension.library_paths)
    # `load` does not ask for the libraries' folders.
    cpp_extension._prepare_ldflags = prepending(f"-L{plugin.loaded}", cpp_extension._prepare_ldflags)
    # nvcc's limits on the version of the host's compiler are not ours.
    cpp_extension._check_cuda_version = lambda *arguments: None
