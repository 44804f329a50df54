"""One trace of a `tf.function`."""

import inspect
from collections.abc import Callable
from typing import Any

from .. import _nest
from .._errors import op_error
from .._missing import missing_members
from .._naming import printed_in
from .._tensors import Tensor
from .._tracing.tensor_spec import TensorSpec, carried_spec
from .._tracing.traces import Traced, as_output, is_tensor
from .._wire import call, is_composite
from .signatures import Arguments, Literal, annotated, binding_error, cast, describe, type_of, types_of


@printed_in("eager.polymorphic_function.concrete_function")
class ConcreteFunction:
    """The graph that a function has for arguments of one signature."""

    def __init__(
        self,
        function: Callable[..., Any],
        parameters: inspect.Signature,
        example: Arguments,
        graph: Any,
        inputs: list[Any],
    ) -> None:
        self.name = f"__inference_{getattr(function, '__name__', 'function')}"
        self._parameters = parameters
        values = list(example.values())
        self._leaves = types_of(_nest.flatten(values), inputs)
        # Each argument's type, in the argument's structure.
        self._types: Arguments = dict(zip(example, _nest.pack_sequence_as(values, self._leaves), strict=True))
        self._traced = Traced(graph, inputs, self._run_python(function, inputs))

    def _bound(self, tensors: Any) -> inspect.BoundArguments:
        """The arguments, with these where tensors and variables go."""
        remaining = iter(tensors)
        leaves = [leaf.value if isinstance(leaf, Literal) else next(remaining) for leaf in self._leaves]
        values = _nest.pack_sequence_as(list(self._types.values()), leaves)
        return inspect.BoundArguments(self._parameters, dict(zip(self._types, values, strict=True)))

    def _run_python(self, function: Callable[..., Any], inputs: Any) -> Any:
        bound = self._bound(inputs)
        result = function(*bound.args, **bound.kwargs)

        def output(value: Any) -> Any:
            try:
                return as_output(value)
            except (TypeError, ValueError):
                raise TypeError(
                    "To be compatible with tf.function, Python functions must return zero or more Tensors or "
                    f"ExtensionTypes or None values; in compilation of {inspect.unwrap(function)}, found "
                    f"return value of type {type(value).__name__}, which is not a Tensor or ExtensionType."
                ) from None

        return _nest.map_structure(output, result)

    def _call_with(self, arguments: Arguments) -> Any:
        """Runs the graph on arguments that are known to fit."""
        leaves = _nest.flatten(list(arguments.values()))
        return self._traced(*[leaf for leaf in leaves if is_tensor(leaf) or is_composite(leaf)])

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            given = self._parameters.bind_partial(*arguments, **keywords).arguments
            for name, types in self._types.items():
                if name not in given and not all(isinstance(leaf, Literal) for leaf in _nest.flatten(types)):
                    raise TypeError(f"missing a required argument: {name!r}")
            fitted = {name: cast(given[name], types) for name, types in self._types.items() if name in given}
        except (TypeError, ValueError) as error:
            if keywords or not self._fits_flat(arguments):
                raise binding_error(error, arguments, keywords, self.function_type) from None
            return self._traced(*arguments)
        return self._call_with(fitted)

    def _fits_flat(self, arguments: Any) -> bool:
        """TensorFlow also takes the graph's inputs alone, and checks nothing of them but their dtypes."""
        inputs = self._traced.inputs
        if len(arguments) != len(inputs) or not all(isinstance(it, Tensor) for it in (*arguments, *inputs)):
            return False
        for index, (given, wanted) in enumerate(zip(arguments, inputs, strict=True)):
            if given.dtype is not wanted.dtype:
                message = (
                    f"cannot compute {self.name} as input #{index}(zero-based) was expected to be a "
                    f"{wanted.dtype.name} tensor but is a {given.dtype.name} tensor"
                )
                raise op_error("InvalidArgumentError", message) from None
        return True

    @property
    def graph(self) -> Any:
        return self._traced.graph

    @property
    def inputs(self) -> list[Any]:
        inputs = _nest.flatten(self._traced.inputs, expand_composites=True)
        return [given if isinstance(given, Tensor) else given.handle for given in inputs]

    @property
    def outputs(self) -> list[Any]:
        return _nest.flatten(call("Trace.outputs", self._traced.trace), expand_composites=True)

    @property
    def structured_outputs(self) -> Any:
        return self._traced.with_outputs(call("Trace.outputs", self._traced.trace))

    @property
    def output_shapes(self) -> Any:
        return _nest.map_structure(lambda output: getattr(output, "shape", None), self.structured_outputs)

    @property
    def output_dtypes(self) -> Any:
        return _nest.map_structure(lambda output: getattr(output, "dtype", None), self.structured_outputs)

    @property
    def variables(self) -> tuple[Any, ...]:
        return tuple(call("Trace.variables", self._traced.trace))

    @property
    def trainable_variables(self) -> tuple[Any, ...]:
        return tuple(variable for variable in self.variables if variable.trainable)

    @property
    def structured_input_signature(self) -> tuple[Any, Any]:
        def shown(given: Any, own: Any) -> Any:
            if is_composite(given):
                return carried_spec(given)
            return TensorSpec.from_tensor(given) if isinstance(given, Tensor) else own

        types = (leaf for leaf in self._leaves if not isinstance(leaf, Literal))
        bound = self._bound(map(shown, self._traced.inputs, types))
        return bound.args, bound.kwargs

    @property
    def function_type(self) -> str:
        return f"{annotated(self._parameters, self._types)} -> {self._output_type()}"

    def _output_type(self) -> str:
        result = self._traced.result
        return "NoneTensorSpec()" if result is None else describe(_nest.map_structure(type_of, result))

    def pretty_printed_signature(self) -> str:
        kinds = {name: parameter.kind.name for name, parameter in self._parameters.parameters.items()}
        inputs = "".join(
            f"  {name} ({kinds[name]}): {describe(types)}\n" for name, types in self._types.items()
        )
        captures = [f"{id(variable)}: {TensorSpec([], 'resource')}" for variable in self.variables]
        outputs = f"Output Type:\n  {self._output_type()}\n"
        return f"Input Parameters:\n{inputs}{outputs}Captures:\n  " + "\n  ".join(captures or ["None"])

    __getattr__ = missing_members("ConcreteFunction")

    def __str__(self) -> str:
        return f"ConcreteFunction {self.pretty_printed_signature()}"

    def __repr__(self) -> str:
        return f"<ConcreteFunction {self.function_type} at 0x{id(self):X}>"
