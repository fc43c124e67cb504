"""Exact division of forms. A quotient is returned only when its remainder has cancelled."""

from __future__ import annotations

from fractions import Fraction

from checker.terms import Rational, Term

from .forms import NOTHING, UNIT, Form, Monomial, Value, atom, contents, product
from .work import spend

_MOST_STEPS = 100


def divide(top: Form, bottom: Form) -> Form | None:
    bases = sorted(bottom.bases(), key=lambda base: base.rank)

    def degrees(monomial: Monomial) -> list[float]:
        exponents = dict(monomial)
        return [0.0 if isinstance(e := exponents.get(base, 0), Form) else float(e) for base in bases]

    lead = max(bottom.terms, key=degrees)
    if any(isinstance(exponent, Form) for monomial in bottom.terms for _, exponent in monomial):
        return None
    quotient = NOTHING
    for _ in range(_MOST_STEPS):
        if not top.terms:
            return quotient
        spend(len(top.terms) * (2 + len(bases)))
        monomial = max(top.terms, key=degrees)
        if any(have < need for have, need in zip(degrees(monomial), degrees(lead), strict=True)):
            break
        step = product((*monomial, *((base, -exponent) for base, exponent in lead)))
        step *= Fraction(top.terms[monomial]) / bottom.terms[lead]
        quotient, top = quotient + step, top - step * bottom
    return None


def lowest_terms(form: Form) -> tuple[Form, Form]:
    """As `Form.factored`, with every group that divides the sum taken out of it."""
    content, rest = form.factored()
    for base in content.bases():
        inside = contents(base)
        while inside and len(inside.terms) > 1 and len(rest.terms) > 1 and (smaller := divide(rest, inside)):
            merged = content * Form({((base, 1),): 1})
            if len(merged.terms) > 1:
                break
            content, rest = merged, smaller
            if base not in content.bases():
                break
    return (content, rest) if rest.terms else (UNIT, rest)


def factors(form: Form) -> list[Form]:
    """Finds a factor that lacks one of the bases, or is a base plus or minus 1. Others are left together."""
    if len(form.terms) < 3 and all(exponent == 1 for monomial in form.terms for _, exponent in monomial):
        return [form]
    for base in sorted(form.bases(), key=lambda base: base.rank):
        rows: dict[Value, dict[Monomial, Rational]] = {}
        for monomial, coefficient in form.terms.items():
            exponent = dict(monomial).get(base, 0)
            others = tuple(factor for factor in monomial if factor[0] is not base)
            rows.setdefault(exponent, {})[others] = coefficient
        if len(rows) == 1:
            continue
        candidates = [Form(min(rows.values(), key=len)).factored()[1]]
        if base.is_variable and rows.keys() - {0, 1}:
            candidates += [1 - atom(base), 1 + atom(base)]
        for candidate in candidates:
            if len(candidate.terms) > 1 and (rest := divide(form, candidate)):
                return [*factors(candidate), *factors(rest)]
    return [form]


def reduced(form: Form) -> Form:
    """The same value, with what cancels between a sum and its denominators taken out."""
    if len(form.terms) < 2 or not any(map(contents, form.bases())):
        return form
    content, rest = lowest_terms(form)
    return content * rest


def pulled_apart(form: Form, variable: Term) -> tuple[Form, Monomial, Form]:
    """Three factors: what is free of the variable, the powers that mention it, and the sums that do."""
    content, rest = lowest_terms(form)
    ((powers, outside),) = content.collect(variable.free).items()
    inside = UNIT
    for factor in factors(rest):
        if variable.head in factor.free:
            inside *= factor
        else:
            outside *= factor
    return outside, powers, inside
