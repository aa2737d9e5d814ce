"""Random programs that mean the same on the host and on a device. Each folds all that it does into a hash."""

import contextlib
import itertools
import random
from dataclasses import dataclass, field, replace

from expressions import BOOL, INT, INTEGERS, SCALARS, UINT, ULONG, Expressions, Place, common_type, converted, narrowed

BOTH = "__host__ __device__"


@dataclass
class Scope:
    """What the code at some point may use."""

    objects: list  # Expressions that name a `Data`.
    lasting: list  # Those that live as long as the function.
    result: object  # The function's type.
    variables: list = field(default_factory=list)
    pointers: list = field(default_factory=list)  # Variables of type `Data*`.
    jumps: list = field(default_factory=list)

    def inner(self, jumps):
        lists = {name: list(getattr(self, name)) for name in ("objects", "variables", "pointers")}
        return replace(self, jumps=self.jumps + jumps, **lists)


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.values = Expressions(self.random, lambda depth: self.place(depth).read())
        self.numbers = itertools.count()
        self.lines = [f"namespace program{seed} {{"]
        self.members = []  # Of `Data`, with {} for the index of an array of two.
        self.helpers = []
        self.scope = None
        self.write_types()
        for _ in range(self.random.randint(1, 2)):
            self.write_helper()
        self.write_entry()
        self.lines.append("}")

    def text(self):
        return "\n".join(self.lines) + "\n"

    def name(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    def chance(self, probability):
        return self.random.random() < probability

    # Types

    def write_member(self, has_address):
        name, type_, form = self.name("m"), self.random.choice(SCALARS), self.random.randrange(4)
        if form == 0 and type_ in INTEGERS:
            width = self.random.choice([bits for bits in range(1, type_.bits) if bits != 32])
            self.lines.append(f"{type_.name} {name} : {width};")
            return Place(name, type_, width, has_address=False)
        self.lines.append(f"{type_.name} {name}{'[2]' if form == 1 else ''};")
        return Place(name + ("[{}]" if form == 1 else ""), type_, has_address=has_address)

    def write_struct(self, head, count, rest=""):
        is_packed = not rest and self.chance(0.15)
        self.lines.append(f"struct {'__attribute__((packed)) ' if is_packed else ''}{head} {{")
        members = [self.write_member(not is_packed) for _ in range(count)]
        self.lines.append(rest + "};")
        return members

    def write_types(self):
        self.members += self.write_struct("Base", 2)
        self.members += [replace(member, text="part." + member.text) for member in self.write_struct("Part", 2)]
        union = "Part part; union { unsigned whole; short halves[2]; } both; "
        self.members += self.write_struct("Data : Base", 2, union)
        self.members.append(Place("both.whole", UINT, has_address=False))

        leaves = {member.text.format(index): member.type for member in self.members for index in (0, 1)}
        self.lines.append(f"{BOTH} __noinline__ void fill(Data& d, unsigned long seed) {{")
        self.lines += [f"d.{leaf} = ({type_.name})(seed >> {i * 3});" for i, (leaf, type_) in enumerate(leaves.items())]
        self.lines += ["}", f"{BOTH} __noinline__ void digest(Hash& hash, const Data& d) {{"]
        self.lines += [*(f"hash.add(d.{leaf});" for leaf in leaves), "}"]
        self.members.append(Place("both.halves[{}]", next(t for t in INTEGERS if t.name == "short"), has_address=False))

    # Expressions

    def object(self):
        return self.random.choice(self.scope.objects)

    def member(self, member, depth):
        index = f"{self.values.any(depth - 1).text} & 1" if depth > 0 else self.random.randrange(2)
        return replace(member, text=f"{self.object()}.{member.text.format(index)}")

    def place(self, depth):
        if self.scope.variables and self.chance(0.5):
            return self.random.choice(self.scope.variables)
        return self.member(self.random.choice(self.members), depth)

    def update(self):
        """An assignment or a step that cannot overflow."""
        target, value = self.place(1), self.values.any(2)
        old = target.read()
        if target.type.is_enum or self.chance(0.3):
            return f"{target.text} = {converted(value, target.type)}"
        forms = [f"{operator}= {value.text}" for operator in "^|&"]
        forms += [f"{operator}= {self.values.divisor(1).text}" for operator in "/%"] + [f">>= {value.text} & 7"]
        if old.bits <= 16 or not common_type(old, value).signed:
            forms += [f"{operator}= {narrowed(value).text}" for operator in "+-*"] * 2
        if target.type != BOOL and (old.bits < 31 or not old.type.signed) and self.chance(0.3):
            return self.random.choice(["++{}", "--{}", "{}++", "{}--"]).format(target.text)
        return f"{target.text} {self.random.choice(forms)}"

    def call(self):
        name, parameter = self.random.choice(self.helpers)
        return f"{name}(hash, {self.object()}, &{self.object()}, {converted(self.values.any(1), parameter)})"

    def effect(self, depth):
        """An `unsigned long` with effects, all in an order that C++ fixes."""

        def part():
            return self.effect(depth - 1)

        forms = [
            lambda: f"(unsigned long)({self.update()})",
            lambda: f"(unsigned long){self.values.any(1).text}",
            lambda: f"Trace(hash, {self.values.any(1).text}).value",
        ]
        if self.helpers:
            forms += [lambda: f"(unsigned long){self.call()}"] * 2
        if depth > 0:
            forms = [
                self.random.choice(forms),
                lambda: f"(unsigned long)(({part()} & 1) {self.random.choice(['&&', '||'])} {part()})",
                lambda: f"({part()} & 1 ? {part()} : {part()})",
                lambda: f"({part()}, {part()})",
                lambda: f"Pair{{{part()}, {part()}}}.mixed()",
                lambda: f"Pairs{{{{{part()}, {part()}}}, {part()}}}.mixed()",
                lambda: f"copied(Trace(hash, {part()})).value",
            ]
        return self.random.choice(forms)()

    # Statements

    @contextlib.contextmanager
    def block(self, head, tail="}", jumps=()):
        outer, self.scope = self.scope, self.scope.inner(list(jumps))
        self.lines.append(head + " {")
        yield
        self.lines.append(tail)
        self.scope = outer

    def write_statements(self, depth, most=3):
        simple = [self.write_update] * 3 + [self.write_variable, self.write_alias, self.write_pointer]
        simple += [self.write_copy, self.write_effect, self.write_effect, self.write_trace, self.write_jump]
        nested = [self.write_if, self.write_loop, self.write_switch, self.write_goto, self.write_lambda]
        for _ in range(self.random.randint((most + 1) // 2, most)):
            if depth > 0 and self.chance(0.35):
                self.random.choice(nested)(depth - 1)
            else:
                self.random.choice(simple)()

    def write_update(self):
        self.lines.append(self.update() + ";")

    def write_effect(self):
        self.lines.append(f"hash.add({self.effect(self.random.randint(0, 2))});")

    def write_trace(self):
        self.lines.append(f"{self.random.choice(['Trace', 'const Trace&'])} {self.name('t')} = Trace(hash, 7);")

    def write_variable(self):
        variable = Place(self.name("v"), self.random.choice(SCALARS))
        self.lines.append(f"{variable.type.name} {variable.text} = {converted(self.values.any(3), variable.type)};")
        self.lines.append(f"hash.add({variable.text});")
        self.scope.variables.append(variable)

    def write_alias(self):
        first = self.place(1)
        if not first.has_address:
            return
        others = [self.member(member, 0) for member in self.members] + self.scope.variables
        second = self.random.choice([first, *(p for p in others if p.type == first.type and p.has_address)])
        name, (sign, take, use) = self.name("a"), self.random.choice([("&", "", "{}"), ("*", "&", "(*{})")])
        source = f"{self.values.condition(0)} ? {take}{first.text} : {take}{second.text}"
        self.lines.append(f"{first.type.name}{sign} {name} = {source};")
        self.scope.variables.append(Place(use.format(name), first.type))

    def write_pointer(self):
        name, first, second = self.name("p"), *self.random.choices(self.scope.lasting, k=2)
        form = self.random.randrange(4)
        if form == 0:
            self.lines.append(f"Data* {name}[2] = {{&{first}, &{second}}};")
            self.scope.objects.append(f"(*{name}[{next(self.numbers) % 2}])")
        elif form == 1:
            self.lines.append(f"Holder<Base> {name}{{&{first}}};")
            self.scope.objects.append(f"static_cast<Data&>(*{name})")
        elif self.scope.pointers:
            self.lines.append(f"if ({self.values.condition(0)}) {self.random.choice(self.scope.pointers)} = &{first};")
        else:
            self.lines.append(f"Data* {name} = &{first};")
            self.scope.pointers.append(name)
            self.scope.objects.append(f"(*{name})")

    def write_copy(self):
        form = self.random.choice(["{} = {};", "{}.part = {}.part;", "static_cast<Base&>({}) = {};"])
        self.lines.append(form.format(self.object(), self.object()))

    def write_jump(self):
        leave = f"return {converted(self.values.any(1), self.scope.result)}"
        jump = self.random.choice(self.scope.jumps * 3 + [leave])
        self.lines.append(f"if ({self.values.any(1).text} % 3 == 1) {jump};")

    def write_if(self, depth):
        with self.block(f"if ({self.values.condition(1) if self.chance(0.6) else self.effect(1) + ' & 1'})"):
            self.write_statements(depth)
        if self.chance(0.5):
            with self.block("else"):
                self.write_statements(depth)

    def write_loop(self, depth):
        i = self.name("i")
        test = f"{i}++ < 3" if self.chance(0.5) else f"Trace(hash, {i}++).value < 3"
        forms = [
            (f"for (; {test}; {self.effect(0)})", "}"),
            (f"while ({test})", "}"),
            (f"while (Trace {i}t = Trace(hash, 2 - {i}++))", "}"),
            ("do", f"}} while ({test});"),
            (f"for (Trace {i}t : Holder<Hash>{{&hash}})", "}"),
        ]
        self.lines.append(f"int {i} = 0;")
        with self.block(*self.random.choice(forms), jumps=["break", "continue"]):
            self.write_statements(depth)

    def write_switch(self, depth):
        with self.block(f"switch ({self.values.any(1).text} & 3)", jumps=["break"]):
            for label in self.random.sample(["case 0", "case 1", "case 2", "default"], 3):
                with self.block(label + ":", self.random.choice(["}", "} break;"])):
                    self.write_statements(depth, 2)

    def write_goto(self, depth):
        label = self.name("label")
        if self.chance(0.5):
            head, tail, jump = "", f"}} {label}:;", f"goto {label}"
        else:
            head, tail, jump = f"int {label}_rounds = 0; {label}:", "}", f"if ({label}_rounds++ < 2) goto {label}"
        with self.block(head, tail, [jump]):
            self.write_statements(depth)
            self.write_jump()
            self.write_update()

    def write_lambda(self, depth):
        name = self.name("f")
        with self.block(
            f"auto {name} = [&](Data& {name}d) -> int", f"return 1; }}; hash.add({name}({self.object()}));"
        ):
            self.scope = replace(self.scope, jumps=[], result=INT)
            self.scope.objects.append(f"{name}d")
            self.write_statements(depth)

    # Functions

    def write_function(self, head, scope, size):
        self.scope = scope
        with self.block(f"{BOTH} {scope.result.name} {head}"):
            self.write_statements(2, size)
            self.lines.append(f"return {converted(self.values.any(2), scope.result)};")

    def write_helper(self):
        name, parameter, objects = self.name("helper"), self.random.choice(SCALARS), ["a", "(*b)"]
        scope = Scope(objects, objects, self.random.choice(SCALARS), [Place("x", parameter)])
        self.write_function(f"{name}(Hash& hash, Data& a, Data* const b, {parameter.name} x)", scope, 3)
        self.helpers.append((name, parameter))

    def write_entry(self):
        objects = ["own", "shared", "global"]
        head = "body(Hash& hash, Data& own, Data& shared, Data& global)"
        self.write_function(head, Scope(objects, objects, ULONG), 7)
        self.lines.append(f"{BOTH} __noinline__ unsigned long run(Data& shared, Data& global, unsigned long seed) {{")
        self.lines += ["Hash hash;", "Data own;"]
        self.lines += [f"fill({name}, seed * {self.random.getrandbits(63) | 1}UL);" for name in objects]
        self.lines += ["hash.add(body(hash, own, shared, global));", *(f"digest(hash, {name});" for name in objects)]
        self.lines += ["return hash.state;", "}"]


def source(seeds):
    """A CUDA file that prints a line for each program and input: the seed, the hash of the host, that of the device."""
    calls = " ".join(f"X({seed})" for seed in seeds)
    programs = "".join(Program(seed).text() for seed in seeds)
    return f'#include "support.h"\n{programs}#define FOR_EACH_PROGRAM(X) {calls}\n#include "harness.h"\n'
