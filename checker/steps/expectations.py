"""Taking expectations, and averaging out a sample."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from checker import kernel
from checker.kernel import Fact
from checker.search import Context
from checker.search.context import Prover
from checker.search.rules import discharged
from checker.search.schemas import Schema
from checker.terms import E, Term, make

from .hints import Hint, Move, assumed, generalised, transforming


def expectation(of: Hint | None = None) -> Move:
    """Take the expectation of both sides of the line before, or of the line `of`."""
    return transforming(
        "taking expectations", of, _expected, lambda line: line.with_parts(*map(_inside, line.parts))
    )


def _expected(context: Context, schema: Schema) -> Fact:
    fact = schema.instance({v: v for v in schema.variables}, lambda claim: assumed(claim, schema.conditions))
    conditions = [make("always", c) if c.random else c for c in schema.conditions]  # now needed on every path
    for condition in conditions:
        if condition not in schema.conditions:
            fact = kernel.detach(
                kernel.discharge(condition.parts[0], fact), kernel.on_this_path(kernel.assume(condition))
            )
    fact = discharged(kernel.expectation(fact), conditions)
    return generalised(context, fact, [], schema.variables)


def _inside(term: Term) -> Term:
    """E of a term, moved inside its sums and past its factors that are not random."""
    if not term.random:
        return term
    varying = [part for part in term.parts if part.random]
    linear = (
        term.op in ("neg", "sum")
        or (term.op == "mul" and len(varying) == 1)
        or (term.op == "div" and not term.parts[1].random)
    )
    if linear or (
        term.op == "add"
        and (len(varying) < len(term.parts) or any(part.op != "apply" for part in varying[:1]))
    ):
        return term.with_parts(*map(_inside, term.parts))
    return E(term)


def tower() -> Move:
    """Average out the last sample under each E: E h(x_t, Y) = E mean(ξ, h(ξ, Y)), if Y comes before x_t."""

    def strategy(prove: Callable[[Sequence[Fact]], Prover]) -> Prover:
        return lambda context, goal: prove([])(context.averaging(), goal)

    return Move("the tower rule", strategy=strategy)
