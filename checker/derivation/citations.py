"""Turning what a step cites into facts that rest only on the hypotheses in force."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any

from checker import kernel
from checker.entries import Message
from checker.kernel import Fact
from checker.search import Context, Stuck, prove
from checker.search.schemas import Schema, schemas
from checker.steps.hints import Hint, Instance, Move, Values, conclusions, under
from checker.terms import InputError, Lambda, Symbol, Term, bindings, lift

from .ledger import Ledger
from .lines import Line


class Unmet(Exception):
    """A cited line rests on a hypothesis that does not follow here."""

    def __init__(self, line: Line, name: str, claim: Term) -> None:
        super().__init__()
        self.message: Message = (
            f"'{line.entry.name}' rests on the hypothesis '{name}', "
            "which is not in force here and does not follow: ",
            claim.parts[0] if claim.op == "always" else claim,
        )


class Citations:
    """The scene of one step. It applies lemmas, and remembers which line each fact came from."""

    def __init__(
        self,
        ledger: Ledger,
        symbols: Mapping[tuple[str, int], Symbol],
        start: Line | None,
        hints: Sequence[Hint],
        show: Callable[[Line], Line | None],
    ) -> None:
        self.ledger, self.symbols, self.start, self.show = ledger, symbols, start, show
        self.helpers = [hint for hint in hints if isinstance(hint, Line) and self._in_force(hint)]
        self.line: list[Fact] | None = None  # the start, once a transformation has changed it
        self.sources: dict[Fact, Line] = {}
        self.shown: dict[Line, list[Line]] = {}  # for a cited line, the steps in which a schedule meets it
        self.invalid: list[Line] = []  # cited lines that are only assumed to be defined
        self._done: dict[Hint, list[Fact]] = {}

    @property
    def context(self) -> Context:
        return self.ledger.context

    def again(self) -> Citations:
        """The same scene, before any transformation has changed its line."""
        return Citations(self.ledger, self.symbols, self.start, self.helpers, self.show)

    def facts(self, hint: Hint | None, values: Values | None = None) -> list[Fact]:
        if hint is None:
            if self.line is None and self.start is None:
                raise InputError("there is no line before this one to transform; name one with on=")
            return self.facts(self.start) if self.line is None else self.line
        if values or hint not in self._done:
            found = self._resolve(hint, values or {})
            if values:
                return found
            self._done[hint] = found
        return self._done[hint]

    def _resolve(self, hint: Hint, values: Values) -> list[Fact]:
        if isinstance(hint, Instance):
            return self.facts(hint.hint, {**values, **hint.values})
        if isinstance(hint, Move):
            return [part for fact in hint.facts(self) for part in self._at(fact, values)]
        if not isinstance(hint, Line):
            if isinstance(hint, AbstractContextManager):
                raise InputError("d.suppose and d.schedule open a block, as in: with d.suppose(...) as line:")
            raise InputError(f"by= takes lines and transformations, not {type(hint).__name__} {hint!s:.60}")
        if hint in hint.ledger.stale:
            raise InputError(f"'{hint.entry.name}' rests on a line that has changed; run it again first")
        bound = {variable.head for schema in schemas(hint.fact) for variable in schema.variables}
        inner = {key: value for key, value in values.items() if _named(key, bound)}
        fact = self._applied(hint, {key: value for key, value in values.items() if key not in inner})
        if hint.ledger is not self.ledger:
            own = {s.name: self.symbols[s.name, 0]() for s in bound if self._counterpart(s)}
            inner = {
                **{name: term for name, term in own.items() if term.is_variable and not term.random},
                **inner,
            }
        self.sources[fact] = hint
        self.invalid += [hint] if hint.support and hint.ledger is self.ledger else []
        return self._at(fact, inner)

    def _at(self, fact: Fact, values: Values) -> list[Fact]:
        if not values:
            return [fact]
        bound = {variable.head for schema in schemas(fact) for variable in schema.variables}
        chosen = {}
        for key, value in values.items():
            if not (symbols := _named(key, bound)):
                raise InputError(f"{fact.claim} has no variable {key}")
            chosen.update({symbol(): lift(value) for symbol in symbols})
        return [under(self.context, schema, values=chosen) for schema in schemas(fact)]

    def _in_force(self, line: Line) -> bool:
        return line.ledger is self.ledger and line.fact.hypotheses <= self.context.hypotheses

    def _counterpart(self, symbol: Symbol) -> Symbol | None:
        own = self.symbols.get((symbol.name, len(symbol.takes)))
        return (
            own if own is not None and own.takes == symbol.takes and symbol.sort.accepts(own.sort) else None
        )

    def _applied(self, line: Line, values: Values) -> Fact:
        """The line for this derivation's symbols and the given values, with its hypotheses discharged."""
        if not values and self._in_force(line):
            return line.fact
        fact = line.fact
        free = fact.claim.free.union(*(hypothesis.free for hypothesis in fact.hypotheses))
        meanings: dict[Symbol, Lambda] = {}
        for key, value in values.items():
            if not (symbols := _named(key, free)):
                if _named(key, line.ledger.declared):  # the line does not depend on it
                    continue
                raise InputError(f"'{line.entry.name}' has no symbol {key}")
            meanings.update(
                bindings({key: value})
                if isinstance(key, Term) and key.parts
                else {s: _meaning(s, value) for s in symbols}
            )
        if line.ledger is not self.ledger:
            for symbol in sorted(free - meanings.keys(), key=lambda symbol: symbol.name):
                own = (
                    next((s for s in self.symbols.values() if s.is_samples), None)
                    if symbol.is_samples
                    else self._counterpart(symbol)
                )
                if own is None:
                    raise InputError(
                        f"'{line.entry.name}' is about {symbol.name}, which has no counterpart here; "
                        f"give one with .at({symbol.name}=...)"
                    )
                meanings[symbol] = _meaning(symbol, own)
        for hypothesis in sorted(fact.hypotheses, key=lambda claim: claim.rank):
            fact = kernel.discharge(hypothesis, fact)
        originals = sorted(line.fact.hypotheses, key=lambda claim: claim.rank, reverse=True)
        fact = kernel.specialise(fact, meanings)
        for original in originals:
            fact = kernel.detach(fact, self._met(line, original, fact.claim.parts[0]))
        return fact

    def _met(self, line: Line, original: Term, needed: Term) -> Fact:
        if original in line.ledger.failed and original not in line.ledger.hypotheses:
            self.ledger.failed.setdefault(needed, line.ledger.failed[original])
            return kernel.assume(needed)
        if needed in self.context.hypotheses:
            return kernel.assume(needed)
        source = line.ledger.hypotheses[original]
        if line.ledger is self.ledger and needed is original and (shown := self.show(source)):
            self.shown.setdefault(line, []).append(shown)
            return shown.fact if shown.fact.claim is needed else kernel.always(shown.fact)
        if fact := meet(self.ledger, needed, source.entry.name, self.helpers):
            return fact
        raise Unmet(line, source.entry.name, needed)


