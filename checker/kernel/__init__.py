"""The only maker of facts. Trusted, together with `checker.terms` and Z3."""

from .algebra import Oracle, arithmetic, combine, evaluate, restate, square
from .analysis import LAWS, branches, law, squeeze, unbounded, unit_vector, vanishing
from .definedness import conditions
from .fact import Fact, Refused, TooLarge
from .logic import (
    assume,
    conjoin,
    conjuncts,
    detach,
    discharge,
    either,
    equate,
    generalise,
    induction,
    instantiate,
    specialise,
    transitive,
)  # fmt: skip
from .normal import canonical, difference, normal
from .polynomial import Monomial, Poly
from .randomness import always, average, expectation, known, on_this_path, still_known, tower
from .sums import exchange, extreme, reindex, split, telescope, termwise

__all__ = [
    "LAWS", "Fact", "Monomial", "Oracle", "Poly", "Refused", "TooLarge", "always", "arithmetic", "assume",
    "average", "branches", "canonical", "combine", "conditions", "conjoin", "conjuncts", "detach",
    "difference", "discharge", "either", "equate", "evaluate", "exchange", "expectation", "extreme",
    "generalise", "induction", "instantiate", "known", "law", "normal", "on_this_path", "reindex", "restate",
    "specialise", "split", "square", "squeeze", "still_known", "telescope", "termwise", "tower", "transitive",
    "unbounded", "unit_vector", "vanishing",
]  # fmt: skip
