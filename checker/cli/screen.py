"""Puts styled lines on a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from checker.reports.terminal import Line

_NARROWEST, _WIDEST = 50, 100


def columns() -> int:
    return min(max(Console().width, _NARROWEST), _WIDEST)


def show(lines: Sequence[Line]) -> None:
    segments = [
        Segment(text, Style.parse(style) if style else None)
        for line in lines
        for text, style in (*line, ("\n", ""))
    ]
    Console().print(Segments(segments), crop=False)
