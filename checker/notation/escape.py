"""Plain text as LaTeX that prints it literally, and LaTeX in the ASCII that pdflatex always compiles."""

from __future__ import annotations

import re
import unicodedata

from .names import COMMANDS
from .unicode import LOWERED, RAISED

# The default text font lacks most of these, and the typewriter font has them all.
_LITERAL = {
    **{ord(character): f"\\{character}" for character in "#$%&"},
    **{ord(character): f"\\texttt{{\\char{ord(character)}}}" for character in '_\\{}~^"<>|'},
    **{ord(character): f"{{{character}}}" for character in "[]`*"},
    **dict.fromkeys([*range(32), 127], " "),
}
_MATHEMATICS = {
    **{letter: f"\\{name}" for letter, name in COMMANDS.items()},
    **{small: f"{{}}_{{{plain.replace('−', '-')}}}" for plain, small in LOWERED.items()},
    **{small: f"{{}}^{{{plain.replace('−', '-')}}}" for plain, small in RAISED.items()},
    "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "∈": r"\in", "∉": r"\notin", "∞": r"\infty",
    "→": r"\to", "⇒": r"\Rightarrow", "⟹": r"\Longrightarrow", "−": "-", "·": r"\cdot", "×": r"\times",
    "√": r"\surd", "∑": r"\sum", "‖": r"\Vert", "⟨": r"\langle", "⟩": r"\rangle", "𝔼": r"\mathbb{E}",
    "ℝ": r"\mathbb{R}", "∂": r"\partial", "∀": r"\forall", "∃": r"\exists", "′": "'", "±": r"\pm",
    "⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil", "∼": r"\sim", "⊂": r"\subset",
    "✓": r"\checkmark", "✗": r"\times", "∫": r"\int", "½": r"\tfrac12", "µ": r"\mu",
}  # fmt: skip
_COMMANDS = {
    **{character: f"\\ensuremath{{{tex}}}" for character, tex in _MATHEMATICS.items()},
    "–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''", "…": r"\dots{}", "\xa0": "~",
    "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "æ": r"\ae{}",
}  # fmt: skip
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u",
    "\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0327": "c",
}  # fmt: skip
_FOREIGN = re.compile(r"[a-zA-Z\x80-\U0010ffff][\u0300-\u036f]+|[\x80-\U0010ffff]")


def escape(text: str) -> str:
    return re.sub("-(?=-)", "-{}", text.translate(_LITERAL))


def portable(tex: str) -> str:
    """The same LaTeX with commands in place of every character outside ASCII."""
    return _FOREIGN.sub(lambda match: _command(match[0]), tex)


def _command(text: str) -> str:
    if text in _COMMANDS:
        return _COMMANDS[text]
    letter, *accents = list(unicodedata.normalize("NFD", text))
    if not (letter.isascii() or letter in _COMMANDS) or not all(accent in _ACCENTS for accent in accents):
        return "".join(f"\\mbox{{[U+{ord(character):04X}]}}" for character in text)
    letter = _COMMANDS.get(letter, letter)
    for accent in accents:
        letter = f"\\{_ACCENTS[accent]}{{{letter}}}"
    return letter
