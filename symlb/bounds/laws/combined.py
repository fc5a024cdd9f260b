"""Mixtures and pairs that have a part with a density. Their H² is bounded by way of their parts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Self

from symlb.bounds.laws.divergences import HELLINGER, Comparison, Divergence, Draw
from symlb.bounds.laws.tables import are_masses
from symlb.bounds.obligations import Obligation, Obligations
from symlb.bounds.scalars.domain import Domain
from symlb.bounds.scalars.terms import added, bound_variable, factored, is_zero
from symlb.errors import InputError
from symlb.kernel.terms import Term, Var, number, substitute
from symlb.kernel.theorems import Theorem
from symlb.language.lists import point_sort
from symlb.language.notation import Eq, Lambda, sqrt
from symlb.language.probability import H2, Law, independent
from symlb.language.spaces import is_list
from symlb.logic.rules import both, conjuncts, fold_into
from symlb.proofs.divergences.pairs import product_is_distribution
from symlb.proofs.reductions import atoms, letters, mixtures


def _hellinger(one: Draw, other: Draw, domain: Domain) -> Comparison | None:
    if one.law.mass is other.law.mass:
        return Comparison(number(0), number(0), lambda obligations: one.prove_same(obligations, HELLINGER))
    return next(iter(one.comparisons(other, HELLINGER, domain)), None)


class _Combined(Draw):
    """`further` are the needs of a channel's source."""

    def __init__(self, parts: Sequence[Draw], weights: Sequence[Term] = (), further: Sequence[Term] = ()) -> None:
        self.parts, self.weights, self._further = parts, weights, further
        self.law = self._law()

    def _law(self) -> Law:
        raise NotImplementedError

    def _bound(self, other: Self, each: Sequence[Term]) -> Term:
        raise NotImplementedError

    def _prove(self, obligations: Obligations, other: Self, each: Sequence[Term], bound: Term) -> Theorem:
        raise NotImplementedError

    def _like(self, parts: Sequence[Draw], weights: Sequence[Term], further: Sequence[Term]) -> Self:
        return type(self)(parts, weights, further)

    def at(self, values: Mapping[Var, Term]) -> Self:
        weights, further = ([substitute(term, values) for term in terms] for terms in (self.weights, self._further))
        return self._like([part.at(values) for part in self.parts], weights, further)

    def supposing(self, conditions: Sequence[Term], names: Sequence[Var]) -> Self:
        return self._like([part.supposing(conditions, names) for part in self.parts], self.weights, self._further)

    @property
    def needs(self) -> list[Term]:
        own = [*self._further, *(are_masses(self.weights) if self.weights else [])]
        return list(dict.fromkeys([*own, *[need for part in self.parts for need in part.needs]]))

    @property
    def obstacles(self) -> Mapping[str, str]:
        own = {"KL": "a mixture or a pair with a density is bounded only in H²"}
        return {**{name: why for part in self.parts for name, why in part.obstacles.items()}, **own}

    def comparisons(self, other: Draw, divergence: Divergence, domain: Domain) -> list[Comparison]:
        if divergence is not HELLINGER:
            return []
        assert isinstance(other, type(self))
        found = [_hellinger(*pair, domain) for pair in zip(self.parts, other.parts, strict=True)]
        parts = [part for part in found if part]
        if len(parts) < len(found):
            return []
        each = [part.bound for part in parts]
        bound = factored(self._bound(other, each), domain.sign)

        def prove(obligations: Obligations) -> Theorem:
            for part in parts:
                obligations.keep(part.prove(obligations))
            return conjuncts(self._prove(obligations, other, each, bound))[-1]

        return [Comparison(bound, bound, prove)]


