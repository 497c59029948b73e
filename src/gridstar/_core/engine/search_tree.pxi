# Uses: engine/pool.pxi, engine/map_indexes.pxi, engine/path_buffer.pxi, support/tuples.pxi

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from gridstar._core.engine.goals cimport pose_problem
from gridstar._core.engine.kernels cimport (
    advance, begin, best_node, cell_in_slot, cell_of, cost_at, slot_count, trace_path,
)
from gridstar._core.engine.partial_path cimport Nearest, consider, set_targets
from gridstar._core.engine.path_query cimport PathQuery
from gridstar._core.engine.walk cimport Walk, clear_walk
from gridstar._core.engine.worker cimport Worker, place_unit
from gridstar._core.heuristics.heuristic cimport estimate
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport Area, Position, locate, whole_area
from gridstar._core.map.view cimport axis_count
from gridstar._core.model cimport CellSet, Query
from gridstar._core.planner cimport FIRST_SLICE, MAX_SLICE, STEP_WORK, has_huge_moves, sliced_plan
from gridstar._core.problem cimport has_goal
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint, retake
from gridstar._core.workspace.nodes cimport Id, paged_node
from gridstar._core.workspace.search cimport Search


@cython.final
cdef class SearchTree:
    """Implements `contract.SearchTree`."""

    cdef Pool pool
    cdef PathMaker paths
    cdef OwnedWorker owned
    cdef Search* search
    cdef Index source
    cdef bint is_hopeless  # Whether no goal can be entered, so that there is nothing to search for.
    # The end of a partial path. It is kept up to date, so no one step has to look at every cell.
    cdef Nearest nearest
    cdef double least_cost  # What its heuristic assumes, with the portals that there were.
    cdef long long portal_gains

    def __cinit__(
        self, Pool pool not None, PathMaker paths, Index source, CellSet goals not None, Query query
    ):
        self.pool, self.paths, self.source, self.owned = pool, paths, source, OwnedWorker()
        cdef Worker* worker = &self.owned.worker
        cdef Search* search = &worker.search
        self.owned.read_options(pool.indexes.map, query)
        self.search, self.nearest = search, Nearest(0, INFINITY, INFINITY)
        self._bind()
        cdef PathQuery question = self.owned.path_query(source, xy_of(goals), goals.count)
        set_targets(&worker.targets, search.view.lattice, question.goals)
        if question.allowed_ends != NULL:
            question.allowed_ends(question.context, &question.goals)
        pose_problem(worker, question.goals, worker.cost_limit)
        cdef Index goal = search.problem.goal.cell
        cdef bint is_wall = goal and goal != source and has(&search.view.walls, goal)
        self.is_hopeless = (is_wall or not has_goal(&search.problem)) and not query.partial
        search.plan = sliced_plan(search)
        begin(worker, search)
        pool.unbind(self.owned)
        self.least_cost = search.view.cost_range.least
        self.portal_gains = pool.indexes.map.portals.gains

    cdef int _bind(self) except -1:
        self.pool.bind(self.owned, False)
        return place_unit(&self.owned.worker, self.source, whole_area(self.search.view.lattice))

    def advance(self, int64_t expansions):
        if self.is_hopeless:
            return True
        self._bind()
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
        cdef Walk walk = Walk(NULL, 0, 0, False)
        cdef Id found = self.search.found
        try:
            if found or self.nearest.cell:
                end = found or best_node(self.search, self.nearest.cell)
                trace_path(&self.owned.worker, self.search, end, &walk)
                walk.complete = found != 0
            return self.paths.make_tidy(&walk, self.owned.query)
        finally:
            clear_walk(&walk)

    def latest(self):
        return cell_of(self.search, self.search.found or self.search.latest)

    def cost(self, Index cell):
        return cost_at(self.search, cell)

    def estimate(self, Index cell):
        cdef const Search* search = self.search
        return estimate(&search.heuristic, &search.view, locate(search.view.lattice, cell))

    def cells(self, bint closed):
        cdef Position here
        cdef Index slot
        cdef list cells = []
        for slot in range(slot_count(self.search)):
            here = locate(self.search.view.lattice, cell_in_slot(self.search, slot))
            if cost_at(self.search, here.cell) < INFINITY:
                if was_expanded(self.search, here.cell) == closed:
                    cells.append(new_cell(here.x - 1, here.y - 1))
        return cells


cdef bint was_expanded(const Search* search, Index cell) noexcept nogil:
    cdef Id id, first = cell << search.view.axis_bits
    for id in range(first, first + axis_count(&search.view)):
        if paged_node(&search.nodes, id).closed or id == search.found:
            return True
    return False


cdef bint step_search(Worker* worker, int64_t expansions, Nearest* nearest) except -1 nogil:
    """Expand so many nodes, and offer each to `nearest` unless that is NULL."""
    cdef Search* search = &worker.search
    cdef int64_t count, next_checkpoint = FIRST_SLICE
    cdef bint finished = False
    try:
        while expansions and not finished:
            if worker.work >= next_checkpoint:
                next_checkpoint += MAX_SLICE
                checkpoint(&worker.gil)
            count = 1 if nearest else min(expansions, (next_checkpoint - worker.work) // STEP_WORK)
            finished = advance(worker, search, search.expansions + count)
            expansions -= count
            if nearest and search.latest:
                consider(nearest, worker, cell_of(search, search.latest))
        return finished
    finally:
        retake(&worker.gil)
