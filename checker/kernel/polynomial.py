"""Exact polynomials over terms, with negative powers.

An atom is a term that the arithmetic does not look into. Two kinds are special. A square root or an absolute
value has exponent 1 only, since its square is known. A denominator with several terms is an atom with
negative exponents only. A vector is a polynomial with one vector atom in each monomial.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

from checker.terms import ONE, SCALAR, VECTOR, ZERO, ZERO_VECTOR, Rational, Sort, Term, make, number

from .fact import TooLarge

Monomial = tuple[tuple[Term, int], ...]
MAX_PRODUCT = 250_000
MAX_EXPONENT = 1_000
MAX_BITS = 100_000


class Poly:
    __slots__ = ("_term", "terms")

    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = terms  # never changed afterwards, and no coefficient is 0
        self._term: Term | None = None

    def __add__(self, other: Poly) -> Poly:
        return total((self, other))

    def __sub__(self, other: Poly) -> Poly:
        return total((self, -other))

    def __neg__(self) -> Poly:
        return self.scaled(-1)

    def scaled(self, factor: Rational) -> Poly:
        if factor == 1:
            return self
        return Poly({m: _simplest(c * factor) for m, c in self.terms.items()} if factor else {})

    def __mul__(self, other: Poly) -> Poly:
        for first, second in (self, other), (other, self):
            if (factor := first.value) is not None:
                return second.scaled(factor)
        if len(self.terms) * len(other.terms) > MAX_PRODUCT:
            raise TooLarge(f"a product expands past the limit of {MAX_PRODUCT} terms")
        pairs = ((m + n, a * b) for m, a in self.terms.items() for n, b in other.terms.items())
        return total(product(powers, coefficient) for powers, coefficient in pairs)

    def __pow__(self, exponent: int) -> Poly:
        if exponent < 0:
            return self.inverse() ** -exponent
        if exponent <= 1:
            return self if exponent else UNIT
        bits = max(((c.numerator * c.denominator).bit_length() for c in self.terms.values()), default=0)
        if exponent > MAX_EXPONENT or bits * exponent > MAX_BITS:
            raise TooLarge(f"a power is past the limit of exponent {MAX_EXPONENT} or {MAX_BITS} bits")
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    @property
    def value(self) -> Rational | None:
        """The number that this is, if it is one."""
        return self.terms.get(()) if len(self.terms) == 1 else None if self.terms else 0

    @property
    def atoms(self) -> list[Term]:
        return list({base: None for monomial in self.terms for base, _ in monomial})

    def denominator(self) -> Monomial:
        powers: dict[Term, int] = {}
        for monomial in self.terms:
            powers.update((base, -n) for base, n in monomial if -n > powers.get(base, 0))
        return tuple(powers.items())

    def cleared(self) -> tuple[Poly, Poly]:
        """A numerator and a denominator, neither with a negative exponent."""
        top, bottom = self, UNIT
        while factor := top.denominator() or bottom.denominator():
            top, bottom = (total(product(m + factor, c) for m, c in p.terms.items()) for p in (top, bottom))
        return top, bottom

    @property
    def is_zero(self) -> bool:
        return not self.cleared()[0].terms

    def content(self) -> Fraction:
        """The positive number that divides this to leave coprime integer coefficients."""
        values = self.terms.values()
        return Fraction(
            math.gcd(*(c.numerator for c in values)) or 1, math.lcm(*(c.denominator for c in values))
        )

    def ordered(self) -> list[tuple[Monomial, Rational]]:
        return sorted(self.terms.items(), key=lambda item: [(b.order, n) for b, n in item[0]], reverse=True)

    def inverse(self) -> Poly:
        top, bottom = self.cleared() if len(self.terms) > 1 else (self, UNIT)
        if not top.terms:
            return top
        first, lead = top.ordered()[0]
        common = [(base, -min(dict(m).get(base, 0) for m in top.terms)) for base, _ in first]
        scale = 1 / top.content() if lead > 0 else -1 / top.content()
        if len(top.terms) > 1:
            rest = total(product((*m, *common), c * scale) for m, c in top.terms.items())
            common.append((rest.term(), -1))
        return bottom * product(common, scale)

    def root(self) -> Poly:
        content = self.content()
        rest, whole = self.scaled(1 / content), content.numerator * content.denominator
        factors = [] if rest.value == 1 else [rest]
        for prime in range(2, min(whole + 1, 100)):
            while whole % prime == 0:
                whole //= prime
                factors.append(constant(prime))
        outside = math.isqrt(whole)
        if outside * outside != whole:
            outside, factors = 1, [*factors, constant(whole)]
        powers = [(make("sqrt", factor.term()), 1) for factor in factors]
        return product(powers, Fraction(outside, content.denominator)) if self.terms else self

    def split(self, inside: Callable[[Term], bool]) -> dict[Monomial, Poly]:
        """This as a polynomial in the chosen atoms, whose coefficients hold the others."""
        groups: dict[Monomial, dict[Monomial, Rational]] = {}
        for monomial, coefficient in self.terms.items():
            inner = tuple(power for power in monomial if inside(power[0]))
            outer = tuple(power for power in monomial if power not in inner)
            groups.setdefault(inner, {})[outer] = coefficient
        return {inner: Poly(terms) for inner, terms in groups.items()}

    def term(self, sort: Sort = SCALAR) -> Term:
        if not self.terms:
            return ZERO_VECTOR if sort is VECTOR else ZERO
        if self._term is None:
            signed = sorted(self.ordered(), key=lambda item: item[1] < 0)
            self._term = _joined("add", [_monomial_term(*item) for item in signed])
            self._term._expansion = self
        return self._term


def _simplest(value: Rational) -> Rational:
    return value.numerator if value.denominator == 1 else value


def _joined(op: str, parts: list[Term]) -> Term:
    return make(op, *parts) if len(parts) > 1 else parts[0] if parts else ONE


def _monomial_term(monomial: Monomial, coefficient: Rational) -> Term:
    top, bottom = (
        [number(n)] if n != 1 else [] for n in (abs(coefficient.numerator), coefficient.denominator)
    )
    for base, n in sorted(monomial, key=lambda power: (power[0].sort is VECTOR, bool(power[0].parts))):
        (top if n > 0 else bottom).append(base if abs(n) == 1 else make("pow", base, number(abs(n))))
    term = make("div", _joined("mul", top), _joined("mul", bottom)) if bottom else _joined("mul", top)
    return make("neg", term) if coefficient < 0 else term


def constant(value: Rational) -> Poly:
    return Poly({(): _simplest(value)} if value else {})


def atom(term: Term) -> Poly:
    return Poly({((term, 1),): 1})


def total(polys: Iterable[Poly]) -> Poly:
    terms: dict[Monomial, Rational] = {}
    for poly in polys:
        for monomial, coefficient in poly.terms.items():
            terms[monomial] = _simplest(terms[monomial] + coefficient) if monomial in terms else coefficient
    return Poly({monomial: c for monomial, c in terms.items() if c})


def product(powers: Iterable[tuple[Term, int]], coefficient: Rational = 1) -> Poly:
    """A non-zero number times powers of atoms."""
    exponents: dict[Term, int] = {}
    for base, n in powers:
        exponents[base] = exponents.get(base, 0) + n
    kept, expanded = [], []
    for base, n in exponents.items():
        if base.op == "sqrt" and n not in (0, 1):
            expanded.append(base.parts[0]._expansion ** (n // 2))
            n %= 2
        elif base.op == "abs" and n not in (0, 1):
            expanded.append(base.parts[0]._expansion ** (n - n % 2))
            n %= 2
        elif base.op == "add" and n > 0:
            expanded.append(base._expansion**n)
            n = 0
        if n:
            kept.append((base, n))
    kept.sort(key=lambda power: power[0].order)
    return math.prod(expanded, start=Poly({tuple(kept): _simplest(coefficient)}))


UNIT = constant(1)
