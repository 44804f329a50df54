"""`tf.nest`: lists, tuples, named tuples and dicts, to any depth."""

import collections
import functools
from collections.abc import Callable, Iterable, Mapping, MappingView
from typing import Any

from ._extent import check_extent, shown
from ._registry import export
from ._wire import call, is_composite


@export("nest.is_nested")
def is_nested(seq: Any) -> bool:
    """Whether this is a structure rather than a leaf."""
    return _is_structure(type(seq))


_is_structure: Callable[[type], bool] = functools.lru_cache(
    lambda cls: issubclass(cls, list | tuple | Mapping | MappingView)
)


def children(structure: Any) -> list[Any]:
    """A dict's are in the order of its sorted keys, so that equal dicts flatten alike."""
    if type(structure) in (list, tuple) or not isinstance(structure, Mapping):
        return list(structure)
    return [structure[key] for key in sorted(structure)]


def rebuild(structure: Any, items: Iterable[Any]) -> Any:
    """A structure of the same class, with these children."""
    if type(structure) in (list, tuple):
        return type(structure)(items)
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
    if expand_composites:
        return [part for leaf in flatten(structure) for part in _parts(leaf)]
    if not is_nested(structure):
        return [structure]
    check_extent(structure)
    leaves: list[Any] = []
    _gather(structure, leaves)
    return leaves


def _parts(leaf: Any) -> list[Any]:
    return list(call("Composite.tensors", leaf)) if is_composite(leaf) else [leaf]


def _gather(structure: Any, leaves: list[Any]) -> None:
    for child in children(structure):
        if _is_structure(type(child)):
            _gather(child, leaves)
        else:
            leaves.append(child)


@export("nest.pack_sequence_as")
def pack_sequence_as(structure: Any, flat_sequence: Any, expand_composites: bool = False) -> Any:
    """The structure with these leaves in place of its own."""
    if isinstance(flat_sequence, Mapping):
        raise TypeError("flat_sequence must be a sequence")
    wanted = len(flatten(structure, expand_composites))
    if wanted != len(flat_sequence):
        raise ValueError(
            f"Could not pack sequence. Structure had {wanted} atoms, but flat_sequence had "
            f"{len(flat_sequence)} items.  Structure: {structure}, "
            f"flat_sequence: {shown(flat_sequence, str)}."
        )
    leaves = iter([flat_sequence[index] for index in range(wanted)])

    def replace(leaf: Any) -> Any:
        if expand_composites and is_composite(leaf):
            return call("Composite.rebuilt", leaf, [next(leaves) for _ in _parts(leaf)])
        return next(leaves)

    return _map_leaves(replace, structure)


def _map_leaves(function: Callable[[Any], Any], structure: Any) -> Any:
    if not is_nested(structure):
        return function(structure)
    return rebuild(structure, [_map_leaves(function, child) for child in children(structure)])


def layout(structure: Any, check_types: bool = True, expand_composites: bool = False) -> Any:
    """A hashable value that is equal for structures that differ only in their leaves."""
    check_extent(structure)
    return _layout(structure, check_types, expand_composites)


def _layout(structure: Any, check_types: bool, expand_composites: bool) -> Any:
    if expand_composites and is_composite(structure):
        return type(structure), len(_parts(structure))
    if not is_nested(structure):
        return None
    parts = tuple([_layout(child, check_types, expand_composites) for child in children(structure)])
    if isinstance(structure, Mapping):
        return tuple(sorted(structure)), parts
    return type(structure).__name__ if check_types else "", parts


@export("nest.assert_same_structure")
def assert_same_structure(
    nest1: Any, nest2: Any, check_types: bool = True, expand_composites: bool = False
) -> None:
    """Raises unless the two differ only in their leaves."""

    def differ(with_types: bool) -> bool:
        first, second = (layout(nest, with_types, expand_composites) for nest in (nest1, nest2))
        return bool(first != second)

    if differ(check_types):
        error = ValueError if differ(False) else TypeError
        raise error(
            "The two structures don't have the same nested structure.\n\n"
            f"First structure: type={type(nest1).__name__} str={nest1}\n\n"
            f"Second structure: type={type(nest2).__name__} str={nest2}"
        )


@export("nest.map_structure")
def map_structure(
    func: Callable[..., Any], *structure: Any, check_types: bool = True, expand_composites: bool = False
) -> Any:
    """Applies a function to the corresponding leaves of the structures."""
    if not structure:
        raise ValueError("Must provide at least one structure")
    if len(structure) == 1 and not expand_composites:
        check_extent(structure[0])
        return _map_leaves(func, structure[0])
    for other in structure[1:]:
        assert_same_structure(structure[0], other, check_types, expand_composites)
    leaves = [flatten(each, expand_composites) for each in structure]
    return pack_sequence_as(structure[0], list(map(func, *leaves)), expand_composites)


def plain(structure: Any) -> Any:
    """The structure in the classes that the core knows."""
    check_extent(structure)
    return _plain(structure)


def _plain(structure: Any) -> Any:
    if not is_nested(structure):
        return structure
    if isinstance(structure, Mapping):
        return {key: _plain(child) for key, child in structure.items()}
    items = [_plain(child) for child in structure]
    return tuple(items) if isinstance(structure, tuple) else items


def restore(original: Any, reply: Any, leaf: Callable[[Any], Any] = lambda value: value) -> Any:
    """Gives the core's reply to `plain(original)` the classes of the original."""
    if isinstance(original, Mapping):
        items = {key: restore(child, reply[key], leaf) for key, child in original.items()}
        return items if type(original) is dict else rebuild(original, children(items))
    if is_nested(original):
        return rebuild(original, [restore(*pair, leaf) for pair in zip(original, reply, strict=True)])
    return leaf(reply)
