"""The derivative of a term, and what its sign says by the mean value theorem."""

from fractions import Fraction
from functools import cache, lru_cache

from symlb.analysis.laws import applications, cut, hypotheses_of, same
from symlb.errors import NotProved
from symlb.kernel.primitives import Eq, implies, universal
from symlb.kernel.ring import ring
from symlb.kernel.smtlib import literal_exponent
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term, TermLike, Var, abstract, as_term, call, number
from symlb.kernel.theorems import Theorem, assume, modus_ponens, specialize
from symlb.language.notation import Ne, derivative, exp, function, reals
from symlb.language.special import ROOT, Phi, bell
from symlb.logic.arithmetic import deduce
from symlb.logic.formulas import opened
from symlb.logic.rules import axiom, close, exists_elim, extensional, sides, symmetric, transport, unfolded

_x, _s, _t, _a, _b, _df, _dg = reals("x s t a b df dg")
_f, _g, _h = (function(name, REAL, REAL) for name in "fgh")
_AXIOMS = {"+": "sum", "*": "product", "log": "log", "exp": "exp", "sqrt": "sqrt"}


def _restated(theorem: Theorem, value: Term, slope: Term) -> Theorem:
    """A derivative at x, with its function (of t) and its slope rewritten to equal polynomials."""
    old_function, _, old_slope = theorem.conclusion.args
    same_function = extensional(_t, ring(old_function(_t), value))
    theorem = transport(same_function, abstract(_h, derivative(_h, _x, old_slope)), theorem)
    return transport(ring(old_slope, slope), abstract(_a, derivative(abstract(_t, value), _x, _a)), theorem)


def by_rule(name: str, *parts: Theorem) -> Theorem:
    """The derivative of a sum, a product or an inverse, from those of its parts at one point."""
    functions, slopes = ([part.conclusion.args[place] for part in parts] for place in (0, 2))
    return modus_ponens(axiom(f"derivative_{name}", *functions, parts[0].conclusion.args[1], *slopes), *parts)


