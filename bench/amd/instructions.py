#!/usr/bin/env python3
"""Count the instructions that the benchmark's kernels take on AMD's GPUs, by cu2cl and as HIP. It needs no GPU.

Both go through the same Clang and device libraries. `cu2cl` must be on the PATH, and HIP's headers installed.
"""

import argparse
import json
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

HERE = Path(__file__).resolve().parent
PROGRAMS = [path for path in sorted((HERE.parent / "programs").glob("*.cu")) if "<mma.h>" not in path.read_text()]
SAMPLE = HERE.parent.parent / "samples/tensor_core_product.cu"
INSTRUCTION = re.compile(r"^\t[a-z]", re.MULTILINE)
OPENCL = ["-xcl", "-cl-std=CL1.2", "--target=amdgcn-amd-amdhsa", "-nogpulib"]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


class Compiler:
    def __init__(self, options: argparse.Namespace, chip: str, work: Path) -> None:
        self.options = options
        self.chip = chip
        self.work = work
        # The device libraries may be older than the chip, whose own module only defines this.
        self.libraries = work / chip
        self.libraries.mkdir()
        version = self.libraries / f"oclc_isa_version_{chip.removeprefix('gfx')}.bc"
        for module in options.device_libs.glob("*.bc"):
            if module.name != version.name:
                (self.libraries / module.name).symlink_to(module)
        number = 1000 * int(chip[3:-2]) + 100 * int(chip[-2]) + int(chip[-1], 16)
        (work / "version.cl").write_text(f"const constant int __oclc_ISA_version = {number};\n")
        output_of(options.clang, *OPENCL, "-emit-llvm", "-c", work / "version.cl", "-o", version)

    def assembly(self, *arguments: str | Path) -> str:
        return output_of(self.options.clang, "-O3", "-w", "-S", "-o", "-", *arguments)

    def as_hip(self, program: Path) -> tuple[int, int]:
        """Returns the instructions of all its kernels, and the most scratch memory of any."""
        target = [f"--offload-arch={self.chip}", "--offload-device-only", f"--rocm-device-lib-path={self.libraries}"]
        headers = [f"--hip-path={self.options.hip}", f"-I{HERE / 'hip'}"]
        text = self.assembly("-xhip", "-std=c++17", *target, *headers, program)
        return len(INSTRUCTION.findall(text)), max(map(int, re.findall(r"; ScratchSize: (\d+)", text)))

    def by_cu2cl(self, program: Path) -> tuple[int, int]:
        report = output_of("cu2cl", "--check", "--json", "--chip", self.chip, "--extended-lambda", program)
        costs = [kernel["chip"] for kernel in json.loads(report)["sources"][0]["kernels"]]
        return sum(cost["instructions"] for cost in costs), max(cost["scratchBytes"] for cost in costs)

    def inner_loop(self, source: Path, *options: str) -> int:
        """The instructions in the loops of the function that has the most products."""
        linked = [
            word
            for name in ("opencl", "ockl")
            for word in ("-Xclang", "-mlink-builtin-bitcode", "-Xclang", f"{self.libraries}/{name}.bc")
        ]
        text = self.assembly(*OPENCL, f"-mcpu={self.chip}", *linked, *options, source)
        kernel = max(text.split(".Lfunc_end"), key=lambda part: len(re.findall("v_wmma|v_mfma", part)))
        blocks = re.split(r"^(?=\.LBB|; %bb\.)", kernel, flags=re.MULTILINE)
        return sum(len(INSTRUCTION.findall(block)) for block in blocks if "Loop" in block.split("\n\t")[0])

    def sample_loops(self) -> tuple[int, int]:
        output_of("cu2cl", "--kernels-only", "-arch=sm_80", SAMPLE, "-o", self.work / "sample")
        options = ("-DCU2CL_AMD", "-DCU2CL_UNISON", "-DCU2CL_HIDDEN_FRAGMENTS")
        name = SAMPLE.with_suffix(".cl").name
        return self.inner_loop(self.work / "sample" / name, *options), self.inner_loop(HERE / name)


def report(compiler: Compiler) -> None:
    with ThreadPoolExecutor(compiler.options.jobs) as pool:
        rows = list(
            zip(PROGRAMS, pool.map(compiler.as_hip, PROGRAMS), pool.map(compiler.by_cu2cl, PROGRAMS), strict=True)
        )
    print(f"| {compiler.chip} | HIP | cu2cl | Ratio | Scratch bytes, HIP and cu2cl |\n|---|---|---|---|---|")
    for program, hip, ours in rows:
        print(f"| {program.stem} | {hip[0]} | {ours[0]} | {ours[0] / hip[0]:.2f} | {hip[1]}, {ours[1]} |")
    print(f"| **Geometric mean** | | | **{geometric_mean(ours[0] / hip[0] for _, hip, ours in rows):.2f}** | |\n")
    translated, by_hand = compiler.sample_loops()
    print(f"The inner loop of {SAMPLE.name}: {translated} instructions, against {by_hand} by hand.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chips", nargs="*", default=["gfx942", "gfx1100"])
    parser.add_argument("--clang", default="clang-19")
    parser.add_argument("--hip", default="/usr", help="the folder that has include/hip")
    parser.add_argument("--device-libs", type=Path, default=Path("/usr/lib/x86_64-linux-gnu/amdgcn/bitcode"))
    parser.add_argument("--jobs", "-j", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        for chip in options.chips:
            report(Compiler(options, chip, Path(work)))


if __name__ == "__main__":
    main()
