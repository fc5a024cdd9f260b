"""Data processing: neither TV nor KL grows when both laws pass through one channel.

The channel turns x into y with density W(x, y). At each y, the triangle inequality bounds the term of TV, and
the log-sum inequality that of KL. Integrating over y then removes W. That swaps x and y, so one of them must
run through a finite list.
"""

from symlb import *
from symlb.language.spaces import all_of, is_list
from symlb.proofs.divergences.log_sum import kl_tangent, log_sum
from symlb.theory.sums import term_at_most_sum

OUTPUT = Sort("Output")
x, y = variable("x", LETTER), variable("y", OUTPUT)
W = function("W", LETTER, OUTPUT, REAL)


class Channel:
    """Two laws on A, and the laws on B that the channel makes of them."""

    def __init__(self, A: Term, B: Term) -> None:
        self.A, self.B = A, B
        self.P, self.Q = P, Q = laws("P Q", on=A)
        self.PW, self.QW = PW, QW = [Law(B, Lambda(y, source.expect(x, W(x, y)))) for source in (P, Q)]
        self.given = [distribution(P), distribution(Q), ForAll(x, A, distribution(Law(B, W(x))))]
        self.has_kl = all_of(dominated(P, Q), finite(KL(P, Q)))
        self.less_kl = all_of(dominated(PW, QW), Integrable(y, B, kl(PW(y), QW(y))), KL(PW, QW) <= KL(P, Q))
        self.claim = And(TV(PW, QW) <= TV(P, Q), Implies(self.has_kl, self.less_kl))

    def loses_information(self, proof: Proof) -> None:
        A, B, P, Q, PW, QW = self.A, self.B, self.P, self.Q, self.PW, self.QW
        for source, output in ((P, PW), (Q, QW)):
            proof.calc(Integral(y, B, output(y))).eq(source.expect(x, Integral(y, B, W(x, y)))).eq(1)
            proof.have(distribution(output))
        apart = abs(P(x) - Q(x))
        with proof.each(y, B):
            proof.have(PW(y) - QW(y) <= Integral(x, A, apart * W(x, y)))
            proof.have(QW(y) - PW(y) <= Integral(x, A, apart * W(x, y)))
            triangle = proof.have(abs(PW(y) - QW(y)) <= Integral(x, A, apart * W(x, y)))
        (
            proof.calc(TV(PW, QW))
            .le(Integral(y, B, Integral(x, A, apart * W(x, y))) / 2, by=[TV, triangle])
            .eq(Integral(x, A, apart * Integral(y, B, W(x, y))) / 2)
            .eq(TV(P, Q), by=TV)
        )
        weighed = Integral(x, A, kl(P(x), Q(x)) * W(x, y))
        with proof.suppose(self.has_kl):
            with proof.each(y, B):
                proof.sum_over(x, A, Eq(kl(P(x) * W(x, y), Q(x) * W(x, y)), kl(P(x), Q(x)) * W(x, y)), by=kl)
                proof.use(log_sum(A=A, a=Lambda(x, P(x) * W(x, y)), b=Lambda(x, Q(x) * W(x, y))))
                merged = proof.have(kl(PW(y), QW(y)) <= weighed)
            proof.have(dominated(PW, QW))
            if not is_list(B):
                proof.have(ForAll(y, B, kl(PW(y), QW(y)) >= PW(y) - QW(y)), by=kl_tangent(p=PW(y), q=QW(y), t=1))
                proof.have(Integrable(y, B, weighed))
                proof.have(Integrable(y, B, kl(PW(y), QW(y))))
            (
                proof.calc(KL(PW, QW))
                .le(Integral(y, B, weighed), by=[KL, merged])
                .eq(Integral(x, A, kl(P(x), Q(x)) * Integral(y, B, W(x, y))))
                .eq(KL(P, Q), by=KL)
            )


finite_output = Channel(space("A"), alphabet("B", OUTPUT))
finite_input = Channel(alphabet("A"), space("B", OUTPUT))


@lemma(given=finite_output.given, claim=finite_output.claim)
def data_processing(proof: Proof) -> None:
    """Neither TV nor KL grows when two laws on any space pass through one channel with finitely many outputs."""
    A, B = finite_output.A, finite_output.B
    with proof.each(y, B), proof.each(x, A):
        proof.have(between(0, W(x, y), 1), by=term_at_most_sum(A=B, f=W(x), a=y))
    finite_output.loses_information(proof)


@lemma(given=[is_space(finite_input.B), *finite_input.given], claim=finite_input.claim)
def data_processing_into_space(proof: Proof) -> None:
    """Neither TV nor KL grows when two laws on a finite list pass through one channel into any space."""
    finite_input.loses_information(proof)
