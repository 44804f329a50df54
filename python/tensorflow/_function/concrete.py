"""One trace of a `tf.function`."""

import inspect
from collections.abc import Callable
from typing import Any

from .. import _nest
from .._errors import op_error
from .._missing import missing_members
from .._naming import printed_in
from .._tensors import Tensor
from .._tracing.tensor_spec import TensorSpec
from .._tracing.traces import as_output, trace
from .._wire import call
from .signatures import Arguments, Literal, Signature, annotated, binding_error, cast, describe, type_of


@printed_in("eager.polymorphic_function.concrete_function")
class ConcreteFunction:
    """The graph that a function has for arguments of one signature."""

    def __init__(
        self,
        function: Callable[..., Any],
        parameters: inspect.Signature,
        example: Arguments,
        signature: Signature,
    ) -> None:
        self.name = f"__inference_{getattr(function, '__name__', 'function')}"
        self._parameters = parameters
        self._signature = signature
        # Each argument's type, in the argument's structure.
        packed = _nest.pack_sequence_as(list(example.values()), signature.leaves)
        self._types: Arguments = dict(zip(example, packed, strict=True))
        specs = [TensorSpec.from_spec(spec, spec.name or name) for name, spec in self._named_specs()]
        self._traced = trace(lambda *inputs: self._run_python(function, inputs), specs)

    def _named_specs(self) -> list[tuple[str, TensorSpec]]:
        named: list[tuple[str, Any]] = []
        for name, types in self._types.items():
            match self._parameters.parameters[name].kind:
                case inspect.Parameter.VAR_POSITIONAL:
                    named += [(f"{name}_{index}", part) for index, part in enumerate(types)]
                case inspect.Parameter.VAR_KEYWORD:
                    named += sorted(types.items())
                case _:
                    named.append((name, types))
        return [
            (name, leaf)
            for name, types in named
            for leaf in _nest.flatten(types)
            if isinstance(leaf, TensorSpec)
        ]

    def _bound(self, tensors: Any) -> inspect.BoundArguments:
        """The arguments, with these where tensors go."""
        remaining = iter(tensors)
        leaves = [
            leaf.value if isinstance(leaf, Literal) else next(remaining) for leaf in self._signature.leaves
        ]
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
        return self._traced(
            *[leaf for leaf in _nest.flatten(list(arguments.values())) if isinstance(leaf, Tensor)]
        )

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            given = self._parameters.bind_partial(*arguments, **keywords).arguments
            for name, types in self._types.items():
                if name not in given and any(isinstance(leaf, TensorSpec) for leaf in _nest.flatten(types)):
                    raise TypeError(f"missing a required argument: {name!r}")
            fitted = {name: cast(given[name], types) for name, types in self._types.items() if name in given}
        except (TypeError, ValueError) as error:
            raise self._refusal(error, arguments, keywords) from None
        return self._call_with(fitted)

    def _refusal(self, cause: Exception, arguments: Any, keywords: Any) -> Exception:
        """TensorFlow hands a flat list of tensors to the graph even so, which then objects to a dtype."""
        if not keywords and len(arguments) == len(self.inputs):
            for index, (given, wanted) in enumerate(zip(arguments, self.inputs, strict=True)):
                if isinstance(given, Tensor) and given.dtype is not wanted.dtype:
                    message = (
                        f"cannot compute {self.name} as input #{index}(zero-based) was expected to be a "
                        f"{wanted.dtype.name} tensor but is a {given.dtype.name} tensor"
                    )
                    return op_error("InvalidArgumentError", message)
        return binding_error(cause, arguments, keywords, self.function_type)

    @property
    def graph(self) -> Any:
        return self._traced.graph

    @property
    def inputs(self) -> list[Any]:
        return list(self._traced.inputs)

    @property
    def outputs(self) -> list[Any]:
        return list(call("Trace.outputs", self._traced.trace))

    @property
    def structured_outputs(self) -> Any:
        return self._traced.with_outputs(self.outputs)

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
        bound = self._bound(TensorSpec.from_tensor(tensor) for tensor in self.inputs)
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
