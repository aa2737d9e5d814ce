"""The lane forms that the runtime gives to PoCL also compile for 64-bit ARM. Nothing is run there."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
CLANG = sys.argv[1]
DRIVER = ["-DCU2CL_POCL=3", "-DCU2CL_MARGIN=8192"]
EXTENSIONS = ["-Xclang", "-cl-ext=+cl_khr_fp64,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics"]
BLOCK = ["-DCU2CL_LANES=64", "-DCU2CL_BLOCK_X=64", "-DCU2CL_BLOCK_Y=1", "-DCU2CL_BLOCK_Z=1", "-DCU2CL_HIDDEN_FRAGMENTS"]


def lane_forms_of(source):
    with tempfile.TemporaryDirectory() as folder:
        keeping = {"POCL_CACHE_DIR": folder, "POCL_LEAVE_KERNEL_COMPILER_TEMP_FILES": "1", "CU2CL_CACHE_MB": "0"}
        command = ["cu2cl", "--run", "-arch=sm_90", ROOT / source]
        subprocess.run(command, env=os.environ | keeping, stdout=subprocess.DEVNULL, check=True)
        texts = {path.read_text() for path in Path(folder).rglob("*.cl")}
    return [text for text in texts if "CU2CL_DECLARE_LANES();" in text]


def compiled(text, *options):
    command = [CLANG, "--target=aarch64-linux-gnu", "-O2", "-w", "-S", "-o", "-", *options, "-"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def assembly_of(text):
    ir = compiled(text, "-xcl", "-cl-std=CL1.2", "-emit-llvm", *DRIVER, *EXTENSIONS, *BLOCK)
    # As PoCL does, since no CPU has that calling convention.
    return compiled(ir.replace("spir_kernel ", ""), "-xir")


class Arm(unittest.TestCase):
    def expect_on_vectors(self, source, instruction):
        assembly = "".join(map(assembly_of, lane_forms_of(source)))
        self.assertTrue(f"\t{instruction}\tv" in assembly, f"{source} has no {instruction} on vectors")

    def test_votes_and_reductions(self):
        self.expect_on_vectors("test/conformance/warp/vote_match_reduce.cu", "add")

    def test_packed_dot_products(self):
        self.expect_on_vectors("test/lanes/packed_dots.cu", "mla")

    def test_fragments(self):
        self.expect_on_vectors("samples/tensor_core_product.cu", "fmla")

    def test_matrix_instructions(self):
        self.expect_on_vectors("test/conformance/ptx/hgemm_pipelined.cu", "add")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
