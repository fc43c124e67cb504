"""Functions that occur in rates but not in the term language."""

from __future__ import annotations

from collections.abc import Mapping

from checker.terms import BINDERS, INTEGER, SCALAR, Lambda, Symbol, Term, floor, substitute

INFINITY = Symbol("∞", INTEGER, latex=r"\infty")

# These five are only ever applied where their value has been proved positive.
ZETA = Symbol("zeta", SCALAR, (SCALAR,))
HURWITZ_ZETA = Symbol("zeta", SCALAR, (SCALAR, SCALAR))
BETA = Symbol("B", SCALAR, (SCALAR, SCALAR), latex=r"\mathrm{B}")
INTEGRAL = Symbol("Integral", SCALAR, (SCALAR,) * 4)  # integrand, variable, lower, upper
MARKED = Symbol("marked", SCALAR, (SCALAR,))  # its argument, whose sign does not show in its terms

# Wobbles are bounded and have no limit. FRACTION(z) is z - floor(z). SWING(z) is z, for z in [-1, 1], and
# SWITCH(z) is z, for z in [0, 1].
# A sign is proved for every value in the closed range, so by compactness a coefficient that holds wobbles
# and is not zero stays away from zero.
SWING = Symbol("swing", SCALAR, (SCALAR,))
FRACTION = Symbol("fraction", SCALAR, (SCALAR,))
SWITCH = Symbol("switch", SCALAR, (SCALAR,))
WOBBLES = frozenset({SWING, FRACTION, SWITCH})
# Stays between two positive constants as its argument grows. Nothing more is known of it.
UNKNOWN = Symbol("unknown", SCALAR, (SCALAR, SCALAR))

_z = Symbol("z", SCALAR)


def is_positive_constant(term: Term) -> bool:
    infinite_sum = term.op == "sum" and term.parts[3].head is INFINITY
    return infinite_sum or term.head in (ZETA, HURWITZ_ZETA, BETA, INTEGRAL, MARKED, UNKNOWN)


def some_positive(horizon: Term) -> Term:
    """A new unknown, which never cancels against another."""
    return UNKNOWN(horizon, _z.fresh()())


def replaced(term: Term, values: Mapping[Term, Term]) -> Term:
    """With values for whole subterms. Binders are left alone, since they could capture."""
    if term in values or term.op in BINDERS or term.head is INTEGRAL:
        return values.get(term, term)
    return term.with_parts(*(replaced(part, values) for part in term.parts))


def unwrapped(term: Term) -> Term:
    """The same value, with each wobble and each mark written as what it stands for."""
    z = _z()
    meanings = {SWING: z, SWITCH: z, MARKED: z, FRACTION: z - floor(z)}
    return substitute(term, {symbol: Lambda((_z,), meaning) for symbol, meaning in meanings.items()})
