"""Turns a derivation's entries into a record: numbers them, lays out formulas and words the verdicts."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from checker.entries import (
    Certificate,
    Counterexample,
    Declaration,
    EndOfScope,
    Entry,
    Hypothesis,
    Place,
    Prose,
    Rate,
    Step,
)
from checker.notation import layout, layout_chain, text
from checker.terms import Term

from .declarations import introduce
from .rates import describe_rates, rate_facts, rate_name, rate_table
from .record import (
    Block,
    Check,
    Display,
    Heading,
    Link,
    Paragraph,
    Proof,
    Rates,
    Reference,
    Row,
    Sentence,
    Statement,
    Table,
    plain,
)
from .sentences import conclusion, finished, listed, sentence

_LETTERS = {"assumption": "A", "definition": "D", "schedule": "S"}
_LONGEST_LEFTOVER = 24  # terms


class Detail(NamedTuple):
    """The costly parts of a record, which only some reports show."""

    certificates: bool = False
    plots: bool = False


def shown_path(path: str) -> str:
    """The path from the working directory, if it lies under it."""
    return path.removeprefix(os.path.join(os.getcwd(), ""))


def _shown(place: Place) -> Place:
    return Place(shown_path(place.path), place.line)


def describe(title: str, recorded: Sequence[Entry], detail: Detail, tried: Sequence[Rate] = ()) -> Proof:
    """`tried` holds the answers to a schedule that is not the file's own."""
    everything = list(dict.fromkeys([*recorded, *tried]))
    describer = _Describer(everything, detail)
    blocks: list[Block] = []
    checks: list[Check] = []
    for kind, run in groupby(everything, _kind_of_run):
        group = list(run)
        if kind is Declaration:
            symbols = [
                symbol for entry in group if isinstance(entry, Declaration) for symbol in entry.symbols
            ]
            signs = [entry for entry in group if isinstance(entry, Hypothesis)]
            blocks += introduce(symbols, [sign.claim for sign in signs])
            blocks += [
                Paragraph(("Note: ", *finished(sentence(note)))) for sign in signs for note in sign.notes
            ]
        elif kind is Rate:
            rates = [entry for entry in group if isinstance(entry, Rate)]
            blocks.append(describe_rates(rates, describer.mention))
            checks += [describer.check_rate(rate, asked=rate in tried) for rate in rates]
        else:
            for entry in group:
                block = describer.block(entry)
                blocks += [block] if block else []
                if isinstance(entry, Step) and isinstance(block, Statement):
                    checks.append(_check_step(entry, block))
    if detail.plots:
        blocks = _with_figure(blocks, [entry for entry in everything if isinstance(entry, Rate)])
    return Proof(title, tuple(blocks), tuple(checks), all(check.passed for check in checks))


def describe_alone(recorded: Sequence[Entry]) -> list[Block]:
    """One entry, or some rates, apart from their derivation. Nothing is numbered, so all is cited by name."""
    describer = _Describer([], Detail())
    if rates := [entry for entry in recorded if isinstance(entry, Rate)]:
        return [describe_rates(rates, describer.mention)]
    return [block for block in map(describer.block, recorded) if block]


def _with_figure(blocks: list[Block], rates: Sequence[Rate]) -> list[Block]:
    """One figure for all the rates, under the last of their tables."""
    for position, block in reversed(list(enumerate(blocks))):
        if isinstance(block, Rates):
            from .curves import figure

            return [*blocks[:position], block._replace(figure=figure(rates)), *blocks[position + 1 :]]
    return blocks


def _kind_of_run(entry: Entry) -> type[Entry]:
    if isinstance(entry, Declaration) or (isinstance(entry, Hypothesis) and entry.kind == "sign"):
        return Declaration
    return Rate if isinstance(entry, Rate) else Entry


def _check_step(step: Step, statement: Statement) -> Check:
    example = step.counterexample
    explanation = [block.sentence for block in statement.failure[:1] if isinstance(block, Paragraph)]
    facts: dict[str, object] = {
        "reason": step.reason,
        "uses": [hypothesis.name for hypothesis in step.uses],
        "rests_on": [failed.name for failed in step.rests_on],
        "message": plain(explanation[0]) if explanation else None,
        "leftover": None if step.leftover is None else text(step.leftover),
        "counterexample": example
        and {
            "values": {plain(sentence((what,))): value for what, value in example.values},
            "claim": text(example.claim),
            "left": example.left,
            "right": example.right,
        },
        "notes": [plain(note) for note in statement.notes],
    }
    claim = None if step.claim is None else layout(step.claim) if step.links else statement.links[0].formula
    return Check(step.name, statement.place, step.verdict, step.verdict == "proved", statement, claim, facts)


