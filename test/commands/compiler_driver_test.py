"""nvcc's command line, as `cu2cl-cc` takes it."""

import json
import re
import shlex
import unittest

from workspace import ANSWER, Workspace, function_returning, main_printing

BOTH_SIDES = """\
#include <stdio.h>

__global__ void print(int capability) {
#ifdef __CUDA_ARCH__
  printf("%d %d\\n", capability, __CUDA_ARCH__);
#endif
}

int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  print<<<1, 1>>>(100 * device.major + 10 * device.minor);
  cudaDeviceSynchronize();
}
"""

QUALIFIERS = """\
#include <stdio.h>

__device__ int *__restrict__ target;
__managed__ volatile int result;

template <class T> static __global__ void add(T *__restrict__ from, const int more) { result = *target + *from + more; }

int main() {
  int *numbers;
  cudaMallocManaged(&numbers, sizeof(int));
  *numbers = 3;
  cudaMemcpyToSymbol(target, &numbers, sizeof numbers);
  add<<<1, 1>>>(numbers, 1);
  cudaDeviceSynchronize();
  printf("%d\\n", result);
}
"""


class Options(Workspace):
    def host_command(self, *options, **variables):
        steps = self.attempt("cu2cl-cc", "--dryrun", "-c", "x.cu", *options, **variables)
        self.assertEqual(steps.returncode, 0, steps.stderr)
        return shlex.split(steps.stderr.splitlines()[-1].removeprefix("#$ "))

    def test_spellings_are_alike(self):
        for options in (["-DA=1"], ["-D", "A=1"], ["-D=A=1"], ["--define-macro", "A=1"], ["--define-macro=B,A=1"]):
            self.assertIn("-DA=1", self.host_command(*options))
        for option in ("-use_fast_math", "--use_fast_math"):
            self.assertIn("-D__USE_FAST_MATH__", self.host_command(option))

    def test_commas_split_lists_unless_protected(self):
        words = self.host_command("-Xcompiler", r',"-Wall -g",-Wa\,-x,"-Wp,-y"', "-DF(a,b)=a", '-DS="a,b"')
        self.assertLessEqual({"-Wall", "-g", "-Wa,-x", "-Wp,-y", "-DF(a,b)=a", '-DS="a,b"'}, set(words))

    def test_architecture(self):
        cases = {
            "": 750,
            "-arch sm_13": 130,
            "--gpu-architecture=compute_90a": 900,
            "-arch=sm_120": 1200,
            "-gencode arch=compute_86,code=sm_86 -gencode=arch=compute_52,code=[sm_52,compute_52]": 860,
            "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_120,code=sm_120": 800,
        }
        for options, value in cases.items():
            self.assertIn(f"-D__CUDA_ARCH_LIST__={value}", self.host_command(*options.split()))

    def test_options_files_and_the_environment(self):
        self.write("outer", '"-DA=two words"\r\n-optf inner')
        self.write("inner", "-DB")
        words = self.host_command("--options-file", "outer", NVCC_APPEND_FLAGS="-DC")
        self.assertLessEqual({"-DA=two words", "-DB", "-DC"}, set(words))

    def test_unknown_options_are_forwarded_on_request(self):
        self.assertIn("-fPIC", self.host_command("-fPIC", "-forward-unknown-to-host-compiler"))

    def test_scripts_can_take_the_libraries_from_the_link_step(self):
        step = self.attempt("cu2cl-cc", "-dryrun", "x.cu").stderr.splitlines()[-1]
        self.assertRegex(step, r' -o "a\.out" \S*-L\S.* "\S*x\.o" -lcudart_static ')

    def test_tuning_options_change_nothing(self):
        tuned = self.host_command("-lineinfo", "-Xptxas", "-v", "-maxrregcount=32", "-t4", "-m64", "--keep")
        self.assertEqual(tuned, self.host_command("--keep"))


