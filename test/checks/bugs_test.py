"""CU2CL_CHECK=1 finds each bug of bugs.cu at its line, and is silent on the same kernels without their bugs.

`bugs_test.py Sanitizer` holds NVIDIA's compute-sanitizer to the same table. It needs nvcc and a GPU.
"""

import re
import shutil
import unittest
from pathlib import Path
from typing import NamedTuple

from workspace import Workspace

SOURCE = Path(__file__).resolve().parent / "bugs.cu"


class Bug(NamedTuple):
    report: str
    tool: str = ""  # The one of compute-sanitizer's that finds it too.
    is_fatal: bool = False


OUTSIDE = "made an out-of-bounds"
RACE = r"has a race in shared memory, with no barrier between a \w+ at bugs.cu:\d+ by thread \(\d+,0,0\) and this"
BUGS = {
    "stores": Bug(
        rf"{OUTSIDE} write of 4 bytes at offset 512 of an allocation of 512 bytes, in thread \(128,0,0\) of block",
        "memcheck",
        True,
    ),
    "loads": Bug(f"{OUTSIDE} read of 4 bytes at offset 516 of an allocation", "memcheck", True),
    "counts": Bug(f"{OUTSIDE} write of 4 bytes at offset -4 of an allocation", "memcheck", True),
    "sharedArray": Bug(f"{OUTSIDE} write of 4 bytes at offset 512 of a shared variable of 512 bytes", "", True),
    "sharedPointer": Bug(rf"{OUTSIDE} write .* of a shared variable of 256 bytes, in thread \(64,0,0\)", "", True),
    "dynamicShared": Bug(f"{OUTSIDE} write .* at offset 512 of dynamic shared memory of 512 bytes", "memcheck", True),
    "privateArray": Bug(rf"{OUTSIDE} write .* of a private variable of 16 bytes, in thread \(7,0,0\)", "", True),
    "privatePointer": Bug(rf"{OUTSIDE} write .* of a private variable of 16 bytes, in thread \(7,0,0\)", "", True),
    "freed": Bug("made a write of 4 bytes at offset 12 of an allocation of 512 bytes that was freed", "memcheck", True),
    "unsetGlobal": Bug(r"read 4 bytes of uninitialised device memory at offset 508 .*thread \(127,0,0\)", "initcheck"),
    "unsetShared": Bug(r"read 4 bytes of uninitialised shared memory at offset 636, in thread \(0,0,0\)"),
    "readsEarly": Bug(RACE, "racecheck"),
    "writesEarly": Bug(RACE, "racecheck"),
    "skipsBarrier": Bug(r"waited at this barrier while thread \(15\d,0,0\) passed it by", "synccheck"),
    "twoBarriers": Bug(r"waited at this barrier while thread \(\d+,0,0\) waited at bugs.cu", "synccheck"),
    "notInMask": Bug(r"gave the mask 0xffff, which lacks its own lane, in thread \(16,0,0\)", "synccheck"),
    "missesMask": Bug(r"gave a mask that names thread \(31,0,0\), which did not come"),
    "leaks": Bug("leaked 512 bytes in 1 allocation", "memcheck"),
}


def lines_to_blame(name):
    lines = enumerate(SOURCE.read_text().splitlines(), 1)
    return {number for number, line in lines if name in line.partition(";  // ")[2].split()}


def lines_in(report):
    return {int(number) for number in re.findall(r"bugs\.cu:(\d+)", report)}


class Bugs(Workspace):
    def setUp(self):
        super().setUp()
        shutil.copy(SOURCE, self.root)

    def check(self, program, names, **variables):
        for name in names:
            with self.subTest(name):
                done = self.attempt(program, name, 0, CU2CL_CHECK="1", **variables)
                self.assertEqual((done.stdout, done.stderr), ("cudaSuccess\n", ""))
                done = self.attempt(program, name, 1, CU2CL_CHECK="1", **variables)
                self.assertRegex(done.stderr, BUGS[name].report)
                self.assertEqual(lines_in(done.stderr), lines_to_blame(name))
                self.assertEqual(done.stdout, "cudaErrorIllegalAddress\n" if BUGS[name].is_fatal else "cudaSuccess\n")

    def test_are_found_at_their_lines(self):
        self.succeed("cu2cl-cc", "-g", "bugs.cu", "-o", "app")
        self.check("./app", BUGS)
        self.assertEqual(self.attempt("./app", "leaks", 1, CU2CL_CHECK="no-leaks").stderr, "")

    def test_are_found_in_the_scheduled_form(self):
        self.succeed("cu2cl-cc", "bugs.cu", "-o", "app")
        self.check("./app", ["sharedPointer", "writesEarly", "skipsBarrier", "missesMask"], CU2CL_PORTABLE="1")

    def test_are_found_in_a_port(self):
        self.succeed("cu2cl", "bugs.cu", "-o", "port")
        self.build("port")
        self.check("port/build/bugs", ["stores", "readsEarly"])


class Sanitizer(Workspace):
    def test_blames_the_same_lines(self):
        self.succeed("nvcc", "-g", "-lineinfo", "-arch=native", SOURCE, "-o", "app")
        for name, bug in BUGS.items():
            if not bug.tool:
                continue
            with self.subTest(name):
                options = ["--leak-check", "full"] if name == "leaks" else ["--show-backtrace", "device"]
                done = self.attempt("compute-sanitizer", "--tool", bug.tool, *options, "./app", name, 1)
                self.assertTrue(lines_in(done.stdout) & lines_to_blame(name), done.stdout)


if __name__ == "__main__":
    unittest.main()
