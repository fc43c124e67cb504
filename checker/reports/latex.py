"""The report as a standalone document. It needs only the packages that every LaTeX has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from checker.notation import tex
from checker.notation.escape import escape, portable

from .displays import display, justification
from .record import (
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

_TEXT_WIDTH = 41  # ems
_TAG_WIDTH = 4
_NAME_WIDTHS = 12.5, 19  # of a listing of hypotheses, and of one of steps
_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=1in]{geometry}
\usepackage{amsmath,amssymb,array,color,graphicx,longtable}
\definecolor{proved}{rgb}{0.05,0.45,0.2}
\definecolor{failed}{rgb}{0.7,0.1,0.1}
\definecolor{conditional}{rgb}{0.6,0.4,0}
\definecolor{muted}{gray}{0.35}
\definecolor{link}{rgb}{0.1,0.25,0.55}
\usepackage[colorlinks,linkcolor=link,bookmarks=false,hypertexnames=false]{hyperref}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6ex plus 0.3ex}
\setlength{\emergencystretch}{4em}
\setlength{\LTpre}{1ex}
\setlength{\LTpost}{1ex}
\newcolumntype{P}[1]{>{\raggedright\arraybackslash}p{#1}}
\newcommand{\statement}[3]{\par\addvspace{1.2ex}%
  \parbox[t]{\dimexpr\linewidth-6em}{\raggedright\textbf{#1.} #2\strut}\hfill\mbox{\small #3}}
\newcommand{\remark}[2][muted]{\par\nopagebreak{\small\color{#1}#2\par}}
\newcommand{\fitted}[2][0.9\linewidth]{\sbox0{$\displaystyle #2$}%
  \ifdim\wd0>#1\resizebox{#1}{!}{\usebox0}\else\usebox0\fi}
\makeatletter
% number, label, the name's width, name, the formula's width, formula, verdict
\newcommand{\listed}[7]{\par\phantomsection\def\@currentlabel{#1}\label{#2}%
  \parbox[t]{#3em}{\raggedright\bfseries #4\strut}\quad\fitted[#5em]{#6}\hfill{\small #7}~(#1)\par}
\makeatother
\begin{document}
\setlength{\abovedisplayskip}{6pt plus 2pt}
\setlength{\belowdisplayskip}{6pt plus 2pt}
\setlength{\abovedisplayshortskip}{4pt plus 2pt}
"""
_STATUS = {
    "proved": r"\textcolor{proved}{$\checkmark$ proved}",
    "conditional": r"\textcolor{conditional}{conditional}",
    **{
        verdict: f"\\textcolor{{failed}}{{\\bfseries {verdict}}}"
        for verdict in ("refuted", "undecided", "invalid")
    },
}


def write(files: Sequence[File]) -> str:
    parts: list[str] = []
    for file in files:
        for proof in file.proofs:
            parts.append("\n\n".join(_Writer(len(parts)).proof(file, proof)))
        if file.problem:
            error = f"\\textcolor{{failed}}{{\\textbf{{Error.}} {escape(str(file.problem))}}}"
            parts.append(f"{parts.pop()}\n\n{error}" if file.proofs else error)
    return portable(_PREAMBLE + "\n\n\\clearpage\n".join(parts) + "\n\n\\end{document}\n")


def _cell_width(sentence: Sentence) -> float:
    return sum(
        0.5 * len(part)
        if isinstance(part, str)
        else 2
        if isinstance(part, Reference)
        else sum(piece.width for piece in tex.pieces(part))
        for part in sentence
    )


def _equation(links: Sequence[Link], tag: str = "") -> str:
    body, width = display(links, _TEXT_WIDTH - _TAG_WIDTH)
    body = f"\\fitted{{{body}}}" if width > 0.9 * (_TEXT_WIDTH - _TAG_WIDTH) else body
    return f"\\begin{{equation*}}{tag}\n{body}\n\\end{{equation*}}"


