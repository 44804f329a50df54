"""Tells where a cell's value came from, for the inspector's views of casts, moves and sums."""

import ast
import copy
import inspect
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

#: Keeps a tensor for the inspector, and gives what the page needs to ask for it.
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

    def combined(operands: list[ast.expr], compute: Callable[..., Any]) -> dict[str, Any]:
        """The same call, made on placeholders in a graph of its own, shows its op and computes nothing."""
        tensors = [_tensor(operand, scope) for operand in operands]
        with call("Graph").as_default():
            stand_ins = [call("compat.v1.placeholder", value.dtype, each.shape.as_list()) for each in tensors]
            result = compute(*stand_ins)
        rule = call("core.combination", result, stand_ins, tensors)
        if rule is None:
            return {}
        inputs = list(map(describe, map(ast.unparse, operands), tensors))
        return {"combinedFrom": {"inputs": inputs, "rule": describe("", rule)["tensor"]}}

    match node := _maker(body):
        case ast.BinOp(left, ast.MatMult(), right):
            return combined([left, right], lambda a, b: call("matmul", a, b))
        case ast.BinOp(left, _, right):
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
            if NATURES.get(name) == "combines" and all(map(_is_plain, others)):
                named = {str(keyword.arg): keyword.value for keyword in keywords}
                written = list(inspect.signature(callee).bind(operand, *rest, **named).arguments.items())
                count = 1 if name.startswith("reduce_") or "pool" in name else 2
                later = {parameter: _evaluate(argument, scope) for parameter, argument in written[count:]}
                operands = [argument for _, argument in written[:count]]
                return combined(operands, lambda *first: callee(*first, **later))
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
