"""Random kernels with barriers, warp operations, divergence and races between lanes, and what they give in step.

Each statement can print itself as CUDA, and run itself for all threads of a block at once under a mask. A program's
result does not depend on the order of its warps, or of the arms of a branch: each warp races only in its own memory,
the lanes of one store write different words, and only one arm of a divergent branch uses memory.
"""

from __future__ import annotations

import operator
import random
from collections.abc import Callable
from dataclasses import dataclass, replace

WORDS_PER_WARP = 96
BLOCKS = 2
VARIABLES = ("a", "b", "c")
SHAPES = ((32, 1), (64, 1), (48, 1), (96, 1), (20, 1), (16, 4), (8, 5))
ALL_BITS = 2**32 - 1

Threads = list[int]


@dataclass
class Block:
    """The state of a block's threads."""

    names: dict[str, list[int]]
    memories: dict[str, list[int]]

    def word(self, thread: int, index: int) -> int:
        return thread // 32 * WORDS_PER_WARP + index


@dataclass
class Expression:
    text: str
    value: Callable[[Block, int], int]


@dataclass
class Statement:
    text: str
    run: Callable[[Block, Threads], Threads]  # Gives the threads that go on to the next.


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "^": operator.xor, "&": operator.and_,
    "|": operator.or_, "%": operator.mod, ">>": operator.rshift, "<": operator.lt, "==": operator.eq,
    "!=": operator.ne, ">=": operator.ge,
}  # fmt: skip


def number(value: int) -> Expression:
    return Expression(f"{value}u", lambda _block, _thread: value)


def name(text: str) -> Expression:
    return Expression(text, lambda block, thread: block.names[text][thread])


def binary(left: Expression, symbol: str, right: Expression | int) -> Expression:
    other = number(right) if isinstance(right, int) else right

    def value(block: Block, thread: int) -> int:
        return int(OPERATORS[symbol](left.value(block, thread), other.value(block, thread))) & ALL_BITS

    return Expression(f"({left.text} {symbol} {other.text})", value)


def load(memory: str, index: Expression, by_call: bool = False) -> Expression:
    text = f"load({memory}, {index.text})" if by_call else f"{memory}[{index.text}]"
    return Expression(text, lambda block, t: block.memories[memory][block.word(t, index.value(block, t))])


def assign(variable: str, value: Expression) -> Statement:
    def run(block: Block, threads: Threads) -> Threads:
        for thread in threads:
            block.names[variable][thread] = value.value(block, thread)
        return threads

    return Statement(f"{variable} = {value.text};", run)


def store(text: str, memory: str, index: Expression, value: Expression, adds: bool = False) -> Statement:
    def run(block: Block, threads: Threads) -> Threads:
        words = block.memories[memory]
        for word, new in [(block.word(t, index.value(block, t)), value.value(block, t)) for t in threads]:
            words[word] = (new + (words[word] if adds else 0)) & ALL_BITS
        return threads

    return Statement(text, run)


def collective(text: str, variable: str, result: Callable[[Block, int, Threads], int]) -> Statement:
    def run(block: Block, threads: Threads) -> Threads:
        for thread, new in [(t, result(block, t, threads)) for t in threads]:
            block.names[variable][thread] = new
        return threads

    return Statement(text, run)


def sequence(statements: list[Statement]) -> Statement:
    def run(block: Block, threads: Threads) -> Threads:
        for statement in statements:
            threads = statement.run(block, threads)
        return threads

    return Statement("\n".join(statement.text for statement in statements), run)


def only_text(text: str) -> Statement:
    return Statement(text, lambda _block, threads: threads)


def where(block: Block, threads: Threads, condition: Expression) -> Threads:
    return [thread for thread in threads if condition.value(block, thread)]


def branch(condition: Expression, body: Statement, otherwise: Statement) -> Statement:
    def run(block: Block, threads: Threads) -> Threads:
        taking = where(block, threads, condition)
        return sorted(body.run(block, taking) + otherwise.run(block, [t for t in threads if t not in taking]))

    return Statement(f"if ({condition.text}) {{\n{body.text}\n}} else {{\n{otherwise.text}\n}}", run)


def leave_if(condition: Expression, jump: str) -> Statement:
    def run(block: Block, threads: Threads) -> Threads:
        leaving = where(block, threads, condition)
        return [thread for thread in threads if thread not in leaving]

    return Statement(f"if ({condition.text}) {jump};", run)


