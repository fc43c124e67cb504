"""The report for a terminal: lines of styled text that fit its width."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from checker.notation import Box, unicode
from checker.notation.lines import Piece, fold
from checker.notation.unicode import width

from .record import (
    MARKS,
    Block,
    Check,
    Display,
    File,
    Heading,
    Link,
    Listing,
    Paragraph,
    Problem,
    Proof,
    Rates,
    Reference,
    Row,
    Sentence,
    Statement,
    Table,
    location,
    plain,
    summary,
)


class Span(NamedTuple):
    text: str
    style: str = ""  # as rich names styles


Line = list[Span]

_COLOURS = {
    "proved": "green",
    "refuted": "red",
    "undecided": "red",
    "invalid": "red",
    "conditional": "yellow",
}
_MARGIN, _STEP, _WIDEST_NAME = 6, 2, 36
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")
_GLUE = "\0"  # a space at which a line does not break


def _length(line: Line) -> int:
    return sum(width(span.text) for span in line)


def _indented(lines: Sequence[Line], columns: int) -> list[Line]:
    return [[Span(" " * columns), *line] if line else line for line in lines]


def _label(statement: Statement) -> Span:
    return Span(f"({statement.label})".removesuffix("()").ljust(_MARGIN - 1) + " ", "cyan")


def as_text(lines: Sequence[Line]) -> str:
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


class Terminal:
    def __init__(
        self, columns: int = 80, *, verbose: bool = False, respell: Callable[[str], str] = str
    ) -> None:
        self.columns, self.verbose, self.respell = columns, verbose, respell

    def report(
        self, files: Sequence[File], *, brief: bool, quiet: bool = False, rates: bool = False
    ) -> list[Line]:
        """A brief report has a line for each file, and then only failures and, if asked for, rates."""
        lines: list[Line] = []
        if brief and not quiet:
            lines += [line for file in files for line in self.status(file, max(len(f.path) for f in files))]
            lines.append([])
        for file in files:
            for proof in file.proofs:
                lines += self.excerpts(file, proof, rates) if brief else self.proof(file, proof)
            if file.problem is not None:
                lines += self.problem(file.problem)
        ok = all(file.ok for file in files)
        total = f"{len(files)} files: " * (len(files) > 1 and any(f.checks for f in files)) + summary(files)
        return lines + self.wrap(
            (f"{'✓' if ok else '✗'} {total}.",), style="bold green" if ok else "bold red"
        )

    def status(self, file: File, path_width: int) -> list[Line]:
        mark = self.span("✓ ", "green") if file.ok else self.span("✗ ", "red")
        path = self.span(file.path.ljust(min(path_width, self.columns // 2)) + "  ")
        outcome = "could not be checked" if file.problem else summary([file])
        return self.beside([mark, path], [self.span(outcome, "dim" if file.ok else "red")], flush=False)

    def problem(self, problem: Problem) -> list[Line]:
        trace = [[self.span(line, "dim")] for line in problem.traceback.splitlines()] * self.verbose
        return [*trace, *self.wrap((f"error: {problem}",), style="red"), []]

    def title(self, file: File, proof: Proof) -> list[Line]:
        *first, last = self.wrap((proof.title,), style="bold") or [[]]
        return [
            *first,
            *self.beside(last, [self.span(file.path, "dim")]),
            [self.span("─" * self.columns, "dim")],
        ]

    def proof(self, file: File, proof: Proof) -> list[Line]:
        lines = [*self.title(file, proof), []]
        for block, following in zip(proof.blocks, [*proof.blocks[1:], None], strict=False):
            lines += self.block(block, self.columns) + ([] if isinstance(following, Display) else [[]])
        return [*lines, *self.wrap((proof.standing,), style="dim"), []]

    def excerpts(self, file: File, proof: Proof, rates: bool) -> list[Line]:
        failed = [check for check in proof.checks if not check.passed and (check.is_step or not rates)]
        causes = [check for check in failed if check.verdict != "conditional"]
        # Where the cause is shown, its consequences would only bury it.
        parts = [self.check(check) for check in causes or failed]
        if causes and (later := [c for c in failed if c.verdict == "conditional"]):
            lines = ", ".join(dict.fromkeys(str(check.place.line) for check in later))
            where = f"line{'s' * (',' in lines)} {lines}"
            parts.append(self.wrap((f"~ Conditional on what is not proved: {where}.",), style="yellow"))
        if rates:
            parts += [self.block(block, self.columns) for block in proof.blocks if isinstance(block, Rates)]
        return self.title(file, proof) + [line for part in parts for line in (*part, [])] if parts else []

    def check(self, check: Check) -> list[Line]:
        heading = [] if check.is_step else [[self.span(location(check.place), "red")]]
        return heading + self.block(check.shown, self.columns)

    def block(self, block: Block, columns: int) -> list[Line]:
        match block:
            case Heading(text):
                return self.wrap((text,), columns, "bold underline")
            case Paragraph(sentence):
                return self.wrap(sentence, columns)
            case Display(formula):
                return _indented(self.formula([Link(formula)], columns - _STEP), _STEP)
            case Table():
                return _indented(self.table(block, columns - _STEP), _STEP)
            case Rates(table, caption):
                return [*self.table(table, columns), *self.wrap(caption, columns, "dim")]
            case Statement():
                return self.statement(block)
            case Listing(_, statements) if self.verbose and statements[0].is_step:
                return [line for step in statements for line in (*self.statement(step), [])][:-1]
            case Listing():
                return self.listing(block)

    def listing(self, listing: Listing) -> list[Line]:
        """Names and formulas in two columns. A formula that is too long for that starts a line of its own."""
        names = [width(self.span(statement.name).text) for statement in listing.statements]
        start = min(max(names), _WIDEST_NAME, self.columns // 2) + 2
        lines = self.wrap(listing.title, style="dim")
        for statement in listing.statements:
            verdict = [self.span(MARKS["proved"], "green")] * statement.is_step
            room = self.columns - _MARGIN - 2 * len(verdict)
            first, *rest = self.wrap((statement.name,), room, "bold") or [[]]
            below = _indented(self.formula(statement.links, room - _STEP), _STEP)
            beside = _indented(self.formula(statement.links, room - start), start)
            fits = max(map(_length, beside)) <= room and len(beside) <= len(below) + 1
            if fits and not rest and _length(first) + 2 <= start:
                first, below = [*first, Span(" " * (start - _length(first))), *beside[0][1:]], beside[1:]
            rest += [*below, *self.notes(statement)]
            lines += self.beside([_label(statement), *first], verdict, gap=0) + _indented(rest, _MARGIN)
        return lines

    def notes(self, statement: Statement) -> list[Line]:
        columns = self.columns - _MARGIN
        return [line for note in statement.notes for line in self.wrap(("Note: ", *note), columns, "yellow")]

    def statement(self, statement: Statement) -> list[Line]:
        columns, status = self.columns - _MARGIN, statement.status
        colour = _COLOURS.get(status, "dim")
        verdict = self.span(f"{MARKS[status]} {status}" if statement.is_step else status, colour)
        first, *name = self.wrap((statement.name,), columns - width(verdict.text) - 2, "bold") or [[]]
        body = name + _indented(self.formula(statement.links, columns - _STEP), _STEP)
        body += self.wrap(statement.justification, columns, "dim")
        if self.verbose or statement.is_result:
            body += self.wrap(statement.rests_on, columns, "dim")
        if statement.failure:
            explanation = [[self.span(location(statement.place), colour)]]
            explanation += [line for block in statement.failure for line in self.block(block, columns - 2)]
            body += [[self.span("│ ", colour), *line] for line in explanation]
        body += self.notes(statement)
        if self.verbose:
            body += [line for block in statement.certificate for line in self.block(block, columns)]
        return self.beside([_label(statement), *first], [verdict]) + _indented(body, _MARGIN)

    def formula(self, links: Sequence[Link], columns: int) -> list[Line]:
        if not links:
            return []
        head, chain = fold([self.pieces(link.formula) for link in links], columns - 1, _STEP)
        hanging = width(head.source) + 1 if head.source else 0
        lines: list[Line] = []
        for link, folded in zip(links, chain, strict=True):
            for line in folded:
                start = ("" if lines else head.source).ljust(
                    len(head.source) + 1 if head.source and not lines else hanging
                )
                lines.append([Span(start + " " * (_STEP * line.indent) + line.source)])
            reason = self.wrap((link.reason,), columns, "dim") if link.reason else []
            for n, words in enumerate(reason):
                lines += self.beside([] if n else lines.pop(), words, columns)
        return lines

    def table(self, table: Table, columns: int) -> list[Line]:
        rows = [Row(table.header), *table.rows] if table.header else list(table.rows)
        marks = 2 * any(row.verdict for row in rows)
        inset = _STEP * any(row.title for row in rows)
        grid = [row.cells for row in rows if row.cells[1:]]
        widths = [
            max(width(self.respell(plain(cell))) for cell in column) for column in zip(*grid, strict=True)
        ]
        while sum(widths) + 3 * (len(widths) - 1) > columns - marks - inset and max(widths) > 8:
            widths[widths.index(max(widths))] -= 1
        rule = [self.span("─" * columns, "dim")]
        lines: list[Line] = []
        indent = inset  # of a remark, which stands further in than the row that it is about
        for row in rows:
            if row.title:
                indent = inset
                lines += [rule, *self.wrap(row.cells[0], columns, "bold")]
            elif not row.cells[1:]:
                lines += _indented(self.wrap(row.cells[0], columns - indent, "dim"), indent)
            else:
                indent = 2 * inset
                cells = list(self.cells(row, widths, "dim" if row.cells is table.header else ""))
                first, *rest = _indented(cells, inset)
                if row.verdict:
                    verdict = MARKS[row.verdict] + f" {row.verdict}" * (row.verdict != "proved")
                    lines += (
                        self.beside(first, [self.span(verdict, _COLOURS[row.verdict])], columns, gap=1) + rest
                    )
                else:
                    lines += [first, *rest]
        return [*lines, rule] if inset else lines

    def cells(self, row: Row, widths: Sequence[int], style: str) -> Iterator[Line]:
        wrapped = [self.wrap(cell, columns, style) for cell, columns in zip(row.cells, widths, strict=True)]
        for depth in range(max(1, *map(len, wrapped))):
            line: Line = []
            for column, cell in enumerate(wrapped):
                if depth < len(cell):
                    start = sum(widths[:column]) + 3 * column
                    line += [Span(" " * max(start - _length(line), bool(column))), *cell[depth]]
            yield line

    def beside(
        self, left: Line, right: Line, columns: int = 0, *, flush: bool = True, gap: int = 2
    ) -> list[Line]:
        """Both on one line if they fit, with `right` against the right edge."""
        free = (columns or self.columns) - _length(right)
        if left and _length(left) + gap * flush > free:
            return [left, [Span(" " * max(free, 0)), *right]]
        return [[*left, Span(" " * (free - _length(left)) * flush), *right]]

    def wrap(self, sentence: Sentence, columns: int = 0, style: str = "") -> list[Line]:
        """Lines that break between words, and within a formula only if it is longer than a line."""
        columns = columns or self.columns
        text = "".join(self.glued(part, columns) for part in sentence)
        lines: list[str] = []
        used = columns
        for word in text.split():
            length = width(word)
            if used + 1 + length <= columns:
                lines[-1] += " " + word
                used += 1 + length
            else:
                lines += _cut(word, columns) if length > columns and ".py" not in word else [word]
                used = width(lines[-1])
        return [[Span(line.replace(_GLUE, " "), style)] for line in lines]

    def glued(self, part: str | Reference | Box, columns: int) -> str:
        if isinstance(part, str):
            return self.span(part).text
        if isinstance(part, Reference):
            return f"({part.label})"
        head, (lines,) = fold([self.pieces(part)], columns, 0)
        sources = [head.source] * bool(head.source) + [line.source for line in lines]
        return " ".join(source.replace(" ", _GLUE) for source in sources)

    def pieces(self, formula: Box) -> list[Piece]:
        pieces = unicode.pieces(formula)
        if self.respell is str:
            return pieces
        respelled = [self.respell(piece.source) for piece in pieces]
        return [Piece(text, len(text), piece.cost) for text, piece in zip(respelled, pieces, strict=True)]

    def span(self, text: str, style: str = "") -> Span:
        return Span(self.respell(text.translate(_CONTROLS)), style)


def _cut(word: str, columns: int) -> list[str]:
    """A word longer than a line, as in a language that is written without spaces."""
    lines = [""]
    for character in word:
        if width(lines[-1] + character) > columns:
            lines.append("")
        lines[-1] += character
    return lines
