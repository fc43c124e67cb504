"""Leading terms of the uniform and the weighted bound for 34 schedules, worked out independently."""

from typing import NamedTuple

INCREASES, UNDEFINED, ENDS_AT_ZERO = "the step increases", "undefined at t = 1", "'positive last step'"
REFUSALS = (INCREASES, UNDEFINED, ENDS_AT_ZERO)


class Entry(NamedTuple):
    schedule: str
    where: tuple[str, ...]
    uniform: str  # the leading term, or a phrase from the reason why the bound does not apply
    weighted: str
    conditions_hold: bool


def _from_sums(schedule, where, total, squares, last, conditions_hold):
    """From the leading terms of the sum of the steps, of the sum of their squares, and of the last step."""
    top = f"G**2*({squares})" if "T" in squares else f"(D**2 + G**2*({squares}))"
    uniform = last if last in REFUSALS else f"{top}/(2*T*({last}))"
    return Entry(
        schedule, tuple(where.split(", ")) if where else (), uniform, f"{top}/(2*({total}))", conditions_hold
    )


_PEAK, _ROOT, _LOG = "alpha/sqrt(T)", "alpha*sqrt(T)", "alpha**2*log(T)"
# fmt: off
_SUMS = [
    ("alpha", "", "alpha*T", "alpha**2*T", "alpha", False),
    (_PEAK, "", _ROOT, "alpha**2", _PEAK, True),
    ("alpha/sqrt(t)", "", f"2*{_ROOT}", _LOG, _PEAK, True),
    ("alpha/t", "", "alpha*log(T)", "alpha**2*pi**2/6", "alpha/T", True),
    ("alpha/t**(1/4)", "", "4*alpha*T**(3/4)/3", "2*alpha**2*sqrt(T)", "alpha/T**(1/4)", True),
    ("alpha/t**(2/3)", "", "3*alpha*T**(1/3)", "alpha**2*zeta(4/3)", "alpha/T**(2/3)", True),
    ("alpha/t**2", "", "alpha*pi**2/6", "alpha**2*pi**4/90", "alpha/T**2", False),
    ("alpha/t**p", "p > 0, p < 1/2", "alpha*T**(1 - p)/(1 - p)", "alpha**2*T**(1 - 2*p)/(1 - 2*p)",
     "alpha/T**p", True),
    ("alpha/t**p", "p > 1/2, p < 1", "alpha*T**(1 - p)/(1 - p)", "alpha**2*zeta(2*p)", "alpha/T**p", True),
    ("alpha/sqrt((t + 1)*log(t + 1))", "", "2*alpha*sqrt(T/log(T))", "alpha**2*log(log(T))",
     "alpha/sqrt(T*log(T))", True),
    ("alpha/(sqrt(t + 1)*log(t + 1))", "", f"2*{_ROOT}/log(T)",
     "alpha**2*Sum(1/((t + 1)*log(t + 1)**2), (t, 1, oo))", f"{_PEAK}/log(T)", True),
    ("alpha/(sqrt(t + 1)*log(t + 1)**(q/2))", "q > 1", f"2*{_ROOT}/log(T)**(q/2)",
     "alpha**2*Sum(1/((t + 1)*log(t + 1)**q), (t, 1, oo))", f"{_PEAK}/log(T)**(q/2)", True),
    ("alpha*log(t + 1)/sqrt(t)", "", f"2*{_ROOT}*log(T)", "alpha**2*log(T)**3/3", INCREASES, True),
    ("alpha/(t + t0)", "t0 > 0", "alpha*log(T)", "alpha**2*zeta(2, t0 + 1)", "alpha/T", True),
    ("alpha/sqrt(t + t0)", "t0 > 0", f"2*{_ROOT}", _LOG, _PEAK, True),
    ("2/(mu*(t + 1))", "mu > 0", "2*log(T)/mu", "4*(pi**2/6 - 1)/mu**2", "2/(mu*T)", True),
    ("alpha*r**t", "r > 0, r < 1", "alpha*r/(1 - r)", "alpha**2*r**2/(1 - r**2)", "alpha*r**T", False),
    ("alpha*T**(-t/T)", "", "alpha*T/log(T)", "alpha**2*T/(2*log(T))", "alpha/T", False),
    (f"{_PEAK}*(1 - t/(T + 1))", "", f"{_ROOT}/2", "alpha**2/3", f"{_PEAK}/T", True),
    ("alpha*(1 - t/(T + 1))", "", "alpha*T/2", "alpha**2*T/3", "alpha/T", False),
    (f"{_PEAK}*(1 - t/(T + 1))**q", "q > 0", f"{_ROOT}/(q + 1)", "alpha**2/(2*q + 1)", f"{_PEAK}/T**q", True),
    (f"{_PEAK}*(1 + cos(pi*t/T))/2", "T >= 2", f"{_ROOT}/2", "3*alpha**2/8", ENDS_AT_ZERO, True),
    (f"{_PEAK}*(1 + cos(pi*(t - 1)/T))/2", "", f"{_ROOT}/2", "3*alpha**2/8", f"{_PEAK}*pi**2/(4*T**2)", True),
    ("alpha*(c + (1 - c)*(1 + cos(pi*t/T))/2)", "c > 0, c < 1", "alpha*T*(1 + c)/2",
     "alpha**2*T*((1 + c)**2/4 + (1 - c)**2/8)", "alpha*c", False),
    (f"{_PEAK}*Min(t/w, 1)", "w >= 2", _ROOT, "alpha**2", INCREASES, True),
    ("alpha*Min(t/w**(3/2), 1/sqrt(t))", "w >= 2", f"2*{_ROOT}", _LOG, INCREASES, True),
    (f"{_PEAK}*Min(t/w, 1, (T + 1 - t)/(c*T))", "w >= 2, c > 0, c < 1", f"{_ROOT}*(1 - c/2)",
     "alpha**2*(1 - 2*c/3)", INCREASES, True),
    (f"{_PEAK}*Piecewise((1, t <= T/2), (1/10, t <= 3*T/4), (1/100, True))", "",
     f"{_ROOT}*(1/2 + 1/40 + 1/400)", "alpha**2*(1/2 + 1/400 + 1/40000)", f"{_PEAK}/100", True),
    ("alpha*sqrt(t)", "", "2*alpha*T**(3/2)/3", "alpha**2*T**2/2", INCREASES, False),
    ("alpha*(2 + (-1)**t)/sqrt(t)", "", f"4*{_ROOT}", f"5*{_LOG}", INCREASES, True),
    (f"{_PEAK}*Max(c, 1 - t/T)", "c > 0, c < 1", f"{_ROOT}*(1 + c**2)/2", "alpha**2*(1 + 2*c**3)/3",
     f"{_PEAK}*c", True),
    (f"{_PEAK}*(1/10)**(t/T)", "", f"{_ROOT}*9/(10*log(10))", "alpha**2*99/(200*log(10))", f"{_PEAK}/10",
     True),
]
# fmt: on

TABLE = [
    *(_from_sums(*row) for row in _SUMS),
    Entry("alpha/T", (), "D**2/(2*alpha)", "D**2/(2*alpha)", False),
    Entry("alpha/sqrt(t*log(t))", (), UNDEFINED, UNDEFINED, False),
]
