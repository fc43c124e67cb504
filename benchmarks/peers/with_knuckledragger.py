"""The theorem of ../pathwise.py in knuckledragger. Prints the seconds that it takes once all is imported."""

import time
from itertools import product

import kdrag
from kdrag import smt

start = time.perf_counter()
Vector, Real, Index = smt.DeclareSort("Vector"), smt.RealSort(), smt.IntSort()
minus, times = smt.Function("minus", Vector, Vector, Vector), smt.Function("times", Real, Vector, Vector)
inner, loss = smt.Function("inner", Vector, Vector, Real), smt.Function("loss", Index, Vector, Real)
point, gradient = (smt.Function(name, Index, Vector) for name in ("point", "gradient"))
step, gaps, squares = (smt.Function(name, Index, Real) for name in ("step", "gaps", "squares"))
(a, b, c, target), (r, G), (n, T) = smt.Consts("a b c target", Vector), smt.Reals("r G"), smt.Ints("n T")


def law(claim, *variables):
    return kdrag.axiom(smt.ForAll(list(variables), claim))


def distance(k):
    return inner(minus(point(k), target), minus(point(k), target))


def gap(k):
    return loss(k, point(k)) - loss(k, target)


def invariant(k):
    return 2 * gaps(k) <= distance(smt.IntVal(1)) - distance(k + 1) + G * G * squares(k)


symmetry, square = law(inner(a, b) == inner(b, a), a, b), law(inner(a, a) >= 0, a)
difference = law(inner(minus(a, b), c) == inner(a, c) - inner(b, c), a, b, c)
multiple = law(inner(times(r, a), b) == r * inner(a, b), r, a, b)
update = law(point(n + 1) == minus(point(n), times(step(n), gradient(n))), n)
convex = law(gap(n) <= inner(minus(point(n), target), gradient(n)), n)
sizes = law(smt.And(step(n) > 0, inner(gradient(n), gradient(n)) <= G * G), n)
empty = kdrag.axiom(smt.And(gaps(0) == 0, squares(0) == 0))
longer = smt.And(gaps(n) == gaps(n - 1) + step(n) * gap(n), squares(n) == squares(n - 1) + step(n) * step(n))
sums = law(smt.Implies(n >= 1, longer), n)

# Z3 does not find the instances of bilinearity by itself.
k = kdrag.FreshVar("k", Index)
x, g, eta = point(k), gradient(k), step(k)
move = times(eta, g)
pairs = [(x, move), (minus(x, move), target), (x, target)]
vectors = [x, move, target, g, *(minus(*pair) for pair in pairs)]
instances = [update(k), *(symmetry(u, v) for u, v in product(vectors, repeat=2))]
instances += [difference(*pair, v) for pair, v in product(pairs, vectors)] + [
    multiple(eta, g, v) for v in vectors
]
expansion = distance(k + 1) == distance(k) - 2 * eta * inner(minus(x, target), g) + eta * eta * inner(g, g)
expanded = kdrag.prove(expansion, by=instances).forall([k])
progress = 2 * eta * gap(k) <= distance(k) - distance(k + 1) + G * G * eta * eta
one_step = kdrag.prove(progress, by=[expanded(k), convex(k), sizes(k)]).forall([k])
first = kdrag.prove(invariant(smt.IntVal(0)), by=[empty])
carried = smt.Implies(smt.And(k >= 0, invariant(k)), invariant(k + 1))
onward = kdrag.prove(carried, by=[sums(k + 1), one_step(k + 1)]).forall([k])
induction = kdrag.axiom(smt.Implies(smt.And(first.thm, onward.thm, T >= 0), invariant(T)))
always = kdrag.prove(smt.Implies(T >= 0, invariant(T)), by=[induction, first, onward])
bound = 2 * gaps(T) <= distance(smt.IntVal(1)) + G * G * squares(T)
kdrag.prove(smt.Implies(T >= 0, bound), by=[always, square(minus(point(T + 1), target))])
print(time.perf_counter() - start)
