"""In the scheduled form, a warp operation that can never complete is an error, where it could have hung."""

import unittest

from workspace import Workspace

# Half of the warp waits at the barrier, and the other half waits for it at the shuffle.
DEADLOCK = """\
#include <stdio.h>
__global__ void halves(int *out) {
  if (threadIdx.x < 16) out[threadIdx.x] = __shfl_down_sync(0xffffffff, threadIdx.x, 1);
  __syncthreads();
}
int main() {
  int *out;
  cudaMalloc(&out, 16 * sizeof(int));
  halves<<<1, 32>>>(out);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
"""


class Deadlock(Workspace):
    def test_names_the_kernel(self):
        self.succeed("cu2cl-cc", self.write("x.cu", DEADLOCK), "-o", "app")
        done = self.attempt("./app", CU2CL_PORTABLE="1")
        self.assertEqual(done.stdout, "cudaErrorLaunchFailure\n")
        self.assertIn("'halves' is deadlocked", done.stderr)


if __name__ == "__main__":
    unittest.main()
