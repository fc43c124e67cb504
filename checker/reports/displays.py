"""A displayed formula or chain as LaTeX, broken into aligned lines where it is too long."""

from __future__ import annotations

from collections.abc import Sequence

from checker.notation import tex
from checker.notation.lines import fold

from .record import Link, Sentence, Statement
from .sentences import finished


def display(links: Sequence[Link], width: float, *, hanging: bool = False) -> tuple[str, float]:
    """The source for math mode, and its estimated width in ems. It may hang from its first line."""
    head, chain = fold([tex.pieces(link.formula) for link in links], width, 1)
    lines = [line for folded in chain for line in folded]
    widest = head.width + max(line.indent + line.width for line in lines)
    if not lines[1:]:
        return f"{head.source} {lines[0].source}".strip(), widest
    rows = " \\\\\n".join("&" + r"\quad " * line.indent + line.source for line in lines)
    return f"\\begin{{aligned}}{'[t]' * hanging}\n{head.source} {rows}\n\\end{{aligned}}", widest


def justification(statement: Statement) -> Sentence:
    """With the reason for each link of a chain, since a page has no room for it beside the link."""
    reasons = "; ".join(f"line {n} {link.reason}" for n, link in enumerate(statement.links, 1) if link.reason)
    return (*statement.justification, " ", *finished((reasons,))) if reasons else statement.justification
