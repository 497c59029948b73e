"""Names what PyInstaller cannot see: the compiled core's imports, and the readers of files."""

from PyInstaller.utils.hooks import collect_submodules

# Matplotlib is large, so only a program that says `import gridstar.plot` gets it.
excludedimports = ["gridstar.plot"]
_LEFT_OUT = ("gridstar.plot", "gridstar.cli", "gridstar.__main__", "gridstar._pyinstaller")

hiddenimports = collect_submodules("gridstar", lambda name: not name.startswith(_LEFT_OUT))
