"""The report as one page that needs nothing from the network."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files as package_files

from . import mathml
from .record import (
    MARKS,
    Block,
    Display,
    Figure,
    File,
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
    location,
    summary,
)

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">
<title>{title}</title>
<style>
{style}
</style>
</head>
<body>
{body}
</body>
</html>
"""


def write(files: Sequence[File]) -> str:
    articles: list[str] = []
    index: list[str] = []
    for file in files:
        for proof in file.proofs or [Proof(file.path, (), ())]:
            anchor, alone = f"proof{len(articles) + 1}", file.only(proof)
            articles.append("\n".join(_Writer(anchor).proof(alone, proof)))
            index.append(f'<li><a href="#{anchor}">{escape(proof.title)}</a>{_outcome([alone])}</li>')
    title = files[0].proofs[0].title if len(articles) == 1 and files[0].proofs else "Checked proofs"
    if articles[1:]:
        header = f"<header><h1>{title}</h1><p>{_outcome(files)}</p></header>"
        articles.insert(0, f"<nav>{header}\n<ol>{''.join(index)}</ol></nav>")
    return _PAGE.format(title=escape(title), style=_style(), body="\n".join(articles))


def _style() -> str:
    """The style sheet, with the fonts that it names inside it."""
    assets = package_files(__package__) / "assets"
    return re.sub(
        r"(?<=url\()[\w-]+\.woff2",
        lambda name: "data:font/woff2;base64," + b64encode((assets / name[0]).read_bytes()).decode(),
        (assets / "page.css").read_text(encoding="utf-8"),
    )


def _outcome(files: Sequence[File]) -> str:
    verdict = "proved" if all(file.ok for file in files) else "refuted"
    return f'<span class="status {verdict}">{MARKS[verdict]} {summary(files)}</span>'


def _status(status: str) -> str:
    return f'<span class="status {status}">{MARKS[status]}&nbsp;{status}</span>'


def _place(statement: Statement) -> str:
    return f'<p class="aside"><code>{escape(location(statement.place))}</code></p>'


def _equation(links: Sequence[Link]) -> str:
    if len(links) == 1 and not links[0].reason:
        return f'<div class="display">{mathml.formula(links[0].formula, tall=True)}</div>'
    cells = []
    for link in links:
        left, right = mathml.sides(link.formula)
        cells += [f'<div class="formula left">{left}</div>'] * bool(left)
        reason = f"<small>{escape(link.reason)}</small>"
        cells.append(f'<div class="link"><span class="formula">{right}</span>{reason}</div>')
    short = mathml.has_short_left(links[0].formula)
    return f'<div class="display chain{" hanging" * short}">{"".join(cells)}</div>'


