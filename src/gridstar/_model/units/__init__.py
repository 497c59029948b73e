"""The map as one unit sees it, and what follows from the moves that the unit may make."""
