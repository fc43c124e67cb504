"""A derivation, as its author writes it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import wraps
from typing import Any, Literal, TypeVar, cast

from checker import kernel
from checker.entries import Entry, Hypothesis, Link, Prose, Rate, Step
from checker.kernel import TooLarge
from checker.search.schemas import schemas
from checker.terms import INTEGER, And, Eq, InputError, Term, lift

from . import definitions, review, schedules, verdicts
from .chains import Chain
from .checking import Attempt, as_hint
from .citations import Citations, meet
from .declarations import Declarations, listed
from .ledger import author_frame, here, in_notebook, listeners, rates_ignored
from .lines import Line, Rates, display

Method = TypeVar("Method", bound=Callable[..., Any])
Kind = Literal["assumption", "definition", "schedule"]


def _failing_for_good(method: Method) -> Method:
    """A line that raises still fails the run, even if the author's code catches the exception."""

    @wraps(method)
    def guarded(self: Derivation, *arguments: Any, **keywords: Any) -> Any:
        try:
            return method(self, *arguments, **keywords)
        except Exception as error:
            if not in_notebook():
                name = arguments[0] if arguments and isinstance(arguments[0], str) else method.__name__
                message = (f"Not checked: {error}.",)
                self._ledger.record(Step(here(), name, None, "invalid", message=message, raised=error))
            raise

    return cast("Method", guarded)


