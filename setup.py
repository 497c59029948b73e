"""Builds the compiled core; `pyproject.toml` holds all else. GRIDSTAR_BUILD picks the kind:

auto     The core if it compiles, otherwise the fallback alone. This is the default.
release  The core, or an error.
checked  The core with bounds checks and debug symbols, or an error.
pure     The fallback alone, for a `py3-none-any` wheel.
"""

import os
import subprocess
import sys
import threading
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Errors import CompileError as CythonError
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError
from setuptools.modified import newer_group

KINDS = ("auto", "release", "checked", "pure")
DEFAULT = "auto" if sys.implementation.name == "cpython" else "pure"
KIND = os.environ.get("GRIDSTAR_BUILD") or DEFAULT
if KIND not in KINDS:
    sys.exit(f"GRIDSTAR_BUILD must be one of {', '.join(KINDS)}, not {KIND!r}")
CHECKED = KIND == "checked"
FOLDER = f"build/{KIND}"  # Only time stamps decide what is rebuilt, so each kind needs its own.

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "auto_pickle": False,
    "boundscheck": CHECKED,
    "wraparound": False,
    "initializedcheck": CHECKED,
    "cdivision": True,
    "freethreading_compatible": True,
}

# A fused multiply-add rounds differently, so processors that have one would break ties their own
# way. MSVC fuses none under /fp:precise, from Visual Studio 2022 on.
MSVC_FLAGS = ["/fp:precise"]
GNU_FLAGS = [
    "-ffp-contract=off",
    "-Wno-unused-function",  # Cython writes a converter for each struct that is put in another.
    *(["-O1", "-g", "-UNDEBUG"] if CHECKED else ["-O2", "-g0"]),
]
# The search loops are faster with each of these. The other modules would only grow.
GNU_HOT_FLAGS = [
    "-O3",
    "-fno-wrapv",
    "-fno-tree-slp-vectorize",
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",
]
# Clang would turn their conditional moves back into branches, which costs up to a third.
CLANG_HOT_FLAGS = ["-mllvm", "-x86-cmov-converter=false"]

CORE = Path("src/gridstar/_core")
HOT = [
    "gridstar._core.search.flood",
    "gridstar._core.sweeps.downhill",
    "gridstar._core.sweeps.avx2",
    "gridstar._core.sweeps.baseline",
    "gridstar._core.drop_in.tutorial_astar",
    "gridstar._core.reading.grid_readers",
    "gridstar._core.search.astar",
]
# Holds Cython's own support code, of which each extension would otherwise have a copy.
RUNTIME = "gridstar._core.cython_runtime"


def module_name(file):
    return ".".join(file.relative_to("src").with_suffix("").parts)


def extensions():
    """Yield the extensions. The slowest to compile come first, to keep all processors busy."""
    headers = [(CORE / "support").as_posix()]
    for source in sorted(CORE.rglob("*.pyx")):
        yield Extension(module_name(source), [source.as_posix()], include_dirs=headers)
    yield Extension(RUNTIME, [])
    # `_core/model/` declares C types for some modules of `_model/`. Each is compiled under the name
    # of its `.pxd`, so that the plain module is still there for the fallback to import.
    depends = [file.as_posix() for file in sorted(CORE.glob("model/**/*.pxd"))]
    for file in sorted(CORE.glob("model/*/*.pxd")):
        source = CORE.parent / "_model" / file.relative_to(CORE / "model").with_suffix(".py")
        yield Extension(module_name(file), [source.as_posix()], depends=depends)


class BuildCore(build_ext):
    """Builds all of the extensions or none, since they work only together."""

    translating = threading.Lock()  # Cython is not thread-safe.

    def run(self):
        # A build in place is a contributor's, who wants to hear of a failure.
        optional = KIND == "auto" and not self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError, CythonError) as error:
            if not optional:
                raise
            self.warn(f"installing the pure-Python fallback, as the core did not compile: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)

    def build_extension(self, extension):
        # Translating this late keeps generated C out of the sdist, lets `run` see a failure, and
        # overlaps with compiling the extension before.
        # Cython does not notice a change to the model's `.pxd` files, as they lie apart.
        is_stale = newer_group(extension.depends, self.get_ext_fullpath(extension.name))
        with self.translating:
            (in_c,) = cythonize(
                [extension],
                build_dir=FOLDER,
                include_path=["src"],
                compiler_directives=DIRECTIVES,
                shared_utility_qualified_name=RUNTIME,
                force=self.force or is_stale,
            )
        extension.sources, extension.depends = in_c.sources, in_c.depends
        extension.extra_compile_args = self.flags(extension)
        if KIND == "release" and self.compiler.compiler_type != "msvc":
            extension.extra_link_args = ["-Wl,-x"]  # Local symbols only make a wheel larger.
        super().build_extension(extension)

    def flags(self, extension):
        # On other processors this builds as a second baseline, which is never imported.
        wants_avx2 = extension.name.endswith(".avx2")
        if self.compiler.compiler_type == "msvc":
            return MSVC_FLAGS + ["/arch:AVX2"] * (wants_avx2 and self.plat_name == "win-amd64")
        flags = GNU_FLAGS + ["-mavx2"] * (wants_avx2 and self.accepts(["-mavx2"]))
        if CHECKED or extension.name not in HOT:
            return flags
        return flags + GNU_HOT_FLAGS + CLANG_HOT_FLAGS * self.accepts(CLANG_HOT_FLAGS)

    def accepts(self, flags):
        command = [*self.compiler.compiler_so, *flags, "-xc", "-c", os.devnull, "-o", os.devnull]
        try:
            return subprocess.run(command, capture_output=True).returncode == 0
        except OSError:  # There is no compiler, which the build goes on to report.
            return False


setup(
    ext_modules=[] if KIND == "pure" else list(extensions()),
    cmdclass={"build_ext": BuildCore},
    options={"build": {"build_base": FOLDER}, "build_ext": {"parallel": os.cpu_count()}},
)
