"""With -G on a CPU, gdb stops at a kernel's CUDA line and shows its variables."""

import re
import unittest

from workspace import Workspace

SOURCE = """\
__device__ int twice(int x) {
  int y = 2 * x;
  return y;
}
__global__ void doubles(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float part = i * 0.25f;
  if (i < n) out[i] = twice(i) + part;
}
__global__ void mirrors(int *out) {
  __shared__ int tile[32];
  int own = 3 * threadIdx.x;
  tile[threadIdx.x] = own;
  __syncthreads();
  int other = __shfl_xor_sync(~0u, tile[31 - threadIdx.x], 1);
  out[threadIdx.x] = own + other;
}
int main() {
  int *out;
  cudaMalloc(&out, 64 * sizeof(int));
  doubles<<<2, 32>>>(out, 50);
  mirrors<<<1, 32>>>(out);
  cudaDeviceSynchronize();
}
"""


class Debugger(Workspace):
    def values(self, breakpoint, *expressions):
        self.succeed("cu2cl-cc", "-g", "-G", self.write("my app/x.cu", SOURCE), "-o", "app")
        commands = [f"break {breakpoint}", "run", *(f"print {expression}" for expression in expressions)]
        output = self.succeed("gdb", "-nx", "-batch", *(f"-ex={command}" for command in commands), "./app")
        self.assertRegex(output, rf"hit Breakpoint .* at .*{breakpoint.split()[0]}\n")
        return re.findall(r"^\$\d+ = (.*)", output, re.MULTILINE)

    def test_stops_in_the_kernel_and_not_in_its_stub(self):
        self.assertEqual(self.values("x.cu:7", "i == blockIdx.x * 32 + threadIdx.x", "n"), ["1", "50"])

    def test_stops_in_one_thread(self):
        values = self.values("x.cu:8 -force-condition if i == 37", "part", "threadIdx.x", "blockIdx.x")
        self.assertEqual(values, ["9.25", "5", "1"])

    def test_stops_in_a_device_function(self):
        self.assertEqual(self.values("x.cu:3 -force-condition if x == 21", "y"), ["42"])

    def test_shows_variables_across_waits(self):
        values = self.values("x.cu:16 -force-condition if threadIdx.x == 4", "own", "other", "tile[5]")
        self.assertEqual(values, ["12", "78", "15"])


if __name__ == "__main__":
    unittest.main()
