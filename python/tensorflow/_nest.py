"""`tf.nest`: lists, tuples, named tuples and dicts, to any depth."""

import collections
import functools
from collections.abc import Callable, Iterable, Mapping, MappingView
from typing import Any

from ._registry import export


@export("nest.is_nested")
def is_nested(seq: Any) -> bool:
    """Whether this is a structure rather than a leaf."""
    cls: type = type(seq)
    return _is_structure(cls)


@functools.lru_cache
def _is_structure(cls: type) -> bool:
    return issubclass(cls, list | tuple | Mapping | MappingView)


def children(structure: Any) -> list[Any]:
    """A dict's are in the order of its sorted keys, so that equal dicts flatten alike."""
    return (
        [structure[key] for key in sorted(structure)] if isinstance(structure, Mapping) else list(structure)
    )


def rebuild(structure: Any, items: Iterable[Any]) -> Any:
    """A structure of the same class, with these children."""
    if isinstance(structure, Mapping):
        by_key = dict(zip(sorted(structure), items, strict=True))
        pairs = [(key, by_key[key]) for key in structure]
        if isinstance(structure, collections.defaultdict):
            return type(structure)(structure.default_factory, pairs)
        return type(structure)(pairs)  # type: ignore[call-arg]
    if isinstance(structure, MappingView):
        return list(items)
    return type(structure)(*items) if hasattr(structure, "_fields") else type(structure)(items)


@export("nest.flatten")
def flatten(structure: Any, expand_composites: bool = False) -> list[Any]:
    """The leaves of a structure, in order."""
    if not is_nested(structure):
        return [structure]
    return [leaf for child in children(structure) for leaf in flatten(child)]


@export("nest.pack_sequence_as")
def pack_sequence_as(structure: Any, flat_sequence: Any, expand_composites: bool = False) -> Any:
    """The structure with these leaves in place of its own."""
    wanted = len(flatten(structure))
    if wanted != len(flat_sequence):
        raise ValueError(
            f"Could not pack sequence. Structure had {wanted} atoms, but flat_sequence had "
            f"{len(flat_sequence)} items.  Structure: {structure}, flat_sequence: {flat_sequence}."
        )
    leaves = iter(flat_sequence)

    return map_leaves(lambda _: next(leaves), structure)


def map_leaves(function: Callable[[Any], Any], structure: Any) -> Any:
    if not is_nested(structure):
        return function(structure)
    return rebuild(structure, [map_leaves(function, child) for child in children(structure)])


def layout(structure: Any, check_types: bool = True) -> Any:
    """A hashable value that is equal for structures that differ only in their leaves."""
    if not is_nested(structure):
        return None
    parts = tuple(layout(child, check_types) for child in children(structure))
    if isinstance(structure, Mapping):
        return tuple(sorted(structure)), parts
    return type(structure).__name__ if check_types else "", parts


@export("nest.assert_same_structure")
def assert_same_structure(
    nest1: Any, nest2: Any, check_types: bool = True, expand_composites: bool = False
) -> None:
    """Raises unless the two differ only in their leaves."""
    if layout(nest1, check_types) != layout(nest2, check_types):
        error = TypeError if layout(nest1, False) == layout(nest2, False) else ValueError
        raise error(
            "The two structures don't have the same nested structure.\n\n"
            f"First structure: type={type(nest1).__name__} str={nest1}\n\n"
            f"Second structure: type={type(nest2).__name__} str={nest2}"
        )


@export("nest.map_structure")
def map_structure(func: Callable[..., Any], *structure: Any, check_types: bool = True) -> Any:
    """Applies a function to the corresponding leaves of the structures."""
    if len(structure) == 1:
        return map_leaves(func, structure[0])
    for other in structure[1:]:
        assert_same_structure(structure[0], other, check_types)
    return pack_sequence_as(structure[0], list(map(func, *map(flatten, structure))))


def plain(structure: Any) -> Any:
    """The structure in the classes that the core knows."""
    if isinstance(structure, Mapping):
        return {key: plain(child) for key, child in structure.items()}
    if not is_nested(structure):
        return structure
    items = [plain(child) for child in structure]
    return tuple(items) if isinstance(structure, tuple) else items


def restore(original: Any, reply: Any, leaf: Callable[[Any], Any] = lambda value: value) -> Any:
    """Gives the core's reply to `plain(original)` the classes of the original."""
    if isinstance(original, Mapping):
        items = {key: restore(child, reply[key], leaf) for key, child in original.items()}
        return items if type(original) is dict else rebuild(original, children(items))
    if is_nested(original):
        return rebuild(original, [restore(*pair, leaf) for pair in zip(original, reply, strict=True)])
    return leaf(reply)
