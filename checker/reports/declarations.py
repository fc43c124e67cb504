"""The sentence that introduces a run of newly declared symbols."""

from __future__ import annotations

from collections.abc import Sequence

from checker.notation import layout, unicode
from checker.terms import CLAIM, INTEGER, SAMPLE, SCALAR, VECTOR, And, Eq, Implies, Lambda, Symbol, Term

from .record import Block, Display, Paragraph, Sentence
from .sentences import listed

_LONGEST_INLINE = 36  # characters
_NOUNS = {INTEGER: "integer", SCALAR: "scalar", VECTOR: "vector", SAMPLE: "sample"}


def _kind(symbol: Symbol, stochastic: bool) -> tuple[str, str]:
    """What the symbol is, in the singular and in the plural."""
    if symbol.is_samples:
        return "a sequence of i.i.d. samples", "sequences of i.i.d. samples"
    if symbol.sort is CLAIM:
        return "a set", "sets"
    noun, randomness = _NOUNS[symbol.sort], "random " if symbol.random and stochastic else ""
    if any(sort is not INTEGER for sort in symbol.takes):
        kind = randomness + ("real function" if symbol.sort is SCALAR else f"{noun}-valued function")
    elif symbol.takes:
        kind = f"{randomness or 'non-random ' * stochastic}{noun} sequence"
    else:
        kind = randomness + noun
    return f"{'an' if kind[0] == 'i' else 'a'} {kind}", f"{kind}s"


def introduce(symbols: Sequence[Symbol], signs: Sequence[Term], *, stochastic: bool) -> list[Block]:
    """Chance goes unmentioned unless the derivation is `stochastic`."""
    kinds: dict[tuple[str, str], dict[Sentence, None]] = {}
    for symbol in symbols:
        if symbol.meaning is None:
            kinds.setdefault(_kind(symbol, stochastic), {})[(layout(symbol),)] = None
    clauses = [
        (*listed(names, ", "), " be " if not n else " ", kind[len(names) > 1])
        for n, (kind, names) in enumerate(kinds.items())
    ]
    conditions = listed((layout(And(sign)),) for sign in signs)
    parts: Sentence = ("Let ", *listed(clauses, "; ", "; "), ". ") if clauses else ()
    if signs:
        parts += ("Assume ", *conditions, ". ")
    fixed = [symbol[symbol.start] for symbol in symbols if symbol.random and symbol.start is not None]
    if fixed and stochastic:
        verb = " are" if fixed[1:] else " is"
        parts += (
            "The starting value",
            "s " if fixed[1:] else " ",
            *listed((layout(term),) for term in fixed),
        )
        parts += (f"{verb} not random. ",)
    abbreviations = [layout(_equation(symbol, symbol.meaning)) for symbol in symbols if symbol.meaning]
    if any(len(unicode.write(equation)) > _LONGEST_INLINE for equation in abbreviations):
        return [Paragraph((*parts, "Write")), *map(Display, abbreviations)]
    if abbreviations:
        parts += ("Write ", *listed((equation,) for equation in abbreviations), ".")
    return [Paragraph(parts)] if parts else []


def _equation(symbol: Symbol, meaning: Lambda) -> Term:
    name = symbol(*(parameter() for parameter in meaning.parameters))
    if symbol.sort is CLAIM:
        return And(Implies(meaning.body, name), Implies(name, meaning.body))
    return Eq(name, meaning.body)
