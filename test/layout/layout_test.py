"""The rules of docs/architecture.md: includes run one way between folders, and only a few folders name a vendor."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A folder may include those on earlier lines, and none on its own line or a later one.
RUNTIME = """
    include format os loader device
    common opencl
    targets tracing opengl
    programs
    memory
    streams
    textures
    context
    launch
    devices
    graph
    api/runtime
    api/driver
"""
TRANSLATOR = """
    diagnostics targets
    ir parse
    analysis ptx opencl host
    passes/common passes/matrices
    passes/legalize passes/spaces passes/threads passes/readers passes/checks
    passes/lanes
    pipeline
    linker
    frontend
    reader
    tools/common
    tools/cu2cl tools/cc tools/env tools/devices tools/bin2c
"""
PYTORCH = """
    include kernels
    plugin/cuda
    plugin/launch
    plugin/dispatch
    plugin/operators
    plugin/entry
"""
# What else a folder may include, from the runtime's side.
EXTRAS = {
    "runtime-shim/loader": {"include"},
    "runtime-shim/libraries": {"include", "format", "os"},
    "translator": {"format"},
    "translator/tools/cu2cl": {"programs", "device"},
    "translator/tools/devices": {"devices", "programs"},
}

VENDOR = re.compile(
    r"nvidia|(?<![a-z])amd|pocl|(?<![a-z])intel|(?<![a-z])mesa|rusticl|oclgrind|llvmpipe", re.IGNORECASE
)
NAMES_VENDORS = ("runtime-shim/targets/", "runtime-shim/device/", "translator/targets/")


def levels_of(half, table):
    return {f"{half}/{name}": level for level, line in enumerate(table.split("\n")) for name in line.split()}


LEVELS = levels_of("runtime-shim", RUNTIME) | levels_of("translator", TRANSLATOR)
LEVELS |= levels_of("runtime-shim/pytorch", PYTORCH)
LEVELS["translator/passes"] = LEVELS["translator/passes/common"] - 0.5
LEVELS["runtime-shim/libraries"] = 0


def folder_of(path):
    return max((folder for folder in LEVELS if path.startswith(folder + "/")), key=len, default=None)


def resolve(path, header):
    """As the compiler searches: beside the file, in its own half, and then in the runtime's."""
    pytorch = ("runtime-shim/pytorch", "runtime-shim/pytorch/plugin") if "/pytorch/" in path else ()
    for start in (Path(path).parent, *pytorch, path.split("/")[0], "runtime-shim", "runtime-shim/include"):
        if (found := ROOT / start / header).exists():
            return found.resolve().relative_to(ROOT).as_posix()
    return None


def may_include(own, other):
    extras = {f"runtime-shim/{name}" for start, names in EXTRAS.items() if own.startswith(start) for name in names}
    is_lower = own.split("/")[0] == other.split("/")[0] and LEVELS[other] < LEVELS[own]
    return own == other or is_lower or other in extras


def wrong_includes(path, text):
    included = (resolve(path, header) for header in re.findall(r'^#include "(.+)"', text, re.MULTILINE))
    return [other for other in included if other and not may_include(folder_of(path), folder_of(other))]


def sources():
    for half in ("runtime-shim", "translator"):
        for file in (ROOT / half).glob("*/**/*"):
            if file.suffix in (".h", ".cpp", ".cu", ".cuh", ".cl"):
                yield file.relative_to(ROOT).as_posix(), file.read_text()


class Layout(unittest.TestCase):
    def test_every_folder_has_a_level(self):
        self.assertEqual([path for path, _ in sources() if not folder_of(path)], [])

    def test_includes_run_one_way(self):
        self.assertEqual({path: wrong for path, text in sources() if (wrong := wrong_includes(path, text))}, {})

    def test_an_include_that_runs_the_wrong_way_is_noticed(self):
        for path, header in (
            ("runtime-shim/memory/x.cpp", "streams/stream.h"),
            ("runtime-shim/graph/x.cpp", "api/runtime/entry.h"),
            ("translator/opencl/x.cpp", "analysis/uniformity.h"),
            ("translator/ir/x.cpp", "memory/memory.h"),
        ):
            self.assertTrue(wrong_includes(path, f'#include "{header}"'), path)

    def test_vendors_are_named_in_targets_and_the_support_library_alone(self):
        named = {path: VENDOR.findall(text) for path, text in sources() if not path.startswith(NAMES_VENDORS)}
        self.assertEqual({path: names for path, names in named.items() if names}, {})


if __name__ == "__main__":
    unittest.main()
