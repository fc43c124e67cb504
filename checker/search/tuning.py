"""Choosing a multiplier that linear algebra leaves free, so that the remainder is a sum of squares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from checker.kernel import Poly
from checker.kernel.polynomial import constant
from checker.terms import Term

from .multipliers import Column
from .points import Point
from .remainders import Gram, gram_form
from .shapes import reduced, unique

MAX_VECTORS = 8


def tuned(left: Poly, columns: Iterable[Column], point: Point) -> Iterator[tuple[Poly, Column]]:
    """Multiples of one quadratic premise that, at the point, leave no negative direction.

    A 2 × 2 minor of the remainder is quadratic in the multiplier, and a tight proof sits at its vertex.
    """
    if (form := gram_form(left)) is None or _is_semidefinite(form, point):
        return
    for column in columns:
        premise = None if column.is_square else gram_form(column.poly)
        vectors = unique([*form, *(premise or ())])
        if premise and len(vectors) <= MAX_VECTORS:
            for u, v in combinations(vectors, 2):
                (a, b, c), (p, q, r) = (_minor(gram, u, v) for gram in (form, premise))
                curvature, tilt = (p * r - q * q).scaled(2), a * r + c * p - (b * q).scaled(2)
                if abs(point(curvature)) > 1e-9 and (column.op == "=" or point(tilt) / point(curvature) > 0):
                    multiplier = reduced(tilt * curvature.inverse())
                    if _is_semidefinite(gram_form(left - multiplier * column.poly) or {}, point):
                        yield multiplier, column
                        break


def _minor(gram: Gram, u: Term, v: Term) -> list[Poly]:
    return [gram.get(row, {}).get(column, constant(0)) for row, column in ((u, u), (u, v), (v, v))]


def _is_semidefinite(gram: Gram, point: Point) -> bool:
    matrix = [[point(gram[u][v]) if v in gram[u] else 0.0 for v in gram] for u in gram]
    slack = 1e-9 * max((abs(entry) for row in matrix for entry in row), default=0.0)
    for k, row in enumerate(matrix):
        if (pivot := row[k] + slack) <= 0:
            return not slack
        for other in matrix[k + 1 :]:
            ratio = other[k] / pivot
            other[:] = [entry - ratio * above for entry, above in zip(other, row, strict=True)]
    return True
