"""Stands in for `matplotlib.backends._backend_agg`, which turns a figure into pixels."""

from .renderer import RendererAgg

__all__ = ["RendererAgg"]