class _Writer:
    def __init__(self, anchor: str) -> None:
        self.anchor = anchor

    def proof(self, file: File, proof: Proof) -> Iterator[str]:
        yield f'<article id="{self.anchor}">'
        yield f"<header><h1>{escape(proof.title)}</h1>"
        yield f"<p><code>{escape(file.path)}</code> {_outcome([file])}</p></header>"
        yield self.blocks(proof.blocks)
        if file.problem:
            yield f'<div class="failure"><p><b>Error.</b> {escape(str(file.problem))}</p></div>'
        if proof.blocks:
            yield f"<footer>{proof.standing}</footer>"
        yield "</article>"

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return f"<h2>{escape(text)}</h2>"
            case Paragraph(sentence):
                return f"<p>{self.sentence(sentence)}</p>"
            case Display(formula):
                return _equation([Link(formula)])
            case Table():
                return self.table(block, "values")
            case Rates(table, caption, figure):
                plots = self.figure(figure) if figure else ""
                return f'{self.table(table, "rates")}<p class="aside">{self.sentence(caption)}</p>{plots}'
            case Statement():
                return "\n".join(self.statement(block))
            case Listing(title, statements):
                items = "\n".join(part for statement in statements for part in self.item(statement))
                return f'<div class="listing"><p class="aside">{self.sentence(title)}</p>\n{items}</div>'

    def item(self, statement: Statement) -> Iterator[str]:
        anchor = f"{self.anchor}-{statement.label}"
        yield f'<section id="{anchor}" class="item"><b>{escape(statement.name)}</b>'
        yield _equation(statement.links)
        verdict = _status(statement.status) if statement.is_step else ""
        yield f'<span>{verdict} <a href="#{anchor}">({statement.label})</a></span>'
        yield from self.notes(statement)
        yield self.certificate(statement)
        yield "</section>"

    def certificate(self, statement: Statement) -> str:
        if not statement.rests_on:
            return ""
        rests_on = "" if statement.is_result else f'<p class="aside">{self.sentence(statement.rests_on)}</p>'
        inside = self.blocks(statement.certificate) + rests_on + _place(statement)
        return f"<details><summary>certificate</summary>{inside}</details>"

    def notes(self, statement: Statement) -> list[str]:
        return [f'<p class="aside conditional">Note: {self.sentence(note)}</p>' for note in statement.notes]

    def statement(self, statement: Statement) -> Iterator[str]:
        anchor = f"{self.anchor}-{statement.label}"
        kind = "result" if statement.is_result else statement.status
        yield f'<section id="{anchor}" class="statement is-{kind}">'
        yield f"<p>{_status(statement.status)}<b>{escape(statement.name)}.</b>"
        yield f"{self.sentence(statement.justification)}</p>"
        equation = _equation(statement.links) if statement.links else '<div class="display">not stated</div>'
        yield f'<div class="numbered">{equation}<a href="#{anchor}">({statement.label})</a></div>'
        if statement.is_result:
            yield f'<p class="aside">{self.sentence(statement.rests_on)}</p>'
        if statement.failure:
            place = _place(statement) if statement.is_at_fault else ""
            yield f'<div class="failure">{place}{self.blocks(statement.failure)}</div>'
        yield from self.notes(statement)
        yield self.certificate(statement)
        yield "</section>"

    def table(self, table: Table, kind: str) -> str:
        columns = max(len(row.cells) + bool(row.verdict) for row in table.rows)
        titles = [f"<th>{self.sentence(cell)}</th>" for cell in table.header]
        head = (
            f"<thead><tr>{''.join(titles)}{'<th></th>' * (columns - len(titles))}</tr></thead>"
            if titles
            else ""
        )
        body = "\n".join(self.row(row, columns) for row in table.rows)
        return f'<div class="scroll"><table class="{kind}">{head}<tbody>{body}</tbody></table></div>'

    def row(self, row: Row, columns: int) -> str:
        if not row.cells[1:]:
            cell = f'<td colspan="{columns}">{self.sentence(row.cells[0], tall=row.title)}</td>'
            return f'<tr class="{"title" if row.title else "aside"}">{cell}</tr>'
        cells = [self.sentence(cell, tall=True) for cell in row.cells] + (
            [_status(row.verdict)] if row.verdict else []
        )
        return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"

    def figure(self, figure: Figure) -> str:
        from .plots import colour, draw  # matplotlib takes longer to load than all the rest takes to run

        plots = [
            f"<div><p>{self.sentence(plot.title)}</p>{draw(plot, f'{self.anchor}-plot{n}')}</div>"
            for n, plot in enumerate(figure.plots)
        ]
        legend = [
            f'<li><i style="border-color: {colour(n)}"></i>{self.sentence(schedule)}</li>'
            for n, schedule in enumerate(figure.schedules)
        ]
        return (
            f'<figure><div class="plots">{"".join(plots)}<ul>{"".join(legend)}</ul></div>'
            f'<figcaption class="aside">{self.sentence(figure.caption)}</figcaption></figure>'
        )

    def sentence(self, sentence: Sentence, *, tall: bool = False) -> str:
        written = []
        for part in sentence:
            if isinstance(part, str):
                written.append(escape(part))
            elif isinstance(part, Reference):
                written.append(
                    f'<a href="#{self.anchor}-{part.label}" title="{escape(part.name)}">({part.label})</a>'
                )
            else:
                written.append(mathml.formula(part, tall=tall))
        return "".join(written)
