"""The command's options."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import NoReturn

from checker.reports import FORMATS

SUFFIXES = {**{suffix: name for name, suffix in FORMATS.items()}, ".pdf": "pdf"}

_EPILOGUE = """\
examples:
  %(prog)s derivations/unbounded.py
  %(prog)s derivations/ -o proofs.html
  %(prog)s derivations/unbounded.py --watch -q -o proof.pdf
  %(prog)s derivations/unbounded.py -q \\
      --schedule "eta = alpha/t**p" --where "p > 0"

exit status:
  0  there was something to check, and all of it is proved
  1  something is not proved
  2  a wrong call, a file that cannot be run, or a report that cannot be written

A derivation file is a Python program, and runs with your rights."""


class Options(argparse.Namespace):
    paths: list[str]
    format: str
    outputs: list[str]
    equations: str | None
    schedule: str | None
    where: list[str]
    quiet: bool
    verbose: bool
    watch: bool


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # too slow to load on every run

        print(f"derivation-checker {version('derivation-checker')}")
        parser.exit()


def suffix_of(path: str) -> str:
    return "." + path.rpartition(".")[2].lower()


def _output(path: str) -> str:
    if suffix_of(path) not in SUFFIXES:
        raise argparse.ArgumentTypeError(f"{path} must end in one of {' '.join(SUFFIXES)}")
    return path


def parse(arguments: Sequence[str] | None) -> Options:
    parser = argparse.ArgumentParser(
        prog="derivation-checker",
        usage="%(prog)s [options] PATH...",
        description="Check each step of a derivation, derive its rates, and show the proof.",
        epilog=_EPILOGUE,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=80),
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a derivation file, or a folder of them")
    add("--format", choices=["terminal", *FORMATS], default="terminal", help="what goes to standard output")
    add(
        "-o",
        "--output",
        dest="outputs",
        metavar="FILE",
        type=_output,
        action="append",
        default=[],
        help=f"write a report, in the format of its suffix: {' '.join(SUFFIXES)} (repeatable)",
    )
    add("--equations", metavar="FILE", help=r"write the proved equations for a manuscript to \input")
    add("--schedule", action="append", help="try this schedule on each bound, in place of the file's own")
    add(
        "--where",
        action="append",
        default=[],
        metavar="CONDITION",
        help="a condition on the schedule's parameters (repeatable)",
    )
    add(
        "-q",
        "--quiet",
        action="store_true",
        help="show only failures, the answer to --schedule, and a summary",
    )
    add("-v", "--verbose", action="store_true", help="show every proof in full, with its certificates")
    add("--watch", action="store_true", help="check again whenever a file, or one that it imports, is saved")
    add("--version", action=_Version, nargs=0, help="show the version and exit")
    options = parser.parse_intermixed_args(arguments, Options())
    schedules = vars(options)["schedule"] or [None]
    options.schedule = schedules[0]
    for wrong, message in [
        (not options.paths, "name a derivation file or a folder"),
        (schedules[1:], "give one --schedule at a time"),
        (options.where and options.schedule is None, "--where needs --schedule"),
        (options.quiet and options.verbose, "choose one of --quiet and --verbose"),
        (
            options.equations and suffix_of(options.equations) != ".tex",
            "--equations needs a file that ends in .tex",
        ),
    ]:
        if wrong:
            parser.error(message)
    return options
