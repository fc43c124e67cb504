"""Entries built by hand, so that the reports are tested apart from the kernel."""

from checker import entries as e
from checker.reports.describe import Detail, describe
from checker.reports.record import File
from checker.terms import (
    INTEGER,
    ONE,
    SAMPLE,
    SCALAR,
    VECTOR,
    E,
    Eq,
    ForAll,
    Lambda,
    Sum,
    Symbol,
    between,
    dot,
    log,
    norm,
    sqrt,
)

HOSTILE = r"<script>alert(1)</script> [red]50% a_b & \input{x} $x$ *y* `z` #1 ~^|"

t, T = (Symbol(name, INTEGER)() for name in "tT")
G, alpha, p = (Symbol(name, SCALAR)() for name in ("G", "alpha", "p"))
phi, v = (Symbol(name, VECTOR)() for name in ("varphi", "v"))
eta = Symbol("eta", SCALAR, (INTEGER,))
x = Symbol("x", SAMPLE, (INTEGER,), random=True)
theta = Symbol("theta", VECTOR, (INTEGER,), random=True, start=1)
g, L = Symbol("g", VECTOR, (SAMPLE, VECTOR)), Symbol("L", SCALAR, (SAMPLE, VECTOR))
D = Symbol("D", SCALAR, meaning=Lambda((), norm(theta[1] - phi)))
g_t, gap = g(x[t], theta[t]), L(x[t], theta[t]) - L(x[t], phi)


def at(line):
    return e.Place("sgd.py", line)


def total(term):
    return Sum(term, (t, 1, T))


def distance(k):
    return norm(theta[k] - phi) ** 2


def sgd(words="A note."):
    """A proof with every kind of entry and every verdict. `words` goes wherever an author's text can."""
    sign = e.Hypothesis(at(3), "G > 0", G > 0, "sign")
    update = e.Hypothesis(
        at(5), "update", ForAll(t, Eq(theta[t + 1], theta[t] - eta[t] * g_t), t >= ONE), "definition"
    )
    bounded = e.Hypothesis(
        at(6),
        "bounded gradients",
        ForAll(t, ForAll(v, norm(g(x[t], v)) <= G), between(t, ONE, T)),
        "assumption",
    )
    local = e.Hypothesis(
        at(7), words, ForAll(t, gap >= 0, between(t, ONE, T)), "assumption", scoped=True, notes=[(words,)]
    )
    expanded = distance(t) - 2 * eta[t] * dot(theta[t] - phi, g_t) + eta[t] ** 2 * norm(g_t) ** 2
    identity = e.Step(
        at(10),
        "norm identity",
        ForAll(t, Eq(distance(t + 1), expanded), t >= ONE),
        "proved",
        cites=(update,),
        uses=(update,),
        links=(
            e.Link("=", norm(theta[t] - eta[t] * g_t - phi) ** 2, "the update", "proved"),
            e.Link("=", expanded, "expanding the norm", "proved"),
        ),
    )
    inner = 2 * total(eta[t] * dot(theta[t] - phi, g_t))
    summed = e.Step(
        at(12),
        "summed",
        Eq(inner, distance(1) - distance(T + 1) + total(eta[t] ** 2 * norm(g_t) ** 2)),
        "proved",
        "telescoping",
        cites=(identity,),
        uses=(update,),
        certificate=e.Certificate(
            (
                e.Combination(
                    inner >= 0,
                    ((2 * eta[t], norm(g_t) <= G, "bounded gradients"), (ONE / 2, dot(v, v) >= 0, None)),
                ),
            ),
            (eta[t] >= 0, T >= 1),
        ),
    )
    right = D() ** 2 / (2 * total(eta[t])) + G**2 / 2 * (total(eta[t] ** 2) / total(eta[t]))
    weighted = e.Step(
        at(14),
        "weighted",
        total(eta[t] * E(gap)) / total(eta[t]) <= right,
        "proved",
        "convexity",
        cites=(summed, bounded),
        uses=(sign, update, bounded),
    )
    false = total(eta[t] * gap) <= distance(1) / 4
    wrong = e.Step(
        at(16),
        "wrong " + words,
        false,
        "refuted",
        words,
        cites=(summed,),
        message=("it needs ", eta[t] >= 0, " " + words),
        leftover=-dot(theta[1], theta[1]) / 4 + dot(theta[1], phi) / 2 - G**2 / 2 * total(eta[t] ** 2),
        counterexample=e.Counterexample(((T, "2"), (eta[t], "1/2, 1"), (words, words)), false, "3/4", "1/4"),
        notes=[(words,)],
    )
    later = e.Step(at(18), "later", G >= 0, "conditional", cites=(wrong,), uses=(local,), rests_on=(wrong,))
    unstated = e.Step(at(19), "unstated", None, "invalid", message=("cannot add a vector and a scalar",))
    decaying = e.Rate(
        at(21),
        weighted,
        eta[t],
        alpha / sqrt(t),
        "alpha/sqrt(t)",
        "proved",
        applies=True,
        order=log(T) / sqrt(T),
        leading=G**2 * alpha * log(T) / (4 * sqrt(T)),
        order_text="log(T)/sqrt(T)",
        leading_text="G**2*alpha*log(T)/(4*sqrt(T))",
        lemmas=("integral comparison",),
        assumes=(G > 0,),
        conditions_hold=True,
        square_summable=False,
    )
    power = e.Rate(
        at(22),
        weighted,
        eta[t],
        alpha / t**p,
        "alpha/t**p",
        "proved",
        (p > 0, p < ONE / 2),
        True,
        order=1 / T**p,
        leading=G**2 * alpha * (1 - p) / (2 * (1 - 2 * p) * T**p),
        conditions_hold=True,
        square_summable=False,
    )
    undefined = e.Rate(
        at(23),
        weighted,
        eta[t],
        1 / log(t),
        "1/log(t)",
        "proved",
        applies=False,
        why_not=(eta[t], " is undefined at ", Eq(t, 1)),
    )
    symbols = (t.head, T.head, G.head, eta, x, phi.head, theta, L, g, D)
    return [
        e.Prose(at(1), ("Setting " + words,), heading=True),
        e.Prose(at(2), (words, " ", G > 0)),
        e.Declaration(at(3), symbols),
        sign,
        update,
        bounded,
        identity,
        summed,
        weighted,
        local,
        wrong,
        later,
        e.EndOfScope(at(18), (local,)),
        unstated,
        decaying,
        power,
        undefined,
    ]


def record(recorded, title="SGD", detail=None):
    return File("sgd.py", (describe(title, recorded, detail or Detail(certificates=True)),))
