"""Faults in the sources and on the machine, from the command line to the running program."""

import unittest

from workspace import ANSWER, Workspace

# It checks no launch, and prints what the good kernel gave and the errors that follow the bad one.
UNTRANSLATABLE = """\
#include <stdio.h>
extern __device__ int missing(int);
__global__ void good(int *out) { *out = 42; }
__global__ void bad(int *out) {
  *out = missing(*out);
}
int main(int argc, char **) {
  int *device, host = 0;
  cudaMalloc(&device, sizeof host);
  good<<<1, 1>>>(device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  if (argc > 1) bad<<<1, 1>>>(device);
  cudaGetLastError();
  int stuck = cudaDeviceSynchronize() != cudaSuccess;
  stuck += cudaMalloc(&device, 4) != cudaSuccess;
  printf("%d %d\\n", host, stuck);
}
"""

FIRST_ERROR = """\
#include <stdio.h>
int main() {
  void *memory;
  puts(cudaGetErrorName(cudaMalloc(&memory, 4)));
  cudaMalloc(&memory, 4);
}
"""


class Sources(Workspace):
    def test_missing_file(self):
        for command in ("cu2cl", "cu2cl-cc"):
            message = self.refuse(command, "absent.cu")
            self.assertEqual(message, f"{command}: error: cannot read 'absent.cu': No such file or directory\n")

    def test_missing_header(self):
        message = self.refuse("cu2cl", self.write("x.cu", '\n#include "absent.h"\n'))
        self.assertIn("x.cu:2:10: fatal error: 'absent.h' file not found", message)

    def test_syntax_error_is_shown_once_and_leaves_no_output(self):
        self.write("good.cu", ANSWER)
        self.write("bad.h", "__global__ void k(int *p) {\n  *p = ;\n}\n")
        self.write("x.cu", '#include "bad.h"\n')
        self.write("y.cu", '#include "bad.h"\n')
        for command in (["cu2cl", "good.cu", "x.cu", "y.cu"], ["cu2cl-cc", "-c", "x.cu"]):
            message = self.refuse(*command)
            self.assertRegex(message, r"bad\.h:2:8: error: expected expression\n.*\*p = ;\n.*\^\n")
            self.assertEqual(message.count("error:"), 1, message)
        self.assertEqual(self.files(), ["bad.h", "good.cu", "x.cu", "y.cu"])

    def test_each_side_reports_its_own_errors(self):
        self.write("x.cu", "#ifdef __CUDA_ARCH__\nint a = onDevice;\n#else\nint a = onHost;\n#endif\n")
        self.assertRegex(self.refuse("cu2cl", "x.cu"), r"(?s)x\.cu:2:9: error.*x\.cu:4:9: error")

    def test_syntax_error_in_a_cxx_source(self):
        message = self.refuse("cu2cl", self.write("x.cu", ANSWER), self.write("y.cpp", "\nint y = ;\n"))
        self.assertIn("y.cpp:2:9: error:", message)
        self.assertEqual(self.files(), ["x.cu", "y.cpp"])

    def test_utf16_is_named(self):
        self.assertIn("UTF-16", self.refuse("cu2cl", self.write("x.cu", ANSWER.encode("utf-16"))))

    def test_library_that_is_lacking_is_named(self):
        message = self.refuse("cu2cl", self.write("x.cu", "#include <cudnn.h>\n"))
        self.assertRegex(message, r"(?s)x\.cu:1:10: .*cuDNN")


class UntranslatableKernel(Workspace):
    def setUp(self):
        super().setUp()
        self.write("x.cu", UNTRANSLATABLE)

    def assert_fails_only_at_launch(self, *program):
        self.assertEqual(self.succeed(*program), "42 0\n")
        done = self.attempt(*program, "launch")
        self.assertEqual(done.stdout, "42 2\n")
        self.assertRegex(done.stderr, r"x\.cu:5:\d+: .*missing")

    def test_is_an_error_for_a_port(self):
        for mode in ([], ["--run"], ["--kernels-only"]):
            self.assertRegex(self.refuse("cu2cl", *mode, "x.cu"), r"x\.cu:5:\d+: error: .*missing")
        self.assertEqual(self.files(), ["x.cu"])

    def test_is_a_warning_when_keeping_going(self):
        done = self.attempt("cu2cl", "--keep-going", "x.cu", "-o", "port")
        self.assertRegex(done.stderr, r"x\.cu:5:\d+: warning: .*missing")
        self.build("port")
        self.assert_fails_only_at_launch("port/build/x")

    def test_is_a_warning_for_the_compiler_driver(self):
        self.assertRegex(self.attempt("cu2cl-cc", "-w", "x.cu").stderr, r"x\.cu:5:\d+: warning: .*missing")
        self.assert_fails_only_at_launch("./a.out")


class Machine(Workspace):
    def test_no_driver_or_no_such_device(self):
        self.succeed("cu2cl-cc", self.write("x.cu", FIRST_ERROR))
        (self.root / "no drivers").mkdir()
        cases = {
            r"install.*pocl": {"OCL_ICD_VENDORS": str(self.root / "no drivers"), "OCL_ICD_FILENAMES": ""},
            r"CU2CL_DEVICE=abacus.*the devices are": {"CU2CL_DEVICE": "abacus"},
        }
        for advice, variables in cases.items():
            done = self.attempt("./a.out", **variables)
            self.assertEqual(done.stdout, "cudaErrorNoDevice\n")
            self.assertRegex(done.stderr, rf"\A.*{advice}.*\n\Z")
            listing = self.attempt("cu2cl", "--devices", **variables)
            self.assertEqual(listing.returncode, 1)
            self.assertRegex(listing.stdout, advice)

    def test_failed_opencl_build_is_shown_against_the_cuda_source(self):
        self.succeed("cu2cl", self.write("x.cu", ANSWER), "-o", "port")
        for copy in ("port/x.cl", "port/.cu2cl/x.cl"):
            self.edit(copy, "42", "undeclared_name")
        self.build("port")
        self.assertRegex(self.attempt("port/build/x").stderr, r"x\.cu:3: .*undeclared_name")


if __name__ == "__main__":
    unittest.main()
