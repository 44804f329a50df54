"""Stands in for `matplotlib._c_internal_utils`. There is no window system."""


def display_is_valid() -> bool:
    return False


def xdisplay_is_valid() -> bool:
    return False
