"""Looking at terms in normal form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from checker.kernel import Monomial, Poly, normal
from checker.kernel.normal import remembered
from checker.kernel.polynomial import atom, product, total
from checker.terms import (
    BINDERS,
    CONNECTIVES,
    INTEGER,
    ORDERS,
    RELATIONS,
    SAMPLE,
    VECTOR,
    Symbol,
    Term,
    make,
    number,
)

ARITHMETIC = frozenset({"number", "add", "neg", "mul", "div"}) | RELATIONS | CONNECTIVES
FUNCTIONS = frozenset(
    {"sqrt", "abs", "min", "max", "floor", "ceiling", "if", "log", "exp", "pow", "cos", "sin"}
)
# Variables for the search to open a binder with, when the author has named none.
SPARE = {sort: Symbol(name, sort)() for sort, name in ((INTEGER, "n"), (SAMPLE, "xi"), (VECTOR, "e"))}


def is_bound(symbol: Symbol) -> bool:
    """Whether the normal form named this variable."""
    return symbol.name[0] == "#"


@remembered
def is_closed(term: Term) -> bool:
    return not any(map(is_bound, term.free))


@remembered
def subterms(term: Term) -> tuple[Term, ...]:
    return tuple(term.walk())


@remembered
def operators(term: Term) -> frozenset[str]:
    return frozenset(part.op for part in subterms(term))


@remembered
def is_geometric(term: Term) -> bool:
    return any(part.sort is VECTOR for part in subterms(term))


@remembered
def scalar_parts(term: Term) -> tuple[Term, ...]:
    """The unknowns that arithmetic sees in a term, and the roots, logarithms and the like around them."""
    if term.op not in ARITHMETIC and term.op not in FUNCTIONS:
        return (term,)
    inside = unique(found for part in term.parts for found in scalar_parts(part))
    whole_power = term.op == "pow" and type(term.parts[1].head) is int
    return inside if term.op in ARITHMETIC or whole_power else (term, *inside)


@remembered
def unknowns(term: Term) -> frozenset[Term]:
    return frozenset(part for part in scalar_parts(term) if part.op not in FUNCTIONS)


def is_scalar_relation(claim: Term) -> bool:
    """Whether this is an inequality, or an equation between scalars."""
    return claim.op in ORDERS or (claim.op == "=" and claim.parts[0].sort is not VECTOR)


def same_value(first: Term, second: Term) -> bool:
    """Whether two normal forms are one, or apply one function to arguments that add up alike."""
    if first is second or first.op != "apply" or first.head is not second.head:
        return first is second
    pairs = zip(first.parts, second.parts, strict=True)
    return all(a is b or (a.sort is not SAMPLE and normal(a - b).is_zero) for a, b in pairs)


def is_own_product(term: Term) -> bool:
    """Whether this is ⟨v, v⟩, which is how the normal form writes ‖v‖²."""
    return term.op == "dot" and term.parts[0] is term.parts[1]


def coordinates(vector: Poly) -> dict[Monomial, Poly]:
    """The coefficient of each vector atom."""
    return vector.split(lambda base: base.sort is VECTOR)


def outside_binders(term: Term) -> Iterator[Term]:
    """Subterms that stand under no binder, looking through abbreviations."""
    yield term
    if term.unfolded is not None:
        yield from outside_binders(term.unfolded)
    elif term.op not in BINDERS:
        for part in term.parts:
            yield from outside_binders(part)


def unique(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(terms))


def variables(term: Term) -> list[Term]:
    return [part for part in subterms(term) if part.is_variable and part.head in term.free]


def slope(term: Term, variable: Term) -> tuple[int, Poly] | None:
    """For `term` = ±variable + rest, the sign and the rest."""
    poly = normal(term)
    sign = poly.terms.get(((variable, 1),), 0)
    rest = poly - atom(variable).scaled(sign)
    if abs(sign) != 1 or any(variable.head in base.free for base in rest.atoms):
        return None
    return int(sign), rest


def reduced(poly: Poly) -> Poly:
    """The same value, in lowest terms unless that is longer."""
    if all(base.op != "add" for base, _ in poly.denominator()):
        return poly
    top, bottom = _lowest_terms(poly)
    lowest = top * product((base, -n) for base, n in bottom)
    return lowest if len(lowest.terms) <= len(poly.terms) else poly


def as_fraction(poly: Poly) -> Term:
    """A term with the polynomial's value, over one denominator."""
    if len(poly.terms) <= 1:
        return poly.term()
    top, bottom = _lowest_terms(poly)
    scale = top.content().denominator
    factors = [number(scale)] * (scale > 1) + [base if n == 1 else base**n for base, n in bottom]
    if not factors or not top.terms:
        return top.term()
    return top.scaled(scale).term() / (make("mul", *factors) if len(factors) > 1 else factors[0])


def _lowest_terms(poly: Poly) -> tuple[Poly, Monomial]:
    denominator = poly.denominator()
    top = total(product(monomial + denominator, c) for monomial, c in poly.terms.items())
    bottom = []
    for base, n in denominator:
        while n and base.op == "add" and (quotient := _divide(top, normal(base))) is not None:
            top, n = quotient, n - 1
        if n:
            bottom.append((base, n))
    return top, tuple(bottom)


def _divide(dividend: Poly, divisor: Poly) -> Poly | None:
    bases = unique([*dividend.atoms, *divisor.atoms])

    def degrees(monomial: Monomial) -> list[int]:
        exponents = dict(monomial)
        return [exponents.get(base, 0) for base in bases]

    lead = max(divisor.terms, key=degrees)
    quotient: list[Poly] = []
    for _ in range(4 * len(dividend.terms) + 8):  # roots reduce, so the degree need not fall
        if not dividend.terms:
            return total(quotient)
        first = max(dividend.terms, key=degrees)
        if any(a < b for a, b in zip(degrees(first), degrees(lead), strict=True)):
            return None
        part = Poly({lead: divisor.terms[lead]}).inverse() * Poly({first: dividend.terms[first]})
        quotient.append(part)
        dividend -= part * divisor
    return None
