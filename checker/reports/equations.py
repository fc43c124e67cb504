"""The proved equations, by name, as a file that a manuscript can \\input."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence

from checker.notation.escape import portable

from .displays import display
from .record import File, Link, Listing, Statement

_WIDTH = 30  # ems: what the standard classes leave beside an equation's number
_MACROS = r"""% Written by derivation-checker. It needs amsmath and amssymb.
% \checkedequation{name} sets a numbered equation, which \eqref{checked:name} cites.
% \checkedformula{name} gives the formula alone, in math mode.
\providecommand{\checkedformula}[1]{%
  \ifcsname checked:#1\endcsname\csname checked:#1\endcsname
  \else\PackageError{derivation-checker}{No proved equation is named '#1'}{}\fi}
\providecommand{\checkedequation}[1]{\begin{equation}\checkedformula{#1}\label{checked:#1}\end{equation}}
"""


def write(files: Sequence[File]) -> str:
    definitions = []
    keys: dict[str, int] = {}
    for file in files:
        prefix = os.path.splitext(os.path.basename(file.path))[0] + "/" if files[1:] else ""
        for name, links in _named(file):
            key = " ".join(re.sub(r"[^A-Za-z0-9 _/.,'()+=-]", "-", prefix + name).split())
            keys[key] = keys.get(key, 0) + 1
            key += f" {keys[key]}" * (keys[key] > 1)
            if links:
                formula = portable(display(links, _WIDTH)[0])
                definitions.append(f"\\expandafter\\gdef\\csname checked:{key}\\endcsname{{%\n{formula}}}\n")
    return "\n".join([_MACROS, *definitions])


def _named(file: File) -> Iterator[tuple[str, Sequence[Link]]]:
    """Each statement's name and formula. What is not proved has no formula, so a paper cannot print it."""
    for proof in file.proofs:
        claims = {id(check.shown): check.claim for check in proof.checks}
        for block in proof.blocks:
            for stated in block.statements if isinstance(block, Listing) else [block]:
                if isinstance(stated, Statement):
                    claim = claims.get(id(stated))
                    links = stated.links if claim is None else [Link(claim)]
                    yield stated.name, links if stated.status == "proved" or not stated.is_step else ()
