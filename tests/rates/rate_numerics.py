"""An oracle that shares nothing with the engine: sums at a huge horizon, in high precision."""

import re

import mpmath
import sympy
from mpmath import mpf

DIGITS, EXACT_TERMS = 250, 120
HUGE = 10**40
CONSTANTS = {"D": mpf(1) / 2, "G": mpf(5) / 4, "alpha": mpf(3) / 2}
FUNCTIONS = {
    **{name: getattr(mpmath, name) for name in ("sqrt", "log", "exp", "cos", "sin", "floor", "ceil", "pi")},
    **{"min": min, "max": max, "mpf": mpf},
}


def steps(text, horizon, values):
    """The schedule as a function of t. The text is the tests' own."""
    code = compile("lambda t: " + re.sub(r"\b\d+(\.\d+)?\b", r"mpf('\g<0>')", text), "schedule", "eval")
    function = eval(code, {**FUNCTIONS, **CONSTANTS, **values, "T": mpf(horizon)})
    return lambda t: function(mpf(t))


def long_sums(function, last, period=1):
    """The sums of a function and of its square: both ends exactly, and the rest by Gauss quadrature."""
    edges = {mpf(last) * k / 60 for k in range(1, 60)}
    size = mpf(EXACT_TERMS) + 0.5
    while size < last / 60:
        edges |= {size, last + 1 - size}
        size *= 2.5
    edges = sorted(edges)
    ends = [*range(1, EXACT_TERMS + 1), *range(last - EXACT_TERMS + 1, last + 1)]
    weighted = [(1, function(t)) for t in ends]
    for low, high in zip(edges, edges[1:], strict=False):
        for side in (-1, 1):
            node = (low + high) / 2 + side * (high - low) / mpmath.sqrt(12)
            nodes = [node] if period == 1 else [mpmath.nint(node) + k - period // 2 for k in range(period)]
            weighted += [((high - low) / (2 * period), function(t)) for t in nodes]
    return [mpmath.fsum(weight * value**power for weight, value in weighted) for power in (1, 2)]


def bounds(text, values, period=1):
    """The uniform and the weighted bound at the huge horizon."""
    with mpmath.workdps(DIGITS):
        eta = steps(text, HUGE, values)
        total, squares = long_sums(eta, HUGE, period)
        top = CONSTANTS["D"] ** 2 + CONSTANTS["G"] ** 2 * squares
        return {"uniform": top / (2 * HUGE * eta(HUGE)) if eta(HUGE) else None, "weighted": top / (2 * total)}


def value(text, values, horizon=HUGE):
    """Of a formula that the engine wrote."""
    with mpmath.workdps(DIGITS):
        known = {**CONSTANTS, **values, "T": mpf(horizon)}
        formula = sympy.sympify(text)
        for number, series in enumerate(sorted(formula.atoms(sympy.Sum), key=str)):
            index, lower, _ = series.limits[0]
            term = sympy.lambdify([index, *map(sympy.Symbol, known)], series.function, "mpmath")
            arguments, shift = list(known.values()), int(lower) - 1
            shifted = lambda t, term=term, arguments=arguments, shift=shift: term(mpf(t + shift), *arguments)  # noqa: E731
            known[f"series{number}"] = long_sums(shifted, HUGE, 2 if "(-1)" in text else 1)[0]
            formula = formula.xreplace({series: sympy.Symbol(f"series{number}")})
        function = sympy.lambdify(list(map(sympy.Symbol, known)), formula, "mpmath")
        with mpmath.workdps(15 if formula.has(sympy.Integral) else DIGITS):
            return function(*known.values())
