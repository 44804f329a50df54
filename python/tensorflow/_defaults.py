"""The defaults of the API table that are names rather than literals."""

from typing import Any

from . import _dtypes, _records


def default(source: str) -> Any:
    """The value of `tf.float32` or of `tf.VariableAggregation.NONE`."""
    *owners, name = source.split(".")
    return _dtypes.BY_NAME[name] if name in _dtypes.BY_NAME else getattr(_records, owners[-1])[name]
