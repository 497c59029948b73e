# The map as one search sees it, with the query's options applied. It owns nothing.

from libc.stdint cimport uint16_t

from gridstar._core.map.bitmap cimport Bitmap
from gridstar._core.map.cost_range cimport CheapCells, CostRange
from gridstar._core.map.geometry cimport Lattice, by_column, locate
from gridstar._core.map.jump_index cimport JumpIndex, PruningRules
from gridstar._core.map.landmarks cimport Landmarks
from gridstar._core.map.obstacle_statistics cimport ObstacleStatistics
from gridstar._core.map.overlay cimport ChangedLines
from gridstar._core.map.portals cimport PortalIndex
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport HashTable, Item, first_item


cdef struct Amounts:
    # A number for each cell: in an array, or else for some cells in a table. Or both are NULL.
    const double* array
    const Lattice* transposes  # NULL unless the array lies column by column.
    const HashTable* table
    double largest  # The greatest size of a finite one.


cdef struct Factors:
    # The model's `StepFactors`. `values` is NULL on a map that has none.
    const double* values
    double least
    const long long* cheap  # Where in `values` those below 1 are, if they are few.
    Index cheap_count


cdef struct MapView:
    const Lattice* lattice
    unsigned features  # See `features.pxd`.

    Bitmap walls  # The cells on which the unit cannot stand.
    const double* costs  # Read as `costs[cell & cost_mask]`, since a map of one cost has one item.
    Index cost_mask
    const uint16_t* barred  # The model's directions that fences close. NULL without fences.
    const PortalIndex* portals  # NULL without portals.
    Factors step_factors

    # The query's options. Each table is NULL if the query has none.
    Index start  # The unit's own cell, which it may leave even if that is a wall or a dead end.
    bint starts_on_wall
    unsigned fenced_exits  # With `ASTRIDE`, the directions in which it may not leave.
    Amounts extra_costs
    const HashTable* dead_ends  # The cells of `stop_at`, which a path may not leave.
    const HashTable* threats  # The cells that a path may enter only from one of themselves.
    double turn_cost
    int axis_bits  # See `State`.

    # What short cuts and heuristics need to know.
    Bitmap special, breaks  # See `breaks.pxd`. A query adds cells of its own to both.
    Index break_count
    CostRange cost_range  # Its least and most are those of a straight step, with any factor.
    const CheapCells* cheap_cells  # NULL unless the map has a usual cost and a few below it.
    const Landmarks* landmarks  # NULL unless they were prepared and kept.
    ObstacleStatistics obstacles
    const PruningRules* pruning
    JumpIndex jump_index
    const ChangedLines* changed  # NULL unless the query has walls or breaks of its own.


cdef inline double amount_at(const Amounts* amounts, Index cell, double absent) noexcept nogil:
    cdef const Item* item
    if amounts.table != NULL:
        item = first_item(amounts.table, cell)
        return absent if item == NULL else item.cost
    if amounts.transposes != NULL:
        cell = by_column(amounts.transposes, locate(amounts.transposes, cell))
    return absent if amounts.array == NULL else amounts.array[cell]


cdef inline unsigned axis_count(const MapView* view) noexcept nogil:
    """Return how many states a cell has."""
    return view.lattice.axis_count if view.axis_bits else 1
