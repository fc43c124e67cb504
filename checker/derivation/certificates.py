"""Reading a proof back: which lines it used, with what multipliers, and under which side conditions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from checker.entries import Certificate, Combination
from checker.kernel import Fact, canonical
from checker.search.shapes import unknowns
from checker.terms import INTEGER, RELATIONS, TRUE, Term

from .lines import Line


def certificate(proofs: Sequence[Fact], lines: Mapping[Fact, Line]) -> Certificate:
    combinations: dict[Combination, None] = {}
    sides: dict[Term, None] = {}
    arithmetic: dict[Term, tuple[Term, ...]] = {}
    seen, stack = set(), list(reversed(proofs))
    while stack:
        fact = stack.pop()
        if fact in seen or fact in lines:
            continue
        seen.add(fact)
        main = _main_premises(fact)
        if fact.rule == "combine":
            parts = tuple(
                (m, part.claim, _origin(part, lines)) for m, part in zip(fact.detail, main, strict=True)
            )
            if len(parts) != 1 or canonical(parts[0][1]) is not canonical(fact.claim) or parts[0][2]:
                combinations[Combination(fact.claim, parts)] = None
        if fact.rule == "arithmetic" and any(
            part.sort is not INTEGER for part in unknowns(canonical(fact.claim))
        ):
            arithmetic[fact.claim] = tuple(p.claim for p in fact.premises if p.claim.op in RELATIONS)
        if fact.rule in ("combine", "restate", "evaluate"):
            sides.update(
                (side.claim, None) for side in fact.premises[len(main) :] if canonical(side.claim) is not TRUE
            )
        stack.extend(reversed(main))
    return Certificate(tuple(combinations), tuple(sides), tuple(arithmetic.items()))


def _main_premises(fact: Fact) -> tuple[Fact, ...]:
    """Those that are not side conditions."""
    counts = {"restate": 1, "evaluate": 0, "arithmetic": 0, "known": 0}
    return fact.premises[: len(fact.detail) if fact.rule == "combine" else counts.get(fact.rule)]


def _origin(fact: Fact, lines: Mapping[Fact, Line]) -> str | None:
    """The name of the line of which this fact is an instance, a sum, an average or a rewriting."""
    if fact in lines:
        return lines[fact].entry.name
    main = _main_premises(fact)
    if fact.rule == "equate" or (fact.rule == "combine" and len(main) != 1):
        return None
    return next(filter(None, (_origin(premise, lines) for premise in main[:2])), None)
