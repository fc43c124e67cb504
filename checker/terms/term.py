"""Terms: immutable sympy expressions that keep the author's order and grouping.

Equal terms are one object, so they compare and hash by identity. That makes the order of a *set* of
terms differ between runs: keep them in dicts or lists, or sort them by `rank`.
"""

from __future__ import annotations

import weakref
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import count
from typing import Any, NamedTuple, NoReturn

import sympy
from sympy.logic.boolalg import Boolean

from .sorts import (
    BINDERS,
    CLAIM,
    INTEGER,
    MODAL,
    RELATIONS,
    SAMPLE,
    SCALAR,
    VECTOR,
    InputError,
    Sort,
    require,
    result_sort,
)

Rational = int | Fraction


class Lambda(NamedTuple):
    """What a symbol stands for. A variable's has no parameters."""

    parameters: tuple[Symbol, ...]
    body: Term

    def __call__(self, *arguments: Term) -> Term:
        pairs = zip(self.parameters, arguments, strict=True)
        return substitute(self.body, {p: Lambda((), a) for p, a in pairs})


@dataclass(frozen=True, eq=False)
class Symbol:
    """A variable, sequence, function or set. Two symbols are never the same merely by name."""

    name: str
    sort: Sort
    takes: tuple[Sort, ...] = ()
    random: bool = False
    start: int | None = None  # a random sequence whose term at this index is not random
    meaning: Lambda | None = field(default=None, repr=False)  # set for an abbreviation
    latex: str | None = None

    def __post_init__(self) -> None:
        if self.sort is INTEGER and (self.random or self.takes) and not self.meaning:
            raise InputError(f"{self.name}: an integer can be neither random nor a function")

    @property
    def is_samples(self) -> bool:
        """Whether this is the sequence of independent, identically distributed samples."""
        return self.sort is SAMPLE and self.takes == (INTEGER,) and self.random and self.start is None

    def fresh(self) -> Symbol:
        return replace(self)

    def __call__(self, *arguments: object) -> Term:
        return make("apply", *map(lift, arguments), head=self)

    def __getitem__(self, index: object) -> Any:
        """`x[t]` for a sequence, and `f[t](v)` for a sequence of functions."""
        indices = index if isinstance(index, tuple) else (index,)
        return partial(self, *indices) if len(indices) < len(self.takes) else self(*indices)

    __iter__ = None  # or Python would iterate through x[0], x[1], ... for ever


def _operator(op: str, *, swapped: bool = False) -> Callable[[Term, object], Term]:
    def method(self: Term, other: object) -> Term:
        if getattr(other, "_op_priority", 0) > self._op_priority:
            return NotImplemented  # type: ignore[no-any-return]
        left, right = (lift(other), self) if swapped else (self, lift(other))
        if op == "sub":
            return left + make("neg", right)
        if op == "add" and left is ZERO and right.sort is VECTOR:  # Python's sum() starts from 0
            return right
        if op == "mul" and other is sympy.S.One:  # sympy multiplies whatever it holds by 1
            return self
        if op in ("add", "mul") and left.op == op:
            return make(op, *left.parts, right)
        return make(op, left, right)

    return method


