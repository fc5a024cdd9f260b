"""From the pathwise inequality to the risk of stochastic gradient descent, for any noise with a second moment.

Given the past, the mean answer at θ_k is a subgradient, so the term of round k in the pathwise inequality has
mean at least gap(θ_k) − α_k·M²/2. Add to the gaps so far the slack of that inequality. This potential is at least the
sum of the gaps, and its mean rises in each round by a known amount. As it is not negative, it is integrable by
induction. By convexity the mean iterate has at most the mean gap.
"""

from symlb import *
from symlb.language.descent import along, centroid, latest_iterate, over_rounds
from symlb.language.optimisation import risk, unbiased
from symlb.proofs.convex.means import convex_at_mean
from symlb.proofs.descent.draws import (
    mean_along,
    mean_below,
    mean_below_share,
    mean_less_penalty,
    mean_of_remainder,
    mean_under_ceiling,
    one_more_answer,
    reaches,
)
from symlb.proofs.descent.iterates import iterates_stay_inside, run
from symlb.proofs.descent.pathwise import allowance, excess, sgd_pathwise, term, within
from symlb.proofs.optimisation.setting import any_problem, balls
from symlb.theory.descent import number_of_answers, sgd_is_told, sgd_outputs

(d, _, M, D), Theta, alpha = balls.sizes, balls.region, run.step
j, k, m, n, step = reals("j k m n step")
theta, past, w, z = variable("theta", VECTOR), alphabet("past", VECTOR), alphabet("w"), variable("z", LETTER)
problem = any_problem(space("Z"))
noise, optimum, G = problem.noise, problem.best, problem.oracle
at_iterates = latest_iterate(*run)  # the algorithm that never stops to average
told = answers(at_iterates, G, w)
setting = [*run.is_feasible, run.slows, *balls.conditions(problem), within(D, optimum), natural(n)]
examples = {**run.examples, n: [1, 2]}


def total_step(count: Term) -> Term:
    return Sum(k, indices(count), alpha(k + 1))


def gaps(past: Term) -> Term:
    return Sum(theta, run.visited(past), problem.gap(theta))


def potential(count: Term, past: Term) -> Term:
    """After that many answers: the gaps at the points that were asked, and the slack of the pathwise inequality."""
    slack = allowance(optimum, count + 1) - over_rounds(past, excess(optimum))
    return gaps(past) - problem.gap(run.latest(past)) + slack + alpha(count + 1) * M**2 / 2


def budget(count: Term) -> Term:
    """What the mean of the potential comes to."""
    return allowance(optimum, count + 1) + M**2 * total_step(count + 1) / 2


mean_term = noise.expect(z, term(G(theta, z), theta, step, optimum))


@lemma(
    given=[natural(d), *balls.conditions(problem), In(theta, Theta), step >= 0],
    claim=reaches(mean_term, problem.gap(theta) - step * M**2 / 2),
)
def sgd_mean_round(proof: Proof) -> None:
    """At a query θ, the mean of ⟨g, θ − θ*⟩ − α·‖g‖²/2 is at least the gap at θ less α·M²/2."""
    mean_answer = Lambda(j, noise.expect(z, G(theta, z, j)))
    tangent = proof.have(subgradient(d, Theta, problem.objective, theta, mean_answer), by=unbiased)
    proof.have(along(d, mean_answer, optimum, theta) >= problem.gap(theta), by=tangent(optimum))
    proof.use(mean_along(P=noise, X=G(theta), u=Lambda(j, theta(j) - optimum(j))), by=unbiased)
    proof.use(proof.have(balls.bounds(problem))(theta))
    rise, length = Lambda(z, along(d, G(theta, z), optimum, theta)), Lambda(z, squared_norm(d, G(theta, z)))
    proof.calc(noise.expect(z, rise(z))).eq(along(d, mean_answer, optimum, theta)).ge(problem.gap(theta))
    proof.use(mean_less_penalty(A=noise.alphabet, P=noise, f=rise, g=length, a=problem.gap(theta), b=M**2, c=step))


latest = run.latest(past)
later, last_term = cons(G(latest, z), past), term(G(latest, z), latest, alpha(n + 1), optimum)
last_round = sgd_mean_round(theta=latest, step=alpha(n + 1))
least = problem.gap(latest) - alpha(n + 1) * M**2 / 2  # what that round gains, in the mean


