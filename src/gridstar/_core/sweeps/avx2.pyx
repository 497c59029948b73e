"""The same tile search, which `setup.py` compiles for AVX2. Import it only if that is there."""

include "tile_search.pxi"
