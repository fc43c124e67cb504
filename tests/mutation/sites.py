"""Running a derivation, and stopping at each of its claims to try others in its place."""

import runpy
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partialmethod
from itertools import count
from pathlib import Path
from unittest.mock import patch

from checker import Derivation, InputError
from checker.derivation.ledger import Ledger, here, ignoring_rates, observe
from checker.entries import Step
from checker.search import Context
from checker.terms import Term

DERIVATIONS = Path(__file__).resolve().parents[2] / "derivations"
_attempt, _claim_name, _tracing = Derivation._attempt, Ledger.claim_name, Context.tracing
_serials = count()


def shipped():
    return sorted(DERIVATIONS.glob("*.py"))


def run(path, listener=lambda derivation, entry: None):
    """The lemmas that the file imports are forgotten afterwards, so that no run depends on another."""
    folder, loaded = str(path.parent), set(sys.modules)
    # The checker stops looking for a proof once it has a counterexample, which would hide a false proof.
    to_the_end = patch("checker.derivation.checking.Attempt._is_false", lambda attempt: False)
    try:
        with observe(listener), ignoring_rates(), to_the_end, patch.object(sys, "path", [folder, *sys.path]):
            runpy.run_path(str(path))
    finally:
        for name in sys.modules.keys() - loaded:
            if (path.parent / f"{name}.py").exists():
                del sys.modules[name]


def _capped(context, work, limit=float("inf")):
    return _tracing(context, min(limit, work))


@contextmanager
def quickly(work=None):
    """A failed step gets no counterexample and no explanation, and its search stops after this much work."""
    with ExitStack() as stack:
        stack.enter_context(patch("checker.derivation.explanations.explain", lambda *arguments: None))
        if work is not None:
            stack.enter_context(patch.object(Context, "tracing", partialmethod(_capped, work)))
        yield


@dataclass(frozen=True)
class Site:
    """A step, or one link of a chain, just before its verdict is recorded."""

    derivation: Derivation
    name: str
    claim: Term
    by: object
    on: object
    work: int  # that its own proof took

    @property
    def hypotheses(self):
        return self.derivation._ledger.assumptions

    def check(self, claim):
        """What the author would get with this claim instead. Later steps do not see it."""
        with self.derivation._ledger.scope():
            try:
                return self.derivation.step(f"in place {next(_serials)}", claim, self.by, on=self.on).entry
            except InputError as error:
                return Step(here(), self.name, claim, "invalid", message=(str(error),))


def at_each_site(path, visit):
    """All that `visit(site)` yields, for each claim of the file in turn."""
    found, names = [], []

    def named(ledger, name):
        names.append(name)
        _claim_name(ledger, name)

    def attempted(derivation, claim, by, on):
        original, name = _attempt(derivation, claim, by, on), names[-1]
        if _running_file() == str(path):
            assert original.fact is not None, f"{path.name}: '{name}' itself is not proved"
            with (
                patch.object(Derivation, "_attempt", _attempt),
                patch.object(Ledger, "claim_name", _claim_name),
            ):
                found.extend(visit(Site(derivation, name, original.claim, by, on, original.trail.work)))
        return original

    with patch.object(Derivation, "_attempt", attempted), patch.object(Ledger, "claim_name", named):
        run(path)
    return found


def _running_file():
    """The file whose top level is running, which is not the mutated one while a lemma is imported."""
    frame = sys._getframe()
    while frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_code.co_filename
