"""The methods of lower bounds. Each is one lemma, whose premises become the obligations of a user's instance."""
