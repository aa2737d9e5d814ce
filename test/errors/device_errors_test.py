"""What device code cannot do is an error at its line, with the calls and the instantiation that lead there."""

import re
import unittest

from workspace import Workspace

# One source holds all, since each kernel fails by itself.
PRELUDE = """\
#include <cstdarg>
#include <typeinfo>
struct Shape { __device__ virtual int sides() const { return 0; } };
struct Square : Shape {};
int hostVariable;
int hostFunction();
__device__ int undefined();
__device__ Shape *shape;
"""

CHAIN = """\
template <class T> __device__ int {name}_inner(T n, ...) {{
  {statement}
  return n;
}}
template <class T> __device__ int {name}_outer(T n) {{
  return {name}_inner(n);
}}
template <class T> __global__ void {name}_kernel(T *n) {{
  *n = {name}_outer(*n);
}}
void {name}_launch(int *n) {{ {name}_kernel<<<1, 1>>>(n); }}
"""

STATEMENTS = {
    "throw": "if (n) throw n;",
    "try": "try { ++n; } catch (...) {}",
    "typeid": "n = *typeid(*shape).name();",
    "dynamic_cast": "n = dynamic_cast<Square *>(shape) != nullptr;",
    "host_function": "n = hostFunction();",
    "host_variable": "n = hostVariable;",
    "vla": "int values[n]; values[0] = n;",
    "varargs": "va_list list; va_start(list, n); n = va_arg(list, __int128);",
    "static": "static int first = n; n = first;",
    "long_double": "n = *reinterpret_cast<long double *>(shape);",
    "long_double_member": "struct { long double x; } wide = {1}; n = sizeof wide;",
    "undefined": "n = undefined();",
}


class ForbiddenInKernels(Workspace):
    messages = None

    def expect(self, name, message):
        source = PRELUDE + "".join(CHAIN.format(name=key, statement=text) for key, text in STATEMENTS.items())
        if ForbiddenInKernels.messages is None:
            errors = self.refuse("cu2cl", self.write("x.cu", source))
            ForbiddenInKernels.messages = re.findall(r"^x\.cu:(\d+):\d+: (.*)$", errors, re.MULTILINE)
        line = source[: source.index(STATEMENTS[name])].count("\n") + 1
        expected = [
            (str(line), f"error: {message}"),
            (str(line - 1), f"note: in '{name}_inner<int>'"),
            (str(line + 4), f"note: called from '{name}_outer<int>'"),
            (str(line + 7), f"note: called from the kernel '{name}_kernel<int>'"),
            (str(line + 9), "note: instantiated here"),
        ]
        self.assertIn(expected[0], self.messages)
        self.assertEqual(self.messages[self.messages.index(expected[0]) :][: len(expected)], expected)

    def test_throw(self):
        self.expect("throw", "device code cannot use 'throw'")

    def test_try(self):
        self.expect("try", "device code cannot use 'try'")

    def test_typeid(self):
        self.expect("typeid", "device code cannot use 'typeid'")

    def test_dynamic_cast(self):
        self.expect("dynamic_cast", "device code cannot use 'dynamic_cast'")

    def test_host_function(self):
        self.expect("host_function", "device code cannot use the host function 'hostFunction'")

    def test_host_variable(self):
        self.expect("host_variable", "the host variable 'hostVariable' is used in device code")

    def test_variable_length_array(self):
        self.expect("vla", "device code cannot have variable-length arrays")

    def test_variable_argument_list(self):
        self.expect("varargs", "device code cannot pass a '__int128' through '...'")

    def test_dynamic_initialisation_of_a_static_variable(self):
        self.expect("static", "the initial value of the device variable 'first' is not a constant")

    def test_long_double_in_memory(self):
        message = "device code cannot use a 'long double' in a struct, in an array, or behind a pointer or reference"
        self.expect("long_double", message)
        self.expect("long_double_member", message)

    def test_undefined_function(self):
        self.expect("undefined", "the device function 'undefined' is not defined in this file")


class Elsewhere(Workspace):
    def test_dynamic_initialisation_of_a_device_variable(self):
        message = self.refuse("cu2cl", self.write("x.cu", "int roll();\n__device__ int seed = roll();\n"))
        self.assertIn("x.cu:2:23: error: the initial value of the device variable 'seed' is not a constant", message)

    def test_clusters_of_several_blocks_are_refused_in_words(self):
        source = """\
#include <cooperative_groups.h>
#include <stdio.h>
template <int N> __global__ void __cluster_dims__(N, 1, 1) fixed() { printf("%u ", __clusterSizeInBlocks()); }
__global__ void open() { cooperative_groups::this_cluster().sync(); }
int main() {
  fixed<1><<<1, 1>>>();
  cudaDeviceSynchronize();
  fixed<2><<<2, 1>>>();
  printf("%d ", cudaGetLastError() != cudaSuccess);
  cudaLaunchAttribute pairs = {cudaLaunchAttributeClusterDimension};
  pairs.val.clusterDim = {2, 1, 1};
  const cudaLaunchConfig_t launch = {2, 1, 0, 0, &pairs, 1};
  printf("%d", cudaLaunchKernelEx(&launch, open));
}
"""
        built = self.attempt("cu2cl-cc", "-arch=sm_90", self.write("x.cu", source))
        self.assertRegex(built.stderr, r"x\.cu:3:\d+: warning: there is no support for thread-block clusters")
        done = self.attempt("./a.out")
        self.assertEqual(done.stdout, "1 1 801")
        self.assertEqual(done.stderr.count("no support for thread-block clusters"), 2)

    def test_an_error_in_a_template_waits_for_its_use(self):
        source = "template <class T> __device__ void late(T) {\n  missing = 1;\n}\n"
        self.succeed("cu2cl-cc", "-c", self.write("x.cu", source.replace("missing = 1", "T::missing = 1")))
        used = source + "__global__ void k() { late(1); }\n"
        self.assertRegex(self.refuse("cu2cl-cc", "-c", self.write("x.cu", used)), r"x\.cu:2:3: error: .*missing")

    def test_an_error_in_host_code_names_its_line(self):
        source = "__global__ void k() {}\nint main() {\n  missing();\n  k<<<1, 1>>>();\n}\n"
        self.assertRegex(self.refuse("cu2cl-cc", "-c", self.write("x.cu", source)), r"x\.cu:3:3: error: .*missing")

    def test_throw_in_a_function_for_both_sides(self):
        source = "__host__ __device__ void check(int n) {\n  if (n) throw n;\n}\n__global__ void k() { check(1); }\n"
        self.assertIn(
            "x.cu:2:10: error: device code cannot use 'throw'", self.refuse("cu2cl", self.write("x.cu", source))
        )

    def test_host_call_in_a_function_for_both_sides_fails_only_when_reached(self):
        source = """\
#include <stdio.h>
int onHost() { return 1; }
__host__ __device__ int either(int n) { return n ? onHost() : 0; }
__global__ void k(int n) { printf("%d", either(n)); }
int main(int argc, char **) {
  k<<<1, 1>>>(argc - 1);
  return cudaDeviceSynchronize() != cudaSuccess;
}
"""
        self.succeed("cu2cl-cc", self.write("x.cu", source), "-o", "app")
        self.assertEqual(self.succeed("./app"), "0")
        self.assertIn("x.cu:3: device code cannot use the host function 'onHost'", self.refuse("./app", "reach"))


if __name__ == "__main__":
    unittest.main()
