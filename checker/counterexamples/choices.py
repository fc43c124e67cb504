"""An instance is a set of named choices. Each has a list of options, the simplest first."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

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


class Reading(NamedTuple):
    """The result of one evaluation (None if there was no value), and the choices on which it depends."""

    result: Any
    read: Mapping[Hashable, Options]


class _Fork(NamedTuple):
    key: Hashable
    default: Any
    branches: dict[Any, _Fork | Reading]


class Memory:
    """Past readings of one evaluation, as a tree: the choices read so far settle which is read next."""

    def __init__(self) -> None:
        self._root: dict[Any, _Fork | Reading] = {}

    def recall(self, chosen: Chosen) -> Reading | None:
        node = self._root.get(None)
        while isinstance(node, _Fork):
            node = node.branches.get(chosen.get(node.key, node.default))
        return node

    def keep(self, chosen: Chosen, reading: Reading) -> None:
        branches, value = self._root, None
        for key, options in reading.read.items():
            fork = branches.get(value)
            if not isinstance(fork, _Fork):
                fork = branches[value] = _Fork(key, options[0], {})
            branches, value = fork.branches, chosen.get(key, options[0])
        branches[value] = reading
