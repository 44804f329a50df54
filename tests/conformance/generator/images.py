"""Programs on images."""

from draw import FLOATS, REAL, Code, Draw, Family, Shape, tf

recipes = Family()
PIXELS = ["uint8"] * 8 + REAL
METHODS = ["bilinear", "nearest", "bicubic", "area", "lanczos3", "lanczos5", "gaussian", "mitchellcubic"]
RANDOM = [
    f"image.random_{name}"
    for name in ("flip_left_right", "flip_up_down", "crop", "brightness", "contrast", "hue", "saturation")
]
STATELESS = [name.replace(".", ".stateless_") for name in RANDOM]
# These compute in float32 or draw anew, so a central difference in float64 says nothing of them.
IN_FLOAT32 = [
    *RANDOM,
    *STATELESS,
    *["image.resize", "image.resize_with_pad", "image.convert_image_dtype", "image.rgb_to_grayscale"],
    *["image.adjust_brightness", "image.adjust_contrast", "image.per_image_standardization"],
    *["image.adjust_hue", "image.adjust_saturation", "raw_ops.ImageProjectiveTransformV3"],
]


def image_shape(d: Draw, channels: int | None = None) -> Shape:
    if d.mistake():
        return d.shape(0, 3)
    return [
        *d.random.choice([[], [], [1], [2]]),
        d.between(1, 4),
        d.between(1, 5),
        channels or d.between(1, 3),
    ]


def image(d: Draw, shape: Shape) -> Code:
    """Its floats lie between black and white, where a cast to integers is defined."""
    dtype = d.random.choice(["float32"] * 3 + FLOATS) if d.smooth else d.dtype(PIXELS)
    if dtype not in FLOATS and d.name.endswith(("hue", "saturation")):
        # In wider integers, the last bit of a float moves a level.
        dtype = "uint8"
    if dtype == "uint8":
        return d.holding(dtype, shape, lambda: d.between(0, 255))
    if dtype in FLOATS:
        return d.holding(dtype, shape, lambda: d.between(0, 31) / 32)
    return d.tensor(dtype, shape, edges=False)


def side(d: Draw) -> int:
    return 0 if d.mistake() else d.between(1, 6)


@recipes("image.resize")
def resize(d: Draw) -> str:
    method = "cubic" if d.mistake() else d.pick(*METHODS)
    images, size = image(d, image_shape(d)), d.setting(d.near([side(d), side(d)]))
    return d.call(images, size, method, preserve_aspect_ratio=d.sometimes(True), antialias=d.sometimes(True))


@recipes("image.resize_with_pad image.resize_with_crop_or_pad")
def fit(d: Draw) -> str:
    return d.call(image(d, image_shape(d)), d.setting(side(d)), d.setting(side(d)))


@recipes("image.crop_to_bounding_box image.pad_to_bounding_box")
def box(d: Draw) -> str:
    shape = image_shape(d)
    sides = [2, 2, 2, *shape][-3:-1]
    offsets = [d.position(length) for length in sides]
    if "crop" in d.name:
        size = [
            d.between(1, length - offset) + d.mistake() for length, offset in zip(sides, offsets, strict=True)
        ]
    else:
        size = [length + offset + d.position(2) for length, offset in zip(sides, offsets, strict=True)]
    return d.call(image(d, shape), *map(d.setting, offsets + size))


@recipes("image.central_crop")
def central_crop(d: Draw) -> str:
    return d.call(
        image(d, image_shape(d)), d.pick(0, 1.5) if d.mistake() else d.pick(0.1, 0.33, 0.5, 0.6, 1.0)
    )


@recipes("image.flip_left_right image.flip_up_down image.transpose image.per_image_standardization")
def whole(d: Draw) -> str:
    return d.call(image(d, image_shape(d)))


@recipes("image.rot90")
def rot90(d: Draw) -> str:
    return d.call(image(d, image_shape(d)), d.setting(d.between(-3, 5)))


@recipes("image.rgb_to_grayscale image.grayscale_to_rgb")
def channels(d: Draw) -> str:
    return d.call(image(d, image_shape(d, 2 if d.mistake() else 3 if "rgb_to" in d.name else 1)))


@recipes("image.convert_image_dtype")
def convert(d: Draw) -> str:
    return d.call(image(d, d.shape()), tf(d.dtype(PIXELS)), saturate=d.sometimes(True))


@recipes("image.adjust_brightness image.adjust_contrast")
def adjust(d: Draw) -> str:
    return d.call(image(d, image_shape(d)), d.pick(-0.3, 0.1, 0.5, 2))


@recipes("image.adjust_hue image.adjust_saturation")
def tint(d: Draw) -> str:
    return d.call(image(d, image_shape(d, 2 if d.mistake() else 3)), d.pick(-0.3, 0.1, 0.7, 2))


@recipes("image.rgb_to_hsv image.hsv_to_rgb")
def hsv(d: Draw) -> str:
    shape = image_shape(d, 2 if d.mistake() else 3)
    return d.call(
        d.holding(d.random.choice(["float32", "float64"]), shape, lambda: d.between(1, 1023) / 1024)
    )


@recipes("raw_ops.ImageProjectiveTransformV3")
def project(d: Draw) -> str:
    shape = [d.between(1, 2), d.between(1, 4), d.between(1, 5), d.between(1, 2)]
    transforms = [
        [d.between(-12, 12) / 4 for _ in range(6)] + [d.pick(0.0, 0.0, 0.25), d.pick(0.0, 0.0, -0.5)]
        for _ in range(3 if d.mistake() else d.pick(1, shape[0]))
    ]
    return d.call(
        images=d.holding(
            d.random.choice(["float32", "float64", "uint8", "int32"]), shape, lambda: d.between(0, 99)
        ),
        transforms=transforms,
        output_shape=d.setting([d.between(1, 5), d.between(1, 5)]),
        fill_value=d.pick(0.0, 2.5),
        interpolation=d.pick("NEAREST", "BILINEAR"),
        fill_mode=d.sometimes("REFLECT", "WRAP", "NEAREST"),
    )


@recipes(" ".join(RANDOM + STATELESS))
def at_random(d: Draw) -> str:
    shape = image_shape(d, 3 if d.name.endswith(("hue", "saturation")) else None)
    settings: dict[str, list[object]] = {
        "crop": [[d.between(1, length) + d.mistake() for length in shape]],
        "brightness": [-1 if d.mistake() else 0.25],
        "contrast": [2 if d.mistake() else 0.5, 1.5],
        "hue": [0.6 if d.mistake() else 0.25],
        "saturation": [2 if d.mistake() else 0.5, 1.5],
    }
    arguments = [image(d, shape), *settings.get(d.name.rpartition("_")[2], [])]
    if d.name in STATELESS:
        return d.call(*arguments, d.setting([d.between(0, 99), d.between(0, 99)]))
    call = d.call(*arguments, seed=d.between(1, 99))
    return f"tf.random.set_seed({d.between(1, 99)}) or {call}"


@recipes("io.decode_png io.decode_image")
def round_trip(d: Draw) -> str:
    dtype = d.random.choice(["uint8", "uint16"])
    shape = [d.between(1, 3), d.between(1, 3), d.between(1, 4)]
    pixels = d.holding(dtype, shape, lambda: d.between(0, 255 if dtype == "uint8" else 65535))
    wanted = d.pick("uint8", "uint16", *["float32", "float64", "int8"] * (d.name == "io.decode_image"))
    file = Code(f"tf.io.encode_png({pixels})")
    return d.call(file, channels=2 if d.mistake() else d.sometimes(1, 3, 4), dtype=tf(str(wanted)))
