"""The author's interface. It records each line, and asks the kernel for its verdict."""

from .derivation import Derivation
from .ledger import ignoring_rates, observe
from .lines import Line, Rates

__all__ = ["Derivation", "Line", "Rates", "ignoring_rates", "observe"]
