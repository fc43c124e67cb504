"""Short sequences of the kernel's rules that the search and the transformations share."""

from __future__ import annotations

from collections.abc import Sequence

from checker import kernel
from checker.kernel import Fact
from checker.terms import Term, between


def discharged(fact: Fact, conditions: Sequence[Term]) -> Fact:
    """Q, under the hypotheses P1, P2, ... ⊢ P1 → P2 → ... → Q, without them."""
    for condition in reversed(conditions):
        fact = kernel.discharge(condition, fact)
    return fact


def sum_of(fact: Fact, index: Term, lower: Term, upper: Term) -> Fact:
    """a(i) ≤ b(i), under the hypothesis that i is in the range ⊢ Σ a ≤ Σ b, as `kernel.termwise` gives it."""
    each = kernel.generalise(index, kernel.discharge(between(index, lower, upper), fact))
    return kernel.detach(kernel.termwise(fact.claim, index, lower, upper), each)


def mean_of(fact: Fact, *samples: Term) -> Fact:
    """a(s) ≤ b(s) ⊢ mean a ≤ mean b, over each of the samples in turn."""
    for sample in samples:
        fact = kernel.average(kernel.generalise(sample, fact))
    return fact
