"""What the analysis of lanes says of ordinary kernels, as `cu2cl --check` reports it."""

import json
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


def kernels_in(name):
    report = subprocess.run(["cu2cl", "--check", "--json", name], cwd=HERE, capture_output=True, text=True, check=True)
    kernels = json.loads(report.stdout)["sources"][0]["kernels"]
    assert len(kernels) == (HERE / name).read_text().count("__global__")
    return kernels


class Verdicts(unittest.TestCase):
    def test_independent_lanes(self):
        doubted = [kernel["name"] for kernel in kernels_in("independent.cu") if kernel["laneRaces"] != "none"]
        self.assertEqual(doubted, [])

    def test_races_and_their_lines(self):
        kernels = kernels_in("racing.cu")
        lines = enumerate((HERE / "racing.cu").read_text().splitlines(), start=1)
        marked = [f"racing.cu:{number}" for number, line in lines if line.endswith("// races")]
        self.assertEqual([line for kernel in kernels for line in kernel["racingLines"]], marked)
        for kernel in kernels:
            self.assertEqual((kernel["laneRaces"], kernel["scheduled"]), ("found", True), kernel["name"])


if __name__ == "__main__":
    unittest.main()
