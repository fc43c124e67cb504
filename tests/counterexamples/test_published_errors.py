from fractions import Fraction

import pytest
from published_errors import (
    FALSE_STEPS,
    not_saved_by_unit_gradients,
    weights_dropped_before_the_expectation,
)


def rows(example):
    return {str(what): value for what, value in example.values}


@pytest.mark.parametrize("false_step", FALSE_STEPS, ids=lambda false_step: false_step.__name__)
def test_it_is_refuted_with_a_small_table(false_step):
    step = false_step().entry
    example = step.counterexample
    assert step.verdict == "refuted"
    assert len(example.values) <= 16
    assert max(map(len, rows(example).values())) <= 50
    left, right = Fraction(example.left), Fraction(example.right)
    assert {"<=": left > right, ">=": left < right, "=": left != right}[example.claim.op]


def test_a_lemma_that_holds_for_thirty_steps_fails_at_the_next():
    example = not_saved_by_unit_gradients().entry.counterexample
    assert (rows(example), example.left, example.right) == ({"T": "31", "gₜ": "1/sqrt(t)"}, "4.027", "4.014")


def test_the_table_is_enough_to_run_the_algorithm_by_hand():
    example = weights_dropped_before_the_expectation().entry.counterexample
    table = rows(example)
    assert (table["T"], table["φ"], table["L(ξ, v)"], table["g(ξ, v)"]) == ("4", "0", "v*ξ", "ξ")
    samples, points = ([Fraction(table[name + index]) for index in "₁₂₃₄"] for name in "ξx")
    assert sum(map(Fraction.__mul__, samples, points)) / 4 == Fraction(example.left)
