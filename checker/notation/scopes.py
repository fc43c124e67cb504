"""Chooses the names under which one term's symbols are printed, so that no two look alike."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain, count

from checker.terms import CLAIM, INTEGER, SAMPLE, SCALAR, VECTOR, Symbol, Term

from .boxes import Scripts
from .names import parse, set_name
from .unicode import write

_SPARE = {INTEGER: "tskijmn", SCALAR: "cabrs", VECTOR: "vuwyz", SAMPLE: "ξζω", CLAIM: "PQ"}
_NAMELESS = "#"  # starts the name of a variable that the normal form made


@cache
def _spelling(name: str) -> str:
    return write(parse(name, False, False))


def _look(symbol: Symbol, name: str) -> tuple[str, int]:
    """L(x, v) and L(v) may share a name, since their arguments tell them apart."""
    return _spelling(name), len(symbol.takes)


class Names:
    def __init__(self, whole: Term) -> None:
        self._whole = whole
        self._chosen: dict[Symbol, str] = {}

    def of(self, symbol: Symbol) -> Scripts:
        if symbol not in self._chosen:
            look = _look(symbol, symbol.name)
            if symbol.name.startswith(_NAMELESS):
                self._chosen[symbol] = self._spare(symbol)
            elif any(_look(other, name) == look for other, name in self._chosen.items()):
                self._chosen[symbol] = self._unused(symbol.name + "'" * n for n in count(1))
            else:
                self._chosen[symbol] = symbol.name
        return set_name(symbol, self._chosen[symbol])

    @contextmanager
    def binding(self, binder: Term) -> Iterator[None]:
        """The scope of the binder's variable."""
        symbol = binder.parts[0].head
        outer = self._chosen.pop(symbol, None)
        look = _look(symbol, symbol.name)
        others = binder.parts[1].free.union(*(part.free for part in binder.parts[2:])) - {symbol}
        captures = any(_look(other, self._chosen.get(other, other.name)) == look for other in others)
        self._chosen[symbol] = (
            self._spare(symbol) if captures or symbol.name.startswith(_NAMELESS) else symbol.name
        )
        yield
        del self._chosen[symbol]
        if outer is not None:
            self._chosen[symbol] = outer

    def _spare(self, symbol: Symbol) -> str:
        letters = _SPARE[symbol.sort]
        return self._unused(chain(letters, (f"{letters[0]}_{n}" for n in count(1))))

    def _unused(self, candidates: Iterator[str]) -> str:
        abbreviations = [term.head for term in self._whole.walk() if term.unfolded is not None]
        names = [*self._chosen.values(), *(symbol.name for symbol in [*self._whole.free, *abbreviations])]
        taken = set(map(_spelling, names))
        return next(name for name in candidates if _spelling(name) not in taken)
