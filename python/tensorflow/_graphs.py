"""Graphs, their operations and sessions, and the scopes of `with` blocks."""

from typing import Any

from . import _nest
from ._generated import members
from ._missing import missing_members
from ._naming import printed_in
from ._operators import numpy_value
from ._records import AUTO_REUSE
from ._registry import export
from ._tensors import EagerTensor, checked_feeds
from ._wire import Object, call, stands_for


@printed_in("framework.ops")
@stands_for("Scope")
class Scope(Object):
    """What `tf.name_scope`, `tf.device` and the like return."""

    def __enter__(self) -> Any:
        return call("Scope.enter", self)

    def __exit__(self, *exception: object) -> None:
        call("Scope.exit", self)


@export("Graph")
@printed_in("framework.ops")
@stands_for("Graph")
class Graph(members.GraphMembers):
    """A computation that is described first and run later."""

    __getattr__ = missing_members("Graph")


@export("Operation")
@printed_in("framework.ops")
@stands_for("Operation")
class Operation(members.OperationMembers):
    """A node of a graph."""

    def run(self, feed_dict: Any = None, session: Any = None) -> None:
        """Runs the operation in the given session, or in the default one."""
        call("Operation.run", self, checked_feeds(feed_dict), session)

    __getattr__ = missing_members("Operation")

    def __str__(self) -> str:
        return str(call("core.node_def", self))

    def __repr__(self) -> str:
        return str(call("core.repr", self))


@export("compat.v1.Session")
@printed_in("client.session")
@stands_for("Session")
class Session(members.SessionMembers):
    """Runs a graph, and holds the values of its variables."""

    def run(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        """Computes the fetches, and returns NumPy values in their structure."""
        feeds = checked_feeds(feed_dict)
        reply = call("Session.run", self, _nest.plain(fetches), feeds, options, run_metadata)
        return _nest.restore(fetches, reply, _fetched)

    __getattr__ = missing_members("Session")

    def __enter__(self) -> "Session":
        call("Session.enter", self)
        return self

    def __exit__(self, *exception: object) -> None:
        call("Session.exit", self)


def _fetched(value: Any) -> Any:
    return _nest.map_structure(
        lambda leaf: numpy_value(leaf) if isinstance(leaf, EagerTensor) else leaf, value
    )


@export("compat.v1.VariableScope")
@printed_in("ops.variable_scope")
@stands_for("VariableScope")
class VariableScope(members.VariableScopeMembers):
    """The prefix and the defaults that `get_variable` uses."""

    @property
    def reuse(self) -> Any:
        """Whether it finds existing variables."""
        reuse = super().reuse
        return AUTO_REUSE if reuse == AUTO_REUSE.name else reuse

    __getattr__ = missing_members("VariableScope")
