"""A checkpoint's files, and the file `checkpoint` that lists those of a folder."""

import ast
import glob
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from .._errors import op_error
from .._files import as_op_errors, read_bytes
from .._naming import printed_in
from .._operators import numpy_value
from .._registry import export
from .._wire import call

_FIELD = re.compile(r"(\w+): *(.*\S)")


def files_of(prefix: str) -> list[str]:
    """The index, and then the shards of data."""
    return [
        *glob.glob(f"{glob.escape(prefix)}.index"),
        *sorted(glob.glob(f"{glob.escape(prefix)}.data-?????-of-?????")),
    ]


def write_tensors(prefix: str, tensors: dict[str, Any]) -> None:
    index, data = call("core.write_bundle", list(tensors), list(tensors.values()))
    with as_op_errors():
        Path(prefix).parent.mkdir(parents=True, exist_ok=True)
        Path(f"{prefix}.data-00000-of-00001").write_bytes(data.numpy())
        Path(f"{prefix}.index").write_bytes(index.numpy())


def read_tensors(prefix: str) -> dict[str, Any]:
    """Every tensor is read and checked at once, so that a damaged file restores nothing."""
    if not os.path.exists(f"{prefix}.index"):
        raise op_error(
            "NotFoundError",
            f"Unsuccessful TensorSliceReader constructor: Failed to find any matching files for {prefix}",
        )
    index, *shards = (np.frombuffer(read_bytes(name), np.uint8) for name in files_of(prefix))
    return dict(call("core.read_bundle", index, shards))


@dataclass
class CheckpointState:
    """What the file `checkpoint` says."""

    model_checkpoint_path: str = ""
    all_model_checkpoint_paths: list[str] = field(default_factory=list)
    all_model_checkpoint_timestamps: list[float] = field(default_factory=list)
    last_preserved_timestamp: float = 0.0

    def write(self, folder: str) -> None:
        """Paths are stored from the folder, so that it can be moved."""
        lines = []
        for name, values in vars(self).items():
            for value in values if isinstance(values, list) else [values] if values else []:
                text = _quoted(os.path.relpath(value, folder or ".")) if isinstance(value, str) else value
                lines.append(f"{name}: {text}\n")
        with as_op_errors():
            Path(folder, "checkpoint").write_text("".join(lines))


def _quoted(path: str) -> str:
    """A string in the text format of protocol buffers."""
    return '"' + re.sub(rb"[^ !#-\[\]-~]", lambda it: b"\\%03o" % it[0][0], path.encode()).decode() + '"'


@export("train.get_checkpoint_state")
def get_checkpoint_state(checkpoint_dir: Any, latest_filename: str | None = None) -> CheckpointState | None:
    """The checkpoints that a folder lists. None where there is no list that can be read."""
    folder, state = os.fspath(checkpoint_dir), CheckpointState()
    try:
        for name, text in _FIELD.findall(Path(folder, latest_filename or "checkpoint").read_text()):
            value = os.path.join(folder, _unquoted(text)) if text[0] == '"' else float(text)
            known = getattr(state, name)
            setattr(state, name, [*known, value] if isinstance(known, list) else value)
    except (OSError, ValueError, SyntaxError, AttributeError):
        return None
    return state


def _unquoted(text: str) -> str:
    return str(ast.literal_eval(text.encode().decode("latin-1")).encode("latin-1").decode())


@export("train.latest_checkpoint")
def latest_checkpoint(checkpoint_dir: Any, latest_filename: str | None = None) -> str | None:
    """The prefix of the checkpoint that was last saved in a folder, if there is one."""
    state = get_checkpoint_state(checkpoint_dir, latest_filename)
    return state.model_checkpoint_path if state and files_of(state.model_checkpoint_path) else None


@printed_in("util._pywrap_checkpoint_reader")
class CheckpointReader:
    """A checkpoint's tensors, by their keys."""

    def __init__(self, prefix: str) -> None:
        self._tensors = read_tensors(prefix)

    def has_tensor(self, tensor_str: str) -> bool:
        return tensor_str in self._tensors

    def get_tensor(self, tensor_str: str) -> Any:
        if tensor_str not in self._tensors:
            raise op_error("NotFoundError", f"Key {tensor_str} not found in checkpoint")
        return numpy_value(self._tensors[tensor_str])

    def get_variable_to_shape_map(self) -> dict[str, list[int]]:
        return {key: tensor.shape.as_list() for key, tensor in self._tensors.items()}

    def get_variable_to_dtype_map(self) -> dict[str, Any]:
        return {key: tensor.dtype for key, tensor in self._tensors.items()}


@export("train.load_checkpoint")
def load_checkpoint(ckpt_dir_or_file: Any) -> CheckpointReader:
    """A reader of the checkpoint with this prefix, or of a folder's latest."""
    given = os.fspath(ckpt_dir_or_file)
    prefix = latest_checkpoint(given) if os.path.isdir(given) else given
    if prefix is None:
        raise ValueError(f"Couldn't find 'checkpoint' file or checkpoints in given directory {given}")
    return CheckpointReader(prefix)


@export("train.list_variables")
def list_variables(ckpt_dir_or_file: Any) -> list[tuple[str, list[int]]]:
    """The key and the shape of each tensor in a checkpoint."""
    return sorted(load_checkpoint(ckpt_dir_or_file).get_variable_to_shape_map().items())


@export("train.load_variable")
def load_variable(ckpt_dir_or_file: Any, name: str) -> Any:
    """One tensor of a checkpoint, as a NumPy value."""
    return load_checkpoint(ckpt_dir_or_file).get_tensor(name.removesuffix(":0"))
