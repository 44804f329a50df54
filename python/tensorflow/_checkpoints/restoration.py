"""Matching a checkpoint's objects to a program's, at once and as the program makes more of them."""

import weakref
from typing import Any, NoReturn, Self

from .._errors import op_error
from .._naming import printed_in
from .._registry import DEFINITIONS
from .._trackable import Trackable, is_container, on_change
from .._variables import ResourceVariable, Variable
from .._wire import call
from .objects import GRAPH_KEY, Node, assign, children_of, holder_of, leading_to_values, tensors_of, walk

_KERNEL_NAMES = {"float16": "half", "float32": "float", "float64": "double"}

# The restorations that hold values for objects which do not exist yet.
_waiting: list["Restoration"] = []


class Restoration:
    def __init__(self, tensors: dict[str, Any], root: Trackable) -> None:
        if GRAPH_KEY not in tensors:
            raise op_error(
                "NotFoundError",
                f"Key {GRAPH_KEY} not found in checkpoint. Read it with tf.train.load_checkpoint.",
            )
        self.nodes = [Node(*node) for node in call("core.read_objects", tensors[GRAPH_KEY])]
        self.matched: set[int] = set()
        self.restored: dict[int, Any] = {}
        self._tensors, self._wanted = tensors, leading_to_values(self.nodes)
        # The objects that lack a child of their node's, perhaps inside a list or a dict.
        self._lacking = [(weakref.ref(root), 0)]
        self.advance()
        if self._lacking:
            # The newest has the last word.
            _waiting.append(self)
            _listen()

    def advance(self) -> bool:
        """Restores all that now matches, or after an error nothing. Gives whether anything still waits."""
        queue = [(owner, owner, number) for known, number in self._lacking if (owner := known()) is not None]
        owners = {id(owner): number for _, owner, number in queue}
        seen = {number for *_, number in queue}
        lacking, assignments = {}, []
        for thing, owner, number in queue:
            if number not in self.matched and (holder := holder_of(thing)) is not None:
                assignments += [(holder, self._fitting(holder, key)) for *_, key in self.nodes[number].values]
            children = children_of(thing)
            for name, child in self.nodes[number].children:
                if name not in children and child in self._wanted:
                    lacking[id(owner)] = weakref.ref(owner), owners[id(owner)]
                elif (
                    name in children
                    and child not in seen
                    and (child not in self.matched or is_container(children[name]))
                ):
                    seen.add(child)
                    is_owner = isinstance(children[name], Trackable)
                    owners |= {id(children[name]): child} if is_owner else {}
                    queue.append((children[name], children[name] if is_owner else owner, child))
        with DEFINITIONS["init_scope"]():
            for holder, tensors in assignments:
                assign(holder, tensors)
                self.restored[id(holder)] = holder
        self.matched |= seen
        self._lacking = list(lacking.values())
        return bool(lacking)

    def _fitting(self, holder: Any, stem: str) -> list[Any]:
        keys = {stem + ending: tensor for ending, tensor in tensors_of(holder).items()}
        for key, variable in keys.items():
            if (value := self._tensors.get(key)) is None:
                raise op_error("NotFoundError", f"Key {key} not found in checkpoint")
            if value.dtype is not variable.dtype:
                expected, original = (
                    _KERNEL_NAMES.get(it.dtype.name, it.dtype.name) for it in (variable, value)
                )
                message = (
                    f"tensor_name = {key}; expected dtype {expected} does not equal original dtype {original}"
                )
                raise op_error("InvalidArgumentError", message)
            if variable is holder and not variable.shape.is_compatible_with(value.shape):
                raise ValueError(
                    f"Received incompatible tensor with shape {value.shape} when attempting to restore "
                    f"variable with shape {variable.shape} and name {variable.name}."
                )
        return [self._tensors[key] for key in keys]


def _advance_all() -> None:
    """One that fails is dropped, so that its error is raised once."""
    current, _waiting[:] = list(_waiting), []
    try:
        while current:
            if (restoration := current.pop(0)).advance():
                _waiting.append(restoration)
    finally:
        _waiting.extend(current)
        _listen()


def _listen() -> None:
    on_change[:] = [_advance_all] if _waiting else []
    Variable._on_creation = _await_first_use if _waiting else None


class _Unused(ResourceVariable):
    """A new variable may be put into a list or a dict, which tells nobody. So its first use looks for it."""

    @property
    def _cell(self) -> bytes:  # type: ignore[override]
        self.__class__ = ResourceVariable  # type: ignore[assignment]
        _advance_all()
        return self._cell

    def __del__(self) -> None:
        self.__class__ = ResourceVariable  # type: ignore[assignment]
        self.__del__()


def _await_first_use(variable: Variable) -> None:
    if type(variable) is ResourceVariable:
        variable.__class__ = _Unused


@printed_in("checkpoint.checkpoint")
class CheckpointLoadStatus:
    """Tells how well a checkpoint fitted the objects that it was restored to."""

    def __init__(self, restoration: Restoration, root: Trackable) -> None:
        self._restoration, self._root = restoration, root

    def _unmatched(self) -> list[Any]:
        _advance_all()
        pairs = [(thing, holder_of(thing)) for thing, node in walk(self._root) if node.values]
        return [thing for thing, variable in pairs if id(variable) not in self._restoration.restored]

    def assert_existing_objects_matched(self) -> Self:
        """Raises unless every variable of the program was restored."""
        if unmatched := self._unmatched():
            raise AssertionError(
                f"Found {len(unmatched)} Python objects that were not bound to checkpointed values, likely "
                f"due to changes in the Python program. Showing {len(unmatched[:10])} of {len(unmatched)} "
                f"unmatched objects: {unmatched[:10]}"
            )
        return self

    def assert_consumed(self) -> Self:
        """Also raises unless every value of the checkpoint found its variable."""
        self.assert_existing_objects_matched()
        for number, node in enumerate(self._restoration.nodes):
            if node.values and number not in self._restoration.matched:
                path = node.values[0][2].partition("/.ATTRIBUTES")[0].replace("/", ".")
                raise AssertionError(
                    f"Unresolved object in checkpoint (root).{path}: attributes {{ {node.values[0][2]} }}"
                )
        return self

    def assert_nontrivial_match(self) -> Self:
        """Raises if nothing at all was matched."""
        if len(self._restoration.matched) <= 1:
            raise AssertionError(
                "Nothing except the root object matched a checkpointed value. Typically this means that the "
                "checkpoint does not match the Python program. The following objects have no matching "
                f"checkpointed value: {self._unmatched()}"
            )
        return self

    def expect_partial(self) -> Self:
        """Says that unused values are expected."""
        return self

    def run_restore_ops(self, session: Any = None) -> None:
        """Has no effect, since the values have been assigned."""

    initialize_or_restore = run_restore_ops


@printed_in("checkpoint.checkpoint")
class InitializationOnlyStatus:
    """What `restore(None)` gives."""

    def assert_consumed(self) -> NoReturn:
        raise AssertionError("No checkpoint specified (save_path=None); nothing is being restored.")

    assert_existing_objects_matched = assert_nontrivial_match = assert_consumed

    def expect_partial(self) -> Self:
        return self

    def initialize_or_restore(self, session: Any = None) -> None:
        """Has no effect, since variables have their first values."""
