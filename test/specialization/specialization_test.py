"""What the translator lets the runtime assume of a kernel, and what the runtime then builds."""

import json
import shutil
import unittest
from pathlib import Path

from workspace import ANSWER, Workspace

HERE = Path(__file__).resolve().parent
NEVER = None

# The body of a kernel, and the parameters that may become `restrict`, unless it is never to be specialised.
BODIES = {
    "copies": ("a[i] = b[i];", "ab"),
    "stencil": ("a[i] = b[i - 1] + b[i + 1];", "ab"),
    "accumulates": ("for (int k = 0; k < n; ++k) a[i] += b[k];", "ab"),
    "strides": ("for (int k = i; k < n; k += gridDim.x * blockDim.x) a[k] *= b[k];", "ab"),
    "counts": ("atomicAdd(a + b[i], 1);", "b"),
    "meets": ("a[i] = b[i]; __syncthreads(); n = a[i ^ 1]; __syncthreads(); a[i] = n;", "b"),
    "fences": ("a[i] = b[i]; __threadfence();", ""),
    "takes_tickets": ("b[atomicAdd(a, 1)] = i;", ""),
    "polls": ("while (((volatile int *)b)[0] == 0) {} a[i] = 1;", ""),
    "follows_pointers": ("n = *((int **)b)[i];  __syncthreads(); a[i] = n;", ""),
    "reads_neighbour": ("a[i] = b[i]; b[i] = a[i + 1];", NEVER),
    "reduces_in_step": ("__shared__ int s[64]; s[i] = b[i]; s[i] += s[i + 16]; s[i] += s[i + 8]; a[i] = s[i];", NEVER),
    "jumps": ("again: if (--a[i] > 0) goto again;", NEVER),
}


def marked(kernel, mark):
    return "".join(each["name"] for each in kernel["parameters"] if each.get(mark))


class Permissions(Workspace):
    def check(self, bodies, observe, declarations=""):
        """`bodies` gives each kernel's body, and what `observe` must find in its description."""
        head = "(int *a, int *b, int n) { const int i = blockIdx.x * blockDim.x + threadIdx.x;"
        source = "".join(f"__global__ void {name}{head}\n{body} }}\n" for name, (body, _) in bodies.items())
        self.succeed("cu2cl", self.write("k.cu", declarations + source), "-o", "port")
        kernels = json.loads(self.read("port/.cu2cl/k.module.json"))["kernels"]
        found = {kernel["name"]: observe(kernel) for kernel in kernels}
        self.assertEqual(found, {name: expected for name, (_, expected) in bodies.items()})

    def test_follow_from_how_memory_is_used(self):
        self.check(BODIES, lambda kernel: marked(kernel, "mayBeRestrict") if kernel.get("maySpecialize") else NEVER)

    def test_blocks_share_a_group_only_if_threads_keep_to_themselves(self):
        bodies = {
            "copies": ("if (i < n) a[i] = b[i];", True),
            "counts": ("atomicAdd(a + b[i], 1);", True),
            "meets": ("a[i] = b[i]; __syncthreads();", False),
            "shuffles": ("a[i] = __shfl_xor_sync(~0u, b[i], 1);", False),
            "shares": ("__shared__ int s[64]; s[threadIdx.x] = b[i]; a[i] = s[threadIdx.x];", False),
            "polls": ("while (((volatile int *)b)[0] == 0) {} a[i] = 1;", False),
            "delegates": ("a[i] = sumOfBlocks(n);", False),
        }
        helper = "__device__ int sumOfBlocks(int n) { int s = 0; while (n--) s += blockIdx.x; return s; }\n"
        self.check(bodies, lambda kernel: kernel.get("mayShareGroup", False), helper)

    def test_bounds_of_unrolled_loops_are_marked(self):
        bodies = {
            "rolled": ("for (int k = 0; k < n; ++k) a[i] += k;", ""),
            "fixed": ("#pragma unroll\nfor (int k = 0; k < 4; ++k) a[i] += n;", ""),
            "partly": ("#pragma unroll 4\nfor (int k = 0; k < n; ++k) a[i] += k;", ""),
            "derived": ("int m = 1; m += n / 2;\n#pragma unroll\nfor (int k = 0; k < m; ++k) a[i] += k;", "n"),
            "called": ("a[i] = sum(b, n);", "n"),
        }
        helper = "__device__ int sum(int *p, int m) { int s = 0;\n#pragma unroll\nwhile (m--) s += p[m]; return s; }\n"
        self.check(bodies, lambda kernel: marked(kernel, "boundsUnrolling"), helper)

    def test_only_variables_that_no_kernel_can_write_are_constant(self):
        bodies = {"reads": ("a[i] = c[i] + d[i];", "c")}
        self.check(
            bodies, lambda kernel: marked(kernel, "isConstant"), "__constant__ int c[8];\n__device__ int d[8];\n"
        )


class Launches(Workspace):
    def special_builds(self, mode):
        variables = {"CU2CL_SPECIALIZE": mode, "CU2CL_TRACE": "trace.json", "CU2CL_CACHE_DIR": "cache"}
        done = self.attempt("./app", **variables)
        self.assertEqual((done.stdout, done.stderr), ("PASSED\n", ""))
        return [each["name"] for each in json.loads(self.read("trace.json"))["traceEvents"] if " with " in each["name"]]

    def test_each_launch_gets_a_build_that_is_true_of_it(self):
        self.succeed("cu2cl-cc", HERE / "launches.cu", "-o", "app")
        builds = self.special_builds("always")
        self.assertEqual(builds[0], "accumulate with restrict sums, restrict terms, rounds = 3, block 64x1x1")
        self.assertEqual(builds[1], "accumulate with rounds = 3, block 64x1x1")
        self.assertEqual(sum(name.startswith("accumulate") for name in builds), 4)
        self.assertIn("scale with restrict values, factor = -2.000000, offset = 8.000000, block 64x1x1", builds)
        self.assertNotRegex(builds[-1], "passRound.*restrict")

        self.assertEqual(self.special_builds("0"), [])
        self.assertEqual(self.special_builds("1"), [], "no kernel is hot")
        self.assertTrue(self.special_builds("eager"))

    def test_builds_leave_the_sequence_of_rand_alone(self):
        for runtime in ("static", "shared"):
            self.succeed("cu2cl-cc", HERE / "random_numbers.cu", f"-cudart={runtime}", "-o", "app")
            self.assertTrue(self.special_builds("eager"))
            shutil.rmtree(self.root / "cache")

    def test_a_module_with_no_scheduled_form(self):
        self.succeed("cu2cl-cc", self.write("x.cu", ANSWER), "-o", "x")
        self.assertEqual(self.succeed("./x", CU2CL_SPECIALIZE="always"), "42\n")


if __name__ == "__main__":
    unittest.main()
