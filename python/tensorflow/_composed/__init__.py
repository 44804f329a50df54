"""Functions that Keras calls and that are plain compositions of others, so the core need not carry them."""

from . import arrays, blocks, sparse_embeddings

__all__ = ["arrays", "blocks", "sparse_embeddings"]
