"""Formulas as MathML, cut into parts so that a browser can wrap them where a paper would."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from html import escape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

from checker.notation import Box, tex, unicode
from checker.notation.boxes import RELATION
from checker.notation.lines import Piece, fold, merged

from . import ReportError
from .mathml_core import repair

_PHONE, _DESKTOP = 15, 36  # the ems that a formula has on each


def formula(box: Box, *, tall: bool) -> str:
    label = escape(unicode.write(box))
    pieces = tex.pieces(box, tex.DISPLAY if tall else tex.INLINE)
    return f'<span class="formula" role="math" aria-label="{label}">{wrappable(pieces, tall)}</span>'


def sides(box: Box) -> tuple[str, str]:
    """What stands before the first relation, and the rest."""
    pieces = tex.pieces(box)
    split = next(n for n, piece in enumerate(pieces) if piece.cost == RELATION)
    return wrappable(pieces[:split], True), wrappable(pieces[split:], True)


def wrappable(pieces: Sequence[Piece], tall: bool) -> str:
    """Nested inline blocks. A browser breaks between the outer ones before it breaks inside one."""
    whole = merged(pieces)
    if not pieces[1:] or whole.width <= _PHONE:
        # After an empty group, a leading sign is spaced as the infix that it is.
        infix = bool(pieces) and pieces[0].source.startswith((" -", " +", " \\cdot"))
        return _math("{}" * infix + whole.source, tall) if pieces else ""
    cheapest = min(piece.cost for piece in pieces[1:])
    starts = [n for n, piece in enumerate(pieces) if n == 0 or piece.cost == cheapest]
    groups = [pieces[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return "".join(f"<span>{wrappable(group, tall)}</span>" for group in groups)


@cache
def _math(source: str, tall: bool) -> str:
    try:
        root = convert_to_element(source, display="block" if tall else "inline")
    except Exception as error:  # the library has no common class of errors
        raise ReportError(f"cannot typeset {source}: check the LaTeX given for its symbols") from error
    repair(root)
    root.attrib = {"displaystyle": "true"} if tall else {}
    return tostring(root, encoding="unicode", short_empty_elements=False)


def has_short_left(box: Box) -> bool:
    return bool(fold([tex.pieces(box)] * 2, _DESKTOP, 1).head.source)
