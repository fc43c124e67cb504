"""The result of a run. It holds no terms, so it can pass between processes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from checker.entries import Place, Verdict
from checker.notation import Box, unicode

MARKS: dict[str, str] = {"proved": "✓", "refuted": "✗", "undecided": "?", "invalid": "✗", "conditional": "~"}


class Reference(NamedTuple):
    """The label of a statement in the same proof."""

    label: str
    name: str


Sentence = tuple[str | Reference | Box, ...]


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    sentence: Sentence


class Display(NamedTuple):
    formula: Box


class Row(NamedTuple):
    """A row of a table. A single cell spans it: a title for the rows below, or else a remark."""

    cells: tuple[Sentence, ...]
    title: bool = False
    verdict: Verdict | None = None


class Table(NamedTuple):
    header: tuple[Sentence, ...]
    rows: tuple[Row, ...]


class Link(NamedTuple):
    """A formula. In a chain, each but the first starts with its relation and each has a reason."""

    formula: Box
    reason: str = ""


class Statement(NamedTuple):
    """A hypothesis or a step."""

    label: str
    name: str
    status: str  # a step's verdict, or the kind of hypothesis
    place: Place
    links: tuple[Link, ...]
    justification: Sentence = ()
    rests_on: Sentence = ()
    is_result: bool = False  # proved, and nothing later builds on it or rates are derived from it
    failure: tuple[Block, ...] = ()
    notes: tuple[Sentence, ...] = ()
    certificate: tuple[Block, ...] = ()

    @property
    def is_step(self) -> bool:
        return self.status in MARKS

    @property
    def is_at_fault(self) -> bool:
        """Whether it is here that the author has something to mend."""
        return bool(self.failure) and self.status != "conditional"


class Listing(NamedTuple):
    """Hypotheses, or proofs of earlier ones, which take a line each."""

    title: Sentence
    statements: tuple[Statement, ...]


class Curve(NamedTuple):
    schedule: int  # which of the figure's schedules it belongs to
    points: tuple[tuple[float, float], ...]
    dashed: bool = False


class Plot(NamedTuple):
    title: Sentence
    axis: str
    logarithmic: bool
    curves: tuple[Curve, ...]


class Figure(NamedTuple):
    plots: tuple[Plot, ...]
    schedules: tuple[Sentence, ...]
    caption: Sentence


class Rates(NamedTuple):
    table: Table
    caption: Sentence
    figure: Figure | None = None


Block = Heading | Paragraph | Display | Table | Statement | Listing | Rates


class Check(NamedTuple):
    """A step or a rate: one thing that passes or fails."""

    name: str
    place: Place
    verdict: Verdict
    passed: bool
    shown: Statement | Table  # this check alone, with the explanation of a failure
    claim: Box | None  # of a step
    facts: dict[str, object]  # for programs

    @property
    def is_step(self) -> bool:
        return isinstance(self.shown, Statement)


class Proof(NamedTuple):
    title: str
    blocks: tuple[Block, ...]
    checks: tuple[Check, ...]
    standing: str = ""  # the hypotheses that no author states


class Problem(NamedTuple):
    """Why a file could not be run to its end."""

    path: str
    line: int | None
    message: str
    traceback: str = ""

    def __str__(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.message}"


class File(NamedTuple):
    path: str
    proofs: tuple[Proof, ...] = ()
    problem: Problem | None = None
    imports: tuple[str, ...] = ()  # the author's other files that it loaded

    @property
    def checks(self) -> list[Check]:
        return [check for proof in self.proofs for check in proof.checks]

    def only(self, proof: Proof) -> File:
        return self._replace(proofs=(proof,))

    @property
    def ok(self) -> bool:
        return self.problem is None and bool(self.checks) and all(check.passed for check in self.checks)


def location(place: Place) -> str:
    return f"{place.path}:{place.line}" if place.path else f"line {place.line}"


def plain(sentence: Sentence) -> str:
    return "".join(
        part
        if isinstance(part, str)
        else f"({part.label})"
        if isinstance(part, Reference)
        else unicode.write(part)
        for part in sentence
    )


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def summary(files: Iterable[File]) -> str:
    """Such as "24 steps and 6 rates proved" or "22 of 24 steps proved; 1 refuted, 1 conditional"."""
    files = list(files)
    checks = [check for file in files for check in file.checks]
    tallies = []
    for noun, group in (
        ("step", [c for c in checks if c.is_step]),
        ("rate", [c for c in checks if not c.is_step]),
    ):
        passed = sum(check.passed for check in group)
        if group:
            tallies.append(("" if passed == len(group) else f"{passed} of ") + _counted(len(group), noun))
    failures = Counter[str](check.verdict for check in checks if not check.passed)
    stopped = sum(file.problem is not None for file in files)
    clauses = [
        " and ".join(tallies) + " proved" if tallies else "",
        ", ".join(f"{failures[verdict]} {verdict}" for verdict in MARKS if failures[verdict]),
        f"{_counted(stopped, 'file')} could not be checked" if stopped else "",
    ]
    return "; ".join(filter(None, clauses)) or "nothing was checked"
