# What a map or a query can have, beyond walls and four moves of one cost.
#
# The general kernel handles them all. Each short cut lists in `planner.pxd` the features that it
# supports, and is off for a query that has any other. So a new feature is slow until the short cuts
# learn it, but never wrong.

cdef enum:
    # Of the map.
    HEXES = 1 << 0
    DIAGONALS = 1 << 1
    TERRAIN = 1 << 2  # Cells differ in cost.
    FENCES = 1 << 3
    PORTALS = 1 << 4
    STEP_FACTORS = 1 << 5

    # Of the query.
    BIG_UNIT = 1 << 8
    AVOIDED = 1 << 9
    EXTRA_COSTS = 1 << 10  # For some listed cells.
    EXTRA_COST_ARRAY = 1 << 11
    DEAD_ENDS = 1 << 12
    THREATS = 1 << 13
    TURNS = 1 << 14
    ASTRIDE = 1 << 15  # A big unit starts where it does not fit, and fences bar some ways out.

    BOARDS = HEXES | DIAGONALS
    OWN_WALLS = BIG_UNIT | AVOIDED
    # These make some moves more expensive or bar them, but add none and make none cheaper.
    HINDRANCES = OWN_WALLS | FENCES | EXTRA_COSTS | EXTRA_COST_ARRAY | DEAD_ENDS | THREATS | TURNS
