"""The core's side of `contract.Engine`: takes the locks, and hands each question to its recipe.

The `.pxd` files beside this are the recipes, which run without the GIL. The `.pxi` files are the
classes that own their memory; they are included here to make one extension of them.
"""

cimport cython
from libc.string cimport memset

from gridstar._core.engine.path_query cimport PathQuery, answer_path, between, find_path
from gridstar._core.engine.walk cimport Walk, clear_walk
from gridstar._core.engine.worker cimport Worker
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.components cimport apart
from gridstar._core.map.cost_range cimport one_cost
from gridstar._core.map.features cimport STEP_FACTORS, TERRAIN
from gridstar._core.map.geometry cimport locate, to_user
from gridstar._core.map.view cimport MapView
from gridstar._core.model cimport CellAmounts, CellSet, Geometry, GridMap, Query
from gridstar._core.planner cimport MAP_FACTS_SUPPORT, TWO_WAY, supports
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint, retake
from gridstar._core.workspace.plan cimport Plan

cdef extern from "processor.h":
    bint processor_has_avx2()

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
    CHUNK_WORK = 200_000  # A few milliseconds.
    UNKNOWN_FEATURE = 1 << 30

KERNELS = ("general", "turn cost", "jump point", "sweeps")
HEURISTICS = ("zero", "distance", "chained portals", "cheap cells", "cheap steps", "landmarks")
HAS_AVX2 = processor_has_avx2()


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

    cdef inline int _enter_to_read(self) except -1:
        self.lock.enter_to_read()
        while self.indexes.is_behind():  # An error, such as Ctrl-C, broke into an edit's last part.
            self.lock.leave_as_reader()
            self.edit(tuple)  # Any call that changes nothing will do.
            self.lock.enter_to_read()
        return 0

    def read(self, function, *arguments):
        self._enter_to_read()
        try:
            return function(*arguments)
        finally:
            self.lock.leave_as_reader()

    def edit(self, function, *arguments):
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
        builder = None  # The labels can then reuse its memory.
        self._enter_to_read()
        try:
            self.indexes.label()
        finally:
            self.lock.leave_as_reader()

    def path(self, start, goal, dict options):
        cdef Index source = self.geometry.index(start, "start")
        cdef Query query = Query(self.geometry, options) if options else self.no_options
        cdef int[2] xy
        xy[0], xy[1] = cell = query.goal(goal)
        if options:
            query = query.exempting(source, self.geometry.find(cell, "goal"), None)
        return self._find_path(source, xy, 1, query)

    def find_path(self, Index start, CellSet goals not None, Query query not None):
        return self._find_path(start, xy_of(goals), goals.count, query)

    cdef object _find_path(self, Index start, const int* goals, Index count, Query query):
        cdef Walk walk = Walk(NULL, 0, 0, False)
        cdef OwnedWorker owned
        cdef PathQuery question
        self._enter_to_read()
        try:
            if query is self.no_options and self.indexes.are_apart(start, goals):
                return None
            owned = self.pool.take_for(query, query.within or query.partial or count > 1)
            question = owned.path_query(start, goals, count)
            answer_path(&owned.worker, &question, &walk)
            self.pool.give_back(owned)
            return self.path_maker.make_tidy(&walk, query)
        finally:
            self.lock.leave_as_reader()
            clear_walk(&walk)

    def paths(self, const int[::1] ends not None, list found not None, Index first, Index stop):
        cdef Walk[MAX_CHUNK] walks
        cdef Index i, done, count = min(stop - first, MAX_CHUNK)
        cdef OwnedWorker owned
        memset(walks, 0, count * sizeof(Walk))
        self._enter_to_read()
        try:
            owned = self.pool.take_for(self.no_options, False)
            done = self._answer_chunk(&owned.worker, &ends[2 * first], walks, count)
            self.pool.give_back(owned)
            for i in range(done):
                found[first + i] = self.path_maker.make_tidy(&walks[i], self.no_options)
            return first + done
        finally:
            self.lock.leave_as_reader()
            for i in range(count):
                clear_walk(&walks[i])

    cdef Index _answer_chunk(
        self, Worker* worker, const int* ends, Walk* walks, Index count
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
                find_path(worker, &question, &walks[i])
                if worker.work > CHUNK_WORK or self.lock.edit_is_waiting():
                    return i + 1
                if worker.wasted:  # It may be time to label the components.
                    return i + 1
            return count
        finally:
            retake(&worker.gil)

    def connected(self, Index start, Index goal, Query query not None):
        cdef OwnedWorker owned
        self._enter_to_read()
        try:
            owned = self.pool.take_for(query, False)
            found = is_connected(&owned.worker, start, goal)
            self.pool.give_back(owned)
            return found
        finally:
            self.lock.leave_as_reader()

    def search(self, Index start, CellSet goals, Query query):
        return SearchTree(self.pool, self.path_maker, start, goals, query)

    def reach(self, Index start, Query query):
        return self.read(ReachTree, self.pool, self.path_maker, start, query)

    def field(self, CellAmounts goals, Query query):
        return self.read(FieldTree, self.pool, goals, query)

    def steer(self, FieldTree tree not None, cell):
        cdef Index target, here = self.geometry.index(cell, "cell")
        cdef int[2] xy
        self._enter_to_read()
        try:
            target = tree.next(here)
        finally:
            self.lock.leave_as_reader()
        to_user(locate(&self.indexes.lattice, target), xy)
        return new_cell(xy[0], xy[1]) if target and target != here else None

    def last_query(self):
        """Tell tests how the last query was planned, and how much work all its searches did."""
        cdef Plan plan = self.pool.last_plan
        return {
            "kernel": KERNELS[plan.kernel],
            "heuristic": HEURISTICS[plan.heuristic],
            "open_list": "buckets" if plan.bucket_width else "heap",
            "precise": plan.precise,
            "work": self.pool.last_work,
            "has_landmarks": self.indexes.view.landmarks != NULL,
            "has_components": self.indexes.components != NULL,
        }

    def pretend_unknown_feature(self):
        """Let tests give the map a feature that no short cut has heard of."""
        self.indexes.pretended_features = UNKNOWN_FEATURE
        self.indexes.view.features |= UNKNOWN_FEATURE


cdef bint is_connected(Worker* worker, Index start, Index goal) except -1:
    cdef MapView* view = &worker.search.view
    cdef bint labels_would_do = supports(TWO_WAY, view)
    if labels_would_do and worker.components != NULL and worker.components.exact:
        if start == goal or has(&view.walls, goal):
            return start == goal
        return not apart(worker.components, view, start, goal)

    cdef Walk walk = Walk(NULL, 0, 0, False)
    cdef int[2] xy
    cdef PathQuery question = between(start, &xy[0])
    to_user(locate(view.lattice, goal), xy)
    if view.cost_mask and supports(MAP_FACTS_SUPPORT & ~STEP_FACTORS, view):
        # Any path will do, so let every cell cost the same, and jump.
        view.cost_range, view.features = one_cost(view.cost_range.least), view.features & ~TERRAIN
        view.costs, view.cost_mask = &view.cost_range.least, 0
        view.landmarks, view.cheap_cells = NULL, NULL
    try:
        answer_path(worker, &question, &walk)
        if labels_would_do:  # Exact labels would have saved even a search that succeeded.
            worker.wasted = worker.work
        return walk.xy != NULL
    finally:
        clear_walk(&walk)
