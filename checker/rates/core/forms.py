"""Sums of monomials whose exponents may be fractional or symbolic.

The kernel's polynomials have whole exponents only, and a rate needs T^(1-p) * T^p = T. A base is a term
that the algebra does not look into, a number, or a *group*: a whole form under a power.
"""

from __future__ import annotations

import math
import weakref
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction

from checker.terms import INTEGER, ONE, ZERO, Rational, Symbol, Term, exp, make, number

from .outcomes import Undecided
from .work import spend

EULER = exp(1)
HALF = Fraction(1, 2)
MOST_PRODUCTS = 20_000
MOST_BITS = 20_000

Monomial = tuple[tuple[Term, "Value"], ...]
_groups: weakref.WeakKeyDictionary[Term, dict[Monomial, Rational]] = weakref.WeakKeyDictionary()


class Form:
    __slots__ = ("_free", "_hash", "_term", "terms")

    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = terms
        self._free: frozenset[Symbol] | None = None
        self._hash: int | None = None
        self._term: Term | None = None

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self.terms.items()))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.terms == other.terms

    def __add__(self, other: Value) -> Form:
        terms = dict(self.terms)
        _add(terms, other)
        return Form(terms)

    def __mul__(self, other: Value) -> Form:
        other = simplest(other)
        if not isinstance(other, Form):
            if other == 1:
                return self
            return Form({m: _whole(c * other) for m, c in self.terms.items()} if other else {})
        if len(self.terms) * len(other.terms) > MOST_PRODUCTS:
            raise Undecided("the expression is too large to multiply out")
        terms: dict[Monomial, Rational] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                if left and right:
                    for monomial, c in product((*left, *right)).terms.items():
                        _accumulate(terms, monomial, a * b * c)
                else:
                    _accumulate(terms, left or right, a * b)
        return Form(terms)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Form:
        return self * -1

    def __sub__(self, other: Value) -> Form:
        return self + -other

    def __rsub__(self, other: Value) -> Form:
        return -self + other

    @property
    def rational(self) -> Rational | None:
        if not self.terms:
            return 0
        return self.terms.get(()) if len(self.terms) == 1 else None

    @property
    def free(self) -> frozenset[Symbol]:
        if self._free is None:
            self._free = frozenset().union(*[free_in(*factor) for m in self.terms for factor in m])
        return self._free

    @property
    def is_zero(self) -> bool:
        """Whether this cancels, once over a common denominator."""
        return not self.terms or (
            len(self.terms) > 1
            and any(base in _groups for base in self.bases())
            and not self.factored()[1].terms
        )

    def bases(self) -> list[Term]:
        return list(dict.fromkeys(base for monomial in self.terms for base, _ in monomial))

    def collect(self, symbols: Set[Symbol]) -> dict[Monomial, Form]:
        """The coefficient of each product of the factors that mention these symbols."""
        collected: dict[Monomial, dict[Monomial, Rational]] = {}
        for monomial, coefficient in self.terms.items():
            inside = tuple(factor for factor in monomial if not free_in(*factor).isdisjoint(symbols))
            outside = tuple(factor for factor in monomial if factor not in inside)
            collected.setdefault(inside, {})[outside] = coefficient
        return {monomial: Form(terms) for monomial, terms in collected.items()}

    def by_powers(self, variable: Term) -> dict[Value, Form] | None:
        """The coefficient of each power of a variable, if it occurs in no other way."""
        powers: dict[Value, Form] = {}
        for monomial, coefficient in self.collect(variable.free).items():
            (base, exponent), *others = monomial or ((variable, 0),)
            if others or base is not variable or not variable.free.isdisjoint(as_form(exponent).free):
                return None
            powers[exponent] = coefficient
        return powers

    def line(self, variable: Term) -> tuple[Form, Form] | None:
        """The slope and the intercept, if this is affine in the variable."""
        powers = self.by_powers(variable)
        if powers is None or not powers.keys() <= {0, 1}:
            return None
        return powers.get(1, NOTHING), powers.get(0, NOTHING)

    def factored(self) -> tuple[Form, Form]:
        """A monomial with a positive coefficient, and a sum with no common factor and no denominator."""
        if len(self.terms) == 1:
            return (self, UNIT) if next(iter(self.terms.values())) > 0 else (-self, -UNIT)
        rows = [dict(monomial) for monomial in self.terms]
        common = [(base, _least([row.get(base, 0) for row in rows])) for base in self.bases()]
        common = [(base, exponent) for base, exponent in common if exponent != 0]
        inverse = [(base, -exponent) for base, exponent in common]
        rest = total(product((*m, *inverse)) * c for m, c in self.terms.items()) if common else self
        sizes = rest.terms.values()
        size = Fraction(
            math.gcd(*[c.numerator for c in sizes]) or 1, math.lcm(*[c.denominator for c in sizes])
        )
        content, rest = product(common) * size, rest * (1 / size)
        if len(content.terms) > 1:  # a group came out with a whole exponent
            return UNIT, content * rest
        if common and rest.terms:  # multiplying out may have brought a new common factor
            more, rest = rest.factored()
            content *= more
        return (content, rest) if len(content.terms) == 1 else (UNIT, content * rest)

    def term(self) -> Term:
        """Equal forms give the same term."""
        if self._term is None:
            parts = sorted((_monomial_term(m, c) for m, c in self.terms.items()), key=lambda part: part.rank)
            self._term = join("add", parts, ZERO)
        return self._term

    def as_base(self) -> Term:
        """This form as one base, so that it can carry an exponent."""
        term = self.term()
        if self.rational is None and self.terms != {((term, 1),): 1}:
            _groups[term] = self.terms
        return term


