"""Questions that matplotlib, Pillow and kiwisolver answer once, and their stand-ins in every test run."""

import importlib
import json

import numpy as np

SUBJECTS = ["figures", "fonts", "layouts", "paths", "pictures", "pixels"]
_probes = {}


def probe(tolerance=1e-6):
    """Numbers may differ by the tolerance. All else must be equal."""

    def register(function):
        _probes[f"{function.__module__}.{function.__name__}"] = function, tolerance
        return function

    return register


def _plain(value):
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, float):
        return round(value, 7) if np.isfinite(value) else str(value)
    return value


def answers(subject):
    """One line of JSON for each probe."""
    import matplotlib.pyplot as plt

    importlib.import_module(subject)
    lines = []
    for name, (function, tolerance) in _probes.items():
        if name.startswith(f"{subject}."):
            row = {"name": name, "tolerance": tolerance, "answer": _plain(function())}
            lines.append(json.dumps(row, separators=(",", ":")) + "\n")
            plt.close("all")
    return "".join(lines)
