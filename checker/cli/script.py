"""Reports on a derivation that is run as `python file.py`."""

from __future__ import annotations

import atexit
import os
import sys
from opcode import opname
from types import FrameType, TracebackType

from checker.derivation import Derivation
from checker.reports.describe import shown_path
from checker.reports.record import Problem

from .command import INTERRUPTED, conclude
from .options import parse
from .problems import EXITED, explain
from .running import Request, finish


class _Script:
    def __init__(self, frame: FrameType) -> None:
        self.frame = frame
        self.path = shown_path(os.path.abspath(frame.f_code.co_filename))
        self.derivations: list[Derivation] = []
        self.error: BaseException | None = None
        sys.excepthook = self.catch
        atexit.register(self.report)

    def catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        self.error = error

    def problem(self) -> Problem | None:
        if self.error is not None:
            return explain(self.error, self.path)
        # Python tells no hook of sys.exit, but the script's frame shows where it stopped.
        if not opname[self.frame.f_code.co_code[self.frame.f_lasti]].startswith("RETURN"):
            return Problem(self.path, self.frame.f_lineno, EXITED)
        return None

    def report(self) -> None:
        status = INTERRUPTED if isinstance(self.error, KeyboardInterrupt) else 2
        try:
            if status != INTERRUPTED:
                file = finish(self.path, self.derivations, self.problem(), Request())
                status = conclude([file], parse(["--", self.path]))
            sys.stdout.flush()
        finally:
            if status:
                os._exit(status)  # the only way in which an exit handler can set the status


_scripts: list[_Script] = []


def report_at_exit(derivation: Derivation) -> None:
    """Prints the report when the script ends, and exits as the command would."""
    frame: FrameType | None = sys._getframe()
    main = vars(sys.modules["__main__"])
    while frame is not None and not (frame.f_globals is main and frame.f_code.co_name == "<module>"):
        frame = frame.f_back
    if frame is None or sys.flags.interactive or hasattr(sys, "ps1"):
        return
    if not _scripts:
        _scripts.append(_Script(frame))
    _scripts[0].derivations.append(derivation)
