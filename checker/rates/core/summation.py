"""The series of a sum: a closed form if there is one, else a lemma in one variable, else by zones."""

from __future__ import annotations

from checker.terms import Term

from .closed import closed_form, infinite_sum
from .comparison import CONVERGENT, pieces
from .expansion import Expansion
from .forms import NOTHING, Form, Monomial, as_form, free_in, product
from .outcomes import Undecided
from .scales import CONSTANT, INDEX
from .series import ZERO_SERIES, Series, at_most, equivalent_to, exactly
from .signs import POSITIVE


def summation(at: Expansion, term: Term) -> Series:
    inside, index, body = at.facts.over(term, at.moving | at.facts.parameters)
    lower, upper = term.parts[2:]
    summand = inside.form(body)
    first = at.facts.form(lower)
    if closed := closed_form(at, summand, index, first, at.facts.form(upper)):
        return _of_form(at, closed)
    if lower.free.isdisjoint(at.moving) and (parts := _separated(at, summand, index)) and at.diverges(upper):
        # Several parts may cancel, which zones cope with; but zones cannot follow geometric growth.
        geometric = any(index.head in as_form(e).free for monomial in summand.terms for _, e in monomial)
        if len(parts) == 1 or geometric:
            return at.add(*(
                at.multiply(at.of(product(outer).term()), _one_variable(at, inner, index, first, upper))
                for outer, inner in parts.items()
            ))  # fmt: skip
    from .zones import by_zones

    return by_zones(at, index, body, lower, upper)


def _of_form(at: Expansion, form: Form) -> Series:
    """Over a common denominator, terms cancel exactly rather than in their expansions."""
    content, rest = form.factored()
    return at.multiply(at.of(content.term()), at.of(rest.term()))


def _separated(at: Expansion, summand: Form, index: Term) -> dict[Monomial, Form] | None:
    """The summand as a sum of products of something free of the index and something of the index alone."""
    parts: dict[Monomial, Form] = {}
    for monomial, coefficient in summand.terms.items():
        outer, inner = [], []
        for base, exponent in monomial:
            free = free_in(base, exponent)
            if free.isdisjoint(at.moving):
                inner.append((base, exponent))
            elif index.head not in free:
                outer.append((base, exponent))
            else:  # only r^(T - t) and its like come apart
                rest = as_form(exponent).collect(index.free).get((), NOTHING)
                if not (base.free | (exponent - rest).free).isdisjoint(at.moving) or index.head in base.free:
                    return None
                if at.facts.decide(at.facts.form(base)) != POSITIVE:
                    return None
                outer.append((base, rest))
                inner.append((base, exponent - rest))
        parts[tuple(outer)] = parts.get(tuple(outer), NOTHING) + product(inner) * coefficient
    return parts


def _one_variable(at: Expansion, summand: Form, index: Term, first: Form, last: Term) -> Series:
    near = pieces(at.regime(at.facts, {index.head: exactly(1, INDEX)}), summand.term(), index)
    if any(piece.growth is not None for piece in near):
        return at.add(*(piece.up_to(at, last) for piece in near))
    if summand.is_zero:
        return ZERO_SERIES
    at.lemmas[CONVERGENT] = None
    try:
        return equivalent_to(infinite_sum(at.facts, summand, index, first), CONSTANT)
    except Undecided:
        return at_most(CONSTANT)
