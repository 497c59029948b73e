"""Keeps Matplotlib, which is large, out of a program that does not say `import gridstar.plot`."""

excludedimports = ["gridstar.plot"]
