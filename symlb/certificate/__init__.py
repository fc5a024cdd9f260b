"""Proofs as data. Nothing here searches for a proof, and nothing here makes a theorem: the kernel does.

packing      the file: its header, its limits and its lines
writing      theorems to lines
replaying    lines to theorems, through the kernel
results      one result: its statement, and all that its verdict rests on
constants    what the constant of a bound claims
models       values that meet the hypotheses
confirming   the verdict on a result that has been replayed
"""
