"""A slope of a formula in one of its parts. It only suggests a tangent, so at a corner either side's will do."""

from symlb.kernel.terms import Num, Term, number
from symlb.language.notation import If, log
from symlb.logic.formulas import nested_atoms
from symlb.tactics.polynomials import added


def _partials(term: Term) -> list[Term]:
    """In each argument."""
    one, first, last = number(1), term.args[0], term.args[-1]
    match term.op:
        case "+" | "-":
            return [one, number(1 if term.op == "+" else -1)]
        case "*":
            return [last, first]
        case "/":
            return [1 / last, -first * (1 / last) ** 2]
        case "**" if isinstance(last, Num):
            return [last * first ** (last.value - 1), number(0)]
        case "**":
            return [last * first ** (last - 1), term * log(first)]
        case "max" | "min":
            is_first = first >= last if term.op == "max" else first <= last
            return [If(is_first, 1, 0), If(is_first, 0, 1)]
        case "neg":
            return [number(-1)]
        case "exp" | "log":
            return [term if term.op == "exp" else 1 / first]
        case "sqrt":
            return [(1 / term) / 2]
        case "abs":
            return [If(first >= 0, 1, -1)]
    return [number(0)] * len(term.args)


def slope(term: Term, part: Term) -> Term:
    if term is part or part not in nested_atoms(term):
        return number(int(term is part))
    pairs = zip(_partials(term), term.args, strict=True)
    return added(partial * slope(arg, part) for partial, arg in pairs if part in nested_atoms(arg))
