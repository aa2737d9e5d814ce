"""A kernel that can reach memory which none of its arguments points into is described so, however that is spelled."""

import json
import unittest

from workspace import Workspace

HELPERS = """\
typedef unsigned long long Bits;
struct Holder { int *pointer; };
union Either { Bits bits; int *pointer; };
__device__ __noinline__ Bits first(const Bits *table) { return *table; }
"""

FOLLOW = {
    "loads": "**(int **)table = 1;",
    "casts": "*(int *)table[0] = 1;",
    "casts_a_cached_load": "*(int *)__ldg(table) = 1;",
    "casts_an_atomic": "*(int *)atomicAdd(table, 4) = 1;",
    "casts_a_result": "*(int *)first(table) = 1;",
    "casts_an_argument": "*(int *)bits = 1;",
    "puns_an_integer": "**(int **)&bits = 1;",
    "puns_a_pointer": "int *p; *(Bits *)&p = bits; *p = 1;",
    "puns_a_struct": "*((Holder *)&bits)->pointer = 1;",
    "reads_a_union": "Either e; e.bits = bits; *e.pointer = 1;",
    "copies_bytes": "int *p; memcpy(&p, table, sizeof p); *p = 1;",
    "offsets_null": "*((char *)0 + bits) = 1;",
    "adds_a_difference": "*(int *)((Bits)out - (Bits)table + bits) = 1;",
}

STAY = {
    "indexes": "out[table[0]] = 1;",
    "aligns": "*(int *)(((Bits)out + 15) & ~15ull) = 1;",
    "reads_vectors": "*(int4 *)out = *(int4 *)table;",
    "keeps_its_own": "Holder h = {out}; *h.pointer = 1;",
}

# Only the pointer that the kernel adds to is in the allocation.
BIASED = """\
#include <stdio.h>
__global__ void fill(int *part, long first) { part[first + threadIdx.x] = 7; }
int main() {
  int *device, *pinned, copied = 0;
  cudaMalloc(&device, 128);
  cudaMallocHost(&pinned, 128);
  fill<<<1, 32>>>(device - 1000000, 1000000);
  fill<<<1, 32>>>(pinned - 1, 1);
  cudaMemcpy(&copied, device + 31, sizeof copied, cudaMemcpyDeviceToHost);
  printf("%d %d\\n", copied, pinned[31]);
}
"""


class StoredPointers(Workspace):
    def test_are_found_in_every_spelling(self):
        bodies = FOLLOW | STAY
        kernels = [
            f"__global__ void {name}(int *out, Bits *table, Bits bits) {{ {bodies[name]} }}\n" for name in bodies
        ]
        self.succeed("cu2cl", self.write("k.cu", HELPERS + "".join(kernels)), "-o", "port")
        described = json.loads(self.read("port/.cu2cl/k.module.json"))["kernels"]
        found = [kernel["name"] for kernel in described if "storedPointers" in kernel.get("features", [])]
        self.assertCountEqual(found, FOLLOW)

    def test_an_argument_may_lie_outside_its_allocation(self):
        self.succeed("cu2cl-cc", self.write("x.cu", BIASED), "-o", "app")
        for hidden in ("", "fine-svm"):
            self.assertEqual(self.succeed("./app", CU2CL_HIDE=hidden), "7 7\n")


if __name__ == "__main__":
    unittest.main()
