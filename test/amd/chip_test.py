"""What `cu2cl --check --chip` says of kernels, with no card present."""

import json
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


def check(chip, source):
    command = ["cu2cl", "--check", "--json", "--chip", chip, "-arch=sm_90", source]
    return subprocess.run(command, cwd=HERE, capture_output=True, text=True, check=False)


def kernels_on(chip, source):
    return json.loads(check(chip, source).stdout)["sources"][0]["kernels"]


class Chips(unittest.TestCase):
    def test_forms(self):
        kernels = kernels_on("gfx1100", "forms.cu")
        self.assertEqual(len(kernels), (HERE / "forms.cu").read_text().count("__global__"))
        for kernel in kernels:
            name, report = kernel["name"], kernel["chip"]
            self.assertEqual(report["scheduled"], name.startswith("scheduled"), name)
            self.assertEqual("forms.cu:" in report["obstacle"], report["scheduled"], name)
            self.assertGreater(report["occupancy"], 0, name)

    def test_fragments_stay_in_registers(self):
        for chip in ("gfx942", "gfx1100", "gfx1201"):
            (kernel,) = kernels_on(chip, "../../bench/programs/product_wmma.cu")
            self.assertEqual((kernel["chip"]["scheduled"], kernel["chip"]["scratchBytes"]), (False, 0), chip)

    def test_unknown_chip(self):
        done = check("gfx1", "forms.cu")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("'gfx1' is no AMD GPU", done.stderr)


if __name__ == "__main__":
    unittest.main()
