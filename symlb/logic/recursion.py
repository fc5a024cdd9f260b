"""The equations that a definition by recursion stands for."""

from symlb.errors import KernelError
from symlb.kernel.terms import Term
from symlb.kernel.theorems import Theorem, assume, modus_ponens
from symlb.language.lists import fold
from symlb.language.notation import natural
from symlb.logic.rules import axiom, congruent, sides, symmetric, transitive, unfolded


def recursion(term: Term, smaller: Term | None = None) -> Theorem:
    """One step of a recursive definition, at an empty or longer list, at 0, or at n + 1 assuming natural(n).

    `smaller` is the same call one step earlier, by which the result names the recursive value.
    """
    definition = unfolded(term)
    body = sides(definition)[1]
    if body.op not in ("fold", "iterate"):
        raise KernelError(f"{term!r} is not defined by recursion")
    start, step, argument = body.args
    if argument.op == "indices":  # a fold over the indices counts as `iterate` does
        fewer = None if smaller is None else sides(unfolded(smaller))[1].args[2]
        definition = transitive(definition, congruent(fold(start, step), recursion(argument, fewer)))
        argument = sides(definition)[1].args[2]
    if smaller is None:
        return transitive(definition, axiom("fold_nil" if body.op == "fold" else "iterate_zero", start, step))
    if body.op == "fold":
        equation = axiom("fold_cons", start, step, *argument.args)
        next_value = step(*argument.args)
    else:
        count = argument.args[0]
        equation = modus_ponens(axiom("iterate_successor", start, step, count), assume(natural(count)))
        next_value = step(count)
    return transitive(definition, equation, congruent(next_value, symmetric(unfolded(smaller))))
