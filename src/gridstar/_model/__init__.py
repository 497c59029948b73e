"""All that is not a search, written once in plain Python for both back ends.

A module with a `.pxd` beside it is also compiled, with the C types declared there, into the
extension `_core.model`. The layers above take such a module's names from `_backend`.
"""
