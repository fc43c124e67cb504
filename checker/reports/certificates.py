"""A step's certificate, without the arithmetic that a reader would skip."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import add

from checker.entries import Certificate, Combination
from checker.notation import layout
from checker.terms import INTEGER, Rational, Term, number

from .record import Block, Paragraph, Row, Table
from .sentences import conclusion, listed


def explain(certificate: Certificate, claim: Term | None) -> Iterator[Block]:
    telling = [combination for combination in certificate.combinations if not _restates(combination)]
    for combination in telling or certificate.combinations[:1]:
        whole = claim is not None and combination.claim is conclusion(claim)
        subject = "The claim" if whole else layout(_tidied(combination.claim))
        if combination.parts:
            yield Paragraph((subject, " is the sum of these multiples:"))
            yield Table((), tuple(_row(*part) for part in combination.parts))
        else:
            yield Paragraph((subject, " is an identity."))
    for fact, premises in certificate.arithmetic:
        given = listed(dict.fromkeys((layout(_tidied(premise)),) for premise in premises), "; ", "; ")
        yield Paragraph(
            (layout(_tidied(fact)), " holds by arithmetic", *((" from ", *given) if premises else ()), ".")
        )
    conditions = [
        (layout(_tidied(condition)),) for condition in certificate.side_conditions if condition.free
    ]
    if conditions:
        yield Paragraph(("Side conditions proved: ", *listed(dict.fromkeys(conditions), "; ", "; "), "."))


def _restates(combination: Combination) -> bool:
    return len(combination.parts) == 1 and combination.parts[0][0] in (number(1), number(-1))


def _row(multiplier: Term, fact: Term, name: str | None) -> Row:
    return Row(((layout(multiplier), " ×"), (layout(_tidied(fact)), f" [{name}]" if name else "")))


def _summands(term: Term, sign: int = 1) -> Iterator[tuple[int, Term]]:
    if term.op in ("add", "neg"):
        for part in term.parts:
            yield from _summands(part, -sign if term.op == "neg" else sign)
    else:
        yield sign, term


def _tidied(term: Term) -> Term:
    """With T + 2 - 1 - 1 as T. Splitting and shifting a sum leaves such limits behind."""
    if term.op == "add" and term.sort is INTEGER:
        summands = list(_summands(term))
        constant: Rational = sum(sign * part.head for sign, part in summands if part.op == "number")
        rest = [part if sign > 0 else -part for sign, part in summands if part.op != "number"]
        return reduce(add, [*rest, number(constant)] if constant or not rest else rest)
    return term.with_parts(*map(_tidied, term.parts)) if term.parts else term
