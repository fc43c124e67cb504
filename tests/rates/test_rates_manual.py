"""Runs the examples of docs/rates.md."""

import doctest
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from rate_questions import only, same

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "rates.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def rows_under(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [re.findall(r"`([^`]+)`", line) for line in section.splitlines() if re.match(r"\|.*`", line)]


def test_the_python_example():
    names = runpy.run_path(str(ROOT / "derivations" / "unbounded.py"))
    examples = doctest.DocTestParser().get_doctest(block("pycon"), names, "rates.md", None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted
    assert not outcome.failed


def test_the_command():
    arguments = shlex.split(block("sh"))[1:]
    printed = subprocess.check_output([sys.executable, "-X", "utf8", *arguments], cwd=ROOT, encoding="utf-8")
    assert "G²α(1 − p)T⁻ᵖ/(2(1 − 2p))" in printed


@pytest.mark.parametrize("row", rows_under("How a rate is derived"), ids=lambda row: row[0])
def test_the_example_of_each_lemma(row):
    schedule, leading = row
    (lemma,) = re.findall(rf"^\| ([^|]+) \|.*\| `{re.escape(schedule)}` \|", MANUAL, re.MULTILINE)
    derived = only("weighted", schedule)
    assert lemma in derived.lemmas
    assert same(derived.leading_text, leading)


@pytest.mark.parametrize("row", rows_under("Limits"), ids=lambda row: row[0])
def test_the_example_of_each_limit(row):
    assert only("weighted", *row).leading is None
