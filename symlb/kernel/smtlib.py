"""A formula as SMT-LIB text for quantifier-free real arithmetic.

Whatever is not arithmetic becomes an atom, keyed by the term itself, and no binder is entered. The
text has no division and no power, since solvers give those values of their own at zero. It holds no
name that a user chose.
"""

from decimal import Decimal
from fractions import Fraction

from symlb.kernel.sorts import BOOL, REAL
from symlb.kernel.terms import Num, Term

LARGEST_EXPONENT = 4096  # a higher power is an atom

_SORTS = {REAL, BOOL}
_TEMPLATES = {
    **{op: f"({op} {{0}} {{1}})" for op in ("+", "-", "*", "<=", "<", ">=", ">", "=", "and", "or")},
    "true": "true",
    "false": "false",
    "not": "(not {0})",
    "implies": "(=> {0} {1})",
    "if": "(ite {0} {1} {2})",
    "neg": "(- {0})",
    "abs": "(ite (>= {0} 0.0) {0} (- {0}))",
    "min": "(ite (<= {0} {1}) {0} {1})",
    "max": "(ite (<= {0} {1}) {1} {0})",
}


def literal_exponent(term: Term) -> int | None:
    """The exponent, if the term is a power that the oracles multiply out."""
    if term.op == "**" and term.sort is REAL and type(exponent := term.args[1]) is Num:
        value = exponent.value
        if value.denominator == 1 and 0 <= value <= LARGEST_EXPONENT:
            return value.numerator
    return None


def is_interpreted(term: Term) -> bool:
    """Does the translation look inside this number or formula? If not, it is an atom."""
    if term.op in _TEMPLATES:
        return {arg.sort for arg in term.args} <= _SORTS
    return type(term) is Num or term.op == "/" or literal_exponent(term) is not None


def _numeral(value: Fraction) -> str:
    # Decimal prints integers of any length, which str refuses to do.
    text = f"{Decimal(abs(value.numerator))}.0"
    if value.denominator != 1:
        text = f"(/ {text} {Decimal(value.denominator)}.0)"
    return f"(- {text})" if value < 0 else text


class Translation:
    """`text` is satisfiable if some values of the atoms make the formula false."""

    def __init__(self, formula: Term) -> None:
        self.atoms: dict[Term, str] = {}
        self._names: dict[Term, str] = {}
        self._bindings: list[str] = []
        self._inverse_laws: list[str] = []
        negation = f"(not {self._name(formula)})"
        declarations = "".join(f"(declare-const {name} {atom.sort})" for atom, name in self.atoms.items())
        body = f"(and true {' '.join(self._inverse_laws)} {negation})"
        self.text = f"{declarations}(assert {''.join(self._bindings)}{body}{')' * len(self._bindings)})"

    def _name(self, term: Term) -> str:
        if term not in self._names:
            self._names[term] = self._translate(term)
        return self._names[term]

    def _translate(self, term: Term) -> str:
        if type(term) is Num:
            return _numeral(term.value)
        if not is_interpreted(term):
            return self._atom(term)
        if term.op == "/":
            return self._bind(f"(* {self._name(term.args[0])} {self._inverse(term.args[1])})")
        if (exponent := literal_exponent(term)) is not None:
            return self._bind(f"(* 1.0 1.0{(' ' + self._name(term.args[0])) * exponent})")
        return self._bind(_TEMPLATES[str(term.op)].format(*[self._name(arg) for arg in term.args]))

    def _inverse(self, divisor: Term) -> str:
        if type(divisor) is Num and divisor.value != 0:
            return _numeral(1 / divisor.value)
        if (inverse := 1 / divisor) not in self.atoms:
            name = self._name(divisor)
            self._inverse_laws.append(f"(or (= {name} 0.0) (= (* {name} {self._atom(inverse)}) 1.0))")
        return self.atoms[inverse]

    def _atom(self, term: Term) -> str:
        return self.atoms.setdefault(term, f"a{len(self.atoms)}")

    def _bind(self, expression: str) -> str:
        name = f"t{len(self._bindings)}"
        self._bindings.append(f"(let (({name} {expression})) ")
        return name
