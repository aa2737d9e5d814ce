"""Builds the library that stands for libtorch_cuda, once for each PyTorch."""

from __future__ import annotations

import ctypes
import fcntl
import functools
import hashlib
import os
import runpy
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

OLDEST_RELEASE = (2, 6)
ADVICE = (
    "Install a CPU build of PyTorch 2.6 or later: pip install torch --index-url https://download.pytorch.org/whl/cpu"
)

SOURCES = Path(os.path.abspath(__file__)).parents[2]
PREFIX = SOURCES.parents[2]
HEADERS = SOURCES / "include"
LIBRARY = "libtorch_cuda.so"
# A name that PyTorch's own library lacks, so that an extension built with one never loads the other.
SONAME = f"{LIBRARY}.cu2cl"
# PyTorch's headers take longer than our sources, so the folders of each group are compiled as one.
GROUPS = (("operators",), ("cuda", "dispatch", "launch", "entry"))

loaded: Path | None = None


@dataclass(frozen=True)
class PyTorch:
    folder: Path

    @functools.cached_property
    def build(self) -> dict[str, str]:
        return runpy.run_path(str(self.folder / "version.py"))

    @property
    def version(self) -> str:
        return self.build["__version__"]

    @property
    def library(self) -> Path:
        return (self.folder / "lib/libtorch_cpu.so").resolve()

    def check(self) -> None:
        for name, maker in (("cuda", "CUDA"), ("hip", "ROCm"), ("xpu", "XPU")):
            if self.build.get(name):
                raise ImportError(f"cu2cl: the PyTorch in {self.folder} is a {maker} build. {ADVICE}")
        if tuple(int(part) for part in self.version.split(".")[:2]) < OLDEST_RELEASE:
            raise ImportError(f"cu2cl: the PyTorch in {self.folder} is version {self.version}. {ADVICE}")

    def compiler_options(self) -> list[str]:
        has_new_strings = b"__cxx11" in (self.folder / "lib/libc10.so").read_bytes()
        # conda-forge moves the headers to the environment's own folder.
        folders = (self.folder / "include", self.folder.parents[3] / "include")
        return [f"-D_GLIBCXX_USE_CXX11_ABI={has_new_strings:d}", *(f"-isystem{folder}" for folder in folders)]


def cache_folder() -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = Path(os.environ.get("CU2CL_CACHE_DIR") or caches / "cu2cl")
    cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = cache.stat()
    if status.st_uid != os.geteuid() or status.st_mode & 0o022:
        raise ImportError(f"cu2cl: others may write to {cache}. Set CU2CL_CACHE_DIR to a folder of your own")
    return cache / "pytorch"


def name_of_build(pytorch: PyTorch) -> str:
    status = pytorch.library.stat()
    digest = hashlib.sha256(f"{pytorch.library} {status.st_size} {status.st_mtime}".encode())
    inputs = [*SOURCES.glob("plugin/*/*"), *HEADERS.rglob("*.h"), *SOURCES.glob("kernels/*.def"), Path(__file__)]
    for path in sorted([*inputs, SOURCES / "kernels/kernels.h"]):
        digest.update(path.read_bytes())
    return f"{pytorch.version}-{digest.hexdigest()[:16]}"


def run_compiler(*arguments: str | Path) -> None:
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    try:
        done = subprocess.run([*compiler, *arguments], capture_output=True, text=True, errors="replace", check=False)
    except OSError as error:
        raise ImportError(f"cu2cl: cannot run the C++ compiler: {error}. Install g++, or set CXX") from None
    if done.returncode != 0:
        raise ImportError(f"{done.stderr}cu2cl: cannot build the CUDA device for this PyTorch; the cause is above")


def build(pytorch: PyTorch, folder: Path) -> None:
    ours = (HEADERS, SOURCES, SOURCES / "plugin", PREFIX / "include")
    options = ["-std=c++20", "-O1", "-fPIC", "-w", *(f"-I{path}" for path in ours), *pytorch.compiler_options()]

    def compile_group(group: tuple[str, ...]) -> Path:
        first, *others = sorted(source for name in group for source in SOURCES.glob(f"plugin/{name}/*.cpp"))
        output = folder / f"{group[0]}.o"
        run_compiler(*options, *(f"-include{source}" for source in others), "-c", first, "-o", output)
        return output

    with ThreadPoolExecutor() as pool:
        objects = list(pool.map(compile_group, GROUPS))
    libraries = [pytorch.folder / f"lib/lib{name}.so" for name in ("torch_cpu", "c10")]
    libraries += [PREFIX / f"lib/lib{name}.so" for name in ("cudart", "cublas", "cusparse", "cu2cl_torch_kernels")]
    linking = ["-shared", "-s", "-Wl,--no-undefined", f"-Wl,-soname,{SONAME}"]
    run_compiler(*linking, *objects, *libraries, "-o", folder / SONAME)
    for path in objects:
        path.unlink()
    (folder / LIBRARY).symlink_to(SONAME)
    # NVIDIA's build of the library brings these with it, so extensions use them without naming them.
    (folder / "libc10_cuda.so").write_text("INPUT(AS_NEEDED(-lcublas -lcusparse))\n")


def obtain(pytorch: PyTorch) -> Path:
    """Returns the library's folder. Of several processes, one builds it and the others wait."""
    folder = cache_folder() / name_of_build(pytorch)
    if not folder.exists():
        folder.parent.mkdir(mode=0o700, exist_ok=True)
        with (folder.parent / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.exists():
                message = (
                    f"cu2cl: building the CUDA device for PyTorch {pytorch.version}; this takes up to a minute, once"
                )
                print(message, file=sys.stderr, flush=True)
                with tempfile.TemporaryDirectory(dir=folder.parent) as work:
                    unfinished = Path(work) / folder.name
                    unfinished.mkdir()
                    build(pytorch, unfinished)
                    unfinished.rename(folder)
    return folder


def load(torch_folder: Path) -> None:
    global loaded
    pytorch = PyTorch(torch_folder)
    pytorch.check()
    loaded = obtain(pytorch)
    # It comes first, so that its own run path chooses the C++ library.
    ctypes.CDLL(str(pytorch.library))
    ctypes.CDLL(str(loaded / SONAME))
