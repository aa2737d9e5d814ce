"""Run built conformance cases with each ability of the device hidden in turn, and with 64 KiB of shared memory.

A case must give nvcc's output, or have a kernel refused by name for want of what was hidden, if refusals.txt lists it.
"""

import argparse
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

RUNNER = runpy.run_path(str(Path(__file__).resolve().parent.parent / "conformance" / "run"))
REFUSAL = re.compile(r"cannot launch kernel '.+?': it needs (.*)")
TOO_MUCH_SHARED = r"\d+ bytes of shared memory"

# What a kernel may be refused for when each is hidden.
LACKS = {
    "fine-svm": [TOO_MUCH_SHARED],
    "fine-svm,svm-buffers": [TOO_MUCH_SHARED],
    "svm": [TOO_MUCH_SHARED, "pointers stored in memory"],
    "generic": [TOO_MUCH_SHARED],
    "double": [TOO_MUCH_SHARED],
}


def may_be_refused(case, ability):
    lines = Path(__file__).with_name("refusals.txt").read_text().splitlines()
    listed = {line.split()[0]: line.split()[1:] for line in lines if line and not line.startswith("#")}
    return ability.split(",")[0] in listed.get(f"{case.parent.name}/{case.stem}", ())


def attempt(case, work, ability):
    """Returns how the case ended, and raises a Failure if that is not allowed."""
    folder = work.resolve() / case.parent.name / case.stem
    environment = os.environ | {"CU2CL_HIDE": f"{ability},large-shared,buffer-addresses"}
    if ability == "svm":
        environment["CU2CL_CACHE_MB"] = "0"  # These kernels differ, and PoCL would compile each twice to store it.
    done = subprocess.run(
        ["./app"],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
        check=False,
    )
    refusal = REFUSAL.search(done.stderr)
    if may_be_refused(case, ability) != bool(refusal):
        raise RUNNER["Failure"](f"refusals.txt disagrees with this run: {done.stderr}")
    if refusal and any(re.match(lack, refusal[1]) for lack in LACKS[ability]):
        return f"refused: it needs {refusal[1]}"
    if refusal or done.returncode != 0:
        raise RUNNER["Failure"](f"exit {done.returncode}: {done.stderr}")
    RUNNER["compare"](case.with_suffix(".out").read_text().splitlines(), done.stdout.splitlines())
    return "passed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="where the conformance runner built them")
    parser.add_argument("--hide", action="append", choices=LACKS, help="default: each in turn")
    options = parser.parse_args()
    failures = 0
    for case in options.cases:
        for ability in options.hide or LACKS:
            try:
                outcome = attempt(case.resolve(), options.work, ability)
            except (RUNNER["Failure"], subprocess.TimeoutExpired) as failure:
                outcome = f"FAILED: {failure}"
                failures += 1
            print(f"{case.stem} without {ability}: {outcome}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
