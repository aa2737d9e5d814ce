"""`cu2cl SOURCE...` and `cu2cl --run`."""

import json
import shutil
import unittest

from workspace import ANSWER, HERE, Workspace, function_returning, main_printing


class Port(Workspace):
    def test_moved_port_builds_without_the_sources(self):
        shutil.copytree(HERE / "project", self.root / "project")
        sources = [f"project/src/{name}.cu" for name in ("kinds", "main", "units")]
        advice = self.succeed("cu2cl", *sources, "-Iproject/include", "-DCOUNT=5", "-o", "port")
        self.assertIn("cmake -S port -B port/build && cmake --build port/build", advice)
        self.assertIn("port/build/main\n", advice)
        shutil.rmtree(self.root / "project")
        (self.root / "port").rename(self.root / "moved elsewhere")
        self.build("moved elsewhere")
        (self.root / "moved elsewhere/build/main").rename(self.root / "alone")
        shutil.rmtree(self.root / "moved elsewhere")
        self.assertEqual(self.succeed("./alone"), "units 200 24\nkinds 1007 2003\nmain 60\n")

    def test_c_and_cxx_sources_join_and_namesakes_stay_apart(self):
        self.write("a/part.cu", function_returning("first", 1))
        self.write("b/part.cu", function_returning("second", 2))
        self.write("b/part.cpp", main_printing("first", "second", "third"))
        self.write("b/third.cc", 'extern "C" int inC(void);\nint third() { return inC(); }\n')
        self.write("b/plain.c", "#include <deep/base.h>\nint inC(void) { int class = BASE; return class + EXTRA; }\n")
        self.write("include/deep/base.h", "#define BASE 30\n")
        sources = ["a/part.cu", "b/part.cu", "b/part.cpp", "b/third.cc", "b/plain.c"]
        self.succeed("cu2cl", *sources, "-I", "include", "-DEXTRA=3", "-j2", "-o", "port")
        shutil.rmtree(self.root / "include")
        self.build("port")
        self.assertEqual(self.succeed("port/build/part"), "1\n2\n33\n")

    def test_each_main_gives_a_program(self):
        self.write("one.cu", main_printing("shared"))
        self.write("all.cu", ANSWER)
        self.write("shared.cu", function_returning("shared", 9))
        advice = self.succeed("cu2cl", "one.cu", "all.cu", "shared.cu")
        self.build("cu2cl-port")
        programs = advice.split("That gives:")[1].split()
        self.assertEqual([self.succeed(program) for program in programs], ["9\n", "42\n"])

    def test_no_main_gives_a_library(self):
        self.succeed("cu2cl", self.write("part.cu", function_returning("part", 9)), "-o", "port")
        self.build("port")
        self.succeed("cu2cl-cc", self.write("main.cpp", main_printing("part")), "port/build/libpart.a", "-o", "app")
        self.assertEqual(self.succeed("./app"), "9\n")

    def test_edited_files_are_replaced_only_by_force(self):
        self.succeed("cu2cl", self.write("x.cu", ANSWER), "-o", "port")
        self.edit("x.cu", "42", "43")
        self.succeed("cu2cl", "x.cu", "-o", "port")
        self.edit("port/x.cl", "43", "44")
        self.edit("x.cu", "int main() {", "int main(void) {")
        self.assertRegex(self.refuse("cu2cl", "x.cu", "-o", "port"), r"--force.*\n  port/x\.cl\n$")
        self.assertIn("44", self.read("port/x.cl"))
        self.assertNotIn("main(void)", self.read("port/x.cpp"))
        self.succeed("cu2cl", "x.cu", "-o", "port", "--force")
        self.assertIn("43", self.read("port/x.cl"))

    def test_files_of_a_dropped_source_go_unless_edited(self):
        self.succeed("cu2cl", self.write("old.cu", ANSWER), "-o", "port")
        self.edit("port/old.cl", "42", "43")
        self.succeed("cu2cl", self.write("new.cu", ANSWER), "-o", "port")
        self.assertEqual([name for name in self.files("port") if name.startswith("old")], ["old.cl"])

    def test_compilation_database_gives_sources_and_options(self):
        self.write("src/kernel.cpp", '#include "base.h"\n' + function_returning("value", "BASE + EXTRA"))
        self.write("src/main.cpp", main_printing("value"))
        self.write("build/generated/base.h", "#define BASE 50\n")
        self.write("build/includes.rsp", '-I"generated"\n')
        commands = {
            "../src/kernel.cpp": "/opt/bin/nvcc -DEXTRA=6 --options-file includes.rsp -x cu -MD -MF k.d -o k.o -c",
            "../src/main.cpp": "g++ -Werror -Wall -o main.o -c",
        }
        entries = [
            {"directory": str(self.root / "build"), "file": file, "command": f"{command} {file}"}
            for file, command in commands.items()
        ]
        self.write("build/compile_commands.json", json.dumps(entries))
        self.assertEqual(self.succeed("cu2cl", "-p", "build", "--run", "-o", "port"), "56\n")
        self.assertIn("kernel.cl", self.files("port"))


class Run(Workspace):
    def test_passes_arguments_and_the_exit_status(self):
        source = ANSWER.replace("main() {", "main(int argc, char **argv) {\n  puts(argv[2]);")
        self.write("x.cu", source.replace("host);\n}", "host);\n  return argc;\n}"))
        done = self.attempt("cu2cl", "--run", "x.cu", "--", "--help", "two $words")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (3, "two $words\n42\n", ""))
        self.assertEqual(self.files(), ["x.cu"])


if __name__ == "__main__":
    unittest.main()
