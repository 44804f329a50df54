"""Programs with regular expressions."""

from draw import Code, Draw, Family

recipes = Family()
ATOMS = [
    *"abcAéÉK. -_]}{,",
    *[
        r"\d",
        r"\D",
        r"\w",
        r"\W",
        r"\s",
        r"\S",
        r"\b",
        r"\B",
        r"^",
        r"$",
        r"\A",
        r"\z",
        r"\.",
        r"\n",
        r"\x41",
        r"\x{e9}",
        r"\101",
        r"\C",
        r"\Qa.\E",
        r"\pL",
        r"\PL",
        r"\p{Lu}",
        r"\p{^Ll}",
        r"\p{Greek}",
    ],
    *[
        r"[ab]",
        r"[^a]",
        r"[a-c]",
        r"[]a]",
        r"[^]]",
        r"[a-]",
        r"[[]",
        r"[a&&b]",
        r"[+--]",
        r"[\d-z]",
        r"[^\W_]",
        r"[[:alpha:]]",
        r"[[:^punct:]]",
        r"[\pN\s]",
        r"(?i)",
        r"(?s)",
    ],
]
REPEATS = ["*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,}", "{,2}"]
GROUPS = ["(", "(", "(?:", "(?i:", "(?m:", "(?U:", "(?s-i:", "(?P<name>"]
WRONG = [
    "(",
    ")",
    "[",
    "*",
    "\\",
    r"\1",
    r"\y",
    "(?=a)",
    "[c-a]",
    "a{3,2}",
    r"\p{Nope}",
    r"\xZ",
    "(?z)",
    "(?P<>a)",
]
PIECES = [*(piece.encode() for piece in "aaabbcABéÉλKk \n1._-]&"), b"\xff", b"\xc3", b"\xe0\x80\x80"]
REWRITES = ["", "", "x", r"<\0>", r"[\1]", r"\2\1", "\\\\", r"a\qb"]


def pattern(d: Draw, depth: int = 0) -> str:
    def piece() -> str:
        is_group = depth < 2 and d.chance(0.25)
        atom = f"{d.pick(*GROUPS)}{pattern(d, depth + 1)})" if is_group else d.pick(*ATOMS)
        return f"{atom}{d.sometimes(*REPEATS) or ''}"

    return "|".join("".join(piece() for _ in range(d.pick(1, 1, 2, 3))) for _ in range(d.pick(1, 1, 2)))


@recipes("strings.regex_replace strings.regex_full_match")
def search(d: Draw) -> str:
    longest = 6 if "replace" in d.name else 2
    strings = d.holding("string", [4], lambda: b"".join(d.random.choices(PIECES, k=d.between(0, longest))))
    text = pattern(d) + (str(d.pick(*WRONG)) if d.mistake() else "")
    given = Code(f"tf.constant({text!r})") if d.chance(0.2) else text
    if "replace" not in d.name:
        return d.call(strings, given)
    return d.call(strings, given, d.pick(*REWRITES), replace_global=d.sometimes(False))
