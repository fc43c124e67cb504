"""Concrete instances on which a claim fails. This package shares no logic with the kernel."""

from .refuting import refute

__all__ = ["refute"]
