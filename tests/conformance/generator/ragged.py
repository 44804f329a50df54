"""Programs of ragged tensors. Each makes them from dense operands, and gives its results' tensors."""

from draw import NUMERIC, Code, Draw, Family

recipes = Family()
AMOUNTS = ["float32", "float64", "int32", "int64"]
Layout = tuple[list[list[int]], list[int]]


def layout(d: Draw) -> Layout:
    """The row lengths of each ragged dimension, and the shape of the flat values."""
    count, lengths = d.between(1, 3), []
    for _ in range(d.between(1, 2)):
        lengths.append([d.between(0, 3) for _ in range(count)])
        count = sum(lengths[-1])
    return lengths, [count, *[d.between(1, 2)] * d.chance(0.3)]


def rank_of(rows: Layout) -> int:
    return len(rows[0]) + len(rows[1])


def ragged(d: Draw, dtype: str, rows: Layout) -> Code:
    values = d.tensor(dtype, rows[1], edges=False)
    return Code(f"tf.RaggedTensor.from_nested_row_lengths(tf.ensure_shape({values}, {rows[1]}), {rows[0]})")


def tensors_of(program: str) -> str:
    """Nodes inside ragged functions have other names here, and a graph may know more of their shapes."""
    plain = "y if tf.executing_eagerly() else tf.compat.v1.placeholder_with_default(y, None, name='y')"
    return f"[{plain} for y in tf.nest.flatten({program}, expand_composites=True)]"


def given(d: Draw, *arguments: object, **keywords: object) -> str:
    """The call of a function that is named `of_ragged.` and then as in TensorFlow."""
    return tensors_of(d.call(*arguments, **keywords).replace("of_ragged.", "", 1))


def of_ragged(names: str) -> str:
    return " ".join(f"of_ragged.{name}" for name in names.split())


@recipes("RaggedTensor.from_row_splits RaggedTensor.from_row_starts RaggedTensor.from_row_limits")
def from_bounds(d: Draw) -> str:
    count = d.between(0, 5)
    splits = [0, *sorted(d.between(0, count) for _ in range(d.between(0, 3))), count]
    splits = [split + d.between(-2, 2) * d.mistake() for split in splits]
    bounds = {"splits": splits, "starts": splits[:-1], "limits": splits[1:]}[d.name.rpartition("_")[2]]
    return tensors_of(d.call(d.tensor(d.dtype(), [count]), bounds))


@recipes("RaggedTensor.from_tensor")
def from_tensor(d: Draw) -> str:
    shape = [d.between(1, 3) for _ in range(d.between(2, 3))]
    dense = Code(f"tf.ensure_shape({d.tensor(d.dtype(AMOUNTS), shape, edges=False)}, {shape})")
    lengths = d.sometimes([d.between(-1, 4) for _ in range(shape[0])])
    padding = d.sometimes(1) if lengths is None and len(shape) == 2 else None
    return tensors_of(d.call(dense, lengths=lengths, padding=padding))


@recipes("RaggedTensor.to_tensor RaggedTensor.to_sparse RaggedTensor.merge_dims RaggedTensor.row_lengths")
def method(d: Draw) -> str:
    rows, name = layout(d), d.name.rpartition(".")[2]
    arguments: list[object] = []
    if name == "to_tensor" and d.chance(0.5):
        arguments = [7, None, [d.sometimes(1, 2, 4) for _ in range(len(rows[0]) + 1)] + rows[1][1:]]
    elif name in ("merge_dims", "row_lengths"):
        arguments = sorted(d.between(0, rank_of(rows) - 1) for _ in range(1 + (name == "merge_dims")))
    return tensors_of(f"{ragged(d, d.dtype(AMOUNTS), rows)}.{name}(*{arguments})")


@recipes(of_ragged("reduce_sum reduce_prod reduce_min reduce_max reduce_mean"))
def reduction(d: Draw) -> str:
    rows = layout(d)
    axis = d.pick(None, d.axis(rank_of(rows)), d.axis(rank_of(rows)), sorted(set(d.axes(rank_of(rows)))))
    return given(d, ragged(d, d.dtype(AMOUNTS), rows), axis, keepdims=d.sometimes(True))


