"""A program holds its kernels in an archive, from which each is translated and built when it is first needed."""

import json
import os
import pty
import subprocess
import threading
import unittest

from workspace import ANSWER, Workspace

MAGIC = b"\x7fcu2cl archive\r\n"

# It launches the instance for each digit that it reads, and prints the sum.
INSTANCES = """\
#include <stdio.h>
#include <utility>

template <int N> __global__ void add(int *sum) { *sum += N; }

template <int... N> void launch(int n, int *sum, std::integer_sequence<int, N...>) {
  void (*const kernels[])(int *) = {add<N>...};
  kernels[n]<<<1, 1>>>(sum);
}

int main() {
  int *device, sum = 0;
  cudaMalloc(&device, sizeof sum);
  cudaMemset(device, 0, sizeof sum);
  for (int digit; (digit = getchar()) != EOF;) launch(digit - '0', device, std::make_integer_sequence<int, 20>());
  cudaMemcpy(&sum, device, sizeof sum, cudaMemcpyDeviceToHost);
  printf("%d\\n", sum);
}
"""

# The passes recurse, and they fold and print reals.
ODD_SURROUNDINGS = """\
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <locale>

#define TEN(x) x x x x x x x x x x
__global__ void count(float *out) { *out = TEN(TEN(TEN(out[1] +))) 1234.1f; }

struct Commas : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\\3"; }
};

float *values;

void *launch(void *) {
  fesetround(FE_UPWARD);
  count<<<1, 1>>>(values);
  cudaDeviceSynchronize();
  return nullptr;
}

int main() {
  std::locale::global(std::locale(std::locale(), new Commas));
  cudaMallocManaged(&values, 8);
  values[1] = 0;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 1 << 20);
  pthread_t thread;
  pthread_create(&thread, &small, launch, nullptr);
  pthread_join(thread, nullptr);
  printf("%d\\n", values[0] == 1234.1f);
}
"""


class WithInstances(Workspace):
    def setUp(self):
        super().setUp()
        self.succeed("cu2cl-cc", self.write("instances.cu", INSTANCES))
        self.variables = os.environ | {"CU2CL_CACHE_DIR": "cache", "CU2CL_TRACE": "trace.json"}

    def start(self, *command, **options):
        return subprocess.Popen(
            command, cwd=self.root, env=self.variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options
        )

    def launch(self, digits):
        """Returns the kernels that had to be translated."""
        output = self.start("./a.out").communicate(digits.encode())[0]
        self.assertEqual(int(output.split()[-1]), sum(map(int, digits)))
        events = json.loads(self.read("trace.json"))["traceEvents"]
        return [event["name"] for event in events if event.get("cat") == "translation"]


class Launches(WithInstances):
    def test_a_kernel_is_translated_once_and_only_if_it_is_launched(self):
        self.assertEqual(self.launch("373"), ["add<3>", "add<7>"])
        self.assertEqual(self.launch("375"), ["add<5>"])

    def test_a_changed_program_is_translated_again(self):
        self.launch("3")
        self.edit("instances.cu", "*sum += N", "*sum = N")
        self.succeed("cu2cl-cc", "instances.cu")
        self.assertEqual(self.launch("3"), ["add<3>"])

    def test_no_cache_is_needed(self):
        self.variables["CU2CL_CACHE_MB"] = "0"
        self.assertEqual(self.launch("33"), ["add<3>"])
        self.assertEqual(self.launch("3"), ["add<3>"])

    def test_a_gpu_loads_the_kernels_of_the_last_run_before_their_launch(self):
        self.variables |= {"OPENCL_LAYERS": os.environ["WATCHING_LAYER"], "CU2CL_DEVICE": ""}
        self.launch("37")
        with self.start("./a.out") as program:
            deadline = threading.Timer(60, program.kill)
            deadline.start()
            loaded = (line[:5] for line in program.stdout if line.startswith(b"add"))
            self.assertEqual({next(loaded, None), next(loaded, None)}, {b"add_3", b"add_7"})
            deadline.cancel()


class BuildKernels(WithInstances):
    def test_nothing_is_left_to_translate(self):
        report = self.succeed("cu2cl", "--build-kernels", "a.out", CU2CL_CACHE_DIR="cache")
        self.assertIn("Translated 20 kernels", report)
        self.assertEqual(self.launch("0189"), [])

    def test_progress_is_shown_only_on_a_terminal(self):
        quiet = self.start("cu2cl", "--build-kernels", "a.out", stderr=subprocess.PIPE)
        self.assertEqual(quiet.communicate()[1], b"")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.start("cu2cl", "--build-kernels", "a.out", "-j1", stderr=terminal).communicate()
        self.assertIn(b"1 of 20 kernels", os.read(screen, 4096))

    def test_what_cannot_be_done_is_refused_in_words(self):
        self.assertIn("needs a program", self.refuse("cu2cl", "--build-kernels"))
        self.assertIn("missing", self.refuse("cu2cl", "--build-kernels", "missing"))
        self.assertIn("instances.cu holds no kernels", self.refuse("cu2cl", "--build-kernels", "instances.cu"))
        self.assertIn("no cache", self.refuse("cu2cl", "--build-kernels", "a.out", CU2CL_CACHE_MB="0"))


class Archives(Workspace):
    def test_damage_and_later_versions_are_refused_in_words(self):
        self.succeed("cu2cl-cc", "-c", self.write("answer.cu", ANSWER))
        whole = (self.root / "answer.o").read_bytes()
        version = whole.index(MAGIC) + len(MAGIC)
        size, digest, body = (version + offset for offset in (4, 12, 20))
        places = {version: "needs a newer cu2cl"} | dict.fromkeys((size + 7, digest, body, body + 99), "is damaged")
        for place, message in places.items():
            self.write("bad.o", whole[:place] + bytes([whole[place] ^ 64]) + whole[place + 1 :])
            done = self.attempt("cu2cl-cc", "-run", "bad.o")
            self.assertEqual(done.stdout, "0\n")
            self.assertIn(message, done.stderr)

    def test_the_launching_thread_does_not_affect_a_translation(self):
        self.succeed("cu2cl-cc", self.write("odd.cu", ODD_SURROUNDINGS))
        self.assertEqual(self.succeed("./a.out", CU2CL_CACHE_DIR="cache"), "1\n")
        self.assertEqual(self.succeed("./a.out", CU2CL_CACHE_DIR="cache"), "1\n")


if __name__ == "__main__":
    unittest.main()
