"""Programs that are not drawn, because docs/differences.md says why their answers differ."""

import re

PATTERNS = [
    r"^(graph|gradients)\(.*tf\.signal\.i?rfft\(.*None",
    r"^(tape|gradients)\(.*tf\.sparse\.(max|min)imum",
    r"^(tape|gradients)\(.*SparseTensor\(.*[*/] b\).*\('\w+',\[\],",
    r"^graph\(.*tf\.strings\.regex_.*\[\[:",
    r"tf\.image\.convert_image_dtype\(\w, tf\.u?int(16|32|64).*\('float16'",
    r"^(graph|gradients)\(.*tf\.image\.(rot90|transpose|\w*flip_\w+)\("
    r".*?\('\w+',\[(?!\d+,\d+,\d+\])[^]]*\],\[[^]]*\],None\)",
    r"^(graph|gradients)\(.*tf\.nn\.(convolution|depthwise_conv2d|separable_conv2d)\(.*dilations=.*None",
    r"tf\.image\.(convert_image_dtype|adjust_\w+|\w*random_(brightness|contrast))\(.*\('uint(32|64)'",
    r"^(tape|gradients)\(.*tf\.math\.top_k\(.*int64",
    r"^gradients\(.*tf\.repeat\(.*None\)",
    r"^(tape|gradients)\(.*tf\.(sort|math\.top_k|gather|boolean_mask)\(.*\[\]",
    r"^(graph|gradients)\(.*tf\.split\(\w, \[.*axis=[a-h]\)",
    r"tf\.saturate_cast\(.*\('uint(32|64)'",
    r"tf\.saturate_cast\(\w, tf\.(int64|uint64|float32|float64|bfloat16|complex\d+)\), \('int64'",
]


def is_known_to_differ(cell: str) -> bool:
    return any(re.search(pattern, cell) for pattern in PATTERNS)
