from fractions import Fraction

import pytest
import sympy

from checker.notation import latex, layout, layout_chain, text, unicode
from checker.notation.escape import escape, portable
from checker.notation.lines import fold
from checker.terms import (
    CLAIM,
    INTEGER,
    ONE,
    SAMPLE,
    SCALAR,
    VECTOR,
    And,
    E,
    Eq,
    ForAll,
    Implies,
    Known,
    Lambda,
    Min,
    Not,
    Or,
    Piecewise,
    Sum,
    Symbol,
    Tends,
    between,
    dot,
    exp,
    floor,
    log,
    make,
    mean,
    norm,
    number,
    sqrt,
)

t, T, k, hidden = (Symbol(name, INTEGER)() for name in ("t", "T", "k", "#0"))
a, b, c, G = (Symbol(name, SCALAR)() for name in "abcG")
u, v = (Symbol(name, VECTOR)() for name in "uv")
xi = Symbol("xi", SAMPLE)()
eta, C = Symbol("eta", SCALAR, (INTEGER,)), Symbol("C", CLAIM, (VECTOR,))
f, loss = Symbol("f", SCALAR, (INTEGER, VECTOR)), Symbol("ell", SCALAR, (SAMPLE, VECTOR))


def total(term):
    return Sum(term, (t, 1, T))


TEXT = [
    (b + a - c, "b + a − c"),
    (a - (b - c), "a − (b − c)"),
    (a - (-b), "a − (−b)"),
    (a + -2 * b, "a − 2b"),
    (-(a + b), "−(a + b)"),
    (-(a + b) * c, "−(a + b)c"),
    (a * -b, "a(−b)"),
    ((-a) ** 2, "(−a)²"),
    (-(a**2), "−a²"),
    ((a**2) ** 3, "(a²)³"),
    (a ** (b + 1), "aᵇ⁺¹"),
    (a ** (ONE / 2), "a^(1/2)"),
    (number(Fraction(1, 2)) ** T, "(1/2)ᵀ"),
    (2 * (a - b), "2(a − b)"),
    (a * 2, "a·2"),
    (number(2) * Fraction(1, 3), "2·(1/3)"),
    (T * a / T, "Ta/T"),
    (a / (b * c), "a/(bc)"),
    (a / b * c, "(a/b)c"),
    (a / b / c, "(a/b)/c"),
    (a / (b / c), "a/(b/c)"),
    (sqrt(a) ** 2, "(√a)²"),
    (sqrt(2) * a, "√2 a"),
    (sqrt(2 * a), "√(2a)"),
    (log(T) * a, "(ln T)a"),
    (log(T) ** 2, "(ln T)²"),
    (log(T / 2), "ln(T/2)"),
    (log(log(T)), "ln ln T"),
    (exp(-a), "exp(−a)"),
    (floor(T / 2), "⌊T/2⌋"),
    (eta[T] * a, "η_T a"),
    (eta[T + 1] ** 2, "η_{T+1}²"),
    (f[t](u), "fₜ(u)"),
    (dot(u - v, u - v), "‖u − v‖²"),
    (dot(u, u) ** 2, "(‖u‖²)²"),
    (E(a) ** 2, "(𝔼[a])²"),
    (mean(xi, loss(xi, v)), "𝔼_ξ[ℓ(ξ, v)]"),
    (total(eta[t]) + a, "∑ₜ₌₁ᵀ ηₜ + a"),
    (total(eta[t] + a), "∑ₜ₌₁ᵀ (ηₜ + a)"),
    (total(eta[t]) * a, "a ∑ₜ₌₁ᵀ ηₜ"),
    (total(eta[t]) / T, "(1/T) ∑ₜ₌₁ᵀ ηₜ"),
    (total(eta[t]) * total(t), "(∑ₜ₌₁ᵀ ηₜ) ∑ₜ₌₁ᵀ t"),
    (total(eta[t]) ** 2, "(∑ₜ₌₁ᵀ ηₜ)²"),
    (Min(eta[t], (t, 1, T)), "min_{1≤t≤T} ηₜ"),
    (Piecewise((a, t <= k), (b, True)), "{a if t ≤ k; b otherwise}"),
    (C(u - v), "u − v ∈ C"),
    (And(a > 0, a <= 1), "0 < a ≤ 1"),
    (And(a > 0, Or(b > 0, c > 0)), "a > 0 and (b > 0 or c > 0)"),
    (Not(a > 0), "not (a > 0)"),
    (Implies(a > 0, b > 0), "b > 0  if a > 0"),
    (Implies(Implies(a > 0, b > 0), c > 0), "c > 0  if (b > 0  if a > 0)"),
    (ForAll(t, eta[t] >= 0, between(t, ONE, T)), "ηₜ ≥ 0  for 1 ≤ t ≤ T"),
    (ForAll(t, ForAll(v, f[t](v) >= 0), make("<=", ONE, t)), "fₜ(v) ≥ 0  for t ≥ 1 and all v"),
    (ForAll(v, norm(v) <= G, C(v)), "‖v‖ ≤ G  for v ∈ C"),
    (ForAll(v, Eq(v, u), norm(v) <= G), "v = u  for all v with ‖v‖ ≤ G"),
    (Tends(total(eta[t]), T, sympy.oo), "lim_{T→∞} ∑ₜ₌₁ᵀ ηₜ = ∞"),
    (ForAll(u, ForAll(v, dot(u, v) <= G, C(v)), C(u)), "⟨u, v⟩ ≤ G  for u, v ∈ C"),
    (ForAll(t, eta[t] >= 0, And(between(t, ONE, T), t < T)), "ηₜ ≥ 0  for 1 ≤ t < T"),
    (ForAll(u, norm(u) <= G, Known(u, t)), "‖u‖ ≤ G  for all u with u known before sample t"),
    (And(Eq(eta[0], 0), ForAll(t, eta[t] > 0, t >= 1)), "η₀ = 0;  ηₜ > 0  for t ≥ 1"),
    (a / b * (c / G), "(a/b)·c/G"),
    (Known(u, t), "u is known before sample t"),
    (make("always", a > 0), "a > 0 on every path"),
]


