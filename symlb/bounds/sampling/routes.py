"""The routes from a divergence between single draws to how alike two whole samples are."""

from collections.abc import Callable
from dataclasses import dataclass

from symlb.bounds.laws.divergences import BHATTACHARYYA, CHI_SQUARED, HELLINGER, RELATIVE_ENTROPY, VARIATION, Divergence
from symlb.derivation.lemma import Lemma
from symlb.kernel.terms import Term
from symlb.language.notation import exp, log, sqrt
from symlb.proofs.reductions import arms, errors, samples

Formula = Callable[[Term], Term]


@dataclass(frozen=True)
class Cost:
    """If each draw has a divergence of at most κ, n of them hold an information of at most I = n·of(κ)."""

    divergence: Divergence
    of: Formula = lambda kappa: kappa
    limits: Callable[[Term], list[Term]] = lambda kappa: []  # what the lemmas ask of κ


@dataclass(frozen=True)
class Route:
    """By `lemma`, an information of at most I takes away at most the share `distance(I)` of the risk.

    `then` goes on from there, if the lemma only bounds the divergence between the samples.
    """

    name: str
    cost: Cost
    lemma: Lemma
    distance: Formula
    then: Lemma | None = None
    on_average: Lemma | None = None  # the same for the mean over several alternatives
    by_affinity: bool = False  # the distance is 1 − ρ² of the samples, and not their TV
    decay: Formula | None = None  # a simple bound on 1 − distance, if that stays positive
    needed: Formula | None = None  # the information that a test with this mean error needs
    inverse: Lemma | None = None  # shows `needed`, where arithmetic alone does not
    allows: Formula = lambda error: (error > 0) & (2 * error <= 1)


def _itself(information: Term) -> Term:
    return information


def _exponential(information: Term) -> Term:
    return 1 - exp(-information)


def _root_of_exponential(name: str, cost: Cost, lemma: Lemma, **more: Lemma) -> Route:
    return Route(
        name,
        cost,
        lemma,
        lambda information: sqrt(_exponential(information)),
        then=more.get("then"),
        on_average=more.get("on_average"),
        decay=lambda information: exp(-information) / 2,
        needed=lambda error: log(1 / (4 * error * (1 - error))),
        inverse=errors.exponential_information,
    )


_KL = Cost(RELATIVE_ENTROPY)
_LINEAR = Cost(HELLINGER, lambda kappa: kappa * (2 - kappa), lambda kappa: [kappa <= 1])
_RATIO = Cost(HELLINGER, lambda kappa: 1 / (1 - kappa) ** 2 - 1, lambda kappa: [kappa < 1])
_EXACT = Cost(BHATTACHARYYA, lambda kappa: 2 * kappa)

BY_TV = (
    Route(
        "pinsker",
        _KL,
        samples.sample_kl,
        lambda information: sqrt(information / 2),
        then=samples.pinsker_route,
        on_average=arms.mean_pinsker_route,
        needed=lambda error: 2 * (1 - 2 * error) ** 2,
    ),
    Route("hellinger", _LINEAR, samples.hellinger_route, sqrt, needed=lambda error: (1 - 2 * error) ** 2),
    Route("tv", Cost(VARIATION), samples.tv_route, _itself, needed=lambda error: 1 - 2 * error),
    _root_of_exponential(
        "bretagnolle_huber",
        _KL,
        samples.sample_kl,
        then=samples.bretagnolle_huber_route,
        on_average=arms.mean_bretagnolle_huber_route,
    ),
    _root_of_exponential("bhattacharyya", _EXACT, samples.exact_bhattacharyya_route),
    _root_of_exponential("bhattacharyya", _RATIO, samples.bhattacharyya_route),
    Route(
        "chi2",
        Cost(CHI_SQUARED),
        samples.chi2_route,
        lambda information: sqrt(exp(information) - 1) / 2,
        needed=lambda error: log(1 + 4 * (1 - 2 * error) ** 2),
        inverse=errors.chi2_information,
    ),
    Route(
        "overlap",
        Cost(VARIATION, lambda kappa: kappa / (1 - kappa), lambda kappa: [kappa < 1]),
        samples.overlap_route,
        _exponential,
        decay=lambda information: exp(-information),
        needed=lambda error: log(1 / (2 * error)),
        inverse=errors.overlap_information,
    ),
)
EXPONENTIAL_AFFINITY = tuple(
    Route("affinity", cost, lemma, _exponential, by_affinity=True, decay=lambda information: exp(-information))
    for cost, lemma in ((_EXACT, samples.exact_affinity_route), (_RATIO, samples.exponential_affinity_route))
)
BY_AFFINITY = (Route("affinity", _LINEAR, samples.affinity_route, _itself, by_affinity=True), *EXPONENTIAL_AFFINITY)


def fano(count: Term) -> Route:
    """Among `count` hypotheses the place of TV is taken by Fano's bound on the chance of being right."""
    return Route(
        "fano",
        _KL,
        samples.sample_kl,
        lambda information: (information + log(2)) / log(count),
        decay=lambda information: 1 - (information + log(2)) / log(count),
        needed=lambda error: (1 - error) * log(count) - log(2),
        allows=lambda error: error < 1,
    )
