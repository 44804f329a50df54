"""Programs that are not drawn, because docs/differences.md says why their answers differ."""

import re

PATTERNS = [
    r"^(tape|gradients)\(.*tf\.math\.top_k\(.*int64",
    r"^gradients\(.*tf\.repeat\(.*None\)",
    r"^(tape|gradients)\(.*tf\.(sort|gather|boolean_mask)\(.*\[\]",
    r"^(graph|gradients)\(.*tf\.split\(\w, \[.*axis=[a-h]\)",
]


def is_known_to_differ(cell: str) -> bool:
    return any(re.search(pattern, cell) for pattern in PATTERNS)
