"""Cell-by-cell work that both back ends need, written once.

Each module is plain Python. The build also compiles `name.py` into the extension `name_c`, with the
C types that `name_c.pxd` declares. So these modules never import each other, and name each
other's classes through `_backend`.
"""
