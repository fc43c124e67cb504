"""An instance is a set of named choices. Each has a list of options, the simplest first."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

Options = tuple[Any, ...]
Chosen = Mapping[Hashable, Any]


class Leading(tuple[Any, ...]):
    """The options of a choice that usually matters, and so is changed more often than the rest."""


_MAGNITUDES = (2.0, 1 / 2, 3.0, 1 / 4, 4.0, 3 / 2, 3 / 4, 1 / 3, 10.0, 1 / 10, 100.0, 1 / 100)
# Any real number may be chosen in place of an option that is a float.
POSITIVE: Options = (1.0, *_MAGNITUDES)
USUALLY_ONE: Options = (1.0, *_MAGNITUDES[:2], 0.0, -1.0, *_MAGNITUDES[2:], -2.0, -1 / 2)
USUALLY_ZERO: Options = (0.0, 1.0, -1.0, 2.0, -2.0, 1 / 2, -1 / 2, 3.0, 1 / 4, -1 / 4, 10.0, -10.0)
SCALARS, COORDINATES = Leading(USUALLY_ONE), Leading(USUALLY_ZERO)
INTEGERS = Leading((1, 2, 3, 0, 4, 5, 6, -1, 8, 12, 16, 32, 64))


class Choices:
    """Reads choices, and remembers which were read: only those can change the result."""

    def __init__(self, chosen: Chosen) -> None:
        self.chosen = chosen
        self.read: dict[Hashable, Options] = {}

    def __call__(self, key: Hashable, options: Options) -> Any:
        self.read[key] = options
        return self.chosen.get(key, options[0])
