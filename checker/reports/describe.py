"""Turns a derivation's entries into a record: numbers them, lays out formulas and words the verdicts."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from checker.entries import (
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

from .certificates import explain
from .declarations import introduce
from .rates import describe_rates, rate_facts, rate_name, rate_table
from .record import (
    Block,
    Check,
    Display,
    Heading,
    Link,
    Listing,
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
from .sentences import conclusion, finished, listed, paragraphs, sentence

_LETTERS = {"assumption": "A", "definition": "D", "schedule": "S"}
_FOLLOWS = ("proved", "conditional")
_STANDING = "Throughout, the dimension is at least 1."
_STANDING_WITH_CHANCE = (
    "Throughout, the dimension is at least 1, selections are measurable, "
    "and every expectation formed is finite."
)
_LONGEST_LEFTOVER = 24  # terms


class Detail(NamedTuple):
    """The costly parts of a record, which only some reports show."""

    certificates: bool = False
    plots: bool = False


def shown_path(path: str) -> str:
    """The path from the working directory, if it lies under it."""
    return path.removeprefix(os.path.join(os.getcwd(), ""))


def _shown(place: Place) -> Place:
    in_cell = "ipykernel_" in place.path or place.path.startswith("<")
    return Place("" if in_cell else shown_path(place.path), place.line)


def describe(title: str, recorded: Sequence[Entry], detail: Detail, tried: Sequence[Rate] = ()) -> Proof:
    """`tried` holds the answers to a schedule that is not the file's own."""
    everything = list(dict.fromkeys([*recorded, *tried]))
    describer = _Describer(everything, detail)
    declared = [symbol for entry in everything if isinstance(entry, Declaration) for symbol in entry.symbols]
    stochastic = any(symbol.random and symbol.start is None for symbol in declared)
    blocks: list[Block] = []
    checks: list[Check] = []
    for kind, run in groupby(everything, describer.kind_of_run):
        group = list(run)
        if kind is Declaration:
            symbols = [
                symbol for entry in group if isinstance(entry, Declaration) for symbol in entry.symbols
            ]
            signs = [entry for entry in group if isinstance(entry, Hypothesis)]
            blocks += introduce(symbols, [sign.claim for sign in signs], stochastic=stochastic)
            blocks += [
                Paragraph(("Note on ", layout(sign.claim), ": ", *finished(sentence(note))))
                for sign in signs
                for note in sign.notes
            ]
        elif kind is Rate:
            rates = [entry for entry in group if isinstance(entry, Rate)]
            blocks.append(describe_rates(rates, describer.mention))
            checks += [describer.check_rate(rate, asked=rate in tried) for rate in rates]
        elif kind is EndOfScope:
            ends = [entry for entry in reversed(group) if isinstance(entry, EndOfScope)]
            ended = dict.fromkeys(hypothesis for end in ends for hypothesis in end.hypotheses)
            if ended and group[-1] is not everything[-1]:
                dropped = listed(describer.mention(hypothesis, named=False) for hypothesis in ended)
                blocks.append(Paragraph(("From here on we no longer assume ", *dropped, ".")))
        elif kind is Prose:
            blocks += [block for entry in group for block in describer.blocks(entry)]
        else:
            stated = [entry for entry in group if isinstance(entry, Hypothesis | Step)]
            statements = tuple(map(describer.statement, stated))
            blocks += statements if kind is Step else [Listing(describer.title(stated), statements)]
            checks += [
                _check_step(entry, statement)
                for entry, statement in zip(stated, statements, strict=True)
                if isinstance(entry, Step)
            ]
    if detail.plots:
        blocks = _with_figure(blocks, [entry for entry in everything if isinstance(entry, Rate)])
    claims = [entry.claim for entry in everything if isinstance(entry, Hypothesis | Step)]
    chance = stochastic or any(claim is not None and claim.modal for claim in claims)
    return Proof(title, tuple(blocks), tuple(checks), _STANDING_WITH_CHANCE if chance else _STANDING)


def describe_alone(recorded: Sequence[Entry]) -> list[Block]:
    """One entry, or some rates, apart from their derivation. Nothing is numbered, so all is cited by name."""
    describer = _Describer([], Detail())
    if rates := [entry for entry in recorded if isinstance(entry, Rate)]:
        return [describe_rates(rates, describer.mention)]
    return [block for entry in recorded for block in describer.blocks(entry)]