class Derivation(Declarations):
    """Hypotheses, and steps that are checked as they are written."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.place = str(title), here()
        self._questions: dict[tuple[Line, object], Any] = {}
        self._unsettled: list[Line] = []  # hypotheses not yet shown to be defined
        self._first_in_scope = 0  # of those
        self._reviewed = 0
        for listener in listeners.get():
            listener(self, None)
        if (
            not listeners.get()
            and author_frame().f_globals.get("__name__") == "__main__"
            and not in_notebook()
        ):
            from checker.cli import report_at_exit

            report_at_exit(self)

    @property
    def entries(self) -> list[Entry]:
        return self._ledger.entries

    @property
    def ok(self) -> bool:
        """Whether there is something to check, and all of it is proved."""
        self.review()
        found = [entry.verdict for entry in self.entries if isinstance(entry, Step | Rate)]
        return bool(found) and all(verdict == "proved" for verdict in found)

    def note(self, *parts: object) -> None:
        """Words for the reader, in plain text. A term among them is typeset."""
        words = tuple(part if isinstance(part, Term) else str(part) for part in parts)
        self._ledger.record(
            Prose(here(), words if len(words) != 1 or isinstance(words[0], Term) else words[0])
        )

    def section(self, title: str) -> None:
        self._ledger.record(Prose(here(), str(title), heading=True))

    def assume(self, name: str, *claims: object, for_all: object = (), where: object = ()) -> Line:
        """A hypothesis of the theorem. It holds on every sample path."""
        return self._hypothesis(name, "assumption", claims, for_all, where)

    def define(self, name: str, *equations: object, for_all: object = (), where: object = ()) -> Line:
        """Explicit equations or recursions, such as an update rule."""
        return self._hypothesis(name, "definition", equations, for_all, where)

    def scope(self) -> AbstractContextManager[None]:
        """The hypotheses made inside the `with` block are in force only there."""
        return self._scope()

    @contextmanager
    def suppose(self, name: str, *claims: object, for_all: object = (), where: object = ()) -> Iterator[Line]:
        """A hypothesis that is in force only inside the `with` block."""
        with self._scope():
            yield self._hypothesis(name, "assumption", claims, for_all, where)

    @contextmanager
    def schedule(self, name: str, values: Mapping[Term, object], for_all: object = ()) -> Iterator[Line]:
        """Values for step sizes or other parameters, inside the `with` block.

        What was assumed of them is not in force there. It is proved again for each line that needs it.
        """
        if not isinstance(values, Mapping) or not values:
            raise InputError("a schedule is a dictionary, as in {eta[t]: alpha / sqrt(t)}")
        equations = [Eq(pattern, value) for pattern, value in values.items()]
        if any(equation.parts[0].sort is INTEGER for equation in equations):
            raise InputError("a schedule cannot fix an index or a horizon; use d.suppose, or line.at(...)")
        suspended = schedules.constraints(self._ledger, {equation.parts[0].head for equation in equations})
        with self._scope(suspended):
            line = self._hypothesis(name, "schedule", equations, for_all, ())
            self._settle([line])
            yield line

    @_failing_for_good
    def step(
        self,
        name: str,
        claim: object = None,
        by: object = (),
        *,
        on: Line | None = None,
        for_all: object = (),
        where: object = (),
    ) -> Line:
        """Check a claim against the line before (or the line `on`) and what it cites `by`.

        With no claim, the transformation computes one.
        """
        self._ledger.claim_name(name)
        attempt = self._attempt(None if claim is None else self._closed(claim, for_all, where), by, on)
        step = Step(here(), name, attempt.claim, "undecided", attempt.reason)
        if attempt.fact is None:
            return self._continue_from(verdicts.reject(self._ledger, step, attempt))
        return self._continue_from(verdicts.accept(self._ledger, step, attempt.fact, [attempt]))

    def lemma(
        self, name: str, claim: object, by: object = (), *, for_all: object = (), where: object = ()
    ) -> Line:
        """A step to one side: it does not start from the line before, and the next step skips it."""
        previous, self._ledger.previous = self._ledger.previous, None
        try:
            return self.step(name, claim, by, for_all=for_all, where=where)
        finally:
            self._ledger.previous = previous

    @_failing_for_good
    def chain(
        self,
        name: str,
        first: object,
        *links: Sequence[Any],
        on: Line | None = None,
        for_all: object = (),
        where: object = (),
    ) -> Line:
        """Check `first = b <= c`, given as `("=", b, by), ("<=", c, by)`. The line relates its ends."""
        self._ledger.claim_name(name)
        chain = Chain(lift(first), links, lambda claim: self._closed(claim, for_all, where))
        attempts = [self._attempt(claim, by, on) for claim, by in chain.links]
        step = Step(here(), name, chain.claim, "undecided")
        for link, attempt in zip(chain.relations, attempts, strict=True):
            verdict = "undecided" if attempt.fact is None else verdicts.verdict(self._ledger, attempt.fact)
            step.links += (Link(link.op, link.parts[1], attempt.reason, verdict),)
        if failed := [attempt for attempt in attempts if attempt.fact is None]:
            return self._continue_from(verdicts.reject(self._ledger, step, failed[0]))
        support = (fact for attempt in attempts for line in attempt.scene.invalid for fact in line.support)
        context = attempts[0].context([*(fact for attempt in attempts for fact in attempt.facts), *support])
        fact = chain.joined(context, [attempt.fact for attempt in attempts if attempt.fact])
        return self._continue_from(verdicts.accept(self._ledger, step, fact, attempts))

    @_failing_for_good
    def rate(
        self, bound: Line, schedule: Mapping[Term, object], where: object = (), expect: object = None
    ) -> Rates:
        """Derive the leading term of a bound under a schedule. `expect` is only compared with it."""
        from checker import rates

        from .questions import rate_question

        question, value = rate_question(self._ledger, self._symbols.values(), self._ranges, bound, schedule)
        self._questions.setdefault((bound, question.sequence.head), question)
        if rates_ignored.get():
            return Rates()
        conditions = [lift(condition) for condition in listed(where)]
        rows = Rates(rates.derive(question, value, conditions, None if expect is None else lift(expect)))
        if in_notebook():
            self._ledger.drop_rates(bound.entry.name, value)
        for row in rows:
            self._ledger.record(row)
        return rows

    def try_schedule(self, schedule: str, where: Sequence[str] = ()) -> list[Rate]:
        """The rates for a schedule given as text, such as "eta = alpha/t**p", of each bound with rates."""
        from checker import rates

        return [
            row
            for question in self._questions.values()
            for row in rates.derive_text(question, schedule, where)
        ]

    def review(self) -> None:
        """What can be said only at the end: undefined, contradictory and unused hypotheses."""
        if self._reviewed != len(self.entries):
            self._settle(self._unsettled[self._first_in_scope :])  # a block's hypotheses settle no outer one
            review.check_consistency(self._ledger)
            review.note_unused(self._ledger)
            self._reviewed = len(self.entries)

    def _repr_mimebundle_(self, **options: object) -> Any:
        return display(self)

    def _continue_from(self, line: Line) -> Line:
        self._ledger.previous = line
        return line

    def _attempt(self, claim: Term | None, by: object, on: Line | None) -> Attempt:
        ledger, hints = self._ledger, [as_hint(hint) for hint in listed(by) if hint is not None]

        def starting_from(start: Line | None) -> Attempt:
            attempt = Attempt(Citations(ledger, self._symbols, start, hints, self._meets), hints, claim)
            attempt.run()
            return attempt

        before = ledger.previous
        if on is not None or before is None or claim is None or before in reversed(ledger.in_force):
            return starting_from(before if on is None else on)
        # A schedule has suspended what the line before rests on, so that line is brought in only if need be.
        if any(isinstance(hint, Line) and isinstance(hint.entry, Step) for hint in hints):
            return starting_from(None)
        attempt = starting_from(before)
        if attempt.obstacle and not attempt.limited:
            with suppress(InputError):
                return alone if (alone := starting_from(None)).fact is not None else attempt
        return attempt

    def _meets(self, suspended: Line) -> Line | None:
        """Show, as a step of its own, that the schedule in force meets a hypothesis."""
        ledger = self._ledger
        active = [entry for entry in ledger.assumptions if entry.kind == "schedule"]
        if not active:
            return None
        name, claim = f"{active[-1].name}: {suspended.entry.name}", suspended.fact.claim
        if (shown := ledger.by_name.get(name)) in ledger.in_force:
            return shown
        if (fact := meet(ledger, claim, suspended.entry.name)) is None:
            return None
        return verdicts.accept(ledger, Step(here(), name, claim, "undecided", "the schedule"), fact, [])

    def _hypothesis(
        self,
        name: str,
        kind: Kind,
        claims: Sequence[object],
        for_all: object,
        where: object,
    ) -> Line:
        ledger = self._ledger
        ledger.claim_name(name)
        if not claims:
            raise InputError(f"'{name}' needs a claim")
        claim = And(*(self._closed(part, for_all, where, only_mentioned=len(claims) > 1) for part in claims))
        earlier = ledger.equations("definition", "schedule")
        try:
            with ledger.context.tracing():
                for schema in schemas(kernel.assume(claim)):
                    if kind == "assumption":
                        definitions.check_assumption(ledger.context, schema)
                    else:
                        definitions.check(ledger.context, schema, earlier)
                        earlier.append(schema)
        except TooLarge as limit:
            raise InputError(f"cannot read '{name}': {limit}") from None
        line = ledger.assume(Hypothesis(here(), name, claim, kind))
        self._unsettled.append(line)
        return line

    @contextmanager
    def _scope(self, suspended: Sequence[Line] = ()) -> Iterator[None]:
        outer = list(self._ledger.in_force)
        first, self._first_in_scope = self._first_in_scope, len(self._unsettled)
        with self._ledger.scope(suspended):
            try:
                yield
            finally:
                self._settle(self._unsettled[self._first_in_scope :])
                self._first_in_scope = first
                review.check_consistency(self._ledger, since=outer)

    def _settle(self, lines: Sequence[Line]) -> None:
        for line in list(lines):
            self._unsettled.remove(line)
            if line in self._ledger.in_force:
                review.check_defined(self._ledger, line)
