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
from pathlib import Path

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


def printed(command: list, repeat: int) -> list[float]:
    """The median of each number on the last line that a command prints."""
    runs = [subprocess.check_output(command, cwd=ROOT, env=ENVIRONMENT, text=True) for _ in range(repeat)]
    columns = zip(*(map(float, run.splitlines()[-1].split()) for run in runs), strict=True)
    return [statistics.median(column) for column in columns]


def show(name: str, seconds: float, remark: str) -> None:
    print(f"{name:46}{seconds * 1000:7.0f} ms  {remark}", flush=True)


def beside_floor(name: str, command: list, repeat: int, status: int = 0) -> None:
    """The two take turns, so that a change in the machine's load touches both."""
    process(command, status)
    runs = [(process(FLOOR)[0], *process(command, status)) for _ in range(repeat)]
    floor, seconds, memory = map(statistics.median, zip(*runs, strict=True))
    show(name, seconds, f"{seconds / floor:5.2f} × the floor, {memory:.0f} MB")


def recheck(path: Path, repeat: int) -> tuple[float, float]:
    """The seconds from a save to the next report under --watch, and those of the floor."""
    command = [*CHECKER, path, "--watch", "-q"]
    with subprocess.Popen(
        command, cwd=ROOT, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as watcher:
        times, floors = [], []
        for _ in range(repeat + 1):
            start = time.perf_counter()
            next(line for line in watcher.stdout if "proved" in line)
            times.append(time.perf_counter() - start)
            floors.append(process(FLOOR)[0])
            path.write_text(path.read_text("utf-8") + "\n", "utf-8")
        watcher.terminate()
    return statistics.median(times[1:]), statistics.median(floors)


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
    repeat, few = options.repeat, min(options.repeat, 3)
    beside_floor("the floor: import sympy", FLOOR, repeat)
    beside_floor("unbounded.py", [*CHECKER, POST], repeat)
    beside_floor("all of derivations/", [*CHECKER, "derivations"], few)
    beside_floor("16 other theorems", [*CHECKER, "tests/theorems"], few)
    pathwise = [sys.executable, HERE / "pathwise.py"]
    show("equations 3 to 5, in process", *printed(pathwise, repeat), "")
    if options.peers:
        knuckledragger, pepit = (
            [options.peers, HERE / "peers" / f"with_{n}.py"] for n in ("knuckledragger", "pepit")
        )
        runs = [(*printed(pathwise, 1), *printed(knuckledragger, 1)) for _ in range(repeat)]
        ours, peer = map(statistics.median, zip(*runs, strict=True))
        show("the same in knuckledragger", peer, f"{peer / ours:5.2f} × ours")
        runs = [(process([*CHECKER, POST])[0], process(pepit)[0]) for _ in range(few)]
        ours, peer = map(statistics.median, zip(*runs, strict=True))
        show("PEPit for T = 40, whole process", peer, f"{peer / ours:5.2f} × unbounded.py")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, right, wrong in [
            ("unbounded.py", "budget = distance(1) / 2", "budget = distance(1) / 4"),
            ("gradient_descent.py", "<= D**2 / (2 * eta * T)", "<= D**2 / (8 * eta * T)"),
            ("nesterov.py", "lam[T] >= (T + 1) / 2", "lam[T] >= (T + 2) / 2"),
        ]:
            beside_floor(f"a wrong step in {file}", [*CHECKER, mistaken(folder, file, right, wrong)], few, 1)
        seconds, floor = recheck(Path(shutil.copy(POST, folder)), repeat)
        show("a recheck under --watch", seconds, f"{seconds / floor:5.2f} × the floor")
        for suffix in ["json", "md", "tex", "html", *(["pdf"] if shutil.which("pdflatex") else [])]:
            beside_floor(f"-o proof.{suffix}", [*CHECKER, POST, "-q", "-o", folder / f"proof.{suffix}"], few)
    beside_floor(
        "--schedule", [*CHECKER, POST, "-q", "--schedule", "eta = alpha/t**p", "--where", "p > 0"], few
    )
    beside_floor("pytest derivations/unbounded.py", [sys.executable, "-m", "pytest", "-q", POST], few)
    show("a notebook cell, run again and displayed", *printed([sys.executable, "-c", CELL], few), "")
    for kind, small, large in ("steps", 100, 1000), ("vectors", 10, 100), ("hypotheses", 10, 100):
        (base, _), (seconds, memory) = (
            printed([sys.executable, HERE / "sizes.py", kind, str(n)], few) for n in (small, large)
        )
        show(
            f"{large} {kind}", seconds, f"{seconds / base:5.1f} × {small} {kind}, {memory / 1024:.0f} MB more"
        )


if __name__ == "__main__":
    main()
