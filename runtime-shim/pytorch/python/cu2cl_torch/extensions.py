"""Makes `torch.utils.cpp_extension` find our headers and library before PyTorch's, and build old extensions."""

import functools
import re
from collections.abc import Callable
from typing import Any

from . import plugin


def prepending(folder: str, list_folders: Callable[..., list[str]]) -> Callable[..., list[str]]:
    @functools.wraps(list_folders)
    def with_folder(*arguments: Any, **keywords: Any) -> list[str]:
        return [folder, *list_folders(*arguments, **keywords)]

    return with_folder


def with_usable_standard(options: Any) -> Any:
    """Old extensions ask for C++11 or C++14, which PyTorch's headers refuse."""
    if isinstance(options, dict):
        return {compiler: with_usable_standard(value) for compiler, value in options.items()}
    if isinstance(options, list):
        return [with_usable_standard(option) for option in options]
    return re.sub(r"^(--?std=(c|gnu)\+\+)1[14]$", r"\g<1>17", options) if isinstance(options, str) else options


def raise_old_standards(cpp_extension: Any) -> None:
    build_all = cpp_extension.BuildExtension.build_extensions
    build_at_once = cpp_extension._jit_compile

    def build_extensions(command: Any) -> None:
        for extension in command.extensions:
            extension.extra_compile_args = with_usable_standard(extension.extra_compile_args)
        build_all(command)

    def jit_compile(*arguments: Any, **keywords: Any) -> Any:
        return build_at_once(*map(with_usable_standard, arguments), **keywords)

    cpp_extension.BuildExtension.build_extensions = build_extensions
    cpp_extension._jit_compile = jit_compile


def install(cpp_extension: Any) -> None:
    raise_old_standards(cpp_extension)
    cpp_extension.include_paths = prepending(str(plugin.HEADERS), cpp_extension.include_paths)
    cpp_extension.library_paths = prepending(str(plugin.loaded), cpp_extension.library_paths)
    # `load` does not ask for the libraries' folders.
    cpp_extension._prepare_ldflags = prepending(f"-L{plugin.loaded}", cpp_extension._prepare_ldflags)
    # nvcc's limits on the version of the host's compiler are not ours.
    cpp_extension._check_cuda_version = lambda *arguments: None
