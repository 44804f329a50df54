"""What takes the place of Keras's compiled dependencies, and the wrappers around Keras itself."""
