"""A displayed formula or chain as LaTeX, broken into aligned lines where it is too long."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from checker.notation import tex
from checker.notation.boxes import Words
from checker.notation.lines import fold

from .record import Link

_LETTER = 0.46  # ems, of a reason


def display(links: Sequence[Link], width: float) -> tuple[str, float]:
    """The source for math mode, and its estimated width in ems."""
    head, chain = fold([tex.pieces(link.formula) for link in links], width, 1)
    room = width - head.width
    rows: list[str] = []
    widest = 0.0
    for link, lines in zip(links, chain, strict=True):
        rows += ["&" + r"\quad " * line.indent + line.source for line in lines]
        used = [line.indent + line.width for line in lines]
        for words in textwrap.wrap(f"[{link.reason}]" if link.reason else "", int((room - 2) / _LETTER)):
            needed = 2 + _LETTER * len(words)
            if used[-1] + needed > room:
                rows.append("&")
                used.append(0)
            rows[-1] += r"\qquad" + tex.write(Words(words))
            used[-1] += needed
        widest = max(widest, *used)
    if not rows[1:]:
        return f"{head.source} {rows[0][1:]}".strip(), head.width + widest
    lines_source = " \\\\\n".join(rows)
    return f"\\begin{{aligned}}\n{head.source} {lines_source}\n\\end{{aligned}}", head.width + widest
