#!/usr/bin/env python3
"""Run random programs as kernels and as host code, and compare. `cu2cl-cc` must be on the PATH."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import programs

HERE = Path(__file__).resolve().parent


def agreeing(seeds, work):
    """Builds and runs the programs together, and returns the seeds of those that gave the host's results."""
    source = work / f"programs{seeds[0]}.cu"
    source.write_text(programs.source(seeds))
    program = source.with_suffix("")
    for command in (["cu2cl-cc", "-std=c++17", "-w", "-I", HERE, source, "-o", program], [program]):
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            print(f"seeds {seeds[0]} to {seeds[-1]}: {command[0]} failed\n{done.stderr[-4000:]}", flush=True)
            return set()
    rows = [line.split() for line in done.stdout.splitlines()]
    wrong = {int(seed) for seed, host, device in rows if host != device}
    for seed in sorted(wrong):
        print(f"seed {seed}: WRONG RESULT", flush=True)
    return {int(row[0]) for row in rows} - wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=25, help="how many programs")
    parser.add_argument("--batch", type=int, default=25, help="how many programs share a source")
    parser.add_argument("--work", type=Path, help="keep the sources and programs in this folder")
    options = parser.parse_args()

    seeds = range(options.first, options.first + options.count)
    with tempfile.TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        batches = [seeds[start : start + options.batch] for start in range(0, len(seeds), options.batch)]
        passed = sum(len(agreeing(batch, work)) for batch in batches)
    print(f"{passed} of {len(seeds)} programs agree")
    return 0 if passed == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
