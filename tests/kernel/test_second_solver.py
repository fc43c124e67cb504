"""cvc5 rechecks every arithmetic obligation that Z3 discharged for the kernel in the shipped derivations.

Run with `-s` to see how many it confirms and how many it cannot decide.
"""

from collections import Counter
from functools import cache
from multiprocessing import Pool
from multiprocessing import TimeoutError as WorkerTimeout
from pathlib import Path

import cvc5
import pytest
from kernel_symbols import a, b

from checker.cli.running import Request, check_file
from checker.derivation import ignoring_rates, observe
from checker.kernel import canonical
from checker.kernel.solver import Problem

FILES = sorted((Path(__file__).parents[2] / "derivations").glob("*.py"))
RESOURCE_LIMIT = 20_000
BACKSTOP_S = 5
# Linearisation first. Cylindrical coverings settle most of what it leaves open.
STRATEGIES = [{"nl-cov": "false", "nl-ext-tplanes": "true"}, {"nl-ext": "none", "nl-cov": "true"}]


def obligations(path):
    derivations = {}
    with observe(lambda derivation, entry: derivations.setdefault(derivation)), ignoring_rates():
        assert check_file(str(path), Request()).problem is None
    # Entries keep only verdicts; the facts are in the ledger.
    lines = [line for derivation in derivations for line in derivation._ledger.by_name.values()]
    seen, scripts = set(), {}
    for line in lines:
        facts = list(line.fact.ancestry(stop=seen.__contains__))
        seen.update(facts)
        scripts.update((fact.detail, fact.claim) for fact in facts if fact.rule == "arithmetic")
    return scripts


@pytest.fixture(scope="module")
def answer():
    """cvc5's verdict on a script. It runs in a worker, since its algebra can run past all its own limits."""
    pool = Pool(1)

    @cache
    def answer(script):
        nonlocal pool
        for options in STRATEGIES:
            try:
                if (verdict := pool.apply_async(ask, (script, options)).get(BACKSTOP_S)) != "undecided":
                    return verdict
            except WorkerTimeout:
                pool.terminate()
                pool = Pool(1)
                break
        return "undecided"

    yield answer
    pool.terminate()


def ask(script, options):
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    for name, value in {"rlimit": str(RESOURCE_LIMIT), **options}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic QF_NRA){script}", "obligation")
    while not (command := parser.nextCommand()).isNull():
        assert "error" not in command.invoke(solver, symbols)
    result = solver.checkSat()
    return "confirmed" if result.isUnsat() else "disputed" if result.isSat() else "undecided"


def test_cvc5_would_dispute_a_wrong_obligation(answer):
    assert answer(Problem(map(canonical, [a > b, ~(a**2 > b**2)])).script) == "disputed"
    assert answer(Problem(map(canonical, [a > b, b > 0, ~(a**2 > b**2)])).script) == "confirmed"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_cvc5_never_disagrees(path, answer):
    scripts = obligations(path)
    counts = Counter(map(answer, scripts))
    print(f"{path.name}: {counts['confirmed']} confirmed, {counts['undecided']} undecided")
    assert not [claim for script, claim in scripts.items() if answer(script) == "disputed"]
    # A solver that gave up on many of them would check little.
    assert counts["confirmed"] >= 0.9 * len(scripts) > 0
