import signal
import subprocess
import sys
import threading
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient
from project import FALSE, ROOT, TRUE, USES_LEMMA, environment, python


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "derivations"
    folder.mkdir()
    for name, source in {
        "true": TRUE + "import helper\n",
        "false": FALSE,
        "broken": "(",
        "helper": "",
    }.items():
        (folder / f"{name}.py").write_text(source)
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = -p checker.pytest_plugin\n")
    return tmp_path


@pytest.mark.parametrize("options", [[], ["-n", "2"]])
def test_pytest_reports_each_step(project, options):
    result = python("-m", "pytest", "derivations", "--junitxml=junit.xml", *options, cwd=project)
    cases = ElementTree.parse(project / "junit.xml").iter("testcase")
    failures = {(case.get("classname"), case.get("name")): case.findtext("failure") for case in cases}
    assert result.returncode == 1
    assert failures.pop(("derivations.true", "square")) is None
    assert "derivations/false.py:4" in failures.pop(("derivations.false", "square"))
    assert "SyntaxError" in failures.pop(("derivations.broken", "runs to its end"))
    assert not failures


def test_pytest_selects_by_name_and_by_file(project):
    assert "1 passed, 2 deselected" in python("-m", "pytest", "-k", "true and square", cwd=project).stdout
    assert "1 failed in" in python("-m", "pytest", "derivations/false.py", cwd=project).stdout


def test_pytest_does_not_load_the_checker_unless_asked(project):
    (project / "pytest.ini").write_text("[pytest]\n")
    (project / "test_other.py").write_text(
        "import sys\ndef test_it():\n    assert 'checker' not in sys.modules\n"
    )
    assert "1 passed in" in python("-m", "pytest", cwd=project).stdout


def test_watch_rechecks_what_imports_a_saved_lemma_and_nothing_else(tmp_path):
    lemma = tmp_path / "lemma.py"
    lemma.write_text(TRUE)
    (tmp_path / "main.py").write_text(USES_LEMMA)
    (tmp_path / "other.py").write_text(TRUE + 'open("runs", "a").write("run ")\n')
    command = [sys.executable, "-m", "checker", "main.py", "other.py", "--watch", "-q"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, encoding="utf-8"
    ) as watcher:
        guard = threading.Timer(120, watcher.kill)  # or a missed save would hang the test
        guard.start()
        try:
            for source, expected in (
                (None, "2 steps proved"),
                (FALSE, "1 conditional"),
                ("(", "SyntaxError"),
                (TRUE, "2 steps proved"),
            ):
                if source:
                    lemma.write_text(source)
                assert any(expected in line for line in watcher.stdout)
        finally:
            guard.cancel()
            watcher.send_signal(signal.SIGINT)
    assert watcher.returncode == 130
    assert (tmp_path / "runs").read_text() == "run "


def test_the_notebook_runs_and_a_cell_run_again_replaces_its_step(tmp_path):
    notebook = nbformat.read(ROOT / "docs" / "notebook.ipynb", as_version=4)
    shipped = [cell for cell in notebook.cells if cell.cell_type == "code"]
    descent = next(cell.source for cell in shipped if 'd.step("descent"' in cell.source)
    notebook.cells += [nbformat.v4.new_code_cell(source) for source in (descent, "d")]
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    before, after = (cell.outputs[0].data["text/markdown"] for cell in (shipped[-1], notebook.cells[-1]))
    assert "✓ **3 steps and 1 rate proved**" in before
    assert r"\boldsymbol{x}_{t+1}" in before
    assert after.count(") descent**") == 1
    assert "has changed; run this step again" in after
