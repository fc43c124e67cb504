"""Terms as text that `sympy.sympify` reads."""

from __future__ import annotations

import builtins
import keyword

import sympy

from checker.terms import ORDERS, Term

from .core.special import BETA, HURWITZ_ZETA, INFINITY, INTEGRAL, ZETA

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_NAMES = {
    "abs": "Abs", "min": "Min", "max": "Max", "=": "Eq", "!=": "Ne", "and": "And", "or": "Or", "not": "Not",
    "implies": "Implies", ZETA: "zeta", HURWITZ_ZETA: "zeta", BETA: "beta",
}  # fmt: skip


def plain(term: Term, context: int = _SUM) -> str:
    text, tightness = _written(term)
    return text if tightness >= context else f"({text})"


def _written(term: Term) -> tuple[str, int]:
    match term.op, term.parts:
        case "number", ():
            return str(term.head), _SUM if term.head < 0 else _PRODUCT if term.head.denominator > 1 else _ATOM
        case "pi", ():
            return "pi", _ATOM
        case "apply", ():
            return "oo" if term.head is INFINITY else _name(term.head.name), _ATOM
        case "add", (first, *others):
            signed = (
                f" - {plain(p.parts[0], _PRODUCT)}" if p.op == "neg" else f" + {plain(p, _PRODUCT)}"
                for p in others
            )
            return plain(first) + "".join(signed), _SUM
        case "neg", (part,):
            return f"-{plain(part, _PRODUCT)}", _SUM
        case "mul", (first, *others):
            return "*".join([plain(first, _PRODUCT), *(plain(part, _POWER) for part in others)]), _PRODUCT
        case "div", (top, bottom):
            return f"{plain(top, _PRODUCT)}/{plain(bottom, _POWER)}", _PRODUCT
        case "pow", (base, exponent):
            return f"{plain(base, _ATOM)}**{plain(exponent, _ATOM)}", _POWER
        case op, (left, right) if op in ORDERS:
            return f"{plain(left)} {op} {plain(right)}", _SUM
        case "if", _:
            return f"Piecewise({_cases(term)})", _ATOM
        case "sum", (index, body, lower, upper):
            return f"Sum({plain(body)}, ({plain(index)}, {plain(lower)}, {plain(upper)}))", _ATOM
        case "apply", (body, *limits) if term.head is INTEGRAL:
            return f"Integral({plain(body)}, ({', '.join(map(plain, limits))}))", _ATOM
    name = _NAMES.get(term.head or term.op) or (term.head.name if term.head else term.op)
    return f"{name}({', '.join(map(plain, term.parts))})", _ATOM


def _cases(term: Term) -> str:
    if term.op != "if":
        return f"({plain(term)}, True)"
    condition, chosen, otherwise = term.parts
    return f"({plain(chosen)}, {plain(condition)}), {_cases(otherwise)}"


def _name(name: str) -> str:
    """sympify would take beta, E or lambda for something else."""
    taken = name in sympy.__all__ or keyword.iskeyword(name) or hasattr(builtins, name)
    return f"Symbol({name!r})" if taken or not name.isidentifier() else name
