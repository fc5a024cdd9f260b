"""The methods. Each takes the setting, the claim and the search itself, and yields lists of facts that it has proved.

After each list the scalar prover tries to conclude. To add a method, write its file and name it here.
"""

from symlb.judge.general.methods import (
    cauchy_schwarz,
    closed_forms,
    comparisons,
    independence,
    induction,
    lemmas,
    pointwise,
    shannon,
    signs,
    summed_givens,
)

# What these find is kept for all later methods.
ALWAYS = (closed_forms.evaluated, signs.signs, independence.factorised)
IN_TURN = (
    shannon.inequalities,
    lemmas.cited,
    pointwise.tangents,
    summed_givens.summed,
    cauchy_schwarz.products,
    induction.on_the_range,
    comparisons.between_parts,
)
