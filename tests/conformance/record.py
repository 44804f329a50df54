#!/usr/bin/env python3
"""Record what real TensorFlow does with each case.

It needs tensorflow-cpu==2.21.0. docs/conformance.md gives the formats.
"""

import argparse
import contextlib
import io
import json
import multiprocessing
import os
import re
import runpy
import sys
import warnings
from pathlib import Path
from typing import Any

Json = dict[str, Any]
CASE_SECONDS = 60
ADDRESS = re.compile(r"0x[0-9a-f]{6,}")

# The product's own, without its package, which would change NumPy.
run_cell = runpy.run_path(str(Path(__file__).parents[2] / "python/interpreter/cells.py"))["run_cell"]


def read_cases(path: Path) -> list[Json]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in text.splitlines() if line.strip()]
    preamble, *parts = re.split(r"^### (\S+)\n", text, flags=re.M)
    cases = []
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        cells = [preamble, *re.split(r"^# %%\n", body, flags=re.M)]
        cases.append({"id": f"{path.stem}/{name}", "cells": [c.strip() for c in cells if c.strip()]})
    return cases


def cause_of(error: BaseException) -> str:
    """The sentence of the message that names the cause, without the runtime's decorations."""
    text = str(error)
    text = re.sub(r"\A.*?\nNode: '[^\n]*'\n", "", text, flags=re.S)
    text = re.sub(r"\{\{function_node [^}]*\}\} ", "", text)
    return re.split(r" for '\{\{node | ?\[Op:|\n", text.strip())[0].strip()


def outcome(source: str, number: int, scope: Json) -> Json:
    result: Json = {"value": None, "error": None}
    stdout = io.StringIO()
    try:
        with contextlib.redirect_stdout(stdout):
            value = run_cell(source, number, scope)
            result["value"] = None if value is None else repr(value)
    except Exception as error:
        result["error"] = {"type": type(error).__name__, "message": cause_of(error)}
    return {"stdout": stdout.getvalue(), **result}


def run_cells(cells: list[str]) -> list[Json]:
    scope: Json = {"__name__": "__main__"}
    return [outcome(cell, number, scope) for number, cell in enumerate(cells)]


def run_fresh(cells: list[str]) -> list[Json]:
    """Seeds, names and the eager switch are process-wide, so each run gets its own process."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply_async(run_cells, (cells,)).get(CASE_SECONDS)


def record(case: Json) -> Json:
    first, second = run_fresh(case["cells"]), run_fresh(case["cells"])
    for a, b in zip(first, second, strict=True):
        if ADDRESS.sub("", json.dumps(a)) != ADDRESS.sub("", json.dumps(b)):
            a["volatile"] = True
    return {**case, "expect": first}


def load_tensorflow() -> None:
    """Imports it once, before the forks."""
    os.environ.update(TF_CPP_MIN_LOG_LEVEL="3", TF_ENABLE_ONEDNN_OPTS="0", CUDA_VISIBLE_DEVICES="")
    warnings.simplefilter("ignore")
    try:
        import tensorflow as tf
    except ModuleNotFoundError:
        sys.exit(f"{sys.executable} has no TensorFlow. Set TENSORFLOW_PYTHON to a Python that has.")
    tf.get_logger().setLevel("ERROR")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help='a .cases file, or JSON Lines of {"id", "cells"}')
    parser.add_argument("recording", type=Path)
    parser.add_argument("--changed", action="store_true", help="keep the answers of unchanged cases")
    args = parser.parse_args()

    kept = read_cases(args.recording) if args.changed and args.recording.exists() else []
    answers = {json.dumps(case["cells"]): case["expect"] for case in kept}
    lines = []
    for case in read_cases(args.cases):
        expect = answers.get(json.dumps(case["cells"]))
        if expect is None and "tensorflow" not in sys.modules:
            load_tensorflow()
        try:
            recorded = record(case) if expect is None else {**case, "expect": expect}
            lines.append(json.dumps(recorded, ensure_ascii=False) + "\n")
        except multiprocessing.TimeoutError:
            print(f"left out, TensorFlow hung or crashed: {case['id']}", file=sys.stderr)
    args.recording.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
