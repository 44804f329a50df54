"""The constants of `tf.image`."""

from ._registry import export


@export("image.ResizeMethod")
class ResizeMethod:
    """The words that `tf.image.resize` takes for its method."""

    BILINEAR = "bilinear"
    NEAREST_NEIGHBOR = "nearest"
    BICUBIC = "bicubic"
    AREA = "area"
    LANCZOS3 = "lanczos3"
    LANCZOS5 = "lanczos5"
    GAUSSIAN = "gaussian"
    MITCHELLCUBIC = "mitchellcubic"
