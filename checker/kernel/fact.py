"""Facts. A fact says: whatever its free symbols mean, on every sample path where all its hypotheses hold, so
does its claim.

Every operation is total in this reading (x/0 is 0, a sum over an empty range is 0). The rules that rely on
the normal form first demand that all terms be defined, so nothing that an author sees depends on those
values.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NoReturn, final

from checker.terms import CLAIM, Term


class Refused(Exception):
    """A rule does not apply."""


class TooLarge(Exception):
    """Work past a stated limit. The message names the limit."""


@final
class Fact:
    __slots__ = ("claim", "detail", "hypotheses", "premises", "rule")

    claim: Term
    hypotheses: frozenset[Term]
    rule: str
    premises: tuple[Fact, ...]
    detail: Any  # what a reader, or a second checker, needs to replay the rule

    def __new__(cls, *arguments: object, **keywords: object) -> Fact:
        raise TypeError("only the kernel's rules make facts")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("only the kernel's rules make facts")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("facts are immutable")

    def __repr__(self) -> str:
        return f"<Fact {self.claim}>"

    def ancestry(self, stop: Callable[[Fact], bool] = lambda fact: False) -> Iterator[Fact]:
        """This fact and those it came from, each once, going no further back than where `stop` holds."""
        seen, stack = set(), [self]
        while stack:
            if (fact := stack.pop()) not in seen:
                seen.add(fact)
                yield fact
                if not stop(fact):
                    stack.extend(reversed(fact.premises))


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refused(reason)


def conclude(
    rule: str, claim: Term, *premises: Fact, hypotheses: frozenset[Term] | None = None, detail: object = None
) -> Fact:
    """The kernel's own constructor. Unless told otherwise, a fact inherits its premises' hypotheses."""
    require(isinstance(claim, Term) and claim.sort is CLAIM, "a fact must be a claim")
    require(all(type(premise) is Fact for premise in premises), "a premise must be a fact")
    if hypotheses is None:
        hypotheses = frozenset().union(*[premise.hypotheses for premise in premises])
    fact = object.__new__(Fact)
    for name, value in zip(Fact.__slots__, (claim, detail, hypotheses, premises, rule), strict=True):
        object.__setattr__(fact, name, value)
    return fact
