"""Each way of saying "these cells" or "an amount for each cell" means the same, in each place."""

import math

import pytest
from forms import ArrayLike, numpy
from oracle import WALL
from twin import outcome

WIDTH, HEIGHT = 19, 6
each_indexing = pytest.mark.parametrize("indexing", ["xy", "ij"])


def shaped(amounts, indexing, absent):
    """An array that is laid out like the map."""
    rows = [[amounts.get((x, y), absent) for x in range(WIDTH)] for y in range(HEIGHT)]
    return numpy().ascontiguousarray(numpy().transpose(rows) if indexing == "ij" else rows)


def bools(cells, indexing):
    return shaped(dict.fromkeys(cells, True), indexing, False)


def pygame_mask(cells, indexing):
    rows = bools(cells, indexing)
    mask = pytest.importorskip("pygame").Mask(rows.shape[::-1])
    for row, column in numpy().argwhere(rows).tolist():
        mask.set_at((column, row))
    return mask


def frame(values, dtype=None):
    return pytest.importorskip("pandas").DataFrame(values, dtype=dtype)


def tensor(values):
    return pytest.importorskip("torch").tensor(values)


def strided(values):
    return numpy().repeat(values, 2, axis=1)[:, ::2]


CELL_FORMS = {
    "generator": lambda cells, _: (list(cell) for cell in cells),
    **{kind: lambda cells, _, k=kind: numpy().array(cells, k) for kind in ["i8", "i4", "u1", "f8"]},
    "columns": lambda cells, _: numpy().asfortranarray(cells),
    "bools": bools,
    "bools by column": lambda *given: numpy().asfortranarray(bools(*given)),
    "bools strided": lambda *given: strided(bools(*given)),
    "memoryview": lambda *given: memoryview(bools(*given)),
    "Mask": pygame_mask,
    "memoryview of bytes": lambda cells, _: memoryview(numpy().array(cells, "u1")),
    "__array__": lambda cells, _: ArrayLike(cells),
    "__array__ of bools": lambda *given: ArrayLike(bools(*given)),
    "frame": lambda cells, _: frame(cells, "Int64"),
    "frame of bools": lambda *given: frame(bools(*given), "boolean"),
    "tensor": lambda cells, _: tensor(cells),
    "tensor of bools": lambda *given: tensor(bools(*given)),
}
AMOUNT_FORMS = {
    "floats": lambda values: values,
    "float32": lambda values: values.astype("f4"),
    "big-endian": lambda values: values.astype(">f8"),
    "by column": lambda values: numpy().asfortranarray(values),
    "strided": strided,
    "masked": lambda values: numpy().ma.masked_array(numpy().nan_to_num(values), values == WALL),
    "memoryview": memoryview,
    "memoryview of float32": lambda values: memoryview(values.astype("f4")),
    "__array__": ArrayLike,
    "frame": lambda values: frame(values, "Float64"),
    "tensor": tensor,
}


def new_grid(gs, indexing):
    costs = {(x, y): 1 + (3 * x + y) % 4 for x in range(WIDTH) for y in range(HEIGHT)}
    return gs.Grid.from_costs(shaped(costs | {(4, 1): WALL}, indexing, 1), indexing=indexing)


def edited(method, *details):
    def edit(grid, cells):
        grid.block((0, 0, 5, 6))
        getattr(grid, method)(cells, *details)
        return grid.to_costs().tolist()

    return edit


def costs_of(field):
    return numpy().asarray(field).tolist()


CELL_USES = {
    "block": edited("block"),
    "unblock": edited("unblock"),
    "set_cost": edited("set_cost", 7),
    "avoid": lambda grid, cells: dict(grid.reachable((0, 0), 30, avoid=cells)),
    "avoid in path": lambda grid, cells: outcome(grid.path((1, 0), (8, 5), avoid=cells)),
    "avoid, size 2": lambda grid, cells: costs_of(grid.field([(7, 3)], avoid=cells, size=2)),
    "avoid in next": lambda grid, cells: grid.field([(8, 0)]).next((0, 0), cells),
    "avoid in sight": lambda grid, cells: grid.line_of_sight((0, 0), (3, 0), avoid=cells),
    "pass_only": lambda grid, cells: dict(grid.reachable((0, 0), 30, pass_only=cells)),
    "stop_at": lambda grid, cells: dict(grid.reachable((0, 0), 30, stop_at=cells)),
    "path_to_any": lambda grid, cells: outcome(grid.path_to_any((8, 5), cells)),
    "field": lambda grid, cells: costs_of(grid.field(cells)),
    "field within": lambda grid, cells: costs_of(grid.field(cells, within=1)),
    "chokepoints": lambda grid, cells: grid.chokepoints(cells, (8, 5)),
}


