"""Spells a formula on one line of Unicode text."""

from __future__ import annotations

import re
import unicodedata

from .boxes import (
    CLAUSE,
    FACTOR,
    NESTING,
    SIGN,
    Box,
    Cases,
    Fence,
    Glyph,
    Joint,
    Quotient,
    Root,
    Row,
    Scripts,
    Words,
)
from .lines import Piece

LOWERED = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
RAISED = dict(zip("0123456789+−()abcdijkmnprstKNT*′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈⁱʲᵏᵐⁿᵖʳˢᵗᴷᴺᵀ*′", strict=True))

# Marks in the text while it is built. A break is followed by one character that holds its cost.
_BREAK, _SCRIPT_END, _LOWEST_COST = "\0", "\1", 0xE010
_BREAKS = re.compile(f"{_BREAK}(.)")
_SCRIPT_BEFORE_FACTOR = re.compile(rf"{_SCRIPT_END}(?=[\w√∇])(?![_{''.join(RAISED.values())}])")


def write(box: Box) -> str:
    return _BREAKS.sub("", _marked(box))


def pieces(box: Box) -> list[Piece]:
    """The text, cut wherever a line may break. Widths are in terminal columns."""
    cuts = [chr(_LOWEST_COST), *_BREAKS.split(_marked(box))]
    pairs = zip(cuts[::2], cuts[1::2], strict=True)
    return [Piece(text, width(text), ord(cost) - _LOWEST_COST) for cost, text in pairs if text.strip()]


def width(text: str) -> int:
    """The number of terminal columns that the text fills."""
    if text.isascii():
        return len(text)
    return len(text) + sum(
        (unicodedata.east_asian_width(c) in "WF") - bool(unicodedata.combining(c))
        for c in text
        if c >= "\u0300"
    )


def _marked(box: Box) -> str:
    return _SCRIPT_BEFORE_FACTOR.sub(" ", _spell(box, 0)).replace(_SCRIPT_END, "")


def _break(cost: int, depth: int | None) -> str:
    return "" if depth is None else _BREAK + chr(_LOWEST_COST + min(cost + NESTING * depth, 999))


def _script(box: Box | None, small: dict[str, str], mark: str) -> str:
    if box is None:
        return ""
    text = _spell(box, None).replace(_SCRIPT_END, "")
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    if len(text) == 1 or (isinstance(box, Glyph) and text.isalnum()):
        return mark + text + _SCRIPT_END
    return f"_{{{text}}}" if mark == "_" else f"^({text})"


def _spell(box: Box, depth: int | None) -> str:
    """`depth` counts the fences around the box. It is None in a script, which has no spaces or breaks."""
    match box:
        case Glyph():
            return box.text
        case Row():
            return "".join([_spell(item, depth) for item in box.items])
        case Scripts(base, below, above):
            lower = _script(below, LOWERED, "_")
            return _spell(base, depth) + lower + _script(above, RAISED, "^")
        case Joint(body, cost):
            sign = _spell(body, depth)
            if sign == "·" or (depth is None and sign and not isinstance(body, Words)):
                return _break(cost, depth) + sign
            return f"{'  ' if cost <= CLAUSE else ' '}{_break(cost, depth)}{sign}{' ' if sign else ''}"
        case Fence(pair, body):
            return pair[0] + _spell(body, None if depth is None else depth + 1) + pair[1]
        case Quotient(top, bottom):
            return f"{_spell(top, depth)}{_break(FACTOR - NESTING, depth)}/{_spell(bottom, depth)}"
        case Root(body):
            return "√" + _spell(body, depth)
        case Cases(rows):
            cases = [f"{_spell(value, depth)} {_spell(when, depth)}" for value, when in rows]
            return "{" + f"; {_break(SIGN - 1, depth)}".join(cases) + "}"
        case Words():
            return "".join(character for character in box.text if character.isprintable())
