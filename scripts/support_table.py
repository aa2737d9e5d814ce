#!/usr/bin/env python3
"""Write docs/support.md from the libraries of a finished build and the public headers."""

import argparse
import re
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "runtime-shim" / "include"
TABLE = ROOT / "docs" / "support.md"

# The title, the prefix and the library of each API.
APIS = [("Runtime", "cuda", "cudart"), ("Driver", "cu", "cudart"), ("NVRTC", "nvrtc", "nvrtc")]
STATES = {
    "Works": "It does what CUDA's does, within the manual's [differences](runtime.md#differences-from-cuda).",
    "Hint": "CUDA allows it to have no effect. It checks its arguments and succeeds.",
    "Refused": "It is there so that programs build, and returns the API's error for what is not supported.",
    "Missing": "A program that calls it fails to build.",
}
# In a header, a comment that matches gives the state of the declarations from there to the next comment.
HEADINGS = {"Hints": "Hint", "Not supported|.*ERROR_NOT_SUPPORTED": "Refused"}


def exported(library: Path) -> set[str]:
    symbols = subprocess.run(["nm", "-D", "--defined-only", library], capture_output=True, text=True, check=True)
    return {re.sub(r"(_v\d+)?(@.*)?$", "", line.split()[-1]) for line in symbols.stdout.splitlines()}


def read_headers() -> tuple[dict[str, str], set[str]]:
    """The state that the headers give each function if it exists, and the functions that they define themselves."""
    states, inline = {}, set()
    for header in HEADERS.rglob("*.h"):
        for section in header.read_text().split("\n/* "):
            state = next((state for heading, state in HEADINGS.items() if re.match(heading, section)), None)
            for name, end in re.findall(r"^\w[\w *]*?\b(\w+?)(?:_v\d+)?\([^;{]*([;{])", section, re.MULTILINE):
                if end == "{":
                    inline.add(name)
                elif state:
                    states[name] = state
        inline |= set(re.findall(r"^#define (cu\w+) cu\w+$", header.read_text(), re.MULTILINE))
    return states, inline


def render(libraries: Path) -> str:
    lines = (ROOT / "scripts" / "cuda_functions.txt").read_text().splitlines()
    names = [name for line in lines if not line.startswith("#") for name in line.split()]
    marked, inline = read_headers()
    # A call of the driver is a hint if the runtime's call of the same name is.
    for name in [name for name, state in marked.items() if state == "Hint"]:
        marked[re.sub("^cudaDevice(?=Set)", "cuCtx", name)] = marked[name.replace("cuda", "cu")] = "Hint"
    summary, lists = [], []
    for title, prefix, library in APIS:
        present = exported(libraries / f"lib{library}.so") | inline
        by_state: dict[str, list[str]] = {state: [] for state in STATES}
        for name in names:
            if re.match(f"{prefix}[A-Z]", name):
                by_state[marked.get(name, "Works") if name in present else "Missing"].append(name)
        summary.append(f"| {title} | {' | '.join(str(len(members)) for members in by_state.values())} |")
        lists.append(f"## {title}")
        lists += [textwrap.fill(f"**{state}:** {', '.join(found)}", 120) for state, found in by_state.items() if found]
    return (
        "\n\n".join(
            [
                "# Supported functions",
                "`scripts/support_table.py build` writes this page from the libraries, and a test keeps it current.",
                "\n".join(["| State | Meaning |", "|---|---|", *(f"| {k} | {v} |" for k, v in STATES.items())]),
                "\n".join([f"| API | {' | '.join(STATES)} |", "|---" * (len(STATES) + 1) + "|", *summary]),
                *lists,
            ]
        )
        + "\n"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the page is out of date")
    arguments = parser.parse_args()
    text = render(arguments.build / "lib")
    if not arguments.check:
        TABLE.write_text(text)
    elif TABLE.read_text() != text:
        print(f"{TABLE} is out of date: run scripts/support_table.py {arguments.build}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
