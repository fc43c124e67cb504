"""The forms of one problem that the search tries in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from checker import kernel
from checker.kernel import Fact, canonical, normal
from checker.terms import CLAIM, INTEGER, Term

from .alignment import (
    grouped,
    nested,
    peeled,
    peeled_to_match,
    shifted,
    shifted_to_match,
    symbolic_part,
    whole_part,
)
from .closed_sums import closed_forms, partial_fractions
from .context import Context, Stuck
from .problems import Problem
from .rewriting import rewritten_from
from .shapes import (
    is_closed,
    operators,
    outside_binders,
    same_value,
    scalar_parts,
    subterms,
    unique,
)

MAX_ROUNDS = 10


Stage = Callable[[Context, Sequence[Term]], list[Fact]]  # equations for some of the sums


def forms(problem: Problem) -> Iterator[Problem]:
    """The problem as it stands; with what cancels between its sums gone; with its sums cut to a shared range;
    with their indices shifted alike first; and with a term taken out of them.
    """
    if equations := [*_shared_powers(problem), *_shared_arguments(problem)]:
        problem = _with(problem, equations)
    yield (original := problem)
    cancelling: list[Stage] = [partial_fractions, closed_forms, shifted_to_match, peeled_to_match, nested]
    seen = {problem.claims}
    for stages in cancelling, [*cancelling, peeled], [partial_fractions, shifted, closed_forms, peeled]:
        for _ in range(MAX_ROUNDS):
            sums = _sums_in(problem.claims)
            found = (stage(problem.context, sums) for stage in stages)
            if not (equations := next((some for some in found if some), [])):
                break
            problem = _with(problem, equations).by(problem.rewriter)
        if problem.claims not in seen:
            seen.add(problem.claims)
            yield replace(problem, is_aligned=True)
    if equations := _singled_out(original):
        yield replace(_with(original, equations), is_aligned=True)


def _shared_arguments(problem: Problem) -> list[Fact]:
    """One form for the values of a function at a point whose coefficients are written in several ways."""
    parts = unique(part for claim in problem.claims if "div" in operators(claim) for part in subterms(claim))
    values = [
        p for p in parts if p.op == "apply" and p.sort is not CLAIM and is_closed(p) and "div" in operators(p)
    ]
    equations = []
    for value in values:
        if (first := next(other for other in values if same_value(value, other))) is not value:
            with suppress(Stuck):
                equations.append(problem.context.with_arguments(value, first))
    return equations


def _shared_powers(problem: Problem) -> list[Fact]:
    """Each power whose exponent is a whole number more than another's, as a multiple of the lowest."""
    parts = unique(
        part for claim in problem.claims if "pow" in operators(claim) for part in scalar_parts(claim)
    )
    powers = [part for part in parts if part.op == "pow"]
    equations = []
    for group in grouped(powers, lambda power: (power.parts[0], symbolic_part(power.parts[1]))):
        (base, lowest), *others = (
            power.parts for power in sorted(group, key=lambda p: whole_part(p.parts[1]))
        )
        for _, exponent in others:
            with suppress(Stuck):
                law = problem.context.met(
                    kernel.law("product of powers", base, lowest, canonical(exponent - lowest))
                )
                equations.append(rewritten_from(problem.context, base**exponent, law))
    return equations


def _singled_out(problem: Problem) -> list[Fact]:
    """Each sum of which one term also stands alone in the goal, split around that term."""
    context, goal = problem.context, problem.claims[0]
    alone = [part for part in outside_binders(goal) if part.op == "apply"]
    places = unique(index for part in alone for index in part.parts if index.sort is INTEGER)
    equations = []
    for summation, place in (
        (s, place) for s in _sums_in([goal]) for place in unique([*places, *s.parts[2:]])
    ):
        atoms = set(normal(summation.at(place)).atoms)
        if any(atom.parts for atom in atoms) and atoms <= {place, *scalar_parts(goal)}:
            with suppress(Stuck):
                halves = context.met(kernel.split(summation, place))
                first = context.met(kernel.split(halves.claim.parts[1].parts[0], place - 1))
                equations.append(kernel.transitive(halves, kernel.equate(halves.claim.parts[1], [first])))
    return equations


def _with(problem: Problem, equations: Sequence[Fact]) -> Problem:
    """Each equation put in once, in the claims that hold its left side."""
    return problem.by(lambda claim: [e for e in equations if e.claim.parts[0] in subterms(claim)], once=True)


def _sums_in(claims: Iterable[Term]) -> tuple[Term, ...]:
    return unique(
        part
        for claim in claims
        for part in subterms(canonical(claim))
        if part.op == "sum" and is_closed(part)
    )