@dataclass(frozen=True)
class Scope:
    depth: int = 0
    counters: tuple[str, ...] = ()
    mask: str = "mask0"  # The variable that names the lanes which are here.
    is_uniform: bool = True
    uses_memory: bool = True


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.shape = self.random.choice(SHAPES)
        self.size = self.shape[0] * self.shape[1]
        self.has_masks = self.random.random() < 0.5
        self.is_volatile = self.random.random() < 0.3
        # Where most subscripts are the lane's own, one missed race decides the result.
        self.own_share = self.random.choice((0.2, 0.6, 0.85))
        self.serial = 0

    def fresh(self, stem: str) -> str:
        self.serial += 1
        return f"{stem}{self.serial}"

    def distinct_index(self, scope: Scope) -> Expression:
        lane, offset = name("lane"), self.random.randrange(1, 32)
        if self.random.random() < self.own_share:
            return self.random.choice((lane, lane, binary(lane, "+", 32)))
        forms = [
            binary(lane, "+", offset),
            binary(number(31), "-", lane),
            binary(lane, "^", offset),
            binary(binary(lane, "*", 2), "+", offset % 3),
            binary(binary(binary(lane, "*", offset | 1), "+", offset), "%", 32),
            binary(lane, "+", name("three")),
        ]
        forms += [binary(lane, "+", name(counter)) for counter in scope.counters]
        forms += [binary(binary(lane, "*", 2), "+", name(counter)) for counter in scope.counters]
        return self.random.choice(forms)

    def any_index(self, scope: Scope) -> Expression:
        if self.random.random() < (1 + self.own_share) / 2:
            return self.distinct_index(scope)
        looked_up = binary(name(self.random.choice(VARIABLES)), "%", WORDS_PER_WARP)
        return self.random.choice((looked_up, number(self.random.randrange(40)), binary(name("lane"), ">>", 1)))

    def memory(self) -> str:
        return self.random.choice(("near", "near", "far"))

    def value(self, scope: Scope, depth: int = 2) -> Expression:
        if depth > 0 and self.random.random() < 0.7:
            return binary(self.value(scope, depth - 1), self.random.choice("+-^*+"), self.value(scope, depth - 1))
        if scope.uses_memory and self.random.random() < 0.35:
            return load(self.memory(), self.any_index(scope), self.random.random() < 0.15)
        return self.random.choice([*map(name, (*VARIABLES, "t", *scope.counters)), number(self.random.randrange(99))])

    def divergent_condition(self, scope: Scope) -> Expression:
        bound = self.random.randrange(1, 32)
        forms = [
            binary(name(self.random.choice(("lane", "t"))), self.random.choice(("<", ">=", "==", "!=")), bound),
            binary(binary(name("lane"), "%", self.random.choice((2, 3, 4, 8))), "==", 0),
            binary(binary(self.value(scope, 1), "%", 3), "!=", 0),
        ]
        return self.random.choice(forms)

    def narrowed(self, mask: str, scope: Scope, condition: Expression) -> list[Statement]:
        declaration = "" if mask == scope.mask else "unsigned "
        return [only_text(f"{declaration}{mask} = __ballot_sync({scope.mask}, {condition.text});")] * self.has_masks

    def kept(self, condition: Expression) -> tuple[list[Statement], Expression]:
        """With masks, a condition is used twice."""
        if not self.has_masks:
            return [], condition
        variable = self.fresh("holds")
        return [self.declare(variable, condition)], name(variable)

    @staticmethod
    def declare(variable: str, value: Expression) -> Statement:
        def run(block: Block, threads: Threads) -> Threads:
            block.names[variable] = [0] * len(block.names["t"])
            return assign(variable, value).run(block, threads)

        return Statement(f"unsigned {variable} = {value.text};", run)

    def computation(self, scope: Scope) -> Statement:
        variable = self.random.choice(VARIABLES)
        return assign(variable, binary(binary(name(variable), "*", 3), "+", self.value(scope)))

    def write(self, scope: Scope) -> Statement:
        memory, index, value = self.memory(), self.distinct_index(scope), self.value(scope, 1)
        place = f"{memory}[{index.text}]"
        form = self.random.choice(("=", "=", "+=", "+=", "++", "call", "atomic", "one lane"))
        if form == "atomic":
            index = self.any_index(scope)
            text = f"atomicAdd(const_cast<unsigned*>(&{memory}[{index.text}]), {value.text});"
            return store(text, memory, index, value, adds=True)
        if form == "one lane":
            index = self.any_index(scope)
            body = store(f"{memory}[{index.text}] = {value.text};", memory, index, value)
            return branch(binary(name("lane"), "==", self.random.randrange(20)), body, only_text(""))
        if form == "++":
            return store(f"{place}++;", memory, index, number(1), adds=True)
        text = f"store({memory}, {index.text}, {value.text});" if form == "call" else f"{place} {form} {value.text};"
        return store(text, memory, index, value, adds=form == "+=")

    def warp_operation(self, scope: Scope) -> Statement:
        target, source = self.random.choice(VARIABLES), self.random.choice(VARIABLES)
        distance = self.random.randrange(1, 32)
        form = self.random.choice(("shuffle", "shuffle", "ballot", "sync"))

        def shuffled(block: Block, thread: int, threads: Threads) -> int:
            return block.names[source][thread ^ distance] if thread ^ distance in threads else 0

        def ballot(block: Block, thread: int, threads: Threads) -> int:
            return sum(
                (block.names[source][other] & 1) << other % 32 for other in threads if other // 32 == thread // 32
            )

        if form == "shuffle":
            return collective(f"{target} = fromLane({scope.mask}, {source}, lane, {distance});", target, shuffled)
        if form == "ballot":
            return collective(f"{target} = __ballot_sync({scope.mask}, {source} & 1);", target, ballot)
        return only_text(f"__syncwarp({scope.mask});")

    def barrier(self, _scope: Scope) -> Statement:
        target, source = self.random.choice(VARIABLES), self.random.choice(VARIABLES)
        distance = self.random.randrange(self.size)

        def exchanged(block: Block, thread: int, threads: Threads) -> int:
            if thread == threads[0]:
                for other in threads:
                    block.memories["across"][other] = block.names[source][other]
            return block.memories["across"][(thread + distance) % self.size]

        def counted(block: Block, _thread: int, threads: Threads) -> int:
            return sum(block.names[source][other] & 1 for other in threads)

        exchange = f"across[t] = {source};\n__syncthreads();\n{target} = across[(t + {distance}) % {self.size}];\n"
        return self.random.choice(
            (
                only_text("__syncthreads();"),
                collective(exchange + "__syncthreads();", target, exchanged),
                collective(f"{target} = __syncthreads_count({source} & 1);", target, counted),
            )
        )

    def conditional(self, scope: Scope) -> Statement:
        inner = replace(scope, depth=scope.depth + 1)
        if self.random.random() < 0.25:
            condition = binary(name(self.random.choice(("three", "block"))), "<", self.random.choice((1, 4)))
            return branch(condition, self.block(inner), self.block(inner))
        before, condition = self.kept(self.divergent_condition(scope))
        inner = replace(inner, mask=self.fresh("mask"), is_uniform=False)
        otherwise = self.computation(replace(inner, uses_memory=False))
        return sequence(
            [*before, *self.narrowed(inner.mask, scope, condition), branch(condition, self.block(inner), otherwise)]
        )

    def loop(self, scope: Scope) -> Statement:
        counter, diverges = self.fresh("i"), self.random.random() < 0.5
        inner = Scope(
            scope.depth + 1, (*scope.counters, counter), self.fresh("mask"), scope.is_uniform and not diverges
        )
        bound = self.random.choice((name("three"), number(self.random.randrange(1, 5))))
        start = [only_text(f"unsigned {inner.mask} = {scope.mask};")] * self.has_masks
        parts = [self.block(inner)]
        if diverges and not self.has_masks and self.random.random() < 0.5:
            bound = binary(name("lane"), "%", 4)
        elif diverges:
            before, condition = self.kept(self.divergent_condition(inner))
            staying = self.narrowed(inner.mask, inner, binary(condition, "==", 0))
            parts += [*before, *staying, leave_if(condition, "break"), self.block(inner)]
        body, test = sequence(parts), binary(name(counter), "<", bound)
        step = assign(counter, binary(name(counter), "+", 1))

        def run(block: Block, threads: Threads) -> Threads:
            looping = self.declare(counter, number(0)).run(block, threads)
            while looping := where(block, looping, test):
                looping = step.run(block, body.run(block, looping))
            return threads

        forms = [
            f"for (unsigned {counter} = 0; {test.text}; ++{counter}) {{\n{body.text}\n}}",
            f"unsigned {counter} = 0;\nwhile ({test.text}) {{\n{body.text}\n{step.text}\n}}",
            f"unsigned {counter} = 0;\nif ({test.text}) do {{\n{body.text}\n{step.text}\n}} while ({test.text});",
        ]
        return sequence([*start, Statement(self.random.choice(forms), run)])

    def early_return(self, scope: Scope) -> Statement:
        before, condition = self.kept(binary(name("lane"), ">=", self.random.randrange(8, 32)))
        staying = self.narrowed(scope.mask, scope, binary(condition, "==", 0))
        return sequence([*before, *staying, leave_if(condition, "return")])

    def block(self, scope: Scope) -> Statement:
        kinds = [self.computation] * 3 + [self.write] * 4 + [self.warp_operation] * (2 * self.has_masks)
        kinds += [self.barrier] * (2 * scope.is_uniform) + [self.conditional, self.loop] * (2 * (scope.depth < 2))
        kinds += [self.early_return] * (scope.depth == 0 and self.random.random() < 0.4)
        count = self.random.randint(2, 7) if scope.depth == 0 else self.random.randint(1, 2)
        return sequence([self.random.choice(kinds)(scope) for _ in range(count)])


