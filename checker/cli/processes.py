"""Checks each file in a process of its own, so that no file can affect another."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

from checker.reports.record import File, Problem

from .running import Request, check_file

# A forked process starts with sympy and the checker already loaded.
_CONTEXT: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")


def _work(path: str, request: Request, results: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    results.send(check_file(path, request))


def check_files(paths: Sequence[str], request: Request, progress: Callable[[str], None]) -> list[File]:
    # The longest go first, so that no core is left with one of them at the end.
    waiting = sorted(paths, key=lambda path: os.path.getsize(path) if os.path.exists(path) else 0)
    running: dict[Any, tuple[str, Any]] = {}
    done: dict[str, File] = {}
    gc.freeze()  # or each worker's first collection would copy every page
    try:
        while waiting or running:
            while waiting and len(running) < (os.cpu_count() or 1):
                receiver, sender = _CONTEXT.Pipe(duplex=False)
                process = _CONTEXT.Process(target=_work, args=(waiting[-1], request, sender))
                process.start()
                sender.close()
                running[receiver] = waiting.pop(), process
            for receiver in wait(list(running), timeout=0.25):
                path, process = running[receiver]
                done[path] = _receive(receiver, path, process)
                del running[receiver]
            progress(f"{len(done)} of {len(paths)} files checked")
    finally:
        for _, process in running.values():
            process.kill()
    return [done[path] for path in paths]


def _receive(receiver: Any, path: str, process: Any) -> File:
    with receiver:
        try:
            file: File = receiver.recv()
        except EOFError:
            process.join()
            message = f"the process that ran this file ended early, with status {process.exitcode}"
            return File(path, problem=Problem(path, None, message))
    return file
