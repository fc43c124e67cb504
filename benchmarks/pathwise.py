"""Equations 3 to 5 of the post, in a new process. Prints the seconds that they take once all is imported."""

import gc
import time

from checker import Derivation, Eq, Sum, dot, norm
from checker.derivation.ledger import observe
from checker.kernel.solver import CHECK, run
from checker.library import Function, convex, lipschitz
from checker.steps import convexity, expand_norm, telescope

run(CHECK)  # starts Z3, as importing the peer does
gc.freeze()
start = time.perf_counter()
with observe(lambda *_: None):
    d = Derivation("Equations 3 to 5")
    T, t, G, eta = d.horizon("T"), d.indices("t"), d.scalars("G"), d.sequences("eta")
    theta, phi = d.sequences("theta", vector=True), d.vectors("varphi")
    L = Function(d, "L", gradient="g", per=t)
    g, squares = L.gradient(t, theta[t]), Sum(eta[t] ** 2, (t, 1, T))
    update = d.define("update", Eq(theta[t + 1], theta[t] - eta[t] * g))
    is_convex, bounded = convex(L), lipschitz(L, G)
    d.assume("positive steps", eta[t] > 0)
    first, now, then = (norm(theta[k] - phi) ** 2 for k in (1, t, t + 1))
    gap = L[t](theta[t]) - L[t](phi)
    expanded = now - 2 * eta[t] * dot(theta[t] - phi, g) + eta[t] ** 2 * norm(g) ** 2
    d.step("expanded", Eq(then, expanded), by=expand_norm(update))
    d.step(
        "one step", 2 * eta[t] * gap <= now - then + G**2 * eta[t] ** 2, by=[convexity(is_convex), bounded]
    )
    bound = d.step("bound", 2 * Sum(eta[t] * gap, (t, 1, T)) <= first + G**2 * squares, by=telescope(t, 1, T))
seconds = time.perf_counter() - start
if bound.entry.verdict != "proved":
    raise SystemExit("not proved")
print(seconds)
