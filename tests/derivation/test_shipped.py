"""The shipped derivations, and the other theorems that guard the reach of the search."""

import ast
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHIPPED = sorted((ROOT / "derivations").glob("*.py"))


def report(*arguments, flags=(), seed="0"):
    command = [sys.executable, *flags, "-m", "checker", *map(str, arguments), "--format", "json"]
    result = subprocess.run(
        command, capture_output=True, cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": seed}
    )
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def post():
    return report("derivations/unbounded.py")["files"][0]


def uses(file, name):
    return next(step["uses"] for step in file["steps"] if step["name"] == name)


def test_each_result_of_the_post_lists_what_it_used(post):
    shared = {"T is at least 1", "update", "L is convex", "bounded gradients", "non-negative steps"}
    assert set(uses(post, "weighted")) == shared | {"some step is positive"}
    assert set(uses(post, "uniform")) == shared | {"minimiser", "positive last step", "monotone steps"}


def test_only_equation_6_rests_on_the_gaps(post):
    assert [step["name"] for step in post["steps"] if "non-negative gaps" in step["uses"]] == [
        "unweighted, eq. 6"
    ]


def test_the_rates_of_the_post(post):
    orders = ["1/sqrt(T)", "log(T)/sqrt(T)", "sqrt(log(T))*log(log(T))/sqrt(T)"]
    assert [(rate["bound"], rate["order"]) for rate in post["rates"]] == [
        (bound, order) for bound in ("uniform", "weighted") for order in orders
    ]


def test_the_other_theorems_are_proved():
    files = report("tests/theorems")["files"]
    assert len(files) == len(list((ROOT / "tests" / "theorems").glob("*.py")))
    failed = [(f["path"], s["name"]) for f in files for s in f["steps"] if s["verdict"] != "proved"]
    assert failed == [] and all(file["steps"] for file in files)


def test_the_report_is_the_same_for_any_hash_seed_file_order_and_optimisation(tmp_path):
    broken = tmp_path / "broken.py"
    source = (ROOT / "derivations" / "gradient_descent.py").read_text("utf-8")
    broken.write_text(source.replace("(2 * eta * T)", "(8 * eta * T)"), "utf-8")
    first, second = report(*SHIPPED, broken), report(broken, *reversed(SHIPPED), flags=["-O"], seed="12345")
    assert first["files"] == second["files"][::-1]
    failed = [(file["path"], step["verdict"]) for file in first["files"] for step in file["steps"]]
    assert [pair for pair in failed if pair[1] != "proved"] == [(str(broken), "refuted")]


def code_lines(path):
    source = path.read_text("utf-8")
    lines = source.splitlines()[ast.parse(source).body[0].end_lineno :]
    return sum(1 for line in lines if line.strip() and not line.strip().startswith("#"))


def test_a_proof_is_about_as_long_as_its_paper():
    sizes = list(map(code_lines, SHIPPED))
    assert statistics.median(sizes) <= 50 and max(sizes) <= 120
