"""Powers, logarithms and the other functions on forms, and the form of a term that is defined.

A law such as (ab)^p = a^p b^p is applied only where the facts prove the signs that it needs.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from checker.terms import Rational, Term, make, number, pi, put

from .factoring import factors, lowest_terms, reduced
from .forms import (
    EULER,
    HALF,
    NOTHING,
    UNIT,
    Form,
    Value,
    as_form,
    atom,
    contents,
    product,
    rational_power,
    simplest,
    total,
)
from .outcomes import Undecided
from .signs import AT_LEAST_ZERO, AT_MOST_ZERO, NEGATIVE, NIL, POSITIVE, within

if TYPE_CHECKING:
    from .facts import Facts

PI = atom(pi)
MOST_UNROLLED = 40
_EXACT_COSINES: dict[Rational, tuple[Rational, int]] = {  # cos(turn * pi) = factor * sqrt(radicand)
    0: (1, 1), Fraction(1, 6): (HALF, 3), Fraction(1, 4): (HALF, 2), Fraction(1, 3): (HALF, 1), HALF: (0, 1),
}  # fmt: skip


def read(facts: Facts, term: Term) -> Form:
    """Use `facts.form`, which remembers."""
    form = facts.form
    match term.op, term.parts:
        case "number", ():
            return as_form(term.head)
        case "add", parts:
            return total(map(form, parts))
        case "mul", parts:
            return math.prod(map(form, parts), start=UNIT)
        case "neg", (part,):
            return -form(part)
        case "div", (top, bottom):
            return form(top) * _raised(facts, bottom, -1)
        case "sqrt", (radicand,):
            return _raised(facts, radicand, HALF)
        case "pow", (base, exponent):
            return _raised(facts, base, simplest(form(exponent)))
        case "exp", (argument,):
            return exponential(facts, form(argument))
        case "log", (argument,):
            return logarithm(facts, form(argument))
        case "cos" | "sin", (argument,):
            return cosine(form(argument) - (PI * HALF if term.op == "sin" else 0))
        case "floor", (argument,):
            return _floor(facts, form(argument))
        case "ceiling", (argument,):
            return -_floor(facts, -form(argument))
        case "abs", (argument,):
            return _extreme(facts, "max", [form(argument), -form(argument)])
        case "min" | "max", parts:
            return _extreme(facts, term.op, list(map(form, parts)))
        case "if", (condition, chosen, otherwise) if (holds := facts.truth(condition)) is not None:
            return form(chosen if holds else otherwise)
        case "sum", (_, _, lower, upper):
            count = (form(upper) - form(lower) + 1).rational
            if isinstance(count, int) and 0 <= count <= MOST_UNROLLED:
                return total(form(term.at(lower + step)) for step in range(count))
    return atom(term)


def _raised(facts: Facts, base: Term, exponent: Value) -> Form:
    """A whole power goes to each factor before any is multiplied out, which keeps denominators factored."""
    if type(exponent) is int and exponent < 0:
        if base.op == "mul":
            return math.prod((_raised(facts, part, exponent) for part in base.parts), start=UNIT)
        if base.op == "pow" and type(inner := base.parts[1].head) is int:
            return _raised(facts, base.parts[0], inner * exponent)
    return power(facts, facts.form(base), exponent)


def power(facts: Facts, base: Form, exponent: Value) -> Form:
    exponent = simplest(exponent)
    if exponent == 0 or base == UNIT:
        return UNIT
    if type(exponent) is int and 0 < exponent <= 12:
        return math.prod([base] * exponent, start=UNIT)
    content, rest = lowest_terms(base)
    if not rest.terms:
        if facts.sign(exponent) != POSITIVE:
            raise Undecided("it may divide by zero")
        return NOTHING
    ((powers, size),) = content.terms.items()
    for factor in factors(rest):
        if _reads_better_negated(facts, factor):
            factor, size = -factor, -size
        if factor != UNIT:
            powers = (*powers, (factor.as_base(), 1))
    raised = [(factor, own * exponent) for factor, own in powers]
    if type(exponent) is int:
        return product(raised) * rational_power(size, exponent)
    if size > 0 and all(within(facts.sign_of_base(factor), AT_LEAST_ZERO) for factor, _ in powers):
        return product([*raised, *_number_power(size, exponent)])
    return product([(base.as_base(), exponent)])


def quotient(facts: Facts, top: Value, bottom: Value) -> Form:
    return power(facts, as_form(bottom), -1) * top


def _reads_better_negated(facts: Facts, form: Form) -> bool:
    """Chooses one of `form` and `-form`: the one that is at least 0, where that is known."""
    if (value := form.rational) is not None:
        return value < 0
    signs = facts.sign(form)
    if signs & POSITIVE and signs & NEGATIVE:
        return form.term().rank < (-form).term().rank
    return bool(signs & NEGATIVE)


def _prime_factors(value: Rational) -> dict[int, int]:
    """The last factor of a large number may be composite, which can only lose a cancellation."""
    powers: dict[int, int] = {}
    for whole, direction in ((value.numerator, 1), (value.denominator, -1)):
        for prime in range(2, min(math.isqrt(whole), 1000) + 1):
            while whole % prime == 0:
                whole //= prime
                powers[prime] = powers.get(prime, 0) + direction
        if whole > 1:
            powers[whole] = direction
    return powers


def _smallest_root(value: Rational) -> tuple[Term, int]:
    """A number above 1, as small as possible, and the power of it that `value` is."""
    powers = _prime_factors(value)
    times = math.gcd(*powers.values()) * (1 if value > 1 else -1)
    return number(math.prod(Fraction(prime) ** (count // times) for prime, count in powers.items())), times


def _number_power(value: Rational, exponent: Value) -> list[tuple[Term, Value]]:
    if value == 1:
        return []
    if isinstance(exponent, Form):
        root, times = _smallest_root(value)
        return [(root, exponent * times)]
    return [(number(prime), exponent * count) for prime, count in _prime_factors(value).items()]


def logarithm(facts: Facts, argument: Form) -> Form:
    if within(facts.sign(argument), AT_MOST_ZERO):
        raise Undecided("it takes the logarithm of ", argument.term())
    content, rest = lowest_terms(argument)
    ((powers, size),) = content.terms.items()
    if rest == -UNIT or any(facts.sign_of_base(base) != POSITIVE for base, _ in powers):
        return atom(make("log", argument.term()))
    if size != 1:
        powers = (*powers, _smallest_root(size))
    if rest != UNIT:
        powers = (*powers, (rest.term(), 1))
    return total(exponent * (UNIT if base is EULER else atom(make("log", base))) for base, exponent in powers)


def exponential(facts: Facts, argument: Form) -> Form:
    result, rest = UNIT, NOTHING
    for monomial, coefficient in argument.terms.items():
        logs = [base for base, exponent in monomial if base.op == "log" and exponent == 1]
        if len(logs) == 1:
            others = tuple(factor for factor in monomial if factor[0] is not logs[0])
            result *= power(facts, facts.form(logs[0].parts[0]), Form({others: coefficient}))
        else:
            rest += Form({monomial: coefficient})
    return result * product([(EULER, rest)])


def cosine(angle: Form) -> Form:
    """The sine is the cosine of an angle less a quarter turn, so that there is one set of rules."""
    angle = reduced(angle)
    turn = angle.terms.get(((pi, 1),), 0)
    rest = angle - PI * turn
    if rest.terms and min(rest.terms.items(), key=lambda item: Form({item[0]: 1}).term().rank)[1] < 0:
        rest, turn = -rest, -turn
    sign, turn = (1, turn % 2) if turn % 2 < 1 else (-1, turn % 2 - 1)
    if not rest.terms:
        sign, turn = (sign, turn) if turn <= HALF else (-sign, 1 - turn)
        if turn in _EXACT_COSINES:
            factor, radicand = _EXACT_COSINES[turn]
            return product(_number_power(radicand, HALF)) * (sign * factor)
    if turn == HALF:
        return atom(make("sin", rest.term())) * -sign
    return atom(make("cos", (rest + PI * turn).term())) * sign


def angle_of(facts: Facts, wave: Term) -> Form:
    """The angle whose cosine this sine or cosine is."""
    return facts.form(wave.parts[0]) - (PI * HALF if wave.op == "sin" else 0)


def _floor(facts: Facts, argument: Form) -> Form:
    ends = facts.enclosure(argument)
    if ends and math.floor(ends[0]) == math.floor(ends[1]):
        return as_form(math.floor(ends[0]))
    return atom(make("floor", argument.term()))


def _extreme(facts: Facts, op: str, candidates: list[Form]) -> Form:
    beaten = AT_LEAST_ZERO if op == "min" else AT_MOST_ZERO
    kept: list[Form] = []
    for candidate in candidates:
        if not any(within(facts.quick_sign(candidate - other), beaten) for other in kept):
            kept = [other for other in kept if not within(facts.quick_sign(other - candidate), beaten)]
            kept.append(candidate)
    return kept[0] if len(kept) == 1 else atom(make(op, *[form.term() for form in kept]))


def value_at(facts: Facts, form: Form, variable: Term, value: Value) -> Form:
    if variable.head not in form.free:
        return form
    return facts.form(put(form.term(), variable, as_form(value).term()))


def base_form(base: Term) -> Form:
    return as_form(base.head) if base.op == "number" else contents(base) or atom(base)


def root(facts: Facts, form: Form, variable: Term) -> Form | None:
    """The only value of the variable at which a * variable^k + b is zero."""
    powers = form.by_powers(variable)
    if powers is None:
        return None
    constant = powers.pop(0, NOTHING)
    if len(powers) != 1:
        return None
    ((exponent, slope),) = powers.items()
    if isinstance(exponent, Form) or facts.sign(slope) & NIL:
        return None
    value = reduced(quotient(facts, -constant, slope))
    if exponent == 1:
        return value
    if within(facts.sign_of_base(variable), AT_LEAST_ZERO) and facts.sign(value) == POSITIVE:
        return power(facts, value, 1 / Fraction(exponent))
    return None
