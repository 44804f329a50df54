//! Loops over slices. Nothing here knows a tensor.
