"""Ways to build a finite law from others. Each gives a law whose letters are written out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from symlb.bounds.terms import added, bound_variable, factored, tidy
from symlb.errors import InputError
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term, TermLike, as_term, number
from symlb.language.lists import SIGNS, Sum, product
from symlb.language.notation import Eq, Lambda, first, function, second
from symlb.language.probability import Law, Table

MOST_LETTERS = 64


@dataclass(frozen=True)
class Built(Law):
    """A law that is made of others. Its own masses may be valid though theirs are not, so it keeps what they need."""

    needs: tuple[Term, ...]


def needs_of(law: object) -> tuple[Term, ...]:
    """What the parts of a law need, one condition at a time."""
    return law.needs if isinstance(law, Built) else ()


def are_masses(masses: list[Term]) -> list[Term]:
    return [*[factored(mass) >= 0 for mass in masses], Eq(added(masses), 1)]


def _built(law: Law, parts: list[Law], weights: list[Term]) -> Built:
    needs = are_masses(weights) if weights else []
    for part in parts:
        needs += [*needs_of(part), *are_masses(list(masses_of(part).values()))]
    return Built(law.alphabet, law.mass, tuple(dict.fromkeys(needs)))


def _finite(law: object) -> Law:
    if not isinstance(law, Law):
        raise InputError(f"expected a finite law, such as Bernoulli(p) or Table({{1: p, -1: 1 - p}}), not {law!r}")
    return law


def letters_of(law: Law) -> list[Term]:
    """The letters of a law, in order."""
    sort = law.alphabet.sort.args[0]
    letter, marker = bound_variable("x", sort), function("·marker", sort, REAL)
    found, pending = [], [tidy(Sum(letter, law.alphabet, marker(letter)))]
    while pending:
        part = pending.pop()
        if part.op == "+":
            pending += reversed(part.args)
        elif part.op is None and part.args:
            found.append(part.args[0])
        elif part is not number(0):
            raise InputError(
                f"the letters {law.alphabet!r} are not written out: for a symbolic size use Product, OneOf or Letters"
            )
    if len(found) > MOST_LETTERS:
        raise InputError(f"a law may have {MOST_LETTERS} letters, and this has {len(found)}: use Product or OneOf")
    return found


def masses_of(law: object) -> dict[Term, Term]:
    """The mass at each letter."""
    law = _finite(law)
    letters = letters_of(law)
    if len(set(letters)) < len(letters):
        raise InputError(f"a letter occurs twice in {law.alphabet!r}")
    return {letter: tidy(law(letter)) for letter in letters}


def Coin(mean: TermLike) -> Law:
    """1 or −1, with this mean."""
    letter = bound_variable("z")
    return Law(SIGNS, Lambda(letter, (1 + letter * mean) / 2))


def Uniform(*letters: TermLike) -> Law:
    """Equal masses on these letters. `Uniform(3)` is certain to be 3."""
    return Table({letter: Fraction(1, len(letters)) for letter in letters})


def _weighted(parts: list[tuple[Term, Law]], *sources: Law) -> Law:
    shares: dict[TermLike, list[Term]] = {}
    for weight, law in parts:
        for letter, mass in masses_of(law).items():
            shares.setdefault(letter, []).append(weight if mass is number(1) else weight * mass)
    flat = Table({letter: factored(added(terms)) for letter, terms in shares.items()})
    return _built(flat, [*sources, *[law for _, law in parts]], [weight for weight, _ in parts])


def Mixture(*parts: tuple[TermLike, Law]) -> Law:
    """A draw from one of some laws, each after its weight: `Mixture((1 - eps, P), (eps, Q))`."""
    if not all(isinstance(part, tuple) and len(part) == 2 and isinstance(part[1], Law) for part in parts):
        raise InputError("a mixture takes pairs of a weight and a finite law: Mixture((1 - eps, P), (eps, Q))")
    return _weighted([(as_term(weight), law) for weight, law in parts])


def Channel(source: Law, output: Callable[[Term], Law] | Mapping[TermLike, Law]) -> Law:
    """What comes out when a draw from `source` goes in. `output` gives the law for each letter that goes in."""
    inputs = masses_of(source)
    if callable(output):
        return _weighted([(mass, output(letter)) for letter, mass in inputs.items()], source)
    rows = {as_term(letter): law for letter, law in output.items()}
    if missing := [letter for letter in inputs if letter not in rows]:
        raise InputError(f"the channel has no law for the letter {missing[0]!r}")
    return _weighted([(mass, rows[letter]) for letter, mass in inputs.items()], source)


def Independent(law: Law, *others: Law) -> Law:
    """One draw from each law. Its letters are pairs."""
    law = _finite(law)
    if not others:
        return law
    rest = Independent(*others)
    pairs = product(law.alphabet, rest.alphabet)
    both = bound_variable("x", pairs.sort.args[0])
    return _built(Law(pairs, Lambda(both, law(first(both)) * rest(second(both)))), [law, rest], [])
