"""Claims as quantifier-free problems about real numbers, in SMT-LIB, for Z3.

Whatever is not arithmetic becomes an unknown, with only what is true of it in every case. So `unsat` carries
over to the claims, and a model means nothing.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from checker.terms import CLAIM, INTEGER, RELATIONS, VECTOR, Term

from .fact import require

# Z3 counts this work itself, so verdicts repeat. The clock only stops the rare loop that it does not count.
RESOURCE_LIMIT = 300_000
BACKSTOP_MS = 4_000
_TACTIC = "(then (using-params simplify :elim_and true :blast_distinct true) tseitin-cnf-core nlsat)"
CHECK = f"(check-sat-using (try-for {_TACTIC} {BACKSTOP_MS}))"
_OPERATORS = {
    "add": "+",
    "neg": "-",
    "mul": "*",
    "and": "and true",
    "or": "or false",
    "not": "not",
    "implies": "=>",
}


@cache
def _z3() -> Any:
    import z3  # a run that needs no solver does not pay for loading one

    context = z3.Context()
    return lambda script: z3.Z3_eval_smtlib2_string(context.ref(), script)


@lru_cache(maxsize=1 << 14)
def run(script: str) -> str:
    """Z3's answer to some commands, which leave nothing behind."""
    return str(_z3()(f"(set-option :rlimit {RESOURCE_LIMIT})(push){script}(pop)"))


class Problem:
    """Claims in normal form that are to hold together."""

    def __init__(self, claims: Iterable[Term]) -> None:
        self.names: dict[Term, str] = {}
        self._lines: list[str] = []
        self._texts: dict[Term, str] = {}
        self._inverses: dict[Term, str] = {}
        for claim in claims:
            self._state(self.text(claim))

    @property
    def script(self) -> str:
        return "".join(self._lines)

    def answer(self) -> str:
        return run(self.script + CHECK).strip()

    def is_impossible(self) -> bool:
        return self.answer() == "unsat"

    def _state(self, formula: str) -> None:
        self._lines.append(f"(assert {formula})")

    def _declare(self, sort: str) -> str:
        name = f"x{len(self._lines)}"
        self._lines.append(f"(declare-const {name} {sort})")
        return name

    def text(self, term: Term) -> str:
        if term not in self._texts:
            self._texts[term] = self._translate(term)
        return self._texts[term]

    def _translate(self, term: Term) -> str:
        require(term.sort is not VECTOR, "arithmetic has no vectors")
        op, parts = term.op, term.parts
        if op == "number":
            top = f"{abs(term.head.numerator)}.0"
            size = top if term.sort is INTEGER else f"(/ {top} {term.head.denominator}.0)"
            return size if term.head >= 0 else f"(- {size})"
        if op in _OPERATORS:
            return f"({_OPERATORS[op]} {' '.join(map(self.text, parts))})"
        if op == "div":
            return f"(* {self.text(parts[0])} {self._inverse(parts[1])})"
        if op == "pow" and (n := _whole_exponent(term)):
            return f"(* 1.0{f' {self.text(parts[0])}' * n})"
        if op in RELATIONS:
            left, right = map(self.text, parts)
            if parts[0].sort is parts[1].sort is INTEGER:
                self._state(
                    f"(or (= {left} {right}) (<= (+ {left} 1.0) {right}) (<= (+ {right} 1.0) {left}))"
                )
            return f"({op.replace('!=', 'distinct')} {left} {right})"
        name = self.names[term] = self._declare("Bool" if term.sort is CLAIM else "Real")
        if meaning := self._meaning(term, name):
            self._state(meaning)
        return name

    def _inverse(self, term: Term) -> str:
        if term.op == "mul":
            return f"(* {' '.join(map(self._inverse, term.parts))})"
        if term.op == "pow" and (n := _whole_exponent(term)):
            return f"(* 1.0{f' {self._inverse(term.parts[0])}' * n})"
        if term.op == "number" and term.head:
            return f"(/ 1.0 {self.text(term)})"
        if term not in self._inverses:
            value = self.text(term)
            name = self._inverses[term] = self._declare("Real")
            self._state(f"(or (= {value} 0.0) (= (* {value} {name}) 1.0))")
        return self._inverses[term]

    def _meaning(self, term: Term, x: str) -> str | None:
        if term.op == "dot":
            return f"(>= {x} 0.0)" if term.parts[0] is term.parts[1] else None
        if term.op not in ("sqrt", "abs", "min", "max", "floor", "ceiling", "if"):
            return None
        a, *others = parts = [self.text(part) for part in term.parts]
        match term.op:
            case "sqrt":
                return f"(and (>= {x} 0.0) (or (< {a} 0.0) (= (* {x} {x}) {a})))"
            case "abs":
                return f"(and (>= {x} 0.0) (or (= {x} {a}) (= {x} (- {a}))))"
            case "floor":
                return f"(and (<= {x} {a}) (< {a} (+ {x} 1.0)))"
            case "ceiling":
                return f"(and (>= {x} {a}) (> {a} (- {x} 1.0)))"
            case "if":
                return f"(and (=> {a} (= {x} {others[0]})) (or {a} (= {x} {others[1]})))"
        bounds = " ".join(f"({'<=' if term.op == 'min' else '>='} {x} {part})" for part in parts)
        return f"(and {bounds} (or {' '.join(f'(= {x} {part})' for part in parts)}))"


def _whole_exponent(power: Term) -> int:
    exponent = power.parts[1]
    return max(exponent.head, 0) if exponent.op == "number" and exponent.sort is INTEGER else 0