Value = int | Fraction | Form
NOTHING, UNIT = Form({}), Form({(): 1})


def as_form(value: Value) -> Form:
    return value if isinstance(value, Form) else Form({(): _whole(value)} if value else {})


def simplest(value: Value) -> Value:
    """A plain number where there is one, so that equal exponents compare equal."""
    if not isinstance(value, Form):
        return _whole(value)
    rational = value.rational
    return value if rational is None else rational


def atom(term: Term) -> Form:
    return Form({((term, 1),): 1})


def contents(base: Term) -> Form | None:
    """What a group holds."""
    terms = _groups.get(base)
    return None if terms is None else Form(terms)


def total(values: Iterable[Value]) -> Form:
    terms: dict[Monomial, Rational] = {}
    for value in values:
        _add(terms, value)
    return Form(terms)


def free_in(base: Term, exponent: Value) -> frozenset[Symbol]:
    return base.free | exponent.free if isinstance(exponent, Form) else base.free


def product(factors: Iterable[tuple[Term, Value]]) -> Form:
    """The product of powers that are each defined."""
    exponents: dict[Term, Value] = {}
    for base, exponent in factors:
        exponents[base] = exponents[base] + exponent if base in exponents else exponent
    spend(10 + 3 * len(exponents))
    coefficient: Rational = 1
    kept, opened = [], []
    for base, exponent in exponents.items():
        exponent = simplest(exponent)
        if base.op == "number":
            if base.head == -1 and isinstance(exponent, Form):
                exponent = simplest(_parity(exponent))
            whole = math.floor(exponent.terms.get((), 0) if isinstance(exponent, Form) else exponent)
            coefficient *= rational_power(base.head, whole)
            exponent = simplest(exponent - whole)
        if type(exponent) is int and 0 < exponent <= 12 and base in _groups:
            opened += [Form(_groups[base])] * exponent
        elif exponent != 0:
            kept.append((base, exponent))
    kept.sort(key=lambda factor: factor[0].rank)
    return math.prod(opened, start=Form({tuple(kept): _whole(coefficient)}))


def _parity(exponent: Form) -> Form:
    """Without its even multiples of integers."""

    def is_whole(monomial: Monomial) -> bool:
        return all(base.sort is INTEGER and type(power) is int and power > 0 for base, power in monomial)

    return total(Form({m: 1}) * (c % 2 if is_whole(m) else c) for m, c in exponent.terms.items())


def rational_power(base: Rational, exponent: int) -> Rational:
    if abs(exponent) * (max(abs(base.numerator), base.denominator).bit_length() - 1) > MOST_BITS:
        raise Undecided("a number in it is too large")
    return 1 if base == 1 else _whole(Fraction(base) ** exponent)


def join(op: str, parts: list[Term], empty: Term) -> Term:
    return make(op, *parts) if len(parts) > 1 else parts[0] if parts else empty


def power_term(base: Term, exponent: Term) -> Term:
    if exponent is ONE:
        return base
    if base is EULER:
        return exp(exponent)
    return make("sqrt", base) if exponent.head == HALF else make("pow", base, exponent)


def _monomial_term(monomial: Monomial, coefficient: Rational) -> Term:
    above = [] if coefficient == 1 else [number(coefficient)]
    below: list[Term] = []
    for base, exponent in monomial:
        if isinstance(exponent, Form):
            above.append(power_term(base, exponent.term()))
        else:
            (above if exponent > 0 else below).append(power_term(base, number(max(exponent, -exponent))))
    return make("div", join("mul", above, ONE), join("mul", below, ONE)) if below else join("mul", above, ONE)


def _least(exponents: list[Value]) -> Value:
    """The exponent that can be taken out of every monomial."""
    gaps = [simplest(exponent - exponents[0]) for exponent in exponents]
    numbers = [gap for gap in gaps if not isinstance(gap, Form)]
    return simplest(exponents[0] + min(numbers)) if len(numbers) == len(gaps) else 0


def _whole(value: Rational) -> Rational:
    return value if type(value) is int or value.denominator > 1 else value.numerator


def _add(terms: dict[Monomial, Rational], value: Value) -> None:
    added = as_form(value).terms
    spend(5 + 3 * len(added) + len(terms) // 8)
    for monomial, coefficient in added.items():
        _accumulate(terms, monomial, coefficient)


def _accumulate(terms: dict[Monomial, Rational], monomial: Monomial, coefficient: Rational) -> None:
    if monomial in terms:
        coefficient += terms[monomial]
    if coefficient:
        terms[monomial] = _whole(coefficient)
    else:
        del terms[monomial]


def monomials(terms: Mapping[Monomial, Rational]) -> list[Form]:
    return [Form({monomial: coefficient}) for monomial, coefficient in terms.items()]
