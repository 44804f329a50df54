"""Tells where a cell's value came from, for the inspector's views of a cast and of cells that moved."""

import ast
import copy
from collections.abc import Callable
from typing import Any

import numpy as np
from tensorflow._generated.natures import NATURES
from tensorflow._tensors import EagerTensor
from tensorflow._variables import Variable
from tensorflow._wire import call

from .assistance import resolve

_MOST_TRACED_CELLS = 400
_PLAIN = ast.Name | ast.Constant | ast.List | ast.Tuple | ast.Slice | ast.UnaryOp | ast.USub | ast.Load
_NUMBERS = "the cells' numbers"

Describe = Callable[[str, EagerTensor], dict[str, Any]]


def origin(
    body: list[ast.stmt], scope: dict[str, Any], value: EagerTensor, describe: Describe
) -> dict[str, Any]:
    """Only names and literals are evaluated again, so nothing that the cell did happens twice."""

    def moved(operand: ast.expr, move: Callable[[Any], Any]) -> dict[str, Any]:
        tensor = _tensor(operand, scope)
        if not all(0 < each.shape.num_elements() <= _MOST_TRACED_CELLS for each in (tensor, value)):
            raise ValueError("too large to trace")
        numbers = call("reshape", call("range", tensor.shape.num_elements()), tensor.shape.as_list())
        return {**describe(ast.unparse(operand), tensor), "cells": move(numbers).numpy().ravel().tolist()}

    def broadcast(numbers: Any) -> Any:
        return call("broadcast_to", numbers, value.shape.as_list())

    def repeat(numbers: Any) -> Any:
        """The same call, made on the cells' own numbers, says where each one goes."""
        again, name = copy.deepcopy(node), ast.Name(_NUMBERS, ast.Load())
        if isinstance(again, ast.Call):
            again.args[0] = name
        elif isinstance(again, ast.Subscript):
            again.value = name
        return _evaluate(again, {**scope, _NUMBERS: numbers})

    match node := _maker(body):
        case ast.BinOp(left, operator, right) if not isinstance(operator, ast.MatMult):
            return {"movedFrom": [moved(left, broadcast), moved(right, broadcast)]}
        case ast.Subscript(operand, index) if _is_plain(index):
            return {"movedFrom": [moved(operand, repeat)]}
        case ast.Call(function, [operand, *rest], keywords):
            callee = resolve(ast.unparse(function), scope)
            name = callee.__name__ if callee.__module__.startswith("tensorflow") else ""
            if NATURES.get(name) == "casts":
                before = describe(ast.unparse(operand), _tensor(operand, scope))
                return {"castFrom": before, "facts": [["made by", name]]}
            others = [*rest, *(keyword.value for keyword in keywords)]
            if NATURES.get(name) == "moves" and all(map(_is_plain, others)):
                return {"movedFrom": [moved(operand, repeat)]}
    return {}


def _maker(body: list[ast.stmt]) -> ast.expr | None:
    """The last expression or, if that is a name, what the statement before assigned to it."""
    match body:
        case [*_, ast.Assign([ast.Name(target)], maker), ast.Expr(ast.Name(shown))] if target == shown:
            is_overwritten = any(isinstance(it, ast.Name) and it.id == target for it in ast.walk(maker))
            return None if is_overwritten else maker
        case [*_, ast.Expr(maker)]:
            return maker
    return None


def _is_plain(node: ast.expr) -> bool:
    return all(isinstance(part, _PLAIN) for part in ast.walk(node))


def _evaluate(node: Any, scope: dict[str, Any]) -> Any:
    return eval(compile(ast.fix_missing_locations(ast.Expression(node)), "<origin>", "eval"), scope)


def _tensor(node: ast.expr, scope: dict[str, Any]) -> Any:
    value = _evaluate(node, scope) if _is_plain(node) else None
    if not isinstance(value, EagerTensor | Variable | np.ndarray | int | float | list):
        raise TypeError("not a tensor that can be had again")
    return call("convert_to_tensor", value)
