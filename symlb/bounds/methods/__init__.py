"""Each method is a lemma of the library, with the information about the samples that it needs."""
