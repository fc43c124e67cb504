"""Concrete instances on which a claim fails. This package shares no logic with the kernel."""

from .arithmetic import NoValue, Undefined, Unsure
from .evaluator import Instance
from .refuting import evaluate, instances, refute

__all__ = ["Instance", "NoValue", "Undefined", "Unsure", "evaluate", "instances", "refute"]
