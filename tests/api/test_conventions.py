"""Other games' conventions: indexing, what is passable, eight moves, masks and drawings."""

import copy
import enum
import inspect
import math
import pydoc
import sys
from itertools import product

import maps
import pytest
import textbook
from forms import each_form, numpy, translated
from oracle import HEXES, WALL, Board, Walker, close
from twin import finish, outcome


class Tile(enum.Enum):
    FLOOR, GRASS, ROCK = "floor", "grass", "rock"


class Square:
    __hash__ = None

    def __init__(self, blocked):
        self.blocked = blocked


def transposed(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def anywhere(dice, plan, margin=0):
    return tuple(dice.randrange(-margin, side + margin) for side in (len(plan[0]), len(plan)))


def two_floors(plan, first, second, wall):
    return [[wall if v else (first, second)[x % 2] for x, v in enumerate(row)] for row in plan]


PASSABLES = {
    "one": lambda plan: (translated(plan, 1, 0), 1),
    "true": lambda plan: (translated(plan, True, False), 1),
    "float": lambda plan: (translated(plan, 1.0, 0.5), 1),
    "large": lambda plan: ([[1000 + value for value in row] for row in plan], 1000),
    "character": lambda plan: (["".join(row) for row in translated(plan, ".", "#")], "."),
    "none": lambda plan: (translated(plan, None, Square(True)), None),
    "colour": lambda plan: (translated(plan, (9, 9, 9), (0, 0, 0)), (9, 9, 9)),
    "set": lambda plan: (two_floors(plan, 0, 7, 3), {0, 7}),
    "list": lambda plan: (two_floors(plan, 2, 7, 0), [2, 7]),
    "tuple": lambda plan: (two_floors(plan, 2, 7, 0), (2, 7)),
    "unhashable": lambda plan: (translated(plan, 0, []), {0}),
    "enum": lambda plan: (two_floors(plan, *Tile), {Tile.FLOOR, Tile.GRASS}),
    "predicate": lambda plan: ([list(map(Square, row)) for row in plan], lambda s: not s.blocked),
    "array": lambda plan: (numpy().array(translated(plan, 1, 0), "u1"), 1),
    "array of zeros": lambda plan: (numpy().array(translated(plan, 0, 5)), {0}),
    "array and set": lambda plan: (numpy().array(two_floors(plan, 4, -7, 0), ">i2"), {4, -7}),
    "array and predicate": lambda plan: (numpy().array(two_floors(plan, 0.5, 2, 0)), bool),
    "masked": lambda plan: (numpy().ma.array(translated(plan, 0, 0), mask=plan), 0),
    "masked rows": lambda plan: (
        list(numpy().ma.array(translated(plan, 0, 0), mask=plan)),
        lambda _: True,
    ),
}


@pytest.mark.parametrize("dialect", PASSABLES.values(), ids=PASSABLES)
def test_passable_says_which_cells_are_open(gs, dice, dialect):
    for _ in range(12):
        plan = maps.noise(dice, dice.randint(1, 9), dice.randint(1, 9))
        cells, passable = dialect(plan)
        assert gs.Grid(cells, passable=passable).to_costs().tolist() == translated(plan, 1, WALL)
        for _ in range(5):
            ends = anywhere(dice, plan), anywhere(dice, plan)
            assert gs.astar(cells, *ends, passable=passable) == textbook.astar(plan, *ends)


@each_form
def test_ij_gives_the_textbook_path_of_the_transposed_map(gs, dice, form):
    for _ in range(8):
        plan = maps.noise(dice, dice.randint(1, 12), dice.randint(1, 12))
        plan[0][0] = 0
        grid = form(transposed(plan))
        for _ in range(5):
            ends = anywhere(dice, plan, 1), anywhere(dice, plan)
            assert gs.astar(grid, *ends, indexing="ij") == textbook.astar(plan, *ends)


@pytest.mark.parametrize("indexing", ["xy", "ij"])
@pytest.mark.parametrize("rules", maps.SQUARE_RULES[1:], ids=maps.label)
def test_eight_moves_give_a_cheapest_path(gs, dice, rules, indexing):
    for shape in [(9, 7)] * 12 + [(45, 30)] * 3:
        plan = dice.choice([maps.noise, maps.boxes, maps.slashes, maps.rooms])(dice, *shape)
        rows, start = plan if indexing == "xy" else transposed(plan), anywhere(dice, plan)
        walker = Walker(Board(maps.priced(dice, plan), **rules))
        costs = walker.costs_from(start)
        for goal in (anywhere(dice, plan) for _ in range(8)):
            path = gs.astar(rows, start, goal, indexing=indexing, **rules)
            assert (path is not None) is (goal in costs)
            assert not path or (
                (path[0], path[-1]) == (start, goal) and close(walker.price(path), costs[goal])
            )


def test_eight_moves_may_start_just_off_the_map(gs):
    assert gs.astar([[0, 1], [0, 0]], (-1, -1), (1, 1), moves=8, corners="squeeze") == [
        (-1, -1),
        (0, 0),
        (1, 1),
    ]
    assert gs.astar([[0, 1], [0, 0]], (0, -1), (1, 1), moves=8) == [(0, -1), (0, 0), (0, 1), (1, 1)]


@pytest.mark.parametrize("options", [{"moves": 8}, {"indexing": "ij"}], ids=str)
def test_a_short_query_asks_about_few_tiles(gs, options):
    asked, rows = [], [[Square(False)] * 2000] * 2000
    rows[902] = [Square(x == 901) for x in range(2000)]
    assert gs.astar(
        rows, (900, 900), (903, 905), passable=lambda s: asked.append(s) or not s.blocked, **options
    )
    assert len(asked) < 80


def test_an_ij_grid_takes_and_gives_arrays_laid_out_like_its_map(gs, dice):
    np = numpy()
    costs = np.array(maps.priced(dice, maps.noise(dice, 7, 4), maps.few_costs))
    crowd, toll = np.array(maps.noise(dice, 7, 4), bool), np.arange(28.0).reshape(4, 7)
    usual, turned = gs.Grid.from_costs(costs), gs.Grid.from_costs(costs.T, indexing="ij")
    for grid in turned, copy.copy(turned), turned.inflated(0):
        assert (grid.width, grid.height, grid.indexing, grid.render()) == (
            7,
            4,
            "ij",
            usual.render(),
        )
        assert np.array_equal(grid.to_costs(), costs.T)
        field = grid.field(toll.T, avoid=crowd.T, extra_cost=toll.T)
        assert np.array_equal(np.asarray(field).T, usual.field(toll, avoid=crowd, extra_cost=toll))
        assert outcome(grid.path((0, 0), (6, 3), avoid=crowd.T.copy(), partial=True)) == outcome(
            usual.path((0, 0), (6, 3), avoid=crowd, partial=True)
        )


@pytest.mark.parametrize("indexing", ["xy", "ij"])
def test_from_walls_makes_an_open_map_with_those_walls(gs, indexing):
    grid = gs.Grid.from_walls(3, 2, {(1, 0), (2, 1)}, indexing=indexing, moves=8)
    assert (grid.render(), grid.moves, grid.version) == (".#.\n..#", 8, 0)
    assert gs.Grid.from_walls(2, 1).render() == ".."


@pytest.mark.parametrize("dtype", ["u1", "f8", "O"])
@pytest.mark.parametrize("hidden", [255, 0])
def test_a_masked_cell_is_a_wall(gs, dtype, hidden):
    np = numpy()
    cells = np.ma.array(np.array([[200, hidden, 200], [200] * 3], dtype), mask=[[0, 1, 0], [0] * 3])
    for grid in gs.Grid.from_costs(cells), gs.Grid(cells, {200: 200}):
        assert grid.path((0, 0), (2, 0)).cost == 800
        grid.unblock((1, 0))
        assert grid.cost((1, 0)) == 200
    assert gs.Grid.from_costs(np.ma.masked_all((1, 2), dtype)).render() == "##"
    grid = gs.Grid(maps.filled(3, 2))
    assert grid.path((0, 0), (2, 0), extra_cost=cells * 0).cost == 4
    assert grid.path((0, 0), (2, 0), avoid=cells.astype(int) < 0).cost == 4


@pytest.mark.parametrize(
    "form", [list, lambda rows: numpy().array(rows), lambda rows: numpy().array(rows, "f4")]
)
def test_a_nan_key_covers_nan_cells(gs, form):
    grid = gs.Grid(form([[1, float("nan"), -float("nan")]]), {1: 1, math.nan: WALL})
    assert grid.render() == ".##"


@pytest.mark.parametrize("tile", [Tile.FLOOR, Square(False), None])
def test_tiles_that_are_no_numbers_need_passable_or_costs(gs, tile):
    for read in gs.Grid, lambda rows: gs.astar(rows, (0, 0), (1, 0)):
        with pytest.raises(TypeError, match=r"passable.*costs"):
            read([[tile, tile]])


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("#### #\n# ####\n#### #", "####.#\n#.####\n####.#"),
        ("\n    #####\n    #\n    # # #\n", "#####\n#....\n#.#.#"),
        ("#   #\n#   #", "#...#\n#...#"),
        (" #\n# ", ".#\n#."),
        ("### \r\n# #  \r\n", "###\n#.#"),
        (". . #\n . # .", "..#\n.#."),
        ("..#\n .#.", "..#\n.#."),
        ("1 1\n1 1", "##\n##"),
        (".. #\n#. .", "...#\n#..."),
    ],
)
def test_a_space_is_a_cell_unless_it_separates_every_cell(gs, text, drawn):
    assert gs.Grid.from_text(text).render() == drawn


