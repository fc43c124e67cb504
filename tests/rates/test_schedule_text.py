import pytest
import sympy
from rate_questions import only

from checker.terms import InputError


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("eta = alpha/t^0.5", "alpha/sqrt(t)"),
        ("eta_t = alpha*t**(-1/2)", "alpha/sqrt(t)"),
        ("η[t] = α/pow(t, .5)", "alpha/sqrt(t)"),
        ("ηₜ = α/√t", "alpha/sqrt(t)"),
        ("eta_{k} := alpha*k^{-1/2}", "alpha/sqrt(t)"),
        ("eta(t, T) = alpha/math.sqrt(T)*np.cos(t/T)", "alpha/sqrt(T)*cos(t/T)"),
        ("2 if t = 1 else 1/t", "Piecewise((2, Eq(t, 1)), (1/t, True))"),
        ("Piecewise((1, t < T/2), (0.1, t <= T))", "1 if t < T/2 else 0.1"),
        ("alpha/ln(t+1)^2", "alpha/log(t + 1)**2"),
        ("alpha*min(1, 2.5e-1*t)", "alpha*Min(1, t/4)"),
        ("alpha if t <= T/2 else 0.1*alpha", "Piecewise((alpha, t <= T/2), (alpha/10, True))"),
        ("alpha/sqrt(t // 3 + 1)", "alpha/sqrt(floor(t/3) + 1)"),
    ],
)
def test_spellings_give_the_same_answer(typed, canonical):
    row = only("weighted", typed)
    assert row.leading_text is not None
    assert row.leading_text == only("weighted", canonical).leading_text


def test_a_chained_condition_and_an_equation():
    assert only("weighted", "alpha/t^p", "0 < p < 0.5").order_text == "T**(-p)"
    assert only("weighted", "alpha/t^p", "p > 0, p < 0.5").order_text == "T**(-p)"
    assert only("weighted", "alpha/t^p", "p = 1/2").order_text == "log(T)/sqrt(T)"


@pytest.mark.parametrize("name", ["beta", "gamma", "E", "S", "N", "I", "lambda", "e"])
def test_any_name_is_a_positive_constant_that_sympify_reads_back(name):
    row = only("weighted", f"{name}/sqrt(t)")
    assert len(row.where) == 1
    assert sympy.Symbol(name) in sympy.sympify(row.leading_text).free_symbols
    assert sympy.sympify(row.schedule_text) == sympy.Symbol(name) / sympy.sqrt(sympy.Symbol("t"))


@pytest.mark.parametrize(
    ("schedule", "where", "cause"),
    [
        ("", [], "it is empty"),
        ("2t", [], r"write each product with \*"),
        ("alpha/(t", [], "never closed"),
        ("lr = 1/t", [], "is called eta"),
        ("eta = eta/2", [], "in terms of itself"),
        ("tanh(t)", [], "tanh is not a function"),
        ("log(t, 2, 3)", [], "does not take 3 arguments"),
        ("t > 1", [], "is a condition"),
        ("1/t", ["p"], "is not a condition"),
        ("1/t", ["t > 3"], "parameters or the horizon"),
        ("Piecewise((1, t < 3))", [], r"\(value, True\)"),
        ("Piecewise((1, t < 3), (2, t > 3))", [], "may not cover every step"),
        (r"\eta_t = \alpha/t", [], "not in LaTeX"),
        ("t.real", [], "has no meaning"),
        ("'t'", [], "has no meaning"),
        ("1e999", [], "has no meaning"),
        ("9**9**9**9", [], "too large"),
        ("t**9**9", [], "exponent"),
        ("1+" * 600 + "1", [], "at most 1000 characters"),
    ],
)
def test_bad_input_names_its_cause(schedule, where, cause):
    with pytest.raises(InputError, match=cause):
        only("weighted", schedule, *where)
