#!/usr/bin/env python3
"""Run clang-tidy on the sources of a finished Ninja build, skipping those that have passed with the same inputs."""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cu2cl-tidy"
# Their files give the same private names to different things.
FILE_BY_FILE = (
    "runtime-shim/libraries/cublas",
    "translator/analysis",
    "translator/opencl",
    "translator/passes",
    "translator/ptx",
)
# These have a `main`, or include a header that excludes another.
ALONE = ("main", "legacy_test")


@dataclass
class Source:
    path: Path
    command: str
    inputs: list[Path]

    def key(self, tool_version: str) -> str:
        """The same in every checkout of the same text."""
        digest = hashlib.sha256((tool_version + self.command.replace(str(ROOT), "")).encode())
        for path in [ROOT / ".clang-tidy", *self.inputs]:
            digest.update(path.read_bytes())
        return digest.hexdigest()


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def find_sources(build: Path, only: list[Path]) -> list[Source]:
    sources = {}
    for entry in json.loads(output_of("ninja", "-C", build, "-t", "compdb")):
        path = (build / entry["file"]).resolve()
        compiled = entry["output"].endswith(".o")
        if not compiled or path.is_relative_to(build) or not any(path.is_relative_to(folder) for folder in only):
            continue
        listed = output_of("ninja", "-C", build, "-t", "deps", entry["output"]).splitlines()[1:]
        inputs = {path, *(build / line.strip() for line in listed if line)}
        ours = sorted(file for file in inputs if file.is_relative_to(ROOT) and file.suffix not in (".pch", ".hxx"))
        sources[path] = Source(path, entry["command"], ours)
    return list(sources.values())


def group_sources(sources: list[Source]) -> list[list[Source]]:
    """Walking other people's headers takes far longer than any file of ours, so a folder is checked as one."""
    groups: dict[tuple[Path, str], list[Source]] = {}
    for source in sources:
        is_alone = source.path.stem.endswith(ALONE) or str(source.path.relative_to(ROOT)).startswith(FILE_BY_FILE)
        options = source.command.split(" -MD ")[0]
        groups.setdefault((source.path if is_alone else source.path.parent, options), []).append(source)
    return sorted(groups.values(), key=len, reverse=True)


def run_tidy(tool: str, build: Path, group: list[Source]) -> subprocess.CompletedProcess[str]:
    others = [f"--extra-arg=-include{source.path}" for source in group[1:]]
    command = [tool, "--quiet", "-p", str(build), *others, str(group[0].path)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], help="check only these files and folders")
    parser.add_argument("--clang-tidy", default="clang-tidy-19")
    options = parser.parse_args()
    version = output_of(options.clang_tidy, "--version")
    PASSED.mkdir(parents=True, exist_ok=True)

    def check(group: list[Source]) -> int:
        stamps = [PASSED / source.key(version) for source in group]
        if not all(stamp.exists() for stamp in stamps):
            done = run_tidy(options.clang_tidy, options.build, group)
            if done.returncode != 0:
                print(done.stdout or done.stderr, end="", flush=True)
                return 0
        for stamp in stamps:
            stamp.touch()
        return len(group)

    sources = find_sources(options.build.resolve(), [path.resolve() for path in options.paths])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = sum(pool.map(check, group_sources(sources)))
    print(f"clang-tidy: {clean} of {len(sources)} files are clean")
    return 0 if sources and clean == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
