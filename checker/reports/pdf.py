"""Runs the user's TeX on the LaTeX report."""

from __future__ import annotations

import shutil
import subprocess
import tempfile
from pathlib import Path

from . import ReportError

_INSTALL = (
    "a PDF needs pdflatex on the PATH. Install TeX Live "
    "(on Debian or Ubuntu: apt install texlive-latex-base), MacTeX or MiKTeX, or write a .tex or .html report"
)


def typeset(source: str) -> bytes:
    if shutil.which("pdflatex") is None:
        raise ReportError(_INSTALL)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "proof.tex").write_text(source, encoding="ascii")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
        for mode in ["-draftmode"], []:  # the first pass only collects the labels
            run = subprocess.run(
                [*command, *mode, "proof.tex"], cwd=folder, capture_output=True, text=True, errors="replace"
            )
            if run.returncode:
                errors = [line for line in run.stdout.splitlines() if line.startswith(("!", "l."))]
                raise ReportError("pdflatex stopped: " + " ".join(errors[:2]))
        return Path(folder, "proof.pdf").read_bytes()
