"""The report for programs."""

from __future__ import annotations

import json
from collections.abc import Sequence

from checker.notation import tex, unicode

from .record import Check, File


def write(files: Sequence[File]) -> str:
    report = {"ok": all(file.ok for file in files), "files": [_file(file) for file in files]}
    return json.dumps(report, indent=2) + "\n"


def _file(file: File) -> dict[str, object]:
    problem = file.problem
    return {
        "path": file.path,
        "ok": file.ok,
        "titles": [proof.title for proof in file.proofs],
        "error": problem and {"path": problem.path, "line": problem.line, "message": problem.message},
        "steps": [_step(check) for check in file.checks if check.is_step],
        "rates": [
            {"line": check.place.line, "verdict": check.verdict, **check.facts}
            for check in file.checks
            if not check.is_step
        ],
    }


def _step(check: Check) -> dict[str, object]:
    return {
        "name": check.name,
        "path": check.place.path,
        "line": check.place.line,
        "verdict": check.verdict,
        "latex": "" if check.claim is None else tex.write(check.claim),
        "text": "" if check.claim is None else unicode.write(check.claim),
        **check.facts,
    }