def meet(ledger: Ledger, claim: Term, name: str, helpers: Sequence[Line] = ()) -> Fact | None:
    """Prove another line's hypothesis from the lines in force."""
    related = [line for line in ledger.stated if line.fact.claim.free & claim.free]
    namesakes = [line for line in ledger.in_force if line.entry.name == name]

    def part(context: Context, goal: Term) -> Fact:
        candidates: list[Schema] = conclusions(line.fact for line in (*namesakes, *helpers, *related))
        if fact := context.matching(goal, candidates) or context.routine(goal):
            return fact
        for lines in [*namesakes, *helpers], *([line, *helpers] for line in related):
            with suppress(Stuck):
                return prove(context, goal, [line.fact for line in lines])
        raise Stuck(goal)

    with suppress(Stuck):
        return ledger.context.introduce(claim, part)
    return None


def _named(key: object, symbols: Any) -> list[Symbol]:
    """The symbols that a key of `.at` stands for. One from another derivation goes by its name."""
    head = key.head if isinstance(key, Term) else key
    if head in symbols:
        return [head]  # type: ignore[list-item]
    name = head.name if isinstance(head, Symbol) else head
    return sorted(
        (symbol for symbol in symbols if symbol.name == name), key=lambda symbol: len(symbol.takes)
    )[:1]


def _meaning(symbol: Symbol, value: Any) -> Lambda:
    """What a symbol stands for: a term, or anything that can be called with the symbol's arguments."""
    parameters = tuple(Symbol(f"p{position}", sort) for position, sort in enumerate(symbol.takes))
    is_function = parameters and callable(value) and not isinstance(value, Term)
    body = lift(
        value(*(parameter() for parameter in parameters))
        if is_function
        else value()
        if isinstance(value, Symbol)
        else value
    )
    if not symbol.sort.accepts(body.sort):
        raise InputError(f"{symbol.name} is {symbol.sort.value}, but {body} is {body.sort.value}")
    return Lambda(parameters, body)
