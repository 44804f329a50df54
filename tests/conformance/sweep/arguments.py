"""Draws arguments as Python's source: plausible ones, which get past the first checks, and hostile ones."""

import random
import re

DTYPES = """float32 float32 float32 float32 int32 int32 int64 float64 float16 bfloat16 int8 uint8 int16 uint16
uint32 uint64 complex64 complex128 bool string qint8 quint8 qint32""".split()  # noqa: SIM905
SHAPES = [[], [1], [2], [3], [2, 2], [2, 3], [3, 3], [2, 1, 3], [0], [2, 0], [0, 0]]
VAST_AND_EMPTY = [[0, 2**31 - 1], [2**40, 0], [2**31, 0, 2**31], [0, 2**32 + 1, 2], [2**33, 0, 0]]
TEXTS = ["a", "a/b", "ij,jk->ik", "...i->...", "ii", "REFLECT", "DESCENDING", "SCALED", "xy", "fro", "zero"]


def _choices(text):
    return [choice.strip() for choice in text.replace("\n", "|").split("|") if choice.strip()]


EXTREME_FLOATS = _choices("0 | -0.0 | -1 | 0.5 | 255 | 1e-320 | 1e39 | 1e308 | nan | inf | -inf")
EXTREME_NUMBERS = EXTREME_FLOATS + _choices(
    "2**31 - 1 | 2**31 | -2**31 | 2**32 + 1 | 2**53 | 2**63 - 1 | -2**63 | 2**64 - 1 | 2**64 | -10**400 | 1j"
)
INDICES = _choices("""0 | -1 | slice(None) | slice(None, None, -1) | ... | None | (0, ...) | slice(1, 2, 0)
slice(-2**63, None, -2**63) | (None, slice(1)) | [True, False] | slice('a') | slice(2**64)""")

ODD_VALUES = _choices(r"""
None | None | None | True | ... | NotImplemented | object() | {} | set() | {1, 2} | int | str | len | tf
fail | '' | ' ' | '\0' | 'é:é' | '\ud800' | 'a:99999999999999999999' | '->' | '[' * 5000 | 'x' * 10**5
b'\xff' | [[1, 2], [3]] | [None] | [1, 'a'] | [[], [[]]] | {'a': 1} | {1: 1, 'a': 2} | Pair(1, 2)
[1] * 300 | slice(1) | cyclic([0], 0) | cyclic({}, 'a') | deep(65) | deep(254) | deep(299) | deep(1000)
unprintable() | deep(1000, lambda x: (x,)) | deep(1000, lambda x: {'a': x}) | deep(40, lambda x: [x, x])
[[0] * 10**5] * 10**5 | range(3) | range(10**9) | range(10**30) | [range(10**6)] * 10**6 | iter([1])
(x for x in 'a') | {}.keys() | collections.deque([1, 2]) | collections.UserString('a') | decimal.Decimal(1)
fractions.Fraction(1, 2) | bytearray(b'a') | memoryview(b'ab') | released() | shrinking() | io.StringIO()
sequence(len=fail) | sequence(len=5) | sequence(len=0) | sequence(iter=fail) | sequence(getitem=fail)
having(index=fail) | having(index='a') | having(index=2) | having(array=fail) | having(array=1)
having(iter=fail) | having(tf_tensor=fail) | having(tf_tensor=None) | having(tf_tensor=lambda self: self)
having(getattr=fail) | having(repr=fail) | having(repr='\ud800') | having(bool=fail) | having(eq=fail)
having(hash=fail) | having(list, len=3) | having(dict, len=3) | having(str, len=3) | having(int, index=fail)
np.array([1, None]) | np.array([b'a', 'é'], object) | np.array(['\ud800']) | np.zeros(2, '>f4')
np.zeros(2, 'S0') | np.zeros(2, 'M8[s]') | np.zeros(2, 'i1,f4') | np.zeros(2, [('qint8', 'f4')])
np.zeros(2, 'V3') | np.ones(2, 'g') | np.ones([1] * 64) | np.ones([4, 4])[::-2, ::3]
np.ones([2, 3], order='F') | np.ma.masked_equal([1, 2], 1) | np.broadcast_to(np.int8(1), [2, 2])
np.broadcast_to(np.int8(1), [2**17]) | np.empty([0, 2**27]) | np.broadcast_to(np.array('a'), [2**28])
np.frombuffer(bytes(9), 'f4', 2, 1) | np.frombuffer(b'\2\7', bool) | np.array(['a'], 'T') | np.matrix([[1]])
np.float16(nan) | np.uint64(2**64 - 1) | np.str_('a') | np.datetime64() | np.floating | np.dtype('M8')
np.dtype('2f4') | [np.ones(2), np.ones(3)] | [np.ones(2), having(array=fail)] | tf.resource
tf.TensorShape(None) | v1.Dimension(None) | v1.AUTO_REUSE | tf.Tensor | tf.Variable
of_another_graph(lambda: tf.constant(1)) | of_another_graph(lambda: tf.constant(1).op) | leaked()
spent_tape() | of_another_graph(lambda: tf.Variable(1.0)) | of_another_graph(v1.Session) | closed_session()
object.__new__(tf.Graph) | object.__new__(tf.Variable) | tf.Variable(1.0).handle
tensor('float32', [1] * 254)
""")

