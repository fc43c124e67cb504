"""The series of a term in one regime, that is, with a series given for each variable that grows."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import reduce

from checker.terms import INTEGER, ONE, RELATIONS, ZERO, Symbol, Term, make, number

from .algebra import PI, base_form, logarithm
from .facts import Facts
from .forms import HALF, NOTHING, Form, Value, atom, product
from .logic import connective
from .outcomes import Split, Undecided
from .scales import CONSTANT, HORIZON, Scale, compare
from .series import ZERO_SERIES, Calculus, Series, exactly
from .signs import ALLOWED, AT_MOST_ZERO, NEGATIVE, NIL, POSITIVE, negated
from .special import FRACTION, SWING, SWITCH, WOBBLES

MOST_STAIRS = 16


class Expansion(Calculus):
    """`summation` gives the series of a sum, and adds the names of the lemmas that it uses to `lemmas`."""

    def __init__(
        self, facts: Facts, depth: int, horizon: Term, summation: Callable[[Expansion, Term], Series]
    ) -> None:
        super().__init__(facts, depth, horizon.free)
        self.horizon, self._summation = horizon, summation
        self.values: Mapping[Symbol, Series] = {horizon.head: exactly(1, HORIZON)}
        self.lemmas: dict[str, None] = {}
        self.sizes_only = False  # then a Min of values of one size is not worth a split into cases
        self._done: dict[Term, Series] = {}

    def regime(
        self, facts: Facts, values: Mapping[Symbol, Series], fixed: Iterable[Symbol] = ()
    ) -> Expansion:
        """The horizon grows and so do `values`. A `fixed` symbol takes any value that the facts allow."""
        other = Expansion(facts, self.depth, self.horizon, self._summation)
        other.values = {**other.values, **values}
        other.moving = self.moving.union(values, fixed)
        other.lemmas = self.lemmas
        return other

    def of(self, term: Term) -> Series:
        if term not in self._done:
            is_constant = term.free.isdisjoint(self.values)
            self._done[term] = exactly(self.facts.form(term)) if is_constant else self._expand(term)
        return self._done[term]

    def _expand(self, term: Term) -> Series:
        of = self.of
        match term.op, term.parts:
            case "apply", ():
                return self.values[term.head]
            case "add", parts:
                return self.add(*map(of, parts))
            case "mul", parts:
                return reduce(self.multiply, map(of, parts))
            case "neg", (part,):
                return of(part).scaled(-1)
            case "div", (top, bottom):
                return self.multiply(of(top), self._reciprocal(bottom))
            case "sqrt", (radicand,):
                return self.power(of(radicand), HALF)
            case "pow", (base, exponent):
                return self._power(base, exponent)
            case "exp", (argument,):
                return self.exp(of(argument))
            case "log", (argument,):
                return self.log(of(argument))
            case "cos" | "sin", (argument,):
                return self._wave(term, argument)
            case "floor", (argument,):
                return self._floor(argument)
            case "ceiling", (argument,):
                return self._floor(-argument).scaled(-1)
            case "abs", (argument,):
                return self._extreme(POSITIVE, [of(argument), of(-argument)])
            case "min" | "max", parts:
                return self._extreme(POSITIVE if term.op == "max" else NEGATIVE, list(map(of, parts)))
            case "if", (condition, chosen, otherwise):
                holds = self.truth(condition)
                if holds is None:
                    return self._switch(
                        condition, self._branch(condition, chosen), self._branch(~condition, otherwise)
                    )
                return of(chosen if holds else otherwise)
            case "sum", _:
                return self._summation(self, term)
        raise Undecided("the growth of ", term, " is not known")

    def truth(self, claim: Term) -> bool | None:
        """Whether a claim holds from some point on, or fails from some point on."""
        if claim.op not in RELATIONS:
            return connective(claim, self.truth)
        with suppress(Undecided):
            return bool(self.sign(self.of(claim.parts[0] - claim.parts[1])) & ALLOWED[claim.op])
        return None

    def _reciprocal(self, term: Term) -> Series:
        series = self.of(term)
        try:
            return self.power(series, -1)
        except Undecided as undecided:
            raise Undecided("no lower bound on ", term, " was found: ", *undecided.reason) from None

    def _power(self, base: Term, exponent: Term) -> Series:
        bottom, top = self.of(base), self.of(exponent)
        if top.constant is not None:
            return self.power(bottom, top.constant)
        sign = self.sign(bottom)
        if sign == NIL and self.sign(top) == POSITIVE:
            return ZERO_SERIES
        if sign == NEGATIVE and exponent.sort is INTEGER:
            return self._power(-base, exponent).scaled(atom(SWING(number(-1) ** exponent)))
        return self.exp(self.multiply(top, self.log(bottom)))

    def _wave(self, wave: Term, argument: Term) -> Series:
        with suppress(Undecided):
            large, constant, small = self.split(self.of(argument))
            if not large:
                return self.cos(constant - (PI * HALF if wave.op == "sin" else 0), small)
        return exactly(atom(SWING(wave)))

    def _floor(self, argument: Term) -> Series:
        series = self.of(argument)
        if argument.sort is INTEGER:
            return series
        with suppress(Undecided):
            large, constant, _ = self.split(series)
            low, high = self.facts.lower_bound(constant), self.facts.lower_bound(-constant)
            few = low is None or high is None or -high[0] - low[0] <= MOST_STAIRS
            stair = math.floor(low[0]) if low else 0
            for _ in range(MOST_STAIRS + 1 if few and not large and constant.free <= self.moving else 0):
                if self.sign(self.add(series, exactly(-stair))) == NEGATIVE:
                    stair -= 1
                elif self.sign(self.add(series, exactly(-stair - 1))) == NEGATIVE:
                    return exactly(stair)
                else:
                    stair += 1
        return self.add(series, exactly(-atom(FRACTION(argument))))

    def _branch(self, case: Term, term: Term) -> Series:
        """The series of a term where `case` holds, which may be all that keeps an exponential below 1."""
        with suppress(Undecided):
            return self.of(term)
        facts = self.facts.assuming(case)

        def is_small(base: Term, exponent: Value) -> bool:
            inside = base_form(base)
            if not isinstance(exponent, Form) or not facts.has_sign(inside, POSITIVE):
                return False
            return facts.has_sign(logarithm(facts, inside) * exponent, AT_MOST_ZERO)

        kept = (product(f for f in monomial if not is_small(*f)) for monomial in facts.form(term).terms)
        return self.add(*(self.of(size.term()).bound() for size in kept))

    def _switch(self, condition: Term, chosen: Series, otherwise: Series) -> Series:
        """For a condition that is not settled. One that only wobbles, such as t being even, is kept."""
        if condition.op in RELATIONS and self.horizon.head not in condition.free:
            gap = self.of(condition.parts[0] - condition.parts[1]).constant
            if gap is not None and not gap.free.isdisjoint(WOBBLES):
                switch = SWITCH(make("if", make(condition.op, gap.term(), ZERO), ONE, ZERO))
                return self.add(otherwise, self.subtract(chosen, otherwise).scaled(atom(switch)))
        return self._either(chosen, otherwise)

    def _either(self, left: Series, right: Series) -> Series:
        return self.add(right, self.subtract(left, right).bound())

    def _extreme(self, wanted: int, candidates: list[Series]) -> Series:
        kept: list[Series] = []
        for candidate in candidates:
            gaps = [self._gap(candidate, other) for other in kept]
            if negated(wanted) not in gaps and NIL not in gaps:
                kept = [*(other for other, gap in zip(kept, gaps, strict=True) if gap != wanted), candidate]
        if len(kept) > 1 and (scale := self._shared_scale(kept)) is not None:
            # The extreme of some values moves by no more than they do.
            leading = make(
                "max" if wanted == POSITIVE else "min", *(s.terms.get(scale, NOTHING).term() for s in kept)
            )
            return self.add(
                exactly(self.facts.form(leading), scale), *(s.without(scale).bound() for s in kept)
            )
        if len(kept) > 1 and all(map(self._is_positive, kept)):
            # The least of some positive values is at most any one of them.
            sizes = [self.dominant(series) for series in kept]
            if wanted == NEGATIVE and len(set(sizes)) > 1:
                return min(kept, key=self._is_unbounded).bound()
        return reduce(self._either, kept)

    def _shared_scale(self, candidates: list[Series]) -> Scale | None:
        """The scale that dominates each of them that is not 0, if there is one."""
        with suppress(Undecided):
            scales = {self.dominant(series) for series in candidates if not series.is_zero}
            if len(scales) == 1:
                return scales.pop()
        return None

    def _gap(self, left: Series, right: Series) -> int | None:
        either_will_do = self.sizes_only and self._shared_scale([left, right]) is not None
        with suppress(Undecided, Split) if either_will_do else suppress(Undecided):
            return self.sign(self.subtract(left, right))
        return None

    def _is_positive(self, series: Series) -> bool:
        return self._gap(series, ZERO_SERIES) == POSITIVE

    def _is_unbounded(self, series: Series) -> bool:
        return compare(self.facts, self.dominant(series), CONSTANT) not in (NIL, NEGATIVE)

    def diverges(self, term: Term) -> bool:
        series = self.of(term)
        return self._is_positive(series) and compare(self.facts, self.dominant(series), CONSTANT) == POSITIVE
