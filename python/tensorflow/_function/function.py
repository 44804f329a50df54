"""`tf.function`: traces a Python function once for each signature, and then runs the graph instead."""

import functools
import inspect
import types
from collections.abc import Callable, Hashable
from typing import Any

from .. import _nest
from .._autograph.conversion import converted
from .._autograph.user_errors import mention_user_code
from .._behavior import behavior
from .._extent import shown
from .._missing import missing_argument, missing_members
from .._naming import printed_in
from .._registry import export
from .._tensors import EagerTensor, SymbolicTensor
from .._tracing.tensor_spec import TensorSpec
from .._wire import call
from .concrete import ConcreteFunction
from .signatures import Arguments, Signature, annotated, binding_error, cast, with_tensors


@export("config.run_functions_eagerly", "config.experimental_run_functions_eagerly")
def run_functions_eagerly(run_eagerly: bool) -> None:
    """Makes every `tf.function` run as plain Python, for debugging."""
    behavior.functions_run_eagerly = bool(run_eagerly)


@export("config.functions_run_eagerly")
def functions_run_eagerly() -> bool:
    """What `run_functions_eagerly` last set."""
    return behavior.functions_run_eagerly


@export("function")
def function(
    func: Any = None,
    input_signature: Any = None,
    autograph: bool = True,
    jit_compile: bool | None = None,
    reduce_retracing: bool = False,
    **experimental: Any,
) -> Any:
    """Makes a callable that traces the function into a graph, once for each kind of arguments."""
    for name, value in {"jit_compile": jit_compile, **experimental}.items():
        if name != "jit_compile" and not name.startswith("experimental_"):
            raise TypeError(f"function() got an unexpected keyword argument {name!r}")
        if value:
            raise missing_argument(name, "tf.function")
    decorate = functools.partial(
        Function, input_signature=input_signature, autograph=autograph, reduce_retracing=reduce_retracing
    )
    return decorate if func is None else decorate(func)


