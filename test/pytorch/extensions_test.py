"""The three ways to build an extension. It runs under cu2cl-env."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import torch
from torch.testing import assert_close
from torch.utils import cpp_extension

HERE = Path(__file__).resolve().parent

# For Ninja.
os.environ["PATH"] += f":{Path(sys.executable).parent}"


def temporary_folder(test):
    return Path(test.enterClassContext(tempfile.TemporaryDirectory()))


class Sample(unittest.TestCase):
    def test_pip_installs_it_and_it_trains(self):
        folder = temporary_folder(self)
        sample = shutil.copytree(HERE.parents[1] / "samples/pytorch", folder / "sample")
        pip = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--no-build-isolation",
            "--no-index",
            "--target",
            folder / "site",
        ]
        subprocess.run([*pip, sample], check=True)
        shutil.copy(sample / "fit.py", folder / "site")
        self.assertIn("the loss fell", subprocess.check_output([sys.executable, folder / "site/fit.py"], text=True))


class OldNames(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        sources = [str(HERE / "old_extension.cu")]
        options = {"build_directory": str(temporary_folder(cls)), "is_python_module": False}
        cpp_extension.load("old", sources, extra_cuda_cflags=["--extended-lambda"], **options)

    def test_thc_and_dispatch_by_type(self):
        for kind in (torch.float16, torch.float32, torch.float64):
            self.assertEqual(torch.ops.old.sum_halves(torch.ones(100, dtype=kind, device="cuda")).item(), 50)
        with self.assertRaisesRegex(RuntimeError, "must be a CUDA tensor"):
            torch.ops.old.sum_halves(torch.ones(1))

    def test_philox_state_continues_the_generators_sequence(self):
        torch.manual_seed(3)
        expected = [torch.rand(8, device="cuda") for _ in range(3)]
        torch.manual_seed(3)
        assert_close([torch.rand(8, device="cuda"), torch.ops.old.draw(8), torch.rand(8, device="cuda")], expected)

    def test_cublas(self):
        matrix = torch.randn(5, 5)
        assert_close(torch.ops.old.twice_square(matrix.cuda()).cpu(), 2 * matrix @ matrix)

    def test_pytorchs_own_kernel_templates(self):
        to = torch.zeros(3, 4, device="cuda")
        torch.ops.old.add_one(to[:, ::2], torch.arange(6.0, device="cuda").view(2, 3).t())
        self.assertEqual(to.tolist(), [[1, 0, 4, 0], [2, 0, 5, 0], [3, 0, 6, 0]])


class Inline(unittest.TestCase):
    def test_a_source_that_asks_for_an_old_standard(self):
        kernel = """
            __global__ void doubleAll(float* values) { values[threadIdx.x] *= 2; }
            void twice(torch::Tensor values) { doubleAll<<<1, values.numel()>>>(values.data_ptr<float>()); }
        """
        options = {"build_directory": str(temporary_folder(self)), "extra_cuda_cflags": ["-std=c++14"]}
        module = cpp_extension.load_inline(
            "doubling", "void twice(torch::Tensor);", kernel, functions="twice", **options
        )
        values = torch.arange(3.0, device="cuda")
        module.twice(values)
        self.assertEqual(values.tolist(), [0, 2, 4])


if __name__ == "__main__":
    unittest.main()
