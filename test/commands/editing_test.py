"""A maintainer edits only a port's `.cl`, and every form of its kernels follows."""

import unittest

from workspace import ANSWER, Workspace

KERNELS = """\
#include <stdio.h>

__constant__ int offset = 5;

__global__ void shuffles(int *out) {
  int sum = threadIdx.x;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
  if (threadIdx.x == 0) *out = sum + 100;
}

__global__ void mirrors(int *out, int n) {
  __shared__ int cells[64];
  if (threadIdx.x >= n) return;
  cells[threadIdx.x] = 200 + threadIdx.x + offset;
  __syncthreads();
  if (threadIdx.x == 0) *out = cells[n - 1];
}

template <class T, int factor>
__global__ void scales(int *out, T value) { *out = value * factor + 300; }

// All elements of both factors are 1, so each sum is 16 more than it was.
__global__ void multiplies(int *out) {
  const unsigned ones = 0x3c003c00;
  float sums[4] = {400, 0, 0, 0};
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %4, %4, %4}, {%4, %4}, "
               "{%0, %1, %2, %3};" : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3]) : "r"(ones));
  if (threadIdx.x == 0) *out = sums[0];
}

int main() {
  int *device, host[5];
  cudaMalloc(&device, sizeof host);
  shuffles<<<1, 32>>>(device);
  mirrors<<<1, 64>>>(device + 1, 50);
  scales<int, 2><<<1, 1>>>(device + 2, 4);
  scales<float, 3><<<1, 1>>>(device + 3, 4.0f);
  multiplies<<<1, 32>>>(device + 4);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d %d\\n", host[0], host[1], host[2], host[3], host[4]);
  cudaFree(device);
}
"""

# What a person who knows OpenCL might write, and the translator never does.
BY_HAND = """\
constant float weights[] = {1, 2, 4, 8};
enum { COUNT = 4 };
typedef struct { float4 parts; int tag; } Tagged;

static float total(Tagged t) { return dot(t.parts, (float4)(1.0f)) + t.tag; }

kernel void answer(global int *out) {
    local int calls;
    if (get_global_id(0) == 0) calls = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&calls);
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 v = 0;
    for (int i = 0, j = COUNT - 1; i < COUNT; i++, j--) v += (float4)(weights[i], 0, 0, weights[j]);
    v.y = -v.x;
    Tagged t = {.parts = 2 * v, .tag = calls};
    printf("from the kernel: %d\\n", t.tag);
    *out = total(t);
}
"""


