"""What a step can cite: a line, a line at chosen values or times a factor, or a transformation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from checker import kernel
from checker.kernel import Fact
from checker.search import Context
from checker.search.context import Prover
from checker.search.rules import discharged
from checker.search.schemas import Binding, Schema, schemas
from checker.search.shapes import unique, variables
from checker.terms import INTEGER, SAMPLE, InputError, Term, lift, make

Values = Mapping[Any, object]  # keyed by a symbol's name, a variable, or a pattern such as eta[t]
Change = Callable[[Context, Fact], Fact]
# Given the prover for a list of extra facts, a prover that works backwards from the claim.
Strategy = Callable[[Callable[[Sequence[Fact]], Prover]], Prover]


class Scene(Protocol):
    """The step that is being checked, as a transformation sees it."""

    @property
    def context(self) -> Context: ...

    def facts(self, hint: Hint | None, values: Values | None = None) -> list[Fact]:
        """What a hint gives; for None, the line that the step starts from."""


class Hint:
    _op_priority = 200.0  # so that `term * hint` comes here

    def at(self, values: Values | None = None, /, **named: object) -> Hint:
        """This with values for its variables: `convex.at(u=x[t], v=x_star)`."""
        return Instance(self, {**(values or {}), **named})

    def __mul__(self, factor: object) -> Hint:
        factor = lift(factor)

        def scale(context: Context, fact: Fact) -> Fact:
            claim = fact.claim.with_parts(*(factor * side for side in fact.claim.parts))
            if claim.op == "=":
                return kernel.equate(make("mul", factor, fact.claim.parts[0]), [fact])
            return kernel.combine(claim, [(factor, fact)], context.need)

        def times(scene: Scene) -> list[Fact]:
            def needs(claim: Term) -> list[Term]:
                sign = [] if claim.op == "=" else [factor > 0 if claim.op in ("<", ">") else factor >= 0]
                return [*kernel.conditions(factor), *kernel.conditions(claim), *sign]

            return [
                under(scene.context, s, scale, needs=needs, extra=[factor])
                for s in conclusions(scene.facts(self))
            ]

        return Move("", times, cites=(self,))

    __rmul__ = __mul__


@dataclass(frozen=True, eq=False)
class Instance(Hint):
    hint: Hint
    values: Values


@dataclass(frozen=True, eq=False)
class Move(Hint):
    """A transformation. It gives facts to use, or a way to split the claim, or both."""

    reason: str
    facts: Callable[[Scene], list[Fact]] = lambda scene: []
    # The line that it makes of the line before, for a step that gives no claim.
    result: Callable[[Scene, Term], Term] | None = None
    strategy: Strategy | None = None
    replaces_line: bool = False  # its facts take the place of the line that the step starts from
    cites: tuple[Hint, ...] = ()
    transforms_cited: bool = False  # it works on what it cites, and not on the line before
    inducts_on: Term | None = None
    nearby: Callable[[], Iterable[tuple[Sequence[Term], Move]]] = (
        tuple  # the same over ranges that differ by one
    )


def citing(reason: str, hints: Sequence[Hint], result: Callable[[Scene, Term], Term] | None = None) -> Move:
    return Move(
        reason, lambda scene: [f for hint in hints for f in scene.facts(hint)], result, cites=tuple(hints)
    )


def transforming(
    reason: str, of: Hint | None, change: Callable[[Context, Schema], Fact], result: Callable[[Term], Term]
) -> Move:
    """A transformation of the line `of` or, given none, of the line that the step starts from."""

    def facts(scene: Scene) -> list[Fact]:
        return [change(scene.context, schema) for schema in conclusions(scene.facts(of))]

    cites = () if of is None else (of,)
    return Move(reason, facts, lambda _, line: result(line), None, of is None, cites, of is not None)


def conclusions(facts: Iterable[Fact]) -> list[Schema]:
    return [schema for fact in facts for schema in schemas(fact)]


def only(facts: Iterable[Fact], purpose: str) -> Schema:
    if len(found := conclusions(facts)) != 1:
        raise InputError(f"{purpose} needs one line to work on, but has {len(found)}")
    return found[0]


def under(
    context: Context,
    schema: Schema,
    change: Change = lambda context, fact: fact,
    values: Binding | None = None,
    needs: Callable[[Term], Sequence[Term]] = lambda claim: (),
    extra: Sequence[Term] = (),
) -> Fact:
    """Change a conclusion under its quantifiers. What the change `needs` joins its conditions."""
    binding = {variable: (values or {}).get(variable, variable) for variable in schema.variables}
    conclusion = schema.put(schema.conclusion, binding)
    conditions = unique(
        [*(schema.put(condition, binding) for condition in schema.conditions), *needs(conclusion)]
    )
    inner = context.assuming(*conditions)
    fact = change(inner, schema.instance(binding, lambda claim: assumed(claim, conditions)))
    own = [variable for variable, value in binding.items() if variable is value]
    return generalised(context, discharged(fact, conditions), [*binding.values(), *extra], own)


def assumed(claim: Term, conditions: Sequence[Term]) -> Fact:
    if claim.op == "and" and claim not in conditions:
        return kernel.conjoin(*(assumed(part, conditions) for part in claim.parts))
    return kernel.assume(claim)


def generalised(context: Context, fact: Fact, terms: Sequence[Term], own: Sequence[Term] = ()) -> Fact:
    """The fact for all values of `own` and of the indices in `terms`, where no hypothesis fixes them."""
    indices = [
        v
        for term in terms
        for v in variables(term)
        if v.sort in (INTEGER, SAMPLE) and v.head not in context.mentioned
    ]
    for variable in reversed(unique([*indices, *own])):
        if variable.head in fact.claim.free and all(variable.head not in h.free for h in fact.hypotheses):
            fact = kernel.generalise(variable, fact)
    return fact


def provided(
    context: Context, conditions: Sequence[Term], derive: Callable[[Context], Fact], *terms: Term
) -> Fact:
    """A fact about `terms` that holds under some conditions, which are checked where it is used."""
    conditions = unique([*(c for term in terms for c in kernel.conditions(term)), *conditions])
    return generalised(context, discharged(derive(context.assuming(*conditions)), conditions), terms)
