"""Arranges a term as a paper would set it: in the author's order, with only the brackets that it needs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from checker.terms import (
    CLAIM,
    INTEGER,
    ONE,
    RANGED,
    RELATIONS,
    Symbol,
    Term,
    make,
    number,
    relation,
)

from .boxes import (
    CLAUSE,
    FACTOR,
    RELATION,
    SIGN,
    STATEMENT,
    Box,
    Cases,
    Fence,
    Glyph,
    Joint,
    Quotient,
    Root,
    Row,
    Scripts,
    Words,
    joined,
    row,
)
from .names import COMMA, set_name
from .reading import (
    FLIPPED,
    chains_of,
    factors_of,
    flatten,
    flip,
    is_membership,
    set_of,
    strongest,
    subjects_of,
    without_minus,
)
from .scopes import Names

# How tightly a formula holds together, loosest first.
(
    QUANTIFIED,
    CONNECTED,
    RELATED,
    ADDED,
    OPEN,  # ends in a sum, which would swallow a following factor
    DIVIDED,
    MULTIPLIED,
    APPLIED,  # ln T
    RAISED,
    ATOM,
) = range(10)

RELATION_SIGNS = {
    op: Joint(Glyph(text, tex), RELATION)
    for op, text, tex in [
        ("=", "=", "="), ("!=", "≠", r"\ne"), ("<", "<", "<"), (">", ">", ">"),
        ("<=", "≤", r"\le"), (">=", "≥", r"\ge"), ("in", "∈", r"\in"), ("not in", "∉", r"\notin"),
    ]
}  # fmt: skip
_PLUS, _MINUS = Joint(Glyph("+", "+"), SIGN), Joint(Glyph("−", "-"), SIGN)
_TIMES = Joint(Glyph("·", r"\cdot"), FACTOR)
_NEGATIVE, _TWO, _INFINITY = Glyph("−", "-"), Glyph("2", "2"), Glyph("∞", r"\infty")
_LIST = row(COMMA, Joint(Glyph("", ""), SIGN))
_CLAUSES = row(Glyph(";", r";\quad"), Joint(Glyph("", ""), STATEMENT))
_THIN, _LINEAR_SPACE = Glyph(" ", r"\,"), Glyph(" ", "")
_NAMES = row(COMMA, _LINEAR_SPACE)
_EXPECTATION = Glyph("𝔼", r"\mathbb{E}")
_CONSTANTS = {"pi": Glyph("π", r"\pi"), "zero": Glyph("0", r"\boldsymbol{0}")}
_FENCES = {"norm": "‖‖", "abs": "||", "floor": "⌊⌋", "ceiling": "⌈⌉"}


class _Set(NamedTuple):
    box: Box
    level: int


def layout(term: Term | Symbol) -> Box:
    if isinstance(term, Symbol):
        return set_name(term, term.name)
    return _Arranger(term).box(term)


def layout_chain(claim: Term, links: Sequence[tuple[str, Term]]) -> list[Box]:
    """The lines of a chain from the claim's left side. The last one ends with the claim's range."""
    return _Arranger(make("and", claim, *(relation("=", right, right) for _, right in links))).chain(
        claim, links
    )


def layout_order(term: Term) -> Box:
    return row(Glyph("O", "O"), Fence("()", layout(term)))


def layout_series(step: Term) -> tuple[Box, Box, Box]:
    """That the steps' sum diverges, that it dominates the sum of their squares, and this second sum."""
    total, squares = (row(Glyph("∑", r"\sum"), layout(term)) for term in (step, step**2))
    tends = Joint(Glyph("→", r"\to"), RELATION)
    return (
        row(total, tends, _INFINITY),
        row(squares, Glyph("/", "/"), total, tends, Glyph("0", "0")),
        squares,
    )


def _operator(name: str) -> Glyph:
    return Glyph(name, f"\\{name}")


def _word(text: str, cost: int = CLAUSE + 1) -> Joint:
    return Joint(Words(text), cost)


def _first_text(box: Box) -> str:
    match box:
        case Glyph() | Words():
            return box.text
        case Row() | Scripts() | Quotient():
            return _first_text(box.items[0] if isinstance(box, Row) else box[0])
    return ""


