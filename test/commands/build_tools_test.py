"""Meson, sccache and MPI's wrappers with the look-alike toolkit. `BUILD_TOOLS` is a folder with the first two."""

import json
import os
import unittest
from pathlib import Path

from workspace import ANSWER, Workspace, function_returning, main_printing

MESON_BUILD = """\
project('app', 'cpp', 'cuda', default_options: ['buildtype=release'])
cuda = dependency('cuda', version: '>=12', modules: ['cublas'])
executable('app', 'main.cpp', 'devices.cpp', 'value.cu', dependencies: cuda)
"""

DEVICES = """\
#include <cublas_v2.h>
#include <cuda_runtime.h>

int devices() {
  int count = 0;
  cublasHandle_t handle;
  return cudaGetDeviceCount(&count) == cudaSuccess && cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS && count > 0;
}
"""

# Each rank squares its number on its device, and sends the result straight from a host buffer to the other.
RANKS = """\
#include <mpi.h>
#include <stdio.h>

__global__ void square(int *value) { *value *= *value; }

int main(int argc, char **argv) {
  int rank, count, mine, theirs, *device;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  cudaGetDeviceCount(&count);
  cudaSetDevice(rank % count);
  mine = rank + 5;
  cudaMalloc(&device, sizeof mine);
  cudaMemcpy(device, &mine, sizeof mine, cudaMemcpyHostToDevice);
  square<<<1, 1>>>(device);
  cudaMemcpy(&mine, device, sizeof mine, cudaMemcpyDeviceToHost);
  MPI_Sendrecv(&mine, 1, MPI_INT, 1 - rank, 0, &theirs, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  printf("%d got %d\\n", rank, theirs);
  MPI_Finalize();
}
"""


class WithSccache(Workspace):
    """Meson uses sccache wherever it finds it, so each test has a server of its own."""

    def setUp(self):
        super().setUp()
        self.variables = {
            "PATH": f"{os.environ['PATH']}:{Path(os.environ['BUILD_TOOLS'])}",
            "SCCACHE_DIR": str(self.root / "cache"),
            "SCCACHE_SERVER_UDS": str(self.root / "socket"),
        }
        self.tool("sccache", "--start-server")
        self.addCleanup(self.tool, "sccache", "--stop-server")

    def tool(self, name, *arguments):
        return self.succeed("cu2cl-env", Path(os.environ["BUILD_TOOLS"]) / name, *arguments, **self.variables)

    def hits(self):
        report = json.loads(self.tool("sccache", "--show-stats", "--stats-format=json"))
        return sum(report["stats"]["cache_hits"]["counts"].values())


class Meson(WithSccache):
    def test_the_language_and_the_dependency(self):
        self.write("meson.build", MESON_BUILD)
        self.write("main.cpp", main_printing("value", "devices"))
        self.write("devices.cpp", DEVICES)
        self.write("value.h", "#define VALUE 6\n")
        self.write("value.cu", '#include "value.h"\n' + function_returning("value", "VALUE"))
        self.tool("meson", "setup", "built")
        self.tool("meson", "compile", "-C", "built")
        self.assertEqual(self.succeed("built/app"), "6\n1\n")
        self.write("value.h", "#define VALUE 7\n")
        self.tool("meson", "compile", "-C", "built")
        self.assertEqual(self.succeed("built/app"), "7\n1\n")


class Sccache(WithSccache):
    def run_compiled(self, *options):
        self.tool("sccache", "nvcc", *options, "-c", "my x.cu", "-o", "x.o")
        self.succeed("cu2cl-cc", "x.o")
        return self.succeed("./a.out")

    def test_an_object_is_reused_until_its_kernel_changes(self):
        self.write("my x.cu", ANSWER)
        self.assertEqual(self.run_compiled(), "42\n")
        self.assertEqual(self.run_compiled(), "42\n")
        self.assertEqual(self.hits(), 1)
        self.edit("my x.cu", "42", "43")
        self.assertEqual(self.run_compiled("-rdc=true"), "43\n")
        self.assertEqual(self.run_compiled(), "43\n")

    def test_an_error_names_its_line(self):
        self.write("x.cu", "\n__global__ void k() { missing(); }\n")
        sccache = Path(os.environ["BUILD_TOOLS"]) / "sccache"
        done = self.attempt("cu2cl-env", sccache, "nvcc", "-c", "x.cu", **self.variables)
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"x\.cu:2:.*missing")


class Mpi(Workspace):
    def test_two_ranks_exchange_device_results(self):
        self.succeed("cu2cl-cc", "-ccbin", "mpicxx", self.write("ranks.cu", RANKS))
        as_root = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
        options = ["--oversubscribe", "--mca", "btl", "self,vader", "-n", "2"]
        printed = self.succeed("mpirun", *options, "./a.out", **as_root)
        self.assertCountEqual(printed.splitlines(), ["0 got 36", "1 got 25"])


if __name__ == "__main__":
    unittest.main()
