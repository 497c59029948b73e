"""Checks that each wheel or sdist named on the command line holds what it should, and no more."""

import sys
import tarfile
import zipfile
from pathlib import Path

MAX_WHEEL_BYTES = 2_000_000
BUILD_SOURCES = {".c", ".h", ".pxd", ".pxi", ".pyx"}


def wheel_faults(file):
    with zipfile.ZipFile(file) as wheel:
        names = wheel.namelist()
    if file.stat().st_size >= MAX_WHEEL_BYTES:
        yield f"is {file.stat().st_size:,} bytes long"
    if "gridstar/py.typed" not in names:
        yield "lacks py.typed"
    yield from (f"holds {name}" for name in names if Path(name).suffix in BUILD_SOURCES)


def sdist_faults(file):
    with tarfile.open(file) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    yield from (f"holds {name}" for name in names if Path(name).suffix in {".c", ".so"})
    stored = (path.as_posix() for path in Path("tests/stored").iterdir())
    yield from (f"lacks {name}" for name in stored if name not in names)


faults = [
    f"{file.name} {fault}"
    for file in map(Path, sys.argv[1:])
    for fault in (wheel_faults if file.suffix == ".whl" else sdist_faults)(file)
]
sys.exit("\n".join(faults) or None)
