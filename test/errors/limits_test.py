"""Sources at and past the limits of size and nesting that docs/cxx.md states."""

import unittest

from workspace import Workspace


def kernel(body, before=""):
    return f"{before}__global__ void k(int *p, int n) {{\n{body}\n}}\n"


def choices(count):
    return "".join(f"if (n == {i}) *p = {i}; else\n" for i in range(count)) + "*p = 0;"


def doubling_calls(levels):
    callers = "".join(f"__device__ void f{i + 1}() {{ f{i}(); f{i}(); }}\n" for i in range(levels))
    return kernel(f"f{levels}();", "__device__ void f0() { __syncthreads(); }\n" + callers)


def all_mixes_of_spaces(count):
    """Each level calls the next twice, with one more of its pointers in shared memory or not."""
    parameters = ", ".join(f"int *a{i}" for i in range(count))
    text = f"__device__ int f{count}(int *s, {parameters}) {{ return *a0; }}\n"
    for level in reversed(range(count)):
        same = ", ".join(f"a{i}" for i in range(count))
        other = ", ".join("s" if i == level else f"a{i}" for i in range(count))
        text += f"__device__ int f{level}(int *s, {parameters}) {{ "
        text += f"return f{level + 1}(s, {same}) + f{level + 1}(s, {other}); }}\n"
    return kernel(f"__shared__ int s[1]; *p = f0(s{', p' * count});", text)


class Limits(Workspace):
    def assert_refused(self, source, pattern, cap=("prlimit", "--as=3000000000")):
        self.assertRegex(self.refuse(*cap, "cu2cl", self.write("x.cu", source)), pattern)
        self.assertEqual(self.files(), ["x.cu"])

    def test_brackets(self):
        self.assert_refused(kernel("(" * 5000 + "n" + ")" * 5000 + ";"), r"x.cu:2:\d+: .*exceeded maximum of 1024")

    def test_statements(self):
        self.assert_refused(kernel(choices(4097)), r"x.cu:4098:1: error: statements are nested more than 4096 deep")

    def test_operators(self):
        self.assert_refused(kernel("~" * 32769 + "n;"), r"x.cu:2:32769: error: an expression has more than 32768")

    def test_tokens(self):
        macros = "#define M0 ; ; ; ; ; ; ; ;\n" + "".join(f"#define M{i + 1}{f' M{i}' * 8}\n" for i in range(20))
        pattern = r"x.cu:23:\d+: error: the source expands to more than 33554432 tokens"
        self.assert_refused(kernel("M6 " * 17, macros), pattern, cap=())

    def test_tokens_of_a_macro(self):
        macros = "#define M0 ;\n" + "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40))
        macros += "#define SAME(x) x\n#define TWICE(x) x x\n"
        for use in ("M40", "SAME(M40)", "TWICE(" * 40 + ";" + ")" * 40):
            self.assert_refused(
                kernel(use, macros), r"x.cu:45:\d+: error: this macro expands to more than 4194304 tokens"
            )

    def test_members(self):
        classes = "struct S0 { int a; };\n" + "".join(f"struct S{i + 1} {{ S{i} a, b; }};\n" for i in range(50))
        generic = "template <int N> struct S { S<N - 1> a, b; };\ntemplate <> struct S<0> {};\n"
        self.assert_refused(kernel("S50 s{};", classes), r"x.cu:20:8: error: this class has more than 1048576 members")
        self.assert_refused(kernel("S<50> s{};", generic), r"x.cu:1:\d+: error: this class has more than 1048576")

    def test_instances(self):
        value = "template <int N, long I> struct V { enum { v = V<N - 1, 2 * I>::v ^ V<N - 1, 2 * I + 1>::v }; };\n"
        value += "template <long I> struct V<0, I> { enum { v = 1 }; };\n"
        function = "template <int N, long I> __device__ void f() { if constexpr (N > 0) f<N - 1, 2 * I>(), "
        function += "f<N - 1, 2 * I + 1>(); }\n"
        for use, generic in (("*p = V<40, 1>::v;", value), ("f<40, 1>();", function)):
            self.assert_refused(
                kernel(use, generic), r"x.cu:1:\d+: error: this template has more than 131072 instances"
            )

    def test_template_arguments(self):
        pair = "template <class, class> struct Pair;\n"
        aliases = "using T0 = int;\n" + "".join(f"using T{i + 1} = Pair<T{i}, T{i}>;\n" for i in range(50))
        function = "template <int N, class T> __device__ void f() { if constexpr (N > 0) f<N - 1, Pair<T, T>>(); }\n"
        for use, before in (("T50 *t = nullptr;", aliases), ("f<50, int>();", function)):
            self.assert_refused(
                kernel(use, pair + before), r"x.cu:\d:\d+: error: this template is given more than 1048576"
            )

    def test_copies_of_a_function(self):
        self.assert_refused(all_mixes_of_spaces(30), r"x.cu:1:\d+: error: 'f30' is called with more than 1024 mixes")

    def test_inlined_statements(self):
        self.assert_refused(doubling_calls(80), r"x.cu:82:\d+: error: 'k' has more than 1000000 statements once")

    def test_other_kernels_are_still_translated(self):
        sources = (("a.cu", all_mixes_of_spaces(12), "f12(p" + ", p" * 12 + ")"), ("b.cu", doubling_calls(80), "f1()"))
        for name, large, call in sources:
            text = f"__global__ void before(int *p) {{ *p = 1; }}\n{large}__global__ void after(int *p) {{ {call}; }}\n"
            self.write(name, text)
        report = self.attempt("cu2cl", "--check", "a.cu", "b.cu").stdout
        self.assertEqual(report.count(": k: cannot be translated"), 2)
        self.assertIn("4 of 6 kernels can be translated", report)

    def test_what_is_long_but_within_them(self):
        flat = "if (n) { p[n] = -n; }\n" * 5000 + "int t[] = {" + "-1, " * 40000 + "}; *p = t[n];"
        self.succeed("cu2cl", self.write("x.cu", kernel(f"{flat}\n{choices(4096)}\n*p = {'~' * 32000}n;")))


if __name__ == "__main__":
    unittest.main()
