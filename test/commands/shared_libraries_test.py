"""Several shared libraries in one process, as Python loads them, have one runtime."""

import ctypes
import json
import sys
import unittest

from workspace import ANSWER, PREFIX, Workspace

# Both libraries have a kernel named `step`. The producer's is slow, so that a consumer which does not wait is seen.
PRODUCER = """\
__global__ void step(int *values, int rounds) {
  unsigned state = threadIdx.x;
  for (int i = 0; i < rounds; ++i) state = state * 1664525u + 1013904223u;
  values[threadIdx.x] = state == 1 ? -1 : threadIdx.x;
}

extern "C" int produce(int **values, cudaStream_t *stream) {
  cudaMalloc(values, 32 * sizeof(int));
  cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking);
  step<<<1, 32, 0, *stream>>>(*values, 1 << 22);
  return cudaGetLastError();
}
"""

CONSUMER = """\
__global__ void step(int *values, int factor) { values[threadIdx.x] *= factor; }

extern "C" int consume(int *values, cudaStream_t stream, int *host) {
  step<<<1, 32, 0, stream>>>(values, 3);
  cudaMemcpyAsync(host, values, 32 * sizeof(int), cudaMemcpyDefault, stream);
  cudaStreamSynchronize(stream);
  cudaFree(values);
  cudaStreamDestroy(stream);
  return cudaGetLastError();
}
"""

PASS_BETWEEN = """\
from ctypes import CDLL, byref, c_int, c_void_p
producer, consumer = CDLL("./libproducer.so", {mode}), CDLL("./libconsumer.so", {mode})
values, stream, host = c_void_p(), c_void_p(), (c_int * 32)()
print(producer.produce(byref(values), byref(stream)), consumer.consume(values, stream, host), list(host))
"""

DOT_PRODUCT = """\
from ctypes import CDLL, byref, c_float, c_size_t, c_void_p
runtime, cublas = CDLL("{lib}/libcudart.so"), CDLL("{lib}/libcublas.so")
handle, vector, result = c_void_p(), c_void_p(), c_float()
runtime.cudaMalloc(byref(vector), c_size_t(12))
runtime.cudaMemcpy(vector, (c_float * 3)(1, 2, 3), c_size_t(12), 1)
print(cublas.cublasCreate_v2(byref(handle)), cublas.cublasSdot_v2(handle, 3, vector, 1, vector, 1, byref(result)))
print(result.value)
"""

# The library is loaded and used on a thread that ends before the program does.
USE_ON_THREAD = """\
from ctypes import CDLL, byref, c_void_p
from threading import Thread
def use():
    producer = CDLL("./libproducer.so")
    for _ in range(4):
        producer.produce(byref(c_void_p()), byref(c_void_p()))
        producer.wait()
thread = Thread(target=use)
thread.start()
thread.join()
"""

CHECKED_ANSWER = ANSWER.replace('printf("%d\\n", host);', "return cudaGetLastError() != cudaSuccess;")


class SharedLibraries(Workspace):
    def library(self, name, source, *options):
        source = self.write(f"{name}.cu", source)
        self.succeed("cu2cl-cc", "-shared", "-Xcompiler", "-fPIC", source, "-o", f"lib{name}.so", *options)

    def python(self, script, **variables):
        return self.succeed(sys.executable, "-c", script, **variables)

    def exports(self, file):
        lines = self.succeed("nm", "--dynamic", "--defined-only", "--demangle", "--format=just-symbols", file)
        return [line for line in lines.splitlines() if line not in ("_init", "_fini", "CU2CL", "CU2CL@@CU2CL")]

    def test_memory_and_a_stream_pass_from_one_to_another(self):
        self.library("producer", PRODUCER)
        for runtime in ("static", "shared"):
            self.library("consumer", CONSUMER, f"-cudart={runtime}")
            for mode in (ctypes.RTLD_LOCAL, ctypes.RTLD_GLOBAL):
                with self.subTest(runtime=runtime, mode=mode):
                    self.assertEqual(self.python(PASS_BETWEEN.format(mode=mode)), f"0 0 {list(range(0, 96, 3))}\n")

    def test_only_host_functions_are_exported(self):
        self.library("consumer", "__device__ int counter;\n" + CONSUMER, "-O2")
        self.assertEqual(self.exports("libconsumer.so"), ["consume"])

    def test_kernels_are_exported_on_request(self):
        self.library("consumer", CONSUMER, "-O2", "-device-entity-has-hidden-visibility=false")
        self.assertCountEqual(self.exports("libconsumer.so"), ["consume", "step(int*, int)"])

    def test_the_toolkits_libraries_load_and_export_only_their_functions(self):
        for name in ("cudart", "cublas", "cublasLt", "curand", "cufft", "cusparse"):
            file = PREFIX / f"lib/lib{name}.so"
            if name == "cufft" and not file.exists():
                continue
            self.python(f"import ctypes; ctypes.CDLL({str(file)!r})")
            self.assertEqual([symbol for symbol in self.exports(file) if not symbol.startswith("cu")], [])

    def test_cublas_knows_the_memory_of_a_runtime_that_is_loaded_beside_it(self):
        self.assertEqual(self.python(DOT_PRODUCT.format(lib=PREFIX / "lib")), "0 0\n14.0\n")

    def test_a_runtime_that_is_loaded_late_specialises(self):
        self.library("producer", PRODUCER + 'extern "C" int wait() { return cudaDeviceSynchronize(); }\n')
        self.python(USE_ON_THREAD, CU2CL_SPECIALIZE="eager", CU2CL_TRACE="trace.json", CU2CL_CACHE_DIR="cache")
        names = [event["name"] for event in json.loads(self.read("trace.json"))["traceEvents"]]
        self.assertTrue([name for name in names if name.startswith("step with ")], names)


class OtherRuntimes(Workspace):
    def stand_in(self, file, function):
        source = self.write("stand_in.c", f"void {function}(void) {{}}\n")
        self.succeed("gcc", "-shared", "-fPIC", source, "-o", file, f"-Wl,-soname,{file}")

    def link_with(self, file):
        options = ("-L.", "-Xlinker", "--no-as-needed", f"-l:{file}", "-Xlinker", f"-rpath={self.root}")
        self.succeed("cu2cl-cc", self.write("x.cu", CHECKED_ANSWER), "-o", "app", *options)

    def test_nvidias_library_is_refused_by_the_link(self):
        self.stand_in("libcublas.so.13", "cublasCreate_v2")
        message = self.refuse("cu2cl-cc", self.write("x.cu", ANSWER), "libcublas.so.13")
        self.assertIn("'libcublas.so.13' is NVIDIA's library", message)

    def test_nvidias_library_is_refused_at_run_time(self):
        self.stand_in("libcudart.so.13", "cudaMalloc")
        self.link_with("libcudart.so.13")
        self.assertIn("is linked with NVIDIA's libcudart.so.13", self.refuse("./app"))

    def test_a_library_with_a_runtime_of_its_own_is_refused(self):
        self.stand_in("libearlier.so", "cu2clRegisterModule")
        self.link_with("libearlier.so")
        self.assertIn("libearlier.so has the runtime of an earlier cu2cl", self.refuse("./app"))


if __name__ == "__main__":
    unittest.main()
