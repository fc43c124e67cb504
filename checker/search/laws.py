"""What arithmetic cannot see in its unknowns: instances of the kernel's laws, and the signs of averages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, permutations
from operator import add

from checker import kernel
from checker.kernel import Fact, Refused, canonical, law, normal
from checker.kernel.polynomial import product
from checker.terms import ONE, ZERO, ForAll, Term, exp, log, number, relation

from .context import Context, Stuck
from .shapes import SPARE, unique

MAX_ARGUMENTS = 5  # the laws relate arguments in pairs


def of_functions(context: Context, parts: Sequence[Term]) -> Iterator[Fact]:
    for instance in _instances(parts):
        try:
            yield context.met(instance)
        except Stuck:
            yield instance  # its condition may hold in one case of the argument


def _instances(parts: Sequence[Term]) -> Iterator[Fact]:
    logs, exps, powers = ([part.parts for part in parts if part.op == op] for op in ("log", "exp", "pow"))
    logged, exponents = [a for (a,) in logs], [a for (a,) in exps]
    for base, exponent in powers:
        yield from (
            law(name, base, exponent) for name in ("sign of a power", "power of zero", "zeroth power")
        )
        yield from (law("power is monotone", *pair, exponent) for pair in ((base, ONE), (ONE, base)))
        if exps or logs:
            yield law("power by exp", base, exponent)
            logged.append(base)
            exponents.append(canonical(exponent * log(base)))
    for (base, exponent), (other_base, other_exponent) in permutations(powers[:MAX_ARGUMENTS], 2):
        gap = normal(exponent - other_exponent)
        if base is other_base and (gap.value is None or gap.value > 0):
            yield law("product of powers", base, other_exponent, gap.term())
            if gap.value is None:
                yield law("sign of a power", base, gap.term())
                yield from (
                    law("power is monotone", *pair, gap.term()) for pair in ((base, ONE), (ONE, base))
                )
        elif exponent is other_exponent:
            yield law("power is monotone", base, other_base, exponent)
        if (
            base is other_base
            and exponent.order < other_exponent.order
            and normal(exponent + other_exponent).value is not None
        ):
            yield law("product of powers", base, exponent, other_exponent)
    for argument in logged[:MAX_ARGUMENTS]:
        if argument.op == "exp":
            yield law("log undoes exp", *argument.parts)
        elif (exps or powers) and all(argument is not base for base, _ in powers):
            yield law("exp undoes log", argument)
            exponents += [canonical(log(argument)), canonical(-log(argument))]
        if not exps and not powers:
            yield from _factored(argument)
    for a, b in permutations(unique([ONE, *logged])[:MAX_ARGUMENTS], 2):
        yield law("log is concave", a, b)
    exponents = list(unique([ZERO, *exponents])[:MAX_ARGUMENTS])
    yield from (law("exp is positive", a) for a in exponents[1:])
    yield from (law("exp is convex", a, b) for a, b in permutations(exponents, 2))
    for a, b in (*combinations(exponents[1:], 2), *zip(exponents[1:], exponents[1:], strict=True)):
        if canonical(a + b) in exponents or canonical(exp(a + b)) in parts:
            yield law("exp of a sum", a, b)
    yield from (law("cos and sin", *part.parts) for part in parts if part.op in ("cos", "sin"))
    yield from (law("pi") for part in parts if part.op == "pi")


def of_tangents(context: Context, parts: Sequence[Term]) -> Iterator[Fact]:
    """Each power against its tangent at the base of a like power or, if there is none, at 1."""
    powers = [part.parts for part in parts if part.op == "pow" and part.parts[0].free][:MAX_ARGUMENTS]
    for base, exponent in powers:
        points = [
            (other, e) for other, e in powers if other is not base and type(normal(exponent - e).value) is int
        ]
        for point, other_exponent in points or [(ONE, exponent)]:
            for name in "power is concave", "power is convex":
                with suppress(Stuck):
                    yield context.met(law(name, base, point, exponent))
                    if other_exponent is not exponent:
                        yield context.met(
                            law(
                                "product of powers",
                                point,
                                other_exponent,
                                canonical(exponent - other_exponent),
                            )
                        )


def _factored(argument: Term) -> Iterator[Fact]:
    """The logarithm of a product, one factor at a time."""
    if len(terms := normal(argument).terms) != 1:
        return
    ((monomial, coefficient),) = terms.items()
    if not monomial or (len(monomial), monomial[0][1], coefficient) == (1, 1, 1):
        return
    base, exponent = monomial[0]
    if coefficient != 1:
        factor, rest = number(coefficient), product(monomial).term()
    else:
        factor, rest = base, product([*monomial, (base, -1 if exponent > 0 else 1)]).term()
    yield law("log of a product", factor, rest if coefficient != 1 or exponent > 0 else argument)
    yield from _factored(rest)


def of_averages(context: Context, parts: Sequence[Term]) -> Iterator[Fact]:
    """A sum, a mean or an expectation has the sign of what it averages."""
    for part in parts:
        if part.op == "min_over":
            with suppress(Stuck):
                yield context.met(kernel.conjuncts(kernel.extreme(part, ZERO))[1])
        elif part.op in ("sum", "expect", "mean"):
            for op in (">", ">=", "<="):
                try:
                    yield _signed(context, part, op)
                    break
                except (Stuck, Refused):
                    continue


def of_norms(terms: Sequence[Term]) -> Iterator[Fact]:
    """The squares among some terms in normal form, in which a squared norm is multiplied out."""
    return (kernel.square(vector) for vector in map(_squared_vector, terms) if vector is not None)


def _signed(context: Context, average: Term, op: str) -> Fact:
    if average.op == "expect":
        return kernel.expectation(context.need(relation(op, average.parts[0], 0)))
    variable = context.unused(SPARE[average.parts[0].sort], average)
    pointwise = relation(op, average.at(variable), 0)
    if average.op == "mean":
        return kernel.average(context.need(ForAll(variable, pointwise)))
    return context.met(kernel.termwise(pointwise, variable, *average.parts[2:]))


def _squared_vector(radicand: Term) -> Term | None:
    """The vector whose squared norm is a multiple of the radicand, if one row of its Gram form gives it."""
    rows = normal(radicand).split(lambda base: base.op == "dot")
    if any(len(row) != 1 for row in rows) or len(rows) < 2:
        return None
    pairs = {row[0][0].parts: coefficient.term() for row, coefficient in rows.items()}
    pivot = next((u for u, v in pairs if u is v), None)
    row = [
        (c * 2 if u is v else c) * (v if u is pivot else u) for (u, v), c in pairs.items() if pivot in (u, v)
    ]
    return reduce(add, row) if row else None
