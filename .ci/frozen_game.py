"""A game to freeze. It fails without the compiled core or the readers of files."""

from pathlib import Path

import gridstar

level = Path("level.txt")
level.write_text(".#.\n...\n")
assert gridstar.load(level).path((0, 0), (2, 0)).cost == 4
assert gridstar.BACKEND == "cython"
