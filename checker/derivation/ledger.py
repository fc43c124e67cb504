"""The state of one derivation: its entries, the lines in force, and the context that they give."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from checker.entries import Declaration, EndOfScope, Entry, Hypothesis, Place, Rate, Step
from checker.kernel import Fact
from checker.search import Context
from checker.search.context import hypothesis
from checker.search.relations import is_routine, is_sign
from checker.search.schemas import Schema, schemas
from checker.terms import InputError, Symbol, Term

from .lines import Line

Listener = Callable[[Any, Entry | None], None]
listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())
rates_ignored: ContextVar[bool] = ContextVar("rates_ignored", default=False)


@contextmanager
def _setting(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def observe(listener: Listener) -> Any:
    """Inside, `listener(derivation, entry)` hears of each new derivation (with None) and entry."""
    return _setting(listeners, (*listeners.get(), listener))


def ignoring_rates() -> Any:
    """While this is open, `rate` only notes which bounds it was asked about."""
    return _setting(rates_ignored, True)


def author_frame() -> Any:
    """The innermost call that is not the checker's own."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in ("checker", "contextlib"):
        frame = frame.f_back
    return frame


def here() -> Place:
    frame = author_frame()
    return Place(frame.f_code.co_filename, frame.f_lineno)


def in_notebook() -> bool:
    """Whether the code runs in IPython, where a cell may be run again."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and ipython.get_ipython() is not None


class Ledger:
    def __init__(self, owner: object) -> None:
        self.owner = owner
        self.entries: list[Entry] = []
        self.context = Context()
        self.in_force: list[Line] = []  # the hypotheses in force, and the steps that rest only on them
        self.stated: list[Any] = []  # the lines of the hypotheses among those
        self.previous: Line | None = None
        self.by_fact: dict[Fact, Line] = {}
        self.by_name: dict[str, Line] = {}
        self.hypotheses: dict[Term, Line] = {}  # by the claim that the kernel assumed
        self.failed: dict[Term, Step] = {}  # likewise
        self.inferences: list[Fact] = []  # made by the steps, and not yet looked over for a contradiction
        self.stale: set[Line] = set()
        self._started_from: dict[Line, Line | None] = {}
        self._positions: dict[Entry, int] = {}
        self._depth = 0  # of scopes

    def record(self, entry: Entry) -> None:
        self._positions[entry] = len(self._positions)
        self.entries.append(entry)
        for listener in listeners.get():
            listener(self.owner, entry)

    def claim_name(self, name: object) -> None:
        if not isinstance(name, str) or not name.strip():
            raise InputError('a line needs a name first, as in d.step("descent", claim)')
        if name in self.by_name:
            if not in_notebook():
                first = self.by_name[name].entry.place.line
                raise InputError(f"two lines are named '{name}'; the first is on line {first}")
            self._withdraw(self.by_name[name])

    def assume(self, entry: Hypothesis) -> Line:
        fact, entry.scoped = hypothesis(entry.claim), self._depth > 0
        line = self.hypotheses[next(iter(fact.hypotheses))] = Line(self, entry, fact)
        return self.enter(line)

    def admit(self, step: Step, claim: Term, undefined: Iterable[Term] = ()) -> Line:
        """A line for a failed step, so that checking can go on. Whatever uses it is conditional."""
        fact, *support = map(hypothesis, (claim, *undefined))
        for assumed in (fact, *support):
            self.failed[next(iter(assumed.hypotheses))] = step
        return self.enter(Line(self, step, fact, tuple(support)))

    def enter(self, line: Line) -> Line:
        self.by_fact[line.fact] = self.by_name[line.entry.name] = line
        self._started_from[line] = self.previous
        self._bring_into_force(line)
        self.record(line.entry)
        return line

    def _bring_into_force(self, line: Line) -> None:
        self.in_force.append(line)
        self.stated += [line] if isinstance(line.entry, Hypothesis) else []
        self.context = self.context.including([line.fact], _ambient(line))

    def restrict(self, lines: Iterable[Line]) -> None:
        """Keep only these lines in force."""
        kept, self.in_force, self.stated, self.context = list(lines), [], [], self.context.emptied()
        for line in kept:
            self._bring_into_force(line)

    @contextmanager
    def scope(self, suspended: Iterable[Line] = ()) -> Iterator[None]:
        """The hypotheses made inside end with it. Those `suspended` are not in force inside."""
        outer, context, previous = list(self.in_force), self.context, self.previous
        stated, hypotheses = list(self.stated), dict(self.hypotheses)
        if hidden := frozenset().union(*(line.fact.hypotheses for line in suspended)):
            self.restrict(line for line in outer if hidden.isdisjoint(line.fact.hypotheses))
        first, self._depth = len(self.entries), self._depth + 1
        try:
            yield
        finally:
            self._depth -= 1
            self.hypotheses.update(hypotheses)  # a claim that was stated outside too goes by that name again
            made = tuple(entry for entry in self.assumptions if entry in self.entries[first:])
            self.in_force, self.stated, self.context, self.previous = outer, stated, context, previous
            self.record(EndOfScope(here(), made))

    @property
    def assumptions(self) -> list[Hypothesis]:
        return [line.entry for line in self.stated]

    @property
    def declared(self) -> list[Symbol]:
        return [
            symbol for entry in self.entries if isinstance(entry, Declaration) for symbol in entry.symbols
        ]

    def equations(self, *kinds: str) -> list[Schema]:
        """What the hypotheses in force of these kinds say."""
        return [schema for line in self.stated if line.entry.kind in kinds for schema in schemas(line.fact)]

    def sorted(self, entries: Iterable[Any]) -> tuple[Any, ...]:
        """In the order of the derivation, after any from other derivations."""
        return tuple(
            sorted(
                set(entries), key=lambda e: (self._positions.get(e, -1), e.place.path, e.place.line, e.name)
            )
        )

    def drop_rates(self, bound: str, schedule: Term) -> None:
        """Take back the rows that a notebook cell is deriving again."""
        rows = [
            e
            for e in self.entries
            if isinstance(e, Rate) and e.bound.name == bound and e.schedule is schedule
        ]
        self.entries[:] = [entry for entry in self.entries if entry not in rows]

    def _withdraw(self, old: Line) -> None:
        """Take back a line that a notebook cell is making again, and the verdict of all that used it."""
        gone: set[Entry] = {old.entry}
        self.entries.remove(old.entry)
        self.stale.add(old)
        for line in self.by_name.values():
            step = line.entry
            if isinstance(step, Step) and not gone.isdisjoint((*step.cites, *step.uses, *step.rests_on)):
                gone.add(step)
                self.stale.add(line)
                step.verdict, step.message = (
                    "undecided",
                    (f"'{old.entry.name}' has changed; run this step again.",),
                )
        for rate in self.entries:
            if isinstance(rate, Rate) and rate.bound in gone:
                rate.verdict = "undecided"
        if isinstance(old.entry, Step):
            before = self._started_from[old]
            self.previous = self.by_name.get(before.entry.name) if before else None
        del self.by_name[old.entry.name]
        self.restrict(line for line in self.in_force if line not in self.stale)


def _ambient(line: Line) -> Callable[[Schema], bool]:
    """Side conditions use scalar hypotheses, definitions, and steps that give a sign or membership."""
    if isinstance(line.entry, Step):
        return is_sign if line.entry.verdict not in ("refuted", "invalid") else lambda schema: False
    return is_routine