@printed_in("eager.polymorphic_function.polymorphic_function")
class Function:
    """A Python function and its traces."""

    def __init__(
        self, python_function: Any, input_signature: Any, autograph: bool, reduce_retracing: bool
    ) -> None:
        if not callable(python_function):
            raise TypeError(f"{shown(python_function)} is not a callable object")
        functools.update_wrapper(self, python_function, updated=())
        self.python_function = python_function
        self.input_signature = _checked_signature(input_signature)
        self._autograph = autograph
        self._reduces_retracing = reduce_retracing
        self._parameters = inspect.signature(python_function)
        self._traces: dict[Signature, ConcreteFunction] = {}
        # The commonest call gives an eager tensor for each parameter. It finds its trace here, unbound.
        self._by_specs: dict[Hashable, ConcreteFunction] = {}
        kinds = [parameter.kind for parameter in self._parameters.parameters.values()]
        self._arity = len(kinds) if all(kind < inspect.Parameter.VAR_POSITIONAL for kind in kinds) else None
        self._trace_count = 0
        # A first trace whose variables get their first values from its arguments, until it has run.
        self._initializing: ConcreteFunction | None = None
        self._open_signatures: set[Signature] = set()

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        """Each instance has its own traces of a method. It keeps them, so that they go when it does."""
        if instance is None:
            return self
        methods = vars(instance).setdefault("_tf_functions", _Methods())
        if self not in methods:
            bound = types.MethodType(self.python_function, instance)
            methods[self] = Function(bound, self.input_signature, self._autograph, self._reduces_retracing)
        return methods[self]

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if behavior.functions_run_eagerly:
            return self.python_function(*arguments, **keywords)
        specs = None if keywords or len(arguments) != self._arity else _specs_of_eager(arguments)
        if (known := self._by_specs.get(specs)) is not None:
            return known._traced(*arguments)
        given = self._bind(arguments, keywords)
        concrete = self._concrete(given, exact=False)
        if specs is not None:
            self._by_specs[specs] = concrete
        initializing, self._initializing = self._initializing, None
        return (initializing or concrete)._call_with(given)

    def get_concrete_function(self, *arguments: Any, **keywords: Any) -> ConcreteFunction:
        """The trace for these arguments, where a `TensorSpec` can stand for a tensor."""
        if self.input_signature is not None and not arguments and not keywords:
            arguments = self.input_signature
        return self._concrete(self._bind(arguments, keywords), exact=True)

    __getattr__ = missing_members("Function")

    def experimental_get_tracing_count(self) -> int:
        return self._trace_count

    def pretty_printed_concrete_signatures(self) -> str:
        return "\n\n".join(concrete.pretty_printed_signature() for concrete in self._traces.values())

    @functools.cached_property
    def _declared(self) -> Arguments:
        """The spec that `input_signature` gives to each parameter."""
        if self.input_signature is None:
            return {}
        declared = self._parameters.bind_partial(*self.input_signature).arguments
        for name, parameter in self._parameters.parameters.items():
            is_required = parameter.default is parameter.empty and not parameter.kind.name.startswith("VAR_")
            if is_required and name not in declared:
                raise TypeError(f"input_signature missing type constraint for {name}")
        return declared

    def _bind(self, arguments: Any, keywords: Any) -> Arguments:
        declared = self._declared
        try:
            bound = self._parameters.bind(*arguments, **keywords)
            bound.apply_defaults()
            return {
                name: cast(value, declared[name])
                if name in declared
                else _nest.map_structure(with_tensors, value)
                for name, value in bound.arguments.items()
            }
        except (TypeError, ValueError) as error:
            expected = annotated(self._parameters, declared, "<captured_default_value>")
            raise binding_error(error, arguments, keywords, expected) from None

    def _concrete(self, given: Arguments, exact: bool) -> ConcreteFunction:
        signature = Signature.of({**given, **self._declared})
        if (known := self._traces.get(signature)) is not None:
            return known
        if not exact:
            for general, concrete in self._traces.items():
                if signature.fits(general):
                    return concrete
        if self._reduces_retracing:
            signature = functools.reduce(Signature.relaxed_to, self._traces, signature)
        concrete = self._traces[signature] = self._trace(given, signature)
        return concrete

    def _trace(self, given: Arguments, signature: Signature) -> ConcreteFunction:
        """A first trace that makes variables is followed by one that must find them made."""
        if signature in self._open_signatures:
            raise RecursionError("A tf.function cannot call itself with tensors: its trace would never end.")
        was_allowed, outer_created = behavior.may_create_variables, behavior.created_variables
        created = behavior.created_variables = []
        self._open_signatures.add(signature)
        try:
            behavior.may_create_variables = was_allowed and not self._traces
            first = self._trace_once(given, signature)
            if not created:
                return first
            behavior.may_create_variables = False
            second = self._trace_once(given, signature)
            self._initializing = None if all(map(_has_a_value, created)) else first
            return second
        finally:
            behavior.may_create_variables, behavior.created_variables = was_allowed, outer_created
            if outer_created is not None:
                outer_created += created
            self._open_signatures.discard(signature)

    def _trace_once(self, given: Arguments, signature: Signature) -> ConcreteFunction:
        self._trace_count += 1
        body = _reporting(converted(self.python_function)) if self._autograph else self.python_function
        return ConcreteFunction(body, self._parameters, given, signature)


class _Methods(dict[Function, Function]):
    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of an instance has its own variables, so it traces anew."""
        return _Methods, ()


def _specs_of_eager(arguments: tuple[Any, ...]) -> Hashable:
    if any(type(argument) is not EagerTensor for argument in arguments):
        return None
    return tuple([(tensor.dtype, tensor.shape) for tensor in arguments])


def _has_a_value(variable: Any) -> bool:
    """A graph's variable counts as having one, since its initializer is the session's business."""
    with call("core.eagerly"):
        return isinstance(variable.handle, SymbolicTensor) or bool(
            call("raw_ops.VarIsInitializedOp", variable.handle)
        )


def _reporting(body: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(body)
    def run(*arguments: Any, **keywords: Any) -> Any:
        try:
            return body(*arguments, **keywords)
        except Exception as error:
            mention_user_code(error)
            raise

    return run


def _checked_signature(specs: Any) -> tuple[Any, ...] | None:
    if specs is None:
        return None
    if not isinstance(specs, list | tuple):
        raise TypeError(f"input_signature must be either a tuple or a list, got {type(specs)}.")
    invalid = [leaf for leaf in _nest.flatten(specs) if not isinstance(leaf, TensorSpec)]
    if invalid:
        raise TypeError(
            "input_signature must be a possibly nested sequence of TensorSpec objects, got invalid args "
            f"{invalid} with types {[type(leaf) for leaf in invalid]}."
        )
    return tuple(specs)
