"""An installation works after it is moved, and so do the files of the Debian package."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from workspace import ANSWER, PREFIX, Workspace, function_returning, main_printing

HAND_KEPT = """\
cmake_minimum_required(VERSION 3.20)
project(kept CXX)
find_package(cu2cl REQUIRED)
add_executable(app main.cpp)
cu2cl_target_cuda_sources(app value.cu OPTIONS -arch=sm_80)
cu2cl_target_cuda_sources(app caller.cu callee.cu SEPARABLE)
target_compile_definitions(app PRIVATE EXTRA=2)
target_include_directories(app PRIVATE include)
target_link_libraries(app PRIVATE cu2cl::cudart_static)
"""

# CPack starts a program to look at each file, and these thousands of headers take it minutes.
WITHOUT_CCCL = """\
set(shared "${CPACK_TEMPORARY_DIRECTORY}/opt/cu2cl/share/cu2cl")
file(REMOVE_RECURSE "${shared}/cccl" "${shared}/thrust1")
"""


class Installed(Workspace):
    def check_port(self, prefix):
        self.succeed(prefix / "bin/cu2cl", self.write("x.cu", ANSWER), "-o", "port")
        path = ":".join(entry for entry in os.environ["PATH"].split(":") if entry != str(PREFIX / "bin"))
        self.succeed("cmake", "-S", "port", "-B", "build", PATH=path)
        self.assertIn(f"cu2cl_DIR:PATH={prefix}/lib/cmake/cu2cl\n", self.read("build/CMakeCache.txt"))
        self.succeed("cmake", "--build", "build")
        self.assertEqual(self.succeed("build/x"), "42\n")


class DebianPackage(Installed):
    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "it takes Debian's dpkg-dev")
    def test_port_and_toolkit(self):
        lighter = f"CPACK_PRE_BUILD_SCRIPTS={self.root / self.write('lighter.cmake', WITHOUT_CCCL)}"
        self.succeed("cpack", "--config", PREFIX / "CPackConfig.cmake", "-D", lighter, "-B", self.root / "packed")
        (package,) = self.root.glob("packed/cu2cl_*.deb")
        self.assertIn("libclang-cpp19", self.succeed("dpkg-deb", "--field", package, "Depends"))
        self.succeed("dpkg-deb", "--extract", package, "system")
        prefix = self.root / "system/opt/cu2cl"
        self.check_port(prefix)
        self.assertEqual(self.succeed(prefix / "bin/cu2cl-env", "nvcc", "-run", "x.cu"), "42\n")


class Installation(Installed):
    @classmethod
    def setUpClass(cls):
        folder = Path(tempfile.mkdtemp(prefix="cu2cl-test-")).resolve()
        cls.addClassCleanup(shutil.rmtree, folder)
        subprocess.run(["cmake", "--install", PREFIX, "--prefix", folder / "first"], check=True, capture_output=True)
        cls.prefix = (folder / "first").rename(folder / "second place")

    def test_nothing_links_outside(self):
        for path in self.prefix.rglob("*"):
            self.assertTrue(path.resolve(strict=True).is_relative_to(self.prefix), path)

    def test_port(self):
        self.check_port(self.prefix)

    def test_toolkit_and_pkg_config(self):
        self.succeed(self.prefix / "bin/cu2cl-env", "nvcc", "-c", self.write("x.cu", ANSWER))
        flags = self.succeed(
            "pkg-config", "--cflags", "--libs", "cu2cl", PKG_CONFIG_PATH=f"{self.prefix}/lib/pkgconfig"
        )
        self.succeed("gcc", "x.o", self.write("uses.c", "#include <cuda_runtime.h>\n"), *shlex.split(flags))
        self.assertEqual(self.succeed("./a.out"), "42\n")

    def test_shared_backend_finds_the_runtime(self):
        case = Path(__file__).resolve().parents[1] / "conformance/build/cmake_shared_backend"
        self.succeed(self.prefix / "bin/cu2cl-env", "cmake", "-S", case, "-B", "build")
        self.succeed(self.prefix / "bin/cu2cl-env", "cmake", "--build", "build")
        self.assertIn(f"{self.prefix}/", self.succeed("ldd", "build/libbackend.so"))
        self.assertEqual(self.succeed("build/app"), case.with_suffix(".out").read_text())

    def test_package_translates_cuda_sources_again_when_a_header_changes(self):
        self.write("p/CMakeLists.txt", HAND_KEPT)
        self.write("p/main.cpp", main_printing("value", "linked"))
        self.write("p/caller.cu", "__device__ int callee();\n" + function_returning("linked", "callee()"))
        self.write("p/callee.cu", "#include <base.h>\n__device__ int callee() { return BASE * EXTRA; }\n")
        self.write("p/value.cu", "#include <base.h>\n" + function_returning("value", "BASE + EXTRA"))
        self.write("p/include/base.h", "#define BASE 10\n")
        self.build("p", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertEqual(self.succeed("p/build/app"), "12\n20\n")
        self.edit("p/include/base.h", "10", "20")
        self.succeed("cmake", "--build", "p/build")
        self.assertEqual(self.succeed("p/build/app"), "22\n40\n")


if __name__ == "__main__":
    unittest.main()
