"""What a kernel cannot ask of the runtime is said aloud."""

import unittest

from workspace import Workspace

PROGRAM = """\
#include <stdio.h>
__global__ void child() {{ printf("child\\n"); }}
__global__ void parent(int blocks) {{
  {}
}}
int main() {{
  parent<<<1, 1>>>(0);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}}
"""


class ChildLaunches(Workspace):
    def compile(self, statements):
        return ("cu2cl-cc", "-rdc=true", self.write("x.cu", PROGRAM.format(statements)), "-o", "app")

    def test_an_empty_grid_does_not_stop_its_siblings(self):
        self.succeed(*self.compile('child<<<blocks, 1>>>(); printf("%d\\n", cudaGetLastError()); child<<<1, 1>>>();'))
        self.assertEqual(self.succeed("./app"), "9\nchild\ncudaSuccess\n")

    def test_launches_past_the_buffer_are_an_error(self):
        self.succeed(*self.compile("for (int i = 0; i < 1000000; ++i) child<<<1, 1>>>();"))
        done = self.attempt("./app")
        self.assertEqual(done.stdout, "cudaErrorLaunchPendingCountExceeded\n")
        self.assertIn("raise cudaLimitPrintfFifoSize", done.stderr)

    def test_waiting_for_children_is_refused(self):
        built = self.attempt(*self.compile("child<<<1, 1>>>(); cudaDeviceSynchronize();"))
        self.assertRegex(built.stderr, "x.cu:4:.*cannot wait for its children")
        self.assertEqual(self.attempt("./app").stdout, "cudaErrorNoKernelImageForDevice\n")


if __name__ == "__main__":
    unittest.main()
