"""Time the rates engine on the table of schedules in tests/rates, and bare sympy on the same bounds.

    python benchmarks/rates.py [--sympy] [--timeout SECONDS]

Each measurement runs in a forked process (POSIX only), so that none is helped by the caches of another.
"""

import argparse
import contextlib
import gc
import multiprocessing
import signal
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sympy

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "rates"))

from rate_questions import only  # noqa: E402
from rate_table import REFUSALS, TABLE, Entry  # noqa: E402


def seconds(job: Callable[[], object], timeout: float) -> float:
    """Processor time. A job that runs out of it counts as the timeout."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)

    def timed() -> None:
        signal.setitimer(signal.ITIMER_PROF, timeout)  # the signal ends the process
        start = time.process_time()
        job()
        writer.send(time.process_time() - start)

    child = context.Process(target=timed)
    child.start()
    writer.close()
    child.join()
    if child.exitcode == -signal.SIGPROF:
        return timeout
    if child.exitcode:
        raise SystemExit("a job failed")
    return float(reader.recv())


def with_checker(bound: str, entry: Entry) -> None:
    if only(bound, entry.schedule, *entry.where).verdict != "proved":
        raise RuntimeError(f"no answer for {entry.schedule}")


def with_sympy(bound: str, entry: Entry) -> None:
    """Sum.doit, and then limit, Order and aseries. Whether they give an answer is not checked."""
    t, horizon = sympy.symbols("t T", integer=True, positive=True)
    names = {s.name: sympy.Symbol(s.name, positive=True) for s in sympy.sympify(entry.schedule).free_symbols}
    eta = sympy.sympify(entry.schedule, locals={**names, "t": t, "T": horizon})
    distance, gradient = sympy.symbols("D G", positive=True)
    weight = horizon * eta.subs(t, horizon) if bound == "uniform" else sympy.Sum(eta, (t, 1, horizon))
    right = (distance**2 + gradient**2 * sympy.Sum(eta**2, (t, 1, horizon))) / (2 * weight)
    with contextlib.suppress(Exception):
        right = right.doit()
        for method in (
            partial(sympy.limit, right, horizon, sympy.oo),
            partial(sympy.Order, right, (horizon, sympy.oo)),
            partial(right.aseries, horizon, n=2),
        ):
            with contextlib.suppress(Exception):
                method()


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the rates engine.")
    parser.add_argument("--sympy", action="store_true", help="also time bare sympy, which takes minutes")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each bound")
    options = parser.parse_args()
    jobs = [(bound, entry) for entry in TABLE for bound in ("uniform", "weighted")]
    only("weighted", "warm/sqrt(T)*(2 - t/T)**(1/3)")  # loads the engine and the solver
    gc.freeze()  # or each child would spend its time copying the heap for the garbage collector
    ours = [seconds(partial(with_checker, *job), options.timeout) for job in jobs]
    median, slowest = statistics.median(ours) * 1000, max(ours) * 1000
    print(
        f"checker: {len(ours)} rates in {sum(ours):.2f} s; median {median:.0f} ms, slowest {slowest:.0f} ms"
    )
    if options.sympy:
        applicable = [(bound, entry) for bound, entry in jobs if getattr(entry, bound) not in REFUSALS]
        theirs = [seconds(partial(with_sympy, *job), options.timeout) for job in applicable]
        print(
            f"sympy: {len(theirs)} bounds in {sum(theirs):.0f} s, {theirs.count(options.timeout)} timed out"
        )
        print(f"ratio: {sum(theirs) / sum(ours):.0f}")


if __name__ == "__main__":
    main()
