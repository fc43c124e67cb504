"""Ready hypotheses and lemmas. They use only what an author can, so each is a model for your own."""

from .functions import Function, convex, lipschitz, minimiser, polyak_lojasiewicz, smooth, strongly_convex
from .oracles import bounded_second_moment, bounded_variance, oracle, unbiased
from .sets import diameter, projection

__all__ = [
    "Function", "bounded_second_moment", "bounded_variance", "convex", "diameter", "lipschitz", "minimiser",
    "oracle", "polyak_lojasiewicz", "projection", "smooth", "strongly_convex", "unbiased",
]  # fmt: skip
