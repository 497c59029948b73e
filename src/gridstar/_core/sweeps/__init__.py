"""A* over tiles, with vector instructions. `tile_search.pxi` is the loop."""
