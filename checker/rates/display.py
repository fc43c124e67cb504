"""Forms as a paper would write them: one fraction, factored, with the constants before the horizon."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from checker.terms import CLAIM, ONE, ZERO, Term, make, number

from .core.factoring import factors, lowest_terms
from .core.facts import Facts
from .core.forms import (
    EULER,
    HALF,
    UNIT,
    Form,
    Value,
    contents,
    join,
    monomials,
    power_term,
    product,
    total,
)
from .core.signs import AT_LEAST_ZERO, AT_MOST_ZERO, within
from .core.special import MARKED, WOBBLES, unwrapped
from .plain import plain


class Display:
    def __init__(self, facts: Facts, horizon: Term) -> None:
        self._facts, self._horizon = facts, horizon

    def term(self, form: Form, order: Form = UNIT) -> Term:
        """The product of the two, in which `order` is not multiplied out."""
        if not form.free.isdisjoint({MARKED, *WOBBLES}):
            form = self._facts.form(unwrapped(form.term()))
        return self._fraction(form, order)

    def _fraction(self, form: Form, order: Form = UNIT) -> Term:
        if form.is_zero:
            return ZERO
        content, rest = lowest_terms(form)
        content, rest = (
            (content * order, rest) if len((content * order).terms) == 1 else lowest_terms(form * order)
        )
        ((powers, size),) = content.terms.items()
        sums: Counter[Term] = Counter()
        for factor in factors(rest):
            if within(self._facts.quick_sign(factor), AT_MOST_ZERO) or all(
                c < 0 for c in factor.terms.values()
            ):
                factor, size = -factor, -size
            if (value := factor.rational) is not None:
                size *= value
            else:
                sums[self._sum(factor)] += 1
        above, below = self._powers(powers)
        above += [power_term(factor, number(times)) for factor, times in sums.items()]
        for side, whole in ((above, abs(size.numerator)), (below, size.denominator)):
            side.sort(key=self._place)
            side[:0] = [number(whole)] if whole != 1 else []
        top = join("mul", above, ONE)
        fraction = make("div", top, join("mul", below, ONE)) if below else top
        return -fraction if size < 0 else fraction

    def _powers(self, powers: tuple[tuple[Term, Value], ...]) -> tuple[list[Term], list[Term]]:
        """The numerator and the denominator. Constants share a root or a symbolic exponent."""
        above: list[Term] = []
        below: list[Term] = []
        shared: dict[Value, list[tuple[Term, Value]]] = {}
        for base, exponent in powers:
            constant = self._horizon.head not in base.free and base is not EULER
            can_share = constant and within(self._facts.sign_of_base(base), AT_LEAST_ZERO)
            if isinstance(exponent, Form):
                flip = -1 if all(c < 0 for c in exponent.terms.values()) else 1
                if can_share:
                    shared.setdefault(exponent * flip, []).append((base, flip))
                else:
                    above.append(power_term(self._base(base), self._sum(exponent)))
            elif can_share and abs(exponent) == HALF:
                shared.setdefault(HALF if exponent > 0 else -HALF, []).append((base, 1))
            else:
                (above if exponent > 0 else below).append(
                    power_term(self._base(base), number(max(exponent, -exponent)))
                )
        for exponent, bases in shared.items():
            if isinstance(exponent, Form):
                if all(flip == -1 for _, flip in bases) and not any(
                    type(b.head) is Fraction for b, _ in bases
                ):
                    exponent, bases = -exponent, [(base, 1) for base, _ in bases]
                above.append(power_term(self._fraction(product(bases)), self._sum(exponent)))
            else:
                (above if exponent > 0 else below).append(make("sqrt", self._fraction(product(bases))))
        return above, below

    def _base(self, base: Term) -> Term:
        if inside := contents(base):
            return self._sum(inside)
        if base is EULER or not base.parts or base.sort is CLAIM:
            return base
        if base.op == "sum":
            index, body, *limits = base.parts
            inner = Display(self._facts.assuming(index >= limits[0]), index)
            return make("sum", index, inner._fraction(inner._facts.form(body)), *map(self._argument, limits))
        return base if base.op == "if" else make(base.op, *map(self._argument, base.parts), head=base.head)

    def _argument(self, term: Term) -> Term:
        form = self._facts.form(term)
        plain_sum = len(form.terms) > 1 and () in form.terms
        return self._sum(form) if plain_sum else self._fraction(form)

    def _sum(self, form: Form) -> Term:
        """Terms that share their capital letters, such as G^2, are gathered. Minus signs come last."""
        capitals = {s for s in form.free if s.name[:1].isupper() and not s.takes} - self._horizon.free
        gathered = [product(shared) * c for shared, c in form.collect(capitals).items() if shared]
        parts = [*gathered, *monomials((form - total(gathered)).terms)]
        if len(parts) == 1 and len(form.terms) > 1:
            parts = monomials(form.terms)
        terms = [self._fraction(part) for part in parts]
        terms.sort(key=lambda term: (term.op == "neg", not term.free, *_alphabetical(term)))
        return join("add", terms, ZERO)

    def _place(self, factor: Term) -> tuple[bool, int, int, bool, str]:
        base = factor.parts[0] if factor.op in ("pow", "sqrt") else factor
        logs = sum(part.op == "log" for part in factor.walk())
        kind = 0 if not factor.free else 1 if not base.parts else 2
        return self._horizon.head in factor.free, kind, logs, base.op != "add", plain(base)


def _alphabetical(term: Term) -> tuple[str, int, str]:
    """By first letter, and then with the higher power first."""
    names = sorted(symbol.name for symbol in term.free if not symbol.takes)
    text = plain(term)
    return (names or [""])[0], -text.count("**"), text
