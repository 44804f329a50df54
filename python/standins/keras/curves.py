"""Has the page draw the loss and the metrics while `fit` runs. www/notebook/outputs/Curves.tsx draws them."""

import math
import os
import time
from typing import Any

import keras
from interpreter import outputs

_TYPE = "application/vnd.tensorpad.curves.v1+json"
_SECONDS_BETWEEN_DRAWINGS = 0.25
_MOST_POINTS = 300
_MOST_CHARTS = 8

#: The epochs that had passed, and the values by name.
Moment = tuple[float, dict[str, float]]


def _numbers(logs: dict[str, Any] | None) -> dict[str, float]:
    return {str(name): value for name, value in (logs or {}).items() if isinstance(value, int | float)}


def _line(moments: list[Moment], name: str) -> list[tuple[float, float | None]]:
    points = [(round(at, 4), values[name]) for at, values in moments if name in values]
    kept = points[: -1 : len(points) // _MOST_POINTS + 1] + points[-1:]
    return [(at, float(f"{value:.6g}") if math.isfinite(value) else None) for at, value in kept]


class _Curves(keras.callbacks.Callback):  # type: ignore[misc]
    def on_train_begin(self, logs: Any = None) -> None:
        self._id = os.urandom(8).hex()
        self._epochs: list[Moment] = []
        self._first_epoch: list[Moment] = []
        self._due = 0.0
        # It takes its place now, above the progress bar.
        outputs.publish({_TYPE: {"epochs": 1, "charts": []}}, display_id=self._id)

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self._epoch = epoch

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        if time.monotonic() < self._due or not (steps := self.params.get("steps")):
            return
        moment = self._epoch + min(1, (batch + 1) / steps), _numbers(logs)
        if self._epochs:
            self._draw(moment)
        else:
            self._first_epoch.append(moment)
            self._draw()

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        self._epochs.append((epoch + 1, _numbers(logs)))
        if time.monotonic() >= self._due:
            self._draw()

    def on_train_end(self, logs: Any = None) -> None:
        self._draw()

    def _draw(self, *latest: Moment) -> None:
        # The first steps' high loss would flatten the rest, so it shows only until two epochs make a line.
        moments = [*(self._first_epoch if len(self._epochs) < 2 else []), *self._epochs, *latest]
        names = {name.removeprefix("val_") for _, values in moments[-2:] for name in values}
        charts = [
            {"name": name, "training": _line(moments, name), "validation": _line(moments, f"val_{name}")}
            for name in sorted(names, key=lambda name: (name != "loss", name))[:_MOST_CHARTS]
        ]
        text = f"<The curves of {', '.join(sorted(names))}, over {len(self._epochs)} epochs>"
        data = {_TYPE: {"epochs": self.params.get("epochs") or 1, "charts": charts}, "text/plain": text}
        outputs.publish(data, display_id=self._id, update=True)
        self._due = time.monotonic() + _SECONDS_BETWEEN_DRAWINGS


def install() -> None:
    add_defaults = keras.callbacks.CallbackList._add_default_callbacks

    def add_defaults_and_curves(callbacks: Any, add_history: bool, add_progbar: bool) -> None:
        add_defaults(callbacks, add_history, add_progbar)
        if add_history and add_progbar and outputs.is_connected():
            callbacks.callbacks.append(_Curves())

    keras.callbacks.CallbackList._add_default_callbacks = add_defaults_and_curves
