"""Spells a formula as LaTeX, and estimates its size so that long lines can be broken."""

from __future__ import annotations

import re
from typing import NamedTuple

from . import unicode
from .boxes import (
    CLAUSE,
    NESTING,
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

DELIMITERS = {
    "‖‖": (r"\lVert", r"\rVert"), "||": (r"\lvert", r"\rvert"), "⟨⟩": (r"\langle", r"\rangle"),
    "⌊⌋": (r"\lfloor", r"\rfloor"), "⌈⌉": (r"\lceil", r"\rceil"), "{}": (r"\{", r"\}"),
    "()": ("(", ")"), "[]": ("[", "]"),
}  # fmt: skip
# Fixed sizes, unlike \left and \right, let a line break between two delimiters.
_SIZES = ("", r"\big", r"\Big", r"\bigg", r"\Bigg")
DISPLAY, INLINE, SCRIPT = range(3)
_NEEDS_SPACE = re.compile(r"\\[a-zA-Z]+$|[_^]\w$")
_TEXT = r"\text{"
_ENDS_IN_WORDS = re.compile(r"\\text\{[\w ]*\}$")
_NOT_PLAIN = re.compile(r"[^\w ]|_")


class _Part(NamedTuple):
    tex: str
    width: float  # in ems, roughly
    height: int = 0  # the size of the delimiters that would enclose it
    cost: int | None = None  # of a break before it, where one is allowed


def write(box: Box, style: int = DISPLAY) -> str:
    return _whole(box, style).tex.strip()


def pieces(box: Box, style: int = DISPLAY) -> list[Piece]:
    """The formula, cut wherever a line may break. Widths are in ems."""
    groups: list[list[_Part]] = []
    for part in _spell(box, style, 0):
        if part.cost is not None or not groups:
            groups.append([])
        groups[-1].append(part)
    return [Piece(*_merge(group)[:2], group[0].cost or 0) for group in groups]


def _merge(parts: list[_Part]) -> _Part:
    written = [""]
    for part in parts:
        if part.tex:
            if part.tex.startswith(_TEXT) and _ENDS_IN_WORDS.search(written[-1]):
                written[-1] = written[-1][:-1] + part.tex.removeprefix(_TEXT)
                continue
            gap = part.tex[0].isalnum() and _NEEDS_SPACE.search(written[-1])
            written.append(" " + part.tex if gap else part.tex)
    height = max((part.height for part in parts), default=0)
    return _Part("".join(written), sum(part.width for part in parts), height)


def _whole(box: Box, style: int) -> _Part:
    return _merge(_spell(box, style, 0))


def _bare(box: Box) -> Box:
    """Without the brackets that the bar of a fraction or a root makes needless."""
    return box.body if isinstance(box, Fence) and box.linear else box


def _holds_brackets(box: Box) -> bool:
    if isinstance(box, Row):
        return any(map(_holds_brackets, box.items))
    return isinstance(box, Fence) and not box.linear and box.pair == "()"


def _fence(box: Fence, style: int, depth: int) -> list[_Part]:
    if box.linear and style == DISPLAY:
        return _spell(box.body, style, depth)
    inside = _spell(box.body, style, depth + 1)
    height = max((part.height for part in inside), default=0)
    if not height and box.pair == "()" and _holds_brackets(box.body):
        height = 1
    left, right = DELIMITERS[box.pair]
    if height and style != SCRIPT:
        left, right = f"{_SIZES[height]}l{left}", f"{_SIZES[height]}r{right}"
    width = (0.5 if box.pair in ("‖‖", "{}") else 0.39) + 0.1 * height
    return [_Part(left, width, height), *inside, _Part(right, width, height)]


def _scripts(box: Scripts, style: int, depth: int) -> list[_Part]:
    base = _spell(box.base, style, depth)
    marks = [(mark, _whole(s, SCRIPT)) for mark, s in (("_", box.below), ("^", box.above)) if s is not None]
    tex = "".join(mark + (s.tex if len(s.tex) == 1 else f"{{{s.tex}}}") for mark, s in marks)
    width = 0.78 * max((script.width for _, script in marks), default=0)
    if box.large and style == DISPLAY:
        return [_Part(f"{base[0].tex}{tex} ", max(width, 1.6) + 0.35, 2 if box.above is None else 3)]
    return [*base, _Part(tex + " " * box.large, width + 0.8 * box.large)]


def _joint(box: Joint, style: int, depth: int) -> _Part:
    cost = box.cost + NESTING * depth
    if isinstance(box.body, Words):
        words = _whole(Words(f"{box.body.text} " if box.cost == CLAUSE else f" {box.body.text} "), style)
        gap = (r" \quad" if style == DISPLAY else r" \ ") if box.cost == CLAUSE else " "
        return _Part(gap + words.tex, words.width + (box.cost == CLAUSE), cost=cost)
    sign = _whole(box.body, style).tex
    if style == SCRIPT:
        return _Part(sign, 0.8 if sign else 0)
    return _Part(f" {sign} ", 1.3, cost=cost) if sign else _Part(" ", 0.17, cost=cost)


def _spell(box: Box, style: int, depth: int) -> list[_Part]:
    match box:
        case Glyph(text, tex):
            width = sum(0.78 if c.isupper() else 0.55 for c in text.strip() if unicode.width(c))
            return [_Part(tex, 0.3 if text == "," else width * (1.12 if "bold" in tex else 1))]
        case Words(text):
            # TeX, MathJax and MathML agree on no escapes inside \text, but they do on these outside it.
            spelled = _NOT_PLAIN.sub(lambda match: f"}}{_punctuation(match[0])}\\text{{", text)
            return [_Part(f"\\text{{{spelled}}}".replace(r"\text{}", ""), 0.46 * len(text))]
        case Row(items):
            return [part for item in items for part in _spell(item, style, depth)]
        case Joint():
            return [_joint(box, style, depth)]
        case Fence():
            return _fence(box, style, depth)
        case Scripts():
            return _scripts(box, style, depth)
        case Quotient(top, bottom) if style != DISPLAY:
            return [*_spell(top, style, depth), _Part("/", 0.5), *_spell(bottom, style, depth)]
        case Quotient(top, bottom):
            upper, lower = _whole(_bare(top), INLINE), _whole(_bare(bottom), INLINE)
            width = max(upper.width, lower.width) + 0.25
            return [_Part(f"\\frac{{{upper.tex}}}{{{lower.tex}}}", width, 3)]
        case Root(body):
            inside = _whole(_bare(body), style)
            return [_Part(f"\\sqrt{{{inside.tex}}}", inside.width + 0.9, inside.height)]
        case Cases(rows):
            cells = [(_whole(value, INLINE), _whole(when, INLINE)) for value, when in rows]
            lines = r" \\ ".join(f"{value.tex} & {when.tex}" for value, when in cells)
            width = 2.2 + max(value.width for value, _ in cells) + max(when.width for _, when in cells)
            return [_Part(f"\\begin{{cases}} {lines} \\end{{cases}}", width, 4)]


def _punctuation(character: str) -> str:
    if character in "#$%&_{}":
        return f"\\{character}"
    named = {"\\": r"{\backslash}", "^": r"{\wedge}", "~": r"{\sim}", "`": "{'}", "|": r"{\vert}"}
    return named.get(character, f"{{{character}}}" if character.isprintable() else "")
