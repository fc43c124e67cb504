"""Small derivation files, and ways to run the command on them."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
UNBOUNDED = str(ROOT / "derivations" / "unbounded.py")

OPENING = 'from checker import Derivation\nd = Derivation("Squares")\na, b = d.scalars("a b")\n'
TRUE = OPENING + 'square = d.step("square", 2 * a * b <= a**2 + b**2)\n'
FALSE = OPENING + 'square = d.step("square", 3 * a * b <= a**2 + b**2)\n'
USES_LEMMA = "from lemma import square\n" + OPENING + 'd.step("used", by=square)\n'


def environment(**extra):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in ("GITHUB_ACTIONS", "FORCE_COLOR", "NO_COLOR")
    }
    return {**inherited, "PYTHONIOENCODING": "utf-8", **extra}


def python(*arguments, cwd=None, **variables):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=environment(**variables), capture_output=True, encoding="utf-8", timeout=300
    )


def checker(*arguments, **settings):
    return python("-m", "checker", *arguments, **settings)
