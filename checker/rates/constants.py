"""Whatever a schedule does not determine, such as a norm, is replaced by a scalar constant of its own."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace
from functools import lru_cache

from checker.kernel import canonical
from checker.terms import BINDERS, ONE, SCALAR, Lambda, Symbol, Term, make, substitute

from .core.forms import join
from .core.outcomes import Undecided

_BEYOND_SCALARS = frozenset({"dot", "norm", "expect", "mean", "always", "known", "zero"})


class Constants:
    def __init__(self, sequence: Symbol, horizon: Term, determined: Set[Term]) -> None:
        self._determined = determined
        self._sequence, self._varying = sequence, horizon.free | {sequence}
        self._names: dict[Term, Term] = {}

    def scalar(self, term: Term, indices: Set[Symbol] = frozenset()) -> Term:
        """The term in scalars alone. What depends on the steps, the horizon or `indices` is no constant."""
        varying = self._varying | indices
        if term.unfolded is not None and (not term.free.isdisjoint(varying) or _is_arithmetic(term.unfolded)):
            return self.scalar(term.unfolded, indices)
        if self._is_opaque(term) or term in self._determined:
            return self._constant(term, varying)
        if term.op in BINDERS:
            index, _, *limits = term.parts
            if any(index.head in limit.free for limit in limits):  # a reader could not tell the two apart
                index = replace(index.head, name=index.head.name + "'", latex=None)()
                term = term.with_parts(index, term.at(index), *limits)
            indices = indices | index.free
        if term.op == "add":  # f(x) - f(y) is one constant, since only the difference has a sign
            steady = [part for part in term.parts if part.free.isdisjoint(varying)]
            bare = [part.parts[0] if part.op == "neg" else part for part in steady]
            if len(steady) > 1 and any(self._is_opaque(part) and part.unfolded is None for part in bare):
                others = [self.scalar(part, indices) for part in term.parts if part not in steady]
                return join("add", [self._constant(make("add", *steady), varying), *others], ONE)
        return make(term.op, *(self.scalar(part, indices) for part in term.parts), head=term.head)

    def known(self, claim: Term, quantified: bool = False) -> Term | None:
        """The claim in terms of the constants found so far, if that leaves nothing but scalars."""
        if claim in self._names:
            return self._names[claim]
        if claim.unfolded is not None or claim.op == "always":
            return self.known(claim.parts[0] if claim.unfolded is None else claim.unfolded, quantified)
        if self._is_opaque(claim) or claim in self._determined or (claim.op == "forall" and not quantified):
            return None
        parts = []
        for part in claim.parts:
            if (scalar := self.known(part, quantified)) is None:
                return None
            parts.append(scalar)
        return make(claim.op, *parts, head=claim.head)

    def signs(self) -> list[Term]:
        return [name >= 0 for term, name in self._names.items() if _is_a_size(term)]

    def stands_in(self, variable: Term) -> bool:
        return variable in self._names.values()

    def restored(self, term: Term) -> Term:
        """In the author's notation again."""
        return substitute(term, {name.head: Lambda((), meaning) for meaning, name in self._names.items()})

    def _is_opaque(self, term: Term) -> bool:
        if term.op == "apply":
            return term.head is not self._sequence and not (term.is_variable and SCALAR.accepts(term.sort))
        return term.op in _BEYOND_SCALARS

    def _constant(self, term: Term, varying: Set[Symbol]) -> Term:
        if (
            not term.free.isdisjoint(varying)
            or _is_later_iterate(term)
            or not self._determined.isdisjoint(term.walk())
        ):
            raise Undecided("the bound holds ", term, ", which the schedule alone does not determine")
        if not canonical(term).free:
            return canonical(term)
        if term not in self._names:
            same = (name for other, name in self._names.items() if canonical(other) is canonical(term))
            self._names[term] = next(same, _stand_in(term))
        return self._names[term]


@lru_cache(maxsize=64)
def _stand_in(term: Term) -> Term:
    """The same one each time, so that the rates of one file can share their work."""
    if term.unfolded is not None and all(part.op == "number" for part in term.parts):
        return Symbol("_".join([term.head.name, *(str(part.head) for part in term.parts)]), SCALAR)()
    return Symbol(str(term), SCALAR)()


def _is_arithmetic(term: Term) -> bool:
    parts = [part for part in term.walk() if part.unfolded is None]
    return all(part.op not in _BEYOND_SCALARS and (part.op != "apply" or part.is_variable) for part in parts)


def _is_a_size(term: Term) -> bool:
    while term.unfolded is not None:
        term = term.unfolded
    return term.op == "norm"


def _is_later_iterate(term: Term) -> bool:
    """Every iterate but the first depends on the steps."""
    iterates = [part for part in term.walk() if part.op == "apply" and part.head.start is not None]
    return any(part.parts[0].head != part.head.start for part in iterates)
