"""The random choices from which a recipe makes one small program."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Shape = list[int]

FLOATS = ["float32"] * 4 + ["float64"] * 2 + ["float16", "bfloat16"]
COMPLEX = ["complex64", "complex128"]
INTEGERS = ["int32"] * 3 + ["int64", "int16", "int8", "uint8", "uint16", "uint32", "uint64"]
REAL = FLOATS + INTEGERS
NUMERIC = REAL + COMPLEX
ANY = [*NUMERIC, "bool", "bool", "string"]
WORDS = ["", "a", "Bc", "d e", "TF", "é", "12"]


class Code(str):
    """Python source, which stands in a call as it is."""

    def __repr__(self) -> str:
        return str(self)


@dataclass
class Operand:
    dtype: str
    shape: Shape
    values: list[object]


class Draw:
    """One program in the making. `smooth` asks for operands at which gradients are well defined."""

    def __init__(self, generator: random.Random, name: str, smooth: bool) -> None:
        self.random = generator
        self.name = name
        self.smooth = smooth
        self.operands: list[Operand] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def mistake(self) -> bool:
        """Whether to get this part of the program wrong."""
        return not self.smooth and self.chance(0.07)

    def pick(self, *choices: object) -> object:
        return self.random.choice(choices)

    def between(self, least: int, most: int) -> int:
        return self.random.randint(least, max(least, most))

    def sometimes(self, *choices: object) -> object:
        """One of the choices, or None, which leaves a keyword argument out."""
        return self.pick(*choices) if self.chance(0.4) else None

    def dtype(self, usual: Sequence[str] = ANY) -> str:
        if self.smooth and "float64" in usual:
            return "complex128" if "complex128" in usual and self.chance(0.15) else "float64"
        return self.random.choice(ANY if self.mistake() else usual)

    def same(self, dtype: str) -> str:
        return self.random.choice(NUMERIC) if self.mistake() else dtype

    def length(self) -> int:
        return 0 if self.chance(0.04) else self.random.choice([1, 2, 2, 3, 3, 4])

    def shape(self, least: int = 0, most: int = 3) -> Shape:
        rank = self.between(0, 3) if self.mistake() else self.between(least, most)
        while math.prod(shape := [self.length() for _ in range(rank)]) > 12:
            pass
        return shape

    def near(self, shape: Shape) -> Shape:
        """The shape, or by mistake one with another length or rank."""
        if not self.mistake():
            return list(shape)
        if shape and self.chance(0.7):
            wrong = self.random.randrange(len(shape))
            return [length + (axis == wrong) for axis, length in enumerate(shape)]
        return shape[1:] if shape and self.chance(0.5) else [*shape, 2]

    def broadcastable(self, shape: Shape) -> Shape:
        tail = shape[self.between(0, len(shape)) :] if self.chance(0.4) else shape
        return self.near([1 if self.chance(0.2) else length for length in tail])

    def axis(self, rank: int) -> int:
        if rank == 0 or self.mistake():
            return self.random.choice([rank, -rank - 1])
        return self.between(-rank, rank - 1)

    def axes(self, rank: int) -> list[int]:
        chosen = self.random.sample(range(rank), self.between(0, rank))
        return [axis - rank * self.chance(0.3) for axis in chosen] + [self.axis(rank)] * self.mistake()

    def position(self, length: int) -> int:
        return self.random.choice([length, -1]) if self.mistake() else self.between(0, length - 1)

    def element(self, dtype: str, edgy: bool = False) -> object:
        if dtype == "bool":
            return self.chance(0.5)
        if dtype == "string":
            return self.random.choice(WORDS)
        if dtype in COMPLEX:
            return complex(self.real(), self.real())
        is_edge = edgy and self.chance(0.3)
        if dtype in FLOATS:
            return self.pick(Code("nan"), Code("inf"), Code("-inf"), -0.0, 0.0) if is_edge else self.real()
        bits, is_signed = int(dtype.lstrip("uint")), dtype[0] != "u"
        if is_edge:
            return self.pick(2 ** (bits - is_signed) - 1, (1 - 2 ** (bits - 1)) * is_signed)
        return self.between(-5 * is_signed, 9)

    def real(self) -> float:
        # Quarters are exact in every float type, and often tie.
        return self.between(-3000, 3000) / 1000 if self.smooth else self.between(-16, 16) / 4

    def tensor(self, dtype: str, shape: Shape, edges: bool = True) -> Code:
        """A new operand. With `edges` it may hold NaN, infinities, or an integer type's limits."""
        edgy = edges and not self.smooth and self.chance(0.15)
        return self.holding(dtype, shape, lambda: self.element(dtype, edgy))

    def holding(self, dtype: str, shape: Shape, element: Callable[[], object]) -> Code:
        self.operands.append(Operand(dtype, shape, [element() for _ in range(math.prod(shape))]))
        return Code("abcdefgh"[len(self.operands) - 1])

    def literal(self, dtype: str, shape: Shape) -> object:
        if not shape:
            return self.element(dtype)
        return [self.literal(dtype, shape[1:]) for _ in range(shape[0])]

    def value(self, dtype: str, shape: Shape, edges: bool = True) -> object:
        """An operand, or at times plain Python numbers."""
        return self.literal(dtype, shape) if self.chance(0.15) else self.tensor(dtype, shape, edges)

    def indices(self, shape: Shape, element: Callable[[], object]) -> Code:
        return self.holding(self.random.choice(["int32", "int32", "int64"]), shape, element)

    def setting(self, value: int | list[int]) -> object:
        """A shape, an axis or a count: mostly plain, and at times a tensor, which a graph does not know."""
        if self.chance(0.85):
            return value
        values = iter(value if isinstance(value, list) else [value])
        return self.holding("int32", [len(value)] if isinstance(value, list) else [], lambda: next(values))

    def call(self, *arguments: object, **keywords: object) -> str:
        listed = [repr(argument) for argument in arguments]
        listed += [f"{key}={value!r}" for key, value in keywords.items() if value is not None]
        return f"tf.{self.name}({', '.join(listed)})"


Recipe = Callable[[Draw], str]


class Family(dict[str, Recipe]):
    """Recipes by the name of the function that each one calls."""

    def __call__(self, names: str) -> Callable[[Recipe], Recipe]:
        def register(recipe: Recipe) -> Recipe:
            self.update(dict.fromkeys(names.split(), recipe))
            return recipe

        return register


def tf(dtype: str) -> Code:
    return Code(f"tf.{dtype}")
