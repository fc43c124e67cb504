import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from project import FALSE, OPENING, TRUE, UNBOUNDED, USES_LEMMA, checker, environment, python

from checker.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


@pytest.fixture
def run(capsys):
    def call(*arguments):
        status = main(arguments)
        return status, *capsys.readouterr()

    return call


def write(path, source):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(source, encoding="utf-8")
    return path


def verdicts(report):
    return {file["path"]: [step["verdict"] for step in file["steps"]] for file in json.loads(report)["files"]}


def test_a_true_file_passes_and_a_false_one_fails_at_its_line(run):
    status, output, _ = run(write("true.py", TRUE))
    assert (status, output.splitlines()[-1]) == (0, "✓ 1 step proved.")
    status, output, _ = run(write("false.py", FALSE))
    assert status == 1
    assert "false.py:4" in output


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "bad.py: nothing to check"),
        (OPENING, "bad.py: nothing to check"),
        (TRUE + "d.step(\n", "bad.py:5: SyntaxError"),
        (TRUE + "1 / 0\n", "bad.py:5: ZeroDivisionError: division by zero"),
        (TRUE + "raise SystemExit(0)\n", "bad.py:5: the file exited before its end"),
        (TRUE + 'd.step("equal", a == b)\n', "bad.py:5: found False where a claim"),
        (TRUE + 'd.step("square", a <= a)\n', "bad.py:5: two lines are named 'square'"),
        (TRUE + 'a + d.vectors("v")\n', "bad.py:5: cannot add a scalar and a vector"),
        (TRUE + "import json; json.loads('')\n", "bad.py:5: JSONDecodeError"),
        ("\0", "bad.py: "),
        (TRUE + 'd.step("chained", a <= b <= a)\n', "bad.py:5: a claim has no Python truth value"),
        (TRUE + 'd.step("unknown", z <= a)\n', "bad.py:5: NameError: name 'z'"),
        (
            TRUE + 'import sympy; d.step("foreign", sympy.Symbol("z") + a <= a)\n',
            "bad.py:5: z is not declared",
        ),
        (TRUE + "from sympy import E; E(a)\n", "bad.py:5: sympy's E is the number e"),
    ],
    ids=range(14),
)
def test_a_file_that_cannot_be_run_gets_a_short_message(run, source, message):
    status, output, errors = run(write("bad.py", source))
    assert status == 2
    assert f"error: {message}" in output
    assert "Traceback" not in output + errors


def test_a_missing_path_and_an_empty_folder_are_errors(run):
    os.mkdir("empty")
    status, output, _ = run("gone.py", "empty", "--format", "json")
    assert status == 2
    assert [file["error"]["message"] for file in json.loads(output)["files"]] == [
        "no such file or folder",
        "this folder has no derivation files (*.py)",
    ]