# A word in capitals stands for another draw of that kind.
PLAUSIBLE = {
    "tensor": _choices(
        "TENSOR | TENSOR | TENSOR | TENSOR | INT | VARIABLE | UNKNOWN | np.ones(SHAPE) | RAGGED"
    ),
    "ragged": ["tf.RaggedTensor.from_row_splits(tensor(DTYPE, [3]), [0, INT, 3], validate=False)"],
    "tensors": _choices("[] | [TENSOR] | [TENSOR, TENSOR] | (TENSOR, VARIABLE, TENSOR)"),
    "indices": _choices("INT | [INT] | [INT, INT] | [[INT], [INT]] | [[INT, INT]] | tensor('int32', SHAPE)"),
    "ints": _choices("INT | [] | [INT] | [INT, INT] | (INT, INT, INT)"),
    "partial_shape": _choices("SHAPE | None | [None] | [None, 2] | tf.TensorShape(SHAPE)"),
    "bool": ["True", "False"],
    "text": [repr(text) for text in TEXTS],
    "index": INDICES,
    "feeds": _choices("{} | {UNKNOWN: TENSOR} | {'Const:0': INT}"),
    "structure": _choices("TENSOR | [TENSOR, VARIABLE] | {'a': TENSOR, 'b': (TENSOR,)} | Pair(TENSOR, [])"),
    "pairs": _choices("[] | [(TENSOR, VARIABLE)] | [(None, VARIABLE), (TENSOR, VARIABLE)]"),
    "callable": _choices("lambda *x: x | lambda *x: False | lambda *x: TENSOR | lambda *x: HOSTILE | fail"),
    "test": _choices("lambda *x: False | lambda *x: tf.constant(False) | lambda: False | fail"),
    "specs": _choices("[] | [tf.TensorSpec(SHAPE, DTYPE)]"),
    "variable": ["variable(TENSOR)"],
    "unknown": [f"unknown(DTYPE, {shape})" for shape in (None, [None], [None, 2], [2**62, 4])],
    "hostile": _choices("""ODD | ODD | ODD | ODD | ODD | ODD | [ODD] | [TENSOR, ODD] | EXTREME | EXTREME
        [EXTREME] | [EXTREME, INT] | [[EXTREME, EXTREME]] | VAST | tensor(DTYPE, VAST) | ANY"""),
    "any": _choices("TENSOR | TENSORS | INTS | DTYPE | TEXT | VARIABLE | STRUCTURE | CALLABLE | FEEDS"),
    "odd": ODD_VALUES,
    "extreme": EXTREME_NUMBERS,
    "vast": [str(shape) for shape in VAST_AND_EMPTY],
    "int": [str(number) for number in range(-2, 4)],
}


class Draw(random.Random):
    """The draws of one call, whose tensors mostly agree in dtype and shape."""

    def __init__(self, seed):
        super().__init__(seed)
        self.dtype = self.choice(DTYPES)
        self.shape = self.choice(VAST_AND_EMPTY if self.one_in(10) else SHAPES)

    def one_in(self, count):
        return self.randrange(count) == 0

    def of_kind(self, kind):
        if kind == "dtype":
            return repr(self.choice(DTYPES) if self.one_in(5) else self.dtype)
        if kind == "shape":
            return str(self.choice(SHAPES) if self.one_in(5) else self.shape)
        return self.filled(self.choice(PLAUSIBLE[kind]))

    def filled(self, template):
        return _WORD.sub(lambda word: self._word(word[0].lower()), template)

    def _word(self, kind):
        if kind != "tensor":
            return self.of_kind(kind)
        values = (self.choice(EXTREME_FLOATS) if self.one_in(6) else self.of_kind("int") for _ in range(2))
        return self.filled(f"tensor(DTYPE, SHAPE, [{', '.join(values)}])")


_WORD = re.compile(rf"\b({'|'.join([*PLAUSIBLE, 'dtype', 'shape']).upper()})\b")
