"""Reads a schedule and its conditions from text. Nothing is evaluated, and names come from one table."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from checker import terms
from checker.terms import (
    CLAIM,
    INTEGER,
    ONE,
    SCALAR,
    And,
    InputError,
    Or,
    Symbol,
    Term,
    between,
    floor,
    log,
    make,
    number,
)

from .core.facts import Facts
from .core.outcomes import Undecided
from .question import Question
from .spelling import ESCAPE, as_python, spelled

LONGEST_TEXT, LARGEST_EXPONENT = 1_000, 1_000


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
    for text in (schedule, *where):
        if len(text) > LONGEST_TEXT:
            raise InputError(f"a schedule or a condition may have at most {LONGEST_TEXT} characters")
    index, right = _sides(question, schedule)
    reader = _Reader(question, index)
    value = reader.read(right)
    if value.sort is CLAIM:
        raise InputError(f"the schedule {schedule!r} is a condition, not a step size")
    new = list(reader.new.values())
    conditions = [reader.read(text) for text in where]
    for text, condition in zip(where, conditions, strict=True):
        if condition.sort is not CLAIM:
            raise InputError(f"{text!r} is not a condition; write one such as 'p > 0'")
    unmentioned = [name for name in new if not any(name.head in condition.free for condition in conditions)]
    return value, [*(name > 0 for name in unmentioned), *conditions]


def _sides(question: Question, text: str) -> tuple[str, str]:
    """The name of the index, and the right side."""
    name = question.sequence.head.name
    found = re.fullmatch(r"\s*\\?(\w+(?:\{\w+\}|\[\w+\]|\([\w, ]+\))?)\s*:?=(?!=)(.*)", text, re.DOTALL)
    if found is None:
        return "t", text
    left = re.fullmatch(
        rf"{re.escape(spelled(name))}(?:_([a-z])|_\{{([a-z])\}}|\[([a-z])\]|\(([a-z])(?:,T)?\))?",
        "".join(spelled(found[1]).split()),
    )
    if left is None:
        raise InputError(f"the step size is called {name}, not {found[1]!r}: write '{name} = ...'")
    return next(filter(None, left.groups()), "t"), found[2]


class _Reader:
    def __init__(self, question: Question, index: str) -> None:
        self._question, self._index = question, index
        self._source = ""
        self.new: dict[str, Term] = {}

    def read(self, text: str) -> Term:
        self._source = as_python(text)
        try:
            tree = ast.parse(self._source, mode="eval").body
            if (
                isinstance(tree, ast.Tuple)
                and tree.elts
                and all(isinstance(e, ast.Compare) for e in tree.elts)
            ):
                return And(*map(self._term, tree.elts))
            return self._term(tree)
        except InputError as error:
            cause = str(error)
        except (SyntaxError, ValueError) as error:
            cause = getattr(error, "msg", str(error)) if self._source else "it is empty"
            if "\\" in text:
                cause = "write it as in Python, not in LaTeX"
            elif re.search(r"\b\d+ ?[A-Za-z(]|[\w)] [\w(]|\)[\w(]", self._source):
                cause += "; write each product with *"
        except (RecursionError, MemoryError):
            cause = "it is nested too deeply"
        raise InputError(f"cannot read {text.strip()!r}: {cause}")

    def _text(self, node: ast.AST) -> str:
        return (ast.get_source_segment(self._source, node) or "").replace(ESCAPE, "")

    def _term(self, node: ast.AST) -> Term:
        match node:
            case ast.Constant(value=value) if type(value) is int:
                return number(value)
            case ast.Constant(value=float()) if not re.search(r"[eE][-+]?0*[1-9]\d\d", self._text(node)):
                return number(Fraction(self._text(node)))
            case ast.Name(id=name):
                return self._name(name.removeprefix(ESCAPE))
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
                return (
                    self._piecewise(arguments) if name.lower() == "piecewise" else self._call(name, arguments)
                )
        raise InputError(f"{self._text(node)!r} has no meaning in a schedule")

    def _piecewise(self, arguments: list[ast.expr]) -> Term:
        pairs = [pair.elts for pair in arguments if isinstance(pair, ast.Tuple) and len(pair.elts) == 2]
        if not pairs or len(pairs) < len(arguments):
            raise InputError("write Piecewise((value, condition), ..., (value, True))")
        *earlier, (last, condition) = pairs
        cases = [(self._term(value), self._term(case)) for value, case in earlier]
        if self._text(condition).lower() not in ("true", "otherwise"):
            horizon, covered = self._question.horizon, Or(*(case for _, case in cases), self._term(condition))
            in_range = [between(index, ONE, horizon) for index in self._question.sequence.parts]
            if not Facts().assuming(horizon >= 1, *in_range).proves(covered):
                raise InputError("the pieces may not cover every step; end them with (value, True)")
        return terms.Piecewise(*cases, (self._term(last), True))

    def _call(self, name: str, arguments: list[ast.expr]) -> Term:
        if name.lower() not in _FUNCTIONS:
            known = ", ".join(known for known in _FUNCTIONS if known not in ("eq", "ne", "and", "or", "not"))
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
        if name in ("t", self._index) and sequence.parts and declared is not horizon.head:
            return sequence.parts[0]
        if declared is not None and self._is_scalar(declared):
            return declared()
        if name in ("pi", "T"):
            return terms.pi if name == "pi" else horizon
        if name in ("oo", "inf", "nan", "False", "None") or name in _FUNCTIONS:
            raise InputError(f"{name} cannot be the name of a constant")
        return self.new.setdefault(name, Symbol(name, INTEGER if name == "t" else SCALAR)())

    def _is_scalar(self, declared: Symbol) -> bool:
        """The index of some other sum in the proof has no value in a schedule, so its name is free."""
        sequence, claim = self._question.sequence, self._question.bound.claim
        if declared.takes or declared.sort is not INTEGER or not sequence.parts or claim is None:
            return not declared.takes and SCALAR.accepts(declared.sort)
        return declared in sequence.free | claim.free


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
