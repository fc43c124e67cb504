"""The operators of the term language, and the sort that each one gives."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache


class InputError(Exception):
    """The author wrote something that has no meaning. The message names the cause."""


class Sort(Enum):
    INTEGER = "an integer"
    SCALAR = "a scalar"
    VECTOR = "a vector"
    SAMPLE = "a sample"
    CLAIM = "a claim"

    __hash__ = object.__hash__  # Enum's own is written in Python

    def accepts(self, other: Sort) -> bool:
        return other is self or (self is SCALAR and other is INTEGER)


INTEGER, SCALAR, VECTOR, SAMPLE, CLAIM = Sort.INTEGER, Sort.SCALAR, Sort.VECTOR, Sort.SAMPLE, Sort.CLAIM

ORDERS = frozenset({"<=", "<", ">=", ">"})
RELATIONS = ORDERS | {"=", "!="}
CONNECTIVES = frozenset({"and", "or", "not", "implies"})
# A binder's parts are its variable, its body, and then parts outside the variable's scope.
RANGED = frozenset({"sum", "min_over", "max_over"})
LIMITS = frozenset({"tends", "diverges"})
BINDERS = RANGED | LIMITS | {"mean", "forall"}
# These speak of all sample paths at once, so their own value is not random.
MODAL = frozenset({"expect", "always", "known"})

_SIGNATURES: dict[str, tuple[tuple[Sort, ...], Sort]] = {
    "pi": ((), SCALAR),
    "zero": ((), VECTOR),
    "pow": ((SCALAR, SCALAR), SCALAR),
    **dict.fromkeys(("sqrt", "log", "exp", "cos", "sin"), ((SCALAR,), SCALAR)),
    **dict.fromkeys(("floor", "ceiling"), ((SCALAR,), INTEGER)),
    "dot": ((VECTOR, VECTOR), SCALAR),
    "norm": ((VECTOR,), SCALAR),
    **dict.fromkeys(("min_over", "max_over"), ((INTEGER, SCALAR, INTEGER, INTEGER), SCALAR)),
    **dict.fromkeys(ORDERS, ((SCALAR, SCALAR), CLAIM)),
    **dict.fromkeys(("not", "always"), ((CLAIM,), CLAIM)),
    "implies": ((CLAIM, CLAIM), CLAIM),
    "tends": ((INTEGER, SCALAR, SCALAR), CLAIM),
    "diverges": ((INTEGER, SCALAR), CLAIM),
}


def require(what: str, expected: Sequence[Sort], found: Sequence[Sort]) -> None:
    if expected != found and (len(expected) != len(found) or not all(map(Sort.accepts, expected, found))):
        wanted, given = (", ".join(s.value for s in sorts) or "nothing" for sorts in (expected, found))
        raise InputError(f"{what} takes ({wanted}) but was given ({given})")


def _shared(verb: str, sorts: Sequence[Sort], allowed: Sequence[Sort] = (INTEGER, SCALAR, VECTOR)) -> Sort:
    for candidate in allowed:
        if sorts and all(map(candidate.accepts, sorts)):
            return candidate
    raise InputError(f"cannot {verb} {' and '.join(dict.fromkeys(s.value for s in sorts)) or 'nothing'}")


@lru_cache(maxsize=1 << 10)
def result_sort(op: str, sorts: tuple[Sort, ...]) -> Sort:
    """The sort of `op` applied to parts of these sorts. Raises InputError if they do not fit."""
    match op, *sorts:
        case ("add", _, _, *_) | ("neg", _):
            return _shared("add", sorts)
        case ("mul", _, _, *_):
            scalars = [s for s in sorts if s is not VECTOR]
            if len(scalars) < len(sorts) - 1:
                raise InputError("cannot multiply two vectors; write dot(u, v) for their inner product")
            product = _shared("multiply", scalars, (INTEGER, SCALAR))
            return product if len(scalars) == len(sorts) else VECTOR
        case ("div", _, _):
            _shared("divide by", sorts[1:], (SCALAR,))
            return _shared("divide", sorts[:1], (SCALAR, VECTOR))
        case ("min" | "max", *_) | ("abs", _):
            return _shared(f"take {op} of", sorts, (INTEGER, SCALAR))
        case ("if", _, _, _):
            require("the condition of a Piecewise", [CLAIM], sorts[:1])
            return _shared("choose between", sorts[1:], (SCALAR, VECTOR))
        case ("sum", _, _, _, _):
            require("the range of a sum", [INTEGER] * 3, [sorts[0], *sorts[2:]])
            return _shared("sum", sorts[1:2], (SCALAR, VECTOR))
        case ("mean", Sort.SAMPLE, _) | ("expect", _):
            return _shared("average", sorts[-1:], (SCALAR, VECTOR))
        case ("=" | "!=", _, _):
            _shared("equate", sorts, (SCALAR, VECTOR))
        case ("and" | "or", *_):
            require(f"'{op}'", [CLAIM] * len(sorts), sorts)
        case ("forall", _, Sort.CLAIM) | ("known", _, Sort.INTEGER):
            pass
        case _ if op in _SIGNATURES:
            require(f"'{op}'", _SIGNATURES[op][0], sorts)
            return _SIGNATURES[op][1]
        case _:
            raise InputError(f"'{op}' cannot be applied to ({', '.join(s.value for s in sorts)})")
    return CLAIM
