"""Each folder here has what an earlier release wrote, under the name of its commit.

Those are some of: the port of sums.cu, and the objects of `cu2cl-cc -c sums.cu`, `cu2cl-cc -c turns.cu` and
`cu2cl-cc -dc shapes.cu`.
"""

import platform
import shutil
import unittest
from pathlib import Path

from workspace import PREFIX, Workspace

HERE = Path(__file__).resolve().parent
SUM = f"{3 * sum(range(1, 65))}\n"


class StoredPorts(Workspace):
    def test_still_build_and_run(self):
        ports = [path.parent for path in HERE.glob("*/CMakeLists.txt")]
        self.assertTrue(ports)
        for port in ports:
            shutil.copytree(port, self.root / port.name)
            self.build(port.name, f"-DCMAKE_PREFIX_PATH={PREFIX}")
            self.assertEqual(self.succeed(f"{port.name}/build/sums"), SUM)

    def test_follow_an_edit_of_their_readable_form(self):
        shutil.copytree(HERE / "0e675a8", self.root / "port")
        self.edit("port/sums.cl", "* *step", "* *step * 2")
        self.build("port", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        self.assertEqual(int(self.succeed("port/build/sums")), 2 * int(SUM))

    def test_have_their_global_accesses_checked(self):
        shutil.copytree(HERE / "0e675a8", self.root / "port")
        self.edit("port/sums.cpp", "}), total)", "}), total + 1)")
        self.build("port", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        self.assertRegex(self.attempt("port/build/sums", CU2CL_CHECK="1").stderr, r"sums\.cu:\d+: .*out-of-bounds")


@unittest.skipUnless(platform.machine() == "x86_64", "the objects are for x86-64")
class StoredObjects(Workspace):
    def stored(self, name):
        objects = list(HERE.glob(f"*/{name}"))
        self.assertTrue(objects)
        return objects

    def test_still_link_and_run(self):
        for stored in self.stored("sums.o"):
            self.assertEqual(self.succeed("cu2cl-cc", "-run", stored), SUM)

    def test_their_scheduled_forms_still_spin_and_keep_in_step(self):
        for stored in self.stored("turns.o"):
            self.assertEqual(self.succeed("cu2cl-cc", "-run", stored), "64 496\n")

    def test_their_device_code_links_with_new_code(self):
        for stored in self.stored("shapes.o"):
            self.assertEqual(self.succeed("cu2cl-cc", "-run", "-rdc=true", HERE / "use_shapes.cu", stored), "49 1\n")


if __name__ == "__main__":
    unittest.main()
