#!/usr/bin/env python3
"""Translate a CUDA file, then compile and link its OpenCL C for AMD GPUs as their driver would."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from comgr import Comgr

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


def build_with_clang(source, options, work):
    libraries = complete_device_libraries(options.clang, options.device_libs, work / "bitcode")
    clang = [options.clang, *OPENCL, "-O2", "-DCU2CL_AMD", f"--rocm-device-lib-path={libraries}", source]
    clang.append(f"-D{options.define}")
    for target in [options.target] if options.target else TARGETS:
        run(*clang, *as_the_driver(target), "-Wl,--no-undefined", "-o", work / f"{target}.hsaco")
        if options.expect:
            ir = run(*clang, *as_the_driver(target), "-S", "-emit-llvm", "-o", "-")
            check_kernels_contain(options.expect, ir, target)


def build_with_comgr(source, options, work):
    # Installing with conda damages the paths in the library's precompiled header, so Clang's own stands in.
    headers = Path(run(options.clang, "-print-resource-dir").strip()) / "include"
    flags = ["-O3", "-w", f"-I{headers}", "-Xclang", "-finclude-default-header", "-Xclang", "-fdeclare-opencl-builtins"]
    flags += [f"-I{source.parent}", "-DCU2CL_AMD", f"-D{options.define}"]
    code = work / "code.hsaco"
    code.write_bytes(Comgr(options.comgr).build(source.read_bytes(), options.target, flags))
    if options.expect and options.expect not in run(options.objdump, "-d", code):
        sys.exit(f"{options.target}: no kernel contains `{options.expect}`")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", type=Path)
    parser.add_argument("--clang", required=True)
    compiler = parser.add_mutually_exclusive_group(required=True)
    compiler.add_argument("--device-libs", type=Path, help="build with Clang and this folder of ROCm's ocml.bc")
    compiler.add_argument("--comgr", type=Path, help="build with AMD's compiler library, for one --target")
    parser.add_argument("--objdump", help="for comgr: LLVM's")
    parser.add_argument("--target", help="default: " + ", ".join(TARGETS))
    parser.add_argument("--define", default="CU2CL_AMD", help="a macro that the runtime would define")
    parser.add_argument("--expect", help="an instruction that a kernel must contain: LLVM's, or with comgr the chip's")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        build = build_with_comgr if options.comgr else build_with_clang
        build(translate(options.case, work), options, work)


if __name__ == "__main__":
    main()
