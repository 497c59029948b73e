# The map as searches read it, and the indexes that are derived from it.
