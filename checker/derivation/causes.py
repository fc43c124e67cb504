"""The small changes that could mend a failed step. Each is tried before it is suggested."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import inf

from checker import kernel
from checker.entries import Message, Step
from checker.kernel import Fact, Refused, TooLarge, difference, normal
from checker.search import Stuck
from checker.search.context import OutOfWork, hypothesis
from checker.search.schemas import schemas
from checker.search.shapes import (
    is_geometric,
    operators,
    subterms,
    unique,
    variables,
)
from checker.steps import cauchy_schwarz, induction, integral, monotone, tower
from checker.steps.hints import Move
from checker.steps.logic import one_step
from checker.steps.written import edited, scaled, summands
from checker.terms import INTEGER, Implies, InputError, Term, make

from . import conditions
from .checking import Attempt
from .ledger import Ledger
from .leftovers import scalar_relations
from .lines import Line

TRIAL_WORK = 300
ALL_TRIALS = 1_200  # units of work for each kind of suggestion
MAX_LINES = 16  # that are tried as the one not cited
MAX_LEFTOVERS = 8
MAX_CHANGES = 4  # of a coefficient


def cause(ledger: Ledger, attempt: Attempt, claim: Term) -> Message | None:
    """No further citation or transformation can mend a claim that is false."""
    in_the_claim = [_escaped_index, _undefined_line, _random_factor, _reversed, _wrong_coefficient]
    in_the_reasons = [] if attempt.counterexample else [_wrong_range, _uncited, _unnamed_move]
    for find in *in_the_reasons, *in_the_claim, _missing_condition, _outside_range:
        with suppress(OutOfWork), ledger.context.tracing(ALL_TRIALS):
            if message := next(find(ledger, attempt, claim), None):
                return message
    return None


def _follows(attempt: Attempt, claim: Term, extra: Sequence[Fact] = ()) -> bool:
    trail = attempt.scene.context.trail
    try:
        with trail.within(TRIAL_WORK):
            return attempt.prove(claim, [*attempt.facts, *extra]) is not None
    except (Stuck, Refused, TooLarge, InputError):
        trail.spend(0)
        return False


def _uncited(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    """The lines that share most with what is left over are tried first."""
    wanted = claim.free.union(*(fact.claim.free for fact in attempt.facts))
    unused = [
        line
        for line in reversed(ledger.in_force)
        if line.fact not in attempt.facts
        and getattr(line.entry, "kind", "") != "sign"
        and getattr(line.entry, "verdict", "proved") == "proved"
        and line.fact.claim.free & wanted
    ]
    unused.sort(key=lambda line: (isinstance(line.entry, Step), len(line.fact.claim.free - wanted)))
    for line in unused:
        with suppress(OutOfWork), ledger.context.tracing(TRIAL_WORK):
            if _follows(attempt, claim, [line.fact]):
                yield (f"This follows if the step also cites '{line.entry.name}'.",)
        ledger.context.trail.spend(ALL_TRIALS // MAX_LINES)


def _unnamed_move(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    moves = {"tower()": tower()} if "expect" in operators(claim) else {}
    moves.update(
        (f"monotone('{line.entry.name}')", monotone(line)) for line in ledger.in_force if _is_one_step(line)
    )
    indices = [v for s in schemas(kernel.assume(claim)) for v in variables(s.conclusion) if v.sort is INTEGER]
    moves.update((f"induction({index})", induction(index)) for index in indices[:2])
    written = [part for fact in attempt.facts for part in subterms(fact.claim) if fact.claim.op != "forall"]
    dots = unique(p for p in (*subterms(claim), *written) if p.op == "dot" and p.parts[0] is not p.parts[1])
    moves.update((f"cauchy_schwarz({p.parts[0]}, {p.parts[1]})", cauchy_schwarz(*p.parts)) for p in dots[:2])
    sums = (p for p in subterms(claim) if p.op == "sum" and not any(symbol.takes for symbol in p.free))
    moves.update((f"integral({summation})", integral(summation)) for summation in list(sums)[:1])
    for name, move in moves.items():
        with suppress(InputError, Stuck, Refused):
            if _follows(replace(attempt, hints=[move, *attempt.hints]), claim, move.facts(attempt.scene)):
                yield (f"This follows if the step also names {name}.",)


def _wrong_range(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    for position, hint in enumerate(attempt.hints):
        for limits, move in hint.nearby() if isinstance(hint, Move) else ():
            hints = [*attempt.hints[:position], move, *attempt.hints[position + 1 :]]
            trial = Attempt(attempt.scene.again(), hints, claim)
            trial.run(TRIAL_WORK // 2)
            if trial.fact is not None:
                yield ("This follows if the sum runs from ", limits[0], " to ", limits[1], ".")


def _is_one_step(line: Line) -> bool:
    return len(found := schemas(line.fact)) == 1 and one_step(found[0]) is not None


def _escaped_index(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    for schema in schemas(kernel.assume(claim)):
        for part in subterms(schema.conclusion):
            if part.op == "sum" and part.parts[0] in schema.variables and part.parts[0].head not in part.free:
                index = part.parts[0]
                yield (
                    "The index ",
                    index,
                    " also stands outside its sum, so the claim is made for every ",
                    index,
                    ".",
                )


def _undefined_line(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    for fact in attempt.facts:
        if (
            fact in attempt.scene.sources
            and (condition := attempt.context().undefined(fact.claim)) is not None
        ):
            yield (
                f"'{attempt.scene.sources[fact].entry.name}' cannot be used. ",
                *conditions.undefined(condition),
            )


def _random_factor(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    for context, condition in attempt.trail.missing:
        if condition.op == "known":
            body, before = condition.parts
            parts = [p for p in subterms(body) if p.op == "apply" and p.head.random and p.random]
            late = [part for part in parts if context.routine(make("known", part, before)) is None]
            if late and not any(part.head.is_samples for part in late):
                sample = next(s for s in ledger.context.mentioned | claim.free if s.is_samples)(before)
                yield (
                    "The random factor ",
                    late[0],
                    " may depend on the sample ",
                    sample,
                    ", so that sample cannot be averaged out.",
                )
    for part in subterms(claim):
        if part.op == "expect":
            for base in normal(part).atoms:
                factors = (
                    [b for m in normal(base.parts[0]).terms for b, _ in m] if base.op == "expect" else []
                )
                outside = [f for f in factors if not is_geometric(f) and (f in _lone_factors(claim, base))]
                if len(factors) > 1 and outside:
                    yield (
                        "The factor ",
                        outside[0],
                        " is random, so it cannot leave the expectation ",
                        part,
                        ".",
                    )


def _lone_factors(claim: Term, expectation: Term) -> list[Term]:
    """The factors that stand outside every E, or alone under one, in the claim."""
    atoms = [
        base for r in scalar_relations(claim) for base in difference(r)[1].atoms if base is not expectation
    ]
    return [base.parts[0] if base.op == "expect" else base for base in atoms]


def _outside_range(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    for condition in unique(c for _, c in attempt.trail.missing if conditions.is_range(c)):
        for relation in scalar_relations(claim):
            fits = condition.free and condition.free <= relation.free | ledger.context.mentioned
            if fits and _follows(attempt, _replaced(claim, relation, Implies(condition, relation))):
                where = conditions.two_sided(condition)
                yield ("What this uses holds on a shorter range. It follows only where ", where, ".")


def _missing_condition(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    cited = [fact.claim for fact in attempt.facts if fact.claim.op != "forall"]
    for condition in conditions.candidates(ledger.context, attempt.trail, claim, cited):
        if _follows(attempt, claim, [hypothesis(condition)]):
            yield ("This needs a condition that is not known: ", condition, ".")


def _replaced(term: Term, old: Term, new: Term) -> Term:
    return edited(term, {old: new}.get)


def _wrong_coefficient(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    """Each term of the claim, times the number that would take it out of a leftover."""
    for relation in scalar_relations(claim):
        leftovers = unique(
            [*(term for _, term, _ in attempt.trail.leftovers), difference(relation)[1].term()]
        )
        orientation = -1 if "<" in relation.op else 1
        changes: dict[tuple[Term, Term, Fraction], float] = {}
        for side, direction in zip(relation.parts, (orientation, -orientation), strict=True):
            terms = summands(side)
            for sign, term in [*terms, *([(1, side)] if len(terms) > 1 else [])]:
                if direction * sign > 0 and relation.op != "=" and attempt.counterexample:
                    changes[side, term, Fraction(2)] = inf  # the commonest slip, tried last
                for left in map(normal, leftovers[:MAX_LEFTOVERS]):
                    for monomial, coefficient in normal(term).terms.items():
                        ratio = Fraction(left.terms.get(monomial, 0)) / coefficient
                        if ratio and (factor := 1 - ratio * direction * sign):
                            size = len((left - normal(term).scaled(ratio)).terms)
                            changes[side, term, factor] = min(size, changes.get((side, term, factor), inf))
        for side, term, factor in sorted(changes, key=changes.__getitem__)[:MAX_CHANGES]:
            better = scaled(term, factor) if factor > 0 else -scaled(term, -factor)
            mended = relation.with_parts(
                *(_replaced(p, term, better) if p is side else p for p in relation.parts)
            )
            if _follows(attempt, _replaced(claim, relation, mended)):
                caveat = "." if attempt.counterexample else ", though it may be true as it stands."
                yield ("This follows with ", better, " in place of ", term, caveat)


def _reversed(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    others = {"<": ["<=", ">"], ">": [">=", "<"], "<=": [">="], ">=": ["<="], "=": ["<=", ">="]}
    for relation in scalar_relations(claim):
        for changed in (make(op, *relation.parts) for op in others[relation.op]):
            if _follows(attempt, _replaced(claim, relation, changed)):
                yield ("What follows is ", changed, ".")
