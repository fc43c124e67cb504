"""Quantified facts, and the choice of values at which to use them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, permutations, product

from checker import kernel
from checker.kernel import Fact, canonical, normal
from checker.terms import INTEGER, ORDERS, RANGED, SAMPLE, VECTOR, Lambda, Symbol, Term, dot, substitute

from .shapes import (
    ARITHMETIC,
    as_fraction,
    coordinates,
    is_bound,
    is_closed,
    is_geometric,
    same_value,
    slope,
    subterms,
    unique,
)

Binding = dict[Term, Term]
MAX_COMBINATIONS = 2_000


@dataclass(frozen=True, eq=False)
class Schema:
    """One conclusion of a fact, with the variables and conditions on the way to it."""

    fact: Fact
    path: tuple[int, ...]  # which part of each conjunction leads to it
    variables: tuple[Term, ...]
    conditions: tuple[Term, ...]
    conclusion: Term

    @cached_property
    def symbols(self) -> frozenset[Symbol]:
        return frozenset(variable.head for variable in self.variables)

    @cached_property
    def triggers(self) -> tuple[Term, ...]:
        return self.triggers_in(canonical(self.conclusion))

    @cached_property
    def subject(self) -> Term | None:
        """The atom that this defines, if it is an equation with an atom on the left."""
        if self.conclusion.op != "=":
            return None
        left = canonical(self.conclusion.parts[0])
        is_atom = normal(left).terms == {((left, 1),): 1}
        circular = left in subterms(canonical(self.conclusion.parts[1]))
        return (
            left
            if is_atom and not circular and self.symbols <= left.free and left not in self.variables
            else None
        )

    @cached_property
    def recurs_in_a_sum(self) -> bool:
        """Whether this defines a term by a sum of earlier ones, so that unfolding it in a sum has no end."""
        left, right = self.conclusion.parts
        return left.op == "apply" and any(p.op in RANGED and left.head in p.free for p in subterms(right))

    @cached_property
    def curvature(self) -> Term | None:
        """The c of an inequality between two points u and v that has c·‖u - v‖² on its smaller side."""
        points = [variable for variable in self.variables if variable.sort is VECTOR]
        if len(points) != 2 or self.conclusion.op not in ORDERS:
            return None
        rows = kernel.difference(self.conclusion)[1].split(lambda base: base.op == "dot")
        first, second = (rows.get(((canonical(dot(point, point)), 1),)) for point in points)
        if first is None or second is None or first.terms != second.terms or max(first.terms.values()) > 0:
            return None
        return (-first).term()

    def triggers_in(self, term: Term) -> tuple[Term, ...]:
        return tuple(t for t in subterms(term) if is_trigger(t) and not t.free.isdisjoint(self.symbols))

    def put(self, term: Term, binding: Binding) -> Term:
        return substitute(term, {v.head: Lambda((), value) for v, value in binding.items() if v is not value})

    def instance(self, binding: Binding, meet: Callable[[Term], Fact]) -> Fact:
        """The conclusion at these values. `meet` proves each condition."""
        fact, path, variables = self.fact, iter(self.path), iter(self.variables)
        while True:
            match fact.claim.op:
                case "always":
                    fact = kernel.on_this_path(fact)
                case "forall":
                    fact = kernel.instantiate(fact, binding[next(variables)])
                case "implies":
                    fact = kernel.detach(fact, meet(fact.claim.parts[0]))
                case "and":
                    fact = kernel.conjuncts(fact)[next(path)]
                case _:
                    return fact

    def bindings(self, targets: Targets, triggers: Sequence[Term] | None = None) -> list[tuple[int, Binding]]:
        """Values for the variables, each with the number of triggers that it leaves without a match."""
        if not self.variables:
            return [(0, {})]
        triggers = self.triggers if triggers is None else triggers
        matches = [
            [
                found
                for target in targets.like(trigger)
                if (found := self._match(trigger, target, {})) is not None
            ]
            for trigger in triggers
        ]
        choices = []
        for variable in self.variables:
            values = unique(found[variable] for options in matches for found in options if variable in found)
            own = [variable] if variable in targets.plain else []
            choices.append(unique([*own, *(values or targets.of_sort(variable))]))
        scored = []
        for values in islice(product(*choices), MAX_COMBINATIONS):
            binding = dict(zip(self.variables, values, strict=True))
            misses = sum(
                not any(found.items() <= binding.items() for found in options) for options in matches
            )
            scored.append((misses, binding))
        return sorted(scored, key=lambda pair: pair[0])

    def by_name(self, written: Sequence[Term]) -> Iterator[Binding]:
        """The values at which an abbreviation of all the variables is written elsewhere."""
        for pattern in subterms(self.conclusion) if len(self.variables) > 1 else ():
            if pattern.unfolded is not None and set(pattern.parts) == set(self.variables):
                yield from (
                    dict(zip(pattern.parts, t.parts, strict=True)) for t in written if t.head is pattern.head
                )

    def solving(self, pattern: Term, term: Term) -> Iterator[Binding]:
        """The values at which `pattern`, a part of the conclusion, has the normal form `term`."""
        if pattern.op == term.op or pattern in self.variables:
            for misses, binding in self.bindings(Targets([term]), self.triggers_in(pattern)):
                if not misses and same_value(canonical(self.put(pattern, binding)), term):
                    yield binding

    def _match(self, pattern: Term, target: Term, binding: Binding) -> Binding | None:
        if pattern.free.isdisjoint(self.symbols):
            return binding if pattern is target or not is_closed(pattern) else None
        if pattern.is_variable:
            usable = all(symbol.sort is SAMPLE for symbol in target.free if is_bound(symbol))
            fits = usable and pattern.sort.accepts(target.sort) and binding.get(pattern, target) is target
            return {**binding, pattern: target} if fits else None
        if pattern.op in ARITHMETIC:
            open_variables = [v for v in self.variables if v.head in pattern.free]
            if pattern.sort is INTEGER and len(open_variables) == 1 and is_closed(pattern):
                line = slope(pattern, open_variables[0])
                if line is not None:
                    value = (normal(target) - line[1]).scaled(line[0]).term()
                    return self._match(open_variables[0], value, binding)
            if pattern.sort is VECTOR and is_closed(target):
                return self._match_combination(pattern, target, binding)
            return binding  # too irregular to read a value from
        if (pattern.op, pattern.head, len(pattern.parts)) != (target.op, target.head, len(target.parts)):
            return None
        skipped = 2 if pattern.op in RANGED else 0  # of a sum, only the limits are compared
        for part, other in zip(pattern.parts[skipped:], target.parts[skipped:], strict=True):
            if (found := self._match(part, other, binding)) is None:
                return None
            binding = found
        return binding

    def _match_combination(self, pattern: Term, target: Term, binding: Binding) -> Binding:
        """For a pattern such as (1 - λ)u + λv: a vector of the target for each variable, and its weight."""
        wanted, found = (coordinates(normal(term)) for term in (pattern, target))
        if len(wanted) == len(found) <= 3 and all(row[0][0] in self.variables for row in wanted):
            for rows in permutations(found):
                values = {row[0][0]: other[0][0] for row, other in zip(wanted, rows, strict=True)}
                weights = zip(wanted.values(), rows, strict=True)
                values.update(
                    (w.term(), as_fraction(found[row])) for w, row in weights if w.term() in self.variables
                )
                agrees = all(binding.get(variable, value) is value for variable, value in values.items())
                if agrees and normal(self.put(pattern, values) - target).is_zero:
                    return {**binding, **values}
        return binding


def is_trigger(term: Term) -> bool:
    return (
        (term.op == "apply" and bool(term.parts))
        or term.op in RANGED
        or (term.op in ("sqrt", "log") and not is_geometric(term))
    )


class Targets:
    """The subterms of a problem, which quantified facts are matched against."""

    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self._by_kind: dict[object, dict[Term, None]] = {}
        self.plain: dict[Term, None] = {}  # variables, and other atoms that a variable might stand for
        for term in terms:
            self.add(term)

    def add(self, term: Term) -> None:
        for part in subterms(term):
            if is_trigger(part):
                self._by_kind.setdefault(part.head or part.op, {})[part] = None
            if part.op == "apply" and is_closed(part) and (not part.is_variable or part.head in term.free):
                self.plain[part] = None

    def like(self, trigger: Term) -> Iterable[Term]:
        return self._by_kind.get(trigger.head or trigger.op, ())

    def of_sort(self, variable: Term) -> list[Term]:
        return [term for term in self.plain if term.sort is variable.sort]

    @property
    def vectors(self) -> list[Term]:
        return [term for term in self.plain if term.sort is VECTOR]


@lru_cache(maxsize=1 << 12)
def schemas(fact: Fact) -> tuple[Schema, ...]:
    def visit(
        claim: Term, path: tuple[int, ...], variables: tuple[Term, ...], conditions: tuple[Term, ...]
    ) -> Iterator[Schema]:
        match claim.op, claim.parts:
            case "always", (body,):
                yield from visit(body, path, variables, conditions)
            case "forall", (variable, body):
                yield from visit(body, path, (*variables, variable), conditions)
            case "implies", (condition, body):
                yield from visit(body, path, variables, (*conditions, *clauses(condition)))
            case "and", parts:
                for position, part in enumerate(parts):
                    yield from visit(part, (*path, position), variables, conditions)
            case _:
                yield Schema(fact, path, variables, conditions, claim)

    return tuple(visit(fact.claim, (), (), ()))


def clauses(claim: Term) -> list[Term]:
    return [clause for part in claim.parts for clause in clauses(part)] if claim.op == "and" else [claim]


def bound_samples(claim: Term) -> list[Term]:
    return (
        []
        if is_closed(claim)
        else [v for v in subterms(claim) if v.is_variable and is_bound(v.head) and v.head in claim.free]
    )
