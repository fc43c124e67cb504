"""Unicode mathematics respelled for a terminal that has only ASCII."""

from __future__ import annotations

import re
import unicodedata

from checker.notation.names import COMMANDS
from checker.notation.unicode import LOWERED, RAISED

_SIGNS = {
    "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "∈": "in", "∉": "not in", "∞": "oo", "→": "->", "−": "-",
    "·": "*", "×": "x", "√": "sqrt", "∑": "sum", "∫": "int", "‖": "||", "⟨": "<", "⟩": ">",
    "′": "'", "⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")", "✓": "+", "✗": "x", "─": "-", "│": "|",
    "𝔼": "E", "∇": "grad ", "–": "-", "—": "--", "‘": "'", "’": "'", "“": '"', "”": '"', "…": "...",
    "\u0304": "bar", "\u0302": "hat", "\u0303": "tilde",
}  # fmt: skip
_TABLE = str.maketrans({**COMMANDS, **_SIGNS})
_SCRIPTS = {
    mark: {small: plain for plain, small in letters.items() if not small.isascii() and small != "′"}
    for mark, letters in (("_", LOWERED), ("^", RAISED))
}
_SMALL = "".join([*_SCRIPTS["_"], *_SCRIPTS["^"]])
_WORDS = "".join(COMMANDS)
# Letters that become words, and scripts, must not run into the next factor.
_GAPS = re.compile(
    rf"(?<=[{_WORDS}{_SMALL}])(?=[^\W_{_SMALL}]|[√∑∇])|(?<=[^\W_])(?=[{_WORDS}√])|(?<=[√∑])(?=[^\W_{_SMALL}])"
)


def respell(text: str) -> str:
    if text.isascii():
        return text
    text = _GAPS.sub(" ", text)
    for mark, letters in _SCRIPTS.items():
        text = _full_size(text, mark, letters)
    text = unicodedata.normalize("NFKD", text.translate(_TABLE))
    return "".join(c if c.isascii() else "?" for c in text if not unicodedata.combining(c))


def _full_size(text: str, mark: str, letters: dict[str, str]) -> str:
    def script(match: re.Match[str]) -> str:
        plain = "".join(letters[character] for character in match[0])
        return mark + (f"{{{plain}}}" if plain[1:] else plain)

    return re.sub(f"[{''.join(letters)}]+", script, text)
