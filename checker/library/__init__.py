"""Ready hypotheses and lemmas. They use only what an author can, so each is a model for your own."""

from .argmins import argmin, convex_on_segments, prox, quadratic_growth
from .functions import Function, convex, lipschitz, minimiser, polyak_lojasiewicz, smooth, strongly_convex
from .oracles import bounded_second_moment, bounded_variance, oracle, unbiased
from .sets import convex_set, diameter, nonexpansive, projection
from .smoothness import cocoercive, stationary

__all__ = [
    "Function", "argmin", "bounded_second_moment", "bounded_variance", "cocoercive", "convex",
    "convex_on_segments", "convex_set", "diameter", "lipschitz", "minimiser", "nonexpansive", "oracle",
    "polyak_lojasiewicz", "projection", "prox", "quadratic_growth", "smooth", "stationary", "strongly_convex",
    "unbiased",
]  # fmt: skip
