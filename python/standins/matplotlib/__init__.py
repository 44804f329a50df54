"""Stand-ins for matplotlib's compiled modules, and its place in the notebook. See docs/plots.md."""