class _Writer:
    def __init__(self, number: int) -> None:
        self.prefix = f"proof{number + 1}:"

    def proof(self, file: File, proof: Proof) -> Iterator[str]:
        outcome = summary([file.only(proof)])
        colour = "proved" if file.only(proof).ok else "failed"
        yield (
            f"\\begin{{center}}\n{{\\LARGE {escape(proof.title)}\\par}}\\medskip\n"
            f"{{\\small\\texttt{{{escape(file.path)}}}\\quad\\textcolor{{{colour}}}{{{outcome}}}}}\n\\end{{center}}"
        )
        yield self.blocks(proof.blocks)
        yield f"\\medskip\\remark{{{proof.standing}}}"

    def blocks(self, blocks: Sequence[Block]) -> str:
        # A blank line before a display would leave an empty line above it.
        return "".join(("\n" if isinstance(b, Display) else "\n\n") + self.block(b) for b in blocks).lstrip()

    def block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return f"\\subsection*{{{escape(text)}}}"
            case Paragraph(sentence):
                return self.sentence(sentence)
            case Display(formula):
                return _equation([Link(formula)])
            case Table():
                return self.table(block)
            case Rates(table, caption):
                return f"{self.table(table)}\n\\remark{{{self.sentence(caption)}}}"
            case Statement():
                return "\n".join(self.statement(block))
            case Listing(title, statements):
                items = [part for statement in statements for part in self.item(statement)]
                heading = f"\\addvspace{{1.2ex}}\\textit{{{self.sentence(title)}}}\\par\\nopagebreak"
                return "\n".join([heading, *items, r"\addvspace{1.2ex}"])

    def item(self, statement: Statement) -> list[str]:
        column = _NAME_WIDTHS[statement.is_step]
        room = _TEXT_WIDTH - _TAG_WIDTH - column - 1
        formula, _ = display(statement.links, room, hanging=True)
        verdict = r"\textcolor{proved}{$\checkmark$}" * statement.is_step
        label = statement.label
        arguments = label, self.prefix + label, column, escape(statement.name), room, formula, verdict
        return ["\\listed" + "".join(f"{{{argument}}}" for argument in arguments), *self.notes(statement)]

    def notes(self, statement: Statement) -> list[str]:
        return [f"\\remark[conditional]{{Note: {self.sentence(note)}}}" for note in statement.notes]

    def statement(self, statement: Statement) -> Iterator[str]:
        status = _STATUS[statement.status]
        reason = self.sentence(justification(statement))
        yield f"\\statement{{{escape(statement.name)}}}{{{reason}}}{{{status}}}"
        tag = f"\\tag{{{statement.label}}}\\label{{{self.prefix}{statement.label}}}"
        yield _equation(statement.links, tag) if statement.links else f"\\[ \\text{{(not stated)}} {tag} \\]"
        if statement.is_result:
            yield f"\\remark{{{self.sentence(statement.rests_on)}}}"
        if statement.is_at_fault:
            yield f"\\remark[failed]{{\\texttt{{{escape(location(statement.place))}}}}}\\nopagebreak"
            yield self.blocks(statement.failure)
        elif statement.failure:
            yield f"\\remark[conditional]{{{self.blocks(statement.failure)}}}"
        yield from self.notes(statement)

    def table(self, table: Table) -> str:
        grid = [cells for cells in (table.header, *(row.cells for row in table.rows)) if cells[1:]]
        widths = [max(map(_cell_width, column)) + 1 for column in zip(*grid, strict=True)]
        judged = any(row.verdict for row in table.rows)
        room = _TEXT_WIDTH - 1.1 * len(widths) - 7 * judged
        scale = room / sum(widths) if judged or sum(widths) > room else 1
        columns = "".join(f"P{{{width * scale:.1f}em}}" for width in widths)
        lines = [f"\\begin{{longtable}}{{@{{}}{columns}{'r' * judged}@{{}}}}", r"\hline\noalign{\smallskip}"]
        if table.header:
            lines.append(
                " & ".join(f"\\textit{{{self.sentence(cell)}}}" for cell in table.header)
                + r" \\[2pt] \endhead"
            )
        span = f"\\multicolumn{{{len(widths) + judged}}}{{@{{}}P{{\\linewidth}}@{{}}}}"
        for row in table.rows:
            if row.title:
                lines.append(
                    f"\\hline\\noalign{{\\smallskip}}{span}{{{self.sentence(row.cells[0], tall=True)}}} \\\\*"
                )
                lines.append(r"\noalign{\nobreak\smallskip}")
            elif not row.cells[1:]:
                lines.append(f"{span}{{\\small\\textcolor{{muted}}{{{self.sentence(row.cells[0])}}}}} \\\\")
                lines.append(r"\noalign{\smallskip}")
            else:
                cells = [self.sentence(cell, tall=True) for cell in row.cells]
                cells += [f"\\small{_STATUS[row.verdict]}"] if row.verdict else []
                lines.append(" & ".join(cells) + r" \\ \noalign{\smallskip}")
        return "\n".join([*lines, r"\hline", r"\end{longtable}"])

    def sentence(self, sentence: Sentence, *, tall: bool = False) -> str:
        written = []
        for part in sentence:
            if isinstance(part, str):
                written.append(escape(part))
            elif isinstance(part, Reference):
                written.append(f"\\eqref{{{self.prefix}{part.label}}}")
            else:
                written.append(
                    f"$\\displaystyle {tex.write(part)}$" if tall else f"${tex.write(part, tex.INLINE)}$"
                )
        return "".join(written)