def test_spaces_with_a_cost_are_all_cells(gs):
    assert gs.Grid.from_text("  #  \n" * 3, {" ": 1, "#": WALL}).render().split() == ["..#.."] * 3


@pytest.mark.parametrize(("size", "origin"), [(0.1, 0), (0.05, -12.2), (0.3, 1e6), (1 / 3, 0)])
def test_a_point_on_a_border_is_in_the_higher_cell(gs, size, origin):
    grid = gs.Grid([[0]], cell_size=size, origin=(origin, origin))
    for k in range(-50, 200):
        border = origin + k / (1 / size)
        assert grid.to_cell((border, border - size * 1e-5)) == (k, k - 1)


@pytest.mark.parametrize("elsewhere", [None, 9, 0.99, 1e20, "fence", "portal"])
@pytest.mark.parametrize("moves", [8, *HEXES])
def test_on_open_ground_a_path_stays_inside_the_rectangle_of_its_ends(gs, dice, moves, elsewhere):
    grid = gs.Grid(maps.filled(31, 31), moves=moves, diagonal_cost=1)
    if elsewhere == "fence":
        grid.add_fence((0, 0), (1, 0))
    elif elsewhere == "portal":
        grid.add_portal((0, 0), (1, 0))
    elif elsewhere:
        grid.set_cost((0, 0), elsewhere)
    pairs = [((5, 15), (25, 15)), ((15, 25), (15, 5))]
    for ends in pairs + [
        [(dice.randint(3, 30), dice.randint(3, 30)) for _ in "ab"] for _ in range(6)
    ]:
        paths = [grid.path(*ends), finish(grid.search(*ends)), grid.paths([ends])[0]]
        paths += [grid.field(ends[1:]).path(ends[0]), grid.reachable(ends[0], WALL).path(ends[1])]
        if moves == 8:
            paths += [
                grid.path(*ends, turn_cost=0.1),
                gs.astar(maps.filled(31, 31), *ends, moves=8, diagonal_cost=1),
            ]
        for path, axis in product(paths, (0, 1)):
            low, high = sorted(end[axis] for end in ends)
            assert all(low <= cell[axis] <= high for cell in path)


