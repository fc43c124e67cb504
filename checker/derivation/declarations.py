"""Declaring symbols, and closing a claim over its indices."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeGuard

from checker.entries import Declaration, Hypothesis
from checker.search.shapes import unique, variables
from checker.terms import (
    CLAIM,
    INTEGER,
    SAMPLE,
    SCALAR,
    VECTOR,
    And,
    ForAll,
    Implies,
    InputError,
    Lambda,
    Symbol,
    Term,
    lift,
)

from .ledger import Ledger, here, in_notebook


class Declarations:
    """Each method takes one name or several, separated by spaces, and returns one symbol or a tuple.

    `latex` gives the LaTeX of each, in the same way: one string, or a list.
    """

    def __init__(self) -> None:
        self._ledger = Ledger(self)
        self._symbols: dict[tuple[str, int], Symbol] = {}
        self._ranges: dict[Term, tuple[Term, ...]] = {}

    def horizon(self, name: str = "T", start: int = 1, latex: str | None = None) -> Any:
        """An integer that is at least `start` and stays fixed, such as the number of steps."""
        horizon = self._declare_one(name, Symbol("", INTEGER), latex)
        self._sign(horizon() >= start, f"{name} is at least {start}")
        return horizon()

    def indices(self, names: str, start: object = 1, end: object = None, latex: Any = None) -> Any:
        """Integers from `start` to `end`. A line holds for every value of those that it mentions."""
        indices = [symbol() for symbol in self._declare(names, Symbol("", INTEGER), latex)]
        for index in indices:
            self._ranges[index] = _range(index, start, end)
        return _unpacked(indices)

    def scalars(self, names: str, positive: bool = False, random: bool = False, latex: Any = None) -> Any:
        scalars = [symbol() for symbol in self._declare(names, Symbol("", SCALAR, random=random), latex)]
        for scalar in scalars if positive else ():
            self._sign(scalar > 0, f"{scalar.head.name} is positive")
        return _unpacked(scalars)

    def vectors(self, names: str, random: bool = False, latex: Any = None) -> Any:
        return _unpacked(
            [symbol() for symbol in self._declare(names, Symbol("", VECTOR, random=random), latex)]
        )

    def sequences(self, names: str, vector: bool = False, random: bool = False, latex: Any = None) -> Any:
        """Sequences such as step sizes. They do not depend on the samples unless they are `random`."""
        return _unpacked(
            self._declare(names, Symbol("", VECTOR if vector else SCALAR, (INTEGER,), random), latex)
        )

    def iterates(self, names: str, start: int = 1, latex: Any = None) -> Any:
        """Sequences of vectors that may depend on the samples, except for their term number `start`."""
        if type(start) is not int:
            raise InputError("the start of the iterates is a whole number, such as 0 or 1")
        return _unpacked(
            self._declare(names, Symbol("", VECTOR, (INTEGER,), random=True, start=start), latex)
        )

    def samples(self, name: str = "xi", latex: str | None = None) -> Any:
        """The sequence of independent, identically distributed samples. There is one."""
        if any(symbol.is_samples and symbol.name != name for symbol in self._symbols.values()):
            raise InputError(
                "a derivation has one sequence of samples; let each sample hold all that a step draws"
            )
        return self._declare_one(name, Symbol("", SAMPLE, (INTEGER,), random=True), latex)

    def sample(self, name: str = "xi", latex: str | None = None) -> Any:
        """A variable for any one sample, for `for_all` and `mean`."""
        return self._declare_one(name, Symbol("", SAMPLE), latex)()

    def functions(
        self, names: str, *like: object, vector: bool = False, random: bool = False, latex: Any = None
    ) -> Any:
        """Functions with arguments of the sorts of the terms `like`: `d.functions("F", v, vector=True)`."""
        if not like:
            raise InputError('show a function\'s arguments by example, as in d.functions("f", v)')
        takes = tuple(
            SAMPLE if isinstance(term, Symbol) and term.is_samples else lift(term).sort for term in like
        )
        return _unpacked(self._declare(names, Symbol("", VECTOR if vector else SCALAR, takes, random), latex))

    def sets(self, names: str, latex: Any = None) -> Any:
        """Sets of vectors. `In(v, C)` says that v is in C."""
        return _unpacked(self._declare(names, Symbol("", CLAIM, (VECTOR,)), latex))

    def let(self, name: str, meaning: object, *parameters: Term, latex: str | None = None) -> Any:
        """An abbreviation, printed by name: `a = d.let("a", norm(x[t] - u)**2, t)` gives `a[t]`."""
        body = lift(meaning)
        if not all(isinstance(p, Term) and p.is_variable for p in parameters) or len(set(parameters)) < len(
            parameters
        ):
            raise InputError("the parameters of an abbreviation are distinct variables")
        if loose := [v for v in variables(body) if v in self._ranges and v not in parameters]:
            raise InputError(
                f'{name} depends on the index {loose[0]}; add it, as in d.let("{name}", ..., {loose[0]})'
            )
        meant = Lambda(tuple(parameter.head for parameter in parameters), body)
        symbol = self._declare_one(
            name, Symbol("", body.sort, tuple(p.sort for p in parameters), meaning=meant), latex
        )
        return symbol if parameters else symbol()

    def _declare_one(self, name: str, like: Symbol, latex: str | None) -> Symbol:
        if not isinstance(name, str) or not name.rstrip("'").isidentifier():
            raise InputError(f"{name!r} is not one name")
        return self._declare(name, like, latex)[0]

    def _declare(self, names: str, like: Symbol, latex: str | Iterable[str] | None) -> list[Symbol]:
        split = names.replace(",", " ").split() if isinstance(names, str) else []
        if not split or not all(name.rstrip("'").isidentifier() for name in split):
            raise InputError(f"{names!r} is not a name, or names separated by spaces")
        forms = [None] * len(split) if latex is None else [latex] if isinstance(latex, str) else list(latex)
        if len(forms) != len(split):
            raise InputError(f"give one LaTeX string for each of {names!r}")
        symbols, new = [], []
        for name, form in zip(split, forms, strict=True):
            symbol, known = replace(like, name=name, latex=form), self._symbols.get((name, len(like.takes)))
            if known is not None and not in_notebook():
                raise InputError(f"{name} is declared twice; give the second another name")
            if known is None or vars(known) != vars(symbol):
                known = self._symbols[name, len(like.takes)] = symbol
                new.append(symbol)
            symbols.append(known)
        if new:
            self._ledger.record(Declaration(here(), tuple(new)))
        return symbols

    def _sign(self, claim: Term, name: str) -> None:
        if claim not in self._ledger.context.hypotheses:
            self._ledger.claim_name(name)
            self._ledger.assume(Hypothesis(here(), name, claim, "sign"))

    def _closed(
        self, claim: object, for_all: object = (), where: object = (), only_mentioned: bool = False
    ) -> Term:
        """The claim for all values of its indices and of `for_all`, `where` some conditions hold."""
        body, conditions = _claim(claim), [_claim(condition) for condition in listed(where)]
        chosen: dict[Term, tuple[Term, ...]] = {}
        for item in [for_all] if _is_range(for_all) else listed(for_all):
            variable = item[0] if _is_range(item) else item
            if not isinstance(variable, Term) or not variable.is_variable:
                raise InputError(f"for_all takes variables and ranges such as (t, 1, T), not {variable}")
            if only_mentioned and variable.head not in body.free:
                continue
            chosen[variable] = _range(*item) if _is_range(item) else self._ranges.get(variable, ())
        mentioned = [body, *conditions]
        for term in mentioned:  # which grows, since a range may mention another index
            for index in variables(term):
                if index in self._ranges:
                    chosen.setdefault(index, self._ranges[index])
                mentioned += [condition for condition in chosen.get(index, ()) if condition not in mentioned]
        position = {index: k for k, index in enumerate(self._ranges)}
        order = sorted(chosen, key=lambda variable: position.get(variable, len(position)))
        conditions = list(
            unique([*(condition for variable in order for condition in chosen[variable]), *conditions])
        )
        return quantified(order, conditions, body)


def quantified(bound: Iterable[Term], conditions: list[Term], body: Term) -> Term:
    claim = Implies(And(*conditions), body) if conditions else body
    for variable in reversed(list(bound)):
        claim = ForAll(variable, claim)
    return claim


def listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _claim(value: object) -> Term:
    if (claim := lift(value)).sort is not CLAIM:
        raise InputError(
            f"expected a claim such as a <= b or Eq(a, b), found {claim}, which is {claim.sort.value}"
        )
    return claim


def _is_range(value: object) -> TypeGuard[tuple[Term, object, object]]:
    def is_limit(end: object) -> bool:
        return end is None or type(end) is int or (isinstance(end, Term) and end.sort in (INTEGER, SCALAR))

    return (
        isinstance(value, tuple)
        and len(value) == 3
        and getattr(value[0], "sort", None) is INTEGER
        and all(map(is_limit, value))
    )


def _range(index: Term, start: object, end: object) -> tuple[Term, ...]:
    ends = [lift(limit) for limit in (start, end) if limit is not None]
    if any(limit.sort is not INTEGER for limit in ends):
        raise InputError(f"the range of {index} needs integer limits; round with floor() or ceiling()")
    return tuple(
        ([] if start is None else [lift(start) <= index]) + ([] if end is None else [index <= lift(end)])
    )


def _unpacked(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else tuple(values)
