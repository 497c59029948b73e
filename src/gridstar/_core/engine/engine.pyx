"""The core's side of `contract.Engine`: takes the locks, and hands each question to its recipe.

The `.pxd` files beside this are the recipes, which run without the GIL. The `.pxi` files are the
classes that own their memory; they are included here to make one extension of them.
"""

cimport cython
from libc.string cimport memset

from gridstar._core.engine.goals cimport may_reach
from gridstar._core.engine.path_query cimport PathQuery, answer_path, between, route_path
from gridstar._core.engine.worker cimport Goals, Worker
from gridstar._core.map.cost_range cimport one_cost
from gridstar._core.map.geometry cimport locate, to_user
from gridstar._core.map.view cimport MapView
from gridstar._core.model cimport (
    CellAmounts, CellSet, Geometry, GridMap, Query, ends_in_sight, is_walkable, line_of_sight,
    read_cells,
)
from gridstar._core.planner cimport work_of
from gridstar._core.search.reconstruct cimport Route, clear_route
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint, retake
from gridstar._core.workspace.sparse_nodes cimport age
from gridstar._core.workspace.plan cimport Plan, open_list_of

from array import array
from functools import update_wrapper

from gridstar._core.model import REFUSE

include "../support/rwlock.pxi"
include "../support/tuples.pxi"
include "map_indexes.pxi"
include "pool.pxi"
include "path_buffer.pxi"
include "search_tree.pxi"
include "reach_tree.pxi"
include "field_tree.pxi"
include "landmark_builder.pxi"

cdef enum:
    MAX_CHUNK = 256  # The most queries in one call of `paths`.
    CHUNK_EXPANSIONS = 200_000  # A few milliseconds.

EXPANDERS = ("general", "terrain", "turn cost", "integer cost", "jump point")
HEURISTICS = ("zero", "grid distance", "multi-goal", "landmark")
OPEN_LISTS = ("heap", "buckets", "dial")
STORES = ("paged", "hashed", "dense", "integer")