@pytest.mark.parametrize("door", [1e10, 1e15, sys.maxsize, 1e30])
@pytest.mark.parametrize("moves", [4, 8, "odd-r"])
def test_a_huge_door_hides_no_step(gs, dice, moves, door):
    """Of several equal doors, the one on the shortest way is taken too."""
    plan, ends = maps.boxes(dice, 40, 40), ((2, 3), (37, 21))
    maps.paint(plan, (20, 0, 1, 40), 1)
    doors = [(20, 1), (20, 15), (20, 38)]
    for lane in (2, 0, 1, 40), (37, 0, 1, 40), *((2, y, 36, 1) for _, y in doors):
        maps.paint(plan, lane, 0)
    measure = Walker(Board(maps.priced(dice, plan), moves=moves))

    def lengths(cost):
        grid, extra = gs.Grid(plan, moves=moves), dict.fromkeys(doors, cost)
        paths = [grid.path(*ends, extra_cost=extra)]
        grid.set_cost(doors, cost)
        paths += [grid.path(*ends), finish(grid.search(*ends)), grid.field(ends[1:]).path(ends[0])]
        paths += [grid.reachable(ends[0], WALL).path(ends[1])]
        return [measure.price(list(path)) for path in paths]

    assert lengths(door) == pytest.approx(lengths(1000))


