# Uses: engine/pool.pxi, engine/path_buffer.pxi, support/tuples.pxi

cimport cython
from libc.math cimport INFINITY
from libc.stdlib cimport free

from gridstar._core.engine.kernels cimport (
    cell_before, cell_in_slot, cost_at, run_dijkstra, slot_count,
)
from gridstar._core.engine.walk cimport Walk, clear_walk, walk_along
from gridstar._core.engine.worker cimport Worker, place_unit
from gridstar._core.map.geometry cimport (
    Area, Lattice, Position, area_of, locate, whole_area, widened,
)
from gridstar._core.map.view cimport MapView
from gridstar._core.model cimport Query
from gridstar._core.planner cimport LOCALITY_SUPPORTS, MAX_SLICE, supports
from gridstar._core.search.reconstruct cimport follow_parents
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint, retake
from gridstar._core.support.pages cimport Chunks
from gridstar._core.support.vector cimport Vector, sort
from gridstar._core.workspace.nodes cimport (
    PAGE_NODES, Node, Nodes, claim_paged, clear_nodes, free_nodes, paged_node,
)


@cython.final
cdef class ReachTree:
    """Implements `contract.ReachTree`. It keeps each cell's cost and parent, and not the map's."""

    cdef Pool pool  # It owns the lattice.
    cdef PathMaker paths
    cdef const Lattice* lattice
    cdef Nodes nodes
    cdef Chunks spare

    def __cinit__(self, Pool pool not None, PathMaker paths, Index source, Query query):
        cdef OwnedWorker owned = pool.take_for(query, False)
        self.pool, self.paths, self.lattice = pool, paths, &pool.indexes.lattice
        clear_nodes(&self.nodes, False, self.lattice.size, &self.spare)
        reach_from(&owned.worker, source, &self.nodes)
        pool.give_back(owned)
        sort(&self.nodes.pages.numbers)

    def __dealloc__(self):
        free_nodes(&self.nodes)

    def cost(self, Index cell):
        return paged_node(&self.nodes, cell).g

    def cells(self):
        cdef Index page, first, cell
        cdef Position position
        cdef list cells = []
        for page in range(self.nodes.pages.numbers.count):
            first = self.nodes.pages.numbers.items[page] * PAGE_NODES
            for cell in range(first, first + PAGE_NODES):
                if paged_node(&self.nodes, cell).g < INFINITY:
                    position = locate(self.lattice, cell)
                    cells.append(new_cell(position.x - 1, position.y - 1))
        return cells

    def path(self, Index cell):
        cdef Walk walk = Walk(NULL, 0, 0, False)
        cdef Vector cells = Vector(NULL, 0, 0)
        try:
            follow_parents(&self.nodes, 0, cell, &cells)
            walk_along(&walk, self.lattice, &cells, True, paged_node(&self.nodes, cell).g)
            return self.paths.make(&walk)
        finally:
            free(cells.items)
            clear_walk(&walk)


cdef int reach_from(Worker* worker, Index source, Nodes* nodes) except -1 nogil:
    cdef const MapView* view = &worker.search.view
    cdef Area window = whole_area(view.lattice)
    cdef double g, steps = worker.cost_limit / view.cost_range.least + 1
    cdef Index slot, cell
    if steps < view.lattice.size and supports(LOCALITY_SUPPORTS, view):
        window = area_of(locate(view.lattice, source))
        window = widened(view.lattice, window, <Index>steps, <Index>steps + worker.size)
    try:
        place_unit(worker, source, window)
        run_dijkstra(worker)
        for slot in range(slot_count(&worker.search)):
            cell = cell_in_slot(&worker.search, slot)
            g = cost_at(&worker.search, cell)
            if g < INFINITY:
                claim_paged(nodes, cell)[0] = Node(g, cell_before(&worker.search, cell), 0, True)
            if slot % MAX_SLICE == MAX_SLICE - 1:
                checkpoint(&worker.gil)
        return 0
    finally:
        retake(&worker.gil)
