# Owns everything that the core derives from a map, and keeps it in step with the edits.

cimport cython
from cpython cimport array as arrays
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free

from gridstar._core.heuristics.cheap_steps cimport MAX_CHEAP_STEPS
from gridstar._core.heuristics.waypoints cimport MAX_CHAINED
from gridstar._core.map.bitmap cimport Bitmap, free_bitmap, has, init_bitmap, pack_area, put
from gridstar._core.map.components cimport (
    Components, apart, free_components, join_area, join_portal, label_components,
)
from gridstar._core.map.cost_range cimport (
    CheapCells, CostRange, CostTree, find_cheap_cells, has_usual_cost, init_cost_tree,
    mend_cost_tree, one_cost, whole_range,
)
from gridstar._core.map.features cimport DIAGONALS, FENCES, HEXES, PORTALS, STEP_FACTORS, TERRAIN
from gridstar._core.map.geometry cimport (
    Area, Lattice, Position, from_user, from_user_area, init_lattice, locate, padded_area,
    whole_area, widened,
)
from gridstar._core.map.jump_index cimport (
    PruningRules, init_jump_index, init_pruning, mend_jump_index,
)
from gridstar._core.map.landmarks cimport Landmarks
from gridstar._core.map.obstacle_statistics cimport count_obstacles
from gridstar._core.map.portals cimport (
    PortalIndex, fill_tables, free_portals, mend_tables, mend_trees,
)
from gridstar._core.map.breaks cimport Breaks, Irregularities, mend_breaks
from gridstar._core.map.view cimport Factors, MapView
from gridstar._core.model cimport GridMap, StepFactors
from gridstar._core.planner cimport LABELLING_DIVISOR, MAP_FACTS_SUPPORT, TWO_WAY, supports
from gridstar._core.support.common cimport Index, zeros
from gridstar._core.support.gil cimport Gil, retake


cdef inline Area as_area(tuple area) except *:
    return from_user_area(area[0], area[1], area[2], area[3])


cdef inline Area in_blocks(Area area) noexcept:
    """Return an area with all of each block of 8 x 8 cells that it touches.

    Walls are packed a block at a time. So if edits share a block, packing the first brings in the
    others too, and the statistics must count all of it.
    """
    return Area(area.left & ~7, area.top & ~7, (area.right + 7) & ~7, (area.bottom + 7) & ~7)


