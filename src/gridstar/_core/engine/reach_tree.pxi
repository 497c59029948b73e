# Uses: engine/pool.pxi, engine/path_buffer.pxi, engine/search_tree.pxi

cimport cython

from gridstar._core.engine.worker cimport Worker, hold_avoided, run_dijkstra, start_from
from gridstar._core.map.geometry cimport Area, area_of, locate, whole_area, widened
from gridstar._core.model cimport Query
from gridstar._core.search.reconstruct cimport Route, clear_route, reconstruct_path
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport retake
from gridstar._core.support.vector cimport sort
from gridstar._core.workspace.search cimport Search


@cython.final
cdef class ReachTree:
    """Implements `contract.ReachTree`. Once made, it reads nothing of the map."""

    cdef Pool pool
    cdef PathMaker paths
    cdef OwnedWorker owned
    cdef Search* search

    def __cinit__(self, Pool pool not None, PathMaker paths, Index source, Query query):
        cdef OwnedWorker owned = pool.take(query)
        pool.bind_for_short_cuts(owned, False)
        flood_from(&owned.worker, source)
        pool.unbind(owned)
        pool.shed(owned)
        self.pool, self.paths, self.owned, self.search = pool, paths, owned, &owned.worker.search
        sort(&self.search.workspace.paged.pages)

    def __del__(self):
        if self.owned is not None:
            self.pool.give_back(self.owned)

    def cost(self, Index cell):
        return least_g(self.search, cell)

    def cells(self):
        return reached_cells(self.search, True, True)

    def path(self, Index cell):
        cdef Route route = Route(NULL, 0, 0, False)
        try:
            reconstruct_path(self.search, cell, &route)
            return self.paths.make(&route)
        finally:
            clear_route(&route)


cdef int flood_from(Worker* worker, Index source) except -1 nogil:
    cdef Search* search = &worker.search
    cdef Area window = whole_area(search.view.lattice)
    cdef double steps = search.problem.cost_limit / search.view.cost_range.least + 1
    if steps < search.view.lattice.size and search.view.portals == NULL:
        window = area_of(locate(search.view.lattice, source))
        window = widened(search.view.lattice, window, <Index>steps, <Index>steps + worker.size)
    try:
        hold_avoided(worker, window)
        start_from(search, source)
        search.problem.keeps_parents = True
        return run_dijkstra(worker)
    finally:
        retake(&worker.gil)
