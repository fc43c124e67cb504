"""Try the mutants of the shipped derivations: python tests/mutation/long_run.py [--share 0.3] [FILE...]"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from mutants import HALVED, REVERSED
from trials import DROPPED, ORIGINAL, shipped, trials

VERDICTS = ("refuted", "undecided", "invalid", "conditional", "proved")
LEAST_REFUTED = 0.8


def refuted_share(found, kind):
    """Among the mutants of this kind that the kernel does not prove true."""
    verdicts = [trial.verdict for trial in found if trial.kind == kind and trial.verdict != "proved"]
    return verdicts.count("refuted") / len(verdicts) if verdicts else 1


def faults(found):
    """What a run must not show."""
    return [
        *(f"proved, yet it has a counterexample: {trial}" for trial in found if trial.is_false),
        *(f"not proved: {trial}" for trial in found if trial.kind == ORIGINAL and trial.verdict != "proved"),
        *(
            f"only {share:.0%} of the {kind} claims have a counterexample"
            for kind in (REVERSED, HALVED)
            if (share := refuted_share(found, kind)) < LEAST_REFUTED
        ),
    ]


def table(found):
    counts = Counter((kind, trial.verdict) for trial in found for kind in (trial.kind, "all mutants"))
    counts.subtract(("all mutants", trial.verdict) for trial in found if trial.kind == ORIGINAL)
    yield f"| kind | tried | {' | '.join(VERDICTS)} |"
    for kind in [*sorted({trial.kind for trial in found}), "all mutants"]:
        row = [counts[kind, verdict] for verdict in VERDICTS]
        yield f"| {' | '.join(map(str, [kind, sum(row), *row]))} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=shipped())
    parser.add_argument("--share", type=float, default=0.3, help="of the sign, constant, index and limit mutants")
    parser.add_argument("--effort", type=float, default=0.5, help="of the search against each proved claim")
    options = parser.parse_args()

    def chosen(kind, chance):
        return kind in (ORIGINAL, REVERSED, HALVED, DROPPED) or chance < options.share

    found = []
    for path in options.files:
        new = trials(path.resolve(), chosen, options.effort)
        print(f"{path.name}: {len(new)} trials")
        for trial in new:
            if trial.kind in (REVERSED, HALVED, DROPPED) and trial.verdict in ("undecided", "proved"):
                print(f"  {trial}")
        sys.stdout.flush()
        found += new
    print(*table(found), *faults(found), sep="\n")
    return 1 if faults(found) else 0


if __name__ == "__main__":
    sys.exit(main())
