"""Le Cam's identity: the two errors of the best test between P and Q add up to 1 − TV(P, Q).

A test says Q with probability test(x). At each point its two errors weigh at least min(P(x), Q(x)),
which is (P(x) + Q(x) − |P(x) − Q(x)|)/2, and the likelihood-ratio test pays exactly that. An event is
a test that does not randomise, so TV is also the largest gap between P and Q on an event.
"""

from symlb import *

A = space("A")
x, c = element("x", A), real("c")
P, Q = laws("P Q", on=A)
e, f, test = (function(name, LETTER, REAL) for name in ("e", "f", "test"))
event = function("event", LETTER, BOOL)


@lemma(
    given=[distribution(P), distribution(Q), ForAll(x, A, And(e(x) >= 0, f(x) >= 0, e(x) + f(x) >= c))],
    claim=AtLeast(P.expect(x, e(x)) + Q.expect(x, f(x)), c * (1 - TV(P, Q))),
)
def le_cam_inequality(proof: Proof) -> None:
    """Two losses that add up to at least c have expectations that add up to at least c·(1 − TV)."""
    proof.sum_over(x, A, P(x) * e(x) + Q(x) * f(x) >= c * (P(x) + Q(x) - abs(P(x) - Q(x))) / 2)


def errors(says_q: Term) -> Term:
    return P.expect(x, says_q(x)) + Q.expect(x, 1 - says_q(x))


def gap(on: Term) -> Term:
    return Q.expect(x, indicator(on(x))) - P.expect(x, indicator(on(x)))


likelier = Lambda(x, Q(x) > P(x))
ratio_test = Lambda(x, indicator(likelier(x)))


@lemma(
    given=[distribution(P), distribution(Q), ForAll(x, A, between(0, test(x), 1))],
    claim=And(
        errors(test) >= 1 - TV(P, Q),
        Eq(errors(ratio_test), 1 - TV(P, Q)),
        abs(gap(event)) <= TV(P, Q),
        Eq(gap(likelier), TV(P, Q)),
    ),
)
def le_cam_identity(proof: Proof) -> None:
    proof.use(le_cam_inequality(c=1, e=test, f=Lambda(x, 1 - test(x))))
    least = (P(x) + Q(x) - abs(P(x) - Q(x))) / 2
    proof.sum_over(x, A, Eq(P(x) * ratio_test(x) + Q(x) * (1 - ratio_test(x)), least))
    proof.have(Eq(errors(ratio_test), 1 - TV(P, Q)), by=TV)
    inside, outside = Lambda(x, indicator(event(x))), Lambda(x, 1 - indicator(event(x)))
    proof.use(le_cam_inequality(c=1, e=inside, f=outside))
    proof.use(le_cam_inequality(c=1, e=outside, f=inside))
