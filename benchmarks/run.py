"""Time the checker through each of its interfaces, beside `import sympy` and its peers (POSIX only).

python benchmarks/run.py [--peers PYTHON] [--repeat N]
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

Measure = Callable[[], Sequence[float]]  # seconds, and perhaps megabytes
HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
POST = ROOT / "derivations" / "unbounded.py"
CHECKER = [sys.executable, "-m", "checker"]
FLOOR = [sys.executable, "-c", "import sympy"]
# Without bytecode, importing sympy takes five times as long.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
CELL = """
import time
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell(open("derivations/gradient_descent.py").read()).raise_error()
start = time.perf_counter()
cell = 'd.step("last iterate", delta[T] <= D**2 / (2 * eta * T), by=monotone(decreasing))'
shell.display_formatter.format(shell.ev(cell))
print(time.perf_counter() - start)
"""


def process(command: list, status: int = 0) -> tuple[float, float]:
    """The seconds that a command takes, and the megabytes of its largest process."""
    start = time.perf_counter()
    child = subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    _, code, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(code) != status:
        raise SystemExit(f"unexpected status from {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def printed(command: list) -> list[float]:
    """The numbers on the last line that a command prints."""
    output = subprocess.check_output(command, cwd=ROOT, env=ENVIRONMENT, text=True)
    return list(map(float, output.splitlines()[-1].split()))


def compare(name: str, measure: Measure, reference: Measure, what: str, repeat: int) -> None:
    """The two take turns, and each run is set against its neighbour, since the load may change."""
    measure()
    runs = [(reference()[0], *measure()) for _ in range(repeat)]
    _, seconds, *memory = map(statistics.median, zip(*runs, strict=True))
    ratio = statistics.median(run[1] / run[0] for run in runs)
    print(
        f"{name:42}{seconds * 1000:6.0f} ms {ratio:7.2f} × {what}",
        *(f" {size:.0f} MB" for size in memory),
        flush=True,
    )


def beside_floor(name: str, command: list, repeat: int, status: int = 0) -> None:
    compare(name, partial(process, command, status), partial(process, FLOOR), "the floor", repeat)


def under_watch(path: Path, repeat: int) -> None:
    command = [*CHECKER, path, "--watch", "-q"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT, text=True, **pipes) as watcher:
        summaries = (line for line in watcher.stdout if "proved" in line)

        def recheck() -> list[float]:
            path.write_text(path.read_text("utf-8") + "\n", "utf-8")
            start = time.perf_counter()
            next(summaries)
            return [time.perf_counter() - start]

        next(summaries)
        compare("a recheck under --watch", recheck, partial(process, FLOOR), "the floor", repeat)
        watcher.terminate()


def mistaken(folder: Path, name: str, right: str, wrong: str) -> Path:
    source = (ROOT / "derivations" / name).read_text("utf-8")
    if right not in source:
        raise SystemExit(f"{name} no longer has {right}")
    (folder / name).write_text(source.replace(right, wrong), "utf-8")
    return folder / name


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the checker.")
    parser.add_argument("--peers", metavar="PYTHON", help="a Python that has knuckledragger and PEPit")
    parser.add_argument("--repeat", type=int, default=7)
    options = parser.parse_args()
    repeat, few = options.repeat, min(options.repeat, 5)
    beside_floor("the floor: import sympy", FLOOR, repeat)
    beside_floor("unbounded.py", [*CHECKER, POST], repeat)
    beside_floor("all of derivations/", [*CHECKER, "derivations"], few)
    beside_floor("16 other theorems", [*CHECKER, "tests/theorems"], few)
    pathwise = partial(printed, [sys.executable, HERE / "pathwise.py"])
    compare("equations 3 to 5, in process", pathwise, partial(process, FLOOR), "the floor", repeat)
    if options.peers:
        knuckledragger = partial(printed, [options.peers, HERE / "peers" / "with_knuckledragger.py"])
        compare("the same in knuckledragger", knuckledragger, pathwise, "ours", repeat)
        pepit = partial(process, [options.peers, HERE / "peers" / "with_pepit.py"])
        compare("PEPit for T = 40", pepit, partial(process, [*CHECKER, POST]), "unbounded.py", few)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, right, wrong in [
            ("unbounded.py", "budget = distance(1) / 2", "budget = distance(1) / 4"),
            ("gradient_descent.py", "<= D**2 / (2 * eta * T)", "<= D**2 / (8 * eta * T)"),
            ("nesterov.py", "lam[T] >= (T + 1) / 2", "lam[T] >= (T + 2) / 2"),
        ]:
            beside_floor(f"a wrong step in {file}", [*CHECKER, mistaken(folder, file, right, wrong)], few, 1)
        under_watch(Path(shutil.copy(POST, folder)), repeat)
        for suffix in ["json", "md", "tex", "html", *(["pdf"] if shutil.which("pdflatex") else [])]:
            beside_floor(f"-o proof.{suffix}", [*CHECKER, POST, "-q", "-o", folder / f"proof.{suffix}"], few)
    beside_floor(
        "--schedule", [*CHECKER, POST, "-q", "--schedule", "eta = alpha/t**p", "--where", "p > 0"], few
    )
    beside_floor("pytest derivations/unbounded.py", [sys.executable, "-m", "pytest", "-q", POST], few)
    cell = partial(printed, [sys.executable, "-c", CELL])
    compare("a notebook cell, run again and displayed", cell, partial(process, FLOOR), "the floor", few)
    for kind, small, large in ("steps", 100, 1000), ("vectors", 10, 100), ("hypotheses", 10, 100):
        base, measure = (
            partial(printed, [sys.executable, HERE / "sizes.py", kind, str(n)]) for n in (small, large)
        )
        compare(f"{large} {kind}", measure, base, f"{small} {kind}", few)


if __name__ == "__main__":
    main()
