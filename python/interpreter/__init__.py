"""Runs cells of Python, for the notebook and for the conformance cases."""

from . import desktop_numpy

desktop_numpy.install()
