"""Modules in files, which the driver API loads, and how NVRTC finds the translator."""

import os
import shutil
import unittest

from workspace import PREFIX, Workspace

KERNELS = """\
template <int N> __global__ void scale(int *out) { *out *= N; }
template __global__ void scale<6>(int *);
static __device__ int seven = 7;
extern "C" __global__ void answer(int *out) { *out = seven; }
"""

OLD_KERNEL = """\
texture<float> values;
extern "C" __global__ void add(float *out, float more) { out[threadIdx.x] = tex1Dfetch(values, threadIdx.x) + more; }
"""

OLD_LOADER = """\
#include <cuda.h>
#include <stdio.h>

int main(int argc, char **argv) {
  float numbers[] = {10, 20}, bias = 0;
  CUcontext context;
  CUlinkState link;
  CUmodule module;
  CUfunction add;
  CUtexref values;
  CUdeviceptr in, out;
  void *image;
  int failed = cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context);
  failed |= cuLinkCreate(0, 0, 0, &link) || cuLinkAddFile(link, CU_JIT_INPUT_LIBRARY, argv[1], 0, 0, 0);
  failed |= cuLinkAddFile(link, CU_JIT_INPUT_PTX, "old.ptx", 0, 0, 0) || cuLinkComplete(link, &image, 0);
  failed |= cuModuleLoadData(&module, image) || cuModuleGetFunction(&add, module, "add");
  failed |= cuMemAlloc(&in, 8) || cuMemAlloc(&out, 8) || cuMemcpyHtoD(in, numbers, 8);
  failed |= cuModuleGetTexRef(&values, module, "values") || cuTexRefSetAddress(0, values, in, 8);
  failed |= cuTexRefSetMipmapLevelBias(values, 2.5f) || cuTexRefGetMipmapLevelBias(&bias, values);
  failed |= cuParamSetv(add, 0, &out, 8) || cuParamSetf(add, 8, bias) || cuParamSetSize(add, 12);
  failed |= cuFuncSetBlockShape(add, 2, 1, 1) || cuLaunchGrid(add, 1, 1) || cuMemcpyDtoH(numbers, out, 8);
  printf("%g %g %g\\n", numbers[0], numbers[1], bias);
  return failed;
}
"""

REFUSED = """\
#include <cuda.h>
#include <stdio.h>

int main() {
  printf("%d %d ", cuMemRelease(0), cudaIpcCloseMemHandle(nullptr));
  printf("%d\\n", cudaGetLastError());
}
"""

# It is C, and gives the driver a copy of the file that is followed by no null, and by nothing that can be read.
LOADER = """\
#include <cuda.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

int main(int argc, char **argv) {
  enum { kRoom = 1 << 20 };
  static char text[kRoom];
  size_t size = fread(text, 1, kRoom, fopen(argv[1], "rb"));
  char *pages = mmap(0, 2 * kRoom, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + kRoom, kRoom, PROT_NONE);

  CUcontext context;
  CUmodule module;
  CUdeviceptr out;
  CUresult result;
  const char *name;
  void *arguments[] = {&out};
  int value = 0;
  cuInit(0);
  cuCtxCreate(&context, 0, 0);
  cuMemAlloc(&out, 4);
  result = cuModuleLoadData(&module, memcpy(pages + kRoom - size, text, size));
  if (!result) result = cuModuleGetGlobal(0, &size, module, "seven");
  for (int i = 2; i < argc && !result; ++i) {
    CUfunction function;
    result = cuModuleGetFunction(&function, module, argv[i]);
    if (!result) result = cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0);
  }
  if (!result) result = cuMemcpyDtoH(&value, out, 4);
  cuGetErrorName(result, &name);
  printf("%s %d\\n", name, value);
  return cuCtxDestroy(context);
}
"""

COMPILER = """\
#include <nvrtc.h>
#include <stdio.h>

int main() {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, "__global__ void k() {}", "k.cu", 0, 0, 0);
  puts(nvrtcGetErrorString(nvrtcCompileProgram(program, 0, 0)));
}
"""

PICTURE = """\
#include <stdio.h>

template <class T> __global__ void step() {}

int main() {
  cudaGraph_t graph;
  cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
  step<int><<<2, 32, 0, cudaStreamPerThread>>>();
  cudaLaunchHostFunc(cudaStreamPerThread, [](void *) {}, nullptr);
  cudaStreamEndCapture(cudaStreamPerThread, &graph);
  return cudaGraphDebugDotPrint(graph, "graph.dot", cudaGraphDebugDotFlagsVerbose);
}
"""


