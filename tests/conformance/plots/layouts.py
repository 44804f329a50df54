"""`kiwisolver`."""

import kiwisolver as kiwi
import matplotlib.pyplot as plt
from probing import probe


@probe()
def strengths_and_inequalities():
    x, y, z = kiwi.Variable("x"), kiwi.Variable("y"), kiwi.Variable("z")
    solver = kiwi.Solver()
    solver.addEditVariable(z, "strong")
    for constraint in [x + y == 10 - z, y <= 3, (x == 2) | "medium", (2 * x == y) | "weak", x >= -4]:
        solver.addConstraint(constraint)
    found = []
    for value in (0, 7, -2.5, 30):
        solver.suggestValue(z, value)
        solver.updateVariables()
        found.append([x.value(), y.value(), z.value()])
    return found


@probe()
def conflict():
    x, solver = kiwi.Variable("x"), kiwi.Solver()
    try:
        solver.addConstraint(x >= 2)
        solver.addConstraint(x == 1)
        solver.updateVariables()
    except kiwi.UnsatisfiableConstraint:
        return "refused"


@probe(1e-5)
def nested_grids():
    figure = plt.figure(layout="constrained")
    left, right = figure.subfigures(1, 2, width_ratios=[2, 1])
    mosaic = left.subplot_mosaic("AAB;CDB", height_ratios=[1, 2])
    mosaic["C"].set_ylabel("two\nlines")
    column = right.subplots(3)
    right.colorbar(column[0].imshow([[1, 2]]), ax=column)
    figure.draw_without_rendering()
    return [axes.get_position().bounds for axes in figure.axes]


@probe(1e-5)
def collapsed_layout_is_left_alone():
    figure, grid = plt.subplots(1, 4, figsize=(1, 1), layout="constrained")
    figure.draw_without_rendering()
    return [axes.get_position().bounds for axes in grid]
