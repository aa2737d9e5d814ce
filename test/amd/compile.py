#!/usr/bin/env python3
"""Translate a CUDA file, then compile and link its OpenCL C for AMD GPUs as their driver would: with Clang."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TARGETS = ["gfx803", "gfx90a", "gfx1010", "gfx1100"]
OPENCL = ["-x", "cl", "-cl-std=CL1.2", "-target", "amdgcn-amd-amdhsa"]


def as_the_driver(target):
    """It defines no macro for the chip or the size of its waves."""
    family = "__GFX" + re.sub("..$", "", target.removeprefix("gfx")) + "__"
    macros = [f"__{target}__", family, "__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__"]
    return [f"-mcpu={target}", *(f"-U{macro}" for macro in macros)]


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit("failed: " + " ".join(map(str, command)))
    return done.stdout


def complete_device_libraries(clang, installed, folder):
    """Older packages lack gfx1100's module, which only defines a constant."""
    folder.mkdir()
    for module in installed.glob("*.bc"):
        (folder / module.name).symlink_to(module)
    module = folder / "oclc_isa_version_1100.bc"
    if not module.exists():
        source = folder / "isa_version.cl"
        source.write_text("const constant int __oclc_ISA_version = 11000;\n")
        run(clang, *OPENCL, "-nogpulib", "-emit-llvm", "-c", source, "-o", module)
    return folder


def translate(case, work):
    """Returns a file with each form of a kernel that the shim may give to AMD's driver."""
    flags = re.search(r"^// flags:(.*)$", case.read_text(), re.MULTILINE)
    run("cu2cl", "--kernels-only", "-arch=sm_90", *(flags[1].split() if flags else []), case, "-o", work / "kernels")
    return work / "kernels" / f"{case.stem}.cl"


def check_kernels_contain(instruction, ir, target):
    kernels = re.findall(r"^define [^\n]*amdgpu_kernel .*?^}", ir, re.MULTILINE | re.DOTALL)
    if not any(instruction in kernel for kernel in kernels):
        sys.exit(f"{target}: no kernel contains `{instruction}`:\n" + "\n".join(kernels))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", type=Path)
    parser.add_argument("--clang", required=True)
    parser.add_argument("--device-libs", type=Path, required=True, help="the folder of ROCm's ocml.bc")
    parser.add_argument("--target", choices=TARGETS, help="default: all")
    parser.add_argument("--define", default="CU2CL_AMD", help="a macro that the runtime would define")
    parser.add_argument("--expect", help="an LLVM instruction that a kernel must contain")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        source = translate(options.case, work)
        libraries = complete_device_libraries(options.clang, options.device_libs, work / "bitcode")
        clang = [options.clang, *OPENCL, "-O2", "-DCU2CL_AMD", f"--rocm-device-lib-path={libraries}", source]
        clang.append(f"-D{options.define}")
        for target in [options.target] if options.target else TARGETS:
            run(*clang, *as_the_driver(target), "-Wl,--no-undefined", "-o", work / f"{target}.hsaco")
            if options.expect:
                ir = run(*clang, *as_the_driver(target), "-S", "-emit-llvm", "-o", "-")
                check_kernels_contain(options.expect, ir, target)


if __name__ == "__main__":
    main()
