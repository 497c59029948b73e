"""The tile kernel: the edges of its tiles, each build of it, and fields that pause."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import maps
import pytest
from dice import EDITS, FIELD_OPTIONS
from twin import apply_edit, outcome

each_main_rule = pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)


@pytest.fixture
def use_build(core):
    """A function that picks one of the builds that this processor can run."""
    backend = import_module("gridstar._core")
    yield lambda name: backend.use_sweeps(import_module(f"gridstar._core.sweeps.{name}"))
    backend.use_sweeps(backend._sweeps)


def all_costs(field):
    return field._read(field._tree.costs).tobytes()


@each_main_rule
@pytest.mark.parametrize("terrain", [maps.few_costs, maps.hills], ids=maps.label)
def test_each_build_gives_the_same_bits_and_paths(core, use_build, dice, terrain, rules):
    twin = dice.large_twin(core, maps.boxes, terrain, (70, 45), **rules)
    for _ in range(6):
        twin.edit(*dice.edit(["add_fence", "add_portal"]))
    queries = [(dice.cells(2), dice.options()) for _ in range(30)]
    goals, answers = dice.valued_goals(), []
    for build in ["baseline", "avx2"] if import_module("gridstar._core").HAS_AVX2 else ["baseline"]:
        use_build(build)
        twin.check_fans([queries[0][0][0]], queries[1][0])
        twin.grid.prepare()
        paths = [outcome(twin.grid.path(*ends, **options)) for ends, options in queries]
        answers.append((paths, all_costs(twin.grid.field(goals))))
    assert answers[0] == answers[-1]


@pytest.mark.parametrize("side", [1, 5, 6, 7, 8, 9, 14, 15, 16, 17])
def test_a_map_may_end_anywhere_in_a_tile(core, dice, side):
    for shape in (side, 19), (19, side):
        twin = dice.large_twin(core, maps.specks, maps.hills, shape, **dice.choice(maps.RULES))
        corners = list(itertools.product((0, shape[0] - 1), (0, shape[1] - 1)))
        twin.check_fans(corners, corners)
        twin.check_field(corners[-1:], corners)


@each_main_rule
@pytest.mark.parametrize("plan", [maps.maze, maps.serpentine], ids=maps.label)
def test_sweeps_settle_a_maze_that_is_one_cell_wide(core, dice, plan, rules):
    walls = plan(dice, 41, 33) if plan is maps.maze else plan(41, 33)
    twin = dice.twin(core, maps.priced(dice, walls, maps.hills), **rules)
    twin.check_fans(dice.cells(1), dice.cells(10))
    twin.check_field(dice.cells(1), dice.cells(3))


@each_main_rule
@pytest.mark.parametrize("terrain", [maps.flat, maps.hills], ids=maps.label)
def test_a_field_gives_the_same_bits_whatever_was_read_before(gs, dice, terrain, rules):
    shape, rounds = ((90, 70), 40) if gs.BACKEND == "cython" else ((18, 14), 8)
    twin = dice.large_twin(gs, maps.boxes, terrain, shape, **rules)
    goals, options = dice.valued_goals() or dice.cells(1), dice.options(FIELD_OPTIONS[1:])
    field = twin.grid.field(goals, **options)
    for _ in range(rounds):
        for _ in range(dice.randint(0, 3)):
            apply_edit(twin.grid, *dice.edit(EDITS))
        fresh = twin.grid.field(goals, **options)
        whole = all_costs(fresh)
        for cell in dice.cells(dice.randint(1, 3)):
            assert (field.next(cell), field.cost(cell)) == (fresh.next(cell), fresh.cost(cell))
        if dice.random() < 0.3:
            assert all_costs(field) == whole


def test_threads_may_read_one_field_as_it_grows(core, dice):
    grid = dice.large_twin(core, maps.boxes, maps.hills, (300, 300), moves=8).grid
    cells, goal = dice.cells(400), dice.cell()
    expected, field = list(map(grid.field([goal]).cost, cells)), grid.field([goal])
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(field.cost, cells)) == expected