def test_a_huge_starting_value_hides_no_step(gs):
    field = gs.Grid(maps.filled(20, 20)).field({(19, 19): -1e25, (0, 19): -1e25})
    assert len(field.path((12, 0))) == 27


def test_cells_off_the_map_are_ignored_in_options(gs):
    grid, far = gs.Grid([[0] * 4]), [(-1, 0), (4, 0), (2**70, 0)]
    extra = dict.fromkeys([*far, (1, 0)], 2)
    assert grid.path((0, 0), (3, 0), avoid=far, stop_at=far, extra_cost=extra).cost == 5
    assert grid.field([(3, 0)], avoid=far).next((0, 0), avoid=far) == (1, 0)


def test_a_goal_that_need_not_be_reached_may_lie_off_the_map(gs, dice):
    for twin in dice.small_twins(gs, 150):
        reach = dice.choice([3, 15, 10**6])
        goals = [(dice.randint(-reach, reach), dice.randint(-reach, reach)) for _ in range(3)]
        options = dice.options() | dice.choice(
            [{"partial": True}, {"within": dice.randint(1, 2 * reach)}]
        )
        twin.check_path(dice.cell(), goals[0], **options)
        twin.check_search(dice.cell(), goals[0], **options)
        twin.check_paths([(dice.cell(), goals[1])], **options)
        twin.check_path_to_any(dice.cell(), goals, **options)


def test_help_shows_the_keywords_that_a_call_takes_with_their_defaults(gs):
    assert "avoid=()" in pydoc.render_doc(gs.Grid.path)
    grid, ends = gs.Grid(maps.filled(3, 3)), ((0, 0), (2, 2))
    calls = [
        (grid.path, ends, "PathOptions"),
        (grid.search, ends, "PathOptions"),
        (grid.path_to_any, ((0, 0), ends), "PathOptions"),
        (gs.Grid.from_costs, ([[1]],), "GridOptions"),
        (gs.Grid.from_walls, (1, 1), "GridOptions"),
    ]
    types = __import__("gridstar._model.types", fromlist=["types"])
    for call, arguments, typed in calls:
        parameters = inspect.signature(call).parameters.values()
        defaults = {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY}
        assert defaults.keys() == getattr(types, typed).__annotations__.keys()
        assert repr(call(*arguments, **defaults)) == repr(call(*arguments))
