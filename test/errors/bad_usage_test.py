"""Command lines that cannot be carried out."""

import unittest

from workspace import ANSWER, Workspace

REFUSALS = {
    "cu2cl": "no sources",
    "cu2cl x.cu -o": "option '-o': a value is missing",
    "cu2cl x.cu -j many": "'many' is not a number",
    "cu2cl x.cu --frobnicate": "unknown option '--frobnicate'",
    "cu2cl x.cu --run --check": "only one of",
    "cu2cl x.cu -- word": "need --run",
    "cu2cl x.cu -c": "are for cu2cl-cc",
    "cu2cl x.cu -o notes.txt": "'notes.txt' is not a directory",
    "cu2cl x.cu -o notes.txt/port": "Not a directory",
    "cu2cl x.cu main.cpp -o . --force": "'./main.cpp' is one of the sources",
    "cu2cl notes.txt": "is not a .cu, .cpp or .c source",
    "cu2cl .": "Is a directory",
    "cu2cl -p notes.txt": "is not JSON",
    "cu2cl --run empty.cu": "no source defines main",
    "cu2cl --run x.cu main.cpp": "each of these defines main: x.cu, main.cpp",
    "cu2cl-cc": "no input files",
    "cu2cl-cc x.cu -m32": "option '-m32': not supported: device pointers have 64 bits",
    "cu2cl-cc x.cu --optix-ir": "not supported",
    "cu2cl-cc x.cu -arch=volta": "'volta' is not an architecture",
    "cu2cl-cc x.cu -gencode sm_80": "is not of the form",
    "cu2cl-cc x.cu -rdc=maybe": "'maybe' is not one of: true, false",
    "cu2cl-cc x.cu -fPIC": "-Xcompiler",
    "cu2cl-cc x.cu -o x.cu": "would replace the source",
    "cu2cl-cc -c x.cu main.cpp -o x.o": "several sources",
    "cu2cl-cc -optf loop": "includes itself",
    "cu2cl-cc main.cpp -ccbin no-such-compiler": "cannot run 'no-such-compiler'",
    "cu2cl-env": "usage:",
    "cu2cl-env no-such-command": "cannot run 'no-such-command'",
}

FILES = {"x.cu": ANSWER, "empty.cu": "", "main.cpp": "int main() {}\n", "notes.txt": "mine\n", "loop": "-optf loop"}


class Usage(Workspace):
    def test_each_names_its_cause_and_changes_no_file(self):
        for name, text in FILES.items():
            self.write(name, text)
        for command, cause in REFUSALS.items():
            with self.subTest(command):
                self.assertIn(cause, self.refuse(*command.split()))
                self.assertEqual({name: self.read(name) for name in self.files()}, FILES)

    def test_users_own_build_file_is_not_replaced(self):
        self.write("CMakeLists.txt", "# mine\n")
        self.assertIn("./CMakeLists.txt", self.refuse("cu2cl", self.write("x.cu", ANSWER), "-o", "."))
        self.assertEqual(self.files(), ["CMakeLists.txt", "x.cu"])


if __name__ == "__main__":
    unittest.main()
