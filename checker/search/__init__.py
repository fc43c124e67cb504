"""Proof search. It proposes; every fact that it returns was made by the kernel. Not trusted."""

from .context import Context, Stuck, Trail
from .relations import prove

__all__ = ["Context", "Stuck", "Trail", "prove"]
