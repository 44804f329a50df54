"""Embeddings of sparse ids, through which Keras's dense and embedding layers take sparse inputs."""

from typing import Any

from .._registry import export
from .._sparse import SparseTensor
from .._wire import call


def _combined(table: Any, rows: Any, ids: Any, weights: Any, count: Any, combiner: str, max_norm: Any) -> Any:
    """For each of `count` rows, the weighted embeddings of the ids in it."""
    if combiner not in ("mean", "sqrtn", "sum"):
        raise ValueError(f"combiner must be one of 'mean', 'sqrtn' or 'sum', got {combiner}")
    embedded = call("nn.embedding_lookup", table, ids, max_norm)
    weights = call("cast", call("ones_like", ids) if weights is None else weights, embedded.dtype)
    weights = call("reshape", weights, [-1] + [1] * (embedded.shape.rank - 1))

    def total(values: Any) -> Any:
        return call("math.unsorted_segment_sum", values, rows, count)

    if combiner == "sum":
        return total(embedded * weights)
    scale = total(weights) if combiner == "mean" else call("sqrt", total(weights * weights))
    return call("math.divide_no_nan", total(embedded * weights), scale)


def _require_sparse(ids: Any, weights: Any) -> None:
    if not isinstance(ids, SparseTensor) or not isinstance(weights, SparseTensor | None):
        raise TypeError(
            f"The ids and their weights must be SparseTensors, got {type(ids)} and {type(weights)}."
        )


@export("nn.embedding_lookup_sparse")
def embedding_lookup_sparse(
    params: Any,
    sp_ids: Any,
    sp_weights: Any,
    combiner: str | None = None,
    max_norm: Any = None,
    name: str | None = None,
    allow_fast_lookup: bool = False,
) -> Any:
    """Combines the embeddings of each row of a sparse matrix of ids, up to the last row that has any."""
    _require_sparse(sp_ids, sp_weights)
    rows, weights = sp_ids.indices[:, 0], None if sp_weights is None else sp_weights.values
    count = call("maximum", call("reduce_max", rows), -1) + 1
    return _combined(params, rows, sp_ids.values, weights, count, combiner or "mean", max_norm)


@export("nn.safe_embedding_lookup_sparse")
def safe_embedding_lookup_sparse(
    embedding_weights: Any,
    sparse_ids: Any,
    sparse_weights: Any = None,
    combiner: str = "mean",
    default_id: int | None = None,
    max_norm: Any = None,
    name: str | None = None,
    allow_fast_lookup: bool = False,
) -> Any:
    """Combines along the last axis, without negative ids. A row without ids gets `default_id`, or zeros."""
    _require_sparse(sparse_ids, sparse_weights)
    outer = sparse_ids.dense_shape[:-1]
    count = call("reduce_prod", outer)
    rows = call("sparse.reshape", sparse_ids, [count, sparse_ids.dense_shape[-1]]).indices[:, 0]
    ids = sparse_ids.values
    weights = call("ones_like", ids) if sparse_weights is None else sparse_weights.values
    is_kept = (ids >= 0) & ((weights > 0) | (combiner == "sum"))
    rows, ids, weights = (call("boolean_mask", part, is_kept) for part in (rows, ids, weights))
    if default_id is not None:
        sizes = call("math.unsorted_segment_sum", call("ones_like", rows), rows, count)
        empty = call("where", call("equal", sizes, 0))[:, 0]
        rows = call("concat", [rows, empty], 0)
        ids = call("concat", [ids, call("ones_like", empty, ids.dtype) * default_id], 0)
        weights = call("concat", [weights, call("ones_like", empty, weights.dtype)], 0)
    flat = _combined(embedding_weights, rows, ids, weights, count, combiner, max_norm)
    result = call("reshape", flat, call("concat", [outer, call("shape", flat, "int64")[1:]], 0))
    result.set_shape(sparse_ids.shape[:-1].concatenate(flat.shape[1:]))
    return result