@each_indexing
@pytest.mark.parametrize("form", CELL_FORMS.values(), ids=CELL_FORMS)
def test_each_form_of_cells_means_the_same_everywhere(gs, form, indexing):
    cells = [(1, 0), (2, 1), (2, 2), (6, 2), (3, 3), (7, 5)]
    for name, use in CELL_USES.items():
        expected = use(new_grid(gs, indexing), cells)
        assert use(new_grid(gs, indexing), form(cells, indexing)) == expected, name
        assert use(new_grid(gs, indexing), []) != expected, name


@each_indexing
@pytest.mark.parametrize("form", AMOUNT_FORMS.values(), ids=AMOUNT_FORMS)
@pytest.mark.parametrize("barred", [{}, {(0, 1): WALL}], ids=["finite", "infinite"])
def test_a_map_shaped_array_of_amounts_means_what_a_mapping_does(gs, form, indexing, barred):
    grid, extra = new_grid(gs, indexing), {(1, 0): 0.5, (2, 1): 40, (8, 5): 2.25, **barred}
    array = form(shaped(extra, indexing, 0.0))
    for use in (
        lambda amounts: dict(grid.reachable((0, 0), 99, extra_cost=amounts)),
        lambda amounts: grid.path((0, 0), (8, 5), extra_cost=amounts).cost,
        lambda amounts: costs_of(grid.field([(8, 5)], extra_cost=amounts)),
        lambda amounts: grid.smooth([(1, 1), (1, 2), (2, 2), (3, 2), (3, 1)], extra_cost=amounts),
    ):
        assert use(array) == use(extra)

    everywhere = {(x, y): x * y / 2 for x in range(WIDTH) for y in range(HEIGHT)}
    values = {(1, 0): -4, (7, 4): 2.5} if barred else everywhere
    for options in {}, {"within": 1}, {"avoid": [(1, 0), (3, 3)]}:
        field = grid.field(form(shaped(values, indexing, math.inf)), **options)
        assert costs_of(field) == costs_of(grid.field(values, **options))


@each_indexing
@pytest.mark.parametrize("amount", [-1, math.nan, -math.nan, 1e31, -math.inf])
def test_a_wrong_amount_in_an_array_is_named_by_its_cell(gs, indexing, amount):
    array = shaped({(7, 2): amount, (1, 1): -0.0}, indexing, 0.0)
    for given in array, memoryview(array):
        with pytest.raises(ValueError, match=r"extra_cost at \(7, 2\)"):
            new_grid(gs, indexing).path((0, 0), (1, 0), extra_cost=given)


def test_a_huge_amount_beside_an_infinite_one_is_refused(gs):
    array = shaped({(7, 2): 1e31, (1, 1): WALL}, "xy", 0.0)
    with pytest.raises(ValueError, match=r"extra_cost at \(7, 2\)"):
        new_grid(gs, "xy").path((0, 0), (1, 0), extra_cost=array)


def test_an_array_is_copied_before_a_field_keeps_it(gs):
    grid, extra, crowd = new_grid(gs, "xy"), shaped({}, "xy", 0.0), bools([], "xy")
    field = grid.field([(0, 0)], extra_cost=extra, avoid=crowd)
    extra[:], crowd[:] = 9, True
    grid.block((1, 1))
    assert costs_of(field) == costs_of(grid.field([(0, 0)]))


# The options that take cells or a range. Other tests hold them to the oracle.


@each_indexing
def test_a_path_may_end_in_a_zone_of_control_or_start_in_one(gs, indexing):
    grid, zone = gs.Grid.from_walls(4, 1, indexing=indexing), [(0, 0), (2, 0)]
    assert grid.path((0, 0), (2, 0), stop_at=zone).cost == 2
    assert grid.path((0, 0), (3, 0), stop_at=zone) is None
    assert sorted(grid.reachable((0, 0), 9, stop_at=zone)) == [(0, 0), (1, 0), (2, 0)]


@each_indexing
def test_in_sight_walks_on_until_the_goal_can_be_seen(gs, indexing):
    grid = gs.Grid.from_walls(4, 2, [(1, 0)], indexing=indexing)
    assert grid.path((0, 0), (3, 0), within=3) == [(0, 0)]
    assert grid.path((0, 0), (3, 0), within=3, in_sight=True)[-1] == (1, 1)


@each_indexing
@pytest.mark.parametrize(("start", "tree", "end"), [(0, 5, 3), (4, 0, 1)])
def test_a_big_unit_reaches_a_tree_from_either_side(gs, indexing, start, tree, end):
    grid = gs.Grid.from_walls(6, 2, [(tree, 0), (tree, 1)], indexing=indexing)
    assert grid.path((start, 0), (tree, 0), size=2, within=1)[-1] == (end, 0)
    assert grid.field([(tree, 0)], size=2, within=1).path((start, 0))[-1] == (end, 0)
