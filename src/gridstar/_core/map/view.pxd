# The map as one search sees it, with the query's options applied. It owns nothing.

from libc.stdint cimport int8_t, uint8_t, uint16_t

from gridstar._core.map.bitmap cimport Bitmap, around
from gridstar._core.map.cost_range cimport CheapCells, CostRange
from gridstar._core.map.geometry cimport Lattice, by_column, locate, open_exits
from gridstar._core.map.jump_index cimport JumpIndex, PruningRules
from gridstar._core.map.landmarks cimport Landmarks
from gridstar._core.map.obstacle_statistics cimport ObstacleStatistics
from gridstar._core.map.portals cimport PortalIndex
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport HashTable, Item, first_item


cdef struct Amounts:
    # A number for each cell: in an array, or else for some cells in a table. Or both are NULL.
    const double* array
    const Lattice* transposes  # NULL unless the array lies column by column.
    const HashTable* table
    double largest  # The greatest size of a finite one.


cdef struct MapView:
    const Lattice* lattice
    Bitmap walls  # The cells on which the unit cannot stand.
    bint has_own_walls  # Whether those may be more than the map's.
    const uint8_t* wall_bytes  # The map's, as a 0 or a 1 for each cell.
    const uint16_t* barred  # The model's directions that fences close. NULL without fences.
    const PortalIndex* portals  # NULL without portals.
    const HashTable* dead_ends  # The cells that a path may not leave, or NULL.

    const double* costs  # Read as `costs[cell & cost_mask]`.
    Index cost_mask
    const int8_t* small_costs  # See `CostTree`. Only where `cost_mask` is not 0.
    Amounts extra_costs
    CostRange cost_range
    const CheapCells* cheap_cells  # NULL unless the map has a usual cost and a few below it.
    const Landmarks* landmarks  # NULL unless they were prepared and kept.

    Bitmap stops  # See `stops.pxd`. A query adds its own, or sets `stop_count` to every cell.
    Index stop_count
    ObstacleStatistics obstacles
    const PruningRules* pruning
    JumpIndex jump_index
    # A bit for each line on which the query's own walls or stops make the jump index wrong.
    const uint8_t* changed_rows  # NULL if there is none.
    const uint8_t* changed_columns


cdef inline unsigned exits_from(const MapView* view, Index cell, bint backward) noexcept nogil:
    """Return the directions in which a unit may leave a cell or, if `backward`, arrive from."""
    return unfenced(view, cell, open_exits(view.lattice, cell, around(&view.walls, cell)), backward)


cdef inline unsigned unfenced(
    const MapView* view, Index cell, unsigned exits, bint backward
) noexcept nogil:
    return exits if view.barred == NULL else exits & ~(view.barred[cell] >> 8 * backward)


cdef inline bint has_amounts(const Amounts* amounts) noexcept nogil:
    return amounts.array != NULL or amounts.table != NULL


cdef inline double amount_at(const Amounts* amounts, Index cell, double absent) noexcept nogil:
    cdef const Item* item
    if amounts.table != NULL:
        item = first_item(amounts.table, cell)
        return absent if item == NULL else item.cost
    if amounts.transposes != NULL:
        cell = by_column(amounts.transposes, locate(amounts.transposes, cell))
    return absent if amounts.array == NULL else amounts.array[cell]


cdef inline double entry_cost(const MapView* view, Index cell) noexcept nogil:
    """Return what a straight step into an open cell costs."""
    return view.costs[cell & view.cost_mask] + amount_at(&view.extra_costs, cell, 0)
