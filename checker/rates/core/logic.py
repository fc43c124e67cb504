"""Claims without quantifiers, taken apart at their connectives."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from checker.terms import RELATIONS, Term

from .signs import ALLOWED, ANY


def conjuncts(claim: Term) -> list[Term]:
    return [inner for part in claim.parts for inner in conjuncts(part)] if claim.op == "and" else [claim]


def relations(claim: Term, holds: bool = True) -> Iterator[tuple[Term, Term, int]]:
    """The relations that a claim asserts outright: two sides, and the signs of their difference."""
    if claim.op in RELATIONS:
        yield claim.parts[0], claim.parts[1], ALLOWED[claim.op] if holds else ANY & ~ALLOWED[claim.op]
    elif claim.op == "not":
        yield from relations(claim.parts[0], not holds)
    elif claim.op == ("and" if holds else "or"):
        for part in claim.parts:
            yield from relations(part, holds)


def connective(claim: Term, truth: Callable[[Term], bool | None]) -> bool | None:
    """Three-valued logic, from left to right, so that a guard protects what follows it."""
    if claim.op == "not":
        inner = truth(claim.parts[0])
        return None if inner is None else not inner
    if claim.op == "implies":
        return connective(~claim.parts[0] | claim.parts[1], truth)
    if claim.op not in ("and", "or"):
        return None
    decisive, result = claim.op == "or", claim.op == "and"
    unknown = False
    for part in claim.parts:
        value = truth(part)
        if value is decisive:
            return decisive
        unknown = unknown or value is None
    return None if unknown else result