class Goals(Workspace):
    def test_macros_of_each_side(self):
        self.write("main.cpp", "#if !defined __NVCC__ || defined __CUDACC__\n#error\n#endif\n" + main_printing("arch"))
        value = "\n#ifdef __CUDA_ARCH__\n__CUDA_ARCH__ + FROM_HOST_OPTION\n#else\n0\n#endif\n"
        self.write("arch.cu", function_returning("arch", value))
        options = ["-arch=sm_86", "-Xcompiler", "-D FROM_HOST_OPTION=1"]
        self.assertEqual(self.succeed("cu2cl-cc", "-run", *options, "main.cpp", "arch.cu"), "861\n")

    def test_objects_archives_and_device_link(self):
        self.write("one.cu", function_returning("one", 1))
        self.write("two.cu", function_returning("two", 2))
        self.succeed("cu2cl-cc", "-dc", "one.cu", self.write("main.cpp", main_printing("one", "two")))
        self.succeed("cu2cl-cc", "-lib", "two.cu", "-o", "libtwo.a")
        self.succeed("cu2cl-cc", "-dlink", "one.o", "libtwo.a")
        self.succeed("cu2cl-cc", "-ccbin", "gcc", "-L.", "-ltwo", "main.o", "one.o", "a_dlink.o", "-cudart=shared")
        self.assertEqual(self.succeed("./a.out"), "1\n2\n")

    def test_shared_library_loads_with_dlopen(self):
        self.write("plugin.cu", 'extern "C" int value();\n' + function_returning("value", 5))
        self.succeed("cu2cl-cc", "-shared", "-Xcompiler", "-fPIC", "plugin.cu", "-o", "plugin.so")
        self.write(
            "load.c",
            "#include <dlfcn.h>\nint main(void) {\n"
            '  return ((int (*)(void))dlsym(dlopen("./plugin.so", RTLD_NOW), "value"))();\n}\n',
        )
        self.succeed("gcc", "load.c", "-ldl")
        self.assertEqual(self.attempt("./a.out").returncode, 5)

    def test_dependencies_cover_both_sides(self):
        self.write("x.cu", '#ifdef __CUDA_ARCH__\n#include "device side.h"\n#else\n#include "host$.h"\n#endif\n')
        self.write("device side.h", "")
        self.write("host$.h", "")
        rule = self.succeed("cu2cl-cc", "-MM", "x.cu")
        self.assertEqual(rule.replace("./", ""), "x.o: \\\n  x.cu \\\n  host$$.h \\\n  device\\ side.h\n")
        self.succeed("cu2cl-cc", "-c", "-MD", "-MP", "x.cu", "-o", "y.o")
        self.assertRegex(self.read("y.d"), r"(?s)^y\.o: .*cuda_runtime\.h.*\n(\./)?host\$\$\.h:\n")

    def test_preprocessing_keeps_qualifiers(self):
        text = self.succeed("cu2cl-cc", "-E", self.write("x.cu", "__global__ void k(int a[__CUDA_ARCH__]);\n"))
        self.assertRegex(re.sub(r"(?m)^#.*", "", text), r"__global__\s+void k\(int a\[750\]\)")

    def test_generated_files_can_be_kept(self):
        self.succeed("cu2cl-cc", "-c", "--keep", "--keep-dir", "kept", self.write("x.cu", ANSWER))
        self.assertIn("kernel void answer(", self.read("kept/x.cu.cl"))
        self.assertIn("int main()", self.read("kept/x.cu.cpp"))
        self.succeed("cu2cl-cc", "-ptx", "x.cu")
        image = json.loads(self.read("x.ptx"))
        self.assertEqual(image["source"], self.read("kept/x.cu.cl"))
        self.assertTrue(image["description"].pop("archive"))
        self.assertEqual(image["description"], json.loads(self.read("kept/x.cu.module.json")))

    def test_openmp(self):
        threads = "#pragma omp parallel num_threads(3)\n#pragma omp single\n  host += omp_get_num_threads();\n  printf("
        self.write("x.cu", "#ifdef _OPENMP\n#include <omp.h>\n#endif\n" + ANSWER.replace("  printf(", threads))
        self.assertEqual(self.succeed("cu2cl-cc", "-run", "-Xcompiler", "-fopenmp", "x.cu"), "45\n")

    def test_flushing_denormals_reaches_the_module(self):
        self.succeed("cu2cl-cc", "-ptx", "-ftz=true", self.write("x.cu", ANSWER))
        self.assertTrue(json.loads(self.read("x.ptx"))["description"]["flushesDenormals"])

    def test_strict_warnings_find_nothing_of_ours(self):
        warnings = "-Wall,-Wextra,-Wpedantic,-Wcast-qual,-Wmissing-declarations,-Wshadow,-Werror"
        self.assertEqual(
            self.succeed("cu2cl-cc", "-run", "-Xcompiler", warnings, self.write("q.cu", QUALIFIERS)), "7\n"
        )

    def test_the_device_is_never_older_than_the_code(self):
        self.write("both.cu", BOTH_SIDES)
        cases = {
            "-arch=sm_61": "800 610\n",
            "-arch=native": "800 800\n",
            "-arch=sm_86": "860 860\n",
            "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90": "900 900\n",
        }
        for options, output in cases.items():
            self.assertEqual(self.succeed("cu2cl-cc", "-run", "both.cu", *options.split()), output)

    def test_oldest_dialect(self):
        self.assertEqual(self.succeed("cu2cl-cc", "-run", "-std=c++03", self.write("x.cu", ANSWER)), "42\n")

    def test_contraction_can_be_forbidden(self):
        # (1 + 2^-13)(1 - 2^-13) rounds to 1, so only a fused operation leaves a remainder.
        source = ANSWER.replace("(int *out) { *out = 42;", "(int *out, float a, float b) { *out = a * b - 1 != 0;")
        self.write("x.cu", source.replace(">>>(device", ">>>(device, 1 + 0x1p-13f, 1 - 0x1p-13f"))
        for option in ("--fmad=false", "-G"):
            self.assertEqual(self.succeed("cu2cl-cc", "-run", option, "x.cu"), "0\n")

    def test_builtins_that_newer_c_libraries_assert_with(self):
        body = '{ printf("%s:%d %c\\n", __builtin_FILE(), __builtin_LINE(), *__builtin_FUNCTION()); *out = 42; }'
        self.write("x.cu", ANSWER.replace("{ *out = 42; }", body))
        self.assertEqual(self.succeed("cu2cl-cc", "-run", "x.cu"), "x.cu:3 a\n42\n")


if __name__ == "__main__":
    unittest.main()