@pytest.mark.parametrize(
    "arguments", [[], ["a.py", "--where", "p > 0"], ["a.py", "-o", "a.txt"], ["a.py", "-q", "-v"]]
)
def test_a_wrong_call_exits_2(arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code == 2


@pytest.mark.parametrize("claim", ["a <= b", "a == b"])
def test_a_failed_step_counts_inside_try_and_when_the_derivation_is_forgotten(run, claim):
    source = TRUE + f'try:\n    d.step("wrong", {claim})\nexcept Exception:\n    pass\ndel d\n'
    assert run(write("hidden.py", source))[0] == 1


def test_ordinary_files_just_work(run):
    source = (
        TRUE
        + 'η = d.scalars("η")\nprint("hello")\nif __name__ == "__main__":\n    d.step("greek", η**2 >= 0)\n'
    )
    Path("my proof.py").write_bytes(b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode())
    status, output, errors = run("my proof.py", "--format", "json")
    assert (status, verdicts(output), errors) == (0, {"my proof.py": ["proved", "proved"]}, "hello\n")


def test_floats_are_the_fractions_that_they_stand_for(run):
    source = OPENING + 'd.step("sum", 1 / 2 * a + 1 / 3 * a + 0.9 * a <= 26 * a / 15)\n'
    assert run(write("a.py", source))[0] == 0


def test_what_a_started_program_prints_does_not_spoil_json():
    result = checker(write("a.py", TRUE + 'import os; os.system("echo hello")\n'), "--format", "json")
    assert (verdicts(result.stdout), result.stderr) == ({"a.py": ["proved"]}, "hello\n")


def test_a_file_that_the_author_left_open_is_written():
    checker(write("a.py", TRUE + 'def unused(): pass\nlog = open("log", "w")\nlog.write("kept")\n'))
    assert Path("log").read_text() == "kept"


def test_a_neighbour_is_imported_afresh_and_its_failure_makes_a_step_conditional(run):
    write("paper/main.py", USES_LEMMA)
    for source, verdict in (TRUE, "proved"), (FALSE, "conditional"):
        os.utime(write("paper/lemma.py", source), (0, 0))  # same size and time, which would fool a .pyc
        assert verdicts(run("paper/main.py", "--format", "json")[1]) == {"paper/main.py": [verdict]}


def test_an_error_in_a_neighbour_is_shown_there(run):
    write("lemma.py", OPENING + "oops\n")
    assert "error: lemma.py:4: NameError" in run(write("main.py", USES_LEMMA))[1]


def test_a_derivation_that_a_helper_makes_belongs_to_the_file(run):
    write(
        "paper/setting.py", 'from checker import Derivation\ndef start():\n    return Derivation("Shared")\n'
    )
    write(
        "paper/main.py", 'from setting import start\nd = start()\nd.step("square", d.scalars("a")**2 >= 0)\n'
    )
    result = checker("paper", "--format", "json")
    assert (result.returncode, verdicts(result.stdout)) == (0, {"paper/main.py": ["proved"]})


def test_one_bad_file_does_not_stop_the_others():
    for name, source in {
        "a": "import os; os._exit(0)",
        "b": "(",
        "c": FALSE,
        "d": TRUE,
        "_skipped": "(",
    }.items():
        write(f"all/{name}.py", source)
    result = checker("all")
    assert result.returncode == 2
    assert [line[:10] for line in result.stdout.splitlines()[:4]] == [
        "✗ all/a.py",
        "✗ all/b.py",
        "✗ all/c.py",
        "✓ all/d.py",
    ]
    assert "all/c.py:4" in result.stdout


def test_reports_are_written_by_suffix(run):
    assert (
        run(write("a.py", TRUE), "-o", "a.json", "-o", "a.md", "-o", "a.tex", "--equations", "e.tex")[0] == 0
    )
    assert json.loads(Path("a.json").read_text())["ok"]
    assert all("2ab" in Path(name).read_text(encoding="utf-8") for name in ("a.md", "a.tex", "e.tex"))


def test_a_failed_write_leaves_the_old_report(run, monkeypatch):
    write("a.pdf", "old")
    monkeypatch.setenv("PATH", "")
    status, _, errors = run(write("a.py", TRUE), "-o", "a.pdf", "-o", "nowhere/a.md")
    assert status == 2
    assert "Install TeX Live" in errors
    assert "cannot write nowhere/a.md" in errors
    assert (Path("a.pdf").read_text(), sorted(os.listdir())) == ("old", ["a.pdf", "a.py"])


def test_github_gets_annotations_and_json_stays_valid(run, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    _, output, errors = run(write("a.py", FALSE), "--format", "json")
    assert not json.loads(output)["ok"]
    assert errors.startswith("::error file=a.py,line=4,")


def test_a_schedule_replaces_the_files_own(run):
    status, output, _ = run(
        UNBOUNDED, "--schedule", "eta = alpha*(1 - t/T)", "--where", "T >= 2", "--format", "json"
    )
    rates = json.loads(output)["files"][0]["rates"]
    assert status == 0
    assert [(rate["bound"], rate["applies"]) for rate in rates] == [("uniform", False), ("weighted", True)]


def test_a_schedule_that_cannot_be_read_or_tried_exits_2(run):
    assert run(UNBOUNDED, "--schedule", "eta = alpha/(")[0] == 2
    assert run(write("a.py", TRUE), "--schedule", "eta = 1/t")[0] == 2


def test_an_ascii_terminal_gets_ascii():
    result = checker(write("a.py", TRUE), PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert "2ab <= a^2 + b^2" in result.stdout


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(variables, coloured):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "checker", write("a.py", TRUE)]
    subprocess.run(command, stdout=terminal, env=environment(TERM="xterm", **variables), check=True)
    assert (b"\x1b[32m" in os.read(screen, 10_000)) == coloured
    os.close(screen)
    os.close(terminal)


def test_reports_do_not_depend_on_the_hash_seed():
    runs = [checker(UNBOUNDED, "-v", "-o", f"{seed}.html", PYTHONHASHSEED=seed) for seed in "12"]
    assert runs[0].stdout == runs[1].stdout
    assert max(map(len, runs[0].stdout.splitlines())) == 80
    assert Path("1.html").read_bytes() == Path("2.html").read_bytes()


def test_a_terminal_report_loads_nothing_that_only_other_formats_need():
    loaded = python("-X", "importtime", "-m", "checker", write("a.py", TRUE)).stderr.split()
    assert "checker.reports.terminal" in loaded
    assert {"matplotlib", "numpy", "latex2mathml", "multiprocessing", "rich"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("source", "status", "expected"),
    [
        (TRUE, 0, "1 step proved"),
        (FALSE, 1, "a.py:4"),
        (TRUE + "raise SystemExit(0)\n", 2, "a.py:5: the file exited"),
        (TRUE + 'a + d.vectors("v")\n', 2, "a.py:5: cannot add"),
    ],
    ids=range(4),
)
def test_a_plain_script_reports_as_the_command_does(source, status, expected):
    result = python(write("a.py", source))
    assert (result.returncode, result.stderr) == (status, "")
    assert expected in result.stdout


def test_version_and_help():
    assert checker("--version").stdout.startswith("derivation-checker 0.")
    assert '--schedule "eta = alpha/t**p"' in checker("--help").stdout
