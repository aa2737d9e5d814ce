"""Cooperative groups where nvcc's output cannot be the reference: misuse, and copies that fault in CUDA."""

import unittest

from workspace import Workspace

PRELUDE = """\
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
namespace cg = cooperative_groups;
"""

MISUSE = """\
__global__ void grid() { cg::this_grid().sync(); }
__global__ void tile(int size) { cg::tiled_partition(cg::this_thread_block(), size).sync(); }
int main(int argc, char **argv) {
  if (*argv[1] == 'g') grid<<<atoi(argv[2]), 32>>>();
  else tile<<<1, 32>>>(atoi(argv[2]));
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
"""

COPIES = """\
__global__ void copy() {
  __shared__ int from[64], words[64];
  __shared__ unsigned char bytes[64];
  const cg::thread_block block = cg::this_thread_block();
  from[threadIdx.x] = threadIdx.x * 0x01010101;
  words[threadIdx.x] = bytes[threadIdx.x] = 0;
  block.barrier_wait(block.barrier_arrive());
  cg::memcpy_async(block, words, 40, from + 1, 3);
  cg::memcpy_async(block, words + 4, from + 9, 6);
  cg::memcpy_async(block, bytes + 1, (const unsigned char *)from + 7, 6);
  cg::wait_prior<0>(block);
  cg::invoke_one(block, [&](int count) {
    for (int i = 0; i < count; ++i) printf("%x %x\\n", words[i], bytes[i]);
  }, 8);
}
int main() {
  copy<<<1, 64>>>();
  return cudaDeviceSynchronize();
}
"""


class Groups(Workspace):
    def compile(self, text):
        self.succeed("cu2cl-cc", "-std=c++11", self.write("x.cu", PRELUDE + text), "-o", "app")

    def test_misuse_ends_the_kernel_and_says_why(self):
        self.compile(MISUSE)
        self.assertEqual(self.succeed("./app", "grid", 1), "cudaSuccess\n")
        for kernel, number, cause in [("grid", 5000, "grid too large"), ("tile", 24, "power of two")]:
            done = self.attempt("./app", kernel, number)
            self.assertEqual(done.stdout, "cudaErrorLaunchFailure\n")
            self.assertIn(cause, done.stderr)

    def test_copies_take_exactly_the_bytes_asked_for(self):
        self.compile(COPIES)
        words = [0x01010101, 0x02020202, 0x03030303, 0, 0x09090909, 0x0A0A, 0, 0]
        single = [0, 1, 2, 2, 2, 2, 3, 0]
        self.assertEqual(self.succeed("./app"), "".join(f"{w:x} {b:x}\n" for w, b in zip(words, single, strict=True)))


if __name__ == "__main__":
    unittest.main()
