"""Device functions and variables that are used across files."""

import json
import unittest

from workspace import HERE, Workspace, function_returning, main_printing

# Together they print 45.
USER = "extern __device__ int base;\n__device__ int triple(int);\n" + function_returning("value", "triple(base)")
PROVIDER = "__device__ int base = 15;\n__device__ int triple(int x) { return 3 * x; }\n"


class DeviceLink(Workspace):
    def setUp(self):
        super().setUp()
        self.write("user.cu", USER)
        self.write("provider.cu", PROVIDER)
        self.write("main.cpp", main_printing("value"))


class Objects(DeviceLink):
    def test_libraries_of_both_kinds(self):
        self.succeed("cu2cl-cc", "-dc", "-Xcompiler", "-fPIC,-flto", "user.cu", "provider.cu", "main.cpp")
        self.succeed("cu2cl-cc", "-lib", "provider.o", "-o", "libprovider.a")
        self.succeed("cu2cl-cc", "main.o", "user.o", "-L.", "-lprovider", "-lprovider", "-o", "static")
        self.assertEqual(self.succeed("./static"), "45\n")
        self.assertNotIn(".cu2cl_units", self.succeed("readelf", "-SW", "static"))

        self.succeed("cu2cl-cc", "-shared", "user.o", "libprovider.a", "-o", "libvalue.so")
        self.succeed("g++", "main.o", self.root / "libvalue.so", "-o", "shared")
        self.assertEqual(self.succeed("./shared"), "45\n")

        self.succeed("cu2cl-cc", "-dlink", "user.o", "provider.o", "-o", "link.o")
        self.succeed("cu2cl-cc", "-lib", "user.o", "provider.o", "link.o", "-o", "liblinked.a")
        for linker in (["cu2cl-env", "g++"], ["cu2cl-cc"]):
            self.succeed(*linker, "main.o", "liblinked.a", "-lcudart_static", "-o", "resolved")
            self.assertEqual(self.succeed("./resolved"), "45\n")

        self.assertIn("cu2cl_device_link", self.refuse("cu2cl-cc", "-nodlink", "main.o", "user.o", "provider.o"))

    def test_child_kernel_of_another_source(self):
        self.write("child.cu", "__global__ void child(int *out) { *out = 9; }\n")
        parent = function_returning("value", "0; child<<<1, 1>>>(out)")
        self.write("parent.cu", "__global__ void child(int *);\n" + parent)
        self.assertEqual(self.succeed("cu2cl-cc", "-run", "-rdc=true", "parent.cu", "child.cu", "main.cpp"), "9\n")

    def test_c_functions_may_differ_in_const(self):
        self.write("a.cu", 'extern "C" __device__ int first(int *values) { return values[0]; }\n')
        declarations = 'extern "C" __device__ int first(const int *);\n__device__ const int kValues[] = {8};\n'
        self.write("b.cu", declarations + function_returning("value", "first(kValues)"))
        self.assertEqual(self.succeed("cu2cl-cc", "-run", "-rdc=true", "a.cu", "b.cu", "main.cpp"), "8\n")

    def test_source_that_stands_alone_needs_no_link(self):
        self.succeed("cu2cl-cc", "-dc", self.write("alone.cu", function_returning("value", 7)))
        self.succeed("cu2cl-env", "g++", "main.cpp", "alone.o", "-lcudart_static")
        self.assertEqual(self.succeed("./a.out"), "7\n")

    def test_faults_name_the_symbol(self):
        self.write("again.cu", "\n__device__ int base;\n")
        self.write("other.cu", "__device__ float base;\n__device__ int triple(int x) { return x; }\n")
        self.succeed("cu2cl-cc", "-dc", "user.cu", "provider.cu", "again.cu", "other.cu")
        missing = self.refuse("cu2cl-cc", "-dlink", "user.o")
        self.assertIn("user.cu:3: error: the device function 'triple' is not defined", missing)
        self.assertIn("user.cu:3: error: the device variable 'base' is not defined", missing)
        doubled = self.refuse("cu2cl-cc", "-dlink", "provider.o", "again.o")
        self.assertIn("again.cu:2: error: the device variable 'base' is defined twice", doubled)
        self.assertIn("provider.cu:1: note:", doubled)
        self.assertIn("'base' has two different types", self.refuse("cu2cl-cc", "-dlink", "user.o", "other.o"))
        self.assertNotIn("a_dlink.o", self.files())

        stored = (self.root / "user.o").read_bytes()
        self.write("later.o", stored.replace(b"(unit 1 ", b"(unit 9 "))
        self.assertRegex(self.refuse("cu2cl-cc", "-dlink", "later.o"), "'later.o'.*a later release")
        self.write("damaged.o", stored.replace(b"(kernel ", b"(kernal "))
        self.assertIn("damaged", self.refuse("cu2cl-cc", "-dlink", "damaged.o", "provider.o"))

    def test_function_that_cannot_be_translated_fails_only_its_callers(self):
        self.write("provider.cu", PROVIDER + "__device__ int odd(int n) { int sized[n]; return sized[0]; }\n")
        self.write("user.cu", USER + "__device__ int odd(int);\n__global__ void caller(int *x) { *x = odd(*x); }\n")
        done = self.attempt("cu2cl-cc", "-rdc=true", "-run", "main.cpp", "user.cu", "provider.cu")
        self.assertRegex(done.stderr, r"provider\.cu:3:\d+: warning: .*variable-length")
        self.assertEqual(done.stdout, "45\n")

    def test_stored_form_loses_nothing(self):
        self.write("tie.h", "inline __device__ int tie;\n")
        for name in ("class_template", "matrix_product", "mma", "spaces"):
            source = HERE.parent / f"golden/{name}.cu"
            self.succeed("cu2cl", source, "-include", "tie.h", "-o", f"{name}/direct")
            self.succeed("cu2cl", source, "-include", "tie.h", "-rdc=true", "-o", f"{name}/linked")
            self.assertEqual(self.read(f"{name}/linked/{name}.linked.cl"), self.read(f"{name}/direct/{name}.cl"))


