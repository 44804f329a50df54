"""Rewrites a function so that its `if`, `while` and `for` can branch on tensors.

`jumps` removes `break`, `continue` and `return`. `rewrite` then turns each block into a function, and each
statement into a call of `runtime`, which runs it in Python or adds it to the graph. `recompile` makes
the new function from the rewritten source.
"""
