# Uses: engine/pool.pxi, engine/map_indexes.pxi, engine/path_buffer.pxi, support/tuples.pxi

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from gridstar._core.engine.goals cimport set_goals
from gridstar._core.engine.partial_path cimport Nearest, consider, set_targets
from gridstar._core.engine.worker cimport (
    Goals, Worker, advance_counted, hold_avoided, start_from,
)
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport Area, Position, locate, whole_area
from gridstar._core.model cimport CellSet, Query, ends_in_sight
from gridstar._core.planner cimport FIRST_SLICE, MAX_SLICE, has_huge_moves, sliced_plan
from gridstar._core.search.astar cimport estimate, start
from gridstar._core.search.reconstruct cimport Route, clear_route, reconstruct_path
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint, retake
from gridstar._core.workspace.sparse_nodes cimport PAGE_NODES, Id, is_closed
from gridstar._core.workspace.problem cimport axis_count, has_goal
from gridstar._core.workspace.reached cimport Runs, cell_of, cost_of, reached_runs, run_start
from gridstar._core.workspace.search cimport Search


cdef inline Goals as_goals(CellSet cells, Query query, bint in_range) noexcept:
    """Return goals that count within the query's range, or else only where they are."""
    cdef Goals goals = Goals(NULL, cells.count, 0, 0)
    if cells.count:
        goals.xy = &cells.xy[0]
    if in_range and query.within:
        goals.within, goals.extent = query.within, query.size - 1
    return goals


cdef double least_g(const Search* search, Index cell) noexcept nogil:
    """Return the least cost known for a cell, along any axis."""
    cdef double least = INFINITY
    cdef Index first = cell << search.problem.axis_bits
    cdef unsigned axis
    for axis in range(axis_count(&search.problem, search.view.lattice)):
        least = min(least, cost_of(search, first | axis))
    return least


cdef bint was_expanded(const Search* search, Index cell) noexcept nogil:
    cdef unsigned axis
    for axis in range(axis_count(&search.problem, search.view.lattice)):
        if is_closed(&search.workspace.paged, cell << search.problem.axis_bits | axis):
            return True
    return False


cdef list reached_cells(const Search* search, bint closed, bint waiting):
    """Return the cells that were expanded, those that wait to be, or both."""
    cdef Runs runs = reached_runs(search)
    cdef Index run, first, cell
    cdef int axis_bits = search.problem.axis_bits
    cdef Position position
    cdef list cells = []
    for run in range(runs.first, runs.stop):
        first = run_start(search, run)
        for cell in range(first >> axis_bits, (first + PAGE_NODES) >> axis_bits):
            if least_g(search, cell) == INFINITY:
                continue
            if (closed and waiting) or was_expanded(search, cell) == closed:
                position = locate(search.view.lattice, cell)
                cells.append(new_cell(position.x - 1, position.y - 1))
    return cells


@cython.final
cdef class SearchTree:
    """Implements `contract.SearchTree`."""

    cdef Pool pool
    cdef PathMaker paths
    cdef OwnedWorker owned
    cdef Search* search
    cdef Nearest nearest  # Kept as it goes, so that the last step of a partial path is no longer.
    cdef double least_cost  # What its heuristic assumes, with the portals that there were.
    cdef long long portal_gains

    def __cinit__(
        self, Pool pool not None, PathMaker paths, Index source, CellSet goals not None, Query query
    ):
        cdef OwnedWorker owned = pool.take(query)
        cdef Worker* worker = &owned.worker
        cdef Search* search = &worker.search
        cdef bint looks = query.within and query.in_sight
        cdef CellSet ends = ends_in_sight(pool.indexes.map, query, goals) if looks else goals
        pool.bind(owned, False)
        hold_avoided(worker, whole_area(search.view.lattice))
        start_from(search, source)
        set_goals(worker, as_goals(ends, query, not looks))
        set_targets(&worker.targets, search.view.lattice, as_goals(goals, query, False))
        cdef Index goal = search.problem.goal.cell
        cdef bint is_wall = goal and goal != source and has(&search.view.walls, goal)
        if is_wall or not has_goal(&search.problem):
            search.workspace.sources.count = query.partial
        search.plan = sliced_plan(search)
        start(search, False)
        pool.unbind(owned)
        pool.shed(owned)
        self.pool, self.paths, self.owned, self.search = pool, paths, owned, search
        self.nearest = Nearest(0, INFINITY, INFINITY)
        self.least_cost = search.view.cost_range.least
        self.portal_gains = pool.indexes.map.portals.gains

    def __del__(self):
        if self.owned is not None and self.owned.overlay is None:
            self.pool.give_back(self.owned)

    def advance(self, int64_t expansions):
        self.pool.bind(self.owned, False)
        hold_avoided(&self.owned.worker, whole_area(self.search.view.lattice))
        finished = step_search(
            &self.owned.worker, expansions, &self.nearest if self.owned.query.partial else NULL
        )
        self.pool.unbind(self.owned)
        return finished

    def survives(self, list areas):
        cdef Search* search = self.search
        cdef Index y, cell, stride = search.view.lattice.stride
        cdef Area area
        self.pool.bind(self.owned, False)
        self.pool.unbind(self.owned)
        if (
            search.view.cost_range.least < self.least_cost
            or self.pool.indexes.map.portals.gains != self.portal_gains
            or (has_huge_moves(search) and not search.plan.precise)
        ):
            return False
        for edited in areas:
            area = as_area(edited)
            for y in range(area.top, area.bottom):
                for cell in range(y * stride + area.left, y * stride + area.right):
                    if was_expanded(search, cell):
                        return False
        return True

    def path(self):
        cdef Route route = Route(NULL, 0, 0, False)
        cdef Id found = self.search.workspace.found
        try:
            if found or self.nearest.id:
                reconstruct_path(self.search, found or self.nearest.id, &route)
                route.complete = found != 0
            return self.paths.make_tidy(&route, self.owned.query)
        finally:
            clear_route(&route)

    def latest(self):
        return cell_of(self.search, self.search.workspace.found or self.search.workspace.latest)

    def cost(self, Index cell):
        return least_g(self.search, cell)

    def estimate(self, Index cell):
        return estimate(self.search, cell)

    def cells(self, bint closed):
        return reached_cells(self.search, closed, not closed)


cdef bint step_search(Worker* worker, int64_t expansions, Nearest* nearest) except -1 nogil:
    """Expand so many nodes, and offer each to `nearest` unless that is NULL."""
    cdef Search* search = &worker.search
    cdef int64_t left, checked = FIRST_SLICE - MAX_SLICE
    cdef bint finished = False
    cdef Id id
    try:
        while worker.expansions < expansions and not finished:
            if worker.expansions >= checked + MAX_SLICE:
                checked = worker.expansions
                checkpoint(&worker.gil)
            left = min(expansions, checked + MAX_SLICE) - worker.expansions
            finished = advance_counted(worker, search, 1 if nearest else left)
            id = search.workspace.latest
            if nearest and id:
                consider(
                    nearest, search, &worker.targets, id, cost_of(search, id)
                )
        return finished
    finally:
        retake(&worker.gil)
