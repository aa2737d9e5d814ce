"""Programs and commands in surroundings that are not as usual: hidden devices, bad caches, interrupts."""

import os
import signal
import subprocess
import time
import unittest

from workspace import ANSWER, Workspace

COUNT_DEVICES = """\
#include <stdio.h>
int main() {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  printf("%s %d\\n", cudaGetErrorName(error), count);
}
"""

# The program's handler is installed after the driver's, and must get only the host's division.
DIVISIONS_BY_ZERO = """\
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
__global__ void divide(int *out, int by) { *out = 1000 / by + 1000 % by; }
int main() {
  int *out;
  cudaMalloc(&out, sizeof *out);
  signal(SIGFPE, [](int) { _exit(write(1, "host trapped\\n", 13) != 13); });
  divide<<<1, 1>>>(out, 0);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
  fflush(stdout);
  volatile int thousand = 1000, zero = 0;
  return 1 + thousand / zero;
}
"""

ALLOCATE_IN_ORDER = """\
#include <stdio.h>
#include <sys/resource.h>
long peakAfter(int pairs) {
  for (void *memory; pairs > 0; --pairs) {
    cudaMallocAsync(&memory, 256, 0);
    if (pairs % 2 == 0) cudaMemsetAsync(memory, 0, 256, 0);
    cudaFreeAsync(memory, 0);
  }
  cudaDeviceSynchronize();
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss >> 10;
}
int main() {
  const long warm = peakAfter(100);
  printf("%ld\\n", peakAfter(200000) - warm);
  return cudaGetLastError();
}
"""


class Programs(Workspace):
    def compile(self, source):
        self.succeed("cu2cl-cc", self.write("x.cu", source), "-o", "app")

    def test_visible_devices(self):
        self.compile(COUNT_DEVICES)
        two = {"POCL_DEVICES": "pthread pthread", "CU2CL_DEVICE": "cpu"}
        for visible, count in {"1,0": 2, "1": 1, "0,7,1": 1, "": 0, "-1": 0, "none": 0}.items():
            done = self.attempt("./app", CUDA_VISIBLE_DEVICES=visible, **two)
            self.assertEqual(done.stdout, f"cudaSuccess {count}\n" if count else "cudaErrorNoDevice 0\n", visible)
            self.assertEqual("hides every device" in done.stderr, count == 0)

    def test_only_the_hosts_division_by_zero_traps(self):
        self.compile(DIVISIONS_BY_ZERO)
        self.assertEqual(self.succeed("./app"), "cudaSuccess\nhost trapped\n")

    def test_allocations_in_a_stream_do_not_grow_the_process(self):
        self.compile(ALLOCATE_IN_ORDER)
        self.assertLess(int(self.succeed("./app")), 16, "mebibytes")

    def test_a_home_that_cannot_be_written(self):
        self.compile(ANSWER)
        nowhere = self.root / self.write("file", "") / "home"
        variables = {"HOME": str(nowhere), "XDG_CACHE_HOME": str(nowhere / ".cache"), "CU2CL_CACHE_DIR": ""}
        self.assertEqual(self.succeed("./app", TMPDIR=str(self.root), **variables), "42\n")

    def test_damaged_files_in_pocls_cache(self):
        self.compile(ANSWER)
        for own_cache in ("512", "0"):
            variables = {"POCL_CACHE_DIR": "pocl", "CU2CL_CACHE_DIR": "cache", "CU2CL_CACHE_MB": own_cache}
            for pattern, keep in (("*.so", 0), ("*.so", 100), ("program.bc", 0), ("program.bc", 100)):
                with self.subTest(own_cache=own_cache, pattern=pattern, keep=keep):
                    self.assertEqual(self.succeed("./app", **variables), "42\n")
                    files = list((self.root / "pocl").rglob(pattern))
                    self.assertTrue(files)
                    for file in files:
                        file.write_bytes(file.read_bytes()[:keep])
                    self.assertEqual(self.succeed("./app", **variables), "42\n")


class Interrupts(Workspace):
    def test_leave_no_files(self):
        compiler = self.root / self.write(
            "slow", '#!/bin/sh\n[ "${*#*-dM}" = "$*" ] || exec g++ "$@"\n: >started\nexec sleep 60\n'
        )
        compiler.chmod(0o755)
        (self.root / "tmp").mkdir()
        self.write("x.cu", ANSWER)
        for command in (["cu2cl-cc"], ["cu2cl", "--run"]):
            for interrupt in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                with self.subTest(command=command, interrupt=interrupt):
                    status = self.interrupt([*command, "-ccbin", compiler, "x.cu"], interrupt)
                    self.assertEqual(status, -interrupt)
                    self.assertEqual(list((self.root / "tmp").iterdir()), [])
                    self.assertEqual(self.files(), ["slow", "x.cu"])

    def interrupt(self, command, interrupt):
        environment = os.environ | {"TMPDIR": str(self.root / "tmp")}
        # A test that runs in the background inherits signals that are ignored.
        handler = signal.signal(interrupt, signal.SIG_DFL)
        with subprocess.Popen(command, cwd=self.root, env=environment) as process:
            signal.signal(interrupt, handler)
            while process.poll() is None and not (self.root / "started").exists():
                time.sleep(0.01)
            (self.root / "started").unlink()
            process.send_signal(interrupt)
        return process.returncode


if __name__ == "__main__":
    unittest.main()
