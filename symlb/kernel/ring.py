"""Oracle: two rational functions of the atoms are the same, by FLINT's exact polynomials."""

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from symlb.errors import KernelError, NotProved
from symlb.kernel.primitives import Eq, implies
from symlb.kernel.smtlib import literal_exponent
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Num, Term, require_whole
from symlb.kernel.theorems import Ground, Theorem, _accept

# FLINT cannot be interrupted, so each product is bounded before it starts.
LARGEST_PRODUCT = 2_000_000
LARGEST_DEGREE = 4096
LARGEST_POWER_BITS = 1_000_000

Quotient = tuple[fmpq_mpoly, fmpq_mpoly]


def _times(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    if len(left) * len(right) > LARGEST_PRODUCT or left.total_degree() + right.total_degree() > LARGEST_DEGREE:
        raise NotProved("the polynomials are too large")
    return left * right


def _power(base: fmpq_mpoly, exponent: int) -> fmpq_mpoly:
    if exponent * max((value.height_bits() for value in base.coeffs()), default=0) > LARGEST_POWER_BITS:
        raise NotProved("the numbers are too large")
    if exponent == 0:
        return base * 0 + 1
    half = _power(base, exponent // 2)
    square = _times(half, half)
    return _times(square, base) if exponent % 2 else square


class Expansion:
    """Terms as quotients of polynomials in their atoms, valid where no term in `divisors` is zero.

    Without `cancel` there are no divisors: the inverse of anything but a numeral is one more atom.
    """

    def __init__(self, *terms: Term, cancel: bool) -> None:
        self.divisors: dict[Term, None] = {}
        self._cancel = cancel
        self._seen: set[Term] = set()
        self._found: set[Term] = set()
        for term in terms:
            self._collect(term)
        self.atoms = sorted(self._found, key=lambda atom: atom.key)
        self.context = fmpq_mpoly_ctx.get(("x", len(self.atoms)), "lex")
        self._one = self.context.constant(1)
        self._values: dict[Term, Quotient] = {
            atom: (self.context.gen(index), self._one) for index, atom in enumerate(self.atoms)
        }

    def _opaque_divisor(self, divisor: Term) -> bool:
        return not self._cancel and not (type(divisor) is Num and divisor.value != 0)

    def _collect(self, term: Term) -> None:
        if term in self._seen or type(term) is Num:
            return
        self._seen.add(term)
        if term.op == "/" and self._opaque_divisor(term.args[1]):
            self._found.add(1 / term.args[1])
            self._collect(term.args[0])
        elif term.op in ("+", "-", "*", "/", "neg") or literal_exponent(term) is not None:
            for arg in term.args:
                self._collect(arg)
        else:
            self._found.add(term)

    def __getitem__(self, term: Term) -> Quotient:
        if term not in self._values:
            top, bottom = self._expand(term)
            if not bottom.is_one():
                common = top.gcd(bottom) * bottom.leading_coefficient()
                top, bottom = top / common, bottom / common
            self._values[term] = top, bottom
        return self._values[term]

    def _expand(self, term: Term) -> Quotient:
        if type(term) is Num:
            return self.context.constant(fmpq(term.value.numerator, term.value.denominator)), self._one
        a, b = self[term.args[0]]
        if term.op == "neg":
            return -a, b
        if (exponent := literal_exponent(term)) is not None:
            return _power(a, exponent), _power(b, exponent)
        if term.op == "/" and self._opaque_divisor(term.args[1]):
            return _times(a, self[1 / term.args[1]][0]), b
        c, d = self[term.args[1]]
        if term.op == "*":
            return _times(a, c), _times(b, d)
        if term.op == "/":
            if c.is_zero():
                raise NotProved("a divisor is zero")
            if not (c.is_constant() and d.is_constant()):
                self.divisors[term.args[1]] = None
            return _times(a, d), _times(b, c)
        return _times(a, d) + _times(c if term.op == "+" else -c, b), _times(b, d)


def ring(left: Term, right: Term, cancel: bool = False) -> Theorem:
    """⊢ left = right. With `cancel`, fractions cancel, and each divisor gives a premise `divisor ≠ 0`."""
    require_whole(left, right)
    if left.sort is not REAL or right.sort is not REAL:
        raise KernelError("ring compares numbers")
    expansion = Expansion(left, right, cancel=cancel)
    (a, b), (c, d) = expansion[left], expansion[right]
    if not (_times(a, d) - _times(c, b)).is_zero():
        raise NotProved("the two sides differ as rational functions")
    premises = [~Eq(divisor, 0) for divisor in expansion.divisors]
    return _accept(Ground("ring", implies(*premises, Eq(left, right))), left, right, bool(cancel))
