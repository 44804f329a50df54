"""`tf.train.Checkpoint`."""

import os
from typing import Any

from .._errors import NotInTensorpadError, op_error
from .._missing import missing_argument
from .._naming import printed_in
from .._registry import export
from .._trackable import AutoTrackable, is_trackable
from .._variables import Variable
from .._wire import call
from . import files
from .objects import GRAPH_KEY, children_of, holder_of, leading_to_values, tensors_of, walk
from .restoration import CheckpointLoadStatus, InitializationOnlyStatus, Restoration


def _prefix(path: Any, options: Any) -> str:
    if options is not None:
        raise missing_argument("options", "tf.train.Checkpoint")
    if not call("executing_eagerly"):
        raise NotInTensorpadError(
            "Tensorpad saves and restores checkpoints only eagerly, outside any graph or tf.function."
        )
    return os.fsdecode(path.numpy() if hasattr(path, "numpy") else path)


@export("train.Checkpoint")
@printed_in("checkpoint.checkpoint")
class Checkpoint(AutoTrackable):
    """Saves and restores the variables that can be reached from some objects."""

    def __init__(self, root: Any = None, **kwargs: Any) -> None:
        vars(self).update(_root=root, _save_counter=None)
        for name, value in sorted({**kwargs, **({} if root is None else {"root": root})}.items()):
            if not is_trackable(value):
                raise ValueError(
                    f"`Checkpoint` was expecting {name} to be a trackable object (an object derived from "
                    f"`Trackable`), got {value}. If you believe this object should be trackable (i.e. it is "
                    "part of the TensorFlow Python API and manages state), please open an issue."
                )
            if root is not None and children_of(root).get(name, value) is not value:
                raise ValueError(
                    f"Cannot create a Checkpoint with keyword argument {name} if root.{name} already exists."
                )
            setattr(self, name, value)

    def _trackable_children(self, save_type: str = "checkpoint", **kwargs: Any) -> dict[str, Any]:
        """With a root, this stands in the root's place."""
        root, own = vars(self)["_root"], super()._trackable_children()
        return own if root is None else {**children_of(root), **own, "root": self}

    @property
    def save_counter(self) -> Variable:
        """How many times `save` was called."""
        if (counter := vars(self)["_save_counter"]) is None:
            counter = vars(self)["_save_counter"] = Variable(0, False, name="save_counter", dtype="int64")
            self._track_trackable(counter, "save_counter")
        return counter  # type: ignore[no-any-return]

    def write(self, file_prefix: Any, options: Any = None) -> str:
        """Writes the files that start with this prefix, and gives it."""
        prefix, found = _prefix(file_prefix, options), walk(self)
        wanted = leading_to_values([node for _, node in found])
        graph = call(
            "core.write_objects", [[*node, number in wanted] for number, (_, node) in enumerate(found)]
        )
        tensors = {
            key + ending: tensor
            for thing, node in found
            for *_, key in node.values
            for ending, tensor in tensors_of(holder_of(thing)).items()
        }
        files.write_tensors(prefix, {**tensors, GRAPH_KEY: call("constant", graph)})
        return prefix

    def _write_next(self, stem: str, number: Any = None) -> str:
        """Counts a save, unless it fails."""
        count = int(self.save_counter.assign_add(1))
        try:
            return self.write(f"{stem}-{count if number is None else int(number)}")
        except BaseException:
            self.save_counter.assign_sub(1)
            raise

    def save(self, file_prefix: Any, options: Any = None) -> str:
        """Writes a numbered checkpoint, lists it as its folder's latest, and gives its prefix."""
        prefix = self._write_next(_prefix(file_prefix, options))
        files.CheckpointState(prefix, [prefix]).write(os.path.dirname(prefix))
        return prefix

    def read(self, save_path: Any, options: Any = None) -> Any:
        """Restores what `write` wrote. A variable that is made later gets its value then."""
        if save_path is None:
            return InitializationOnlyStatus()
        return CheckpointLoadStatus(Restoration(files.read_tensors(_prefix(save_path, options)), self), self)

    def restore(self, save_path: Any, options: Any = None) -> Any:
        """Like `read`, for what `save` wrote: it also restores the count of saves."""
        if save_path is not None and not files.files_of(prefix := _prefix(save_path, options)):
            raise op_error(
                "NotFoundError",
                f"Error when restoring from checkpoint or SavedModel at {prefix}: Unsuccessful "
                f"TensorSliceReader constructor: Failed to find any matching files for {prefix}\nPlease "
                "double-check that the path is correct. You may be missing the checkpoint suffix (e.g. the "
                "'-1' in 'path/to/ckpt-1').",
            )
        _ = self.save_counter
        return self.read(save_path, options)

    def sync(self) -> None:
        """Has no effect, since nothing is written in the background."""
