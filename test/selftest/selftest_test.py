"""`cu2cl --selftest`. Its probes are also the tests of the ways round PoCL's faults."""

import unittest

from workspace import Workspace


class SelfTest(Workspace):
    def test_passes_and_says_where_it_ran(self):
        report = self.succeed("cu2cl", "--selftest", SECRET_TOKEN="hunter2")
        self.assertIn(self.succeed("cu2cl", "--version").strip() + " on ", report)
        self.assertIn(self.succeed("cu2cl", "--devices"), report)
        self.assertIn("\nCU2CL_DEVICE=cpu\n", report)
        self.assertNotIn("hunter2", report)
        self.assertRegex(report, r"Passed: \d\d+\. Unavailable on this device: 0\. Failed: 0\.")

    def test_survives_a_driver_that_miscompiles_and_names_what_it_lacks(self):
        # A kernel in the scheduled form is one large switch.
        faults = "-D_cl_atomic_add=_cl_atomic_or -Dswitch=__builtin_trap();switch"
        variables = {"CU2CL_CACHE_MB": "0", "CU2CL_HIDE": "svm,buffer-addresses", "CU2CL_PORTABLE": "1"}
        done = self.attempt("cu2cl", "--selftest", POCL_EXTRA_BUILD_FLAGS=faults, **variables)
        self.assertRegex(done.stdout, r"unavailable +pointers stored in memory\n.*it needs pointers stored")
        self.assertEqual(done.returncode, 1, done.stdout)
        self.assertRegex(done.stdout, r"FAILED +32-bit atomics\n +wrong result: value 0 is \d+, not 19200\n")
        self.assertRegex(done.stdout, r"FAILED +warp operations\n(.*\n)*? +it crashed: Illegal instruction\n")
        self.assertRegex(done.stdout, r"ok +streams and events\n")

    def test_fails_without_a_device(self):
        done = self.attempt("cu2cl", "--selftest", CU2CL_DEVICE="abacus")
        self.assertEqual(done.returncode, 1)
        self.assertIn("no device matches CU2CL_DEVICE=abacus", done.stdout)


if __name__ == "__main__":
    unittest.main()
