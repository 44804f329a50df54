"""TensorFlow's Python interface, on Tensorpad's core. Tensorpad is independent of TensorFlow and Google."""

import importlib as _importlib
import sys as _sys

from . import _namespaces, _plain_classes, _subclasses, _wire

_wire.call("core.keep_empty_lists_float32")

# Each adds its names to the registry. The generated ones come first, since others take the place of some.
_MODULES = """_generated.functions _environment _identity _optimizer _printing _graphs _random _v1 _module
_gradients _autograph.runtime _sparse _lookup _control_flow _function.function _files _data _distribute
_checkpoints _custom_gradient _py_function _tensor_array _functional.mapping _case _collections
_session_options _ragged _composed
_internals _images"""
for _name in _MODULES.split():
    _importlib.import_module(f".{_name}", __name__)

_plain_classes.define_plain_classes()
_subclasses.define_subclasses()
_namespaces.adopt(_sys.modules[__name__], "")
