"""A wait for another block ends, or is an error that names the kernel."""

import unittest

from workspace import Workspace

# Every block waits for all, or with an argument only for the one before it.
BARRIER = """\
#include <cstdio>

__global__ void gather(unsigned* arrived, bool inTurn) {
  if (threadIdx.x == 0) {
    if (!inTurn) atomicAdd(arrived, 1);
    while (*(volatile unsigned*)arrived < (inTurn ? blockIdx.x : gridDim.x)) {}
    if (inTurn) atomicAdd(arrived, 1);
  }
  __syncthreads();
}

int main(int count, char**) {
  unsigned *arrived, total = 0;
  cudaMalloc(&arrived, sizeof total);
  cudaMemset(arrived, 0, sizeof total);
  gather<<<5000, 64>>>(arrived, count > 1);
  const cudaError_t error = cudaMemcpy(&total, arrived, sizeof total, cudaMemcpyDeviceToHost);
  printf("%s %u\\n", cudaGetErrorName(error), total);
  return error != cudaSuccess;
}
"""


class Waits(Workspace):
    def test_for_other_blocks(self):
        self.succeed("cu2cl-cc", self.write("barrier.cu", BARRIER), "-o", "barrier")
        self.assertEqual(self.succeed("./barrier", "in-turn"), "cudaSuccess 5000\n")
        self.assertIn("'gather' waits for a block that cannot start", self.refuse("./barrier"))


if __name__ == "__main__":
    unittest.main()
