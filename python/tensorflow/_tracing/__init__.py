"""`tf.function` and control flow: Python runs once with symbolic tensors, and the core keeps the graph."""