class Editing(Workspace):
    def port(self, source, *options):
        self.succeed("cu2cl", self.write("x.cu", source), "-o", "port", *options)
        self.build("port")

    def rebuild(self):
        """Returns the build's messages."""
        done = self.attempt("cmake", "--build", "port/build")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def failed_rebuild(self):
        done = self.attempt("cmake", "--build", "port/build")
        self.assertNotEqual(done.returncode, 0)
        return done.stdout + done.stderr

    def test_only_the_readable_form_is_in_sight(self):
        self.succeed("cu2cl", self.write("x.cu", KERNELS), "-arch=sm_80", "-o", "port")
        self.assertEqual([name for name in self.files("port") if name[0] != "."], ["CMakeLists.txt", "x.cl", "x.cpp"])

    def test_edits_reach_every_form(self):
        self.port(KERNELS, "-arch=sm_80")
        self.assertEqual(self.succeed("port/build/x"), "596 254 308 312 416\n")
        self.edit("port/x.cl", "int step = 16", "int step = 8")
        self.edit("port/x.cl", "+ 300", "+ 310")
        self.edit("port/x.cl", "400", "420")
        swap = "cu_syncthreads();\n int other = cells[n - 1 - get_local_id(0)];\n"
        swap += "cu_syncthreads();\n cells[get_local_id(0)] = other;\n cu_syncthreads();"
        self.edit("port/x.cl", "cu_syncthreads();", swap)
        self.rebuild()
        for variables in ({}, {"CU2CL_PORTABLE": "1"}, {"CU2CL_CHECK": "1"}):
            done = self.attempt("port/build/x", **variables)
            self.assertEqual((done.stdout, done.stderr), ("220 205 318 322 436\n", ""), variables)

    def test_checks_name_the_lines_of_the_edited_text(self):
        self.port(ANSWER)
        self.edit("port/x.cl", "*out = 42", "out[1] = 42")
        self.rebuild()
        self.assertRegex(self.attempt("port/build/x", CU2CL_CHECK="1").stderr, r"port/x\.cl:2: .*out-of-bounds write")

    def test_takes_opencl_as_people_write_it(self):
        self.port(ANSWER)
        self.write("port/x.cl", b"\xef\xbb\xbf// caf\xe9\r\n" + BY_HAND.replace("\n", "\r\n").encode())
        self.rebuild()
        self.assertEqual(sorted(self.succeed("port/build/x").splitlines()), ["31", "from the kernel: 1"])

    def test_other_line_endings_are_no_edit(self):
        self.port(ANSWER)
        self.write("port/x.cl", self.read("port/x.cl").replace("\n", "\r\n"))
        self.succeed("cmake", "port/build", "-DCU2CL_TRANSLATOR=/no/such/command")
        self.rebuild()
        self.assertEqual(self.succeed("port/build/x"), "42\n")

    def test_mistakes_stop_the_build_at_their_line(self):
        self.port(ANSWER)
        original = self.read("port/x.cl")
        for statement, message in {
            "*out = anwser;": r"x\.cl:2:\d+: error: use of undeclared identifier 'anwser'",
            "cu_syncthread();": r"x\.cl:2:\d+: error: .*did you mean 'cu_syncthreads'",
            "answer(out);": r"x\.cl:2:\d+: error: a kernel cannot call another",
            "float8 v;": r"x\.cl:2:\d+: error: a port can use only vectors of up to four",
            "\n#ifdef CU2CL_AMD\n#endif": r"x\.cl:3: error: one text serves every device",
            '\n#include "more.h"': r"x\.cl:3: error: a port's OpenCL C cannot include",
        }.items():
            with self.subTest(statement):
                self.write("port/x.cl", original.replace("*out = 42;", statement))
                self.assertRegex(self.failed_rebuild(), message)

    def test_new_parameter(self):
        self.port(ANSWER)
        self.edit("port/x.cl", "*out)", "*out, float scale)")
        self.edit("port/x.cl", "42", "42 * scale")
        self.assertRegex(self.rebuild(), r"x\.cl:1:\d+: warning: kernel 'answer' has new parameters; its stub")
        self.assertIn("takes (pointer, float), but the host passes (pointer)", self.attempt("port/build/x").stderr)

        self.edit("port/x.cpp", "int *out)", "int *out, float scale)")
        self.edit("port/x.cpp", "answer(device)", "answer(device, 0.5f)")
        self.edit("port/x.cpp", "decltype(out)", "decltype(out), decltype(scale)")
        self.assertIn("a kernel's stub must pass on each of its parameters", self.failed_rebuild())
        self.edit("port/x.cpp", "launch(out)", "launch(out, scale)")
        self.rebuild()
        self.assertEqual(self.succeed("port/build/x"), "21\n")

    def test_new_kernel(self):
        self.port(ANSWER)
        self.write("port/x.cl", self.read("port/x.cl") + "kernel void add(global int *to, int n) { *to += n; }\n")
        self.assertRegex(self.rebuild(), r"kernel 'add' is new; .*CU2CL_STUB\(add, to, n\)")
        self.edit("port/x.cpp", "int main() {", "void add(int *to, int n) { CU2CL_STUB(add, to, n); }\nint main() {")
        self.edit("port/x.cpp", "  cudaMemcpy", "  cu2clPushConfiguration(1, 1), add(device, 8);\n  cudaMemcpy")
        self.rebuild()
        self.assertEqual(self.succeed("port/build/x"), "50\n")

    def test_parameter_after_one_that_the_runtime_supplies(self):
        self.port(KERNELS, "-arch=sm_80")
        self.edit("port/x.cl", "offset_ptr)", "offset_ptr, int more)")
        self.assertIn("put this parameter before 'offset_ptr'", self.failed_rebuild())

    def test_removed_kernel(self):
        self.port(ANSWER)
        self.write("port/x.cl", "\n")
        self.assertIn("no longer has the kernel 'answer'", self.rebuild())
        self.assertIn("no longer has the kernel 'answer'", self.attempt("port/build/x").stderr)


if __name__ == "__main__":
    unittest.main()
