"""Checks that the Cython files depend on one another one way only, and say what they use.

No tool reads `cimport` and `include`, so this does for them what import-linter does for Python.
"""

import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

CORE = Path("src/gridstar/_core")
# From the top. A file may use its own folder, and any in a later layer.
LAYERS = [
    {"engine", "drop_in"},
    {"planner"},
    {"search", "sweeps"},
    {"expanders"},
    {"workspace"},
    {"heuristics"},
    {"problem"},
    {"map"},
    {"reading"},
    {"support"},
    {"model"},
]
DEFINITION = r"^(?:cdef (?:class|struct) (\w+)|ctypedef fused (\w+)|cp?def [^=\n(]*?(\w+)\()"

texts = {file.resolve(): file.read_text() for file in CORE.rglob("*.p[xy][dix]")}


def name(file):
    return file.relative_to(CORE.resolve()).as_posix()


def part(file):
    return re.split("[/.]", name(file))[0]


def depth(file):
    return next(number for number, layer in enumerate(LAYERS) if part(file) in layer)


def included(file):
    paths = re.findall(r'^include "(.*)"', texts[file], re.M)
    return {(file.parent / path).resolve() for path in paths}


def declared(file):
    """An included file shares its host's names, so it lists the files that it takes them from."""
    lists = re.findall(r"^# Uses: ((?:,\n#|.)*)", texts[file], re.M)
    return {(CORE / path).resolve() for path in re.findall(r"[\w/]+\.pxi", " ".join(lists))}


def cimported(file):
    modules = re.findall(r"^from gridstar\._core\.([\w.]+) cimport", texts[file], re.M)
    paths = [CORE.resolve() / module.replace(".", "/") for module in modules]
    return {path / "__init__.pxd" if path.is_dir() else path.with_suffix(".pxd") for path in paths}


def with_includes(files):
    return files.union(*(with_includes(included(file)) for file in files))


def names_in_code(file):
    """Leave out comments, attributes and the names of methods."""
    code = re.sub(r'"""[\s\S]*?"""|#.*|\w+\(\s*self\b[,)]', "", texts[file])
    return {*re.findall(r"(?<![.\w])\w+", code)}


def defined(file):
    return {"".join(groups) for groups in re.findall(DEFINITION, texts[file], re.M)}


def faults():
    uses = {file: included(file) | declared(file) | cimported(file) for file in texts}
    for file, others in uses.items():
        for other in others:
            if part(other) != part(file) and depth(other) <= depth(file):
                yield f"{name(file)} uses {name(other)}, which is not below it"
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        yield "a circle: " + ", ".join(map(name, error.args[1]))

    for host in (file for file in texts if file.suffix == ".pyx"):
        parts = with_includes({host})
        for file in parts:
            for other in parts - with_includes({file} | declared(file)):
                for word in sorted(defined(other) & names_in_code(file) - defined(file)):
                    yield f"{name(file)} takes {word} from {name(other)} without saying so"


sys.exit("\n".join(faults()) or None)
