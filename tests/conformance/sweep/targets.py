"""Finds every public function, class, method, property and operator, and writes a call of each."""

import enum
import inspect
from dataclasses import dataclass

import tensorflow as tf

from . import values

# How to get an object of each class whose members are called.
OWNERS = [
    "TENSOR",
    "UNKNOWN",
    "VARIABLE",
    "tf.as_dtype(DTYPE)",
    "tf.TensorShape(PARTIAL_SHAPE)",
    "v1.Dimension(2)",
    "tf.TensorSpec(PARTIAL_SHAPE, DTYPE)",
    "TENSOR.ref()",
    "v1.get_default_graph()",
    "of_another_graph(lambda: TENSOR.op)",
    "v1.Session()",
    "closed_session()",
    "v1.variable_scope('a').__enter__()",
    "tf.random.Generator.from_seed(1)",
    "tf.random_normal_initializer()",
    "v1.glorot_uniform_initializer()",
    "tf.GradientTape(True)",
    "tf.IndexedSlices(TENSOR, tensor('int32', SHAPE))",
    "RAGGED",
    "tf.shape(RAGGED)",
    "tf.RaggedTensorSpec([None, None], DTYPE)",
    "v1.train.GradientDescentOptimizer(0.1)",
    "v1.train.AdamOptimizer()",
    "tf.TensorArray(DTYPE, 2)",
    "tf.Module()",
    "tf.data.Dataset.from_tensors(TENSOR)",
    "tf.train.Checkpoint(a=VARIABLE)",
    "tf.function(lambda x, y=1: x)",
    "tf.function(lambda x: x, [tf.TensorSpec(None, DTYPE)])",
    "tf.function(lambda x: x).get_concrete_function(tf.TensorSpec(None, DTYPE))",
]

_KINDS_BY_TYPE = {
    "kinds.TensorLike": "tensor",
    "kinds.TensorsLike": "tensors",
    "kinds.ShapeLike": "shape",
    "kinds.DTypeLike": "dtype",
    "kinds.Integers": "ints",
    "kinds.Feeds": "feeds",
    "int": "int",
    "float": "int",
    "bool": "bool",
    "str": "text",
}
_NAMES_BY_KIND = {
    "text": "name",
    "dtype": "dtype",
    "indices": "indices axis perm begin paddings multiples seed",
    "index": "index key",
    "partial_shape": "dims shape",
    "feeds": "feed_dict",
    "structure": "structure nest1 nest2 fetches target sources loop_vars inputs",
    "pairs": "grads_and_vars",
    "callable": "func body true_fn false_fn entity method constraint",
    "test": "cond",
    "specs": "input_signature",
    "tensor": "other arguments pred loss initial_value x y",
}
_KINDS_BY_NAME = {name: kind for kind, names in _NAMES_BY_KIND.items() for name in names.split()}
# These have a default, with which a call only fails.
_NEEDED = {"true_fn", "false_fn", "initial_value"}

# Keras's own code, and the system's, which would delete and write files.
_NOT_OURS = {"keras", "initializers", "losses", "metrics", "optimizers", "gfile"}

# Python and NumPy call these themselves, and only with what they expect.
_PROTOCOL = "annotate_func array class class_getitem del delattr get getattr init init_subclass new exit"
_LEFT_OUT = {f"__{name}__" for name in _PROTOCOL.split()}


@dataclass
class Target:
    # Source that gives the callable. That of a member has words to fill in.
    template: str
    parameters: list[inspect.Parameter]

    def draw(self, draw):
        """The source of the callable, and that of its arguments."""
        arguments, named = [], []
        for parameter in self.parameters:
            is_hostile = draw.one_in(len(self.parameters) + 1)
            value = draw.of_kind("hostile" if is_hostile else _kind_of(parameter))
            is_needed = parameter.name in _NEEDED
            if parameter.kind is parameter.VAR_POSITIONAL:
                arguments += [value] * draw.choice([1, 1, 2])
            elif parameter.default is parameter.empty and parameter.kind < parameter.KEYWORD_ONLY:
                arguments.append(value)
            elif parameter.kind is not parameter.VAR_KEYWORD and (is_hostile or is_needed or draw.one_in(4)):
                named.append(f"{parameter.name}={value}")
        return draw.filled(self.template), ", ".join(arguments + named)


def _kind_of(parameter):
    written = getattr(parameter.annotation, "__name__", str(parameter.annotation))
    by_type = _KINDS_BY_TYPE.get(written.removesuffix(" | None"), "any")
    return _KINDS_BY_NAME.get(parameter.name, by_type) if by_type in ("any", "tensor") else by_type


def _parameters(function):
    return list(inspect.signature(function).parameters.values())


def _in_namespace(path, module, seen):
    for name in dir(module):
        if name.startswith("_") or name in _NOT_OURS or id(value := getattr(module, name)) in seen:
            continue
        seen.add(id(value))
        if inspect.ismodule(value):
            yield from _in_namespace(f"{path}.{name}", value, seen)
        elif inspect.isclass(value) and not issubclass(value, Exception | enum.Enum):
            maker = value.__new__ if value.__init__ is object.__init__ else value.__init__
            yield Target(f"{path}.{name}", _parameters(maker)[1:])
        elif inspect.isfunction(value):
            yield Target(f"{path}.{name}", _parameters(value))


def _members(owner, draw):
    instance = eval(draw.filled(owner), vars(values))
    for name in dir(type(instance)):
        member = inspect.getattr_static(instance, name)
        if name in _LEFT_OUT or (name.startswith("_") and not name.endswith("__")):
            continue
        if isinstance(member, property):
            yield Target(f"functools.partial(getattr, {owner}, {name!r})", [])
        elif inspect.isfunction(getattr(member, "__func__", member)):
            yield Target(f"{owner}.{name}", _parameters(getattr(instance, name)))


def all_targets(draw):
    draw.shape, draw.dtype = [2], "float32"
    with tf.Graph().as_default():
        symbolic = list(_members("UNKNOWN", draw))
    members = [target for owner in OWNERS if owner != "UNKNOWN" for target in _members(owner, draw)]
    values.variables.clear()
    return [*_in_namespace("tf", tf, {id(tf)}), *symbolic, *members]
