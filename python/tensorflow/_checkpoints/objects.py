"""The graph of objects that a checkpoint holds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .._lookup import MutableHashTable
from .._missing import missing_name
from .._random import Generator
from .._trackable import Trackable, is_container, is_trackable
from .._variables import Variable

GRAPH_KEY = "_CHECKPOINTABLE_OBJECT_GRAPH"


class Node(NamedTuple):
    children: list[tuple[str, int]]
    # The name of each value, that of its variable, and its key among the tensors.
    values: list[tuple[str, str, str]]


def holder_of(thing: Any) -> Variable | MutableHashTable | None:
    """What holds an object's own value, if it has one."""
    inner = thing._value if hasattr(thing, "_should_act_as_resource_variable") else thing
    return inner if isinstance(inner, Variable | MutableHashTable) else None


def tensors_of(holder: Any) -> dict[str, Any]:
    """Its tensors, by what each adds to the value's key."""
    if isinstance(holder, Variable):
        return {"": holder}
    return dict(zip(("-keys", "-values"), holder.export(), strict=True))


def assign(holder: Any, tensors: list[Any]) -> None:
    if isinstance(holder, Variable):
        holder.assign(*tensors)
    else:
        holder.remove(holder.export()[0])
        holder.insert(*tensors)


def children_of(thing: Any) -> dict[str, Any]:
    if isinstance(thing, Trackable):
        return thing._trackable_children()
    if isinstance(thing, Generator):
        return {"_state_var": thing.state}
    if isinstance(thing, Variable | MutableHashTable):
        return {}
    if not is_container(thing):
        raise missing_name(f"A checkpoint of a {type(thing).__name__}")
    if not isinstance(thing, Mapping):
        pairs = [*zip(getattr(thing, "_fields", ()), thing, strict=False), *enumerate(thing)]
        return {str(name): item for name, item in pairs if is_trackable(item)}
    found = {key: item for key, item in thing.items() if is_trackable(item)}
    if any(not isinstance(key, str) and _holds_variable(item) for key, item in found.items()):
        raise ValueError(
            f"Unable to save the object {thing} (a dictionary wrapper constructed automatically on attribute "
            "assignment). The wrapped dictionary contains a non-string key which maps to a trackable "
            "object or mutable data structure."
        )
    return {key: found[key] for key in sorted(key for key in found if isinstance(key, str))}


def _holds_variable(thing: Any) -> bool:
    return not is_container(thing) or any(map(_holds_variable, children_of(thing).values()))


def walk(root: Any) -> list[tuple[Any, Node]]:
    """Each object once, breadth first. A value's key spells the first path that leads to it."""
    things, paths, numbers = [root], [""], {id(root): 0}
    nodes = []
    for thing, path in zip(things, paths, strict=True):
        children = []
        for name, child in children_of(thing).items():
            if numbers.setdefault(id(child), len(things)) == len(things):
                things.append(child)
                paths.append(f"{path}{name.replace('.', '..').replace('/', '.S')}/")
            children.append((name, numbers[id(child)]))
        holder = holder_of(thing)
        name, own = ("VARIABLE_VALUE", holder.name) if isinstance(holder, Variable) else ("table", "")
        value = name, own.partition(":")[0], f"{path or '/'}.ATTRIBUTES/{name}"
        nodes.append(Node(children, [] if holder is None else [value]))
    return list(zip(things, nodes, strict=True))


def leading_to_values(nodes: list[Node]) -> set[int]:
    """The numbers of the nodes from which a value can be reached."""
    parents: list[list[int]] = [[] for _ in nodes]
    for number, node in enumerate(nodes):
        for _, child in node.children:
            parents[child].append(number)
    waiting = [number for number, node in enumerate(nodes) if node.values]
    found = set(waiting)
    while waiting:
        new = set(parents[waiting.pop()]) - found
        found |= new
        waiting += new
    return found