@recipes(of_ragged("add multiply subtract"))
def broadcast(d: Draw) -> str:
    rows, dtype = layout(d), d.dtype(AMOUNTS)
    x, rank = ragged(d, dtype, rows), rank_of(rows)
    if d.chance(0.4):
        y = ragged(d, dtype, layout(d) if d.mistake() else rows)
    else:
        shape = [d.pick(1, len(rows[0][0])), *[1] * len(rows[0]), *rows[1][1:]][d.between(0, rank) :]
        y = Code(f"tf.ensure_shape({d.tensor(dtype, shape, edges=False)}, {shape})")
    return given(d, *([x, y] if d.chance(0.5) else [y, x]))


@recipes(of_ragged("concat stack") + " ragged.stack")
def joining(d: Draw) -> str:
    rows, dtype = layout(d), d.dtype()
    parts = [ragged(d, dtype, layout(d) if d.mistake() else rows) for _ in range(d.between(1, 3))]
    return given(d, parts, d.axis(rank_of(rows) + d.name.endswith("stack")))


@recipes(of_ragged("tile reverse expand_dims gather"))
def rearranging(d: Draw) -> str:
    rows = layout(d)
    rank, count = rank_of(rows), len(rows[0][0])
    argument = {
        "tile": [d.between(1, 2) for _ in range(rank)],
        "reverse": d.axes(rank),
        "expand_dims": d.axis(rank + 1),
        "gather": [d.position(count) for _ in range(d.between(1, 3))],
    }[d.name.rpartition(".")[2]]
    return given(d, ragged(d, d.dtype(AMOUNTS), rows), argument)


@recipes("RaggedTensor.__getitem__")
def brackets(d: Draw) -> str:
    rows = layout(d)

    def part() -> str:
        return ":".join(
            str(d.pick("", "", *numbers)) for numbers in (range(-3, 4), range(-3, 4), [-2, -1, 2])
        )

    keys = [part() for _ in range(d.between(1, rank_of(rows)))]
    if d.chance(0.3):
        keys[0] = str(d.between(-1, len(rows[0][0]) - 1))
    return tensors_of(f"{ragged(d, d.dtype(NUMERIC), rows)}[{', '.join(keys)}]")


@recipes("ragged.boolean_mask")
def masking(d: Draw) -> str:
    rows = layout(d)
    lengths = rows[0][: d.between(0, len(rows[0]))]
    flags = [d.chance(0.6) for _ in range(sum(lengths[-1]) if lengths else len(rows[0][0]))]
    mask = f"tf.RaggedTensor.from_nested_row_lengths(tf.constant({flags}, 'bool'), {lengths})"
    return given(d, ragged(d, d.dtype(AMOUNTS), rows), Code(mask))


@recipes("ragged.range")
def ranges(d: Draw) -> str:
    dtype, count = d.dtype(AMOUNTS), d.between(1, 3)
    bounds = [
        d.tensor(dtype, d.near([count]) if d.chance(0.7) else [], edges=False) for _ in range(d.between(1, 3))
    ]
    return given(d, *bounds)


@recipes("strings.split strings.bytes_split strings.unicode_split strings.unicode_decode strings.ngrams")
def text(d: Draw) -> str:
    shape = [d.between(1, 3) for _ in range(d.between(1, 2))]
    strings = Code(f"tf.ensure_shape({d.tensor('string', shape)}, {shape})")
    if d.chance(0.4):
        lengths, (count, *_) = layout(d)
        strings = ragged(d, "string", (lengths, [count]))
    if d.name == "strings.split":
        return given(d, strings, sep=d.sometimes(" ", "c", "d e"), maxsplit=d.sometimes(0, 1))
    if d.name == "strings.ngrams":
        pads, keeps = d.sometimes("#", ("<", ">")), d.sometimes(True)
        return given(d, strings, d.pick(1, 2, 3, [1, 2]), pad_values=pads, preserve_short_sequences=keeps)
    return given(d, strings, *["UTF-8"] * ("unicode" in d.name))
