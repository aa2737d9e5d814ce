#!/usr/bin/env python3
"""Show how compiling and a first launch grow with the number of instances of a tensor-core kernel.

`cu2cl-cc` must be on the PATH. If nvcc is too, it compiles each source as well.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "instances.cu"
MIB = 1 << 20


def cost(*command: str | Path, **variables: str) -> list[str]:
    """Returns the seconds that the command takes, and the most MiB that one of its processes holds."""
    start = time.perf_counter()
    process = subprocess.Popen(command, env=os.environ | variables)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} has failed")
    return [f"{time.perf_counter() - start:.1f}", str(usage.ru_maxrss // 1024)]


def compile_with(compiler: str, count: int, output: Path) -> list[str]:
    spent = cost(compiler, "-O3", "-std=c++17", "-arch=sm_80", f"-DINSTANCES={count}", "-c", SOURCE, "-o", output)
    return [*spent, f"{output.stat().st_size / MIB:.1f}"]


def measure(count: int, work: Path, peers: list[str]) -> list[str]:
    compiled = compile_with("cu2cl-cc", count, work / "ours.o")
    subprocess.run(["cu2cl-cc", work / "ours.o", "-o", work / "app"], check=True)
    cache = str(work / "cache")
    first_run = cost(work / "app", CU2CL_CACHE_DIR=cache, POCL_CACHE_DIR=cache, CUDA_CACHE_PATH=cache)
    theirs = [cell for peer in peers for cell in compile_with(peer, count, work / "theirs.o")]
    return [f"{count:,}", *compiled, *first_run, *theirs]


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[500, 1000, 2500, 5000])
    options = parser.parse_args()
    peers = ["nvcc"] if shutil.which("nvcc") else []

    titles = ["Instances", "Compiling, s", "MiB", "Object, MiB", "First run, s", "MiB"]
    titles += [title for peer in peers for title in (f"{peer}, s", "MiB", "Object, MiB")]
    print_row(titles)
    print_row(["---"] * len(titles))
    for count in options.counts:
        with tempfile.TemporaryDirectory() as work:
            print_row(measure(count, Path(work), peers))


if __name__ == "__main__":
    main()
