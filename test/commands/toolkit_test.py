"""`cu2cl-env` and the look-alike toolkit."""

import os
import re
import shutil
import unittest

from workspace import ANSWER, PREFIX, Workspace, function_returning, main_printing

COUNT_DEVICES = """\
#include <cuda_runtime.h>
int main(void) {
  int count = 0;
  return cudaGetDeviceCount(&count) != cudaSuccess || count < 1;
}
"""

# Each with its library.
C_HEADERS = dict.fromkeys(["cuda", "cudaProfiler", "cuda_runtime", "cuda_profiler_api"], "cudart") | {
    "cublas_v2": "cublas",
    "cublasLt": "cublasLt",
    "cublasXt": "cublas",
    "cufftXt": "cufft",
    "cufftw": "cufftw",
    "curand": "curand",
    "cusolverDn": "cusolver",
    "cusparse": "cusparse",
    "nvml": "nvidia-ml",
    "nvrtc": "nvrtc",
}

CONFIGURE_AC = """\
AC_INIT([app], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_PATH_PROG([NVCC], [nvcc])
AC_CHECK_HEADER([cuda_runtime.h], [], [AC_MSG_ERROR([no headers])])
AC_CHECK_LIB([cudart], [cudaMalloc], [], [AC_MSG_ERROR([no runtime])])
AC_SUBST([GENCODE], [`$NVCC --help | grep -o 'compute_[[0-9]][[0-9]]' | sort | tail -n 1`])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
"""

MAKEFILE_AM = """\
bin_PROGRAMS = app
app_SOURCES = main.c value.cu
.cu.o:
\t$(NVCC) -arch=$(GENCODE) -c $< -o $@
"""


class Toolkit(Workspace):
    def test_wins_over_another_toolkit(self):
        other = self.root / "other"
        self.write("other/bin/nvcc", "#!/bin/sh\nexit 9\n")
        (other / "bin/nvcc").chmod(0o755)
        self.write("other/include/crt/host_config.h", "")
        self.write("other/include/cuda_runtime.h", "#error the other toolkit\n")
        self.write("other/lib64/libcudart.so", "not a library")
        self.write("x.cu", "#include <cuda_runtime.h>\n" + ANSWER)
        variables = {"PATH": f"{other}/bin:{os.environ['PATH']}", "CUDA_HOME": str(other)}
        options = ["-Iother/include", "-Lother/lib64", "-lcudart"]
        self.succeed("cu2cl-env", "nvcc", "x.cu", *options, "-o", "app", **variables)
        self.assertEqual(self.succeed("./app", LD_LIBRARY_PATH=f"{other}/lib64"), "42\n")
        home = self.succeed("cu2cl-env", "printenv", "CUDA_HOME", **variables)
        self.assertEqual(home, f"{PREFIX}/libexec/cu2cl\n")
        self.assertEqual(home, self.succeed("cu2cl-env", "--toolkit"))

    def test_plain_gcc_finds_the_runtime(self):
        self.succeed("cu2cl-env", "gcc", self.write("count.c", COUNT_DEVICES), "-lcudart", "-lnvidia-ml")
        # The linker ignores LD_RUN_PATH if the compiler gives it a run path of its own, as conda-forge's does.
        ignores_run_path = " -rpath /" in self.attempt("gcc", "-###", "count.c").stderr
        self.succeed(*(["cu2cl-env"] if ignores_run_path else []), "./a.out")

    def test_plain_gcc_links_kernels_without_the_cxx_library(self):
        kernels = function_returning("value", "N").replace("static", "template <int N>").replace("<<<", "<6><<<")
        self.succeed("cu2cl-cc", "-c", self.write("value.cu", 'extern "C" int value();\n' + kernels))
        self.write("main.c", main_printing("value"))
        for library in ("-lcudart", "-lcudart_static"):
            self.succeed("cu2cl-env", "gcc", "main.c", "value.o", library)
            self.assertEqual(self.succeed("cu2cl-env", "./a.out"), "6\n")

    @unittest.skipUnless(shutil.which("automake"), "it takes autoconf and automake")
    def test_every_function_that_a_header_declares_links(self):
        headers = [f"{name}.h" for name in C_HEADERS if (PREFIX / f"lib/lib{C_HEADERS[name]}.so").exists()]
        includes = "".join(f"#include <{header}>\n" for header in headers)
        self.succeed("cu2cl-env", "gcc", "-fsyntax-only", "-aux-info", "declared", self.write("all.c", includes))
        names = set(re.findall(r"\*/ extern [^(]*\b((?:cu|nv|fftw)\w+) \(", self.read("declared")))
        self.assertIn("cuProfilerStart", names)
        self.write("all.c", includes + "void *all[] = {" + ",".join(names) + "};\nint main(void) {}\n")
        libraries = {f"-l{C_HEADERS[header.removesuffix('.h')]}" for header in headers}
        self.succeed("cu2cl-env", "gcc", "-w", "all.c", *libraries)

    def test_autotools(self):
        self.write("configure.ac", CONFIGURE_AC)
        self.write("Makefile.am", MAKEFILE_AM)
        self.write("value.cu", 'extern "C" int value();\n' + function_returning("value", 9))
        self.write("main.c", main_printing("value"))
        self.succeed("autoreconf", "--install")
        self.succeed("cu2cl-env", "./configure")
        self.succeed("cu2cl-env", "make")
        self.assertEqual(self.succeed("cu2cl-env", "./app"), "9\n")

    def test_exit_status_is_the_commands(self):
        self.assertEqual(self.attempt("cu2cl-env", "sh", "-c", "exit 7").returncode, 7)

    def test_cmake_with_separable_compilation_and_the_toolkit_package(self):
        self.write("p/value.cu", function_returning("value", 8))
        self.write("p/main.cpp", main_printing("value"))
        self.write("p/count.cpp", COUNT_DEVICES)
        self.write(
            "p/CMakeLists.txt",
            """\
cmake_minimum_required(VERSION 3.20)
project(p CXX CUDA)
find_package(CUDAToolkit 11 REQUIRED)
add_executable(app main.cpp value.cu)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
add_executable(count count.cpp)
target_link_libraries(count CUDA::cudart CUDA::cuda_driver CUDA::cusolver CUDA::nppif CUDA::nvToolsExt)
""",
        )
        self.succeed("cu2cl-env", "cmake", "-S", "p", "-B", "build")
        self.succeed("cmake", "--build", "build")
        self.assertEqual(self.succeed("build/app"), "8\n")
        self.succeed("build/count")


if __name__ == "__main__":
    unittest.main()
