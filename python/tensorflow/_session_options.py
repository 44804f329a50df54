"""`tf.compat.v1.ConfigProto`. Its options choose among devices and threads, so none changes a result here."""

from typing import Any, ClassVar

from ._registry import export


class _Message:
    """Reads, takes and prints its fields as a protocol buffer does."""

    # A field's default, or the class of a field that holds others.
    _fields: ClassVar[dict[str, Any]]

    def __init__(self, **given: Any) -> None:
        for name, default in self._fields.items():
            setattr(self, name, default() if callable(default) else default)
        for name, value in given.items():
            if name not in self._fields:
                raise ValueError(f'Protocol message {type(self).__name__} has no "{name}" field.')
            if value is not None:
                setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._fields:
            raise AttributeError(f'Protocol message {type(self).__name__} has no "{name}" field.')
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return "".join(_printed(name, value) for name, value in vars(self).items())


def _printed(name: str, value: Any) -> str:
    if isinstance(value, dict):
        return "".join(_block(name, f'key: "{key}"\nvalue: {count}\n') for key, count in value.items())
    if isinstance(value, _Message):
        return _block(name, repr(value))
    text = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return f"{name}: {text}\n" if value else ""


def _block(name: str, text: str) -> str:
    return text and f"{name} {{\n" + "".join(f"  {line}\n" for line in text.splitlines()) + "}\n"


@export("compat.v1.GPUOptions")
class GPUOptions(_Message):
    """How a GPU's memory is shared."""

    _fields: ClassVar = {
        "per_process_gpu_memory_fraction": 0.0,
        "allocator_type": "",
        "allow_growth": False,
        "visible_device_list": "",
    }


@export("compat.v1.ConfigProto")
class ConfigProto(_Message):
    """The options of a session."""

    _fields: ClassVar = {
        "device_count": dict,
        "intra_op_parallelism_threads": 0,
        "device_filters": list,
        "inter_op_parallelism_threads": 0,
        "gpu_options": GPUOptions,
        "allow_soft_placement": False,
        "log_device_placement": False,
        "use_per_session_threads": False,
        "operation_timeout_in_ms": 0,
    }
