"""A flood fill from the unit's cell, 64 cells at a time.

It knows nothing of costs, so it proves that there is no path far sooner than a search can. A word
holds cells of consecutive indices, so a step in any direction shifts it by that direction's offset.
Cells that need more than the four straight steps go by the general rules.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from gridstar._core.map.geometry cimport SOUTH_EAST
from gridstar._core.map.moves cimport Moves, moves_from, next_move
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, bit_at, load_word, lowest_bit, zeros
from gridstar._core.support.vector cimport append


cdef int advance_flood(Flood* flood, const MapView* view, int64_t stop) except -1 nogil:
    """Go on until the work comes to so much, or there is no more."""
    if not flood.queue.count:
        if flood.words == NULL:
            flood.words = <Word*>zeros(view.lattice.size // 64, sizeof(Word))
        _reach(flood, view.start >> 6, bit_at(view.start))
    while flood.done < flood.queue.count and flood.work < stop:
        flood.done += 1
        _expand_word(flood, view, flood.queue.items[flood.done - 1])
    return 0


cdef inline int _expand_word(Flood* flood, const MapView* view, Index word) except -1 nogil:
    cdef uint64_t walls = _word_of(view.walls.rows, word), awkward = _awkward_cells(view, word)
    cdef uint64_t cells = flood.words[word].waiting
    cdef Index offset, first = 64 * word
    cdef int direction
    cdef Moves moves
    cells |= _fill_runs(cells & ~awkward, ~(walls | awkward))
    flood.words[word] = Word(flood.words[word].reached | cells, 0)
    cells, awkward = cells & ~awkward, cells & awkward
    for direction in range(SOUTH_EAST):
        offset = first + view.lattice.offsets[direction]
        _step_to(flood, view, offset >> 6, cells << (offset & 63))
        _step_to(flood, view, (offset >> 6) + 1, cells >> 1 >> (63 - (offset & 63)))
    flood.work += 1
    while awkward:
        moves, awkward = moves_from(view, first + lowest_bit(awkward), False), awkward & awkward - 1
        while next_move(&moves):
            _reach(flood, moves.target >> 6, bit_at(moves.target))
        flood.work += 2
    return 0


cdef inline uint64_t _awkward_cells(const MapView* view, Index word) noexcept nogil:
    """Return the breaks, a start on a wall, and the cells that may squeeze between two walls."""
    cdef const uint8_t* walls = view.walls.rows
    cdef uint64_t cells = _word_of(view.breaks.rows, word) | _word_of(walls, word), beside
    if view.lattice.directions == 8 and view.lattice.walls_beside == 2:
        beside = _word_of(walls, word) << 1 | _word_of(walls, word) >> 1 | bit_at(0) | bit_at(63)
        cells |= beside & (_row_beside(view, word, -1) | _row_beside(view, word, 1))
    return cells


cdef inline uint64_t _row_beside(const MapView* view, Index word, Index dy) noexcept nogil:
    """Return the walls above or below a word's cells, or all walls at the edge of the map."""
    cdef Index byte = 8 * word + dy * view.walls.row_pitch
    return load_word(view.walls.rows + byte) if 0 <= byte <= view.lattice.size // 8 else ~0ULL


cdef inline uint64_t _word_of(const uint8_t* bits, Index word) noexcept nogil:
    return load_word(bits + 8 * word)


cdef inline uint64_t _fill_runs(uint64_t cells, uint64_t floor) noexcept nogil:
    """Spread cells along their runs of floor, twice as far each time (Kogge and Stone)."""
    cdef uint64_t rising = floor, falling = floor
    cdef int i
    for i in range(6):
        cells |= rising & cells << (1 << i) | falling & cells >> (1 << i)
        rising, falling = rising & rising << (1 << i), falling & falling >> (1 << i)
    return cells


cdef inline int _step_to(
    Flood* flood, const MapView* view, Index word, uint64_t cells
) except -1 nogil:
    return _reach(flood, word, cells & ~_word_of(view.walls.rows, word)) if cells else 0


cdef inline int _reach(Flood* flood, Index word, uint64_t cells) except -1 nogil:
    cdef Word* bits = &flood.words[word]
    cells &= ~bits.reached
    if cells and not bits.waiting:
        append(&flood.queue, word)
    bits[0] = Word(bits.reached | cells, bits.waiting | cells)
    return 0
