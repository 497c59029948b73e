"""Building a grid, and reading back what it holds."""

import copy
import math
from enum import Enum

import maps
import pytest
from forms import each_form, translated
from oracle import WALL


def costs_of(grid):
    return [[grid.cost((x, y)) for x in range(grid.width)] for y in range(grid.height)]


@each_form
def test_in_every_form_zero_is_open_and_all_else_is_a_wall(gs, dice, form):
    for shape in (1, 3), (7, 1), (67, 4):
        plan = maps.noise(dice, *shape)
        assert costs_of(gs.Grid(form(plan))) == translated(plan, 1, WALL)


@each_form
def test_in_every_form_a_cost_function_sees_the_values(gs, dice, form):
    plan = maps.noise(dice, 9, 4)
    grid = gs.Grid(form(plan), lambda value: 2 if value == 0 else 7)
    assert costs_of(grid) == translated(plan, 2, 7)


def test_a_mapping_prices_any_hashable_values(gs):
    tile = Enum("Tile", "GRASS ROCK")
    costs = {tile.GRASS: 1, tile.ROCK: gs.WALL, "mud": 4.5, None: 2, 300: 3, (1, 2): 6}
    grid = gs.Grid([[tile.GRASS, tile.ROCK, "mud"], [None, 300, (1, 2)]], costs)
    assert costs_of(grid) == [[1, WALL, 4.5], [2, 3, 6]]


def test_with_costs_rows_may_be_strings(gs):
    grid = gs.Grid([".≈#", "🌲.."], {".": 1, "≈": 5, "#": gs.WALL, "🌲": 2})
    assert costs_of(grid) == [[1, 5, WALL], [2, 1, 1]]


@pytest.mark.parametrize("dtype", [None, "i2", "i8", "f4"])
def test_a_cost_function_is_called_once_for_each_distinct_value(gs, dice, dtype):
    rows = [[dice.randint(-300, 300) for _ in range(50)] for _ in range(30)]
    cells = pytest.importorskip("numpy").array(rows, dtype) if dtype else rows
    asked = []
    grid = gs.Grid(cells, lambda value: asked.append(value) or value + 301)
    assert sorted(asked) == sorted({value for row in rows for value in row})
    assert costs_of(grid) == [[value + 301 for value in row] for row in rows]


def test_from_costs_keeps_each_cost_exactly(gs):
    rows = [[0.1, None, 1e30], [5e-324, gs.WALL, 3]]
    assert costs_of(gs.Grid.from_costs(rows)) == [[0.1, WALL, 1e30], [5e-324, WALL, 3]]


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", ">f8", "O"])
def test_from_costs_reads_arrays(gs, dtype):
    rows = [[0.5, WALL, 2], [3, 1, 1]]
    assert costs_of(gs.Grid.from_costs(pytest.importorskip("numpy").array(rows, dtype))) == rows


def test_to_costs_is_a_copy_that_from_costs_accepts(gs, dice):
    rows = maps.priced(dice, maps.noise(dice, 7, 3), maps.hills)
    grid = gs.Grid.from_costs(rows)
    costs = grid.to_costs()
    grid.block((0, 0, 7, 3))
    assert costs_of(gs.Grid.from_costs(costs)) == rows


@pytest.mark.parametrize(
    "text",
    ["..#\nX..", "001\r\n100\r\n", "\n\n    ..#\n    #..\n  ", "0 0 1\n1 0 0", "0, 0, 1\n1,0,0"],
)
def test_from_text_ignores_layout_and_separators(gs, text):
    assert costs_of(gs.Grid.from_text(text)) == [[1, 1, WALL], [WALL, 1, 1]]


def test_a_space_or_comma_with_a_cost_is_a_cell(gs):
    grid = gs.Grid.from_text("# ,\n#  ", {"#": gs.WALL, " ": 1, ",": 2})
    assert costs_of(grid) == [[WALL, 1, 2], [WALL, 1, 1]]


@pytest.mark.parametrize("width", [1, 31, 64, 70])
def test_the_set_bits_of_a_pygame_mask_are_walls(gs, dice, width):
    mask = pytest.importorskip("pygame").Mask((width, 5))
    plan = maps.noise(dice, width, 5)
    for y, row in enumerate(plan):
        for x, wall in enumerate(row):
            mask.set_at((x, y), wall)
    assert costs_of(gs.Grid(mask)) == translated(plan, 1, WALL)


def test_a_grid_owns_a_copy_of_its_data(gs):
    rows = [bytearray(2), bytearray(2)]
    before, grid = copy.deepcopy(rows), gs.Grid(rows)
    grid.block((0, 0))
    assert rows == before
    rows[1][1] = 1
    assert grid.is_open((1, 1))


def test_a_grid_reports_its_options(gs):
    def options_of(grid):
        return grid.moves, grid.corners, grid.diagonal_cost, grid.cell_size, grid.origin, grid.y_up

    assert options_of(gs.Grid([[0]])) == (4, "avoid", math.sqrt(2), (1, 1), (0, 0), False)
    grid = gs.Grid.from_text(
        ".", moves=8, corners="cut", diagonal_cost=1, cell_size=16, origin=(3, -4), y_up=True
    )
    assert options_of(grid) == (8, "cut", 1, (16, 16), (3, -4), True)


def test_a_side_may_be_as_long_as_the_limit(core):
    grid = core.Grid([bytes(2**20)])
    assert grid.path((0, 0), (2**20 - 1, 0)).cost == 2**20 - 1


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 1), (2**32, 0), (0, -(2**70))])
def test_nothing_off_the_map_is_open(gs, cell):
    assert gs.Grid([[0, 0]]).is_open(cell) is False


def test_render_marks_walls_and_the_path(gs):
    grid = gs.Grid.from_text("....\n##.#")
    assert grid.render() == "....\n##.#"
    assert grid.render(grid.path((0, 0), (2, 1))) == "S**.\n##G#"


@pytest.mark.parametrize("costs", [[1, 2, 9], [0.1, 0.2, 500], [3, 1e6, 1e30]])
def test_render_tells_dearer_cells_apart(gs, costs):
    marks = gs.Grid.from_costs([costs]).render()
    assert marks[0] == "."
    assert len(set(marks) - set("#*SG")) == 3
