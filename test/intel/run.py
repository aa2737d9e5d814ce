"""Run a program as on one of Intel's GPUs, and compile what the runtime built for that GPU.

The program runs on Intel's runtime for CPUs, under gpu_layer.cpp, and no kernel may fall back. It is a built
conformance case, which must give nvcc's output, or a source that checks itself.
"""

import argparse
import os
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

RUNNER = runpy.run_path(str(Path(__file__).resolve().parent.parent / "conformance" / "run"))
INSTRUCTION = re.compile(r"\(\d+\|M\d+\)")
MOST_INSTRUCTIONS = 1.5  # As a multiple of those of the kernel written by hand.


def succeed(command, folder, **settings):
    environment = os.environ | settings
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode != 0 or "slower scheduled form" in done.stderr:
        sys.exit(f"{command[0]}: exit {done.returncode}: {done.stdout}{done.stderr}")
    return done.stdout


def run_under_layer(options, programs):
    settings = {
        "OPENCL_LAYERS": str(options.layer.resolve()),
        "INTEL_GPU": options.gpu,
        "INTEL_GPU_PROGRAMS": programs,
        "CU2CL_CACHE_MB": "0",
        "CU2CL_DEVICE": options.gpu,
    }
    expected = options.case.with_suffix(".out")
    if expected.exists():
        output = succeed(["./app"], options.work / options.case.parent.name / options.case.stem, **settings)
        RUNNER["compare"](expected.read_text().splitlines(), output.splitlines())
    else:
        succeed(["cu2cl", "--run", options.case.resolve()], programs, **settings)


def assembly_of(source, flags, options):
    with tempfile.TemporaryDirectory() as folder:
        command = [options.ocloc, "compile", "-q", "-device", options.gpu, "-file", source.resolve(), "-options", flags]
        succeed(command, folder, IGC_ShaderDumpEnable="1", IGC_DumpToCustomDir=folder)
        return "".join(path.read_text() for path in Path(folder).glob("*.asm"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", type=Path)
    parser.add_argument("--work", type=Path, help="where the conformance runner built it")
    parser.add_argument("--layer", type=Path, required=True)
    parser.add_argument("--gpu", choices=["tgllp", "dg2", "bmg"], required=True, help="Iris Xe, Arc A or Arc B")
    parser.add_argument("--ocloc", help="Intel's offline compiler; without it, nothing is compiled for the GPU")
    parser.add_argument("--expect", metavar="PATTERN", help="the assembly of the program's own kernels must match")
    parser.add_argument("--peer", type=Path, help="the only kernel, written by hand, to compare instructions with")
    options = parser.parse_args()

    assembly = ""
    with tempfile.TemporaryDirectory() as folder:
        run_under_layer(options, folder)
        for source in sorted(Path(folder).glob("*.cl")) if options.ocloc else []:
            flags = source.with_suffix(".options").read_text()
            text = assembly_of(source, flags, options)
            assembly += "" if "//.kernel probe\n" in text else text
    if options.expect and not re.search(options.expect, assembly):
        sys.exit(f"no `{options.expect}` in:\n{assembly}")
    if options.peer:
        ours = len(INSTRUCTION.findall(assembly))
        theirs = len(INSTRUCTION.findall(assembly_of(options.peer, flags, options)))
        print(f"{ours} instructions, against {theirs}")
        sys.exit(0 if 0 < ours <= MOST_INSTRUCTIONS * theirs else 1)


if __name__ == "__main__":
    main()