class Term(sympy.Expr):
    """An operator applied to parts. `sorts.py` lists the operators.

    Two more carry a `head`: "number" (an int or Fraction) and "apply" (a Symbol; a variable has no parts).
    """

    op: str
    parts: tuple[Term, ...]
    head: Any
    sort: Sort
    free: frozenset[Symbol]  # function symbols included
    random: bool  # whether the value may depend on the sample path
    rank: int  # an arbitrary order that is the same in every run
    order: tuple[int, int]  # the rank, with ties between namesakes broken by age
    unfolded: Term | None  # for an abbreviation, what it stands for

    _op_priority = 100.0
    is_commutative = True
    is_number = False
    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__

    __add__, __radd__ = _operator("add"), _operator("add", swapped=True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", swapped=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", swapped=True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", swapped=True)
    __pow__, __rpow__ = _operator("pow"), _operator("pow", swapped=True)
    __le__, __lt__, __ge__, __gt__ = _operator("<="), _operator("<"), _operator(">="), _operator(">")
    __and__, __or__, __matmul__ = _operator("and"), _operator("or"), _operator("dot")

    def __neg__(self) -> Term:
        return make("neg", self)

    def __abs__(self) -> Term:
        return make("abs", self)

    def __floordiv__(self, other: object) -> Term:
        return make("floor", self / other)

    def __mod__(self, other: object) -> Term:
        return self - lift(other) * (self // other)

    def __rfloordiv__(self, other: object) -> Term:
        return lift(other) // self

    def __rmod__(self, other: object) -> Term:
        return lift(other) % self

    def __invert__(self) -> Term:
        return make("not", self)

    def __xor__(self, other: object) -> NoReturn:
        raise InputError("write a power with **, not ^")

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):  # sympy keeps its own caches under such names
            raise AttributeError("terms are immutable")
        object.__setattr__(self, name, value)

    def __copy__(self, memo: object = None) -> Term:
        return self

    __deepcopy__ = __copy__

    @property
    def is_variable(self) -> bool:
        return self.op == "apply" and not self.parts and self.unfolded is None

    @cached_property
    def modal(self) -> frozenset[Symbol]:
        """The free symbols that stand under E, or under another operator that sees every path."""
        if self.unfolded is not None:
            return self.unfolded.modal
        if self.op in MODAL:
            return self.free
        return self.free & frozenset().union(*(part.modal for part in self.parts))

    def walk(self) -> Iterator[Term]:
        """Each distinct subterm once, outermost first, looking through abbreviations."""
        seen, stack = set(), [self]
        while stack:
            term = stack.pop()
            if term not in seen:
                seen.add(term)
                yield term
                stack.extend(reversed(term.parts) if term.unfolded is None else [term.unfolded])

    def with_parts(self, *parts: object) -> Term:
        return make(self.op, *map(lift, parts), head=self.head)

    def at(self, value: Term) -> Term:
        """The body of a binder, with `value` for its variable."""
        return put(self.parts[1], self.parts[0], value)

    def subs(self, old: Any, new: object = None) -> Term:
        """Put values for variables, never capturing one. `subs(eta[t], value)` replaces all of eta."""
        return substitute(self, bindings(dict(old) if new is None else {old: new}))

    # What sympy needs in order to hold a term inside its own expressions.
    func = property(lambda self: self.with_parts)
    _diff_wrt = property(lambda self: self.is_variable)
    free_symbols = property(lambda self: {s() for s in self.free if not s.takes})

    def extract_multiplicatively(self, factor: object) -> None:
        return None

    def _hashable_content(self) -> tuple[int, int]:
        return self.order

    def sort_key(self, order: object = None) -> tuple[object, ...]:
        return self.class_key(), (1, (str(self.rank),)), sympy.S.One.sort_key(), sympy.S.One

    def _sympystr(self, printer: object = None) -> str:
        from checker.notation import text

        return text(self)

    __str__ = __repr__ = _sympystr

    def _latex(self, printer: object = None) -> str:
        from checker.notation import latex

        return latex(self)

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self._latex()}$"


class Claim(Term, Boolean):
    """A term that is true or false. Only the kernel can say which."""

    # What sympy's Min and Piecewise ask of a condition.
    is_Relational = property(lambda self: self.op in RELATIONS)
    canonical = property(lambda self: Held(self))

    def __bool__(self) -> NoReturn:
        raise InputError(
            "a claim has no Python truth value: write (a <= b) & (b <= c) for a <= b <= c, "
            "& and | for 'and' and 'or', and Min, Max or Piecewise for min, max or 'if'"
        )


class Held(Boolean):
    """Hides a condition from sympy's Piecewise, which would rearrange it without end."""

    canonical = property(lambda self: self)
    negated = property(lambda self: Held(~self.claim))

    def __new__(cls, claim: Term) -> Any:
        held = super().__new__(cls)
        held.claim = claim
        return held

    def _hashable_content(self) -> tuple[Term]:
        return (self.claim,)


_terms: dict[object, weakref.ref[Term]] = {}  # a WeakValueDictionary would double the cost of a term
_ages = count()


