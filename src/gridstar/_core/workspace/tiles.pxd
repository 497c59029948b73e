# The nodes of A* over tiles: blocks of 8 x 8 cells, each with a g for every cell.

from libc.math cimport INFINITY
from libc.stdint cimport uint16_t

from gridstar._core.map.bitmap cimport Bitmap
from gridstar._core.map.geometry cimport Lattice, Position, locate
from gridstar._core.support.common cimport Index, load_word
from gridstar._core.support.pages cimport Chunks, Pages, claim_page, init_pages, page_at

cdef enum:
    SIDE = 8
    SPAN = SIDE + 2  # The side of a tile's *window*, which is the tile and a border of one cell.


cdef struct Tile:
    double[SIDE * SIDE] g  # Row by row. It is infinite on a cell that was not reached.
    double key  # Its f in the open list, or infinity if it is not there.
    # The unit's walls in each row of the window. A field is read without its query's overlay.
    uint16_t[SPAN] walls


cdef struct Tiles:
    Pages pages
    const Lattice* lattice
    Index columns  # Tiles are numbered row by row, with spare numbers round the edge of the map.


cdef inline int clear_tiles(Tiles* tiles, const Lattice* lattice, Chunks* spare) except -1 nogil:
    cdef Tile* blank
    cdef Index i
    tiles.lattice, tiles.columns = lattice, lattice.stride // SIDE
    if init_pages(&tiles.pages, (lattice.lines // SIDE + 4) * tiles.columns, sizeof(Tile), spare):
        blank = <Tile*>tiles.pages.blank
        blank.key = INFINITY
        for i in range(SIDE * SIDE):
            blank.g[i] = INFINITY
    return 0


cdef inline Index tile_number(const Tiles* tiles, Index x, Index y) noexcept nogil:
    return ((y >> 3) + 2) * tiles.columns + (x >> 3)


cdef inline Position tile_corner(const Tiles* tiles, Index number) noexcept nogil:
    """Return a tile's first cell. A row of tiles has an eighth of the stride."""
    cdef Position place = locate(tiles.lattice, number * SIDE)
    cdef Index y = (place.y - 2) * SIDE
    return Position(y * tiles.lattice.stride + place.x, place.x, y)


cdef inline Position cell_in_tile(const Tiles* tiles, Position corner, Index i) noexcept nogil:
    cdef Index dx = i & 7, dy = i >> 3
    return Position(corner.cell + dy * tiles.lattice.stride + dx, corner.x + dx, corner.y + dy)


cdef inline Tile* tile_at(const Tiles* tiles, Index number) noexcept nogil:
    return <Tile*>page_at(&tiles.pages, number)


cdef inline double* g_at(const Tiles* tiles, Index x, Index y) noexcept nogil:
    return &tile_at(tiles, tile_number(tiles, x, y)).g[(y & 7) * SIDE + (x & 7)]


cdef inline Tile* claim_tile(Tiles* tiles, const Bitmap* walls, Index number) except NULL nogil:
    """Return a tile to write to."""
    cdef Tile* tile = tile_at(tiles, number)
    if tile == tiles.pages.blank:
        tile = <Tile*>claim_page(&tiles.pages, number)
        read_window(walls, tiles.lattice, tile_corner(tiles, number), tile.walls)
    return tile


cdef inline void read_window(
    const Bitmap* bitmap, const Lattice* lattice, Position corner, uint16_t* rows
) noexcept nogil:
    """Give the bits of each row of a tile's window. Beyond the map, they repeat its border."""
    cdef Index row, y
    for row in range(SPAN):
        y = min(max(corner.y + row - 1, 0), lattice.lines - 1)
        rows[row] = load_word(bitmap.rows + y * bitmap.row_pitch + (corner.x >> 3) - 1) >> 7 & 1023


cdef inline unsigned walls_around(const Tiles* tiles, Position here) noexcept nogil:
    """Return the 3 x 3 block of walls round a reached cell as nine bits."""
    cdef const uint16_t* rows = tile_at(tiles, tile_number(tiles, here.x, here.y)).walls
    cdef Index x = here.x & 7, y = here.y & 7
    return rows[y] >> x & 7 | (rows[y + 1] >> x & 7) << 3 | (rows[y + 2] >> x & 7) << 6
