"""A question in scalars alone: the bound's right side, what it asks of the steps, and what is assumed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from checker.entries import Hypothesis
from checker.terms import (
    BINDERS,
    INTEGER,
    ONE,
    ORDERS,
    SCALAR,
    InputError,
    Lambda,
    Symbol,
    Term,
    make,
    put,
    substitute,
)

from .core.forms import join
from .core.outcomes import Undecided
from .question import Question

_BEYOND_SCALARS = frozenset({"dot", "norm", "expect", "mean", "always", "known", "zero"})


class Requirement(NamedTuple):
    name: str
    claim: Term  # mentions the sequence


class Problem:
    """Whatever the schedule does not determine, such as a norm, is replaced by a constant of its own."""

    def __init__(self, question: Question, schedule: Term, where: Sequence[Term]) -> None:
        self.horizon, self.sequence = question.horizon, question.sequence.head
        self._constants: dict[Term, Term] = {}
        claim, premises = _inequality(question.bound.claim)
        self._definitions = self._varying_definitions(question.hypotheses)
        self.claim = substitute(claim, self._definitions)
        self._varying = {self.sequence, self.horizon.head}
        self.right = self.scalar(self.claim.parts[1 if claim.op[0] == "<" else 0])
        typed_index = question.sequence.parts[0] if question.sequence.parts else Symbol("t", INTEGER)()
        self.index = (
            typed_index.head.fresh()() if typed_index.head in self.right.free | self._varying else typed_index
        )
        self.step = self.sequence(self.index) if self.sequence.takes else self.sequence()
        self.schedule = self._scalar(put(schedule, typed_index, self.index), self._varying | self.index.free)
        for condition in where:
            if not condition.free.isdisjoint({self.sequence, *(typed_index.free - self.horizon.free)}):
                raise InputError(
                    f"the condition {condition} must be about the parameters or the horizon only"
                )
        self.where = [self.scalar(condition) for condition in where]
        in_force = dict.fromkeys([*question.hypotheses, *question.bound.uses])
        stated = [*premises, *(h.claim for h in in_force if not self._is_unfolded(h))]
        known = (self._known(part) for claim in stated for part in _conjuncts(claim))
        self.known = [claim for claim in known if claim is not None and self.sequence not in claim.free]
        self.known += [name >= 0 for term, name in self._constants.items() if _is_a_size(term)]
        self.requirements: list[Requirement] = []
        self.unchecked: list[
            str
        ] = []  # hypotheses that tie the steps to something that is not a known scalar
        for name, claim, defines in self._asked(question.bound.uses, premises):
            if (scalar := self._known(claim, quantified=True)) is not None:
                self.requirements.append(Requirement(name, scalar))
            elif not defines:
                self.unchecked.append(name)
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
            for part in _conjuncts(substitute(claim, self._definitions)):
                if self.sequence in part.free:
                    statement = _matrix(part)[0]
                    if statement.op == "known" and statement.parts[0].head is self.sequence:
                        continue  # a schedule is not random
                    gives_steps = defines and statement.op == "=" and statement.parts[0].head is self.sequence
                    if gives_steps and self._known(part, quantified=True) is None:
                        raise Undecided(f"the steps are already defined by '{name}'")
                    yield name, part, defines

    def scalar(self, term: Term) -> Term:
        return self._scalar(term, self._varying)

    def _scalar(self, term: Term, varying: set[Symbol]) -> Term:
        if term.unfolded is not None and (not term.free.isdisjoint(varying) or _is_arithmetic(term.unfolded)):
            return self._scalar(term.unfolded, varying)
        if self._is_opaque(term):
            if not term.free.isdisjoint(varying) or _is_later_iterate(term):
                raise Undecided("the bound holds ", term, ", which the schedule alone does not determine")
            return self._constant(term)
        if term.op in BINDERS:
            varying = varying | term.parts[0].free
        parts = list(term.parts)
        if term.op == "add":  # f(x) - f(y) is one constant, since only the difference has a sign
            steady = [part for part in parts if part.free.isdisjoint(varying)]
            bare = [part.parts[0] if part.op == "neg" else part for part in steady]
            if len(steady) > 1 and any(self._is_opaque(part) and part.unfolded is None for part in bare):
                if _is_later_iterate(whole := make("add", *steady)):
                    raise Undecided(
                        "the bound holds ", whole, ", which the schedule alone does not determine"
                    )
                others = [self._scalar(part, varying) for part in parts if part not in steady]
                return join("add", [self._constant(whole), *others], ONE)
        return make(term.op, *(self._scalar(part, varying) for part in parts), head=term.head)

    def _is_opaque(self, term: Term) -> bool:
        if term.op == "apply":
            return term.head is not self.sequence and not (term.is_variable and SCALAR.accepts(term.sort))
        return term.op in _BEYOND_SCALARS

    def _constant(self, term: Term) -> Term:
        if term not in self._constants:
            self._constants[term] = _stand_in(term)
        return self._constants[term]

    def _known(self, claim: Term, quantified: bool = False) -> Term | None:
        """The claim in terms of the constants found so far, if that leaves nothing but scalars."""
        if claim in self._constants:
            return self._constants[claim]
        if claim.unfolded is not None or claim.op == "always":
            return self._known(claim.parts[0] if claim.unfolded is None else claim.unfolded, quantified)
        if self._is_opaque(claim) or (claim.op == "forall" and not quantified):
            return None
        parts = []
        for part in claim.parts:
            if (scalar := self._known(part, quantified)) is None:
                return None
            parts.append(scalar)
        return make(claim.op, *parts, head=claim.head)

    def stands_in(self, variable: Term) -> bool:
        return variable in self._constants.values()

    def restored(self, term: Term) -> Term:
        """In the author's notation again."""
        return substitute(term, {name.head: Lambda((), meaning) for meaning, name in self._constants.items()})

    def steps(self, values: Mapping[Symbol, Lambda]) -> dict[Symbol, Lambda]:
        """The substitution that puts in the schedule, at these values of its parameters."""
        parameters = (self.index.head,) if self.sequence.takes else ()
        return {**values, self.sequence: Lambda(parameters, substitute(self.schedule, values))}


def related(claims: Sequence[Term], symbols: frozenset[Symbol]) -> list[Term]:
    """The claims about these symbols, and about the other symbols of those claims in turn."""
    found = [claim for claim in claims if not claim.free.isdisjoint(symbols)]
    wider = symbols.union(*(claim.free for claim in found))
    return found if wider == symbols else related(claims, wider)


@lru_cache(maxsize=64)
def _stand_in(term: Term) -> Term:
    """The same one each time, so that the rates of one file can share their work."""
    if term.unfolded is not None and all(part.op == "number" for part in term.parts):
        return Symbol("_".join([term.head.name, *(str(part.head) for part in term.parts)]), SCALAR)()
    return Symbol(str(term), SCALAR)()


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


def _conjuncts(claim: Term) -> list[Term]:
    return [inner for part in claim.parts for inner in _conjuncts(part)] if claim.op == "and" else [claim]


def _is_arithmetic(term: Term) -> bool:
    parts = [part for part in term.walk() if part.unfolded is None]
    return all(part.op not in _BEYOND_SCALARS and (part.op != "apply" or part.is_variable) for part in parts)


def _is_a_size(term: Term) -> bool:
    while term.unfolded is not None:
        term = term.unfolded
    return term.op == "norm"


def _is_later_iterate(term: Term) -> bool:
    """Every iterate but the first depends on the steps."""
    iterates = [part for part in term.walk() if part.op == "apply" and part.head.start is not None]
    return any(part.parts[0].head != part.head.start for part in iterates)
