"""Spells a formula as LaTeX, and estimates its size so that long lines can be broken."""

from __future__ import annotations

import re
from typing import NamedTuple

from . import unicode
from .boxes import CLAUSE, NESTING, Box, Cases, Fence, Glyph, Joint, Quotient, Root, Row, Scripts, Words
from .escape import escape

_DELIMITERS = {
    "‖‖": (r"\lVert ", r"\rVert "), "||": (r"\lvert ", r"\rvert "), "⟨⟩": (r"\langle ", r"\rangle "),
    "⌊⌋": (r"\lfloor ", r"\rfloor "), "⌈⌉": (r"\lceil ", r"\rceil "), "{}": (r"\{", r"\}"),
    "()": ("(", ")"), "[]": ("[", "]"),
}  # fmt: skip
# Fixed sizes, unlike \left and \right, let a line break between two delimiters.
_SIZES = ("", r"\big", r"\Big", r"\bigg", r"\Bigg")
DISPLAY, INLINE, SCRIPT = range(3)
_NEEDLESS_SPACE = re.compile(r"(?<!\\) +(?=[_^})\],])|(?<= ) +")


class Piece(NamedTuple):
    tex: str
    width: float  # in ems, roughly
    height: int = 0  # the size of the delimiters that would enclose it
    cost: int | None = None  # of a break before it, where one is allowed


def write(box: Box, style: int = DISPLAY) -> str:
    return _tidy(_whole(box, style).tex)


def pieces(box: Box, style: int = DISPLAY) -> list[Piece]:
    """The formula, cut wherever a line may break."""
    groups: list[list[Piece]] = []
    for piece in _spell(box, style, 0):
        if piece.cost is not None or not groups:
            groups.append([])
        groups[-1].append(piece)
    merged = [_merge(group)._replace(cost=group[0].cost or 0) for group in groups]
    return [piece._replace(tex=_tidy(piece.tex)) for piece in merged]


def _tidy(tex: str) -> str:
    return _NEEDLESS_SPACE.sub("", tex).strip()


def _merge(parts: list[Piece]) -> Piece:
    height = max((part.height for part in parts), default=0)
    return Piece("".join(part.tex for part in parts), sum(part.width for part in parts), height)


def _whole(box: Box, style: int) -> Piece:
    return _merge(_spell(box, style, 0))


def _holds(box: Box, pairs: tuple[str, ...]) -> bool:
    if isinstance(box, Row):
        return any(_holds(item, pairs) for item in box.items)
    return isinstance(box, Fence) and not box.linear and box.pair in pairs


def _fence(box: Fence, style: int, depth: int) -> list[Piece]:
    if box.linear and style != SCRIPT:
        return _spell(box.body, style, depth)
    inside = _spell(box.body, style, depth + 1)
    height = max((piece.height for piece in inside), default=0)
    if not height and box.pair in ("()", "[]") and style == DISPLAY and _holds(box.body, ("()", "[]")):
        height = 1
    left, right = _DELIMITERS[box.pair]
    if height and style != SCRIPT:
        left, right = f"{_SIZES[height]}l{left}", f"{_SIZES[height]}r{right}"
    width = 0.42 + 0.1 * height
    return [Piece(left, width, height), *inside, Piece(right, width, height)]


def _scripts(box: Scripts, style: int, depth: int) -> list[Piece]:
    base = _spell(box.base, style, depth)
    marks = [(mark, _whole(s, SCRIPT)) for mark, s in (("_", box.below), ("^", box.above)) if s is not None]
    tex = "".join(
        mark + (f"{script.tex}" if len(script.tex) == 1 else f"{{{script.tex}}}") for mark, script in marks
    )
    width = 0.78 * max((script.width for _, script in marks), default=0)
    if box.large and style == DISPLAY:
        return [Piece(base[0].tex + tex + " ", max(width, 1.6) + 0.35, 3 if box.above is not None else 2)]
    return [*base, Piece(tex + " " * box.large, width)]


def _joint(box: Joint, style: int, depth: int) -> Piece:
    cost = box.cost + NESTING * depth
    if isinstance(box.body, Words):
        words = _whole(Words(f"{box.body.text} " if box.cost == CLAUSE else f" {box.body.text} "), style)
        gap = (r" \quad " if style == DISPLAY else r"\ ") if box.cost == CLAUSE else ""
        return Piece(gap + words.tex, words.width + bool(gap), cost=cost)
    sign = _whole(box.body, style).tex
    if style == SCRIPT:
        return Piece(sign + " " * sign[-1:].isalpha(), 0.8 if sign else 0, cost=cost)
    return Piece(f" {sign} ", 1.3 if sign else 0.17, cost=cost)


def _spell(box: Box, style: int, depth: int) -> list[Piece]:
    match box:
        case Glyph(text, tex):
            width = sum(0.78 if c.isupper() else 0.55 for c in text.strip() if unicode.width(c))
            return [Piece(tex, 0.3 if text == "," else width * (1.12 if "bold" in tex else 1))]
        case Words(text):
            return [Piece(f"\\text{{{escape(text)}}}", 0.46 * len(text))]
        case Row(items):
            return [piece for item in items for piece in _spell(item, style, depth)]
        case Joint():
            return [_joint(box, style, depth)]
        case Fence():
            return _fence(box, style, depth)
        case Scripts():
            return _scripts(box, style, depth)
        case Quotient(top, bottom) if style == SCRIPT:
            return [_merge([_whole(top, style), Piece("/", 0.5), _whole(bottom, style)])]
        case Quotient(top, bottom):
            upper, lower = _whole(top, INLINE), _whole(bottom, INLINE)
            width = max(upper.width, lower.width) * (1 if style == DISPLAY else 0.78) + 0.25
            return [
                Piece(
                    f"\\frac{{{upper.tex.strip()}}}{{{lower.tex.strip()}}}",
                    width,
                    3 if style == DISPLAY else 1,
                )
            ]
        case Root(body):
            inside = _whole(body.body if isinstance(body, Fence) and body.linear else body, style)
            return [
                Piece(f"\\sqrt{{{inside.tex}}}", inside.width + 0.9, inside.height + (inside.height == 3))
            ]
        case Cases(rows):
            cells = [(_whole(value, INLINE), _whole(when, INLINE)) for value, when in rows]
            lines = r" \\ ".join(f"{value.tex} & {when.tex}" for value, when in cells)
            width = 2.2 + max(value.width for value, _ in cells) + max(when.width for _, when in cells)
            return [Piece(f"\\begin{{cases}} {lines} \\end{{cases}}", width, 4)]