@dataclass
class Program:
    kernel: str
    launch: str  # It holds a digest of the results and of global memory.


def program(seed: int) -> Program:
    generator = Generator(seed)
    body = generator.block(Scope())
    size = generator.size
    words = -(-size // 32) * WORDS_PER_WARP
    digest = 0
    for index in range(BLOCKS):
        threads = list(range(size))
        names = {"t": threads, "lane": [t % 32 for t in threads], "three": [3] * size, "block": [index] * size}
        names |= {variable: [t * (7 + 2 * rank) + index for t in threads] for rank, variable in enumerate(VARIABLES)}
        near, far = [5 * word + 1 for word in range(words)], [11 * word + index for word in range(words)]
        block = Block(names, {"near": near, "far": far, "across": [0] * size})
        results = [0] * size
        for t in body.run(block, threads):
            own = block.word(t, t % 32)
            results[t] = names["a"][t] + 3 * names["b"][t] + 5 * names["c"][t] + near[own] + 7 * near[own + 32]
        for word in results + far:
            digest = (digest * 31 + word) & ALL_BITS

    qualifier = "volatile" if generator.is_volatile else ""
    rank = "threadIdx.x" if generator.shape[1] == 1 else "threadIdx.y * blockDim.x + threadIdx.x"
    kernel = f"""__global__ void program{seed}(unsigned* results, unsigned* memory, unsigned three) {{
__shared__ unsigned shared[{words}], across[{size}];
const unsigned t = {rank}, lane = t % 32, block = blockIdx.x;
{qualifier} unsigned* near = shared + t / 32 * {WORDS_PER_WARP};
{qualifier} unsigned* far = memory + block * {words} + t / 32 * {WORDS_PER_WARP};
unsigned a = t * 7 + block, b = t * 9 + block, c = t * 11 + block;
unsigned mask0 = t / 32 == {size // 32} ? {2 ** (size % 32) - 1}u : ~0u;
for (unsigned word = t; word < {words}; word += {size}) shared[word] = 5 * word + 1;
across[t] = 0;
__syncthreads();
{body.text}
results[block * {size} + t] = a + 3 * b + 5 * c + near[lane] + 7 * near[lane + 32];
}}
"""
    shape = f"dim3({generator.shape[0]}, {generator.shape[1]})"
    return Program(kernel, f"report({seed}, {digest}u, program{seed}, {BLOCKS}, {shape}, {words});")


def source(seeds: range) -> str:
    """A CUDA program that prints, for each seed, the digest in step and that of the device."""
    programs = [program(seed) for seed in seeds]
    launches = "\n".join(each.launch for each in programs)
    return "\n".join(
        ['#include "warp_harness.h"', *(each.kernel for each in programs), f"int main() {{\n{launches}\n}}\n"]
    )
