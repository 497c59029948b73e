"""Picks the compiled core or the pure-Python fallback, once, at import."""

import os
import sys
import warnings

TYPE_CHECKING = False  # Importing `typing` would double the import time.

BACKEND = "python"
if os.environ.get("GRIDSTAR_PURE_PYTHON", "0") in ("", "0") and not TYPE_CHECKING:
    try:
        from ._core import Engine, Trail, astar, read_costs, read_walls
        from ._shared.board_c import Board
        from ._shared.census_c import Census
        from ._shared.inflate_c import inflate
        from ._shared.lens_c import Lens, turning_points

        BACKEND = "cython"
    except ImportError as error:
        if sys.implementation.name == "cpython" and sys.platform not in ("emscripten", "wasi"):
            warnings.warn(
                f"gridstar is using its much slower pure-Python fallback, because the compiled "
                f"core did not load ({error}). Reinstall from a wheel for this platform or with "
                f"a C compiler, or set GRIDSTAR_PURE_PYTHON=1 to ask for the fallback.",
                RuntimeWarning,
                stacklevel=2,
            )

if BACKEND == "python":
    from ._fallback import Engine, Trail, astar, read_costs, read_walls
    from ._shared.board import Board
    from ._shared.census import Census
    from ._shared.inflate import inflate
    from ._shared.lens import Lens, turning_points

__all__ = [
    "BACKEND",
    "Board",
    "Census",
    "Engine",
    "Lens",
    "Trail",
    "astar",
    "inflate",
    "read_costs",
    "read_walls",
    "turning_points",
]
