"""What a derivation records as it runs, in the author's order. Reports are made from these."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from checker.terms import Symbol, Term

Verdict = Literal["proved", "refuted", "undecided", "invalid", "conditional"]
# A sentence: plain text, with formulas in it that each format sets in its own way.
Message = tuple[str | Term, ...]


@dataclass(frozen=True)
class Place:
    path: str
    line: int


@dataclass(eq=False)
class Entry:
    place: Place


@dataclass(eq=False)
class Prose(Entry):
    """The author's words: plain text, never markup, and formulas."""

    text: str | Message
    heading: bool = False


@dataclass(eq=False)
class Declaration(Entry):
    """New symbols. Each says whether it may be random, and an abbreviation holds its meaning."""

    symbols: tuple[Symbol, ...]


@dataclass(eq=False)
class Hypothesis(Entry):
    name: str
    claim: Term  # closed over its indices by "forall"
    # "sign" comes from a declaration such as positive=True; "schedule" defines a sequence in one scope.
    kind: Literal["assumption", "definition", "sign", "schedule"]
    scoped: bool = False  # in force only until the matching EndOfScope
    notes: list[Message] = field(default_factory=list)


@dataclass(eq=False)
class EndOfScope(Entry):
    hypotheses: tuple[Hypothesis, ...]


@dataclass(frozen=True)
class Combination:
    """`claim` is the sum of these multiples of facts and squares."""

    claim: Term
    parts: tuple[tuple[Term, Term, str | None], ...]  # multiplier, fact, the fact's name if it has one


@dataclass(frozen=True)
class Certificate:
    combinations: tuple[Combination, ...] = ()
    side_conditions: tuple[Term, ...] = ()
    arithmetic: tuple[
        tuple[Term, tuple[Term, ...]], ...
    ] = ()  # claims that Z3 proved, each with its premises


@dataclass(frozen=True)
class Counterexample:
    """An instance that meets every hypothesis in force and breaks the claim. Values are exact or rounded."""

    values: tuple[tuple[Term | str, str], ...]  # what, and its value
    claim: Term  # the relation that fails
    left: str
    right: str


@dataclass(frozen=True)
class Link:
    """One line of a chain: the relation to the line before, the new right side, and why."""

    relation: str
    right: Term
    reason: str
    verdict: Verdict


@dataclass(eq=False)
class Step(Entry):
    name: str
    claim: Term | None  # None if the step could not even be stated
    verdict: Verdict
    reason: str = ""  # the transformations, in words
    links: tuple[Link, ...] = ()  # for a chain, which starts from the left side of the claim
    cites: tuple[Hypothesis | Step, ...] = ()  # what the proof used directly, the line before included
    uses: tuple[Hypothesis, ...] = ()  # every hypothesis that it rests on
    rests_on: tuple[Step, ...] = ()  # the failed steps that make it conditional
    message: Message = ()
    raised: Exception | None = None  # what stopped it from being checked
    leftover: Term | None = None  # what would have to be at least 0 (or 0, for an equation)
    counterexample: Counterexample | None = None
    certificate: Certificate = Certificate()
    notes: list[Message] = field(default_factory=list)


@dataclass(eq=False)
class Rate(Entry):
    """What one bound gives for one schedule, in one range of the schedule's parameters."""

    bound: Step
    sequence: Term  # such as eta[t]
    schedule: Term
    schedule_text: str  # as sympy.sympify reads it
    verdict: Verdict
    where: tuple[Term, ...] = ()  # conditions on the parameters, including this row's case
    applies: bool | None = None
    why_not: Message = ()
    order: Term | None = None
    leading: Term | None = None  # None when only an upper order is proved
    order_text: str | None = None  # these two as sympy.sympify reads them
    leading_text: str | None = None
    upper_only: bool = False  # the order is a proved O(.), perhaps not tight
    lemmas: tuple[str, ...] = ()
    assumes: tuple[Term, ...] = ()  # positivity that the leading term needs
    conditions_hold: bool | None = None  # the sum of steps diverges, and dominates the sum of squares
    square_summable: bool | None = None
    best: tuple[Term, Term, Term] | None = None  # a parameter, its best value, and the leading term there
    message: Message = ()
