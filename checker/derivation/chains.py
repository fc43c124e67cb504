"""Chains of relations: a = b ≤ c."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from checker import kernel
from checker.kernel import Fact
from checker.search import Context
from checker.search.schemas import schemas
from checker.terms import ONE, ORDERS, And, InputError, Term, lift, make, relation


class Chain:
    def __init__(self, first: Term, links: Sequence[Sequence[Any]], close: Callable[[Term], Term]) -> None:
        self.relations: list[Term] = []
        last = first
        for link in links:
            if not isinstance(link, tuple | list) or len(link) not in (2, 3) or link[0] not in (*ORDERS, "="):
                raise InputError(
                    'a link of a chain is ("<=", term) or ("<=", term, by), with one of = <= < >= >'
                )
            self.relations.append(relation(link[0], last, last := lift(link[1])))
        ops = {link.op for link in self.relations} - {"="}
        if not links or len({op[0] for op in ops}) > 1:
            raise InputError("a chain needs links, and its inequalities must all point one way")
        # Every link is quantified alike, over the indices of them all.
        together = And(*self.relations, *self.relations[:1])
        closed = close(together)
        self.claim = _with_body(closed, together, relation(min(ops, key=len, default="="), first, last))
        claims = [_with_body(closed, together, link) for link in self.relations]
        self.links = [
            (claim, link[2] if len(link) == 3 else ()) for claim, link in zip(claims, links, strict=True)
        ]

    def joined(self, context: Context, facts: Sequence[Fact]) -> Fact:
        """The relation between the two ends, from those of the links."""

        def ends(inner: Context, goal: Term) -> Fact:
            links = [
                s.instance({v: v for v in s.variables}, inner.need) for fact in facts for s in schemas(fact)
            ]
            if goal.op == "=":
                whole = links[0]
                for link in links[1:]:
                    whole = kernel.transitive(whole, link)
                return whole
            direction = -ONE if "<" in goal.op else ONE
            links.sort(key=lambda link: link.claim.op != goal.op)
            return kernel.combine(
                goal, [(direction if link.claim.op == "=" else ONE, link) for link in links], inner.need
            )

        return context.introduce(self.claim, ends)


def _with_body(closed: Term, old: Term, new: Term) -> Term:
    return new if closed is old else make(closed.op, closed.parts[0], _with_body(closed.parts[1], old, new))
