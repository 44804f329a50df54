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
from .._tensors import EagerTensor
from .._tracing.tensor_spec import Spec, for_core
from .._wire import Object, call
from .concrete import ConcreteFunction
from .signatures import Arguments, Literal, annotated, binding_error, cast, is_input, with_tensors

# The packages whose functions may ask for XLA, and are then traced as usual.
COMPILING_LIBRARIES: set[str] = set()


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
    for name, value in experimental.items():
        if not name.startswith("experimental_"):
            raise TypeError(f"function() got an unexpected keyword argument {name!r}")
        if value:
            raise missing_argument(name, "tf.function")

    def decorate(body: Any) -> Function:
        if jit_compile and getattr(body, "__module__", "").partition(".")[0] not in COMPILING_LIBRARIES:
            raise missing_argument("jit_compile", "tf.function")
        return Function(body, input_signature, autograph, reduce_retracing)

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
        self._cache = call("core.trace_cache", reduce_retracing)
        self._concretes: dict[Object, ConcreteFunction] = {}
        self._kept: list[ConcreteFunction] = []
        self._trace_count = 0
        # Only Python knows which of its values are equal, so the core gets a number for each.
        self._numbers: dict[Hashable, int] = {}
        # The commonest call gives an eager tensor for each parameter, and needs no binding.
        kinds = [parameter.kind for parameter in self._parameters.parameters.values()]
        self._arity = len(kinds) if all(kind < inspect.Parameter.VAR_POSITIONAL for kind in kinds) else None
        self._flat_layout = self._number(_nest.layout([None] * len(kinds)))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy traces anew."""
        options = self.input_signature, self._autograph, self._reduces_retracing
        return Function, (self.python_function, *options)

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
        is_flat = not keywords and len(arguments) == self._arity
        if is_flat and all(type(it) is EagerTensor for it in arguments):
            known = call("TraceCache.find", self._cache, [self._flat_layout, *arguments], True)
            if known is not None:
                return self._concretes[known]._traced(*arguments)
        given = self._bind(arguments, keywords)
        return self._concrete(given, is_called=True)._call_with(given)

    def get_concrete_function(self, *arguments: Any, **keywords: Any) -> ConcreteFunction:
        """The trace for these arguments, where a `TensorSpec` can stand for a tensor."""
        if self.input_signature is not None and not arguments and not keywords:
            arguments = self.input_signature
        return self._concrete(self._bind(arguments, keywords), is_called=False)

    __getattr__ = missing_members("Function")

    def experimental_get_tracing_count(self) -> int:
        return self._trace_count

    def pretty_printed_concrete_signatures(self) -> str:
        return "\n\n".join(concrete.pretty_printed_signature() for concrete in self._kept)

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

    def _number(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def _concrete(self, given: Arguments, is_called: bool) -> ConcreteFunction:
        example = {**given, **self._declared}
        values = list(example.values())
        key = [self._number(_nest.layout(values))]
        key += [for_core(it) if is_input(it) else self._number(Literal(it)) for it in _nest.flatten(values)]
        if (known := call("TraceCache.find", self._cache, key, is_called)) is None:
            self._trace(example, key)
            known = call("TraceCache.find", self._cache, key, is_called)
        return self._concretes[known]

    def _trace(self, example: Arguments, key: list[Any]) -> None:
        function = _reporting(converted(self.python_function)) if self._autograph else self.python_function
        runs: list[ConcreteFunction] = []

        def body(graph: Any, inputs: list[Any]) -> list[Any]:
            self._trace_count += 1
            runs.append(ConcreteFunction(function, self._parameters, example, graph, inputs))
            return runs[-1]._traced.outputs()

        traces = call("TraceCache.add", self._cache, key, [None, *self._names(example)], body)
        for concrete, trace in zip(runs, traces, strict=True):
            concrete._traced.trace = trace
            self._concretes[trace] = concrete
        self._kept.append(runs[-1])

    def _names(self, arguments: Arguments) -> list[str]:
        """A name for each leaf of the arguments."""
        named: list[tuple[str, Any]] = []
        for name, value in arguments.items():
            match self._parameters.parameters[name].kind:
                case inspect.Parameter.VAR_POSITIONAL:
                    named += [(f"{name}_{index}", part) for index, part in enumerate(value)]
                case inspect.Parameter.VAR_KEYWORD:
                    named += [(keyword, value[keyword]) for keyword in sorted(value)]
                case _:
                    named.append((name, value))
        return [name for name, value in named for _ in _nest.flatten(value)]


class _Methods(dict[Function, Function]):
    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of an instance has its own variables, so it traces anew."""
        return _Methods, ()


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
    invalid = [leaf for leaf in _nest.flatten(specs) if not isinstance(leaf, Spec)]
    if invalid:
        raise TypeError(
            "input_signature must be a possibly nested sequence of TensorSpec objects, got invalid args "
            f"{invalid} with types {[type(leaf) for leaf in invalid]}."
        )
    return tuple(specs)
