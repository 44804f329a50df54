"""Stands in for `PIL.features`."""


def check(feature: str) -> bool:
    return feature in ("jpg", "zlib", "webp")
