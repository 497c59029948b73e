"""Picks the compiled core or the pure-Python fallback, once, at import."""

import os
import sys

TYPE_CHECKING = False  # Importing `typing` would double the import time.

BACKEND = "python"
if os.environ.get("GRIDSTAR_PURE_PYTHON", "0") in ("", "0") and not TYPE_CHECKING:
    try:
        from . import _core as backend
        from ._core import model

        BACKEND = "cython"
    except ImportError as error:
        # In a browser or on a phone, nobody can run pip. Before Python 3.13, Android's platform
        # is "linux".
        is_android = sys.platform == "android" or hasattr(sys, "getandroidapilevel")
        has_pip = not is_android and sys.platform not in ("emscripten", "wasi", "ios")
        if sys.implementation.name == "cpython" and has_pip:
            import warnings

            warnings.warn(
                f"gridstar is using its much slower pure-Python fallback, because the compiled "
                f"core did not load ({error}). With a C compiler at hand, run 'pip install "
                f"--force-reinstall --no-cache-dir --no-binary gridstar gridstar'; or set "
                f"GRIDSTAR_PURE_PYTHON=1 to ask for the fallback.",
                RuntimeWarning,
                stacklevel=2,
            )

if BACKEND == "python":
    from . import _fallback as backend
    from ._fallback import model

if TYPE_CHECKING:
    from ._model.contract import Backend

    _checked: Backend = backend  # The tests hold the core to the same contract.

__all__ = ["BACKEND", "backend", "model"]