def _power(of_f: Theorem, exponent: int) -> Theorem:
    if exponent == 0:
        built = axiom("derivative_constant", 1, _x)
    elif exponent % 2:
        built = by_rule("product", _power(of_f, exponent - 1), of_f)
    else:
        half = _power(of_f, exponent // 2)
        built = by_rule("product", half, half)
    return _restated(built, _f(_t) ** exponent, exponent * _f(_x) ** max(exponent - 1, 0) * _df)


@cache
def bell_is_integrable() -> Theorem:
    gauss = axiom("gauss", Fraction(1, 2), 0)
    centred = gauss.conclusion.args[1].args[0].args[0]
    smaller = deduce(abs(bell(_t)) <= abs(centred(_t)), [same(exp, *bell(_t).args, *centred(_t).args)])
    return deduce(
        call("line_integrable", bell), [gauss, axiom("line_dominated", bell, centred), close([_t], [], smaller)]
    )


@cache
def _of_phi() -> Theorem:
    """∀x. Φ has the derivative bell(x)/√(2π) at x"""
    smooth = derivative_of(bell(_t), _t)
    smooth = close([_t], [], cut(smooth, *map(deduce, hypotheses_of(smooth))))
    area = axiom("derivative_integral", bell, abstract(_t, slope(bell(_t), _t)), _x)
    scaled = by_rule(
        "product", modus_ponens(area, bell_is_integrable(), smooth), axiom("derivative_constant", 1 / ROOT, _x)
    )
    meaning = unfolded(Phi(_t))
    scaled = _restated(scaled, sides(meaning)[1], bell(_x) / ROOT)
    named = transport(extensional(_t, symmetric(meaning)), abstract(_h, derivative(_h, _x, bell(_x) / ROOT)), scaled)
    return close([_x], [], named)


@lru_cache(maxsize=256)
def _rule(op: str, exponent: int | None) -> Theorem:
    """∀ functions, x, slopes. their derivatives → [a condition →] the derivative of their combination"""
    if op in _AXIOMS:
        return axiom(f"derivative_{_AXIOMS[op]}")
    of_f, of_g = assume(derivative(_f, _x, _df)), assume(derivative(_g, _x, _dg))
    minus_one = axiom("derivative_constant", -1, _x)
    if op == "Phi":
        chain = axiom("derivative_chain", Phi(), _f, _x, bell(_f(_x)) / ROOT, _df)
        return close([_f, _x, _df], [of_f.conclusion], modus_ponens(chain, specialize(_of_phi(), _f(_x)), of_f))
    if exponent is not None:
        return close([_f, _x, _df], [of_f.conclusion], _power(of_f, exponent))
    if op == "neg":
        return close([_f, _x, _df], [of_f.conclusion], _restated(by_rule("product", minus_one, of_f), -_f(_t), -_df))
    premises = [of_f.conclusion, of_g.conclusion]
    if op == "-":
        built = _restated(by_rule("sum", of_f, by_rule("product", minus_one, of_g)), _f(_t) - _g(_t), _df - _dg)
    else:
        premises.append(Ne(_g(_x), 0))
        product = by_rule("product", of_f, modus_ponens(by_rule("inverse", of_g), assume(premises[-1])))
        built = _restated(product, _f(_t) / _g(_t), product.conclusion.args[2])
    return close([_f, _g, _x, _df, _dg], premises, built)


def _operands(term: Term) -> tuple[Term, ...]:
    if literal_exponent(term) is not None:
        return term.args[:1]
    if term.op in _AXIOMS or term.op in ("-", "/", "neg", "Phi"):
        return term.args
    raise NotProved(f"{term!r} has no rule for its derivative")


def derivative_of(term: Term, name: Var) -> Theorem:
    """⊢ the term has a derivative in `name`, at `name`. The hypotheses say that its parts are smooth there.

    >>> from symlb.language.notation import log, real
    >>> x = real("x")
    >>> [needed] = derivative_of(log(x), x).hypotheses
    >>> needed is (x > 0)
    True
    """
    done: dict[Term, Theorem] = {name: axiom("derivative_identity", name)}

    def walk(part: Term) -> Theorem:
        if part in done:
            return done[part]
        if name not in part.free:
            done[part] = axiom("derivative_constant", part, name)
            return done[part]
        inner = [walk(operand) for operand in _operands(part)]
        functions, slopes = ([known.conclusion.args[place] for known in inner] for place in (0, 2))
        rule = specialize(_rule(part.op, literal_exponent(part)), *functions, name, *slopes)
        result = modus_ponens(rule, *inner)
        if result.conclusion.op == "implies":
            result = modus_ponens(result, assume(result.conclusion.args[0]))
        done[part] = result
        return result

    return walk(term)


def slope(term: Term, name: Var) -> Term:
    """The derivative that `derivative_of` arrives at, without the cost of its proof."""
    done: dict[Term, Term] = {name: number(1)}

    def walk(part: Term) -> Term:
        if part not in done:
            done[part] = _slope_from(part, *map(walk, _operands(part))) if name in part.free else number(0)
        return done[part]

    return walk(term)


def smoothness(term: Term, name: Var) -> list[Term]:
    """The hypotheses that `derivative_of` arrives at."""
    varying = [part for part in applications(term) if name in part.free and part.op in ("/", "log", "sqrt")]
    return list(dict.fromkeys(Ne(part.args[1], 0) if part.op == "/" else part.args[0] > 0 for part in varying))


def _slope_from(term: Term, df: Term, dg: Term | None = None) -> Term:
    f, g = term.args[0], term.args[-1]
    if (exponent := literal_exponent(term)) is not None:
        return exponent * f ** max(exponent - 1, 0) * df
    if term.op == "Phi":
        return bell(f) / ROOT * df
    if dg is None:
        slopes = {"neg": lambda: -df, "log": lambda: df / f, "exp": lambda: df * term, "sqrt": lambda: df / (2 * term)}
        return slopes[str(term.op)]()
    if term.op == "*":
        return df * g + f * dg
    if term.op == "/":
        return df * (1 / g) + f * (-dg / (g * g))
    return call(str(term.op), df, dg)


@cache
def _mean_value(relation: str) -> Theorem:
    smooth = universal([_t], implies(_a <= _t, _t <= _b, derivative(_f, _t, _g(_t))))
    signed = universal([_t], implies(_a < _t, _t < _b, call(relation, _g(_t), 0)))
    exists = modus_ponens(axiom("mean_value", _f, _g, _a, _b), assume(_a < _b), assume(smooth))
    point, at_point = opened(exists.conclusion.args[0])
    moved = call(relation, _f(_b), _f(_a))
    inside = exists_elim(exists, point, deduce(moved, [assume(at_point), specialize(assume(signed), point)]))
    claim = implies(_a < _b, moved) & implies(Eq(_a, _b), Eq(_f(_a), _f(_b)))
    proved = deduce(claim, [close([], [_a < _b], inside), same(_f, _a, _b)])
    return close([_f, _g, _a, _b], [smooth, signed], proved)


def monotone(smooth: Theorem, signed: Theorem) -> Theorem:
    """⊢ (a < b → f(b) R f(a)) ∧ (a = b → f(a) = f(b)), for a relation R such as ≥ or <.

    `smooth` is ∀t. a ≤ t → t ≤ b → derivative(f, t, g(t)), and `signed` is ∀t. a < t → t < b → g(t) R 0.
    """
    point, body = opened(smooth.conclusion.args[0])
    above, (below, at_point) = body.args[0], body.args[1].args
    relation = signed.conclusion.args[0](point).args[1].args[1].op
    f, _, g = at_point.args
    law = specialize(_mean_value(relation), f, abstract(point, g), above.args[0], below.args[1])
    return modus_ponens(law, smooth, signed)


def moves(
    term: Term, name: Var, lower: TermLike, upper: TermLike, relation: str, *facts: Theorem, given: Term | None = None
) -> Theorem:
    """`monotone`, where arithmetic gives the smoothness and the sign from the facts, which speak of `name`."""
    lower, upper = as_term(lower), as_term(upper)
    known = [*facts] if given is None else [*facts, assume(given)]
    on_closed, on_open = [lower <= name, name <= upper], [lower < name, name < upper]
    rule = derivative_of(term, name)
    smooth = cut(rule, *[deduce(need, [*known, *map(assume, on_closed)]) for need in hypotheses_of(rule)])
    signed = deduce(call(relation, rule.conclusion.args[2], 0), [*known, *map(assume, on_open)])
    result = monotone(close([name], on_closed, smooth), close([name], on_open, signed))
    return result if given is None else close([], [given], result)


@cache
def _concave() -> Theorem:
    def throughout(formula: Term) -> Term:
        return universal([_t], implies(_a <= _t, _t <= _b, formula))

    premises = [throughout(derivative(_f, _t, _g(_t))), throughout(derivative(_g, _t, _h(_t))), throughout(_h(_t) <= 0)]
    inside = [assume(_a <= _x), assume(_x <= _b)]

    def on(lower: Term, upper: Term, smooth: Term, sign: Term, *facts: Theorem) -> Theorem:
        """`monotone` on a part of [a, b]."""
        on_closed, on_open = [lower <= _t, _t <= upper], [lower < _t, _t < upper]
        at_t = specialize(assume(smooth), _t)
        rule = deduce(at_t.conclusion.args[1].args[1], [at_t, *inside, *map(assume, on_closed)])
        signed = deduce(sign, [*facts, *map(assume, on_open)])
        return monotone(close([_t], on_closed, rule), close([_t], on_open, signed))

    def slope_falls(lower: Term, upper: Term) -> Theorem:
        """a ≤ lower → upper ≤ b → g falls from lower to upper"""
        within = [_a <= lower, upper <= _b]
        on_closed, on_open = [lower <= _s, _s <= upper], [lower < _s, _s < upper]
        known = [specialize(assume(premises[1]), _s), specialize(assume(premises[2]), _s), *map(assume, within)]
        rule = deduce(derivative(_g, _s, _h(_s)), [*known, *map(assume, on_closed)])
        signed = deduce(_h(_s) <= 0, [*known, *map(assume, on_open)])
        return close([], within, monotone(close([_s], on_closed, rule), close([_s], on_open, signed)))

    rising = on(_a, _x, premises[0], _g(_t) >= 0, slope_falls(_t, _x), assume(_g(_x) >= 0), *inside)
    falling = on(_x, _b, premises[0], _g(_t) <= 0, slope_falls(_x, _t), assume(_g(_x) <= 0), *inside)
    either = [close([], [_g(_x) >= 0], rising), close([], [_g(_x) <= 0], falling), *inside]
    least = deduce((_f(_x) >= _f(_a)) | (_f(_x) >= _f(_b)), either)
    return close([_f, _g, _h, _a, _b, _x], [*premises, _a <= _x, _x <= _b], least)


def concave(first: Theorem, second: Theorem, bent: Theorem, at: Term) -> Theorem:
    """⊢ a ≤ at → at ≤ b → f(at) ≥ f(a) ∨ f(at) ≥ f(b)

    The theorems say that for all t with a ≤ t → t ≤ b, f has the derivative g(t), g has h(t), and h(t) ≤ 0.
    """
    point, body = opened(first.conclusion.args[0], second.conclusion.free)
    lower, upper = body.args[0].args[0], body.args[1].args[0].args[1]
    f = body.args[1].args[1].args[0]
    g, _, h = second.conclusion.args[0](point).args[1].args[1].args
    return modus_ponens(specialize(_concave(), f, g, abstract(point, h), lower, upper, at), first, second, bent)
