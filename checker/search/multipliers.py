"""Finding the multiples of some facts that leave the least of a goal.

Atoms are either parameters, which multipliers may contain, or unknowns, whose monomials are the rows of a
linear system. A linear programme at one numeric point picks the facts; exact elimination gives the
multipliers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from checker.kernel import Fact, Monomial, Poly
from checker.kernel.polynomial import constant, total
from checker.terms import INTEGER, Term

from . import shapes
from .points import Point
from .shapes import is_geometric, reduced, scalar_parts, unique
from .simplex import Vector, cheapest

Rows = dict[Monomial, Poly]
FORBIDDEN = 1e4  # the cost of leaving anything in a row that must cancel
MAX_ENTRIES = 40_000


@dataclass(frozen=True, eq=False)
class Column:
    """`poly` is at least 0, or is 0, and `fact()` says so."""

    op: str
    poly: Poly
    fact: Callable[[], Fact]
    is_square: bool = False
    cost: float = 1.0


class System:
    def __init__(self, goal: Poly, columns: Sequence[Column], unknowns: set[Term] | None = None) -> None:
        self._given = columns
        self._polys = polys = [goal, *(column.poly for column in columns)]
        self.unknowns: set[Term] = _unknowns(polys) if unknowns is None else unknowns
        self.parameters = [
            base for base in unique(b for poly in polys for b in poly.atoms) if base not in self.unknowns
        ]
        self.goal = self.rows(goal)
        self.columns = {column: rows for column in columns if any(rows := self.rows(column.poly))}

    def with_constants(self) -> System:
        """The same, where each scalar parameter that multiplies no unknown is an unknown too."""
        monomials = [monomial for poly in self._polys for monomial in poly.terms]
        tied = {b for m in monomials for b, n in m if n < 0 or any(other in self.unknowns for other, _ in m)}
        free = {base for base in self.parameters if base not in tied and base.sort is not INTEGER}
        return System(self._polys[0], self._given, self.unknowns | free)

    def rows(self, poly: Poly) -> Rows:
        return poly.split(self.unknowns.__contains__)

    def suggest(self, point: Point, price: Callable[[Monomial], float], squares: bool) -> Suggestion | None:
        """The cheapest combination at one point, or None if it leaves something in a forbidden row."""
        columns = self._usable([c for c in self.columns if squares or not c.is_square], price)
        values = [
            {row: point(poly) for row, poly in rows.items()}
            for rows in (self.goal, *(self.columns[c] for c in columns))
        ]
        prices = _distinct_rows(values, price)
        rows = list(prices)
        if len(rows) * len(columns) > MAX_ENTRIES:
            return None
        position = {row: r for r, row in enumerate(rows)}

        def numeric(entries: dict[Monomial, float]) -> Vector:
            size = max(map(abs, entries.values()), default=0.0) or 1.0
            return {
                position[r]: x / size for r, x in entries.items() if r in position and abs(x) > 1e-11 * size
            }

        target, *vectors = map(numeric, values)
        for column, vector in list(zip(columns, vectors, strict=True)):
            if column.op == "=":
                columns.append(column)
                vectors.append({r: -value for r, value in vector.items()})
        slack = [(prices[row], prices[row]) if row else (0.0, 0.01) for row in rows]
        used, remainder = cheapest(target, vectors, [1e-5 * c.cost for c in columns], slack)
        if any(rows[r] and price(rows[r]) >= FORBIDDEN for r in remainder):
            return None
        tight = sorted(
            (row for r, row in enumerate(rows) if r not in remainder),
            key=lambda row: -price(row) if row else 0,
        )
        return Suggestion(tuple(columns[c] for c in sorted(used)), tuple(tight))

    def _usable(self, columns: list[Column], price: Callable[[Monomial], float]) -> list[Column]:
        """Without each column that brings in a forbidden row which nothing else could cancel."""
        while True:
            counts = dict.fromkeys(self.goal, 1)
            for column in columns:
                for row in self.columns[column]:
                    counts[row] = counts.get(row, 0) + 1
            lonely = {row for row, count in counts.items() if count == 1 and row and price(row) >= FORBIDDEN}
            kept = [column for column in columns if lonely.isdisjoint(self.columns[column])]
            if len(kept) == len(columns):
                return kept
            columns = kept

    def solve(self, suggestion: Suggestion, point: Point) -> tuple[list[tuple[Poly, Column]], Rows]:
        """Exact multipliers for the suggested columns, and the rows that they leave."""
        zero, columns = constant(0), suggestion.columns
        equations = [
            [*(self.columns[c].get(row, zero) for c in columns), self.goal.get(row, zero)]
            for row in suggestion.tight
            if row
        ]
        spare = [[*(self.columns[c].get((), zero) for c in columns), self.goal.get((), zero)]]
        solved: dict[int, list[Poly]] = {}
        while len(solved) < len(columns):
            pivots = [
                (equation is spare[0], len(entry.terms), len(next(iter(entry.terms))), e, j)
                for e, equation in enumerate(equations + spare)
                for j, entry in enumerate(equation[:-1])
                if entry.terms and j not in solved and abs(point(entry)) > 1e-11
            ]
            if not pivots:
                break
            *_, e, j = min(pivots)
            chosen = (equations + spare)[e]
            inverse = chosen[j].inverse()
            pivot = [reduced(entry * inverse) for entry in chosen]
            for other in (*equations, *spare, *solved.values()):
                if (factor := other[j]).terms:
                    other[:] = [
                        reduced(a - factor * b) if b.terms else a for a, b in zip(other, pivot, strict=True)
                    ]
            solved[j] = pivot
        parts = [
            (solved[j][-1], column) for j, column in enumerate(columns) if j in solved and solved[j][-1].terms
        ]
        left: dict[Monomial, list[Poly]] = {row: [poly] for row, poly in self.goal.items()}
        for multiplier, column in parts:
            for row, poly in self.columns[column].items():
                left.setdefault(row, []).append(-(multiplier * poly))
        return parts, {
            row: reduced(poly) for row, polys in left.items() if not (poly := total(polys)).is_zero
        }


@dataclass(frozen=True)
class Suggestion:
    columns: tuple[Column, ...]
    tight: tuple[Monomial, ...]  # the rows that they cancel


def _distinct_rows(
    values: Sequence[dict[Monomial, float]], price: Callable[[Monomial], float]
) -> dict[Monomial, float]:
    """One of each set of rows that are multiples of one another, with the price of them all."""
    entries: dict[Monomial, list[tuple[int, float]]] = {}
    for position, column in enumerate(values):
        for row, value in column.items():
            entries.setdefault(row, []).append((position, value))
    first: dict[object, tuple[Monomial, float]] = {}
    prices: dict[Monomial, float] = {}
    for row, found in entries.items():
        size, cost = found[0][1] or 1.0, price(row)
        shape = (cost, *((position, f"{value / size:.9e}") for position, value in found)) if row else ()
        kept, kept_size = first.setdefault(shape, (row, size))
        prices[kept] = prices.get(kept, 0.0) + cost * abs(size / kept_size)
    return prices


def _unknowns(polys: Sequence[Poly]) -> set[Term]:
    """The atoms in which the problem is linear: those that hold a vector, and any others that can be."""
    monomials = [monomial for poly in polys for monomial in poly.terms]
    atoms = unique(base for monomial in monomials for base, _ in monomial)
    dividing = {part for m in monomials for base, n in m if n < 0 for part in scalar_parts(base)}
    geometric = (base for base in atoms if is_geometric(base) and base.op != "add")
    unknowns = {base for base in geometric if not dividing.issuperset(shapes.unknowns(base))}
    for kinds in ("sum", "min_over", "max_over", "expect", "mean"), ("apply",):
        light = {
            b
            for b in atoms
            if b.op in kinds and b.parts and b not in unknowns and b not in dividing and not is_geometric(b)
        }
        factors: set[Term] = set()
        for monomial in monomials:
            heavy = [(base, n) for base, n in monomial if base in unknowns or base in light]
            if sum(n for _, n in heavy) > 1:
                factors.update(base for base, _ in heavy)
        unknowns |= light - factors
    return unknowns
