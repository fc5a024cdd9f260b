"""Names such as a_1, a_i and a_{i+1}, which are variables of their own and also terms of one sequence."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from symlb.kernel.terms import Term, Var, number, substitute, variable

_MEMBER = re.compile(r"(.+)_(?:(\d+|[a-z]|ell|max|min)|\{([-+,\da-z]+)\})('*)")
_INDICES = {*"ijklmnst", "ell"}  # another letter, as in σ_x, is usually a label
_UNREDUCED = re.compile(r"[-+][^,]*[-+]|([a-z])[-+]\d*\1|[-+]0|max|min")  # as n + 1 − 1 and i + i are


class _Member(NamedTuple):
    family: str
    subscript: str
    primes: str

    @property
    def letters(self) -> set[str]:
        return set(re.findall("ell|max|min|[a-z]", self.subscript))


def _members(terms: Sequence[Term]) -> dict[Var, _Member]:
    matches = {name: _MEMBER.fullmatch(name.name) for term in terms for name in term.free}
    return {name: _Member(match[1], match[2] or match[3], match[4]) for name, match in matches.items() if match}


def at_each_index(given: Term, claim: Term, ranges: Mapping[str, set[int]]) -> list[Term]:
    """A given about a_i, for each value of i in a sum that was written out."""
    members = _members([given])
    for index, values in ranges.items():
        indexed = {name: member for name, member in members.items() if index in member.letters}
        is_plain = all(member.subscript == index for member in indexed.values())
        if indexed and is_plain and claim.free.isdisjoint([*indexed, variable(index)]):
            return [
                substitute(
                    given,
                    {name: variable(f"{member.family}_{value}{member.primes}") for name, member in indexed.items()}
                    | {variable(index): number(value)},
                )
                for value in sorted(values)
            ]
    return [given]


def derivatives(claim: Term, given: Sequence[Term]) -> list[Var]:
    """Names such as y', where a given makes y a function of other variables and none says what y' is."""
    equations = [one.args for one in given if one.op == "="]
    sides = [(left, right) for pair in equations for left, right in (pair, pair[::-1]) if isinstance(left, Var)]
    functions = {left.name for left, right in sides if right.free}
    names = {name for term in (claim, *given) for name in term.free} - {left for left, _ in sides}
    primed = [name for name in names if name.name.endswith("'") and name.name.rstrip("'") in functions]
    return sorted(primed, key=lambda name: name.name)


def entangled(claim: Term, given: Sequence[Term]) -> list[Var]:
    """The terms of sequences that may not be free to take any value.

    A given about a_i may be meant for a_1 too, and a_i is a_j if a given says that i is j.
    """
    families: dict[str, dict[Var, _Member]] = defaultdict(dict)
    for name, member in _members([claim, *given]).items():
        families[member.family + member.primes][name] = member
    constrained, found = _members(given), []
    for family in families.values():
        letters = {letter for member in family.values() for letter in member.letters}
        if any(member.letters & _INDICES and name in constrained for name, member in family.items()):
            found += [name for name in family if name not in constrained]
        tied = any(one.op == "=" and {name.name for name in one.free} <= letters for one in given)
        shuffled = {"".join(sorted(member.subscript)) for member in family.values() if "+" in member.subscript}
        tied |= any(_UNREDUCED.search(member.subscript) for member in family.values())
        if len(family) > 1 and (tied or len(shuffled) < sum("+" in member.subscript for member in family.values())):
            found += family
    return found
