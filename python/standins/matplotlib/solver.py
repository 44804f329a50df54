"""Stands in for `kiwisolver`, as far as constrained layout uses it.

Kiwi keeps its solution up to date as constraints come. This solves the same linear program at each
`updateVariables`, so that is where required constraints that conflict are refused.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array

__version__ = "1.5.1"

_STRENGTHS = {"weak": 1.0, "medium": 1e3, "strong": 1e6, "required": 1.001001e9}
_TINY = 1e-9


class UnsatisfiableConstraint(Exception):
    pass


class Expression:
    """A constant and the coefficient of each variable, by its `id`, since `==` makes a constraint."""

    __array_ufunc__ = None

    def __init__(self, terms: dict[int, tuple[Variable, float]], constant: float = 0.0) -> None:
        self.terms, self.constant = terms, constant

    def value(self) -> float:
        return self.constant + sum(variable.value() * factor for variable, factor in self.terms.values())

    def __add__(self, other: Expression | float) -> Expression:
        if not isinstance(other, Expression):
            return Expression(self.terms, self.constant + float(other))
        terms = dict(self.terms)
        for key, (variable, factor) in other.terms.items():
            terms[key] = (variable, factor + terms.get(key, (variable, 0.0))[1])
        return Expression(terms, self.constant + other.constant)

    def __mul__(self, by: float) -> Expression:
        terms = {key: (variable, factor * float(by)) for key, (variable, factor) in self.terms.items()}
        return Expression(terms, self.constant * float(by))

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, by: float) -> Expression:
        return self * (1 / float(by))

    def __neg__(self) -> Expression:
        return self * -1

    def __sub__(self, other: Expression | float) -> Expression:
        return self + -other

    def __rsub__(self, other: float) -> Expression:
        return -self + other

    def __eq__(self, other: Expression | float) -> Constraint:  # type: ignore[override]
        return Constraint(self - other, is_equation=True)

    def __ge__(self, other: Expression | float) -> Constraint:
        return Constraint(self - other, is_equation=False)

    def __le__(self, other: Expression | float) -> Constraint:
        return Constraint(-self + other, is_equation=False)


class Variable(Expression):
    def __init__(self, name: str = "") -> None:
        super().__init__({id(self): (self, 1.0)})
        self._name = name
        self.solution = 0.0

    def name(self) -> str:
        return self._name

    def value(self) -> float:
        return self.solution


@dataclass(frozen=True, eq=False)
class Constraint:
    """The expression is zero, or at least zero."""

    expression: Expression
    is_equation: bool
    strength: float = _STRENGTHS["required"]

    def __or__(self, strength: str | float) -> Constraint:
        return replace(self, strength=_STRENGTHS[strength] if isinstance(strength, str) else strength)


class Solver:
    def __init__(self) -> None:
        self._constraints: list[Constraint] = []
        self._edits: dict[int, Constraint] = {}

    def addConstraint(self, constraint: Constraint) -> None:
        self._constraints.append(constraint)

    def addEditVariable(self, variable: Variable, strength: str | float) -> None:
        self._edits[id(variable)] = (variable == 0) | strength

    def suggestValue(self, variable: Variable, value: float) -> None:
        self._edits[id(variable)] = (variable == value) | self._edits[id(variable)].strength

    def updateVariables(self) -> None:
        constraints = [*self._edits.values(), *self._constraints]
        variables = {key: term[0] for each in constraints for key, term in each.expression.terms.items()}
        columns = {key: column for column, key in enumerate(variables)}
        factors = np.zeros((len(constraints), len(columns)))
        for row, each in zip(factors, constraints, strict=True):
            for key, (_, factor) in each.expression.terms.items():
                row[columns[key]] = factor
        constants = np.array([each.expression.constant for each in constraints])
        below = np.array([each.strength for each in constraints])
        above = below * [each.is_equation for each in constraints]
        solution = _least_penalty(factors, constants, above, below)
        errors = factors @ solution + constants
        if ((np.abs(errors) > 1e-7) & (np.where(errors > 0, above, below) >= _STRENGTHS["required"])).any():
            raise UnsatisfiableConstraint("The required constraints cannot all hold.")
        for variable, value in zip(variables.values(), solution.tolist(), strict=True):
            variable.solution = value


def _least_penalty(factors: Array, constants: Array, above: Array, below: Array) -> Array:
    """The x for which `factors @ x + constants` costs least, at these prices for each unit off zero.

    It is the simplex method with Bland's rule. Each x, and each row's error, is the difference of two
    unknowns that are not negative, and x = 0 is a start.
    """
    rows, count = factors.shape
    table = np.hstack([-factors, factors, np.eye(rows), -np.eye(rows), constants[:, None]])
    table[constants < 0] *= -1
    basis = 2 * count + np.arange(rows) + rows * (constants < 0)
    costs = np.concatenate([np.zeros(2 * count), above, below, [0]])
    costs -= costs[basis] @ table
    while (gains := costs[:-1] < -1e-4).any():
        column = int(gains.argmax())
        limiting = np.flatnonzero(table[:, column] > _TINY)
        room = table[limiting, -1] / table[limiting, column]
        tied = limiting[room <= room.min() + _TINY**1.5]
        row = tied[basis[tied].argmin()]
        pivot = table[row] / table[row, column]
        touched = np.flatnonzero(table[:, column])
        table[touched] -= table[touched, column, None] * pivot
        table[row], basis[row] = pivot, column
        costs -= costs[column] * pivot
    unknowns = np.zeros(len(costs))
    unknowns[basis] = table[:, -1]
    return unknowns[:count] - unknowns[count : 2 * count]
