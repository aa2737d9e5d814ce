"""CU2CL_PROFILE and CU2CL_TRACE."""

import json
import unittest

from workspace import Workspace

SOURCE = """\
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvtx3.hpp>
__global__ void fills(int *out) { out[blockIdx.x * 32 + threadIdx.x] = 1; }
__global__ void meets(int *out) {
  asm volatile("bar.sync 1, 64;");
  out[threadIdx.x] = 2;
}
int main() {
  static int host[1000];
  int *device;
  cudaMalloc(&device, sizeof host);
  nvtxRangePushA("setting up");
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  nvtxRangePop();
  for (int i = 0; i < 3; ++i) {
    nvtx3::scoped_range range("step");
    fills<<<2, 32>>>(device);
  }
  const nvtxRangeId_t last = nvtxRangeStartA("last");
  meets<<<1, 64>>>(device);
  cudaDeviceSynchronize();
  nvtxRangeEnd(last);
}
"""

WITHOUT_RUNTIME = """\
#include <nvtx3/nvToolsExt.h>
int main(void) {
  nvtxRangePushA("alone");
  return nvtxRangePop() != NVTX_NO_PUSH_POP_TRACKING;
}
"""


class Profile(Workspace):
    def setUp(self):
        super().setUp()
        self.succeed("cu2cl-cc", self.write("x.cu", SOURCE), "-o", "app")

    def test_table(self):
        table = self.attempt("./app", CU2CL_PROFILE="1").stderr
        self.assertRegex(table, r"\n +3( +[\d.]+){3} +lane +x\.cu:3 +fills\n")
        self.assertRegex(table, r"\n +1( +[\d.]+){3} +scheduled +x\.cu:4 +meets\n")
        self.assertIn("hint: 'meets' runs as a state machine because of a named barrier at x.cu:5\n", table)
        self.assertRegex(table, r"\n +1 +[\d.]+ +0\.004 +[\d.]+ +host to device\n")
        self.assertRegex(table, r"build\n( +\d+ +[\d.]+ +(fills|meets)\n){2}")
        self.assertRegex(table, r"\n +3 +[\d.]+ +step\n")
        self.assertEqual(self.attempt("./app").stderr, "")

    def test_trace(self):
        self.succeed("./app", CU2CL_TRACE="trace.json")
        events = [event for event in json.loads(self.read("trace.json"))["traceEvents"] if event["ph"] == "X"]
        fills = [event for event in events if event["name"] == "fills"]
        kernel = next(event for event in fills if event["cat"] == "kernel")
        shape = {"source": "x.cu:3", "form": "lane", "grid": [2, 1, 1], "block": [32, 1, 1], "sharedBytes": 0}
        self.assertEqual(kernel["args"], shape)
        self.assertEqual([event["args"] for event in events if event["cat"] == "copy"], [{"bytes": 4000}])
        ranges = [event["name"] for event in events if event["cat"] == "range"]
        self.assertEqual(ranges, ["setting up", "step", "step", "step", "last"])
        # The driver compiles once more at the first launch, and that is a build of its own.
        self.assertEqual([event["cat"] for event in fills].count("build"), 2)

    def test_annotations_need_no_runtime(self):
        self.succeed("cu2cl-env", "gcc", self.write("alone.c", WITHOUT_RUNTIME), "-o", "alone")
        self.succeed("./alone")


if __name__ == "__main__":
    unittest.main()
