"""The tile search for every processor: with SSE2 or NEON if it has those, or else in plain C."""

include "tile_search.pxi"
