"""What users ask of the judge.

api                             `prove` and `best`
opaque                          claims with parts that are not looked into, or that could be read in two ways
thresholds, frontier, beyond    the best value of a parameter
"""