@cython.final
cdef class MapIndexes:
    """Searches share them. What a search may add to them, it adds in a critical section."""

    cdef GridMap map
    cdef Lattice lattice
    cdef MapView view  # As a query without options sees the map. It owns the walls and jump index.
    cdef long long version  # Of the map, when they last caught up with it.
    cdef unsigned pretended_features  # For tests.

    cdef CostTree cost_tree
    cdef bint has_cost_tree
    cdef CheapCells cheap_cells
    cdef Breaks breaks
    cdef double breaks_cost  # The usual cost that the breaks were made for, or 0.
    cdef long long breaks_version  # When they were last made afresh.
    cdef PruningRules pruning
    cdef Landmarks landmarks

    cdef PortalIndex portals
    cdef long long portal_changes  # Those that the breaks have seen.
    cdef set unindexed_ends  # The ends of the portals that were edited since the last search.

    cdef Components* components
    cdef Components* retired  # Replaced, but perhaps still read by a search.
    cdef long long labelled_version
    cdef int64_t wasted

    def __cinit__(self, GridMap grid_map not None):
        cdef Lattice* lattice = &self.lattice
        self.map, self.version, self.labelled_version = grid_map, grid_map.log.version, -1
        self.view.lattice, self.view.pruning = lattice, &self.pruning
        init_lattice(lattice, grid_map.geometry)
        init_cost_tree(&self.cost_tree, lattice)
        init_bitmap(&self.view.walls, lattice)
        init_bitmap(&self.breaks.cells, lattice)
        init_bitmap(&self.breaks.irregular, lattice)
        init_bitmap(&self.breaks.special, lattice)
        init_bitmap(&self.breaks.portal_ends, lattice)
        if not lattice.is_hex:
            init_pruning(
                &self.pruning, lattice.exit_table, lattice.directions, lattice.cuts_corners
            )
            init_jump_index(&self.view.jump_index, lattice)

        pack_area(&self.view.walls, &grid_map.walls[0], padded_area(lattice))
        count_obstacles(&self.view.obstacles, &self.view.walls, whole_area(lattice), 1)
        self.portal_changes, self.unindexed_ends = grid_map.portals.changes, set()
        for end in {*grid_map.portals.departures, *grid_map.portals.arrivals}:
            self._mark_portal_end(end)
        self._follow_costs([])
        self._follow_factors()
        self._follow_features()
        self.breaks_cost = self._usual_cost()
        self._follow_breaks(whole_area(lattice))

    def __dealloc__(self):
        free(self.cost_tree.ranges)
        free_bitmap(&self.view.walls)
        free_bitmap(&self.breaks.cells)
        free_bitmap(&self.breaks.irregular)
        free_bitmap(&self.breaks.special)
        free_bitmap(&self.breaks.portal_ends)
        free(self.view.jump_index.planes)
        free(self.landmarks.block)
        free_portals(&self.portals)
        free_components(self.components)
        free_components(self.retired)

    # Following edits, while nothing else uses the map

    cdef inline bint is_behind(self) noexcept:
        return self.version != self.map.log.version

    cdef int catch_up(self) except -1:
        """If this fails part of the way, the indexes are still behind, and it can be run again."""
        cdef list areas = self.map.log.since(self.version)
        cdef tuple area
        free_components(self.retired)
        self.retired = NULL
        if self.map.baseline is None and self.landmarks.block != NULL:
            self.keep_landmarks(Landmarks(NULL, NULL, 0, 0, 0, 0))
        for area in areas:
            self._follow_walls(as_area(area) if len(areas) == 1 else in_blocks(as_area(area)))
        self._follow_costs(areas)
        self._follow_factors()
        self._follow_features()
        if self.portal_changes != self.map.portals.changes:
            for area in areas:
                self._mark_portal_end(self.map.geometry.index_of(area[0], area[1]))
            self.portal_changes = self.map.portals.changes
        if self.breaks_cost != self._usual_cost():
            self.breaks_cost, self.breaks_version = self._usual_cost(), self.map.log.version
            self._follow_breaks(whole_area(&self.lattice))
        else:
            for area in areas:
                self._follow_breaks(as_area(area))
        if self.components != NULL:
            self._follow_components(areas)
        self.version = self.map.log.version
        return 0

    cdef void _follow_walls(self, Area area) noexcept:
        cdef Bitmap* walls = &self.view.walls
        area = widened(&self.lattice, area, 0, 0)
        if self.components != NULL and self.components.exact:
            self.components.exact = not self._has_new_wall(area)
        count_obstacles(&self.view.obstacles, walls, area, -1)
        pack_area(walls, &self.map.walls[0], area)
        count_obstacles(&self.view.obstacles, walls, area, 1)

    cdef bint _has_new_wall(self, Area area) noexcept:
        cdef Index y, cell, stride = self.lattice.stride
        for y in range(area.top, area.bottom):
            for cell in range(y * stride + area.left, y * stride + area.right):
                if self.map.walls[cell] and not has(&self.view.walls, cell):
                    return True
        return False

    cdef int _follow_costs(self, areas) except -1:
        cdef GridMap grid_map = self.map
        cdef CostRange* costs = &self.view.cost_range
        cdef const uint8_t* walls = &grid_map.walls[0]
        cdef const double* cells = &grid_map.costs[0]
        cdef tuple area
        self.view.barred = &grid_map.fences.barred[0] if grid_map.fences.mask else NULL
        self.view.costs, self.view.cost_mask, self.view.cheap_cells = &costs.usual, 0, NULL
        if not grid_map.cost_mask:
            costs[0] = one_cost(grid_map.costs[0])
            return 0

        if not self.has_cost_tree:
            self.has_cost_tree, areas = True, ()
            mend_cost_tree(&self.cost_tree, &self.lattice, walls, cells, padded_area(&self.lattice))
        for area in areas:
            mend_cost_tree(&self.cost_tree, &self.lattice, walls, cells, as_area(area))
        costs[0] = whole_range(&self.cost_tree)
        if costs.least < costs.most:
            self.view.costs, self.view.cost_mask = cells, -1
        if has_usual_cost(costs) and costs.least < costs.usual:
            find_cheap_cells(&self.cost_tree, walls, cells, costs.usual, &self.cheap_cells)
            self.view.cheap_cells = &self.cheap_cells if self.cheap_cells.count > 0 else NULL
        return 0

    cdef int _follow_factors(self) except -1:
        """Widen the range of costs that `_follow_costs` has just found, so that bounds hold."""
        cdef StepFactors factors = self.map.factors
        cdef const double* values = &factors.values[0] if factors.mask else NULL
        cdef arrays.array cheap = factors.cheap_steps(MAX_CHEAP_STEPS)  # The model keeps it alive.
        self.view.step_factors = Factors(values, factors.least, cheap.data.as_longlongs, len(cheap))
        self.view.cost_range.least *= factors.least
        self.view.cost_range.most *= factors.most
        if factors.least < 1:
            self.view.cheap_cells = NULL
        return 0

    cdef int _follow_features(self) except -1:
        self.view.features = (
            HEXES * self.lattice.is_hex
            | DIAGONALS * (self.lattice.axis_count == 4)
            | TERRAIN * (self.view.cost_mask != 0)
            | FENCES * (self.view.barred != NULL)
            | PORTALS * (len(self.map.portals.departures) != 0)
            | STEP_FACTORS * (self.view.step_factors.values != NULL)
            | self.pretended_features
        )
        return 0

    cdef inline double _usual_cost(self) noexcept:
        return self.view.cost_range.usual if has_usual_cost(&self.view.cost_range) else 0

    cdef int _mark_portal_end(self, cell) except -1:
        cdef Position end = locate(&self.lattice, cell)
        cdef bint is_end = cell in self.map.portals.departures or cell in self.map.portals.arrivals
        put(&self.breaks.portal_ends, end.x, end.y, is_end)
        self.unindexed_ends.add(cell)
        return 0

    cdef void _follow_breaks(self, Area area) noexcept:
        cdef MapView* view = &self.view
        cdef Irregularities causes = Irregularities(
            &self.map.walls[0], NULL, self.breaks_cost, NULL, view.barred,
            0xFFFF if self.lattice.is_hex else 0x0F0F,
        )
        if self.breaks_cost and view.cost_mask:
            causes.costs = view.costs
        if view.features & STEP_FACTORS:
            causes.factor_marks = &self.map.factors.marks[0]
        if self.breaks.count or causes.costs or view.features & (FENCES | PORTALS | STEP_FACTORS):
            mend_breaks(&self.breaks, &self.lattice, &causes, area)
        view.special, view.breaks = self.breaks.special, self.breaks.cells
        view.break_count = self.breaks.count
        if not self.lattice.is_hex:
            mend_jump_index(&view.jump_index, &self.lattice, &view.walls, &view.breaks, area)

    cdef int _follow_components(self, list areas) except -1:
        cdef Components* components = self.components
        cdef tuple area
        self.components = NULL  # In case memory runs out part of the way through.
        try:
            for area in areas:  # Opening a cell can allow a diagonal step between two others.
                join_area(components, &self.view, widened(&self.lattice, as_area(area), 1, 1), 255)
            if self.view.features & PORTALS:
                for area in areas:
                    self._join_portals(components, area)
        except MemoryError:
            free_components(components)
            return 0
        components.exact &= supports(TWO_WAY, &self.view)
        self.components = components
        return 0

    cdef int _join_portals(self, Components* components, tuple area) except -1:
        for end in self.map.portals.ends_in(area):
            for table in self.map.portals.departures, self.map.portals.arrivals:
                for other in table.get(end, ()):
                    join_portal(components, &self.view, end, other)
        return 0

    cdef void forget_components(self) noexcept:
        free_components(self.components)
        self.components = NULL

    cdef void keep_landmarks(self, Landmarks landmarks) noexcept:
        free(self.landmarks.block)
        self.landmarks = landmarks
        self.view.landmarks = NULL if landmarks.block == NULL else &self.landmarks

    # For searches, side by side

    cdef inline const Components* show(self, MapView* view) except? NULL:
        """Give the plain view, and return the components if they are labelled."""
        view[0] = self.view
        if view.features & PORTALS:
            view.portals = self._indexed_portals()
        with cython.critical_section(self):
            return self.components

    cdef const PortalIndex* _indexed_portals(self) except NULL:
        cdef list cells, out, back
        cdef bint is_afresh
        with cython.critical_section(self):
            if not self.unindexed_ends:
                return &self.portals
            cells = list(self.unindexed_ends)
            # Few portals are read in the tables' own order, so that must be sorted too.
            is_afresh = len(cells) > self.portals.room
            is_afresh |= len(self.map.portals.departures) <= MAX_CHAINED
        # These may let another thread in, and so must come first.
        if is_afresh:
            out = self.map.portals.moves()
        else:
            out, back = self.map.portals.moves_at(cells)
        with cython.critical_section(self):
            if self.unindexed_ends:
                if is_afresh:
                    fill_tables(&self.portals, out)
                else:
                    mend_tables(&self.portals, cells, out, back)
                mend_trees(&self.portals, &self.lattice, &self.breaks.portal_ends, cells)
                self.unindexed_ends.clear()
        return &self.portals

    cdef inline bint are_apart(self, Index start, const int* goal) except -1:
        """Return whether the components show that no path joins two cells of a plain map."""
        cdef Index cell = from_user(&self.lattice, goal).cell
        if not supports(MAP_FACTS_SUPPORT & ~PORTALS, &self.view):  # It has no index of portals.
            return False
        if cell == start or has(&self.view.walls, cell):
            return False
        with cython.critical_section(self):
            return apart(self.components, &self.view, start, cell)

    cdef int note_waste(self, int64_t work) except -1:
        """Label the components once searches that they might have saved have cost about as much."""
        with cython.critical_section(self):
            self.wasted += work
            if LABELLING_DIVISOR * self.wasted < self.lattice.size:
                return 0
        return self.label()

    cdef int label(self) except -1:
        """Label the components without the GIL, unless that was done since the last edit."""
        cdef MapView view
        cdef Gil gil = Gil(NULL, 0)
        cdef Components* components = NULL
        with cython.critical_section(self):
            if self.labelled_version == self.version:
                return 0
            self.labelled_version, self.wasted = self.version, 0
        try:
            self.show(&view)
            components = <Components*>zeros(1, sizeof(Components))
            label_releasing_gil(components, &view, &gil)
            components.exact = supports(TWO_WAY, &view)
        except BaseException:
            free_components(components)
            self.labelled_version = -1
            raise
        with cython.critical_section(self):
            self.retired, self.components = self.components, components
        return 0


cdef int label_releasing_gil(Components* components, const MapView* view, Gil* gil) except -1 nogil:
    try:
        return label_components(components, view, gil)
    finally:
        retake(gil)
