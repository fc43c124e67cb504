"""The variables over which the library's hypotheses range. `.at(u=..., v=...)` gives them values."""

from checker.terms import SAMPLE, SCALAR, VECTOR, Symbol

u, v = Symbol("u", VECTOR)(), Symbol("v", VECTOR)()
xi = Symbol("xi", SAMPLE)()
weight = Symbol("lambda", SCALAR)()
