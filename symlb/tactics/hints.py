"""Why a step about integrals may have failed, and what to supply."""

from collections.abc import Iterator
from itertools import combinations

from symlb.kernel.terms import Lam, Term, subterms
from symlb.language.probability import divergence_said_finite
from symlb.language.spaces import integrable
from symlb.logic.formulas import nested_atoms, opened
from symlb.tactics.goal import Goal, Solve
from symlb.tactics.integrals import Integrand

NO_SWAP = (
    "this swaps two integrals, which is never done: the integral need not allow it. Let one of the two "
    "variables run through a finite list, since a Sum passes through an integral"
)
_FINITE_BY = {
    ("KL", True): "`proof.use(kl_tensorization(...))` or `kl_chain_rule` shows it from one draw",
    ("chi2", True): "`proof.use(chi2_tensorization(...))` shows it from one draw",
    ("KL", False): "add `finite(KL(...))` to `given`, or show it with `kl_below_chi2`",
    ("chi2", False): "add `finite(chi2(...))` to `given`",
}


def how_to_show(statement: Term) -> str:
    """What would show that a function is integrable."""
    if (divergence := divergence_said_finite(statement)) is not None:
        return f"It may be infinite: {_FINITE_BY[str(divergence.op), statement.args[0].op == 'space_words']}"
    return (
        "Add `Integrable(...)` to `given`, or bound its size by an integrable function and cite "
        "`integrable_if_smaller`. To bound from below what may be infinite, use `AtLeast`"
    )


def _inner_spaces(integrand: Term) -> list[Term]:
    body = integrand.body if isinstance(integrand, Lam) else integrand
    return [part.args[0] for part in subterms(body) if part.op == "integral" and part.args and part.loose]


def _swaps(claim: Term) -> bool:
    wholes = [atom for atom in nested_atoms(claim) if atom.op == "integral"]
    return any(
        one.args[0] in _inner_spaces(other.args[1]) and other.args[0] in _inner_spaces(one.args[1])
        for one, other in combinations(wholes, 2)
    )


def _unshown(goal: Goal, solve: Solve) -> Iterator[Term]:
    """The integrability that the goal asserts or relies on, and that cannot be shown."""
    claim, context = goal.claim, goal.context
    if claim.op == "forall":
        name, body = opened(claim.args[0], context.in_use)
        yield from _unshown(goal.to(body, context.child([name])), solve)
    elif claim.op == "implies":
        yield from _unshown(goal.to(claim.args[1], context.child(assumptions=claim.args[:1])), solve)
    else:
        for atom in nested_atoms(claim):
            if atom.op in ("integral", "integrable") and atom.args[0].op != "listed":
                parts = Integrand(goal, atom.args[0], atom.args[1], solve).summands() if atom.op == "integral" else []
                needed = [integrable(atom.args[0], function) for function in (atom.args[1], *parts)]
                yield from (one for one in needed if not solve(goal.side(one)))


def about_integrals(goal: Goal, unmet: dict[Term, str], solve: Solve) -> str | None:
    """The hint for a failed step, if its integrals are the likely cause."""
    for premise, label in unmet.items():
        if premise.op == "integrable":
            return f"{label or 'a reason'} needs that {premise!r}, which was not shown. {how_to_show(premise)}"
    if _swaps(goal.claim):
        return NO_SWAP
    if (needed := next(_unshown(goal, solve), None)) is not None:
        return f"the step needs that {needed!r}, which was not shown. {how_to_show(needed)}"
    return None
