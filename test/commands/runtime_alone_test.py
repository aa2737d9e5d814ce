"""The runtime, built from its sources without the translator: as part of another project, and for Windows."""

import os
import shutil
import unittest

from workspace import ANSWER, HERE, Workspace

SOURCES = HERE.parent.parent
WITHOUT_LLVM = [
    "-DCU2CL_BUILD_TRANSLATOR=OFF",
    "-DCU2CL_BUILD_TESTS=OFF",
    "-DCMAKE_DISABLE_FIND_PACKAGE_LLVM=ON",
    # Most of the time would go into the standard library's headers.
    "-DCMAKE_UNITY_BUILD=ON",
    "-DCMAKE_UNITY_BUILD_BATCH_SIZE=32",
]
JOBS = ["--parallel", os.cpu_count()]

FETCHING = """\
cmake_minimum_required(VERSION 3.22)
project(kept C CXX)
include(FetchContent)
FetchContent_Declare(cu2cl GIT_REPOSITORY "${URL}" GIT_TAG main)
FetchContent_MakeAvailable(cu2cl)
add_executable(app)
cu2cl_target_translated_sources(app port/x.cpp)
target_link_libraries(app PRIVATE cu2cl::cudart_static)
"""


class RuntimeAlone(Workspace):
    def test_fetch_content(self):
        for folder in ("cmake", "runtime-shim"):
            shutil.copytree(SOURCES / folder, self.root / "origin" / folder)
        shutil.copy(SOURCES / "CMakeLists.txt", self.root / "origin")
        git = ["git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        self.succeed(*git, "init", "--initial-branch=main")
        self.succeed(*git, "add", ".")
        self.succeed(*git, "commit", "--no-gpg-sign", "--message=all")

        self.succeed("cu2cl", self.write("x.cu", ANSWER), "-o", "p/port")
        self.write("p/CMakeLists.txt", FETCHING)
        self.succeed("cmake", "-S", "p", "-B", "build", f"-DURL={(self.root / 'origin').as_uri()}", *WITHOUT_LLVM)
        self.succeed("cmake", "--build", "build", "--target", "app", *JOBS)
        self.assertEqual(self.succeed("build/app"), "42\n")

        self.edit("p/port/x.cl", "42", "43")
        done = self.attempt("cmake", "--build", "build", "--target", "app")
        self.assertRegex(done.stdout + done.stderr, r"(?s)x\.cl\s+has\s+been\s+edited.*-DCU2CL_TRANSLATOR=")
        self.succeed("cmake", "build", f"-DCU2CL_TRANSLATOR={shutil.which('cu2cl')}")
        self.succeed("cmake", "--build", "build", "--target", "app")
        self.assertEqual(self.succeed("build/app"), "43\n")

    @unittest.skipUnless(shutil.which("x86_64-w64-mingw32-g++-posix"), "it takes MinGW")
    def test_windows(self):
        cross = ["--toolchain", SOURCES / "cmake/mingw.cmake", "-DCMAKE_BUILD_TYPE=None"]
        self.succeed("cmake", "-S", SOURCES, "-B", "runtime", *cross, *WITHOUT_LLVM)
        self.succeed("cmake", "--build", "runtime", *JOBS)
        self.succeed("cmake", "--install", "runtime", "--prefix", "windows")
        cross.append(f"-DCMAKE_PREFIX_PATH={self.root}/windows")

        self.succeed("cu2cl", self.write("wide.cu", "__global__ void k(long *x) { *x = 1; }\n"), "-o", "wide")
        self.succeed("cmake", "-S", "wide", "-B", "wide/build", *cross)
        self.assertIn("write long long or int64_t", self.refuse("cmake", "--build", "wide/build"))

        self.succeed("cu2cl", self.write("x.cu", ANSWER), "-o", "port")
        self.succeed("cmake", "-S", "port", "-B", "build", *cross)
        self.succeed("cmake", "--build", "build")
        if shutil.which("wine"):
            self.check_under_wine("build/x.exe")

    def check_under_wine(self, program):
        variables = {"WINEPREFIX": str(self.root / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        done = self.attempt("wine", program, **variables)
        self.attempt("wineserver", "--wait", **variables)
        self.assertEqual(done.returncode, 0, done.stderr)
        if done.stdout != "42\n":
            self.assertRegex(done.stderr, "cu2cl: .*no OpenCL")


if __name__ == "__main__":
    unittest.main()
