"""Words the error for an optional library that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, library: str) -> Iterator[None]:
    """Turn a failed import of a library into advice on installing it."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'this needs {library}, which comes with: pip install "gridstar[{extra}]"'
        raise ModuleNotFoundError(advice, name=error.name) from error
