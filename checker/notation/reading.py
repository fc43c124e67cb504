"""Reads a term as a paper does: its sign, its factors, its chains and the subjects of its conditions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import mul

from checker.terms import CLAIM, INTEGER, ONE, Term, make, number

FLIPPED = {"<=": ">=", "<": ">", ">=": "<=", ">": "<"}


def without_minus(term: Term) -> Term | None:
    """The term without the minus sign that it starts with, if it starts with one."""
    if term.op == "neg":
        return term.parts[0]
    if term.op == "number":
        return number(-term.head) if term.head < 0 else None
    if term.op in ("mul", "div") and (first := without_minus(term.parts[0])) is not None:
        rest = term.parts[1:]
        if term.op == "mul" and first is ONE:
            return rest[0] if len(rest) == 1 else term.with_parts(*rest)
        return term.with_parts(first, *rest)
    return None


def flatten(term: Term, op: str) -> list[Term]:
    return [leaf for part in term.parts for leaf in flatten(part, op)] if term.op == op else [term]


def _is_fraction(term: Term) -> bool:
    return term.op == "div" or (term.op == "number" and term.sort is not INTEGER)


def factors_of(term: Term) -> list[Term]:
    """The factors of a product, with every prefactor before the sums: (c * sum) / d gives c / d and sum."""
    if term.op == "mul":
        factors = [factor for part in term.parts for factor in factors_of(part)]
        return sorted(factors, key=lambda factor: factor.op == "sum")
    if term.op == "div":
        *before, last = factors_of(term.parts[0])
        divisor = term.parts[1]
        if last.op == "sum" and not any(factor.op == "sum" for factor in before):
            if not any(factor.op == "sum" for factor in flatten(divisor, "mul")) and not any(
                map(_is_fraction, before)
            ):
                return [reduce(mul, before or [ONE]) / divisor, last]
            if any(map(_is_fraction, before)):  # a fraction is not stacked on another
                return [*before, *factors_of(last / divisor)]
    return [term]


def flip(relation: Term) -> Term:
    return make(FLIPPED[relation.op], *reversed(relation.parts))


def chains_of(claims: Sequence[Term]) -> list[list[Term]]:
    """Groups a <= b and b <= c, so that they can be written a <= b <= c."""
    chains: list[list[Term]] = []
    for claim, following in zip(claims, [*claims[1:], None], strict=False):
        if (
            following is not None
            and claim.op[0] == ">"
            and following.op[0] == "<"
            and claim.parts[0] is following.parts[0]
        ):
            claim = flip(claim)
        last = chains[-1][-1] if chains else None
        if (
            last is not None
            and {last.op, claim.op} <= FLIPPED.keys()
            and last.op[0] == claim.op[0]
            and last.parts[1] is claim.parts[0]
        ):
            chains[-1].append(claim)
        else:
            chains.append([claim])
    return chains


def is_membership(term: Term) -> bool:
    return term.op == "apply" and term.sort is CLAIM and sum(s is not INTEGER for s in term.head.takes) == 1


def set_of(links: Sequence[Term]) -> object:
    """Equal for two conditions only if they are memberships of one set."""
    return (links[0].head, links[0].parts[:-1]) if is_membership(links[0]) else object()


def strongest(conditions: Sequence[Term]) -> list[Term]:
    """With t < T in the place of t <= T, if both are there."""
    strict = {condition.parts: condition for condition in conditions if condition.op == "<"}
    return list(dict.fromkeys(strict.get(c.parts, c) if c.op == "<=" else c for c in conditions))


def subjects_of(links: Sequence[Term]) -> Sequence[Term]:
    """The terms that a condition such as 1 <= t <= T, t >= 1 or v in C reads as being about."""
    if links[1:]:
        return [link.parts[0] for link in links[1:]]
    if is_membership(links[0]):
        return links[0].parts[-1:]
    return links[0].parts[:1] if links[0].op in FLIPPED else ()
