"""What is known at one point of a proof, and the side conditions that follow from it without a word."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from checker import kernel
from checker.kernel import Fact, Refused, TooLarge, canonical
from checker.terms import TRUE, Eq, InputError, Symbol, Term, make

from .schemas import Binding, Schema, schemas
from .shapes import SPARE, is_bound

Prover = Callable[["Context", Term], Fact]
STRUCTURE = frozenset({"forall", "implies", "and", "always"})
WORK_LIMIT = 6_000
PATIENCE = 2_000  # after this much work, it is worth asking whether the claim is false
MAX_NESTING = 40


class Stuck(Exception):
    """The search found no proof of `claim`."""

    def __init__(self, claim: Term) -> None:
        super().__init__()
        self.claim = claim


class Unproved(Stuck):
    """The same for a whole goal, as against a side condition."""


class OutOfWork(TooLarge):
    """The search has spent what it was allowed."""


class Leftover(NamedTuple):
    """What was still to be shown at least 0."""

    context: Context
    term: Term
    is_whole: bool  # of the claim itself, and not of a term inside one of its sums or averages


@dataclass
class Trail:
    """What one search spent, and what it lacked. Explanations start from here."""

    limit: float = float("inf")
    work: int = 0
    solver_gave_up: bool = False
    is_false: Callable[[], bool] | None = None
    stage: tuple[str | Term, ...] = ()  # the part of an induction or a case split that failed
    missing: list[tuple[Context, Term]] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)

    @property
    def is_spent(self) -> bool:
        return self.work > self.limit

    def spend(self, work: int) -> None:
        self.work += work
        if self.is_false is not None and self.work > PATIENCE:
            ask, self.is_false = self.is_false, None
            if ask():
                raise TooLarge("the claim is false")
        if self.is_spent:
            raise OutOfWork(f"the search reached its limit of {self.limit} units of work")

    @contextmanager
    def during(self, *stage: str | Term) -> Iterator[None]:
        try:
            yield
        except (Stuck, OutOfWork):
            self.stage = self.stage or stage
            raise

    @contextmanager
    def within(self, work: float) -> Iterator[None]:
        """Allow only this much more work inside."""
        limit, self.limit = self.limit, min(self.limit, self.work + work)
        try:
            yield
        except OutOfWork:
            self.limit = limit
            self.spend(0)  # names the outer limit, if that is the one reached
            raise
        finally:
            self.limit = limit


@dataclass
class _Shared:
    proved: dict[Term, list[Fact]] = field(default_factory=dict)
    alike: dict[Term, list[Fact]] = field(default_factory=dict)  # the scalar ones, by normal form
    defining: set[Schema] = field(default_factory=set)
    pending: set[Term] = field(default_factory=set)
    trail: Trail = field(default_factory=Trail)


class Context:
    """Immutable: adding a fact or an assumption gives a new context."""

    def __init__(self, claims: Iterable[Term] = ()) -> None:
        self.hypotheses: frozenset[Term] = frozenset()
        self.local: tuple[Fact, ...] = ()  # conditions of the claim, cases, and the induction hypothesis
        self.mentioned: frozenset[Symbol] = frozenset()
        self.inductions: frozenset[Symbol] = frozenset()  # sequences whose recursion is being followed
        self.uses_tower = False
        self._ambient: dict[Symbol, tuple[Schema, ...]] = {}
        self._shared = _Shared()
        self._failed: set[Term] = set()
        self._instances: dict[object, Fact | None] = {}
        self.__dict__.update(self.including(map(hypothesis, claims)).__dict__)

    def including(self, facts: Iterable[Fact], ambient: Callable[[Schema], bool] = lambda _: True) -> Context:
        """With these facts in force. Side conditions may use those conclusions that are `ambient`."""
        new = copy(self)
        new._ambient, new._failed, new._instances = dict(self._ambient), set(), {}
        for fact in facts:
            if added := fact.hypotheses - new.hypotheses:
                new.hypotheses |= added
                new.mentioned = new.mentioned.union(*(claim.free for claim in added))
            for schema in filter(ambient, schemas(fact)):
                for symbol in schema.conclusion.free - schema.symbols or [ANY]:
                    if schema not in (known := new._ambient.get(symbol, ())):
                        new._ambient[symbol] = (*known, schema)
        return new

    def assuming(self, *claims: Term) -> Context:
        return self.knowing(*map(kernel.assume, claims))

    def knowing(self, *facts: Fact) -> Context:
        """With facts that belong to the claim being proved, so that the search may use them freely."""
        new = self.including(facts)
        new.local += facts
        return new

    def averaging(self) -> Context:
        """Where the tower rule is used whether or not a mean is in sight."""
        new = copy(self)
        new.uses_tower = True
        return new

    def emptied(self) -> Context:
        """With nothing in force. What was proved is remembered, for whenever its hypotheses are back."""
        new = Context()
        new._shared = self._shared
        return new

    def following(self, sequence: Symbol) -> Context:
        new = self.including(())
        new.inductions |= {sequence}
        return new

    def about(self, term: Term) -> list[Schema]:
        """The ambient conclusions that share a symbol with `term`."""
        symbols = [*sorted(term.free, key=lambda symbol: symbol.name), ANY]
        return list({schema: None for symbol in symbols for schema in self._ambient.get(symbol, ())})

    @property
    def trail(self) -> Trail:
        return self._shared.trail

    @contextmanager
    def tracing(self, limit: int = WORK_LIMIT) -> Iterator[Trail]:
        """Bound the work of the searches inside, and collect what they lack."""
        outer, self._shared.trail = self.trail, Trail(limit)
        try:
            yield self.trail
        finally:
            self._shared.trail = outer

    def routine(self, claim: Term) -> Fact | None:
        """A proof of a sign, a range, a membership or the like, from the ambient facts alone."""
        shared = self._shared
        for fact in shared.proved.get(claim, ()):
            if fact.hypotheses <= self.hypotheses:
                return fact
        if claim in self._failed or claim in shared.pending or len(shared.pending) > MAX_NESTING:
            return None
        shared.pending.add(claim)
        try:
            fact = self.decompose(claim, Context.need) if claim.op in STRUCTURE else self._atomic(claim)
        except (Stuck, Refused):
            self._failed.add(claim)
            return None
        finally:
            shared.pending.discard(claim)
        shared.proved.setdefault(claim, []).append(fact)
        return fact

    def need(self, claim: Term) -> Fact:
        """Like `routine`, but raises. This is the kernel's oracle."""
        if (fact := self.routine(claim)) is None:
            raise Stuck(claim)
        return fact

    def undefined(self, term: Term) -> Term | None:
        """The first condition for `term` to be defined that does not follow."""
        return next((c for c in kernel.conditions(term) if self.routine(c) is None), None)

    def instance(self, schema: Schema, binding: Binding) -> Fact | None:
        """The schema at these values, if its conditions hold there and it is defined."""
        key = (schema, *(binding[variable] for variable in schema.variables))
        if key not in self._instances:
            try:
                fact = schema.instance(binding, self.need)
            except (Stuck, Refused, InputError):
                return None  # not remembered: the condition may only be waiting on the claim being proved
            if schema in self._shared.defining:  # a fact is no help in showing itself defined
                return None
            self._shared.defining.add(schema)
            try:
                if self.undefined(fact.claim) is not None:
                    return None
            finally:
                self._shared.defining.discard(schema)
            self._instances[key] = fact
        return self._instances[key]

    def matching(self, claim: Term, candidates: Iterable[Schema]) -> Fact | None:
        """The claim as an instance of one of the candidates."""
        goal = canonical(claim)
        for schema in candidates:
            for binding in schema.solving(canonical(schema.conclusion), goal):
                if fact := self.instance(schema, binding):
                    fact = kernel.restate(fact, canonical(fact.claim), self.need)
                    if fact.claim is not goal:
                        forward = kernel.conjuncts(self.with_arguments(fact.claim, goal))[0]
                        fact = kernel.detach(forward, fact)
                    return kernel.restate(fact, claim, self.need)
        return None

    def with_arguments(self, application: Term, other: Term) -> Fact:
        """That an application equals another with the `same_value` or, for claims, is equivalent to it."""
        pairs = zip(application.parts, other.parts, strict=True)
        return kernel.equate(
            application, [kernel.evaluate(Eq(a, b), self.need) for a, b in pairs if a is not b]
        )

    def unused(self, variable: Term, *terms: Term) -> Term:
        """The variable itself, or a new one like it if the hypotheses or `terms` mention it."""
        variable = SPARE[variable.sort] if is_bound(variable.head) else variable
        symbol, taken = variable.head, self.mentioned.union(*(term.free for term in terms))
        if symbol in taken:
            symbol = replace(symbol, latex=None)
            while any(other.name == symbol.name for other in taken):
                symbol = replace(symbol, name=symbol.name + "'")
        return symbol()  # type: ignore[no-any-return]

    def decompose(self, claim: Term, prove: Prover) -> Fact:
        """Take one layer of logic off a claim, and `prove` what is inside."""
        match claim.op, claim.parts:
            case "forall", (variable, _):
                variable = self.unused(variable, claim)
                return kernel.generalise(variable, prove(self, claim.at(variable)), claim)
            case "implies", (condition, body):
                return kernel.discharge(condition, prove(self.assuming(condition), body))
            case "always", (body,):
                return kernel.always(prove(self, body))
        return kernel.conjoin(*(prove(self, part) for part in claim.parts))

    def introduce(self, claim: Term, prove: Prover) -> Fact:
        """Take all the logic off a claim, and `prove` each part that is left."""
        if claim.op not in STRUCTURE:
            return prove(self, claim)
        return self.decompose(claim, lambda inner, part: inner.introduce(part, prove))

    def cases(self, condition: Term, claim: Term, prove: Prover, otherwise: Prover | None = None) -> Fact:
        return kernel.either(
            kernel.discharge(condition, prove(self.assuming(condition), claim)),
            kernel.discharge(~condition, (otherwise or prove)(self.assuming(~condition), claim)),
        )

    def met(self, implication: Fact) -> Fact:
        """The conclusion of an implication whose conditions are routine."""
        while implication.claim.op == "implies":
            implication = kernel.detach(implication, self.need(implication.claim.parts[0]))
        return implication

    def _atomic(self, claim: Term) -> Fact:
        from . import recursion, scalars  # each of them asks the context in turn

        goal = canonical(claim)
        if goal is TRUE:
            return kernel.evaluate(claim, self.need)
        if goal.op == "known":
            return recursion.prove_known(self, claim)
        if goal.op == "apply":
            return recursion.prove_member(self, claim)
        for fact in self._shared.alike.get(goal, ()):
            if fact.hypotheses <= self.hypotheses:
                return kernel.restate(fact, claim, self.need)
        fact = scalars.prove_scalar(self, claim)
        self._shared.alike.setdefault(goal, []).append(fact)
        return fact


ANY = Symbol("any", TRUE.sort)  # stands in for the symbols of a conclusion that has only its own variables


def hypothesis(claim: Term) -> Fact:
    """A hypothesis of a theorem, which holds on every sample path."""
    return kernel.on_this_path(kernel.assume(make("always", claim))) if claim.random else kernel.assume(claim)


def rewritten_back(claim: Term, equations: list[Fact], prove: Callable[[Term], Fact]) -> Fact:
    """Prove a claim by proving what the equations turn it into."""
    if not equations:
        return prove(claim)
    backward = kernel.conjuncts(kernel.equate(claim, equations))[1]
    return kernel.detach(backward, prove(backward.claim.parts[0]))
