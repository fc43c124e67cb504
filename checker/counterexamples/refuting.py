"""From a claim and its hypotheses to a confirmed counterexample."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from checker.entries import Counterexample, Hypothesis
from checker.terms import LIMITS, Term

from .arithmetic import NoValue, Undefined, Unsure
from .clauses import Clause, clauses, symbols_of
from .evaluator import Evaluator, Instance
from .exact import Exact
from .floats import Floats
from .goal import Goal
from .probing import probes
from .search import Search
from .table import counterexample


def refute(claim: Term, hypotheses: Sequence[Hypothesis], *, effort: float = 1) -> Counterexample | None:
    """An instance that meets every hypothesis and breaks the claim, or None if none was found.

    `effort` scales the work done before giving up. The same call always gives the same answer.
    """
    if not _is_within_reach([hypothesis.claim for hypothesis in hypotheses], claim):
        return None
    parts = list(clauses(claim))
    for clause in parts:
        goal = Goal(clause, hypotheses)
        for instance in Search(goal, effort / len(parts)).instances():
            with suppress(NoValue, RecursionError):
                evaluator = Evaluator(instance, Exact())
                outcome = goal.outcome(evaluator)
                if not outcome.holds and _seems_defined(parts, instance):
                    return counterexample(goal, instance, evaluator, outcome)
    return None


def _is_within_reach(hypotheses: Sequence[Term], claim: Term) -> bool:
    """No instance can be shown to meet a hypothesis about a limit, and an instance has one stream."""
    streams = [symbol for symbol in symbols_of(claim, *hypotheses) if symbol.is_samples]
    return len(streams) <= 1 and not any(part.op in LIMITS for term in hypotheses for part in term.walk())


def _seems_defined(parts: Sequence[Clause], instance: Instance) -> bool:
    """A claim that fails at one point and is undefined at another is ill-formed rather than false."""
    evaluator = Evaluator(instance, Floats())
    try:
        with suppress(Unsure, OverflowError):
            for clause in parts:
                for scope in probes(evaluator, clause):
                    evaluator.holds(clause, scope)
    except Undefined:
        return False
    return True
