"""Makes one drawn call, and checks how it ended and what it left behind."""

import contextlib
import dis
import gc
import re
import sys
import traceback

import tensorflow as tf
from interpreter.state import reset_tensorflow
from tensorflow._behavior import behavior
from tensorflow._wire import call

from . import values
from .arguments import Draw
from .targets import all_targets

MODES = ["eager", "eager", "graph", "traced"]
_RAISE = dis.opmap["RAISE_VARARGS"]
_NEVER = (SystemError, tf.errors.InternalError)
# Python words these well enough itself: "'NoneType' object is not iterable".
_PYTHONS_OWN = (TypeError, ValueError, OverflowError, MemoryError, RecursionError, ZeroDivisionError)

_targets = all_targets(Draw(0))
# Each call ends with a collection, which need not walk what exists by now.
gc.collect()
gc.freeze()


class Fault(BaseException):
    """The property does not hold."""


def count_targets(only):
    _targets[:] = [target for target in _targets if re.search(only, target.template)]
    return len(_targets)


def draw_call(seed, number):
    """The mode, the callable and the arguments. Successive numbers go round the targets."""
    draw = Draw(f"{seed} {number}")
    return draw.choice(MODES), *_targets[number % len(_targets)].draw(draw)


def check(mode, function, arguments):
    """Whether the call gave a "result" or an "error", or had "no arguments" because making them failed."""
    held = _settled_memory()
    try:
        return _in_mode(mode, lambda: _call(function, arguments))
    finally:
        values.variables.clear()
        reset_tensorflow()
        if not _returns_to(held, lambda: call("core.memory")) and not isinstance(sys.exception(), Fault):
            raise Fault(f"it left {call('core.memory')} where there was {held}")


def _settled_memory():
    """A function that the core lets go of may hold tensors, which the next round frees."""
    return [(gc.collect(), call("core.memory"))[1] for _ in range(3)][-1]


def _returns_to(before, look):
    return look() == before or (_settled_memory(), look())[1] == before


def _in_mode(mode, body):
    if mode == "eager":
        return body()
    if mode == "graph":
        with tf.Graph().as_default():
            return body()
    results = []
    call("core.trace", lambda *_: results.append(body()) or [], [], "")
    return results[0]


def _attempt(body):
    """The result in a list, which is empty after a typed error."""
    try:
        return [body()]
    except Exception as error:
        if not _is_typed(error):
            raise Fault("".join(traceback.format_exception(error, limit=-2, chain=False))[-900:]) from None
        return []


def _is_typed(error):
    """Raised on purpose, by us or by an argument, or one of Python's own refusals."""
    if isinstance(error, _NEVER) or type(error).__module__.startswith("pyodide"):
        return False
    if isinstance(error, AssertionError):
        return "tensorpad_fields" in vars(error)
    last = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code
    is_deliberate = code.co_code[last.tb_lasti] == _RAISE or code.co_filename.endswith("/_missing.py")
    # TensorFlow too lets NumPy's AttributeError out, when a float is used as an index.
    is_bad_index = (type(error), code.co_name) in ((IndexError, "__getitem__"), (AttributeError, "__index__"))
    return is_deliberate or is_bad_index or isinstance(error, _PYTHONS_OWN)


def _state():
    is_eager = tf.executing_eagerly()
    graph = tf.compat.v1.get_default_graph()
    # As in TensorFlow, a graph keeps the constants that a failing call had added, so its bytes may grow.
    memory = {**call("core.memory"), **({} if is_eager else {"bytes": None})}
    contents = [call("core.str", variable) for variable in values.variables]
    scope = graph.get_name_scope(), tf.compat.v1.get_variable_scope().name
    return memory, is_eager, graph, scope, contents, len(tf.compat.v1.global_variables()), repr(behavior)


def _call(function, arguments):
    source = f"{function}, (lambda *given, **named: (given, named))({arguments})"
    drawn = _attempt(lambda: eval(source, vars(values)))
    if not drawn:
        return "no arguments"
    [(callee, (given, named))] = drawn
    sources = [value for value in given if type(value).__name__.endswith("Tensor")] + values.variables
    before = _state()
    with tf.GradientTape() as tape:
        _attempt(lambda: tape.watch(sources))
        results = _attempt(lambda: callee(*given, **named))
    if results:
        _attempt(lambda: _use(results[0], tape, sources))
        return "result"
    tape = None  # It holds what the call had computed before it failed.
    if not _returns_to(before, _state):
        raise Fault(f"a failing call changed the state from {before} to {_state()}")
    return "error"


def _use(result, tape, sources):
    """Entering, printing, reading, running and differentiating a result must be as safe as making it."""
    if type(result).__name__ == "Scope":
        with result:
            tf.constant(1)
    parts = result[:3] if type(result) in (list, tuple) else [result]
    for part in parts:
        if type(part).__module__.startswith("tensorflow"):
            repr(part)
        if type(part).__name__ == "EagerTensor":
            part.numpy()
            tape.gradient(part, sources)
        elif type(part).__name__ == "SymbolicTensor":
            with contextlib.closing(tf.compat.v1.Session()) as session:
                session.run(tf.compat.v1.global_variables_initializer())
                session.run(part)
