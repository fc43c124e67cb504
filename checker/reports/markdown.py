"""The report as Markdown, for GitHub and for notebooks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count

from checker.notation import tex

from .displays import display, justification
from .record import (
    MARKS,
    Block,
    Display,
    File,
    Heading,
    Link,
    Listing,
    Paragraph,
    Proof,
    Rates,
    Reference,
    Sentence,
    Statement,
    Table,
    location,
    summary,
)

_WIDTH = 42  # ems
_LITERAL = str.maketrans(
    {
        **{character: f"\\{character}" for character in "`*_[]|~#"},
        **dict.fromkeys(map(chr, range(32)), " "),
        "&": "&amp;", "<": "&lt;", ">": "&gt;",
        # In an element of their own, neither can open a formula.
        "$": "<span>&#36;</span>", "\\": "<span>&#92;</span>",
    }
)  # fmt: skip
_LIST_MARKER = re.compile(r"^\s*(\d*)([-+=.)])")


def escape(text: str) -> str:
    return text.translate(_LITERAL)


def write(files: Sequence[File]) -> str:
    parts: list[str] = []
    if files[1:]:
        parts.append("\n".join(f"- {'✓' if f.ok else '✗'} {escape(f.path)}: {summary([f])}" for f in files))
    numbers = count(1)
    for file in files:
        for proof in file.proofs:
            parts += Markdown(f"proof{next(numbers)}").proof(file, proof)
        if file.problem:
            parts.append(f"**Error.** {escape(str(file.problem))}")
    return "\n\n".join(parts) + "\n"


class Markdown:
    """GitHub's dialect, whose marks for formulas protect them from the rest of Markdown."""

    inline_marks = "$`", "`$"
    display_marks = "```math", "```"

    def __init__(self, anchor: str | None) -> None:
        self.anchor = anchor

    def proof(self, file: File, proof: Proof) -> Iterator[str]:
        yield f"# {escape(proof.title)}"
        outcome = summary([file.only(proof)])
        yield (
            f"{'✓' if file.only(proof).ok else '✗'} **{outcome}**"
            + f" in {escape(file.path)}" * bool(file.path)
        )
        yield from map(self.block, proof.blocks)
        yield f"*{proof.standing}*"

    def block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return f"## {escape(text)}"
            case Paragraph(sentence):
                return _LIST_MARKER.sub(r"\1\\\2", self.sentence(sentence).strip())
            case Display(formula):
                return self.display([Link(formula)])
            case Table():
                return "\n\n".join(self.table(block))
            case Rates(table, caption):
                return f"{self.block(table)}\n\n{self.sentence(caption)}"
            case Statement():
                return "\n\n".join(self.statement(block))
            case Listing(title, statements):
                return f"{self.sentence(title)}:\n\n" + "\n".join(map(self.item, statements))

    def heading(self, statement: Statement) -> str:
        anchor = f'<a id="{self.anchor}-{statement.label.lower()}"></a>' if self.anchor else ""
        title = f"({statement.label}) " * bool(statement.label) + escape(statement.name).strip()
        return f"{anchor}**{title}**"

    def item(self, statement: Statement) -> str:
        formula = self.sentence((statement.links[0].formula,))
        notes = "".join(f" Note: {self.sentence(note)}" for note in statement.notes)
        return f"- {self.heading(statement)}: {formula}{' ✓ proved' * statement.is_step}.{notes}"

    def display(self, links: Sequence[Link]) -> str:
        return f"\n{display(links, _WIDTH)[0]}\n".join(self.display_marks)

    def statement(self, statement: Statement) -> Iterator[str]:
        status = f"{MARKS[statement.status]} {statement.status}" if statement.is_step else statement.status
        yield f"{self.heading(statement)} · {status}. {self.sentence(justification(statement))}".strip()
        if statement.links:
            yield self.display(statement.links)
        if statement.is_result:
            yield self.sentence(statement.rests_on)
        if statement.is_at_fault:
            yield f"**{statement.status.capitalize()}** at {escape(location(statement.place))}"
        yield from map(self.block, statement.failure)
        for note in statement.notes:
            yield f"> Note: {self.sentence(note)}"

    def table(self, table: Table) -> Iterator[str]:
        """A cell cannot span columns here, so a title starts a new table and a remark joins its row."""
        rows: list[list[str]] = []
        for row in table.rows:
            cells = [self.sentence(cell, tall=row.title or bool(row.cells[1:])) for cell in row.cells]
            if cells[1:]:
                rows.append(cells + ([f"{MARKS[row.verdict]} {row.verdict}"] if row.verdict else []))
            elif rows and not row.title:
                rows[-1][-1] += f". {cells[0]}"
            else:
                yield from self.grid(table, rows)
                yield f"**Schedule** {cells[0]}" if row.title else cells[0]
                rows = []
        yield from self.grid(table, rows)

    def grid(self, table: Table, rows: list[list[str]]) -> Iterator[str]:
        if rows:
            header = [*map(self.sentence, table.header)] + [""] * (len(rows[0]) - len(table.header))
            yield "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])

    def sentence(self, sentence: Sentence, *, tall: bool = False) -> str:
        written = []
        for part in sentence:
            if isinstance(part, str):
                written.append(escape(part))
            elif isinstance(part, Reference):
                written.append(
                    f"[({part.label})](#{self.anchor}-{part.label.lower()})"
                    if self.anchor
                    else f"({part.label})"
                )
            else:
                source = f"\\displaystyle {tex.write(part)}" if tall else tex.write(part, tex.INLINE)
                written.append(source.join(self.inline_marks))
        return "".join(written)


class NotebookMarkdown(Markdown):
    inline_marks = "$", "$"
    display_marks = "$$", "$$"
