"""Keeps the model's long loops responsive to Ctrl-C and to other threads."""


def pace(work: int, more: int) -> int:
    """Count the cells that a loop visits, and look for signals now and then.

    Write `work = pacing.pace(work, cells)`. Plain Python looks for signals by itself, so there is
    nothing to do here. Compiled modules get the function in `_core/model/pacing.pxd` instead.
    """
    return 0
