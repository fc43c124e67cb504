"""A small linear programme in floating point. It only suggests which facts to combine."""

from __future__ import annotations

from collections.abc import Sequence

TOLERANCE = 1e-9
Vector = dict[int, float]


def cheapest(
    target: Vector, columns: Sequence[Vector], costs: Sequence[float], slack: Sequence[tuple[float, float]]
) -> tuple[Vector, Vector]:
    """Non-negative multiples of the columns that leave the cheapest remainder of the target.

    `slack` holds, for each row, the cost of leaving a positive and a negative unit. Returns the multiples
    and the remainder.
    """
    count, value = len(columns), -1  # slack variables follow the columns, two for each row
    prices = [*costs, *(price for pair in slack for price in pair)]
    rows: list[Vector] = [
        {count + 2 * r: 1.0, count + 2 * r + 1: -1.0, value: target.get(r, 0.0)} for r in range(len(slack))
    ]
    for position, column in enumerate(columns):
        for r, entry in column.items():
            rows[r][position] = entry
    basis, reduced = [], dict(enumerate(prices))
    for r, row in enumerate(rows):
        negative = row[value] < 0
        if negative:
            rows[r] = {key: -entry for key, entry in row.items()}
        basis.append(count + 2 * r + negative)
        _subtract(reduced, prices[basis[r]], rows[r])
    for iteration in range(20 * len(rows) + 50):
        improving = [key for key, price in reduced.items() if price < -TOLERANCE and key != value]
        if not improving:
            break
        # Bland's rule, late on, ends any cycle.
        entering = min(improving, key=reduced.__getitem__) if iteration < 5 * len(rows) else min(improving)
        limits = [
            (row.get(value, 0.0) / row[entering], basis[r], r)
            for r, row in enumerate(rows)
            if row.get(entering, 0.0) > 1e-7
        ]
        if not limits:
            break
        leaving = min(limits)[2]
        pivot = rows[leaving] = {key: entry / rows[leaving][entering] for key, entry in rows[leaving].items()}
        basis[leaving] = entering
        for row in (*rows, reduced):
            if row is not pivot and entering in row:
                _subtract(row, row[entering], pivot)
    solution = {
        key: row[value] for key, row in zip(basis, rows, strict=True) if row.get(value, 0.0) > TOLERANCE
    }
    remainder = {
        (key - count) // 2: -x if (key - count) % 2 else x for key, x in solution.items() if key >= count
    }
    return {key: x for key, x in solution.items() if key < count}, remainder


def _subtract(row: Vector, factor: float, other: Vector) -> None:
    for key, entry in other.items():
        if abs(changed := row.get(key, 0.0) - factor * entry) > 1e-12:
            row[key] = changed
        else:
            row.pop(key, None)
