"""A question in scalars alone: the bound's right side, what it asks of the steps, and what is assumed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from checker.entries import Hypothesis
from checker.terms import INTEGER, ONE, ORDERS, ZERO, InputError, Lambda, Sum, Symbol, Term, put, substitute

from .constants import Constants
from .core.logic import conjuncts
from .core.outcomes import Undecided
from .question import Question


class Requirement(NamedTuple):
    name: str
    claim: Term  # mentions the sequence


class Problem:
    def __init__(self, question: Question, schedule: Term, where: Sequence[Term]) -> None:
        self.horizon, self.sequence = question.horizon, question.sequence.head
        self.constants = constants = Constants(self.sequence, self.horizon, question.determined)
        claim, premises = _inequality(question.bound.claim)
        self._definitions = self._varying_definitions(question.hypotheses)
        self.claim = substitute(claim, self._definitions)
        self.right = constants.scalar(self.claim.parts[1 if claim.op[0] == "<" else 0])
        typed_index = question.sequence.parts[0] if question.sequence.parts else Symbol("t", INTEGER)()
        taken = typed_index.head in self.right.free | self.horizon.free
        self.index = typed_index.head.fresh()() if taken else typed_index
        self.step = self.sequence(self.index) if self.sequence.takes else self.sequence()
        self.schedule = constants.scalar(
            put(substitute(schedule, self._definitions), typed_index, self.index), self.index.free
        )
        for condition in where:
            if not condition.free.isdisjoint({self.sequence, *(typed_index.free - self.horizon.free)}):
                raise InputError(
                    f"the condition {condition} must be about the parameters or the horizon only"
                )
        self.where = [part for condition in where for part in conjuncts(constants.scalar(condition))]
        in_force = dict.fromkeys([*question.hypotheses, *question.bound.uses])
        stated = [*premises, *(h.claim for h in in_force if not self._is_unfolded(h))]
        known = (constants.known(part) for claim in stated for part in conjuncts(claim))
        self.known = [claim for claim in known if claim is not None and self.sequence not in claim.free]
        self.known += constants.signs()
        self.requirements: list[Requirement] = []
        self.unchecked: list[str] = []  # hypotheses that tie the steps to something that is no known scalar
        for name, claim, defines in self._asked(question.bound.uses, premises):
            if (scalar := constants.known(claim, quantified=True)) is not None:
                self.requirements.append(Requirement(name, scalar))
            elif not defines:
                self.unchecked.append(name)
        assumed = (h for h in question.bound.uses if h.kind != "definition" and h.name not in self.unchecked)
        self.unchecked += [
            h.name for h in assumed if question.derived & substitute(h.claim, self._definitions).free
        ]
        used = [self.right, self.schedule, self.horizon, *self.where, *(r.claim for r in self.requirements)]
        self.known = related(self.known, frozenset().union(*(term.free for term in used)) - self.index.free)

    def _varying_definitions(self, hypotheses: Sequence[Hypothesis]) -> dict[Symbol, Lambda]:
        """A scalar that is defined through the steps or the horizon is no constant."""
        definitions: dict[Symbol, Lambda] = {}
        varying = {self.sequence, self.horizon.head}
        for claim in (h.claim for h in hypotheses if h.kind == "definition" and h.claim.op == "="):
            name, value = claim.parts[0], substitute(claim.parts[1], definitions)
            if name.is_variable and name.head not in varying and not value.free.isdisjoint(varying):
                definitions[name.head] = Lambda((), value)
        return definitions

    def _is_unfolded(self, hypothesis: Hypothesis) -> bool:
        return hypothesis.claim.op == "=" and hypothesis.claim.parts[0].head in self._definitions

    def _asked(self, uses: Sequence[Hypothesis], premises: list[Term]) -> Iterator[tuple[str, Term, bool]]:
        """Each claim about the steps, its name, and whether it only defines something else from them."""
        named = [(h.name, h.claim, h.kind == "definition") for h in uses if not self._is_unfolded(h)]
        for name, claim, defines in [*named, *(("the bound's premise", p, False) for p in premises)]:
            for part in conjuncts(substitute(claim, self._definitions)):
                if self.sequence in part.free:
                    statement = _matrix(part)[0]
                    if statement.op == "known" and statement.parts[0].head is self.sequence:
                        continue  # a schedule is not random
                    gives_steps = defines and statement.op == "=" and statement.parts[0].head is self.sequence
                    if gives_steps and self.constants.known(part, quantified=True) is None:
                        raise Undecided(f"the steps are already defined by '{name}'")
                    yield name, part, defines

    @property
    def claims(self) -> list[Term]:
        """Everything that uses the steps."""
        return [self.claim, *(requirement.claim for requirement in self.requirements)]

    def total(self, exponent: int) -> Term:
        """The sum of a power of the steps, over the range of the bound's own sums."""
        sums = (part for part in self.right.walk() if part.op == "sum" and self.sequence in part.free)
        from_zero = self.sequence.takes and any(
            part.parts[2] is ZERO and self.sequence(part.parts[0]) in part.parts[1].walk() for part in sums
        )
        limits = (ZERO, self.horizon - 1) if from_zero else (ONE, self.horizon)
        return Sum(self.step if exponent == 1 else self.step**exponent, (self.index, *limits))

    def steps(self, values: Mapping[Symbol, Lambda]) -> dict[Symbol, Lambda]:
        """The substitution that puts in the schedule, at these values of its parameters."""
        parameters = (self.index.head,) if self.sequence.takes else ()
        return {**values, self.sequence: Lambda(parameters, substitute(self.schedule, values))}


def related(claims: Sequence[Term], symbols: frozenset[Symbol]) -> list[Term]:
    """The claims about these symbols, and about the other symbols of those claims in turn."""
    found = [claim for claim in claims if not claim.free.isdisjoint(symbols)]
    wider = symbols.union(*(claim.free for claim in found))
    return found if wider == symbols else related(claims, wider)


def _matrix(claim: Term) -> tuple[Term, list[Term]]:
    """What a claim states under its quantifiers and premises, and those premises."""
    premises = []
    while claim.op in ("forall", "implies", "always"):
        if claim.op == "implies":
            premises.append(claim.parts[0])
        claim = claim.parts[-1]
    return claim, premises


def _inequality(claim: Term | None) -> tuple[Term, list[Term]]:
    if claim is None:
        raise Undecided("the bound could not be stated")
    statement, premises = _matrix(claim)
    if statement.op not in ORDERS:
        raise InputError(f"a rate needs a bound of the form left <= right, not {statement}")
    return statement, premises