class Images(Workspace):
    def setUp(self):
        super().setUp()
        self.succeed("cu2cl-env", "gcc", self.write("load.c", LOADER), "-lcuda", "-o", "load")
        self.succeed("cu2cl-cc", "-cubin", self.write("k.cu", KERNELS))

    def test_kernels_are_found_by_their_cuda_names(self):
        self.assertEqual(self.succeed("./load", "k.cubin", "answer", "_Z5scaleILi6EEvPi"), "CUDA_SUCCESS 42\n")
        self.assertEqual(self.succeed("./load", "k.cubin", "scale"), "CUDA_ERROR_NOT_FOUND 0\n")

    def test_texture_references_and_the_oldest_launches(self):
        self.succeed("cu2cl-cc", "-ptx", self.write("old.cu", OLD_KERNEL))
        self.succeed("cu2cl-env", "gcc", self.write("old.c", OLD_LOADER), "-lcuda")
        library = PREFIX / "lib/libcudadevrt.a"
        self.assertEqual(self.succeed("./a.out", library), "12.5 22.5 2.5\n")

    def test_a_call_without_support_names_itself(self):
        self.succeed("cu2cl-cc", self.write("x.cu", REFUSED))
        done = self.attempt("./a.out")
        self.assertEqual(done.stdout, "801 801 801\n")
        self.assertIn("cuMemRelease: there is no support for virtual memory management", done.stderr)
        self.assertIn("cudaIpcCloseMemHandle: there is no support for sharing between processes", done.stderr)

    def test_what_is_not_ours_is_refused_in_words(self):
        ours = self.read("k.cubin")
        cases = (
            ("//\n.version 8.0\n.target sm_75\n", "INVALID_PTX", "it is PTX"),
            (b"\x7fELF\x02\x01\x01", "NO_BINARY_FOR_GPU", "it is a cubin"),
            (b"\x50\xed\x55\xba\x01", "NO_BINARY_FOR_GPU", "fat binaries"),
            ("", "INVALID_IMAGE", "it is not a module"),
            (ours[: len(ours) // 2], "INVALID_IMAGE", "cannot load a module"),
            (ours.replace('"version":1', '"version":99', 1), "INVALID_IMAGE", "needs a newer cu2cl"),
            ("[" * 100000, "INVALID_IMAGE", "nested too deeply"),
        )
        for image, error, message in cases:
            done = self.attempt("./load", self.write("image", image + (b"\0" if isinstance(image, bytes) else "\0")))
            self.assertEqual(done.stdout, f"CUDA_ERROR_{error} 0\n")
            self.assertIn(message, done.stderr)


class Nvrtc(Workspace):
    def test_the_translator_is_found_beside_the_library_or_on_the_path(self):
        self.succeed("cu2cl-cc", self.write("compile.c", COMPILER), "-lnvrtc", "-o", "compile")
        self.write("other/libnvrtc.so", "not a library")
        self.assertEqual(self.succeed("./compile", PATH="/nonexistent", LD_LIBRARY_PATH="other"), "NVRTC_SUCCESS\n")

        moved = self.root / 'moved, "$place"'
        (moved / "lib").mkdir(parents=True)
        library = shutil.copy(PREFIX / "lib/libnvrtc.so", moved / "lib")
        os.symlink(library, self.root / "libnvrtc.so")
        alone = {"LD_PRELOAD": "./libnvrtc.so", "TMPDIR": str(moved / "lib")}
        done = self.attempt("./compile", PATH="/nonexistent", **alone)
        self.assertEqual(done.stdout, "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE\n")
        self.assertIn(f"neither at {moved}/bin/cu2cl-cc nor on PATH", done.stderr)
        self.assertEqual(self.succeed("./compile", **alone), "NVRTC_SUCCESS\n")
        os.symlink(PREFIX / "bin", moved / "bin")
        self.assertEqual(self.succeed("./compile", PATH="/nonexistent", **alone), "NVRTC_SUCCESS\n")
        self.assertEqual(os.listdir(moved / "lib"), ["libnvrtc.so"])


class Graphs(Workspace):
    def test_dot_file(self):
        self.succeed("cu2cl-cc", "-run", self.write("picture.cu", PICTURE))
        self.assertRegex(
            self.read("graph.dot"),
            r'(\w+) \[label="step<int> <<<\(2, 1, 1\), \(32, 1, 1\), 0>>>"\];\n(\w+) \[label="HOST"\];\n\1 -> \2;',
        )


if __name__ == "__main__":
    unittest.main()
