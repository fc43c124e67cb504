"""Editing a line as the author wrote it. The result is only a claim, and is checked like any other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from math import prod
from operator import add, mul

from checker.kernel import canonical
from checker.search.schemas import Schema
from checker.terms import BINDERS, INTEGER, ONE, VECTOR, ZERO, Rational, Term, number

Signed = tuple[int, Term]


def summands(term: Term, sign: int = 1) -> list[Signed]:
    if term.op == "add":
        return [signed for part in term.parts for signed in summands(part, sign)]
    return summands(term.parts[0], -sign) if term.op == "neg" else [] if term is ZERO else [(sign, term)]


def opened(term: Term) -> list[Signed]:
    """The summands, with each factor or divisor taken into its last bracket. t + 1 stays whole."""
    found = []
    for sign, summand in summands(term):
        inside = list(enumerate(summand.parts))[: {"mul": None, "div": 1}.get(summand.op, 0)]
        brackets = [
            (k, terms)
            for k, part in inside
            if len(terms := opened(part)) > 1 and any(map(_is_indexed, part.walk()))
        ]
        if not brackets:
            found.append((sign, summand))
            continue
        k, terms = brackets[-1]
        found += [
            (sign * s, summand.with_parts(*summand.parts[:k], t, *summand.parts[k + 1 :])) for s, t in terms
        ]
    return found


def _is_indexed(term: Term) -> bool:
    return bool(term.parts) and term.op not in ("add", "neg", "mul", "pow")


def added(terms: Sequence[Signed]) -> Term:
    return reduce(add, [term if sign > 0 else -term for sign, term in terms] or [ZERO])


def multiplied(factors: Sequence[Term]) -> Term:
    return reduce(mul, [factor for factor in factors if factor is not ONE] or [ONE])


def factors(term: Term) -> list[Term]:
    return [factor for part in term.parts for factor in factors(part)] if term.op == "mul" else [term]


def scaled(term: Term, factor: Rational) -> Term:
    """A positive multiple of a term, with the factor worked into the numbers that stand in its fraction."""
    top, bottom = map(factors, term.parts) if term.op == "div" else (factors(term), [])
    if not bottom and top[0].op == "div":
        return multiplied([scaled(top[0], factor), *top[1:]])
    size = Fraction(factor)
    for parts, exponent in (top, 1), (bottom, -1):
        size *= prod(Fraction(part.head) ** exponent for part in parts if part.op == "number" and part.head)
    above, below = (
        multiplied([number(n), *(part for part in parts if part.op != "number" or not part.head)])
        for n, parts in ((size.numerator, top), (size.denominator, bottom))
    )
    return above if below is ONE else above / below


def scalar_and_vector(term: Term) -> tuple[Term, Term]:
    if term.op == "mul":
        vector = next(part for part in factors(term) if part.sort is VECTOR)
        return multiplied([part for part in factors(term) if part is not vector]), vector
    return (ONE / term.parts[1], term.parts[0]) if term.op == "div" else (ONE, term)


def edited(term: Term, edit: Callable[[Term], Term | None]) -> Term:
    """The term with each outermost part replaced for which `edit` has a replacement."""
    if (replacement := edit(term)) is not None:
        return replacement
    if term.unfolded is not None:
        return term if (changed := edited(term.unfolded, edit)) is term.unfolded else changed
    kept = term.parts[: term.op in BINDERS]
    return (
        term.with_parts(*kept, *(edited(part, edit) for part in term.parts[len(kept) :]))
        if term.parts
        else term
    )


def tidy_indices(term: Term) -> Term:
    """With `t + 1 - 1` and the like worked out in each subscript and limit."""
    if not term.parts:
        return term
    parts = [
        _index(part) if part.sort is INTEGER and term.op in ("apply", "sum") else tidy_indices(part)
        for part in term.parts
    ]
    return term.with_parts(*parts)


def _index(index: Term) -> Term:
    return min(index, canonical(index), key=lambda term: len(list(term.walk())) + len(summands(term)))


def with_equations(term: Term, equations: Sequence[Schema]) -> Term:
    """Each side of an equation put for the other, once, where it is written at the equation's own variables
    or where the equation defines a term of a sequence.
    """

    def edit(part: Term) -> Term | None:
        for equation in equations:
            left, right = equation.conclusion.parts
            if part is left:
                return right
            if equation.subject is not None and part.op == "apply" and part.head is equation.subject.head:
                plain = all(argument.is_variable for argument in equation.subject.parts)
                for binding in equation.solving(equation.subject, canonical(part)):
                    if plain or all(value.is_variable for value in binding.values()):
                        return tidy_indices(equation.put(right, binding))
        return None

    return edited(term, edit)
