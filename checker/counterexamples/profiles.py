"""Functions of one coordinate, with their slopes and proximal maps. A function of a vector sums these."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from .arithmetic import Arithmetic, Value
from .choices import Leading


class Mix(NamedTuple):
    """The weights of z, |z|, z²/2 and the Huber function in a function of one variable."""

    linear: int = 0
    kink: int = 0
    square: int = 0
    huber: int = 0


# The worst cases of first-order methods are among these. The last is smooth, bounded below and not convex.
MIXES = Leading((
    Mix(kink=1), Mix(square=1), Mix(linear=1), Mix(huber=1), Mix(), Mix(kink=1, square=1),
    Mix(square=1, huber=1), Mix(square=1, huber=-2),
))  # fmt: skip


class Profile(NamedTuple):
    """scale·mix(z) + tilt·z, where z is the distance from the centre."""

    arithmetic: Arithmetic
    mix: Mix
    scale: Value
    tilt: Value
    centre: Value
    width: Value

    def height(self, coordinate: Value) -> Value:
        arithmetic, (linear, kink, square, huber), z = self.arithmetic, self.mix, coordinate - self.centre
        return self.tilt * z + self.scale * (
            (linear and linear * z)
            + (kink and kink * arithmetic.abs(z))
            + (square and square * z * z * arithmetic.constant(Fraction(1, 2)))
            + (huber and huber * arithmetic.huber(z, self.width))
        )

    def slope(self, coordinate: Value, at_kink: int) -> Value:
        arithmetic, (linear, kink, square, huber), z = self.arithmetic, self.mix, coordinate - self.centre
        return self.tilt + self.scale * (
            linear
            + (kink and kink * arithmetic.sign(z, at_kink))
            + (square and square * z)
            + (huber and huber * arithmetic.clip(z, -self.width, self.width))
        )

    def proximal(self, coordinate: Value, step: Value) -> Value:
        """Soft thresholding. It leaves out a Huber part, so the hypotheses then reject the instance."""
        arithmetic, mix, weight = self.arithmetic, self.mix, step * self.scale
        z = coordinate - self.centre - step * self.tilt - weight * mix.linear
        if mix.kink:
            z = z - arithmetic.clip(z, -weight * mix.kink, weight * mix.kink)
        return self.centre + z * arithmetic.reciprocal(1 + weight * mix.square)
