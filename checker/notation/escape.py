"""Plain text as LaTeX that prints it literally, and that pdflatex can compile whatever it holds."""

from __future__ import annotations

import unicodedata

from .names import COMMANDS
from .unicode import LOWERED, RAISED

_MATHEMATICS = {
    **{letter: f"\\{name}" for letter, name in COMMANDS.items()},
    **{small: f"_{{{plain.replace('−', '-')}}}" for plain, small in LOWERED.items()},
    **{small: f"^{{{plain.replace('−', '-')}}}" for plain, small in RAISED.items() if small != plain},
    "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "∈": r"\in", "∉": r"\notin", "∞": r"\infty",
    "→": r"\to", "⇒": r"\Rightarrow", "⟹": r"\Longrightarrow", "−": "-", "·": r"\cdot", "×": r"\times",
    "√": r"\surd", "∑": r"\sum", "‖": r"\Vert", "⟨": r"\langle", "⟩": r"\rangle", "𝔼": r"\mathbb{E}",
    "ℝ": r"\mathbb{R}", "∂": r"\partial", "∀": r"\forall", "∃": r"\exists", "′": "'", "±": r"\pm",
    "⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil", "∼": r"\sim", "⊂": r"\subset",
    "<": "<", ">": ">", "|": "|", "✓": r"\checkmark", "✗": r"\times",
}  # fmt: skip
_SPECIAL = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"\\ensuremath{{{tex}}}" for character, tex in _MATHEMATICS.items()},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "[": "{[}", "]": "{]}",
    "`": r"\textasciigrave{}", "-": "-", "–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''",
    "…": r"\dots{}", "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "\xa0": "~",
    "§": r"\S{}", "æ": r"\ae{}",
}  # fmt: skip
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def escape(text: str) -> str:
    written: list[str] = []
    for character in unicodedata.normalize("NFD", text).replace("=\u0338", "≠").replace("∈\u0338", "∉"):
        if character in _ACCENTS and written:
            written[-1] = f"\\{_ACCENTS[character]}{{{written[-1]}}}"
        elif character in _SPECIAL:
            written.append(_SPECIAL[character])
        elif character.isspace():
            written.append(" ")
        elif character.isascii() and character.isprintable():
            written.append(character)
        else:  # pdflatex has no glyph for it, and would stop
            written.append(f"{{[U+{ord(character):04X}]}}")
    return "".join(written).replace("--", "-{}-") if "--" in text else "".join(written)
