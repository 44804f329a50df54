"""A stand-in for Pillow, as far as matplotlib, Keras and simple programs use it. See docs/plots.md."""
