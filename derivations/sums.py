"""Lemmas: bounds on the sums that decaying steps give."""

from checker import Derivation, Sum, log, sqrt
from checker.steps import induction

d = Derivation("Some sums")
T, t = d.horizon("T"), d.indices("t", start=1)
harmonic = d.step("harmonic sum", Sum(1 / t, (t, 1, T)) <= 1 + log(T), by=induction(T))
roots_above = d.step("inverse roots, above", Sum(1 / sqrt(t), (t, 1, T)) <= 2 * sqrt(T), by=induction(T))
roots_below = d.step("inverse roots, below", Sum(1 / sqrt(t), (t, 1, T)) >= sqrt(T))
