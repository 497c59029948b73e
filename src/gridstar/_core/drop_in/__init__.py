"""The drop-in `astar`, which searches a user's own rows without copying them."""
