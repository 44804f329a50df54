"""Writes python/tensorflow/names.txt, the names that real TensorFlow has. Needs tensorflow-cpu==2.21.0."""

import functools
from collections import defaultdict
from pathlib import Path
from types import ModuleType
from typing import Any

import tensorflow as tf

TARGET = Path(__file__).parents[2] / "python/tensorflow/names.txt"

# The namespaces in which Tensorpad has something. Of any other, the name alone is enough.
OPENED = """autograph bitwise compat config config.experimental data data.experimental debugging distribute
dtypes errors experimental image io io.gfile linalg logging lookup lookup.experimental manip math nest nn
nn.experimental quantization ragged random random.experimental signal sparse strings test train version"""


def public_names(owner: Any) -> list[str]:
    return [name for name in dir(owner) if not name.startswith("_")]


def namespace_lines() -> list[str]:
    prefixes = ["", *(f"{path}." for path in OPENED.split())]
    prefixes += [*(f"compat.v1.{prefix}" for prefix in prefixes if prefix != "compat."), "raw_ops."]
    groups = defaultdict(list)
    for prefix in prefixes:
        module = functools.reduce(lambda owner, name: getattr(owner, name, None), prefix.split(".")[:-1], tf)
        for name in public_names(module) if module else []:
            # Keras is a package of its own, which need not be installed.
            value = ModuleType(name) if name == "keras" else vars(module).get(name)
            if isinstance(value, ModuleType):
                groups[prefix + name].append(f"{prefix}{name}.")
            else:
                is_constant = value is None or isinstance(value, int | str)
                groups[prefix + name if is_constant else id(value)].append(prefix + name)
    return [" ".join(names) for names in groups.values()]


def member_lines() -> list[str]:
    v1 = tf.compat.v1
    classes = {
        "Variable": type(tf.Variable(0)),
        "Tensor": tf.__internal__.SymbolicTensor,
        "TensorShape": tf.TensorShape,
        "Graph": tf.Graph,
        "Operation": tf.Operation,
        "Session": v1.Session,
        "VariableScope": v1.VariableScope,
        "Generator": tf.random.Generator,
        "Function": type(tf.function(lambda: None)),
        "ConcreteFunction": type(tf.function(lambda: None).get_concrete_function()),
        "TensorSpec": tf.TensorSpec,
        "Dataset": tf.data.Dataset,
        "RaggedTensor": tf.RaggedTensor,
        "SparseTensor": tf.SparseTensor,
        "TensorArray": tf.TensorArray,
        "Optimizer": v1.train.GradientDescentOptimizer,
    }
    return [f"{name}:{member}" for name, cls in classes.items() for member in public_names(cls)]


TARGET.write_text(
    "".join(f"{line}\n" for line in sorted(namespace_lines() + member_lines())), encoding="utf-8"
)
