"""Putting equals for equals throughout a claim: cited equations, the tower rule, and decided choices."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from checker import kernel
from checker.kernel import Fact, Refused, canonical
from checker.terms import BINDERS, MODAL, SAMPLE, Eq, InputError, Term, between, make

from .context import Context, Stuck
from .rules import mean_of, sum_of
from .schemas import Schema
from .shapes import SPARE, is_closed, operators, same_value, subterms

Equations = Callable[[Term], Sequence[Fact]]
MAX_ROUNDS = 12


@dataclass(frozen=True)
class Rewritten:
    """A claim, what it became, and the equivalences in between. The kernel replays them only on demand."""

    original: Term
    claim: Term
    steps: tuple[Fact, ...] = ()

    def by(self, equations: Equations, once: bool = False) -> Rewritten:
        claim, steps = self.claim, self.steps
        for _ in range(1 if once else MAX_ROUNDS):
            if not (found := equations(canonical(claim))):
                break
            step = kernel.equate(canonical(claim), found)
            before, claim = step.claim.parts[0].parts
            steps += (step,)
            if canonical(claim) is before:
                break
        return Rewritten(self.original, claim, steps)

    def forward(self, context: Context, fact: Fact) -> Fact:
        for step in self.steps:
            fact = _through(context, kernel.conjuncts(step)[0], fact)
        return fact

    def backward(self, context: Context, fact: Fact) -> Fact:
        for step in reversed(self.steps):
            fact = _through(context, kernel.conjuncts(step)[1], fact)
        return kernel.restate(fact, self.original, context.need)


def _through(context: Context, implication: Fact, fact: Fact) -> Fact:
    return kernel.detach(implication, kernel.restate(fact, implication.claim.parts[0], context.need))


class Rewriter:
    """Finds the equations that apply to a term in normal form."""

    def __init__(self, context: Context, rules: Sequence[Schema], tower: bool) -> None:
        self.context, self.rules, self.tower = context, rules, tower
        self._subjects = [rule.subject.free - rule.symbols for rule in rules if rule.subject is not None]
        self._found: dict[Term, tuple[Fact, ...]] = {}

    def __call__(self, term: Term) -> tuple[Fact, ...]:
        if term not in self._found:
            self._found[term] = tuple(dict.fromkeys(self._equations(term))) if self._may_change(term) else ()
            self.context.trail.spend(len(self._found[term]) // 4)
        return self._found[term]

    def _may_change(self, term: Term) -> bool:
        return (
            any(symbols <= term.free for symbols in self._subjects)
            or not operators(term).isdisjoint(("if", "min", "max", "abs"))
            or (self.tower and any(symbol.is_samples for symbol in term.free))
        )

    def _equations(self, term: Term) -> Sequence[Fact]:
        closed = is_closed(term)
        if closed and (equation := next(self._at_top(term), None)):
            return [equation]
        inside = [equation for part in term.parts[term.op in BINDERS :] for equation in self(part)]
        if term.op in MODAL:
            inside = [e for e in inside if not any(hypothesis.random for hypothesis in e.hypotheses)]
        if closed and not inside:
            with suppress(Stuck, Refused):
                if term.op in ("sum", "mean"):
                    return self._under_binder(term)
                if term.op == "expect" and self.tower:
                    return average_last_sample(self.context, term)
        return inside

    def _at_top(self, term: Term) -> Iterator[Fact]:
        context = self.context
        for rule in self.rules:
            if rule.subject is not None and rule.subject.head is term.head:
                for binding in rule.solving(rule.subject, term):
                    try:
                        equation = rule.instance(binding, context.need)
                        yield rewritten_from(context, term, equation)
                    except Stuck as stuck:
                        if rule.subject.parts and binding == {v: v for v in binding}:
                            context.trail.missing.append((context, stuck.claim))
                    except (Refused, InputError):
                        continue
        if term.op == "if":
            for branch in kernel.conjuncts(kernel.branches(term)):
                with suppress(Stuck):
                    yield context.met(branch)
        elif term.op in ("min", "max", "abs"):
            for value in (*term.parts, -term.parts[0]) if term.op == "abs" else term.parts:
                if value.sort is term.sort and (choice := context.routine(Eq(term, value))):
                    yield choice

    def _under_binder(self, binder: Term) -> Sequence[Fact]:
        variable = self.context.unused(SPARE[binder.parts[0].sort], binder)
        limits, body = binder.parts[2:], binder.at(variable)
        inner = self.context.assuming(between(variable, *limits)) if limits else self.context
        equations = Rewriter(inner, [rule for rule in self.rules if not rule.recurs_in_a_sum], self.tower)(
            canonical(body)
        )
        if not equations:
            return []
        pointwise = kernel.equate(canonical(body), equations)
        whole = sum_of(pointwise, variable, *limits) if limits else mean_of(pointwise, variable)
        return [rewritten_from(self.context, binder, whole)]


def put_in(term: Term, equations: Equations) -> Term:
    """The normal form of a term that is no claim, with the equations put in."""
    for _ in range(MAX_ROUNDS):
        if found := equations(term := canonical(term)):
            term = kernel.equate(term, found).claim.parts[1]
    return canonical(term)


def rewritten_from(context: Context, term: Term, equation: Fact) -> Fact:
    """The equation with `term` itself on its left, in place of another way to write it."""
    left = equation.claim.parts[0]
    if canonical(left) is not term and same_value(term, canonical(left)):
        return kernel.transitive(
            context.with_arguments(term, canonical(left)), rewritten_from(context, canonical(left), equation)
        )
    return (
        equation
        if left is term
        else kernel.transitive(kernel.evaluate(Eq(term, left), context.need), equation)
    )


def average_last_sample(context: Context, expectation: Term) -> list[Fact]:
    """The tower rule for the one sample under an expectation that comes after everything else there."""
    (body,) = expectation.parts
    sample = context.unused(SPARE[SAMPLE], body)
    for drawn in subterms(body):
        if drawn.op == "apply" and drawn.head.is_samples and is_closed(drawn):
            marked = _marked(body, drawn, sample)
            rule = kernel.tower(sample, marked, drawn)
            if known := context.routine(rule.claim.parts[0]):
                return [rewritten_from(context, expectation, kernel.detach(rule, known))]
            context.trail.missing.append((context, make("known", marked, drawn.parts[0])))
    return []


def _marked(term: Term, drawn: Term, sample: Term) -> Term:
    if term is drawn:
        return sample
    if not term.random or not term.parts:
        return term
    return term.with_parts(*(_marked(part, drawn, sample) for part in term.parts))
