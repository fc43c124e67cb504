"""Why a step failed, and the one small change that would mend it. Each suggestion is tried before it is made."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

import sympy

from checker import kernel
from checker.counterexamples import refute
from checker.entries import Hypothesis, Message, Step
from checker.kernel import Fact, Refused, TooLarge, canonical, difference, normal
from checker.search import Context, Stuck
from checker.search.context import hypothesis
from checker.search.schemas import clauses, schemas
from checker.search.shapes import as_fraction, is_geometric, subterms, unique, variables
from checker.steps.written import edited, multiplied, summands
from checker.terms import FALSE, INTEGER, ORDERS, SAMPLE, Bridge, InputError, Term, make, number

from .checking import Attempt
from .declarations import quantified
from .ledger import Ledger

TRIAL_WORK = 400
MAX_TRIALS = 12  # of each kind


def explain(ledger: Ledger, step: Step, attempt: Attempt) -> None:
    claim = attempt.claim
    if attempt.undefined is not None:
        step.verdict, step.message = "invalid", undefined(attempt.undefined)
        return
    step.verdict, step.message = "undecided", attempt.obstacle
    if claim is None:
        return
    with suppress(TooLarge, RecursionError):
        if step.claim is not None and (found := refute(step.claim, ledger.assumptions)) is not None:
            step.verdict, step.counterexample = "refuted", found
        if attempt.obstacle and not attempt.trail.leftovers:
            return
        step.leftover = _leftover(attempt, claim)
        causes = [_random_factor, _missing_condition, _wrong_coefficient, _reversed]
        if step.verdict != "refuted":
            causes.insert(0, _uncited)
        cause = next((message for find in causes for message in find(ledger, attempt, claim)), ())
        step.message = (
            cause
            or attempt.obstacle
            or ("This does not follow from the line before and what the step cites.",)
        )


def undefined(condition: Term) -> Message:
    """Says what is not shown, and at which index it fails if it plainly does."""
    for schema in schemas(kernel.assume(condition)):
        for index in (variable for variable in schema.variables if variable.sort is INTEGER):
            ends = [
                side
                for c in schema.conditions
                if c.op in ORDERS and index in c.parts
                for side in c.parts
                if side is not index
            ]
            for end in (*ends, *(canonical(end + 1) for end in ends if end.op == "number")):
                if canonical(failing := schema.put(schema.conclusion, {index: end})) is FALSE:
                    return ("Undefined at ", make("=", index, end), ": that needs ", failing, ".")
    return ("Not shown to be defined: that needs ", condition, ".")


def _follows(attempt: Attempt, claim: Term, extra: Sequence[Fact] = ()) -> bool:
    with suppress(Stuck, Refused, TooLarge, InputError), attempt.scene.context.tracing(TRIAL_WORK):
        return attempt.prove(claim, [*attempt.facts, *extra]) is not None
    return False


def _leftover(attempt: Attempt, claim: Term) -> Term | None:
    """The smallest remainder that the search reached."""
    found = [term for _, term in attempt.trail.leftovers]
    if not found:
        relations = [s.conclusion for s in schemas(kernel.assume(claim)) if s.conclusion.op in (*ORDERS, "=")]
        found = [difference(relation)[1].term() for relation in relations]
    return min(found, key=lambda term: len(normal(term).terms), default=None)


def _uncited(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    symbols = claim.free.union(*(fact.claim.free for fact in attempt.facts))
    unused = [
        line for line in ledger.in_force if line.fact not in attempt.facts and line.fact.claim.free & symbols
    ]
    stated = [line for line in unused if isinstance(line.entry, Hypothesis) and line.entry.kind != "sign"]
    earlier = [
        line for line in reversed(unused) if isinstance(line.entry, Step) and line.entry.verdict == "proved"
    ]
    for line in stated[-MAX_TRIALS:] + earlier[:MAX_TRIALS]:
        if _follows(attempt, claim, [line.fact]):
            yield (f"This follows if the step also cites '{line.entry.name}'.",)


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
    relations = [
        schema.conclusion
        for schema in schemas(kernel.assume(claim))
        if schema.conclusion.op in (*ORDERS, "=")
    ]
    atoms = [
        base for relation in relations for base in difference(relation)[1].atoms if base is not expectation
    ]
    return [base.parts[0] if base.op == "expect" else base for base in atoms]


def _missing_condition(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    trail = attempt.trail
    candidates = [(context, c) for context, c in trail.missing if c.op != "known"]
    candidates += [(context, _unsigned_factor(context, term)) for context, term in reversed(trail.leftovers)]
    goals = {canonical(schema.conclusion) for schema in schemas(kernel.assume(claim))}
    seen: set[Term] = set()
    for context, condition in sorted(candidates, key=lambda pair: len(subterms(canonical(pair[1])))):
        if (
            canonical(condition) in goals | seen
            or len(seen) >= MAX_TRIALS
            or len(subterms(canonical(condition))) > 30
        ):
            continue
        seen.add(canonical(condition))
        if context.routine(~condition) or not _is_plain(condition):
            continue
        closed = _closed(ledger, context, _two_sided(condition))
        if _follows(attempt, claim, [hypothesis(closed)]):
            yield ("This needs a condition that is not known: ", closed, ".")


def _is_plain(condition: Term) -> bool:
    """Whether this is a sign or a comparison of two terms, rather than most of the claim over again."""
    return condition.op not in ORDERS or len(difference(condition)[1].terms) <= 2


def _two_sided(condition: Term) -> Term:
    if condition.op not in ORDERS or condition.parts[1] is not number(0):
        return condition
    op, poly = difference(condition)
    sides = (kernel.Poly({m: sign * c for m, c in poly.terms.items() if sign * c > 0}) for sign in (1, -1))
    return make(op, *(side.scaled(1 / poly.content()).term() for side in sides))


def _unsigned_factor(context: Context, leftover: Term) -> Term:
    """`leftover >= 0`, without the factors whose sign is known."""
    if len(normal(leftover).terms) > 12 or not leftover.free:
        return leftover >= 0
    bridge, sign, unsigned = Bridge(), 1, []
    factored = sympy.factor(sympy.together(bridge.out(leftover)), deep=False)
    for factor in map(bridge.back, sympy.Mul.make_args(factored)):
        if context.routine(factor <= 0):
            sign = -sign
        elif not context.routine(factor >= 0):
            unsigned.append(factor)
    return canonical(sign * multiplied(unsigned)) >= 0


def _closed(ledger: Ledger, context: Context, condition: Term) -> Term:
    """A condition that arose inside a proof, for all the indices that were open there."""
    local = [clause for fact in context.local if fact.rule == "assume" for clause in clauses(fact.claim)]
    ranges = [
        c
        for c in local
        if c.op in ORDERS
        and all(side.sort is INTEGER for side in c.parts)
        and c.free & condition.free - ledger.context.mentioned
    ]
    loose = unique(v for term in (condition, *ranges) for v in variables(term) if v.sort in (INTEGER, SAMPLE))
    return quantified([v for v in loose if v.head not in ledger.context.mentioned], ranges, condition)


def _variations(
    claim: Term, vary: Callable[[Term], Iterator[tuple[Term, Message]]]
) -> Iterator[tuple[Term, Message]]:
    for schema in schemas(kernel.assume(claim)):
        if schema.conclusion.op in (*ORDERS, "="):
            for relation, message in vary(schema.conclusion):
                yield (
                    edited(
                        claim, lambda part, old=schema.conclusion, new=relation: new if part is old else None
                    ),
                    message,
                )  # type: ignore[misc]


def _wrong_coefficient(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    leftovers = unique([*(term for _, term in attempt.trail.leftovers)])

    def vary(relation: Term) -> Iterator[tuple[Term, Message]]:
        orientation = -1 if "<" in relation.op else 1
        for side, direction in zip(relation.parts, (orientation, -orientation), strict=True):
            terms = summands(side)
            for sign, term in [*terms, *([(1, side)] if len(terms) > 1 else [])]:
                ratios = [_ratio(leftover, term) for leftover in (*leftovers, difference(relation)[1].term())]
                exact = [1 - ratio * direction * sign for ratio in ratios if ratio is not None]
                for factor in dict.fromkeys(
                    [*exact, *([2] if direction * sign > 0 and relation.op != "=" else [])]
                ):
                    if factor not in (0, 1):
                        mended = edited(
                            side, lambda part, t=term, f=factor: number(f) * t if part is t else None
                        )  # type: ignore[misc]
                        parts = [mended if part is side else part for part in relation.parts]
                        better = (
                            as_fraction(normal(term).scaled(factor))
                            if len(normal(term).terms) == 1
                            else number(factor) * term
                        )
                        yield (
                            relation.with_parts(*parts),
                            ("This follows with ", better, " in place of ", term, "."),
                        )

    for position, (mended, message) in enumerate(_variations(claim, vary)):
        if position < MAX_TRIALS and _follows(attempt, mended):
            yield message


def _ratio(leftover: Term, term: Term) -> Fraction | None:
    """The multiple of `term` that accounts for all its monomials in the leftover."""
    left = normal(leftover).terms
    ratios = {Fraction(left.get(monomial, 0)) / c for monomial, c in normal(term).terms.items()}
    return ratios.pop() if len(ratios) == 1 else None


def _reversed(ledger: Ledger, attempt: Attempt, claim: Term) -> Iterator[Message]:
    def vary(relation: Term) -> Iterator[tuple[Term, Message]]:
        others = {"<": ["<=", ">"], ">": [">=", "<"], "<=": [">="], ">=": ["<="], "=": ["<=", ">="]}[
            relation.op
        ]
        for op in others if relation.parts[0].sort.accepts(INTEGER) else ():
            changed = make(op, *relation.parts)
            yield changed, ("What follows is ", changed, ".")

    yield from (message for mended, message in _variations(claim, vary) if _follows(attempt, mended))