def make(op: str, *parts: Term, head: Any = None) -> Term:
    """The only constructor of terms. It checks sorts and evaluates nothing."""
    key = (op, head, parts)
    if (known := _terms.get(key)) is not None and (term := known()) is not None:
        return term
    sorts = tuple([part.sort for part in parts])
    free: frozenset[Symbol] = frozenset().union(*[part.free for part in parts])
    random = op not in MODAL and True in [part.random for part in parts]
    unfolded, label = None, op
    if op == "number":
        if type(head) not in (int, Fraction) or parts:
            raise InputError(f"{head!r} is not an exact number")
        head = int(head) if head.denominator == 1 else head
        sort, label = INTEGER if head.denominator == 1 else SCALAR, f"{head.numerator:x}/{head.denominator:x}"
    elif op == "apply":
        require(head.name, head.takes, sorts)
        sort, label = head.sort, head.name
        if head.meaning:
            unfolded = _unfolded(head, parts)
            sort, free, random = unfolded.sort, free | unfolded.free, unfolded.random
        else:
            at_start = len(parts) == 1 and parts[0].op == "number" and parts[0].head == head.start
            free, random = free | {head}, random or (head.random and not at_start)
    else:
        sort = result_sort(op, sorts)
        if op == "pow" and sorts == (INTEGER, INTEGER) and parts[1].op == "number" and parts[1].head >= 0:
            sort = INTEGER
        if sort is INTEGER and random:  # so an index or a limit is never random
            sort = SCALAR
        if op in BINDERS:
            variable, body, *outside = parts
            if not variable.is_variable or (variable.random and op != "forall"):
                raise InputError(f"'{op}' must range over a plain variable that is not random")
            free = (body.free - variable.free).union(*[part.free for part in outside])
    created: Term = object.__new__(Claim if sort is CLAIM else Term)
    for slot, value in ("_args", parts), ("_mhash", None), ("_assumptions", created.default_assumptions):
        object.__setattr__(created, slot, value)  # as sympy's own constructor does
    rank = hash((zlib.crc32(label.encode()), *[part.rank for part in parts]))
    created.__dict__.update(op=op, parts=parts, head=head, sort=sort, free=free, random=random)
    created.__dict__.update(rank=rank, order=(rank, next(_ages)), unfolded=unfolded)
    _terms[key] = weakref.ref(created, partial(_terms.pop, key))
    return created


def _unfolded(abbreviation: Any, arguments: Sequence[Term]) -> Term:
    meaning: Lambda = abbreviation.meaning
    for parameter, argument in zip(meaning.parameters, arguments, strict=True):
        if argument.random and not parameter.random and parameter in meaning.body.modal:
            raise InputError(
                f"{abbreviation.name} has {parameter.name} under E, which would average a random "
                "argument too; "
                f"to average over one sample with {parameter.name} held fixed, define it with mean(xi, ...)"
            )
    return meaning(*arguments)


def number(value: Rational) -> Term:
    return make("number", head=value)


ZERO, ONE = number(0), number(1)
TRUE, FALSE = make("and"), make("or")


def lift(value: object) -> Term:
    """A term for whatever the author typed: a term, a Python number or a sympy expression."""
    if isinstance(value, Term):
        return value
    if type(value) is int or type(value) is Fraction:
        return number(value)
    from .foreign import read

    return read(value)


def substitute(term: Term, values: Mapping[Symbol, Lambda]) -> Term:
    """Replace free symbols, all at once. A binder is renamed where it would capture."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if term.free.isdisjoint(values):
            return term
        if term not in done:
            done[term] = rebuild(term)
        return done[term]

    def rebuild(term: Term) -> Term:
        if term.op in BINDERS:
            variable, body, *outside = term.parts
            inner = {s: value for s, value in values.items() if s is not variable.head and s in body.free}
            if any(variable.head in v.body.free.difference(v.parameters) for v in inner.values()):
                captured, variable = variable.head, variable.head.fresh()()
                inner[captured] = Lambda((), variable)
            return make(term.op, variable, substitute(body, inner), *map(visit, outside))
        if term.op == "apply" and term.head in values:
            arguments = list(map(visit, term.parts))
            require(term.head.name, term.head.takes, [argument.sort for argument in arguments])
            return values[term.head](*arguments)
        if term.unfolded is not None:
            parameters, body = term.head.meaning
            if not body.free.difference(parameters).isdisjoint(values):  # the name no longer fits
                return visit(term.unfolded)
        return make(term.op, *map(visit, term.parts), head=term.head)

    return visit(term)


def put(term: Term, variable: Term, value: Term) -> Term:
    return term if variable is value else substitute(term, {variable.head: Lambda((), value)})


def bindings(pairs: Mapping[Any, object]) -> dict[Symbol, Lambda]:
    """Read {v: value, eta[t]: value} as a substitution."""
    values = {}
    for pattern, value in pairs.items():
        pattern = lift(pattern)
        parts: Sequence[Term] = pattern.parts
        plain = all(part.is_variable for part in parts) and len(set(parts)) == len(parts)
        if pattern.op != "apply" or pattern.unfolded is not None or not plain:
            raise InputError(
                f"cannot substitute for {pattern}: give a variable, or a sequence such as eta[t]"
            )
        values[pattern.head] = Lambda(tuple(part.head for part in parts), lift(value))
        require(f"a value for {pattern.head.name}", [pattern.head.sort], [values[pattern.head].body.sort])
    return values
