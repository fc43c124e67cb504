"""Random schedules: a peak, times a decay in t, a shape in t/T, a warm-up and an oscillation."""

from fractions import Fraction

PEAKS = ["alpha", "alpha/sqrt(T)", "alpha/sqrt(T)", "alpha/T**(1/4)", "alpha/T", "alpha/sqrt(T + {n})"]
DECAYS = [
    "1/t**{p}", "1/(t + {n})**{p}", "1/(1 + {c}*t)**{p}", "1/sqrt(t)", "1/max(t, {n})**{p}", "{c}**t",
    "1/((t + 1)**{p}*log(t + 2))", "log(t + 1)/t**{p}", "t**{c}", "({c} + 1/t)", "exp(-{c}*t)",
    "1/sqrt(1 + t/T)", "{c}**floor(t/{n})", "1/(1 + sqrt(t))", "(sqrt(t + 1) - sqrt(t))",
]  # fmt: skip
SHAPES = [
    "(1 - t/(T + 1))", "(1 - t/(T + 1))**{p}", "(1 - (t - 1)/T)**{n}", "({c} + (1 - {c})*(1 - t/T))",
    "max({c}, 1 - t/T)", "(1 + cos(pi*(t - 1)/T))/2", "({c} + (1 - {c})*(1 + cos(pi*t/T))/2)",
    "min(1, (T + 1 - t)/({c}*T))", "(1 if t <= {c}*T else {d})", "{c}**(t/T)", "{c}**floor({n}*t/T)",
    "(1 - sqrt(t/(T + 1)))", "cos(pi*t/(2*T + 2))", "(2 + cos({n}*pi*t/T))", "(1 - (t/(T + 1))**2)",
    "(1 if t <= T - {n} else {c})", "exp(-{n}*t/T)", "(1 if t < {c}*T else {d}*(T + 1 - t)/T)",
]  # fmt: skip
WARM_UPS = ["min(t/{n}, 1)", "min(1, t/({c}*T))", "(t/{n} if t <= {n} else 1)", "t/(t + {n})", "(1 - {c}**t)"]
OSCILLATIONS = ["(2 + (-1)**t)", "(1 + {c}*(-1)**t)", "(1 if t % 2 < 1 else {c})", "(2 + cos(pi*t))"]
POWERS = [Fraction(k, 12) for k in (3, 4, 6, 8, 9, 12, 18, 24)]
SHARES = ["(1/10)", "(1/5)", "(1/4)", "(1/2)", "(2/3)", "(9/10)"]


def draw(random):
    """A schedule, and the period of its oscillation."""
    factors = [random.choice(PEAKS)]
    for family, chance in ((DECAYS, 0.55), (SHAPES, 0.6), (WARM_UPS, 0.25), (OSCILLATIONS, 0.12)):
        if random.random() < chance:
            factors.append(random.choice(family))
    period = 2 if factors[-1] in OSCILLATIONS else 1
    numbers = {"n": random.randint(2, 5), "p": f"({random.choice(POWERS)})"}
    return "*".join(
        f.format(c=random.choice(SHARES), d=random.choice(SHARES), **numbers) for f in factors
    ), period