@pytest.mark.parametrize(("term", "expected"), TEXT, ids=range(len(TEXT)))
def test_text_keeps_order_and_meaning(term, expected):
    assert text(term) == expected


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (G**2 * total(eta[t] ** 2) / (2 * T), r"\frac{G^2}{2T} \sum_{t=1}^T \eta_t^2"),
        (norm(u - v) ** 2, r"\lVert\boldsymbol{u} - \boldsymbol{v}\rVert^2"),
        (a * (b / c + 1), r"a\biggl(\frac{b}{c} + 1\biggr)"),
        (T ** (a / (b + 1)), r"T^{a/(b+1)}"),
        (sqrt(a + b), r"\sqrt{a + b}"),
        (eta[t] * a, r"\eta_t a"),
        (ForAll(t, eta[t] > 0, t >= 1), r"\eta_t > 0 \quad\text{for }t \ge 1"),
        ((a / (2 * b) + c) / sqrt(T), r"\frac{a/(2b) + c}{\sqrt{T}}"),
        (a / (b / c), r"\frac{a}{b/c}"),
        ((a / b * c) / G, r"\frac{(a/b)c}{G}"),
    ],
    ids=range(10),
)
def test_latex_is_what_an_author_would_write(term, expected):
    assert latex(term) == expected


@pytest.mark.parametrize(
    ("symbol", "plain", "tex"),
    [
        (Symbol("theta_star", VECTOR), "θ*", r"\boldsymbol{\theta}^*"),
        (Symbol("θ", VECTOR), "θ", r"\boldsymbol{\theta}"),
        (Symbol("x_bar", VECTOR), "x̄", r"\bar{\boldsymbol{x}}"),
        (Symbol("f_low", SCALAR), "f_low", r"f_{\mathrm{low}}"),
        (Symbol("x0", SCALAR), "x₀", "x_0"),
        (Symbol("grad_f", VECTOR, (VECTOR,)), "∇f", r"\nabla f"),
        (Symbol("Pi", VECTOR, (VECTOR,)), "Π", r"\Pi"),
        (Symbol("w", VECTOR, latex=r"\mathbf{w}"), "w", r"\mathbf{w}"),
    ],
)
def test_names(symbol, plain, tex):
    assert (text(symbol), latex(symbol)) == (plain, tex)


def test_a_script_can_follow_an_authors_script():
    assert latex(Symbol("m", SCALAR, (INTEGER,), latex="m_{1}")[t]) == "{m_{1}}_t"


def test_a_bound_variable_of_the_normal_form_gets_an_unused_name():
    assert text(Sum(eta[hidden], (hidden, 1, T))) == "∑ₜ₌₁ᵀ ηₜ"
    assert text(Sum(eta[hidden], (hidden, 1, t))) == "∑ₛ₌₁ᵗ ηₛ"
    assert text(Sum(total(eta[hidden] * t), (hidden, 1, T))) == "∑ₜ₌₁ᵀ ∑ₛ₌₁ᵀ ηₜs"


def test_printing_never_captures_a_variable():
    assert text(total(eta[t] * k).subs(k, t)) == "∑ₛ₌₁ᵀ ηₛt"


def test_two_symbols_never_print_alike():
    assert text(a - a.head.fresh()()) == "a − a′"
    assert text(eta[t] - Symbol("η", SCALAR, (INTEGER,))[t]) == "ηₜ − ηₜ′"


def test_an_abbreviation_prints_as_its_name():
    assert text(Symbol("D", SCALAR, meaning=Lambda((), norm(u - v)))() ** 2) == "D²"


def test_a_chain_ends_with_its_range():
    lines = layout_chain(ForAll(t, eta[t] <= c, t >= 1), [("=", b), ("<=", c)])
    assert [unicode.write(line).strip() for line in lines] == ["ηₜ = b", "≤ c  for t ≥ 1"]


def test_a_long_line_breaks_at_its_relation_and_then_at_a_sign():
    side = norm(u - v) ** 2 + (a + b) * c
    _, [lines] = fold([unicode.pieces(layout(side <= side + G * side))], 30, 2)
    assert [(line.indent, line.source) for line in lines] == [
        (0, "‖u − v‖² + (a + b)c"),
        (1, "≤ ‖u − v‖² + (a + b)c"),
        (2, "+ G(‖u − v‖² + (a + b)c)"),
    ]


def test_a_line_breaks_between_conditions_and_never_inside_one():
    claim = ForAll(t, ForAll(v, f[t](v) <= norm(u - v) ** 2 + G, C(v)), between(t, ONE, T))
    for width in range(26, 50):
        _, [lines] = fold([unicode.pieces(layout(claim))], width, 2)
        assert all(any(part in line.source for line in lines) for part in ("1 ≤ t ≤ T", "v ∈ C"))


def test_text_for_latex_is_ascii_and_holds_no_command_of_the_authors():
    written = portable(escape(r"\input{x} 5% é ηₜ ≤ 炼"))
    assert written.isascii()
    assert r"\input" not in written
    assert r"5\% \'{e} \ensuremath{\eta}" in written


def test_functions_with_different_arguments_share_a_name():
    assert text(loss(xi, v) - Symbol("ell", SCALAR, (VECTOR,))(v)) == "ℓ(ξ, v) − ℓ(v)"
