#!/usr/bin/env python3
"""Draw small programs from a seed, as JSON Lines of cases. docs/conformance.md says how to use them."""

import argparse
import json
import random
import re
from pathlib import Path

import arrays
import core
import decompositions
import elementwise
import flow
import images
import linalg
import more_math
import networks
import patterns
import ragged
import reductions
import sparse
import state
import strings
import windows
from differences import is_known_to_differ
from draw import COMPLEX, FLOATS, Draw, Operand, Recipe

FAMILIES = {
    "core": core.recipes,
    "elementwise": elementwise.recipes,
    "reductions": reductions.recipes,
    "linalg": linalg.recipes,
    "more_math": more_math.recipes,
    "decompositions": decompositions.recipes,
    "arrays": arrays.recipes,
    "networks": networks.recipes,
    "images": images.recipes,
    "patterns": patterns.recipes,
    "strings": strings.recipes,
    "sparse": sparse.recipes,
    "flow": flow.recipes,
    "windows": windows.recipes,
    "ragged": ragged.recipes,
    "state": state.recipes,
}
# The functions of runners.py and properties.py, as often as each is drawn.
COMPARED = ["eager"] * 5 + ["graph"] * 3 + ["tape", "gradients"]
DIFFERENTIATING = {"tape", "gradients", "slope"}
SYMBOLIC = {"graph", "gradients", "agreement"}
# Where TensorFlow itself breaks a property, so do we. In a graph, `==` asks for identity. Some functions
# have no gradient, and the gradients of others leave out a conjugate.
EXEMPT = {
    "agreement": ["==", "!=", *flow.ASSERTING, *images.RANDOM, *state.recipes],
    "slope": [
        "unique",
        "unique_with_counts",
        "quantization.quantize",
        "quantization.dequantize",
        "random.shuffle",
        "stop_gradient",
        "ragged.range",
        "truncatemod",
        "image.hsv_to_rgb",
        # Its gradient is that of the distribution, and not of the loop that draws from it.
        "random.stateless_gamma",
        *images.IN_FLOAT32,
        *patterns.recipes,
        *["io.decode_png", "io.decode_image"],
        "sparse.bincount",
        "sparse.concat",
        "sparse.maximum",
        "sparse.minimum",
        "sparse.reduce_max",
        *state.recipes,
    ],
}
UNCONJUGATED = {
    *(
        f"math.{name}"
        for name in ["multiply_no_nan", "xlogy", "xlog1py", "xdivy", "segment_prod", "unsorted_segment_prod"]
    ),
    "linalg.det",
    "math.squared_difference",
}
CELLS_IN_A_CASE = 100


def source(*names: str) -> str:
    """These neighbouring files as one cell, without their prose."""
    text = "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
    return re.sub(r'""".*?"""|^from runners [^\n]*|#[^\n]*', "", text, flags=re.S | re.M).strip()


def described(d: Draw, operand: Operand, runner: str) -> str:
    fields: list[object] = [operand.dtype, operand.shape, operand.values]
    if runner in SYMBOLIC:
        partial = [None if d.chance(0.5) else length for length in operand.shape]
        fields.append(d.pick(operand.shape, operand.shape, operand.shape, partial, partial, None))
    return re.sub(r", ", ",", repr(tuple(fields)))


def suits(runner: str, d: Draw) -> bool:
    dtypes = {operand.dtype for operand in d.operands}
    if runner == "slope" and d.name in UNCONJUGATED:
        return dtypes.isdisjoint(COMPLEX)
    if runner == "slope" and d.name == "gather_nd":
        # TensorFlow's gradient fails for one coordinate that is not in a list.
        return len(d.operands[-1].shape) > 1
    return runner not in ("tape", "gradients") or not dtypes.isdisjoint(FLOATS + COMPLEX)


def cell(generator: random.Random, name: str, recipe: Recipe, runners: list[str]) -> str:
    while True:
        runner = "eager" if name in state.recipes else generator.choice(runners)
        d = Draw(generator, name, smooth=runner in DIFFERENTIATING)
        program = recipe(d)
        parameters = ",".join("abcdefgh"[: len(d.operands)])
        operands = (described(d, operand, runner) for operand in d.operands)
        text = f"{runner}({', '.join([f'lambda {parameters}: {program}', *operands])})"
        if suits(runner, d) and not (runner in COMPARED and is_known_to_differ(text)):
            return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="the file to write")
    parser.add_argument("--family", choices=FAMILIES, action="append", help="by default, all")
    parser.add_argument("--only", default="", help="a pattern for the names of the functions to call")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--cells", type=int, default=2000)
    parser.add_argument("--property", choices=["agreement", "slope"], help="check this, instead of printing")
    args = parser.parse_args()

    chosen = (FAMILIES[family].items() for family in args.family or FAMILIES)
    recipes = [entry for entries in chosen for entry in entries if re.search(args.only, entry[0])]
    recipes = [entry for entry in recipes if entry[0] not in EXEMPT.get(args.property, [])]
    if not recipes:
        parser.error(f"no function matches {args.only}")
    runners = [args.property] if args.property else COMPARED
    # Taking the functions in turn gives each its share, however few cells are drawn. With a seed for each
    # cell, a change to one recipe leaves the other cells as they were.
    random.Random(args.seed).shuffle(recipes)
    cells = [
        cell(random.Random(f"{args.seed}/{index}"), *recipes[index % len(recipes)], runners)
        for index in range(args.cells)
    ]
    first = source("runners.py", "properties.py") if args.property else source("runners.py")
    with args.cases.open("w", encoding="utf-8") as lines:
        for start in range(0, len(cells), CELLS_IN_A_CASE):
            case = {
                "id": f"seed {args.seed}/{start}",
                "cells": [first, *cells[start : start + CELLS_IN_A_CASE]],
            }
            print(json.dumps(case), file=lines)


if __name__ == "__main__":
    main()
