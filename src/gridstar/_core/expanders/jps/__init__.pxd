# Jump point search.
