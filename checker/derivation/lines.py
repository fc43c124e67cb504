"""What `assume`, `step` and `rate` hand back to the author."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from checker.entries import Hypothesis, Rate, Step
from checker.kernel import Fact
from checker.search.schemas import schemas
from checker.steps.hints import Hint
from checker.terms import RELATIONS, InputError, Term

if TYPE_CHECKING:
    from .ledger import Ledger


def display(value: Any) -> Any:
    from checker.interactive import mimebundle

    return mimebundle(value)


@dataclass(frozen=True, eq=False, repr=False)
class Line(Hint):
    """A hypothesis or a step. If the step failed, its fact only assumes its claim."""

    ledger: Ledger
    entry: Hypothesis | Step
    fact: Fact
    support: tuple[Fact, ...] = ()  # for a step not shown to be defined, the assumption that it is

    @property
    def lhs(self) -> Term:
        return self._relation.parts[0]

    @property
    def rhs(self) -> Term:
        return self._relation.parts[1]

    @property
    def _relation(self) -> Term:
        found = schemas(self.fact)
        if len(found) != 1 or found[0].conclusion.op not in RELATIONS:
            raise InputError(f"'{self.entry.name}' is not one relation, so it has no sides")
        return found[0].conclusion

    def __repr__(self) -> str:
        return f"<{self.entry.name}: {self.entry.claim}>"

    def _repr_mimebundle_(self, **options: object) -> Any:
        return display(self.entry)


class Rates(tuple[Rate, ...]):
    """One row for each range of a schedule's parameters."""

    def __repr__(self) -> str:
        return str(display(self)["text/plain"])

    def _repr_mimebundle_(self, **options: object) -> Any:
        return display(self)
