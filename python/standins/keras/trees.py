"""Stands in for `optree`: the functions that `keras.tree` is built on."""

import collections
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..refusals import refuse_others

__version__ = "0.20.0"
__path__: list[str] = []

IsLeaf = Callable[[Any], bool] | None


class _Kind(NamedTuple):
    # Gives the children, what else it takes to rebuild the node, and perhaps each child's key.
    flatten: Callable[[Any], tuple[Any, ...]]
    unflatten: Callable[[Any, list[Any]], Any]


def _sorted_keys(keys: Iterable[Any]) -> list[Any]:
    try:
        return sorted(keys)
    except TypeError:
        return sorted(keys, key=lambda key: (f"{type(key).__module__}.{type(key).__qualname__}", key))


def _flatten_dict(node: dict[Any, Any]) -> tuple[Any, ...]:
    keys = _sorted_keys(node)
    return [node[key] for key in keys], (keys, list(node), getattr(node, "default_factory", None)), keys


def _unflatten_dict(data: tuple[Any, ...], children: list[Any]) -> dict[Any, Any]:
    by_key = dict(zip(data[0], children, strict=True))
    return {key: by_key[key] for key in data[1]}


_KINDS: dict[type, _Kind] = {
    tuple: _Kind(lambda node: (node, None), lambda _, children: tuple(children)),
    list: _Kind(lambda node: (node, None), lambda _, children: children),
    dict: _Kind(_flatten_dict, _unflatten_dict),
    collections.defaultdict: _Kind(
        _flatten_dict,
        lambda data, children: collections.defaultdict(data[2], _unflatten_dict(data, children)),
    ),
    collections.OrderedDict: _Kind(
        lambda node: (node.values(), list(node), list(node)),
        lambda keys, children: collections.OrderedDict(zip(keys, children, strict=True)),
    ),
    collections.deque: _Kind(
        lambda node: (node, node.maxlen), lambda most, children: collections.deque(children, most)
    ),
}
_NAMED_TUPLE = _Kind(lambda node: (node, type(node)), lambda cls, children: cls(*children))
_NONE = _Kind(lambda _: ((), None), lambda _, children: None)
_DICTS = (dict, collections.defaultdict, collections.OrderedDict)
_BUILT_IN = frozenset(_KINDS)
_REGISTERED: dict[str, dict[type, _Kind]] = collections.defaultdict(lambda: dict(_KINDS))


def register_pytree_node(cls: type, flatten_func: Any, unflatten_func: Any, *, namespace: str) -> type:
    if cls in _REGISTERED[namespace]:
        raise ValueError(f"PyTree type {cls!r} is already registered in namespace {namespace!r}.")
    _REGISTERED[namespace][cls] = _Kind(flatten_func, unflatten_func)
    return cls


def register_pytree_node_class(cls: Any, *, namespace: str) -> type:
    return register_pytree_node(
        cls, lambda node: node.tree_flatten(), cls.tree_unflatten, namespace=namespace
    )


def _kind_of(node: Any, is_leaf: IsLeaf, none_is_leaf: bool, namespace: str) -> _Kind | None:
    if is_leaf is not None and is_leaf(node):
        return None
    if node is None:
        return None if none_is_leaf else _NONE
    kind = _REGISTERED[namespace].get(type(node))
    return _NAMED_TUPLE if kind is None and isinstance(node, tuple) and hasattr(node, "_fields") else kind


