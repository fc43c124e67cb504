"""Sums, and smallest and largest terms, over ranges of integers."""

from __future__ import annotations

from checker.terms import INTEGER, ORDERS, And, Eq, ForAll, Implies, Sum, Term, between, make, put

from .fact import Fact, conclude, require


def _range(term: Term, *ops: str) -> tuple[Term, ...]:
    require(term.op in ops, f"expected {' or '.join(ops)}")
    return term.parts


def _require_free_index(index: Term, *others: Term) -> None:
    require(index.is_variable and index.sort is INTEGER, "an index is an integer variable")
    require(all(index.head not in other.free for other in others), "the index escapes its range")


def termwise(relation: Term, index: Term, lower: Term, upper: Term) -> Fact:
    """⊢ (a(i) ≤ b(i) on the range) → Σ a ≤ Σ b. Likewise for =, and for < over a range that is not empty."""
    _require_free_index(index, lower, upper)
    require(relation.op in ORDERS or relation.op == "=", "only an equation or an inequality can be summed")
    summed = relation.with_parts(*(Sum(side, (index, lower, upper)) for side in relation.parts))
    conclusion = Implies(lower <= upper, summed) if relation.op in ("<", ">") else summed
    return conclude("termwise", Implies(ForAll(index, relation, between(index, lower, upper)), conclusion))


def split(summation: Term, middle: Term) -> Fact:
    """⊢ lower - 1 ≤ m ≤ upper → the sum is its part up to m plus its part after m."""
    index, body, lower, upper = _range(summation, "sum")
    halves = Sum(body, (index, lower, middle)) + Sum(body, (index, middle + 1, upper))
    return conclude("split", Implies(between(middle, lower - 1, upper), Eq(summation, halves)))


def reindex(summation: Term, offset: Term, reverse: bool = False) -> Fact:
    """⊢ Σ a(i) = Σ a(i + offset), or Σ a(offset - i), over the range that gives the same terms."""
    index, _, lower, upper = _range(summation, "sum")
    require(offset.sort is INTEGER, "an offset is an integer")
    new = index.head.fresh()()
    if reverse:
        moved = Sum(summation.at(offset - new), (new, offset - upper, offset - lower))
    else:
        moved = Sum(summation.at(new + offset), (new, lower - offset, upper - offset))
    return conclude("reindex", Eq(summation, moved))


def telescope(potential: Term, index: Term, lower: Term, upper: Term) -> Fact:
    """⊢ upper ≥ lower - 1 → Σ (F(i + 1) - F(i)) = F(upper + 1) - F(lower)."""
    summation = Sum(put(potential, index, index + 1) - potential, (index, lower, upper))
    ends = put(potential, index, upper + 1) - put(potential, index, lower)
    return conclude("telescope", Implies(upper >= lower - 1, Eq(summation, ends)))


def exchange(first: Term, second: Term) -> Fact:
    """⊢ (both double sums run over the same pairs) → Σ_i Σ_j a(i, j) = Σ_j Σ_i a(i, j)."""
    i, rows, *i_outer = _range(first, "sum")
    j, body, *j_inner = _range(rows, "sum")
    j_again, columns, *j_outer = _range(second, "sum")
    i_again, same_body, *i_inner = _range(columns, "sum")
    require((i, j, body) == (i_again, j_again, same_body) and i is not j, "the two sums have different terms")
    _require_free_index(i, *i_outer, *j_outer, *i_inner)
    _require_free_index(j, *i_outer, *j_outer, *j_inner)
    by_rows = And(between(i, *i_outer), between(j, *j_inner))
    by_columns = And(between(j, *j_outer), between(i, *i_inner))
    same_pairs = ForAll(i, ForAll(j, And(Implies(by_rows, by_columns), Implies(by_columns, by_rows))))
    return conclude("exchange", Implies(same_pairs, Eq(first, second)))


def extreme(term: Term, bound: Term) -> Fact:
    """⊢ the smallest term is at most each term, and a bound below each term of a range that is not empty is
    below the smallest. Likewise for the largest.
    """
    variable, _, lower, upper = _range(term, "min_over", "max_over")
    index, op = variable.head.fresh()(), "<=" if term.op == "min_over" else ">="

    def beyond_each(value: Term) -> Term:
        return ForAll(index, make(op, value, term.at(index)), between(index, lower, upper))

    attained = Implies(And(lower <= upper, beyond_each(bound)), make(op, bound, term))
    return conclude("extreme", And(beyond_each(term), attained))
