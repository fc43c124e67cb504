"""Draws a plot as SVG whose text and axes take the page's colour."""

from __future__ import annotations

import io
import math
import re
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from checker.notation.unicode import RAISED

from .record import Plot

# Okabe and Ito's colours, which stay apart for colour-blind readers and on a dark page.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_INK = "#010203"  # stands for the page's colour
_SETTINGS = {
    **dict.fromkeys(("text.color", "axes.edgecolor", "axes.labelcolor"), _INK),
    **dict.fromkeys(("xtick.color", "ytick.color", "grid.color"), _INK),
    "svg.fonttype": "none", "font.size": 10, "axes.linewidth": 0.6, "grid.alpha": 0.12,
    "axes.spines.top": False, "axes.spines.right": False,
}  # fmt: skip


def colour(schedule: int) -> str:
    return _COLOURS[schedule % len(_COLOURS)]


def _power_of_ten(value: float, position: object) -> str:
    exponent = round(math.log10(value))
    return (
        f"{value:g}"
        if abs(exponent) < 3
        else "10" + "".join(RAISED[c] for c in str(exponent).replace("-", "−"))
    )


def draw(plot: Plot, identifier: str) -> str:
    settings: Any = {**_SETTINGS, "svg.hashsalt": identifier}
    with matplotlib.rc_context(settings):
        figure = Figure(figsize=(3.6, 2.6))
        axes = figure.add_axes((0.14, 0.18, 0.81, 0.79))
        for curve in plot.curves:
            style = "--" if curve.dashed else "-"
            axes.plot(*zip(*curve.points, strict=True), style, color=colour(curve.schedule), linewidth=1.4)
        if plot.logarithmic:
            axes.loglog()
            for axis in axes.xaxis, axes.yaxis:
                axis.set_major_formatter(FuncFormatter(_power_of_ten))
                axis.set_minor_formatter(NullFormatter())
            low, high = axes.get_ylim()
            if math.floor(math.log10(high)) <= math.ceil(math.log10(low)):  # fewer than two labels
                axes.set_ylim(10 ** math.floor(math.log10(low)), 10 ** math.ceil(math.log10(high)))
        else:
            axes.set_ylim(bottom=0)
        axes.set_xlabel(plot.axis, style="italic", parse_math=False)
        axes.grid()
        drawing = io.StringIO()
        figure.savefig(
            drawing,
            format="svg",
            transparent=True,
            metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")),
        )
    svg = "<svg" + drawing.getvalue().partition("<svg")[2]
    # Several plots share a page, so their styles and the ids of their groups must not.
    return re.sub(
        r'<style.*?</style>|(?<=<g) id="[^"]*"', "", svg.replace(_INK, "currentColor"), flags=re.DOTALL
    )