class PyTreeSpec:
    """A structure without its leaves."""

    def __init__(self, node: Any, leaves: list[Any], options: tuple[IsLeaf, bool, str]) -> None:
        self._kind, self._type, self._children = _kind_of(node, *options), type(node), []
        start = len(leaves)
        if self._kind is None:
            leaves.append(node)
        else:
            children, self._data, *keys = self._kind.flatten(node)
            self._children = [PyTreeSpec(child, leaves, options) for child in children]
            self._keys = list(keys[0] if keys and keys[0] is not None else range(len(self._children)))
        self.num_leaves = len(leaves) - start

    @property
    def num_nodes(self) -> int:
        return 1 + sum(child.num_nodes for child in self._children)

    def _filled(self, leaves: Iterator[Any]) -> Any:
        if self._kind is None:
            return next(leaves)
        return self._kind.unflatten(self._data, [child._filled(leaves) for child in self._children])

    def paths(self) -> list[tuple[Any, ...]]:
        if self._kind is None:
            return [()]
        return [
            (key, *path)
            for key, child in zip(self._keys, self._children, strict=True)
            for path in child.paths()
        ]

    def flatten_up_to(self, tree: Any) -> list[Any]:
        if self._kind is None:
            return [tree]
        pairs = zip(self._children, self._matching_children(self._kind, tree), strict=True)
        return [leaf for spec, child in pairs for leaf in spec.flatten_up_to(child)]

    def _matching_children(self, kind: _Kind, tree: Any) -> list[Any]:
        if self._type in _DICTS:
            if type(tree) not in _DICTS:
                raise ValueError(
                    "Expected an instance of dict, collections.OrderedDict, or collections.defaultdict, "
                    f"got {tree!r}."
                )
            if set(tree) != set(self._keys):
                raise ValueError(
                    f"dictionary key mismatch; expected key(s): {self._keys}, got key(s): "
                    f"{_sorted_keys(tree)}."
                )
            return [tree[key] for key in self._keys]
        is_custom = self._type not in _BUILT_IN and kind not in (_NAMED_TUPLE, _NONE)
        if type(tree) is not self._type:
            if is_custom:
                raise ValueError(
                    f"Custom node type mismatch; expected type: {self._type}, got type: {type(tree)}; "
                    f"value: {tree!r}."
                )
            raise ValueError(f"Expected an instance of {self._type.__name__}, got {tree!r}.")
        children, data, *_ = kind.flatten(tree)
        if is_custom and data != self._data:
            raise ValueError(
                f"Mismatch custom node data; expected: {self._data!r}, got: {data!r}; value: {tree!r}."
            )
        if len(children := list(children)) != len(self._children):
            name = "Custom type" if is_custom else self._type.__name__
            raise ValueError(
                f"{name} arity mismatch; expected: {len(self._children)}, got: {len(children)}; {name}: "
                f"{tree!r}."
            )
        return children


def tree_is_leaf(
    tree: Any, is_leaf: IsLeaf = None, *, none_is_leaf: bool = False, namespace: str = ""
) -> bool:
    return _kind_of(tree, is_leaf, none_is_leaf, namespace) is None


def tree_flatten(
    tree: Any, is_leaf: IsLeaf = None, *, none_is_leaf: bool = False, namespace: str = ""
) -> tuple[list[Any], PyTreeSpec]:
    leaves: list[Any] = []
    return leaves, PyTreeSpec(tree, leaves, (is_leaf, none_is_leaf, namespace))


def tree_unflatten(treespec: PyTreeSpec, leaves: Iterable[Any]) -> Any:
    if len(leaves := list(leaves)) != treespec.num_leaves:
        amount = "few" if len(leaves) < treespec.num_leaves else "many"
        raise ValueError(
            f"Too {amount} leaves for PyTreeSpec; expected: {treespec.num_leaves}, got: {len(leaves)}."
        )
    return treespec._filled(iter(leaves))


def tree_flatten_with_path(tree: Any, **options: Any) -> tuple[list[tuple[Any, ...]], list[Any], PyTreeSpec]:
    leaves, spec = tree_flatten(tree, **options)
    return spec.paths(), leaves, spec


def tree_paths(tree: Any, **options: Any) -> list[tuple[Any, ...]]:
    return tree_flatten(tree, **options)[1].paths()


def tree_map(func: Callable[..., Any], tree: Any, *rests: Any, **options: Any) -> Any:
    leaves, spec = tree_flatten(tree, **options)
    return spec._filled(
        iter([func(*given) for given in zip(leaves, *map(spec.flatten_up_to, rests), strict=True)])
    )


__getattr__ = refuse_others("optree")
