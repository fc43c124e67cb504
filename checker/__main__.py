"""The command as a whole process. Python's own pace of garbage collection would add a quarter to a run."""

import gc
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 300_000


def launch() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from checker.cli import main

    gc.freeze()  # what is loaded by now never becomes garbage
    status = main()
    gc.freeze()  # or Python takes sympy apart, object by object, before it exits
    return status


if __name__ == "__main__":
    sys.exit(launch())
