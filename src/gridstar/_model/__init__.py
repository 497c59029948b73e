"""All that is not a search, written once in plain Python for both back ends.

A module that has a `.pxd` at the same path under `_core/model/` is also compiled, with the C types
declared there. Such modules import one another by relative names, so that the compiled copies find
each other, and all else by full names. The layers above take their names from `_backend.model`.
"""
