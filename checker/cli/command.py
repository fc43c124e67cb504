"""One run of the command."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence

from checker.reports.describe import Detail
from checker.reports.record import File, Problem

from .discovery import discover, without_helpers
from .options import Options, parse, suffix_of
from .output import save, show
from .progress import Progress
from .running import Request, check_file

INTERRUPTED = 130
_NO_RATES = "--schedule has no bound to try: the file derives no rates"


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    try:
        if options.watch:
            from .watch import watch

            watch(options.paths, lambda known: run(options, known)[0])
        return run(options, {})[1]
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit complains too
        return 2


def run(options: Options, known: Mapping[str, File]) -> tuple[list[File], int]:
    checked = _check(options, known)
    files = without_helpers(checked, options.paths)
    if options.schedule is not None and all(check.is_step for file in files for check in file.checks):
        files = [file._replace(problem=file.problem or Problem(file.path, None, _NO_RATES)) for file in files]
    return checked, conclude(files, options)


def conclude(files: Sequence[File], options: Options) -> int:
    """Reports on the files, and gives the exit status."""
    saved = save(files, options)
    show(files, options, folder=len(files) > 1 or any(map(os.path.isdir, options.paths)))
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from checker.reports import github

        sys.stderr.write(github.write(files))
    if not saved or any(file.problem for file in files):
        return 2
    return 0 if all(file.ok for file in files) else 1


def _check(options: Options, known: Mapping[str, File]) -> list[File]:
    page = options.format == "html" or ".html" in map(suffix_of, options.outputs)
    request = Request(
        Detail(certificates=page or options.verbose, plots=page), options.schedule, options.where
    )
    found = [known.get(item, item) if isinstance(item, str) else item for item in discover(options.paths)]
    paths = [path for path in found if isinstance(path, str)]
    with Progress() as progress:
        if options.watch or paths[1:]:
            from .preload import preload
            from .processes import check_files

            preload(plots=page, failures=options.watch)
            results = iter(check_files(paths, request, progress.say))
        else:
            results = iter([check_file(path, request, progress.count) for path in paths])
    return [next(results) if isinstance(item, str) else item for item in found]
