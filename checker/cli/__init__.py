"""The command line: finds derivation files, runs them, writes the reports and chooses the exit status."""

from .command import main
from .script import report_at_exit

__all__ = ["main", "report_at_exit"]
