"""What the tests of the commands share. The commands under test are first on the PATH."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PREFIX = Path(shutil.which("cu2cl")).resolve().parent.parent

# Prints 42.
ANSWER = """\
#include <stdio.h>

__global__ void answer(int *out) { *out = 42; }

int main() {
  int *device, host = 0;
  cudaMalloc(&device, sizeof host);
  answer<<<1, 1>>>(device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\\n", host);
}
"""


def function_returning(name, value):
    """CUDA source of `int name()`, which has a kernel work out `value`."""
    return f"""\
static __global__ void compute(int *out) {{ *out = {value}; }}

int {name}() {{
  int *device, host = 0;
  cudaMalloc(&device, sizeof host);
  compute<<<1, 1>>>(device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  return host;
}}
"""


def main_printing(*names):
    """C++ source of a program that prints what these functions return, a line each."""
    declarations = "".join(f"int {name}();\n" for name in names)
    calls = "".join(f'  printf("%d\\n", {name}());\n' for name in names)
    return f"#include <stdio.h>\n{declarations}int main() {{\n{calls}}}\n"


class Workspace(unittest.TestCase):
    """Each test has an empty directory of its own, in which commands run."""

    def setUp(self):
        self.root = Path(tempfile.mkdtemp(prefix="cu2cl-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.root)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def read(self, name):
        return (self.root / name).read_text(errors="replace")

    def edit(self, name, old, new):
        self.assertIn(old, self.read(name))
        self.write(name, self.read(name).replace(old, new))

    def files(self, folder="."):
        top = self.root / folder
        return sorted(str(path.relative_to(top)) for path in top.rglob("*") if path.is_file())

    def attempt(self, *command, **variables):
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.root,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )

    def succeed(self, *command, **variables):
        """Returns the standard output."""
        done = self.attempt(*command, **variables)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def refuse(self, *command, **variables):
        """Returns the messages of a command that must fail, and not by a signal."""
        done = self.attempt(*command, **variables)
        self.assertIn(done.returncode, range(1, 128), f"{command}\n{done.stdout}{done.stderr}")
        return done.stderr

    def build(self, folder, *options):
        self.succeed("cmake", "-S", folder, "-B", f"{folder}/build", "-DCMAKE_CXX_COMPILER=g++", *options)
        self.succeed("cmake", "--build", f"{folder}/build")
