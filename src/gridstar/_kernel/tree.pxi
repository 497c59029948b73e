# A run that outlives its query: the back of `Field`, `Reach` and `Search`.

@cython.final
cdef class Tree:
    """Implements `_contract.Tree`."""

    cdef Engine engine
    cdef Run run
    cdef object query

    def __cinit__(self, Engine engine not None, Run run not None, query):
        self.engine, self.run, self.query = engine, run, query

    def __del__(self):
        if self.run is not None:
            self.engine.keep(self.run)

    def advance(self, int64_t expansions):
        cdef Run run = self.run
        cdef bint over
        run.walls = self.engine.atlas.lend_walls(self.query)
        if expansions <= FIRST_SLICE:
            over = advance(run, expansions)
        else:
            with nogil:
                over = advance(run, expansions)
        self.engine.atlas.take_back(run.walls, self.query)
        return over

    def answer(self):
        cdef Run run = self.run
        if not run.found and self.query.partial:
            return self.engine.path_to(run, nearest_node(run, run.sites), False)
        return self.engine.path_to(run, run.found, True)

    def latest(self):
        return self.run.cell(self.run.latest)

    cpdef double cost(self, Index cell) noexcept:
        cdef Nodes nodes = self.run.nodes
        cdef double least = INFINITY
        cdef unsigned axis
        for axis in range(self.run.axis_count()):
            least = min(least, nodes.cost(cell << self.run.axis_bits | axis))
        return least

    def estimate(self, Index cell):
        return estimate_at(self.run, cell)

    def parent(self, Index cell):
        cdef Nodes nodes = self.run.nodes
        cdef Id id = nodes.find(cell)
        return nodes.state(nodes.parent(id)) if nodes.is_reached(id) else 0

    def cells(self, bint closed):
        cdef Run run = self.run
        cdef Numbers states = reached_states(run)
        cdef list cells = []
        cdef Place place
        cdef bint expanded
        cdef Index i = 0
        while i < states.count:
            place, expanded = run.chart.locate(states.items[i] >> run.axis_bits), False
            while i < states.count and states.items[i] >> run.axis_bits == place.cell:
                expanded |= run.nodes.is_closed(run.nodes.find(states.items[i]))
                i += 1
            if expanded == closed:
                cells.append(new_cell(place.x - 1, place.y - 1))
        return cells

    def lineage(self, State cell):
        cdef Nodes nodes = self.run.nodes
        cdef Numbers cells = Numbers()
        cdef Id id = nodes.find(cell)
        cells.append(cell)
        while nodes.parent(id) != id:
            id = nodes.parent(id)
            cells.append(nodes.state(id))
        return array("i", (<char*>cells.items)[:cells.count * sizeof(uint32_t)])

    def costs(self):
        cdef Board board = self.run.board
        cdef Nodes nodes = self.run.nodes
        cdef Index x, y
        costs = array("d", [0.0]) * (board.width * board.height)
        cdef double[::1] items = costs
        with nogil:
            for y in range(board.height):
                for x in range(board.width):
                    items[y * board.width + x] = nodes.cost((y + 1) * board.stride + x + 1)
        return costs
