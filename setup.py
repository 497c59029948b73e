"""Builds the compiled core; `pyproject.toml` holds all else."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

PACKAGE = Path("src/gridstar")
FLAGS = ["-O3", "-g0", "-fno-wrapv", "-fno-tree-slp-vectorize", "-ffp-contract=off"]

extensions = [
    Extension(f"gridstar._shared.{types.stem}", [str(types).replace("_c.pxd", ".py")])
    for types in sorted(PACKAGE.glob("_shared/*_c.pxd"))
]
extensions.append(
    Extension("gridstar._core", [str(PACKAGE / "_core.pyx")], [str(PACKAGE / "_kernel")])
)
for extension in extensions:
    extension.extra_compile_args = FLAGS

directives = {
    "language_level": 3,
    "annotation_typing": False,
    "auto_pickle": False,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "freethreading_compatible": True,
}
setup(
    ext_modules=cythonize(
        extensions, build_dir="build", include_path=["src"], compiler_directives=directives
    )
)
