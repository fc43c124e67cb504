"""Checking one claim against what its step cites."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from checker.entries import Counterexample, Message
from checker.kernel import Fact, Refused, TooLarge, conditions
from checker.search import Context, Stuck, Trail, prove
from checker.search.context import WORK_LIMIT, Prover, Unproved
from checker.search.relations import is_routine, prover
from checker.search.schemas import Schema
from checker.search.shapes import is_geometric
from checker.steps.hints import Hint, Instance, Move, Scene, only
from checker.terms import CLAIM, VECTOR, Bridge, InputError, Term

from .citations import Citations, Unmet
from .declarations import quantified


@dataclass
class Attempt:
    """One claim, what it may use, and what came of it."""

    scene: Citations
    hints: list[Hint]
    claim: Term | None = None
    given: dict[Hint | None, list[Fact]] = field(default_factory=dict)  # None is the line that it starts from
    fact: Fact | None = None
    undefined: Term | None = None
    definedness: list[Fact] = field(default_factory=list)
    established: list[Fact] = field(default_factory=list)  # those of them that were no routine matter
    obstacle: Message = ()
    limited: bool = False
    counterexample: Counterexample | None = None
    trail: Trail = field(default_factory=Trail)

    @property
    def moves(self) -> list[Move]:
        return [move for hint in self.hints for move in _moves(hint)]

    @property
    def reason(self) -> str:
        return " and ".join(dict.fromkeys(move.reason for move in self.moves if move.reason))

    def run(self, limit: int = WORK_LIMIT) -> None:
        try:
            with self.scene.context.tracing(limit) as self.trail:
                self.trail.is_false = self._is_false
                self.claim = self.claim if self.claim is not None else self._computed()
                self._gather()
                self._define(self.claim)
                if self.undefined is None:
                    self.fact = self._proof()
        except Unmet as unmet:
            self.obstacle = unmet.message
        except Refused as refusal:
            self.obstacle = (f"The kernel refuses: {refusal}.",)
        except (TooLarge, RecursionError) as limit:
            reason = (
                limit if isinstance(limit, TooLarge) else "a term is nested past Python's recursion limit"
            )
            self.obstacle, self.limited = (f"Gave up: {reason}.",), True
        except Stuck as stuck:
            if not isinstance(stuck, Unproved):
                self.trail.missing.append((self.scene.context, stuck.claim))

    @property
    def facts(self) -> list[Fact]:
        return [fact for facts in self.given.values() for fact in facts]

    def context(self, facts: Sequence[Fact] | None = None) -> Context:
        facts = self.facts if facts is None else facts
        cited = frozenset().union(*(fact.hypotheses for fact in facts))
        support = [
            fact for line in self.scene.invalid if line.fact.hypotheses <= cited for fact in line.support
        ]
        return self.scene.context.including([*facts, *support, *self.established], is_routine)

    def prove(self, claim: Term, facts: Sequence[Fact]) -> Fact:
        """The claim from these facts, by the strategies that the step names, the first outermost."""

        strategies = [move.strategy for move in self.moves if move.strategy]

        def by(position: int, extra: Sequence[Fact]) -> Prover:
            if position == len(strategies):
                return prover(claim, [*facts, *extra])
            return strategies[position](lambda more: by(position + 1, [*extra, *more]))

        search = by(0, [])
        if strategies:
            index = next(move for move in self.moves if move.strategy).inducts_on
            return _by_conclusion(self.context(facts), claim, search, index)
        return self.context(facts).introduce(claim, search)

    def _define(self, claim: Term) -> None:
        """Show that the claim is defined. A condition about vectors may need what the step cites."""
        context = self.context()
        for condition in conditions(claim):
            fact = context.routine(condition)
            if fact is None and is_geometric(condition):
                with suppress(Stuck):
                    fact = prove(context, condition, self.facts)
                    context = context.including([fact])
                    self.established.append(fact)
            if fact is None:
                self.undefined = condition
                return
            self.definedness.append(fact)

    def _is_false(self) -> bool:
        from checker.counterexamples import refute

        if self.claim is not None:
            self.counterexample = refute(self.claim, self.scene.ledger.assumptions, effort=0.3)
        return self.counterexample is not None

    def _proof(self) -> Fact:
        if self.claim is None:
            raise InputError("a step needs a claim")
        fact, scene = self.prove(self.claim, self.facts), self.scene
        failed = scene.ledger.failed.keys()
        # A failed line before this one is not leant on, unless the step needs it.
        if scene.line is None and any(
            failed & f.hypotheses & fact.hypotheses for f in self.given.get(None, ())
        ):
            cited = [fact for hint, facts in self.given.items() if hint is not None for fact in facts]
            with suppress(Stuck, TooLarge), scene.context.tracing(self.trail.work + 50):
                return self.prove(self.claim, cited)
        return fact

    def _gather(self) -> None:
        scene = self.scene
        for hint in self.hints:
            facts = scene.facts(hint)
            if isinstance(hint, Move) and hint.replaces_line:
                scene.line = facts
            else:
                self.given[hint] = facts
        if scene.line is not None or (scene.start is not None and scene.start not in self.hints):
            self.given[None] = scene.facts(None)

    def _computed(self) -> Term:
        """The line that the transformations make of the line before, or else the one fact that is cited."""
        editing = [move for move in self.moves if move.result is not None]
        if editing:
            first = editing[0]
            source = first.cites[0] if first.cites and first.transforms_cited else None
            schema = only(self.scene.facts(source), first.reason)
            line = schema.conclusion
            for move in editing:
                line = move.result(self.scene, line) if move.result else line
            return _requantified(schema, line)
        if len(self.hints) != 1 or not (facts := self.scene.facts(self.hints[0])):
            raise InputError("this step needs a claim: what it names does not compute one")
        schema = only(facts, "a step with no claim")
        left = [c for c in schema.conditions if self.scene.context.routine(c) is None]
        return quantified(schema.variables, left, schema.conclusion)


def _by_conclusion(context: Context, claim: Term, search: Prover, index: Term | None) -> Fact:
    """Open the quantifiers, but hand a conjunction over whole, since an induction may need all of it.

    An induction on an `index` that is already fixed is also handed the claim for all points.
    """
    if (
        index is not None
        and claim.op == "forall"
        and claim.parts[0].sort is VECTOR
        and index.head in context.mentioned
    ):
        return search(context, claim)
    if claim.op in ("forall", "implies", "always") or (
        claim.op == "and" and any(p.op == "forall" for p in claim.parts)
    ):
        return context.decompose(claim, lambda inner, part: _by_conclusion(inner, part, search, index))
    return search(context, claim)


def _moves(hint: Hint) -> Iterator[Move]:
    if isinstance(hint, Instance):
        yield from _moves(hint.hint)
    elif isinstance(hint, Move):
        for cited in hint.cites:
            yield from _moves(cited)
        yield hint


def _requantified(schema: Schema, line: Term) -> Term:
    gone = {variable.head for variable in schema.variables} - line.free
    kept = [condition for condition in schema.conditions if gone.isdisjoint(condition.free)]
    return quantified([v for v in schema.variables if v.head not in gone], kept, line)


def as_hint(value: Any) -> Hint:
    """A hint as it is, and any other callable as a transformation of ordinary sympy expressions."""
    if isinstance(value, Hint) or not callable(value) or isinstance(value, Term):
        return value  # type: ignore[no-any-return]
    if getattr(value, "__module__", "").startswith("checker."):
        raise InputError(f"call the transformation, as in by={getattr(value, '__name__', 'name')}(...)")

    def result(scene: Scene, line: Term) -> Term:
        changed = Bridge().apply(value, line)
        if changed.sort is not CLAIM:
            raise InputError(f"the transformation must return a relation, but it gave {changed}")
        return changed

    def facts(scene: Scene) -> list[Fact]:
        before = scene.facts(None)
        schema = only(before, "a sympy transformation")
        claim = _requantified(schema, result(scene, schema.conclusion))
        return [scene.context.including(before, is_routine).introduce(claim, prover(claim, before))]

    name = getattr(value, "__name__", "<lambda>")
    return Move("rewriting" if name == "<lambda>" else name, facts, result, replaces_line=True)
