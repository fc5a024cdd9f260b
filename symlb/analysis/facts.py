"""The cheap facts about the functions in a formula, in a form that arithmetic can use."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from symlb.analysis import counting, elementary, gaussian, powers
from symlb.analysis.laws import law
from symlb.errors import NotProved
from symlb.kernel.enclose import enclose
from symlb.kernel.primitives import Eq, implies
from symlb.kernel.ring import Expansion
from symlb.kernel.smtlib import LARGEST_EXPONENT
from symlb.kernel.terms import Num, Term, number
from symlb.kernel.theorems import Theorem, modus_ponens, specialize
from symlb.language.notation import natural, pi, real
from symlb.logic.arithmetic import deduce
from symlb.logic.formulas import nested_atoms
from symlb.logic.naturals import natural_cases, natural_numeral
from symlb.logic.rules import axiom, unfolded

UNFOLDED = frozenset(["ceiling", "log2", "sinh", "cosh", "tanh", "erf", "erfc"])
_LARGEST_ROOT = 12


def scalar_facts(terms: Iterable[Term]) -> list[Theorem]:
    """Theorems with no hypothesis or quantifier about the roots, logs, exps, powers and floors in the terms.

    >>> from symlb.language.notation import exp, real
    >>> goal = exp(real("x")) > 0
    >>> deduce(goal, scalar_facts([goal])).conclusion is goal
    True
    """
    pending = nested_atoms(*terms)
    seen = set(pending)
    facts: list[Theorem] = []
    for atom in pending:
        about = facts_about(atom)
        facts += about
        if atom.op in UNFOLDED:
            inner = [part for part in nested_atoms(about[0].conclusion) if part not in seen]
            seen.update(inner)
            pending += inner
    return facts + list(_power_steps([atom for atom in pending if atom.op == "**" and len(atom.args) == 2]))


@lru_cache(maxsize=512)
def facts_about(atom: Term) -> tuple[Theorem, ...]:
    """What `scalar_facts` says of one atom."""
    match atom.op, atom.args:
        case "sqrt" | "floor", (argument,):
            return (axiom(str(atom.op), argument),)
        case "exp", (argument,):
            return (specialize(elementary.exp_sign(), argument),)
        case "log", (argument,):
            return (specialize(elementary.log_sign(), argument),)
        case "Phi", (argument,):
            return (specialize(gaussian.phi_range(), argument),)
        case "factorial", (argument,):
            return tuple(
                specialize(known(), argument) for known in (counting.factorial_range, counting.factorial_successor)
            )
        case "natural", (argument,):
            return (specialize(_natural_range(), argument),)
        case "**", (base, exponent):
            return tuple(_power_facts(base, exponent))
        case "pi", ():
            return (deduce((3 < pi) & (pi < 4), [enclose(pi)]),)
        case op, (_,) if op in UNFOLDED:
            return (unfolded(atom),)
    return ()


def tangent_facts(found: Sequence[Term]) -> list[Theorem]:
    """The simplest bounds from above and below on each log and exp among the atoms."""
    laws = {"log": elementary.log_between, "exp": elementary.exp_between}
    return [specialize(laws[atom.op](), *atom.args) for atom in found if atom.op in laws and atom.free]


def order_facts(found: Sequence[Term]) -> list[Theorem]:
    """That two logs, exps or Φs compare as their arguments do, and how an exp compares with a log's argument."""
    laws = {"log": elementary.log_increasing, "exp": elementary.exp_increasing, "Phi": gaussian.phi_increasing}
    pairs = [
        pair for pair in combinations([atom for atom in found if atom.op in laws], 2) if pair[0].free | pair[1].free
    ]
    facts = []
    for one, other in pairs:
        if one.op == other.op:
            facts.append(specialize(laws[str(one.op)](), *one.args, *other.args))
        elif "Phi" not in (one.op, other.op):
            logarithm, power = (one, other) if one.op == "log" else (other, one)
            facts.append(specialize(elementary.log_against_exp(), *logarithm.args, *power.args))
    return facts


@cache
def _natural_range() -> Theorem:
    n = real("n")
    return law([n], implies(natural(n), Eq(n, 0) | (n >= 1)), specialize(natural_cases(), n))


def _power_facts(base: Term, exponent: Term) -> Iterator[Theorem]:
    yield specialize(powers.power_sign(), base, exponent)
    value = None if exponent.free else rational_value(exponent)
    if value is None:
        if exponent.op == "+" and exponent.args[1] is number(1):
            yield specialize(powers.power_successor(), base, exponent.args[0])
    elif value.denominator == 1 and abs(value) <= LARGEST_EXPONENT:
        count = abs(value.numerator)
        yield powers.same_exponent(base, exponent, -number(count) if value < 0 else count)
        if value < 0:
            yield modus_ponens(specialize(powers.power_negative(), base, count), natural_numeral(count))
    elif 0 < value.numerator <= _LARGEST_ROOT and value.denominator <= _LARGEST_ROOT:
        yield specialize(powers.power_root(value.numerator, value.denominator), base, exponent)


def _power_steps(found: list[Term]) -> Iterator[Theorem]:
    """Two powers of one base whose exponents are one apart differ by a factor of that base."""
    for low, high in permutations(found, 2):
        if low.args[0] is high.args[0] and rational_value(high.args[1] - low.args[1]) == 1:
            yield specialize(powers.power_step(), *low.args, high.args[1])


class Root(NamedTuple):
    """`atom` is base^(top/order)."""

    atom: Term
    base: Term
    top: int
    order: int


def root_of(atom: Term) -> Root | None:
    if atom.op == "sqrt":
        return Root(atom, atom.args[0], 1, 2)
    value = rational_value(atom.args[1]) if atom.op == "**" and not atom.args[1].free else None
    if value is None or not (0 < value.numerator <= _LARGEST_ROOT and 1 < value.denominator <= _LARGEST_ROOT):
        return None
    return Root(atom, atom.args[0], value.numerator, value.denominator)


def rational_value(term: Term) -> Fraction | None:
    """The number that the term multiplies out to, if it does."""
    if isinstance(term, Num):
        return term.value
    try:
        top, bottom = Expansion(term, cancel=True)[term]
    except NotProved:
        return None
    if not (top.is_constant() and bottom.is_constant()):
        return None
    value = top.leading_coefficient() / bottom.leading_coefficient() if not top.is_zero() else 0
    return Fraction(int(value.numerator), int(value.denominator))
