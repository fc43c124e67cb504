"""Reads a schedule and its conditions from text. Nothing is evaluated, and names come from one table."""

from __future__ import annotations

import ast
import keyword
import operator
import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction

from checker import terms
from checker.terms import CLAIM, INTEGER, SCALAR, And, InputError, Or, Symbol, Term, floor, log, make, number

from .core.facts import Facts
from .core.outcomes import Undecided
from .question import Question

LONGEST_TEXT, LARGEST_EXPONENT = 1_000, 1_000
_SPELLINGS = {"^": "**", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*", "×": "*", "²": "**2"}
_LOGIC = ("and", "or", "not", "if", "else", "True")
_ESCAPE = "_keyword_"


def _logarithm(argument: Term, base: Term | None = None) -> Term:
    return log(argument) if base is None else log(argument) / log(base)


def _remainder(top: Term, bottom: Term) -> Term:
    return top - bottom * floor(top / bottom)


_FUNCTIONS: dict[str, Callable[..., Term]] = {
    "sqrt": terms.sqrt, "exp": terms.exp, "cos": terms.cos, "sin": terms.sin, "abs": terms.Abs,
    "log": _logarithm, "ln": log, "log2": lambda a: log(a) / log(2), "log10": lambda a: log(a) / log(10),
    "floor": floor, "ceil": terms.ceiling, "ceiling": terms.ceiling, "min": terms.Min, "max": terms.Max,
    "pow": operator.pow, "rational": operator.truediv, "mod": _remainder,
    "eq": terms.Eq, "ne": terms.Ne, "and": And, "or": Or, "not": terms.Not,
}  # fmt: skip
_OPERATORS: dict[type[ast.AST], Callable[..., Term]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Pow: operator.pow, ast.Mod: _remainder, ast.FloorDiv: lambda a, b: floor(a / b),
    ast.BitAnd: And, ast.BitOr: Or, ast.And: And, ast.Or: Or, ast.Not: terms.Not, ast.Invert: terms.Not,
    ast.USub: operator.neg, ast.UAdd: lambda a: a,
}  # fmt: skip
_RELATIONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "=", ast.NotEq: "!="}


def parse(question: Question, schedule: str, where: Sequence[str]) -> tuple[Term, list[Term]]:
    """The schedule, and the conditions. A new name is positive unless a condition mentions it."""
    reader = _Reader(question)
    value = reader.read(_right_side(question, schedule))
    if value.sort is CLAIM:
        raise InputError(f"the schedule {schedule!r} is a condition, not a step size")
    new = list(reader.new.values())
    conditions = [reader.read(re.sub(r"(?<![<>=!])=(?!=)", "==", text)) for text in where]
    for text, condition in zip(where, conditions, strict=True):
        if condition.sort is not CLAIM:
            raise InputError(f"{text!r} is not a condition; write one such as 'p > 0'")
    unmentioned = [name for name in new if not any(name.head in condition.free for condition in conditions)]
    return value, [*(name > 0 for name in unmentioned), *conditions]


def _right_side(question: Question, text: str) -> str:
    name = question.sequence.head.name
    found = re.fullmatch(r"([^<>=!]*)=(?!=)(.*)", text, re.DOTALL)
    if found is None:
        return text
    index = "|".join(
        ["t", *(re.escape(part.head.name) for part in question.sequence.parts if part.is_variable)]
    )
    left = "".join(_spelled(found[1]).split())
    if not re.fullmatch(rf"{re.escape(_spelled(name))}(_({index})|\[({index})\]|\(({index})\))?", left):
        raise InputError(f"the step size is called {name}, not {found[1].strip()!r}: write '{name} = ...'")
    return found[2]


def _spelled(text: str) -> str:
    """In ASCII, with a Greek letter under its name."""

    def spell(character: str) -> str:
        letter = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, ""))
        if letter is None:
            return _SPELLINGS.get(character, character)
        name = letter[2].lower().replace("lamda", "lambda")
        return name if letter[1] == "SMALL" else name.capitalize()

    return "".join(map(spell, text))


