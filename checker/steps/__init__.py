"""The transformations that a step can name in `by=`. They propose; the kernel checks."""

from .algebra import cauchy_schwarz, expand_norm, square, substitute, young
from .convexity import convexity, jensen
from .expectations import expectation, tower
from .integrals import integral
from .limits import limits
from .logic import cases, induction, monotone
from .sums import by_parts, reindex, split, summed, swap, telescope

__all__ = [
    "by_parts", "cases", "cauchy_schwarz", "convexity", "expand_norm", "expectation", "induction", "integral",
    "jensen", "limits", "monotone", "reindex", "split", "square", "substitute", "summed", "swap", "telescope",
    "tower", "young",
]  # fmt: skip