class MixedDraw(_Combined):
    def _weighted(self, count: int, first: int = 0) -> Term:
        """The density of some parts, with their weights."""
        x = bound_variable("x", point_sort(self.parts[0].law.alphabet))
        return Lambda(
            x, added([one * part.law(x) for one, part in zip(self.weights, self.parts, strict=True)][first:count])
        )

    def _law(self) -> Law:
        return Law(self.parts[0].law.alphabet, self._weighted(len(self.parts)))

    @property
    def mean(self) -> Term:
        return added(weight * part.mean for weight, part in zip(self.weights, self.parts, strict=True))

    def _with_next(self, place: int, earlier: str, latest: str) -> dict[str, Term]:
        return {earlier: self._weighted(place), latest: self._weighted(place + 1, place)}

    def prove_valid(self, obligations: Obligations) -> Theorem:
        for place, (weight, part) in enumerate(zip(self.weights, self.parts, strict=True)):
            part.prove_valid(obligations)
            so_far = obligations.use(mixtures.weighted_mass, A=self.law.alphabet, P=part.law.mass, s=weight)
            if place:
                masses = {"a": added(self.weights[:place]), "b": weight}
                so_far = obligations.use(
                    mixtures.masses_together, A=self.law.alphabet, **self._with_next(place, "f", "g"), **masses
                )
        signed, is_finite, mass = conjuncts(so_far)
        whole = obligations.follows(
            Eq(mass.conclusion.args[0], 1), mass, obligations.premise(Eq(added(self.weights), 1))
        )
        return obligations.keep(fold_into(self.valid, both(signed, is_finite, whole)))

    @staticmethod
    def _of_weights(s: Term, t: Term) -> Term:
        return number(0) if is_zero(s - t) else letters.hellinger_ratio(s, t)

    def _distances(self, other: MixedDraw, each: Sequence[Term]) -> list[Term]:
        rows = zip(self.weights, other.weights, each, strict=True)
        return [self._of_weights(s, t) + (s + t) / 2 * kappa for s, t, kappa in rows]

    def _bound(self, other: MixedDraw, each: Sequence[Term]) -> Term:
        return added(self._distances(other, each))

    def _prove(self, obligations: Obligations, other: MixedDraw, each: Sequence[Term], bound: Term) -> Theorem:
        space, distances = self.law.alphabet, self._distances(other, each)
        for place, (s, t) in enumerate(zip(self.weights, other.weights, strict=True)):
            if is_zero(s - t):
                obligations.meet(Obligation(self.fault, (s + t) / 2 - sqrt(s * t) <= 0))
            else:
                obligations.use(letters.hellinger_term_below_ratio, a=s, b=t)
            laws = {"A": space, "P": self.parts[place].law.mass, "Q": other.parts[place].law.mass}
            obligations.use(mixtures.weighted_part, **laws, kappa=each[place], s=s, t=t, eta=self._of_weights(s, t))
            if place:
                sizes = {"a": added(self.weights[:place]), "b": added(other.weights[:place]), "c": s, "d": t}
                sizes |= {"kappa": added(distances[:place]), "eta": distances[place]}
                densities = self._with_next(place, "f", "u") | other._with_next(place, "g", "v")
                obligations.use(mixtures.parts_together, A=space, **densities, **sizes)
        total = added(distances)
        obligations.follows(total <= bound, obligations.identity(total, bound), hiding=[total, bound])
        sizes = {"a": added(self.weights), "b": added(other.weights), "kappa": total, "most": bound}
        return obligations.use(mixtures.whole_mixture, A=space, P=self.law.mass, Q=other.law.mass, **sizes)


class LiftedDraw(_Combined):
    """A law on some atoms or on the line, as one on both."""

    def __init__(self, part: Draw, letters: Term) -> None:
        self._letters = letters
        super().__init__([part])

    def _like(self, parts: Sequence[Draw], weights: Sequence[Term], further: Sequence[Term]) -> Self:
        return type(self)(parts[0], self._letters)

    def _law(self) -> Law:
        return atoms.lifted(self.parts[0].law, self._letters)

    @property
    def mean(self) -> Term:
        return self.parts[0].mean

    def prove_valid(self, obligations: Obligations) -> Theorem:
        self.parts[0].prove_valid(obligations)
        self.parts[0].prove_same(obligations, HELLINGER)
        return conjuncts(self._prove(obligations, self, [number(0)], number(0)))[0]

    def _bound(self, other: LiftedDraw, each: Sequence[Term]) -> Term:
        return each[0]

    def _prove(self, obligations: Obligations, other: LiftedDraw, each: Sequence[Term], bound: Term) -> Theorem:
        P, Q = self.parts[0].law, other.parts[0].law
        facts = obligations.premise(H2(P, Q) <= each[0]), obligations.identity(each[0], bound)
        obligations.follows(H2(P, Q) <= bound, *facts, hiding=[each[0], bound])
        lemma = atoms.atoms_beside_line if is_list(P.alphabet) else atoms.line_beside_atoms
        return obligations.use(lemma, L=self._letters, p=P.mass, q=Q.mass, kappa=bound)


class PairedDraw(_Combined):
    def _law(self) -> Law:
        return independent(self.parts[0].law, self.parts[1].law)

    @property
    def mean(self) -> Term:
        raise InputError("the rewards of an arm are numbers, and not pairs")

    def _named(self, first: str, second: str) -> dict[str, Term]:
        one, other = (part.law for part in self.parts)
        return {"A": one.alphabet, "B": other.alphabet, first: one.mass, second: other.mass}

    def prove_valid(self, obligations: Obligations) -> Theorem:
        for part in self.parts:
            part.prove_valid(obligations)
        return obligations.use(product_is_distribution, **self._named("P", "R"))

    def _bound(self, other: PairedDraw, each: Sequence[Term]) -> Term:
        return added(each)

    def _prove(self, obligations: Obligations, other: PairedDraw, each: Sequence[Term], bound: Term) -> Theorem:
        obligations.follows(added(each) <= bound, obligations.identity(added(each), bound), hiding=[*each, bound])
        laws = self._named("P", "R") | other._named("Q", "S")
        return obligations.use(mixtures.pair_hellinger, **laws, a=each[0], b=each[1], most=bound)
