"""The formula printer. `layout` decides how a term is arranged; `unicode` and `tex` spell the result."""

from checker.terms import Symbol, Term

from . import unicode
from .arrange import layout, layout_chain, layout_order, layout_series
from .boxes import Box

__all__ = ["Box", "latex", "layout", "layout_chain", "layout_order", "layout_series", "text"]


def text(term: Term | Symbol) -> str:
    """The term on one line of Unicode mathematics."""
    return unicode.write(layout(term))


def latex(term: Term | Symbol) -> str:
    """The term as LaTeX for math mode. It needs amsmath and amssymb."""
    from . import tex

    return tex.write(layout(term))
