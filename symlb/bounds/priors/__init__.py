"""Hard families: the values of the parameter that are hard to tell apart."""
