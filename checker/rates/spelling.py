"""Rewrites mathematics as people type it into Python's syntax."""

from __future__ import annotations

import keyword
import re
import unicodedata

ESCAPE = "_keyword_"  # put before a name such as lambda
_LOGIC = ("and", "or", "not", "if", "else", "True")
_SIGNS = {
    "^": "**", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*", "×": "*", "²": "**2", "³": "**3",
    "ₜ": "_t", "₀": "0", "⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")",
}  # fmt: skip
_REWRITES = [
    (r"\b(math|np|numpy|sp|sympy|torch)\.(?=[A-Za-z])", ""),
    (r"\*\* ?\{([^{}]*)\}", r"**(\1)"),
    (r"√ ?([\w.]+)(?![\w.(])", r"√(\1)"),
    (r"√ ?(?=\()", " sqrt"),
    (r"(?<![<>=!])=(?![=<>])", "=="),
]


def as_python(text: str) -> str:
    def escape(word: re.Match[str]) -> str:
        return ESCAPE + word[0] if keyword.iskeyword(word[0]) and word[0] not in _LOGIC else word[0]

    source = " ".join(spelled(text).split())
    for pattern, replacement in _REWRITES:
        source = re.sub(pattern, replacement, source)
    return re.sub(r"\b[A-Za-z]+\b", escape, source).strip()


def spelled(text: str) -> str:
    """With each Greek letter under its name, and each sign as Python has it."""

    def spell(character: str) -> str:
        letter = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, ""))
        if letter is None:
            return _SIGNS.get(character, character)
        name = letter[2].lower().replace("lamda", "lambda")
        return name if letter[1] == "SMALL" else name.capitalize()

    return "".join(map(spell, text))