class _Describer:
    def __init__(self, recorded: Sequence[Entry], detail: Detail) -> None:
        self.detail = detail
        self.labels: dict[Entry, str] = {}
        counts: Counter[str] = Counter()
        for entry in recorded:
            if isinstance(entry, Step) or (isinstance(entry, Hypothesis) and entry.kind in _LETTERS):
                letter = _LETTERS[entry.kind] if isinstance(entry, Hypothesis) else ""
                counts[letter] += 1
                self.labels[entry] = f"{letter}{counts[letter]}"
        cited = {earlier for entry in recorded if isinstance(entry, Step) for earlier in entry.cites}
        self.intermediate = cited - {entry.bound for entry in recorded if isinstance(entry, Rate)}

    def mention(self, entry: Hypothesis | Step, *, named: bool = True) -> Sentence:
        if entry in self.labels:
            reference = Reference(self.labels[entry], entry.name)
            return (f"{entry.name} ", reference) if named else (reference,)
        if isinstance(entry, Hypothesis) and entry.kind == "sign":
            return (layout(entry.claim),)
        if not self.labels:
            return (entry.name,)
        return (f"{entry.name} ({os.path.basename(entry.place.path)}:{entry.place.line})",)

    def block(self, entry: Entry) -> Block | None:
        match entry:
            case Prose():
                return Heading(entry.text) if entry.heading else Paragraph((entry.text,))
            case Hypothesis():
                status = f"local {entry.kind}" if entry.scoped and entry.kind != "schedule" else entry.kind
                links = (Link(layout(entry.claim)),)
                notes = tuple(finished(sentence(note)) for note in entry.notes)
                return Statement(
                    self.labels.get(entry, ""), entry.name, status, _shown(entry.place), links, notes=notes
                )
            case EndOfScope() if entry.hypotheses:
                dropped = listed(map(self.mention, entry.hypotheses))
                return Paragraph(("From here on we no longer assume ", *dropped, "."))
            case Step():
                return self.step(entry)
        return None

    def step(self, step: Step) -> Statement:
        cited = listed(self.mention(entry, named=isinstance(entry, Hypothesis)) for entry in step.cites)
        reason: Sentence = (step.reason,) if step.reason and not step.links else ()
        source: Sentence = ("from ", *cited) if cited else ()
        used = listed(map(self.mention, step.uses)) or ("no hypothesis",)
        return Statement(
            self.labels.get(step, ""),
            step.name,
            step.verdict,
            _shown(step.place),
            _links(step),
            justification=finished(listed(filter(None, [reason, source]), "; ")),
            rests_on=("Rests on ", *used, ".") if step.verdict in ("proved", "conditional") else (),
            is_result=step not in self.intermediate,
            failure=tuple(self.failure(step)) if step.verdict != "proved" else (),
            notes=tuple(finished(sentence(note)) for note in step.notes),
            certificate=tuple(_certificate(step.certificate)) if self.detail.certificates else (),
        )

    def failure(self, step: Step) -> Iterator[Block]:
        if step.verdict == "conditional" and step.rests_on:
            verb = "are" if step.rests_on[1:] else "is"
            failed = listed(map(self.mention, step.rests_on))
            yield Paragraph(("This follows, but from ", *failed, f", which {verb} not proved."))
        else:
            yield Paragraph(finished(sentence(step.message)) or (f"This step is {step.verdict}.",))
        if step.leftover is not None:
            equation = step.claim is not None and conclusion(step.claim).op == "="
            yield from _leftover(step.leftover, "0" if equation else "at least 0")
        if step.counterexample is not None:
            yield from _counterexample(step.counterexample)

    def check_rate(self, rate: Rate, *, asked: bool) -> Check:
        passed = rate.verdict == "proved" or (asked and rate.applies is False)
        table = rate_table([rate], self.mention)
        return Check(rate_name(rate), _shown(rate.place), rate.verdict, passed, table, None, rate_facts(rate))


def _links(step: Step) -> tuple[Link, ...]:
    if step.claim is None:
        return ()
    if not step.links:
        return (Link(layout(step.claim)),)
    formulas = layout_chain(step.claim, [(link.relation, link.right) for link in step.links])
    reasons = [
        link.reason
        if link.verdict in ("proved", "conditional")
        else f"{link.reason}: {link.verdict}".lstrip(": ")
        for link in step.links
    ]
    return tuple(map(Link, formulas, reasons))


def _leftover(leftover: Term, wanted: str) -> Iterator[Block]:
    hidden = len(leftover.parts) - _LONGEST_LEFTOVER if leftover.op == "add" else 0
    yield Paragraph((f"Left over, and not shown to be {wanted}:",))
    yield Display(
        layout(leftover.with_parts(*leftover.parts[:_LONGEST_LEFTOVER]) if hidden > 1 else leftover)
    )
    if hidden > 1:
        yield Paragraph((f"and {hidden} more terms.",))


def _counterexample(example: Counterexample) -> Iterator[Block]:
    rows = [Row((sentence((what,)), (value,))) for what, value in example.values]
    rows += [Row((("left side",), (example.left,))), Row((("right side",), (example.right,)))]
    yield Paragraph(("A counterexample meets every hypothesis in force, and breaks",))
    yield Display(layout(example.claim))
    yield Table((), tuple(rows))


def _certificate(certificate: Certificate) -> Iterator[Block]:
    for combination in certificate.combinations:
        if combination.parts:
            rows = tuple(
                Row(((layout(multiplier),), (layout(fact), *([f"  ({name})"] if name else []))))
                for multiplier, fact, name in combination.parts
            )
            if certificate.combinations[1:]:
                yield Display(layout(combination.claim))
            yield Table((("add this multiple",), ("of",)), rows)
    if certificate.side_conditions:
        conditions = listed([(layout(condition),) for condition in certificate.side_conditions], "; ", "; ")
        yield Paragraph(("Side conditions proved: ", *conditions, "."))
