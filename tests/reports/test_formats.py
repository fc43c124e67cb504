import json
import pickle
from html.parser import HTMLParser

import pytest
from handmade import HOSTILE, at, eta, record, sgd
from markdown_it import MarkdownIt

from checker import reports
from checker.entries import Hypothesis, Prose, Rate, Step
from checker.interactive import mimebundle
from checker.notation.unicode import width
from checker.reports import github
from checker.reports.ascii import respell
from checker.reports.record import File, Problem
from checker.reports.terminal import Terminal, as_text
from checker.terms import Eq

FILE = record(sgd())
HOSTILE_FILE = record(sgd(HOSTILE), HOSTILE)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text, self.tags, self.attributes = "", set(), []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


def terminal(files=(FILE,), brief=False, **settings):
    return as_text(Terminal(**settings).report(files, brief=brief))


def test_a_record_passes_between_processes():
    assert reports.write("json", [pickle.loads(pickle.dumps(FILE))]) == reports.write("json", [FILE])


def test_json_has_the_keys_of_the_contract():
    report = json.loads(reports.write("json", [FILE]))
    [file] = report["files"]
    steps = {step["name"]: step for step in file["steps"]}
    assert (report["ok"], file["path"]) == (False, "sgd.py")
    assert (
        steps["weighted"].items()
        >= {
            "line": 14,
            "verdict": "proved",
            "uses": ["G > 0", "update", "bounded gradients"],
            "message": None,
            "counterexample": None,
        }.items()
    )
    assert steps["weighted"]["latex"].startswith(r"\frac{\sum_{t=1}^T \eta_t")
    assert steps["wrong A note."]["counterexample"]["values"]["T"] == "2"
    assert steps["later"]["message"] == "This follows, but from wrong A note. (4), which is not proved."
    assert (
        file["rates"][0].items()
        >= {
            "bound": "weighted",
            "schedule": "alpha/sqrt(t)",
            "verdict": "proved",
            "applies": True,
            "why_not": None,
            "order": "log(T)/sqrt(T)",
            "leading": "G**2*alpha*log(T)/(4*sqrt(T))",
            "conditions_hold": True,
        }.items()
    )
    assert file["rates"][2]["why_not"] == "ηₜ is undefined at t = 1"


@pytest.mark.parametrize("columns", [50, 60, 80])
@pytest.mark.parametrize("spelling", [str, respell])
def test_the_terminal_report_fits(columns, spelling):
    report = terminal([HOSTILE_FILE], columns=columns, verbose=True, respell=spelling)
    assert max(map(width, report.splitlines())) <= columns
    assert report.isascii() == (spelling is respell)


def test_a_failure_shows_its_place_leftover_and_counterexample():
    report = terminal(brief=True)
    for expected in "sgd.py:16", "It needs ηₜ ≥ 0", "−‖θ₁‖²/4 + ⟨θ₁, φ⟩/2", "1/2, 1", "3/4":
        assert expected in report
    assert "norm identity" not in report
    assert report.endswith("✗ 3 of 6 steps and 3 rates proved; 1 refuted, 1 invalid, 1 conditional.")


def test_a_result_lists_its_hypotheses_and_certificates_wait_for_verbose():
    assert "Rests on: G > 0; update (D1); bounded gradients (A1)." in terminal()
    assert "Side conditions" not in terminal()
    assert "Side conditions proved: ηₜ ≥ 0; T ≥ 1." in terminal(verbose=True)


def test_a_brief_report_shows_causes_and_only_lists_their_consequences():
    assert "~ Conditional on what is not proved: line 18." in terminal(brief=True)
    assert "This follows, but" not in terminal(brief=True)
    assert "This follows, but" in terminal()


def test_a_hypothesis_takes_a_line_and_so_does_its_proof():
    schedule = Hypothesis(at(2), "constant", Eq(eta[1], 1), "schedule")
    positive = Hypothesis(at(1), "positive", eta[1] > 0, "assumption")
    file = record([positive, schedule, Step(at(3), "met", positive.claim, "proved", cites=(schedule,))])
    assert [" ".join(line.split()) for line in terminal([file]).splitlines()[3:9]] == [
        "Assumptions and schedules",
        "(A1) positive η₁ > 0",
        "(S1) constant η₁ = 1",
        "",
        "Hypotheses that now follow from (S1)",
        "(1) met η₁ > 0 ✓",
    ]
    assert "expectation" not in terminal([file])
    assert "every expectation formed is finite" in " ".join(terminal().split())


def test_a_note_has_paragraphs_and_formulas():
    file = record([Prose(at(1), ("Take ", eta[1], " small.\n\nThen\n  go on."))])
    assert "Take $`\\eta_1`$ small.\n\nThen go on." in reports.write("markdown", [file])


def test_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in terminal([record(sgd("\x1b[2J"), "\x1b[2J")])


def test_ascii_keeps_factors_apart():
    assert respell("2ηₜ²α‖θₜ₊₁‖ ≤ √T") == "2 eta_t^2 alpha||theta_{t+1}|| <= sqrt T"


@pytest.mark.parametrize("name", ["html", "markdown"])
def test_an_authors_text_stays_text(name):
    source = reports.write(name, [HOSTILE_FILE])
    page = Page(source if name == "html" else MarkdownIt().enable("table").render(source))
    assert "script" not in page.tags
    assert page.text.count(HOSTILE) == page.text.count("alert(1)") >= 10


def test_a_page_needs_no_network_and_its_links_lead_somewhere():
    source = reports.write(
        "html", [FILE, HOSTILE_FILE, File("gone.py", problem=Problem("gone.py", None, "no such file"))]
    )
    page = Page(source)
    identifiers = page.values("id")
    assert len(identifiers) == len(set(identifiers))
    assert set(page.values("href")) <= {f"#{identifier}" for identifier in identifiers}
    assert not page.values("src")
    assert source.count("url(") == source.count("url(data:")
    assert "nav" in page.tags
    assert "no such file" in page.text


def test_github_marks_the_line_of_each_failure():
    commands = github.write([HOSTILE_FILE]).splitlines()
    assert [command.partition(",title")[0] for command in commands] == [
        "::error file=sgd.py,line=16",
        "::warning file=sgd.py,line=18",
        "::error file=sgd.py,line=19",
    ]
    assert "50%25" in commands[0]


def test_only_proved_equations_are_exported():
    exported = reports.write("equations", [FILE])
    assert "checked:weighted" in exported
    assert "checked:update" in exported
    assert "checked:wrong" not in exported
    assert "checked:later" not in exported


def test_steps_and_rates_display_in_a_notebook():
    recorded = sgd()
    step = next(entry for entry in recorded if isinstance(entry, Step) and entry.name == "weighted")
    rates = tuple(entry for entry in recorded if isinstance(entry, Rate))
    assert "$$\n\\frac{\\sum" in mimebundle(step)["text/markdown"]
    assert "from summed and bounded gradients" in mimebundle(step)["text/plain"]
    assert r"$\displaystyle \frac{\ln T}{\sqrt{T}}$" in mimebundle(rates)["text/markdown"]