def _with_figure(blocks: list[Block], rates: Sequence[Rate]) -> list[Block]:
    """One figure for all the rates, under the last of their tables."""
    for position, block in reversed(list(enumerate(blocks))):
        if isinstance(block, Rates):
            from .curves import figure

            return [*blocks[:position], block._replace(figure=figure(rates)), *blocks[position + 1 :]]
    return blocks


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
        self.discharges = set(_discharges(recorded))
        bounds = {entry.bound for entry in recorded if isinstance(entry, Rate)}
        self.intermediate = (cited | self.discharges) - bounds

    def kind_of_run(self, entry: Entry) -> type:
        if isinstance(entry, Hypothesis) and entry.kind == "sign":
            return Declaration
        return Listing if entry in self.discharges else type(entry)

    def title(self, run: Sequence[Hypothesis | Step]) -> Sentence:
        if steps := [entry for entry in run if isinstance(entry, Step)]:
            cited = dict.fromkeys(entry for step in steps for entry in step.cites if entry not in steps)
            sources = listed(self.mention(entry, named=False) for entry in cited)
            return ("Hypotheses that now follow", *((" from ", *sources) if sources else ()))
        kinds = dict.fromkeys(_status(entry) for entry in run if isinstance(entry, Hypothesis))
        return finished(listed((kind + "s" * (len(run) > 1),) for kind in kinds))[:-1]

    def mention(self, entry: Hypothesis | Step, *, named: bool = True) -> Sentence:
        if entry in self.labels:
            reference = Reference(self.labels[entry], entry.name)
            return (f"{entry.name} ", reference) if named else (reference,)
        if isinstance(entry, Hypothesis) and entry.kind == "sign":
            return (layout(entry.claim),)
        if not self.labels:
            return (entry.name,)
        return (f"{entry.name} ({os.path.basename(entry.place.path)}:{entry.place.line})",)

    def blocks(self, entry: Entry) -> Iterator[Block]:
        match entry:
            case Prose(heading=True):
                yield Heading(" ".join(map(plain, paragraphs(entry.text))))
            case Prose():
                yield from map(Paragraph, paragraphs(entry.text))
            case Hypothesis() | Step():
                yield self.statement(entry)

    def statement(self, entry: Hypothesis | Step) -> Statement:
        label, place = self.labels.get(entry, ""), _shown(entry.place)
        notes = tuple(finished(sentence(note)) for note in entry.notes)
        if isinstance(entry, Step):
            return self.step(
                entry, Statement(label, entry.name, entry.verdict, place, _links(entry), notes=notes)
            )
        return Statement(label, entry.name, _status(entry), place, (Link(layout(entry.claim)),), notes=notes)

    def step(self, step: Step, stated: Statement) -> Statement:
        steps_first = sorted(step.cites, key=lambda entry: isinstance(entry, Hypothesis))
        cited = listed(self.mention(entry, named=False) for entry in steps_first)
        reason: Sentence = (f"by {step.reason}",) if step.reason and not step.links else ()
        source: Sentence = ("from ", *cited) if cited else ()
        used = listed(map(self.mention, step.uses), "; ", "; ") or ("no hypothesis",)
        return stated._replace(
            justification=finished(listed(filter(None, [reason, source]), ", ")),
            rests_on=("Rests on: ", *used, ".") if step.verdict in _FOLLOWS else (),
            is_result=step.verdict == "proved" and step not in self.intermediate,
            failure=tuple(self.failure(step)) if step.verdict != "proved" else (),
            certificate=tuple(explain(step.certificate, step.claim)) if self.detail.certificates else (),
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
            yield from _counterexample(step.counterexample, None if step.links else step.claim)

    def check_rate(self, rate: Rate, *, asked: bool) -> Check:
        passed = rate.verdict == "proved" or (asked and rate.applies is False)
        table = rate_table([rate], self.mention)
        return Check(rate_name(rate), _shown(rate.place), rate.verdict, passed, table, None, rate_facts(rate))


def _status(hypothesis: Hypothesis) -> str:
    return (
        f"local {hypothesis.kind}" if hypothesis.scoped and hypothesis.kind != "schedule" else hypothesis.kind
    )


def _discharges(recorded: Sequence[Entry]) -> Iterator[Step]:
    """The steps that prove what was assumed before, as a schedule must."""
    assumed = set()
    for entry in recorded:
        if isinstance(entry, Hypothesis):
            assumed.add(entry.claim)
        elif (
            isinstance(entry, Step)
            and entry.claim in assumed
            and entry.verdict == "proved"
            and not entry.links
        ):
            yield entry


def _links(step: Step) -> tuple[Link, ...]:
    if step.claim is None:
        return ()
    if not step.links:
        return (Link(layout(step.claim)),)
    formulas = layout_chain(step.claim, [(link.relation, link.right) for link in step.links])
    reasons = [
        ", ".join([f"by {link.reason}"] * bool(link.reason) + ["not proved"] * (link.verdict not in _FOLLOWS))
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


def _counterexample(example: Counterexample, shown: Term | None) -> Iterator[Block]:
    rows = [Row((sentence((what,)), (value,))) for what, value in example.values]
    rows += [Row((("left side",), (example.left,))), Row((("right side",), (example.right,)))]
    if shown is not None and conclusion(shown) is example.claim:
        yield Paragraph(("This counterexample meets every hypothesis in force:",))
    else:
        yield Paragraph(("This counterexample meets every hypothesis in force, and breaks",))
        yield Display(layout(example.claim))
    yield Table((), tuple(rows))