class _Arranger:
    def __init__(self, whole: Term) -> None:
        self.names = Names(whole)

    def box(self, term: Term, least: int = QUANTIFIED, linear_least: int = QUANTIFIED) -> Box:
        """The term, in brackets if it is looser than `least` (or, on one line, than `linear_least`)."""
        box, level = self.set(term)
        if level < least:
            return Fence("()", box)
        return Fence("()", box, linear=True) if level < linear_least else box

    def listed(self, terms: Sequence[Term]) -> Box:
        return joined(_LIST, [self.box(term) for term in terms])

    def set(self, term: Term) -> _Set:
        op, parts = term.op, term.parts
        if term.sort is CLAIM and term.op != "apply":
            return self.claim(term)
        if (positive := without_minus(term)) is not None:
            return _Set(row(_NEGATIVE, self.box(positive, OPEN)), ADDED)
        match op:
            case "apply" if term.head.name == "Integral" and len(parts) == 4:
                return self.integral(*parts)
            case "apply":
                return self.application(term)
            case "number" if term.sort is INTEGER:
                return _Set(Glyph(str(term.head), str(term.head)), ATOM)
            case "number":
                return self.quotient(number(term.head.numerator), number(term.head.denominator))
            case "add":
                return self.addition(parts)
            case "mul" | "div":
                factors = factors_of(term)
                return self.product(factors) if factors[1:] else self.quotient(*parts)
            case "pow":
                return self.power(self.box(parts[0], ATOM), self.box(parts[1]))
            case "dot" if parts[0] is parts[1]:
                return self.power(Fence("‖‖", self.box(parts[0])), _TWO)
            case "dot":
                return _Set(Fence("⟨⟩", self.listed(parts)), ATOM)
            case "sqrt":
                box, level = self.set(parts[0])
                bare = level == ATOM and not isinstance(box, Row)
                return _Set(Root(box if bare else Fence("()", box, linear=True)), RAISED)
            case "exp" if parts[0] is ONE:
                return _Set(Glyph("e", r"\mathrm{e}"), ATOM)
            case "log" | "exp" | "cos" | "sin":
                return self.function("ln" if op == "log" else op, parts[0])
            case "min" | "max":
                return _Set(row(_operator(op), Fence("{}", self.listed(parts))), RAISED)
            case "expect":
                return _Set(row(_EXPECTATION, Fence("[]", self.box(parts[0]))), RAISED)
            case "mean":
                with self.names.binding(term):
                    operator = Scripts(_EXPECTATION, self.box(parts[0]))
                    return _Set(row(operator, Fence("[]", self.box(parts[1]))), RAISED)
            case "if":
                return _Set(Cases(tuple(self.cases(term))), OPEN)
            case _ if op in RANGED:
                return self.ranged(term)
            case _ if op in _FENCES:
                return _Set(Fence(_FENCES[op], self.box(parts[0])), ATOM)
        return _Set(_CONSTANTS[op], ATOM)

    def application(self, term: Term, cost: int = RELATION) -> _Set:
        name = self.names.of(term.head)
        pairs = list(zip(term.head.takes, term.parts, strict=True))
        indices = [self.box(part) for sort, part in pairs if sort is INTEGER]
        arguments = [part for sort, part in pairs if sort is not INTEGER]
        if indices:
            name = name._replace(
                below=joined(COMMA, indices if name.below is None else [name.below, *indices])
            )
        if is_membership(term):
            return _Set(row(self.box(arguments[0]), RELATION_SIGNS["in"]._replace(cost=cost), name), RELATED)
        if arguments:
            return _Set(row(name, Fence("()", self.listed(arguments))), ATOM)
        return _Set(name, ATOM if name.above is None else RAISED)

    def addition(self, terms: Sequence[Term]) -> _Set:
        items = [self.box(terms[0], ADDED)]
        for term in terms[1:]:
            positive = without_minus(term)
            items += [_PLUS, self.box(term, OPEN)] if positive is None else [_MINUS, self.box(positive, OPEN)]
        return _Set(row(*items), ADDED)

    def product(self, factors: Sequence[Term]) -> _Set:
        items: list[Box] = []
        level = MULTIPLIED
        for before, factor, after in zip([None, *factors], factors, [*factors[1:], None], strict=False):
            box, own = self.set(factor)
            swallows = after is not None and (own == OPEN or (own == APPLIED and after.op != factor.op))
            if own < OPEN or swallows:
                box = Fence("()", box)
            elif own == DIVIDED:
                box = Fence("()", box, linear=True)
            elif own == OPEN:
                level = OPEN
            if before is not None:
                items.append(self.between_factors(before, items[-1], factor, box))
                if after is None and before.op == factor.op == "div" and own == DIVIDED:
                    box = self.box(factor)  # (a/b)·c/d reads the same either way
            items.append(box)
        return _Set(row(*items), level)

    def between_factors(self, before: Term, left: Box, factor: Term, right: Box) -> Box:
        first = _first_text(right.body if isinstance(right, Fence) and right.linear else right)
        stacked = isinstance(right, Fence) and right.linear
        # 2 beside 3, or beside a fraction, would read as one number.
        if (first[:1].isdigit() and not stacked) or (stacked and before.op in ("number", "div")):
            return _TIMES
        if factor.op in RANGED or factor.op in ("log", "exp", "cos", "sin", "min", "max", "sqrt"):
            needed = factor.op != "sqrt" or before.op in ("sqrt", "log")
            return Joint(Glyph("", ""), FACTOR) if needed else Row(())
        wordy = any(
            len(text) > 2 or (len(text) == 2 and text.isascii()) for text in (first, _first_text(left))
        )
        if factor.op in ("expect", "mean") or before.op == "sqrt" or (wordy and before.op != "number"):
            return _THIN
        return Row(())

    def quotient(self, top: Term, bottom: Term) -> _Set:
        upper = self.box(top, linear_least=MULTIPLIED)
        return _Set(Quotient(upper, self.box(bottom, linear_least=APPLIED)), DIVIDED)

    def power(self, base: Box, exponent: Box) -> _Set:
        if isinstance(base, Scripts):
            return _Set(base._replace(above=exponent), RAISED)
        return _Set(Scripts(base, above=exponent), RAISED)

    def function(self, name: str, argument: Term) -> _Set:
        box, level = self.set(argument)
        simple = isinstance(box, Glyph | Scripts) and level == ATOM
        if name != "exp" and (simple or (argument.op == "log" and level == APPLIED)):
            return _Set(row(_operator(name), _LINEAR_SPACE, box), APPLIED)
        return _Set(row(_operator(name), Fence("()", box)), RAISED)

    def ranged(self, term: Term) -> _Set:
        variable, body, *limits = term.parts
        lower, upper = map(self.box, limits)
        with self.names.binding(term):
            index, inside = self.box(variable), self.box(body, OPEN)
        if term.op == "sum":
            operator = Scripts(Glyph("∑", r"\sum"), row(index, RELATION_SIGNS["="], lower), upper, large=True)
        else:
            span = joined(RELATION_SIGNS["<="], [lower, index, upper])
            operator = Scripts(_operator(term.op[:3]), span, large=True)
        return _Set(row(operator, _LINEAR_SPACE, inside), OPEN)

    def integral(self, body: Term, variable: Term, lower: Term, upper: Term) -> _Set:
        sign = Scripts(Glyph("∫", r"\int"), self.box(lower), self.box(upper))
        differential = _THIN, Glyph("d", r"\mathrm{d}"), self.box(variable)
        return _Set(row(sign, _LINEAR_SPACE, self.box(body, OPEN), *differential), OPEN)

    def cases(self, term: Term) -> Iterator[tuple[Box, Box]]:
        while term.op == "if":
            condition, value, term = term.parts
            yield self.box(value), row(Words("if "), self.box(condition, CONNECTED))
        yield self.box(term), Words("otherwise")

    def claim(self, term: Term) -> _Set:
        op, parts = term.op, term.parts
        match op:
            case _ if op in RELATIONS:
                return _Set(self.related([term]), RELATED)
            case "and" | "or" if not parts:
                return _Set(Words("true" if op == "and" else "false"), ATOM)
            case "and" if any(part.op == "forall" for part in parts):
                clauses = [self.box(part) for part in flatten(term, "and")]
                return _Set(joined(_CLAUSES, clauses), QUANTIFIED)
            case "and":
                chains = chains_of(flatten(term, "and")) or [[parts[0]]]
                box = joined(_word("and"), [self.related(links) for links in chains])
                return _Set(box, CONNECTED if chains[1:] else RELATED)
            case "or":
                return _Set(joined(_word("or"), [self.box(part, RELATED) for part in parts]), CONNECTED)
            case "not":
                return _Set(row(Words("not "), self.box(parts[0], ATOM)), RELATED)
            case "forall" | "implies":
                return _Set(self.quantified(term, [], [], partial(self.box, least=CONNECTED)), QUANTIFIED)
            case "always":
                return _Set(row(self.box(parts[0], RELATED), _word("on"), Words("every path")), CONNECTED)
            case "known":
                return _Set(self.known(term, "is known"), RELATED)
        limit = self.box(parts[2]) if op == "tends" else _INFINITY
        with self.names.binding(term):
            growing = row(self.box(parts[0]), Glyph("→", r"\to"), _INFINITY)
            operator = Scripts(_operator("lim"), growing, large=True)
            box = row(operator, _LINEAR_SPACE, self.box(parts[1], OPEN), RELATION_SIGNS["="], limit)
        return _Set(box, RELATED)

    def chain(self, claim: Term, links: Sequence[tuple[str, Term]]) -> list[Box]:
        lines: list[Box] = []

        def body(conclusion: Term) -> Box:
            left = self.box(conclusion.parts[0])
            lines.extend(row(RELATION_SIGNS[sign], self.box(right)) for sign, right in links)
            lines[0] = row(left, lines[0])
            return lines.pop()

        last = self.quantified(claim, [], [], body)
        return [*lines, last]

    def related(self, links: Sequence[Term], cost: int = RELATION) -> Box:
        if links[0].op not in RELATIONS:
            return self.box(links[0], RELATED)
        items = [self.box(links[0].parts[0])]
        for link in links:
            items += [RELATION_SIGNS[link.op]._replace(cost=cost), self.box(link.parts[1])]
        return row(*items)

    def quantified(
        self, term: Term, variables: list[Term], conditions: list[Term], set_body: Callable[[Term], Box]
    ) -> Box:
        """The claim, and then its variables: "for 1 <= t <= T and all v with ..."."""
        if term.op == "forall" and term.parts[0] not in variables and not self.shadows(term, conditions):
            with self.names.binding(term):
                return self.quantified(term.parts[1], [*variables, term.parts[0]], conditions, set_body)
        if term.op == "implies":
            return self.quantified(
                term.parts[1], variables, conditions + flatten(term.parts[0], "and"), set_body
            )
        return row(set_body(term), *self.clauses(variables, conditions))

    def clauses(self, variables: list[Term], conditions: list[Term]) -> Iterator[Box]:
        introducing: list[list[Term]] = []
        others: list[list[Term]] = []
        for links in chains_of(strongest(conditions)):
            first = links[0]
            if not links[1:] and first.op in FLIPPED and first.parts[0].op == "number":
                links = [flip(first)]
            subjects = subjects_of(links)
            introduces = any(subject in variables for subject in subjects)
            variables = [variable for variable in variables if variable not in subjects]
            (introducing if introduces else others).append(links)
        ranges = []
        for _, group in groupby(introducing, set_of):
            *members, last = group  # of one set, as in u, v in C
            ranges.append(
                joined(_NAMES, [*(self.box(links[0].parts[-1]) for links in members), self.condition(last)])
            )
        if variables:
            ranges.append(row(Words("all "), joined(_NAMES, [*map(self.box, variables)])))
        if ranges:
            yield from (_word("for", CLAUSE), joined(_word("and"), ranges))
        if others:
            yield _word("with") if ranges else _word("if", CLAUSE)
            yield joined(_word("and"), [self.condition(links, verb=not ranges) for links in others])

    def condition(self, links: Sequence[Term], *, verb: bool = True) -> Box:
        """A line breaks between conditions sooner than inside one."""
        if links[0].op == "known":
            return self.known(links[0], "is known" if verb else "known")
        if is_membership(links[0]):
            return self.application(links[0], FACTOR).box
        return self.related(links, FACTOR)

    def known(self, term: Term, words: str) -> Box:
        return row(self.box(term.parts[0]), _word(f"{words} before sample", FACTOR), self.box(term.parts[1]))

    def shadows(self, binder: Term, conditions: Sequence[Term]) -> bool:
        """Whether an outer condition mentions something else of the bound variable's name."""
        name = binder.parts[0].head.name
        return any(symbol.name == name for condition in conditions for symbol in condition.free)
