"""The value of a parameter that makes a leading coefficient A/alpha + B alpha least."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from checker.terms import SCALAR, And, Eq, Symbol, Term, put

from .core.algebra import power, quotient
from .core.claims import holds
from .core.facts import Facts
from .core.forms import HALF, Form, atom
from .core.signs import POSITIVE

MOST_RADICALS = 3  # Z3 can take seconds over more


class Best(NamedTuple):
    parameter: Term
    value: Form
    coefficient: Form


def best_constant(facts: Facts, coefficient: Form, parameter: Term, assumed: Sequence[Term]) -> Best | None:
    """The kernel proves that no value does better, and that this one attains it.

    There is no answer unless the value meets all that is `assumed` of the parameter.
    """
    powers = coefficient.by_powers(parameter)
    if powers is None or powers.keys() != {-1, 1}:
        return None
    if not all(facts.has_sign(form, POSITIVE) for form in (*powers.values(), atom(parameter))):
        return None
    roots = [power(facts, powers[exponent], HALF) for exponent in (-1, 1)]
    value, least = quotient(facts, *roots), roots[0] * roots[1] * 2
    others = Facts().assuming(*(claim for claim in assumed if parameter.head not in claim.free))
    if not all(holds(others, put(c, parameter, value.term())) for c in assumed if parameter.head in c.free):
        return None
    terms = coefficient.term(), value.term(), least.term()
    radicals = {part for term in terms for part in term.walk() if part.op == "sqrt"}
    if len(radicals) > MOST_RADICALS or not facts.proves(_is_least(parameter, *terms)):
        a, b = (Symbol(name, SCALAR)() for name in "ab")  # stand for the two roots, which are positive
        general = _is_least(parameter, a**2 / parameter + b**2 * parameter, a / b, a * b * 2)
        if not Facts().assuming(a > 0, b > 0, parameter > 0).proves(general):
            return None
    return Best(parameter, value, least)


def _is_least(parameter: Term, function: Term, place: Term, least: Term) -> Term:
    return And(function >= least, Eq(put(function, parameter, place), least))
