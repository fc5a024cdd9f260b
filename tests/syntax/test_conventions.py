"""Notation with a usual meaning that differs from its literal one gets no verdict on the literal one."""

import re

import pytest

from symlb import prove
from symlb.errors import InputError


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        (r"$EX^2 \ge (EX)^2$", [], "may be an expectation"),
        (r"$E_\theta |X| \ge 0$", [], "may be an expectation"),
        (r"$E \log X = \log X \cdot E 1$", ["X > 0"], "may be an expectation"),
        (r"$\hat{E} X^2 \ge 0$", [], "may be an expectation"),
        (r"$\hat{\mathbb{E}}_n X^2 \ge 0$", [], "may be an expectation"),
        (r"$P_n f^2 \ge 0$", [], "may be an expectation"),
        (r"$\beta' X' X \beta \ge 0$", [], "transpose"),
        (r"$\theta^T\theta \ge 0$", [], "transpose"),
        (r"$x^T A x \ge 0$", ["T > 0"], "transpose"),
        (r"$\hat\beta_i'\hat\beta_i \ge 0$", [], "transpose"),
        (r"$2(y - X\beta)^T (y - X\beta) \ge 0$", [], "transpose"),
        (r"$\pi p + (1-\pi) q \ge p$", ["p > q > 0"], "may be a chance"),
        ("pi*(1 - pi) >= 0", [], "may be a chance"),
        ("e^2 >= 1", ["e = y - x"], "defines a constant"),
        ("xⁱ == xi", [], "raised letter"),
        (r"$|e^{it}| = e^{it}$", [], "complex numbers"),
        (r"$|\exp(i t)| = 1$", [], "complex numbers"),
        (r"$\log 2 = 1 \quad\text{(base 2)}$", [], "change what is claimed"),
        (r"$2.5E-3 < 1$", [], "ambiguous"),
        (r"$\log (1+x)(1+y) = \log(1+x) + \log(1+y)$", ["x, y > 0"], "ambiguous"),
        ("n <= 5", ["n = 0 mod 2"], "congruence"),
        ("n <= 5", [r"$n = 1 \bmod 2$"], "congruence"),
        ("Sum(a_ij, (i, 1, 2)) == 2*a_ij", [], "may depend on i"),
        ("Sum(x_i_hat, (i, 1, 2)) == 2*x_i_hat", [], "may depend on i"),
        ("Sum(x_i', (i, 1, 2)) == 2*x_i'", [], "may depend on i"),
        ('Sum("x_{i+1}", (i, 1, 2)) == 2*"x_{i+1}"', [], "may depend on i"),
        ("x < inf", [], "∞"),
        ("-oo < x", [], "∞"),
        ("n!=n*(n - 1)!", ["n >= 1"], "n! = m or n != m"),
        ("3!=7", [], "n! = m or n != m"),
        ("max(1,000, 2) == 2", [], "no commas"),
        ("Log[2, 8] == 3", [], "base first"),
    ],
)
def test_the_error_names_the_other_meaning(claim, given, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        prove(claim, given=given)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"$E x \ge 0$", [r"$E > 0$", "x > 0"]),
        (r"$EX^2 \ge 0$", [r"$EX^2 \ge 1$"]),
        (r"$2xx' \le x^2 + x'^2$", []),
        (r"$\gamma^T x > 0$", ["gamma, x > 0"]),
        (r"$e^{-it} \le 1$", ["i, t >= 0"]),
        (r"$a'\beta = \beta a'$", []),
        (r"$\gamma^T \log \gamma < 0$", ["0 < gamma < 1"]),
        ("1 - pi/4 > 0", []),
        ("x > 2", ["x = e"]),
        (r"$e^i \ge 1 + i$", []),
        (r"$\sum_{i=1}^2 e^i > 0$", []),
        ("r < 2", ["r = (n mod 2)"]),
        ("Sum(x_min + x_i, (i, 1, 2)) == 2*x_min + x_1 + x_2", []),
        ("x > -1", ["0 < x < inf"]),
        ("inf <= sup", ["inf <= x <= sup"]),
        ("x^2 > 0", ["x!=0"]),
    ],
)
def test_the_literal_meaning_stands_where_the_text_shows_it(claim, given):
    assert prove(claim, given=given).verdict == "proved"


@pytest.mark.parametrize(
    "form",
    [
        r"x^2 \overset{x\ge1}{\ge} RIGHT",
        r"x^2 \stackrel{\text{if x is an integer}}{\ge} RIGHT",
        r"x^2 \mathop{\ge}^{(x \in A)} RIGHT",
        r"x^2 \ge RIGHT \quad\text{(to three places)}",
        r"x^2 \ge RIGHT \quad\text{(on the event A)}",
        r"x^2 \ge RIGHT \quad\text{(On the event $A$)}",
        r"x^2 \ge RIGHT \quad(\text{on the event } A)",
        r"x^2 \ge RIGHT \quad(\text{rounded})",
        r"x^2 \ge RIGHT \quad\text{(x even)}",
        r"x^2 \ge RIGHT \tag{on the event $A$}",
    ],
)
def test_a_remark_that_may_be_a_condition_allows_a_proof_and_no_refutation(form):
    assert prove(f"${form.replace('RIGHT', '0')}$").verdict == "proved"
    with pytest.raises(InputError, match="may be a condition"):
        prove(f"${form.replace('RIGHT', 'x')}$")


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        (r"$\delta_{ij}^2 = \delta_{ij}$", [], "unknown"),
        (r"$I_A \le 1$", [], "unknown"),
        (r"$I_{A^c} \le 1$", [], "unknown"),
        (r"$y' = 2x$", [r"$y = x^2$"], "unknown"),
        (r"$H_n \ge \log n$", ["n >= 1"], "unknown"),
        (r"$H_n = \sum_{k=1}^n \frac1k$", ["n >= 1"], "unknown"),
        (r"$C_n^k \le 2^n$", ["0 <= k <= n"], "unknown"),
        (r"$C_4^2 = 6$", [], "unknown"),
        (r"$z_\alpha > 0$", ["0 < alpha < 1/2"], "unknown"),
        (r"$z_{0.025} < 2$", [], "unknown"),
        (r"$\sum_{i=1}^n x_i \ge 0 \quad\text{(on the event A)}$", [], "unknown"),
        (r"$\sum_{i=1}^n x_i^2 \ge 0 \quad\text{(on the event A)}$", [], "proved"),
        (r"$H_n^2 + z_\alpha^2 \ge 0$", [], "proved"),
        (r"$\delta_1 + \delta_n + a_{ij} + I_1 + H_0 + C_1^2 + C_n + z_i \ge 0$", [], "refuted"),
        (r"$x^2 \ge x \quad\text{(see Lemma 2)}$", [], "refuted"),
        (r"$x > 0$", [r"$x > 1 \quad\text{(learning rate)}$"], "proved"),
        (r"$y' \ge y$", ["y > 0"], "refuted"),
        (r"$y' \ge y$", [r"$y = x^2$", r"$y' = x'^2$"], "refuted"),
        (r"$x^2 \overset{(a)}{\ge} x \quad\text{(by the bound on x)}$", [], "refuted"),
        (r"$x^2 \ge x \quad\text{(triangle inequality)}$", [], "refuted"),
    ],
)
def test_only_what_is_surely_meant_is_refuted(claim, given, verdict):
    assert prove(claim, given=given).verdict == verdict


def test_a_declared_name_has_no_conventional_meaning():
    assert prove(r"$H_n \ge 0$", reals="H_n").verdict == "refuted"
