"""How a symbol's name is set: `theta_star`, `x_bar`, `grad_f`, `f_low`, `x0`."""

from __future__ import annotations

import re
from functools import cache

from checker.terms import VECTOR, Symbol

from .boxes import Box, Glyph, Scripts, Words, joined, row
from .unicode import write

_GREEK = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho "
    "sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega "
    "ell nabla"
)
LETTERS = dict(zip(_GREEK.split(), "αβγδϵεζηθϑικλμνξπρστυϕφχψωΓΔΘΛΞΠΣΥΦΨΩℓ∇", strict=True))
COMMANDS = {letter: name for name, letter in LETTERS.items()}
_ALIASES = {"lam": "lambda", "lamda": "lambda", "eps": "varepsilon", "µ": "mu"}
_PREFIXES = {"grad": Glyph("∇", r"\nabla"), "dom": Glyph("dom ", r"\mathrm{dom}\,")}
_ACCENTS = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
_MARKS = {"star": Glyph("*", "*"), "prime": Glyph("′", r"\prime"), "plus": Glyph("+", "+")}
COMMA = Glyph(",", ",")


def _word(word: str, *, bold: bool = False, font: str = "mathrm") -> Box:
    word = _ALIASES.get(word, word)
    text = LETTERS.get(word, word)
    if text in COMMANDS:
        tex = f"\\{COMMANDS[text]}"
    elif not (word.isascii() and word.isalnum()):
        return Words(word)
    elif len(word) == 1 or word.isdigit():
        tex = word
    else:
        return Glyph(text, f"\\{font}{{{word}}}")
    return Glyph(text, f"\\boldsymbol{{{tex}}}" if bold else tex)


@cache
def parse(name: str, vector: bool, operator: bool) -> Scripts:
    words = re.sub(r"^([^\W\d_]+)(\d+)(?=_|$)", r"\1_\2", name).replace("'", "_prime").split("_")
    words = [word for word in words if word] or [name]
    prefix = [_PREFIXES[words.pop(0)]] if words[0] in _PREFIXES and words[1:] else []
    # Gradients and capital operators, such as a projection, are set light although their values are vectors.
    base = _word(words[0], bold=vector and not prefix and not (operator and words[0][0].isupper()))
    below: list[Box] = []
    above: list[Box] = []
    for word in words[1:]:
        if word in _ACCENTS and isinstance(base, Glyph):
            base = Glyph(base.text + _ACCENTS[word], f"\\{word}{{{base.tex}}}")
        elif word in _MARKS:
            above.append(_MARKS[word])
        else:
            below.append(_word(word))
    return Scripts(
        row(*prefix, base), joined(COMMA, below) if below else None, row(*above) if above else None
    )


def set_name(symbol: Symbol, name: str) -> Scripts:
    """The symbol under this name, which is its own unless that would be ambiguous."""
    box = parse(name, symbol.sort is VECTOR, VECTOR in symbol.takes)
    if symbol.latex is None or name != symbol.name:
        return box
    # Braces let a further script follow one that the author wrote.
    tex = f"{{{symbol.latex}}}" if re.search(r"[_^']", symbol.latex) else symbol.latex
    return Scripts(Glyph(write(box), tex))
