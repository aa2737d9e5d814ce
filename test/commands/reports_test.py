"""`--check`, `--devices`, `--version` and `--help`."""

import json
import unittest

from workspace import Workspace

KERNELS = """\
extern __device__ int missing(int);
__global__ void plain(float *x) { x[threadIdx.x] += 1; }
__global__ void precise(double *x) { x[threadIdx.x] /= 3; }
__global__ void broken(int *x) { *x = missing(*x); }
"""


class Reports(Workspace):
    def test_check_goes_through_a_whole_project(self):
        done = self.attempt("cu2cl", "--check", self.write("bad.cu", "int x = ;\n"), self.write("k.cu", KERNELS))
        self.assertEqual(done.returncode, 1)
        self.assertIn("bad.cu:1:9: error:", done.stderr)
        self.assertIn("k.cu:2: plain: runs on any device\n", done.stdout)
        self.assertIn("k.cu:3: precise: needs double precision", done.stdout)
        self.assertRegex(done.stdout, r"k\.cu:4: broken: cannot be translated: k\.cu:4: .*missing")
        self.assertIn("2 of 3 kernels", done.stdout)
        self.assertEqual(self.files(), ["bad.cu", "k.cu"])

    def test_check_names_every_missing_name_and_library(self):
        calls = "".join(f"void f{i}() {{ cudaUnheardOf{i}(); }}\n" for i in range(25))
        self.write("k.cu", "#include <cudnn.h>\n#include <nccl.h>\n" + calls)
        self.write("host.cpp", "#include <cupti.h>\n")
        messages = self.refuse("cu2cl", "--check", "k.cu", "host.cpp")
        for place, library in (("k.cu:1", "cuDNN"), ("k.cu:2", "NCCL"), ("host.cpp:1", "CUPTI")):
            self.assertRegex(messages, rf"{place}:\d+: note: this header belongs to {library}")
        self.assertRegex(messages, r"k\.cu:27:\d+: error: .*cudaUnheardOf24")

    def test_check_as_json_says_what_the_device_can_run(self):
        parent = "__global__ void parent(float *x) { plain<<<1, 1>>>(x); }\n"
        self.write("k.cu", "".join(KERNELS.splitlines(keepends=True)[:3]) + parent)
        report = json.loads(self.succeed("cu2cl", "--check", "--json", "k.cu", CU2CL_HIDE="double"))
        kernels = {kernel["name"]: (kernel["needs"], kernel["runsHere"]) for kernel in report["sources"][0]["kernels"]}
        self.assertEqual(kernels.pop("parent")[0], ["stored-pointers"])
        self.assertEqual(kernels, {"plain": ([], True), "precise": (["double"], True)})

    def test_devices(self):
        self.assertRegex(self.succeed("cu2cl", "--devices"), r"(?i)\bcpu\b")

    def test_version_and_help(self):
        for command in ("cu2cl", "cu2cl-cc", "cu2cl-env"):
            self.assertRegex(self.succeed(command, "--version"), rf"^{command} \d+\.\d+\.\d+")
            self.assertRegex(self.succeed(command, "--help"), f"^usage: {command} ")


if __name__ == "__main__":
    unittest.main()