class _Reader:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._source = ""
        self.new: dict[str, Term] = {}

    def read(self, text: str) -> Term:
        if len(text) > LONGEST_TEXT:
            raise InputError(f"a schedule or a condition may have at most {LONGEST_TEXT} characters")

        def escape(word: re.Match[str]) -> str:
            return _ESCAPE + word[0] if keyword.iskeyword(word[0]) and word[0] not in _LOGIC else word[0]

        self._source = re.sub(r"\b[A-Za-z]+\b", escape, " ".join(_spelled(text).split()))
        try:
            return self._term(ast.parse(self._source, mode="eval").body)
        except InputError as error:
            cause = str(error)
        except (SyntaxError, ValueError) as error:
            cause = getattr(error, "msg", str(error)) if self._source else "it is empty"
            if re.search(r"\b\d+ ?[A-Za-z(]|[\w)] [\w(]|\)[\w(]", self._source):
                cause += "; write each product with *"
        except (RecursionError, MemoryError):
            cause = "it is nested too deeply"
        raise InputError(f"cannot read {text.strip()!r}: {cause}")

    def _text(self, node: ast.AST) -> str:
        return (ast.get_source_segment(self._source, node) or "").replace(_ESCAPE, "")

    def _term(self, node: ast.AST) -> Term:
        match node:
            case ast.Constant(value=value) if type(value) is int:
                return number(value)
            case ast.Constant(value=float()) if not re.search(r"[eE][-+]?0*[1-9]\d\d", self._text(node)):
                return number(Fraction(self._text(node)))
            case ast.Name(id=name):
                return self._name(name.removeprefix(_ESCAPE))
            case ast.UnaryOp(op=op, operand=operand):
                return _OPERATORS[type(op)](self._term(operand))
            case ast.BinOp(op=op, left=left, right=right) if type(op) in _OPERATORS:
                return _checked(_OPERATORS[type(op)](self._term(left), self._term(right)))
            case ast.BoolOp(op=op, values=values):
                return _OPERATORS[type(op)](*map(self._term, values))
            case ast.Compare(left=left, ops=ops, comparators=others) if all(
                type(op) in _RELATIONS for op in ops
            ):
                sides = [self._term(side) for side in (left, *others)]
                return And(*(make(_RELATIONS[type(op)], *sides[k : k + 2]) for k, op in enumerate(ops)))
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return make("if", *map(self._term, (test, body, otherwise)))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self._call(name, arguments)
        raise InputError(f"{self._text(node)!r} has no meaning in a schedule")

    def _call(self, name: str, arguments: list[ast.expr]) -> Term:
        if name.lower() == "piecewise":
            cases = [case.elts for case in arguments if isinstance(case, ast.Tuple) and len(case.elts) == 2]
            if not cases or len(cases) < len(arguments) or self._text(cases[-1][1]) != "True":
                raise InputError("write Piecewise((value, condition), ..., (value, True))")
            earlier = [(self._term(value), self._term(condition)) for value, condition in cases[:-1]]
            return terms.Piecewise(*earlier, (self._term(cases[-1][0]), True))
        if name.lower() not in _FUNCTIONS:
            known = ", ".join(known for known in _FUNCTIONS if known not in ("eq", "ne", *_LOGIC))
            raise InputError(
                f"{name} is not a function; a product needs *, and the functions are {known}, Piecewise"
            )
        values = [self._term(argument) for argument in arguments]
        try:
            return _checked(_FUNCTIONS[name.lower()](*values))
        except TypeError:
            raise InputError(f"{name} does not take {len(values)} arguments") from None

    def _name(self, name: str) -> Term:
        sequence, horizon = self._question.sequence, self._question.horizon
        declared = self._question.symbols.get(name)
        if name == sequence.head.name:
            raise InputError(f"{name} cannot be given in terms of itself")
        if name == "t" and sequence.parts and declared is not horizon.head:
            return sequence.parts[0]
        if declared is not None and not declared.takes and SCALAR.accepts(declared.sort):
            return declared()
        if name in ("pi", "T"):
            return terms.pi if name == "pi" else horizon
        if name in ("oo", "inf", "nan", "False", "None") or name in _FUNCTIONS:
            raise InputError(f"{name} cannot be the name of a constant")
        return self.new.setdefault(name, Symbol(name, INTEGER if name == "t" else SCALAR)())


def _checked(term: Term) -> Term:
    """Refuses a tower of powers before anything tries to work it out."""
    if term.op == "pow" and not term.parts[1].free:
        facts = Facts()
        try:
            ends = facts.enclosure(facts.form(term.parts[1]))
            if not term.free:
                facts.form(term)
        except Undecided as undecided:
            raise InputError("".join(map(str, undecided.reason))) from None
        if ends is None or max(-ends[0], ends[1]) > LARGEST_EXPONENT:
            raise InputError(f"an exponent must be a real number no larger than {LARGEST_EXPONENT}")
    return term