class Projects(DeviceLink):
    def test_run_check_and_kernels_only(self):
        sources = ["main.cpp", "user.cu", "provider.cu"]
        self.assertEqual(self.succeed("cu2cl", "--run", *sources), "45\n")
        report = json.loads(self.succeed("cu2cl", "--check", "--json", *sources))
        self.assertEqual([[k["runsHere"] for k in source["kernels"]] for source in report["sources"]], [[True], []])
        self.succeed("cu2cl", "--kernels-only", *sources, "-o", "out")
        self.assertRegex(self.read("out/user.linked.cl"), r"(?s)Variable base .*int triple\(.*kernel void compute\(")

    def test_missing_definition_writes_nothing(self):
        self.write("provider.cu", "__device__ int base;\n")
        self.assertIn("'triple' is not defined", self.refuse("cu2cl", "user.cu", "provider.cu", "-o", "port"))
        self.assertFalse((self.root / "port").exists())
        self.assertIn(
            "compute: cannot be translated", self.attempt("cu2cl", "--check", "user.cu", "provider.cu").stdout
        )

    def test_each_program_of_a_port_has_its_own_link(self):
        self.write("one.cu", PROVIDER + main_printing("value", "alone"))
        self.write("two.cu", PROVIDER.replace("15", "2") + main_printing("value"))
        self.write("alone.cu", function_returning("alone", 7))
        self.succeed("cu2cl", "one.cu", "two.cu", "user.cu", "alone.cu", "-o", "port")
        modules = [name for name in self.files("port") if name.endswith(".cl") and "/" not in name]
        self.assertEqual(modules, ["alone.cl", "one.linked.cl", "two.linked.cl"])
        self.edit("port/two.linked.cl", "3 * x", "4 * x")
        self.build("port")
        self.assertEqual(self.succeed("port/build/one"), "45\n7\n")
        self.assertEqual(self.succeed("port/build/two"), "8\n")


if __name__ == "__main__":
    unittest.main()
