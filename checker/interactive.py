"""How derivations, steps and rates display in a notebook."""

from __future__ import annotations

from checker.derivation import Derivation
from checker.entries import Entry, Rate
from checker.reports.describe import Detail, describe, describe_alone
from checker.reports.markdown import NotebookMarkdown
from checker.reports.record import File
from checker.reports.terminal import Terminal, as_text


def mimebundle(shown: Derivation | Entry | tuple[Rate, ...]) -> dict[str, str]:
    markdown, terminal = NotebookMarkdown(anchor=None), Terminal()
    if isinstance(shown, Entry | tuple):
        blocks = describe_alone([shown] if isinstance(shown, Entry) else shown)
        parts = [markdown.block(block) for block in blocks]
        lines = [line for block in blocks for line in terminal.block(block, terminal.columns)]
    else:
        proof = describe(shown.title, shown.entries, Detail())
        file = File("", (proof,))
        parts, lines = list(markdown.proof(file, proof)), terminal.report([file], brief=False)
    return {"text/markdown": "\n\n".join(parts), "text/plain": as_text(lines)}
