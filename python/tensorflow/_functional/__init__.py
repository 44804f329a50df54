"""Loops over the rows of tensors. Rows pass through `TensorArray`s, so that a gradient costs linear time."""