@lemma(given=[*setting, Eq(size(past), n)], claim=between(0, gaps(past), potential(n, past)), hints=examples)
def sgd_potential(proof: Proof) -> None:
    """The potential is at least the sum of the gaps: take the mean of the pathwise inequality over one more answer."""
    proof.use(iterates_stay_inside)
    proof.use(proof.have(run.slows)(n + 1))
    proof.have(gaps(past) >= 0)
    room = allowance(optimum, n + 1) - over_rounds(past, excess(optimum))
    with proof.each(z, noise.alphabet):
        proof.have(last_term <= room, by=sgd_pathwise(past=later, u=optimum))
    proof.use(last_round)
    proof.use(mean_under_ceiling(P=noise, f=Lambda(z, last_term), a=least, c=room))


@lemma(
    given=[*run.stays_inside, run.slows, *balls.conditions(problem), natural(n), Eq(size(past), n)],
    claim=AtMost(noise.expect(z, potential(n + 1, later)), potential(n, past) + budget(n + 1) - budget(n)),
    hints=examples,
)
def sgd_one_more_round(proof: Proof) -> None:
    """Given the past, a round raises the mean of the potential by no more than it raises the budget."""
    proof.use(iterates_stay_inside)
    proof.use(proof.have(run.slows)(n + 1))
    known = potential(n, past) + budget(n + 1) - budget(n)
    with proof.each(z, noise.alphabet):
        proof.have(Eq(potential(n + 1, later), known + least - last_term))
    proof.use(last_round)
    proof.use(
        mean_of_remainder(P=noise, f=Lambda(z, last_term), a=least, g=Lambda(z, potential(n + 1, later)), b=known)
    )


def expected(count: Term, value: Term) -> Term:
    return (noise**count).expect(w, value)


@lemma(given=setting, claim=AtMost(expected(n, gaps(told)), budget(n)), hints=examples)
def sgd_total_gap(proof: Proof) -> None:
    """The gaps of the first n + 1 iterates have a sum whose mean is finite, and within the budget."""

    def on_each_run(count: Term, result: Lemma) -> None:
        with proof.each(w, words(noise.alphabet, count)):
            proof.use(number_of_answers(algorithm=at_iterates, n=count))
            proof.use(result(n=count, past=told))

    with proof.induction(m, AtMost(expected(m, potential(m, told)), budget(m))) as every:
        old, new = (Lambda(past, potential(count, past)) for count in (m, m + 1))
        on_each_run(m + 1, sgd_potential)
        proof.have(ForAll(w, words(noise.alphabet, m + 1), new(told) >= 0))
        on_each_run(m, sgd_one_more_round)
        proof.use(one_more_answer(P=noise, algorithm=at_iterates, n=m, U=old, V=new, b=budget(m), c=budget(m + 1)))
    proof.use(every(n))
    on_each_run(n, sgd_potential)
    proof.use(mean_below(P=noise**n, f=Lambda(w, gaps(told)), g=Lambda(w, potential(n, told)), b=budget(n)))


averaged = run.averaging(n + 1)


@lemma(
    given=[*run.is_feasible, problem.posed_on(d, Theta), natural(n), finite(expected(n, gaps(told)))],
    claim=problem.risk_at_most(averaged, n, expected(n, gaps(told)) / (n + 1)),
    hints=examples,
)
def sgd_averaging(proof: Proof) -> None:
    """The risk of the mean iterate is at most the mean of the iterates' expected gaps."""
    output = averaged(answers(averaged, G, w))
    with proof.each(w, words(noise.alphabet, n)):
        proof.use(number_of_answers(algorithm=at_iterates))
        reasons = proof.use(sgd_is_told(K=n + 1)), proof.use(sgd_outputs(past=told, K=n + 1))
        proof.have(Eq(problem.objective(output), problem.objective(centroid(run.visited(told)))), by=reasons)
        proof.use(iterates_stay_inside(past=told))
        proof.use(convex_at_mean(points=run.visited(told)))
        proof.have(between(0, problem.gap(output), gaps(told) / (n + 1)))
    proof.use(mean_below_share(P=noise**n, f=Lambda(w, problem.gap(output)), g=Lambda(w, gaps(told)), c=n + 1))
    proof.have(proof.claim, by=risk)


@lemma(given=setting, claim=problem.risk_at_most(averaged, n, budget(n) / (n + 1)), hints=examples)
def sgd_risk(proof: Proof) -> None:
    """The risk of the mean of n + 1 iterates, with the distance from the start kept apart from D."""
    proof.use(sgd_total_gap)
    proof.use(sgd_averaging)
