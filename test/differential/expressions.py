"""Random integer expressions that have no effects and no undefined behaviour."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    signed: bool
    is_enum: bool = False

    def promoted(self):
        if self.bits < 32:
            return INT
        return {(32, True): INT, (32, False): UINT, (64, True): LONG, (64, False): ULONG}[self.bits, self.signed]


INT, UINT = Type("int", 32, True), Type("unsigned", 32, False)
LONG, ULONG = Type("long long", 64, True), Type("unsigned long", 64, False)
BOOL = Type("bool", 1, False)
INTEGERS = [
    *(INT, UINT, LONG, ULONG),
    *(Type("signed char", 8, True), Type("unsigned char", 8, False)),
    *(Type("short", 16, True), Type("unsigned short", 16, False), Type("char16_t", 16, False)),
]
ENUMS = [Type("Small", 8, True, is_enum=True), Type("Wide", 32, False, is_enum=True)]
SCALARS = [*INTEGERS, *ENUMS, BOOL]


@dataclass(frozen=True)
class Value:
    text: str
    type: Type  # After promotion.
    bits: int  # The magnitude is at most 2 ** bits.


@dataclass(frozen=True)
class Place:
    text: str
    type: Type
    width: int = 0  # Of a bit-field.
    has_address: bool = True

    def read(self):
        if self.width > 32:  # g++ may compute in the width of the bit-field.
            return typed(f"(({self.type.name}){self.text} | 0)", self.type)
        return typed(self.text, Type("", self.width, self.type.signed) if self.width else self.type)


def typed(text, type_):
    return Value(text, type_.promoted(), type_.bits)


def common_type(a, b):
    return max(a.type, b.type, key=lambda type_: (type_.bits, not type_.signed))


def narrowed(value):
    return value if value.bits <= 14 else Value(f"({value.text} % 9973)", value.type, 14)


def converted(value, type_):
    """Text that may initialise an object of the type."""
    return f"static_cast<{type_.name}>({value.text})" if type_.is_enum else value.text


class Expressions:
    """`leaf(depth)` gives the value of some object."""

    def __init__(self, random, leaf):
        self.random = random
        self.leaf = leaf

    def any(self, depth):
        if depth <= 0:
            return self.literal() if self.random.random() < 0.2 else self.leaf(0)
        forms = [self.arithmetic] * 4 + [self.bitwise, self.comparison, self.division, self.shift, self.unary]
        forms += [self.cast, self.braced, self.choice, self.through_float, self.leaf]
        return self.random.choice(forms)(depth - 1)

    def literal(self):
        if self.random.random() < 0.15:
            return self.random.choice([Value("kLow", INT, 8), Value("kHigh", UINT, 32), Value("kOpen", INT, 8)])
        type_, suffix = self.random.choice([(INT, ""), (INT, ""), (UINT, "u"), (LONG, "LL"), (ULONG, "UL")])
        bits = self.random.choice([2, 7, 8, 16, type_.bits - type_.signed])
        number = self.random.choice([self.random.getrandbits(bits), 2**bits - 1])
        text = self.random.choice([str, hex])(number) + suffix
        return Value(f"(-{text})" if type_.signed and self.random.random() < 0.3 else text, type_, bits)

    def join(self, a, operator, b, bits=64):
        type_ = common_type(a, b)
        return Value(f"({a.text} {operator} {b.text})", type_, min(bits, type_.bits) if type_.signed else type_.bits)

    def arithmetic(self, depth):
        a, b, operator = self.any(depth), self.any(depth), self.random.choice("+-*")

        def bits():
            return a.bits + b.bits if operator == "*" else max(a.bits, b.bits) + 1

        if common_type(a, b).signed and bits() > common_type(a, b).bits - 2:
            a, b = narrowed(a), narrowed(b)
        return self.join(a, operator, b, bits())

    def bitwise(self, depth):
        a, b = self.any(depth), self.any(depth)
        return self.join(a, self.random.choice("&|^"), b, max(a.bits, b.bits) + 1)

    def comparison(self, depth):
        operator = self.random.choice(["<", "<=", ">", ">=", "==", "!=", "&&", "||"])
        return typed(f"({self.any(depth).text} {operator} {self.any(depth).text})", BOOL)

    def divisor(self, depth):
        """Neither 0 nor -1."""
        value = self.any(depth)
        form = self.random.choice(["(({} & 15) + 1)", "(-2 - ({} & 7))"])
        return Value(form.format(value.text), value.type, 5 if value.type.signed else value.type.bits)

    def division(self, depth):
        a = self.any(depth)
        return self.join(a, self.random.choice("/%"), self.divisor(depth), a.bits)

    def shift(self, depth):
        a = self.any(depth)
        count = f"({self.any(depth).text} & {a.type.bits - 1})"
        operator = ">>" if a.type.signed else self.random.choice(["<<", ">>"])
        return Value(f"({a.text} {operator} {count})", a.type, a.bits if a.type.signed else a.type.bits)

    def unary(self, depth):
        operator, a = self.random.choice("-~!+"), self.any(depth)
        if operator == "-" and a.type.signed:
            a = narrowed(a)
        return typed(f"({operator}{a.text})", BOOL if operator == "!" else a.type)

    def cast(self, depth):
        type_ = self.random.choice(SCALARS)
        form = self.random.choice(["(({}){})", "static_cast<{}>({})"])
        return typed(form.format(type_.name, self.any(depth).text), type_)

    def braced(self, depth):
        """Conversions that C cannot write as they stand."""
        a = self.any(depth)
        if a.type == ULONG:
            return a
        form = self.random.choice(["Long{{{}}}", "static_cast<const Long&>({})"])
        return Value(form.format(a.text), LONG, a.bits)

    def condition(self, depth):
        return self.random.choice(["true", "false"]) if self.random.random() < 0.15 else self.comparison(depth).text

    def choice(self, depth):
        a, b = self.any(depth), self.any(depth)
        type_ = common_type(a, b)
        # g++ does not promote a bit-field in a choice.
        text = f"({self.condition(depth)} ? +{a.text} : +{b.text})"
        return Value(text, type_, max(a.bits, b.bits) if type_.signed else type_.bits)

    def through_float(self, depth):
        """Every step is exact."""
        real = self.random.choice(["0.5f", "2.25"])
        return Value(f"int(({self.condition(depth)} ? {narrowed(self.any(depth)).text} : {real}) / 4 * 6)", INT, 15)
