"""Python runs once with symbolic tensors, and the core keeps the graph."""
