#!/usr/bin/env python3
"""Run random programs as kernels, and compare with a reference. `cu2cl-cc` must be on the PATH.

The reference is the same code on the host, or with --warps an interpreter that runs lanes in step. Each program
runs in the form that the device usually gets, and in the portable one.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import programs
import warp_programs

HERE = Path(__file__).resolve().parent
FORMS = {"usual": {}, "portable": {"CU2CL_PORTABLE": "1"}}


def output_of(command, seeds, variables=None):
    done = subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ | (variables or {}))
    if done.returncode == 0:
        return done.stdout
    print(f"seeds {seeds[0]} to {seeds[-1]}: {command[0]} failed\n{done.stderr[-4000:]}", flush=True)
    return None


def agreeing(generator, seeds, work, forms):
    """Builds and runs the programs together, and returns the seeds of those that gave the reference's results."""
    source = work / f"programs{seeds[0]}.cu"
    source.write_text(generator.source(seeds))
    program = source.with_suffix("")
    if output_of(["cu2cl-cc", "-std=c++17", "-w", "-I", HERE, source, "-o", program], seeds) is None:
        return set()
    right = set(seeds)
    for form in forms:
        rows = [line.split() for line in (output_of([program], seeds, FORMS[form]) or "").splitlines()]
        wrong = {int(seed) for seed, expected, actual in rows if expected != actual}
        for seed in sorted(wrong):
            print(f"seed {seed}: WRONG RESULT in the {form} form", flush=True)
        right &= {int(row[0]) for row in rows} - wrong
    return right


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=25, help="how many programs")
    parser.add_argument("--batch", type=int, default=25, help="how many programs share a source")
    parser.add_argument("--warps", action="store_true", help="programs with barriers, shuffles and shared memory")
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=list(FORMS))
    parser.add_argument("--jobs", "-j", type=int, default=1, help="how many batches run at once")
    parser.add_argument("--work", type=Path, help="keep the sources and programs in this folder")
    options = parser.parse_args()

    seeds = range(options.first, options.first + options.count)
    generator = warp_programs if options.warps else programs
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        work = (options.work or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        batches = [seeds[start : start + options.batch] for start in range(0, len(seeds), options.batch)]
        passed = sum(pool.map(lambda batch: len(agreeing(generator, batch, work, options.forms)), batches))
    print(f"{passed} of {len(seeds)} programs agree")
    return 0 if passed == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