@cython.final
cdef class Engine:
    """Implements `contract.Engine`."""

    cdef ReadWriteLock lock
    cdef Geometry geometry
    cdef MapIndexes indexes
    cdef Pool pool
    cdef PathMaker path_maker
    cdef Query no_options

    def __cinit__(self, GridMap grid_map not None, path_type):
        self.lock, self.geometry = ReadWriteLock(), grid_map.geometry
        self.indexes = MapIndexes(grid_map)
        self.pool, self.path_maker = Pool(self.indexes), PathMaker(grid_map, path_type)
        self.no_options = Query(self.geometry)

    def read(self, function, *arguments):
        self.lock.enter_to_read()
        try:
            return function(*arguments)
        finally:
            self.lock.leave_as_reader()

    def edit(self, function, *arguments):
        # A compiled edit runs no bytecode, so Ctrl-C cannot fall between it and the catching up.
        self.lock.enter_to_write()
        try:
            return function(*arguments)
        finally:
            try:
                self.indexes.catch_up()
            finally:
                self.lock.leave_as_writer()

    def prepare(self, GridMap baseline not None):
        cdef LandmarkBuilder builder = LandmarkBuilder(baseline)
        builder.build()
        self.lock.enter_to_write()
        if self.indexes.map.baseline is baseline:
            self.indexes.keep_landmarks(builder.landmarks)
            builder.landmarks.block = NULL
        self.lock.leave_as_writer()
        self.lock.enter_to_read()
        try:
            self.indexes.label()
        finally:
            self.lock.leave_as_reader()

    cpdef object path(self, start, goal, dict options):
        cdef Index source = self.geometry.index(start, "start")
        cdef Query query = Query(self.geometry, options) if options else self.no_options
        cdef int[2] xy
        xy[0], xy[1] = cell = query.goal(goal)
        if query.avoid is not None:
            query = query.exempting(source, self.geometry.find(cell, "goal"), None)
        if query.in_sight:
            return self.find_path(source, CellSet(self.geometry, array("i", cell), 1), query)
        return self._find_path(source, Goals(&xy[0], 1, 0, 0), None, query)

    cpdef object find_path(self, Index start, CellSet goals, Query query):
        return self._find_path(start, as_goals(goals, query, False), goals, query)

    cdef object _find_path(self, Index start, Goals goals, CellSet listed, Query query):
        cdef PathQuery question = PathQuery(start, goals, goals, query.partial and goals.count)
        cdef Route route = Route(NULL, 0, 0, False)
        cdef OwnedWorker owned
        self.lock.enter_to_read()
        try:
            if query is self.no_options and self.indexes.are_apart(start, goals.xy):
                return None
            if query.within and query.in_sight:
                listed = ends_in_sight(self.indexes.map, query, listed)
                question.ends = as_goals(listed, query, False)
            elif query.within:
                question.ends.within, question.ends.extent = query.within, query.size - 1
            owned = self.pool.take(query)
            self.pool.bind_for_short_cuts(owned, query.within or query.partial or goals.count > 1)
            answer_path(&owned.worker, &question, &route)
            self.pool.unbind(owned)
            self.pool.give_back(owned)
            return self.path_maker.make_tidy(&route, query)
        finally:
            self.lock.leave_as_reader()
            clear_route(&route)

    def paths(self, const int[::1] ends not None, list found not None, Index first, Index stop):
        cdef Route[MAX_CHUNK] routes
        cdef Index i, done, count = min(stop - first, MAX_CHUNK)
        cdef OwnedWorker owned
        memset(routes, 0, count * sizeof(Route))
        self.lock.enter_to_read()
        try:
            owned = self.pool.take(self.no_options)
            self.pool.bind(owned, False)
            done = self._answer_chunk(&owned.worker, &ends[2 * first], routes, count)
            self.pool.unbind(owned)
            self.pool.give_back(owned)
            for i in range(done):
                found[first + i] = self.path_maker.make_tidy(&routes[i], self.no_options)
            return first + done
        finally:
            self.lock.leave_as_reader()
            for i in range(count):
                clear_route(&routes[i])

    cdef Index _answer_chunk(
        self, Worker* worker, const int* ends, Route* routes, Index count
    ) except -1 nogil:
        """Answer some queries in one stretch without the GIL, and return how many."""
        cdef int[2] xy
        cdef PathQuery question = between(0, &xy[0])
        cdef Index i
        try:
            checkpoint(&worker.gil)
            for i in range(count):
                question.start = ends[2 * i]
                to_user(locate(worker.search.view.lattice, ends[2 * i + 1]), xy)
                route_path(worker, &question, &routes[i])
                if worker.expansions > CHUNK_EXPANSIONS or self.lock.edit_is_waiting():
                    return i + 1
                if worker.wasted:  # It may be time to label the components.
                    return i + 1
            return count
        finally:
            retake(&worker.gil)

    def connected(self, Index start, Index goal, Query query not None):
        cdef OwnedWorker owned
        self.lock.enter_to_read()
        try:
            owned = self.pool.take(query)
            self.pool.bind(owned, False)
            found = self._is_connected(&owned.worker, start, goal)
            self.pool.unbind(owned)
            self.pool.give_back(owned)
            return found
        finally:
            self.lock.leave_as_reader()

    cdef bint _is_connected(self, Worker* worker, Index start, Index goal) except -1:
        cdef MapView* view = &worker.search.view
        cdef bint is_plain = worker.overlay == NULL
        worker.search.problem.start = start
        if is_plain and worker.components != NULL and worker.components.exact:
            return may_reach(worker, goal)

        cdef Route route = Route(NULL, 0, 0, False)
        cdef int[2] xy
        cdef PathQuery question = between(start, &xy[0])
        to_user(locate(view.lattice, goal), xy)
        if view.cost_mask:  # Any path will do, so let every cell cost the same, and jump.
            view.cost_range = one_cost(view.cost_range.least)
            view.costs, view.cost_mask = &view.cost_range.least, 0
            view.landmarks, view.cheap_cells = NULL, NULL
        try:
            answer_path(worker, &question, &route)
            if is_plain and view.barred == NULL and view.portals == NULL:  # Labels would do.
                worker.wasted = work_of(&worker.search.plan, worker.expansions)
            return route.xy != NULL
        finally:
            clear_route(&route)

    def search(self, Index start, CellSet goals, Query query):
        return SearchTree(self.pool, self.path_maker, start, goals, query)

    def reach(self, Index start, Query query):
        return self.read(ReachTree, self.pool, self.path_maker, start, query)

    def field(self, CellAmounts goals, Query query):
        return self.read(FieldTree, self.pool, goals, query)

    def steer(self, FieldTree tree not None, cell):
        cdef Index target, here = self.geometry.index(cell, "cell")
        cdef int[2] xy
        self.lock.enter_to_read()
        try:
            target = tree.next(here)
        finally:
            self.lock.leave_as_reader()
        to_user(locate(&self.indexes.lattice, target), xy)
        return new_cell(xy[0], xy[1]) if target and target != here else None

    def line_of_sight(self, a, b):
        cdef Index first = self.geometry.index(a, "a"), last = self.geometry.index(b, "b")
        self.lock.enter_to_read()
        try:
            return line_of_sight(self.indexes.map, self.no_options, None, 0, first, last)
        finally:
            self.lock.leave_as_reader()

    def is_walkable(self, path):
        cdef CellSet cells = read_cells(self.geometry, path, "path", REFUSE)
        self.lock.enter_to_read()
        try:
            return is_walkable(self.indexes.map, self.no_options, cells)
        finally:
            self.lock.leave_as_reader()

    def last_query(self):
        """Tell tests how the last query was planned, and how much work all its searches did."""
        cdef Plan plan = self.pool.last_plan
        return {
            "expander": EXPANDERS[plan.expander],
            "heuristic": HEURISTICS[plan.heuristic],
            "nodes": STORES[plan.nodes],
            "open_list": OPEN_LISTS[<int>open_list_of(&plan)],
            "precise": plan.precise,
            "expansions": self.pool.last_expansions,
            "has_landmarks": self.indexes.view.landmarks != NULL,
            "has_components": self.indexes.components != NULL,
        }

    def skip_generations(self, unsigned count):
        """Let tests age spare hashed nodes as so many searches would. Return their generation."""
        cdef OwnedWorker owned = self.pool.take(self.no_options)
        generation = age(&owned.worker.search.workspace.hashed, count)
        self.pool.give_back(owned)
        return generation


def without_frame(method):
    """Return a compiled method of `Grid`, since a Python frame would take as long as its work.

    Its usual calls go straight to the engine's method of the same name.
    """
    cdef Index count = method.__code__.co_argcount - 1
    short_cut = getattr(Engine, method.__name__)

    def path(grid, *ends, **options):
        if len(ends) != count:  # They are keywords, or else Python words the error.
            return method(grid, *ends, **options)
        return (<Engine?>grid._engine).path(ends[0], ends[1], options)

    def without_options(grid, *arguments, **options):
        if options or len(arguments) != count:
            return method(grid, *arguments, **options)
        return short_cut(grid._engine, *arguments)

    return update_wrapper(path if method.__name__ == "path" else without_options, method)
