"""Symbols for the tests of the kernel. Capitals are random.

Most tests pass `assume` as the oracle, so whatever a rule demands shows among the fact's hypotheses.
"""

from checker.terms import INTEGER, SAMPLE, SCALAR, VECTOR, Symbol

i, j, n = (Symbol(name, INTEGER)() for name in "ijn")
a, b, c = (Symbol(name, SCALAR)() for name in "abc")
u, v = (Symbol(name, VECTOR)() for name in "uv")
X, Y = (Symbol(name, SCALAR, random=True)() for name in "XY")
V = Symbol("V", VECTOR, random=True)()
p, q = (Symbol(name, SCALAR, (INTEGER,)) for name in "pq")
w = Symbol("w", VECTOR, (INTEGER,))
f = Symbol("f", SCALAR, (SCALAR,))
xi = Symbol("xi", SAMPLE)()
x = Symbol("x", SAMPLE, (INTEGER,), random=True)
h = Symbol("h", SCALAR, (SAMPLE,))
theta = Symbol("theta", VECTOR, (INTEGER,), random=True, start=1)
