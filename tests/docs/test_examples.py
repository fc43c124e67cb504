"""The examples in the manual run, and print what it says."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from checker import library, steps
from checker.entries import Step

ROOT = Path(__file__).parents[2]


def blocks(page):
    """The marker before each fenced block, its language and its text."""
    return re.findall(r"(?:<!-- (\w+) -->\n)?```(\w+)\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def examples(page, has_preamble=True):
    others = [text for _, language, text in blocks(page) if language == "python"]
    preamble = others.pop(0) if has_preamble else ""
    return [pytest.param(preamble + text, id=f"{Path(page).stem}-{k}") for k, text in enumerate(others, 1)]


def check(folder, source, *options):
    (folder / "proof.py").write_text(source, "utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "checker", "proof.py", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    "source",
    [*examples("docs/reference.md"), *examples("docs/library.md"), *examples("docs/architecture.md", False)],
)
def test_an_example_is_proved(source):
    names = {"__name__": "example"}
    exec(source, names)
    d = names["d"]
    assert d.ok, [(e.name, e.message) for e in d.entries if isinstance(e, Step) and e.verdict != "proved"]


@pytest.mark.parametrize(("module", "page"), [(steps, "docs/reference.md"), (library, "docs/library.md")])
def test_each_public_name_is_documented(module, page):
    text = (ROOT / page).read_text("utf-8")
    assert [name for name in module.__all__ if f"{name}(" not in text] == []


def test_the_tutorial_ends_in_a_proof(tmp_path):
    page = blocks("docs/tutorial.md")
    source = "\n".join(text for marker, language, text in page if language == "python" and not marker)
    assert check(tmp_path, source, "-o", "proof.html").returncode == 0
    tried = check(tmp_path, source, "-q", "--schedule", "eta = c/T**p", "--where", "0 < p < 1")
    assert tried.returncode == 0, tried.stdout


def test_the_tutorial_shows_the_message_for_its_mistake(tmp_path):
    page = blocks("docs/tutorial.md")
    wrong = [marker for marker, _, _ in page].index("wrong")
    result = check(tmp_path, "\n".join(text for _, _, text in page[: wrong + 1]), "-q")
    assert result.returncode == 1
    assert result.stdout.strip() == page[wrong + 1][2].strip()


def test_the_readme_shows_what_its_example_prints(tmp_path):
    page = blocks("README.md")
    (source,), (output,) = ([t for m, _, t in page if m == marker] for marker in ("example", "output"))
    assert check(tmp_path, source).stdout.strip() == output.strip()


def test_each_link_leads_to_a_file():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (page.parent / target).exists(), (page.name, target)
