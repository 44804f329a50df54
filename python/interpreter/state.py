"""Returns the interpreter to how it started, which is far quicker than starting another."""

import gc
import os
import random
import sys
import types
import warnings
from typing import Any

import bundles
import numpy as np
import tensorflow
from tensorflow import _namespaces
from tensorflow._behavior import behavior
from tensorflow._wire import call, objects

_ENVIRONMENT = dict(os.environ)
_PRINT_OPTIONS: dict[str, Any] = dict(np.get_printoptions())
_FLOATING_POINT_ERRORS = np.geterr()
_NUMPY_MEMBERS = dict(vars(np))

# What exists by now lives for good, so the collector need not walk it again.
gc.freeze()


def fresh_scope(tensorflow_1: bool = False) -> dict[str, Any]:
    """Forgets every variable, seed, name and setting. In TensorFlow 1 mode, `tensorflow` is `compat.v1`."""
    main = sys.modules["__main__"]
    vars(main).clear()
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    gc.collect()
    _reset_libraries()
    reset_tensorflow()
    bundles.reset()
    if tensorflow_1:
        sys.modules["tensorflow"] = v1 = _namespaces.namespace(_namespaces.V1)
        v1.disable_v2_behavior()
    return vars(main)


def _reset_libraries() -> None:
    os.environ.clear()
    os.environ.update(_ENVIRONMENT)
    warnings.resetwarnings()
    random.seed()
    vars(np).update(_NUMPY_MEMBERS)
    np.set_printoptions(**_PRINT_OPTIONS)
    np.seterr(**_FLOATING_POINT_ERRORS)


def reset_tensorflow() -> None:
    call("core.reset")
    objects.forget_objects()
    behavior.reset()
    _namespaces.forget_assignments()
    for name in [name for name in sys.modules if name.startswith("tensorflow.") and "._" not in name]:
        del sys.modules[name]
    sys.modules["tensorflow"] = tensorflow
