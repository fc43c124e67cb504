"""Try the mutants of the shipped derivations, each exactly as the checker would treat the author's slip."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from mutants import HALVED, REVERSED
from sites import shipped
from trials import DROPPED, LEAST_REFUTED, ORIGINAL, Plan, claim_trials, disputes, dropped_trials

VERDICTS = ("refuted", "undecided", "invalid", "proved")


def refuted_share(trials, kind):
    """Among the mutants of this kind that are not proved. Some of those are true, so this errs low."""
    verdicts = [trial.verdict for trial in trials if trial.kind == kind and trial.verdict != "proved"]
    return verdicts.count("refuted") / len(verdicts) if verdicts else 1


def shortfalls(trials):
    shares = {kind: refuted_share(trials, kind) for kind in (REVERSED, HALVED)}
    return [
        f"only {share:.0%} of the {kind} claims have a counterexample"
        for kind, share in shares.items()
        if share < LEAST_REFUTED
    ]


def table(trials):
    kinds = sorted({trial.kind for trial in trials} - {ORIGINAL})
    rows = {**{kind: [kind] for kind in kinds}, "all mutants": kinds, ORIGINAL: [ORIGINAL]}
    yield f"| kind | tried | {' | '.join(VERDICTS)} |"
    yield "|---" * (2 + len(VERDICTS)) + "|"
    for title, included in rows.items():
        counts = Counter(trial.verdict for trial in trials if trial.kind in included)
        yield f"| {title} | {counts.total()} | {' | '.join(str(counts[verdict]) for verdict in VERDICTS)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=shipped())
    parser.add_argument("--share", type=float, default=0.35, help="of the slips inside a claim to try")
    parser.add_argument("--effort", type=float, default=1, help="of the search against each proved claim")
    options = parser.parse_args()
    plan = Plan(options.share, in_full=(ORIGINAL, REVERSED, HALVED, DROPPED), effort=options.effort)
    trials = []
    for path in map(Path.resolve, options.files):
        new = [*claim_trials(path, plan), *dropped_trials(path, plan)]
        print(f"{path.name}: {len(new)} trials", flush=True)
        for trial in new:
            if trial.kind in (REVERSED, HALVED, DROPPED) and trial.verdict in ("undecided", "proved"):
                print(f"  {trial}", flush=True)
        trials += new
    faults = disputes(trials) + shortfalls(trials)
    print("", *table(trials), "", *faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
