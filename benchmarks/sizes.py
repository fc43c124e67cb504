"""Derivations of any size. `python sizes.py KIND SIZE` prints the seconds and megabytes that one takes."""

import gc
import resource
import sys
import time

from checker import Derivation, dot, norm
from checker.derivation.ledger import observe
from checker.kernel.solver import CHECK, run


def steps(d: Derivation, size: int) -> None:
    p, t = d.sequences("p"), d.indices("t")
    falls = d.assume("falls", p[t + 1] <= p[t] - 1)
    for k in range(1, size + 1):
        d.step(f"after {k}", p[k + 1] <= p[1] - k, by=falls)


def vectors(d: Derivation, size: int) -> None:
    first, *others = d.vectors(" ".join(f"v{k}" for k in range(size)))
    rest = sum(others)
    d.step("a square", norm(first + rest) ** 2 >= norm(first) ** 2 + 2 * dot(first, rest))


def hypotheses(d: Derivation, size: int) -> None:
    a = d.scalars(" ".join(f"a{k}" for k in range(size + 1)))
    lines = [d.assume(f"link {k}", a[k] <= a[k + 1]) for k in range(size)]
    d.step("the ends", a[0] <= a[size], by=lines)


if __name__ == "__main__":
    run(CHECK)
    gc.freeze()
    memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    with observe(lambda *_: None):
        globals()[sys.argv[1]](derivation := Derivation("Large"), int(sys.argv[2]))
        if not derivation.ok:
            raise SystemExit("not proved")
    print(
        time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 - memory / 1024
    )
