"""What is assumed of some scalars, and the signs that follow. Easy signs never reach the solver."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from typing import TYPE_CHECKING

from checker.terms import INTEGER, RELATIONS, ZERO, Rational, Symbol, Term, between, make

from . import algebra
from .compounds import sign_of_compound
from .factoring import factors
from .forms import Form, Monomial, Value, as_form, atom, contents, monomials
from .logic import connective, relations
from .outcomes import Split, Undecided
from .signs import (
    ALLOWED,
    ANY,
    AT_LEAST_ZERO,
    AT_MOST_ZERO,
    NEGATIVE,
    NIL,
    NONZERO,
    POSITIVE,
    RELATION,
    negated,
    plus,
    sign_of,
    times,
    within,
)
from .special import FRACTION, SWING, SWITCH
from .work import spend

if TYPE_CHECKING:
    from .solver import Solver

# A lower bound and whether it is strict. Keyed by an atom and a direction: -1 bounds its negative.
Bound = tuple[Rational, bool]


class Facts:
    """`parameters` are the symbols on which an answer may be split into cases."""

    def __init__(self, parameters: frozenset[Symbol] = frozenset()) -> None:
        self.parameters = parameters
        self.claims: tuple[Term, ...] = ()
        self._bounds: dict[tuple[Term, int], Bound] = {}
        self._stated: dict[Form, int] = {}
        self._forms: dict[Term, Form] = {}
        self._typed: dict[Form, Term] = {}  # multiplying out can hide a sign that the term shows
        self._quick: dict[Form, int] = {}
        self._extensions: dict[tuple[Term, ...], Facts] = {}
        self._proofs: dict[Term, bool] = {}
        self._by_parts: dict[Form, int] = {}
        self._signs: dict[Form, int] = {}

    def assuming(self, *claims: Term, parameters: frozenset[Symbol] = frozenset()) -> Facts:
        if not parameters and claims in self._extensions:
            return self._extensions[claims]
        facts = Facts(self.parameters.union(parameters))
        if not parameters:
            self._extensions[claims] = facts
        facts._bounds, facts._stated = dict(self._bounds), dict(self._stated)
        facts.claims = (*self.claims, *claims)
        for claim in claims:
            for relation in relations(claim):
                facts._record(*relation)
        return facts

    def over(self, binder: Term, avoid: frozenset[Symbol] = frozenset()) -> tuple[Facts, Term, Term]:
        """Facts that hold inside a sum, with its index and its body. The index is new if it has to be."""
        index, body, lower, upper = binder.parts
        if index.head in avoid or any(index.head in term.free for term in (lower, upper, *self.claims)):
            index = index.head.fresh()()
            body = binder.at(index)
        return self.assuming(between(index, lower, upper)), index, body

    def _record(self, left: Term, right: Term, signs: int) -> None:
        parts = (part for side in (left, right) for part in side.walk() if part.free)
        if any(part.op not in _RATIONAL_OPERATORS for part in parts):
            return  # left to the solver
        try:
            form = self.form(left) - self.form(right)
        except Undecided:
            return
        self._quick.clear()
        for direction, allowed in ((1, signs), (-1, negated(signs))):
            oriented = form * direction
            self._stated[oriented] = self._stated.get(oriented, ANY) & allowed
            if within(allowed, AT_LEAST_ZERO):
                self._tighten(oriented, strict=allowed == POSITIVE)

    def _tighten(self, form: Form, strict: bool) -> None:
        """Learn a bound on each variable of a form that is at least 0, from the bounds on the rest."""
        for monomial, slope in form.terms.items():
            if len(monomial) == 1 and monomial[0][1] == 1 and (variable := monomial[0][0]).is_variable:
                rest = self.lower_bound(Form({monomial: slope}) - form)
                if rest is not None:
                    bound: Bound = (
                        rest[0] if slope in (1, -1) else Fraction(rest[0]) / max(slope, -slope),
                        strict or rest[1],
                    )
                    if variable.sort is INTEGER:
                        bound = bound[0] // 1 + 1 if bound[1] else -(-bound[0] // 1), False
                    key = variable, 1 if slope > 0 else -1
                    self._bounds[key] = max(bound, self._bounds.get(key, bound))

    def form(self, term: Term) -> Form:
        form = self._forms.get(term)
        if form is None:
            spend(20)
            form = self._forms[term] = algebra.read(self, term)
            if len(form.terms) > 1 and term.op in ("add", "mul", "div"):
                self._typed.setdefault(form, term)
        return form

    @cached_property
    def _solver(self) -> Solver:
        from .solver import Solver

        return Solver(self.claims)

    def proves(self, claim: Term) -> bool:
        if claim not in self._proofs:
            self._proofs[claim] = self._solver.proves(claim)
        return self._proofs[claim]

    def truth(self, claim: Term) -> bool | None:
        """Whether a claim without quantifiers holds, where that is easy to see."""
        if claim.op in RELATIONS:
            signs = self.quick_sign(self.form(claim.parts[0]) - self.form(claim.parts[1]))
            return True if within(signs, ALLOWED[claim.op]) else None if signs & ALLOWED[claim.op] else False
        return connective(claim, self.truth)

    def has_sign(self, value: Value, allowed: int) -> bool:
        form = as_form(value)
        if within(signs := self.quick_sign(form), allowed):
            return True
        if not signs & allowed:
            return False
        if within(self._sign_by_parts(form), allowed):
            return True
        content, rest = form.factored()
        outer = self.quick_sign(content)
        if outer not in (POSITIVE, NEGATIVE) and not (outer == AT_LEAST_ZERO and allowed & NIL):
            outer, rest = POSITIVE, form
        return self.proves(
            make(RELATION[negated(allowed) if outer == NEGATIVE else allowed], rest.term(), ZERO)
        )

    def _sign_by_parts(self, form: Form) -> int:
        """From the signs of smaller forms, each of which may take the solver."""
        if form not in self._by_parts:
            self._by_parts[form] = ANY  # ends any circular question
            for signs in self._signs_of_parts(form):
                self._by_parts[form] &= signs
                if self._by_parts[form] in (POSITIVE, NEGATIVE):
                    break
        return self._by_parts[form]

    def _signs_of_parts(self, form: Form) -> Iterator[int]:
        if len(form.terms) < 2:
            return
        if (term := self._typed.get(form)) is not None:
            combine = plus if term.op == "add" else times
            yield reduce(combine, (self.sign(self.form(part)) for part in term.parts))
        content, rest = form.factored()
        if (ratio := self._inside_logarithms(rest)) is not None:
            yield times(self.quick_sign(content), self.sign(ratio - 1))
        if len(parts := factors(rest)) > 1:
            yield reduce(times, map(self.sign, parts), self.quick_sign(content))
        if not _is_algebraic(rest):  # the solver knows little of these, so it gets them in small pieces
            yield from (times(self.quick_sign(content), signs) for signs in self._signs_by_pieces(rest))

    def _signs_by_pieces(self, form: Form) -> Iterator[int]:
        if len(form.terms) == 2:
            if logarithms := self._logarithms_apart(form):
                yield self.sign(logarithms)
            return
        for variable in (base for base in form.bases() if base.is_variable):
            powers = form.by_powers(variable) or {}
            if len(powers) == 2 and self.sign_of_base(variable) == POSITIVE:
                yield reduce(plus, map(self.sign, powers.values()))

    def _inside_logarithms(self, form: Form) -> Form | None:
        """For a sum of logarithms, the one number whose logarithm it is."""
        logs = all(len(m) == 1 and m[0][0].op == "log" and m[0][1] == 1 for m in form.terms)
        return algebra.exponential(self, form) if logs else None

    def sign(self, value: Value) -> int:
        """The signs that are not ruled out."""
        if not isinstance(value, Form):
            return sign_of(value)
        signs = self._signs.get(value)
        if signs is None:
            signs = self.quick_sign(value)
            for possible in (NEGATIVE, NIL, POSITIVE, NIL):
                open_question = signs & possible and signs != possible and (signs != ANY or possible != NIL)
                if open_question and self.has_sign(value, ANY & ~possible):
                    signs &= ~possible
            self._signs[value] = signs
        return signs

    def decide(self, value: Value) -> int:
        """The one sign of a value. It is NIL only if the value cancels exactly."""
        if not isinstance(value, Form):
            return sign_of(value)
        if value.is_zero:
            return NIL
        if (signs := self.sign(value)) in (POSITIVE, NEGATIVE):
            return signs
        crux = self._crux(value)
        if crux.free and crux.free <= self.parameters and _is_algebraic(crux):
            raise Split(crux)
        raise Undecided("the sign of ", crux.term(), " is not known")

    def _crux(self, form: Form) -> Form:
        """The simplest form on whose sign that of `form` hangs."""
        content, rest = form.factored()
        for base in content.bases():
            if self.sign_of_base(base) not in (POSITIVE, NEGATIVE):
                if base.op == "log":
                    return self._crux(self.form(base.parts[0]) - 1)
                return self._crux(inside) if (inside := contents(base)) else atom(base)
        if (ratio := self._inside_logarithms(rest)) is not None:
            return self._crux(ratio - 1)
        whole = all(type(exponent) is int for monomial in rest.terms for _, exponent in monomial)
        if not whole and not _is_algebraic(rest) and (logarithms := self._logarithms_apart(rest)):
            return self._crux(logarithms)
        return next((part for part in factors(rest) if self.sign(part) not in (POSITIVE, NEGATIVE)), rest)

    def quick_sign(self, form: Form) -> int:
        if (value := form.rational) is not None:
            return sign_of(value)
        signs = self._quick.get(form)
        if signs is None:
            self._quick[form] = signs = self._stated.get(form, ANY)  # also ends any circular question
            for more in self._easy_signs(form):
                signs &= more
                if signs in (POSITIVE, NEGATIVE, NIL):
                    break
            self._quick[form] = signs
        return signs

    def _easy_signs(self, form: Form) -> Iterator[int]:
        if len(form.terms) == 1:
            ((monomial, coefficient),) = form.terms.items()
            yield times(sign_of(coefficient), self._sign_of_monomial(monomial))
        else:
            yield self._sign_from_bounds(form)
            content, rest = form.factored()
            if rest != form:
                yield times(self.quick_sign(content), self.quick_sign(rest))
            elif logarithms := self._logarithms_apart(form):
                yield self.quick_sign(logarithms)
        if form.free and any(not base.free for base in form.bases()):  # coefficients such as 2 - 2^(9/10)
            parts = form.collect(form.free)
            if len(parts) < len(form.terms):
                yield reduce(
                    plus, (times(self._sign_of_monomial(m), self.quick_sign(c)) for m, c in parts.items())
                )
        if ends := self.enclosure(form):
            yield POSITIVE if ends[0] > 0 else NEGATIVE if ends[1] < 0 else ANY

    def enclosure(self, form: Form) -> tuple[Rational, Rational] | None:
        if (value := form.rational) is not None:
            return value, value
        if form.free:
            return None
        from .enclosure import enclose

        return enclose(form.term())

    def _logarithms_apart(self, form: Form) -> Form | None:
        """For a difference of two positive terms such as 1 - r^p, that of their logarithms: the same sign."""
        if len(form.terms) != 2 or all(exponent == 1 for monomial in form.terms for _, exponent in monomial):
            return None
        below, above = sorted(monomials(form.terms), key=self.quick_sign)
        if (self.quick_sign(below), self.quick_sign(above)) != (NEGATIVE, POSITIVE):
            return None
        return algebra.logarithm(self, above) - algebra.logarithm(self, -below)

    def _sign_from_bounds(self, form: Form) -> int:
        signs = ANY
        for direction in (1, -1):
            bound = self.lower_bound(form * direction)
            if bound is not None and bound[0] >= 0:
                above = POSITIVE if bound > (0, False) else AT_LEAST_ZERO
                signs &= above if direction == 1 else negated(above)
                if above == POSITIVE:
                    break
        return signs

    def lower_bound(self, form: Form) -> Bound | None:
        low: Rational = 0
        strict = False
        for monomial, coefficient in form.terms.items():
            if not monomial:
                low += coefficient
                continue
            direction = 1 if coefficient > 0 else -1
            (base, exponent), *others = monomial
            bound = None if others or exponent != 1 else self._bound_on(base, direction)
            if bound is None:
                signs = times(sign_of(direction), self._sign_of_monomial(monomial))
                if signs & NEGATIVE:
                    return None
                bound = 0, signs == POSITIVE
            low, strict = low + coefficient * direction * bound[0], strict or bound[1]
        return low, strict

    def _bound_on(self, base: Term, direction: int) -> Bound | None:
        if base.head in (FRACTION, SWITCH):
            return min(direction, 0), False
        if base.op in ("cos", "sin") or base.head is SWING:
            return -1, False
        if base.op == "log" and direction == 1:
            low = self.lower_bound(self.form(base.parts[0]))
            if low is not None and low[0] >= 3:  # ln n > 0.693 log2(n^8) / 8
                return Fraction(693, 8000) * ((int(low[0]) ** 8).bit_length() - 1), True
        return self._bounds.get((base, direction))

    def _sign_of_monomial(self, monomial: Monomial) -> int:
        signs = POSITIVE
        for base, exponent in monomial:
            own = self.sign_of_base(base)
            if own == POSITIVE:
                continue
            if isinstance(exponent, Form):
                own |= POSITIVE  # 0^0, or an even power
            else:
                if exponent.denominator > 1:
                    own &= AT_LEAST_ZERO
                elif exponent % 2 == 0:
                    own = own & NIL | (POSITIVE if own & NONZERO else 0)
                if exponent < 0:
                    own &= NONZERO
            signs = times(signs, own)
        return signs

    def sign_of_base(self, base: Term) -> int:
        if base.is_variable:
            low, high = self._bounds.get((base, 1)), self._bounds.get((base, -1))
            if low is not None and low > (0, False):
                return POSITIVE
            if high is not None and high > (0, False):
                return NEGATIVE
            signs = self._stated.get(atom(base), ANY)
            return signs & (
                AT_LEAST_ZERO if low == (0, False) else AT_MOST_ZERO if high == (0, False) else ANY
            )
        return sign_of_compound(self, base)


_RATIONAL_OPERATORS = frozenset({"apply", "add", "neg", "mul", "div"})


@lru_cache(maxsize=16)
def shared_facts(claims: tuple[Term, ...], parameters: frozenset[Symbol]) -> Facts:
    """Rates under the same assumptions, such as those of one file, reuse each other's work."""
    return Facts(parameters).assuming(*claims)


def _is_algebraic(form: Form) -> bool:
    """The solver can tell which signs such a form takes, so a split on it gives no empty case."""
    powers = [factor for monomial in form.terms for factor in monomial]
    return all(
        not isinstance(exponent, Form) and (base.is_variable or not base.free) for base, exponent in powers
    )
