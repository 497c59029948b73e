"""Grids and paths are copied and stored, from either back end to the other."""

import copy
import math
import pickle
import struct
from itertools import product

import maps
import pytest
import stored_grids
from conftest import BACKENDS, use_backend
from dice import EDITS
from stored_grids import STORED
from twin import outcome

JUNK = [None, -1, 0, 2**31, 2**70, 0.5, math.nan, math.inf, "x", b"", b"\xff" * 8, (), [()], {}]

each_copier = pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])


def sample_grid(gs, factor=0.5):
    """A grid with some of everything that a pickle holds."""
    rules = {"moves": 8, "corners": "cut", "diagonal_cost": 1.5}
    grid = gs.Grid.from_costs(
        [[1, 2, None, 1], [1, 7, None, 0.5]], cell_size=(2, 3), origin=(4, 5), y_up=True, **rules
    )
    grid.add_fence((0, 0), (1, 0), one_way=True)
    grid.add_portal((1, 0), (3, 0), 0.25)
    grid.set_step_factor((0, 1), (0, -1), factor)
    grid.prepare()
    grid.block((1, 1))
    return grid


def description(grid):
    names = "moves corners diagonal_cost cell_size origin y_up fences portals version prepared"
    cells = product(range(grid.width), range(grid.height))
    steps = [grid.step_cost(cell, to) for cell in cells for to in grid.neighbors(cell)]
    return [grid.to_costs().tolist(), steps, *(getattr(grid, name) for name in names.split())]


def damaged(value):
    """Each copy of some nested state in which one part is wrong or missing."""
    yield from JUNK
    if isinstance(value, bytes):
        yield from (value[1:], value * 2)
        for at in range(len(value)):
            yield from (value[:at] + byte + value[at + 1 :] for byte in (b"\0", b"\xff"))
    elif isinstance(value, dict):
        for key in value:
            yield {other: item for other, item in value.items() if other != key}
            yield from ({**value, key: wrong} for wrong in damaged(value[key]))
    elif isinstance(value, list | tuple):
        for at, item in enumerate(value):
            yield from ((*value[:at], wrong, *value[at + 1 :]) for wrong in damaged(item))


@pytest.mark.parametrize("source", BACKENDS)
@pytest.mark.parametrize("target", BACKENDS)
def test_grids_and_paths_travel_between_back_ends(dice, source, target):
    for _ in range(20):
        (twin,) = dice.small_twins(use_backend(source), 1, [dice.choice(maps.RULES)], EDITS)
        path = twin.grid.path(*dice.cells(2), partial=True)
        expected = description(twin.grid), outcome(path), path.waypoints()
        data = pickle.dumps((twin.grid, path), dice.randint(0, pickle.HIGHEST_PROTOCOL))

        gs = use_backend(target)
        twin.grid, path = pickle.loads(data)
        assert (type(twin.grid), type(path)) == (gs.Grid, gs.Path)
        assert (description(twin.grid), outcome(path), path.waypoints()) == expected
        twin.edit("unblock", (0, 0, twin.board.width, twin.board.height))
        twin.check_cells(twin.board.cells)
        twin.check_path(*dice.cells(2))


def test_a_grid_stored_in_format_1_still_opens(gs):
    grid = pickle.loads((STORED / "grid-1.pickle").read_bytes())
    assert description(grid) == description(sample_grid(gs, factor=1))
    assert grid.path((0, 0), (3, 1)).cost == 4.75
    grid.unblock((1, 1))
    assert grid.cost((1, 1)) == 7


@pytest.mark.parametrize("name", stored_grids.MAKERS)
@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_what_a_release_stored_opens_whole(gs, name, version):
    grid, path, facts = pickle.loads((STORED / f"{name}-{version}.pickle").read_bytes())
    fresh = stored_grids.MAKERS[name](gs)
    assert (type(grid), type(path)) == (gs.Grid, gs.Path)
    assert description(grid) == description(fresh)
    assert (outcome(path), path.waypoints()) == (facts["path"], facts["waypoints"])
    assert stored_grids.path_costs(grid) == pytest.approx(facts["path costs"])

    # Walls keep the costs beneath them, and edits reach whatever was prepared.
    for each in grid, fresh:
        each.unblock((0, 0, each.width, each.height))
    assert description(grid) == description(fresh)
    assert stored_grids.path_costs(grid) == pytest.approx(stored_grids.path_costs(fresh))


def test_a_path_stored_in_format_1_still_opens(gs):
    path = pickle.loads((STORED / "path-1.pickle").read_bytes())
    assert outcome(path) == ([(0, 0), (0, 1), (1, 0), (3, 0), (3, 1)], 4.75, True)


@each_copier
def test_a_copy_is_equal_and_independent(gs, duplicate):
    grid = sample_grid(gs)
    before, other = description(grid), duplicate(grid)
    assert description(other) == before
    other.set_cost((0, 0, 4, 2), 0.1)
    other.set_step_factor(None, (0, -1), 3)
    other.remove_fence((0, 0), (1, 0))
    other.remove_portal((1, 0), (3, 0))
    assert description(grid) == before


@each_copier
def test_a_path_can_be_copied(gs, duplicate):
    path = gs.Grid([[0, 0, 1]]).path((0, 0), (2, 0), partial=True)
    assert outcome(duplicate(path)) == outcome(path)


@each_copier
def test_a_copy_keeps_its_subclass_and_attributes(gs, duplicate):
    level = type("Level", (gs.Grid,), {})([[0]])
    level.name = "cellar"
    other = duplicate(level)
    assert (type(other), other.name) == (type(level), "cellar")


def test_a_newer_format_asks_for_a_newer_version(gs):
    grid = sample_grid(gs)
    with pytest.raises(ValueError, match="newer"):
        grid.__setstate__({**grid.__getstate__(), "format": 99})
    assert description(grid) == description(sample_grid(gs))


def test_damaged_grid_state_gives_a_value_error_or_a_working_grid(gs):
    refused = 0
    for state in damaged(sample_grid(gs).__getstate__()):
        grid = gs.Grid.__new__(gs.Grid)
        try:
            grid.__setstate__(state)
        except ValueError:
            refused += 1
        else:
            assert all(cost > 0 for row in grid.to_costs().tolist() for cost in row), state
            path, field = grid.path((0, 0), (3, 1)), grid.field([(3, 1)])
            assert (path.cost if path else math.inf) == pytest.approx(field.cost((0, 0))), state
    assert refused


@pytest.mark.parametrize("cost", [0, -1, math.nan, 1e31])
def test_a_stored_cost_that_is_out_of_range_is_refused(gs, cost):
    data = pickle.dumps(gs.Grid.from_costs([[1, 7.25]]))
    with pytest.raises(ValueError, match="cost"):
        pickle.loads(data.replace(struct.pack("<d", 7.25), struct.pack("<d", cost)))


@pytest.mark.parametrize(
    "edit",
    [
        lambda grid: grid.unblock((2, 0)),
        lambda grid: grid.set_cost((1, 0), 1.5),
        lambda grid: grid.remove_fence((0, 0), (1, 0)),
        lambda grid: grid.add_portal((1, 0), (3, 0), 0.125),
        lambda grid: grid.set_step_factor((0, 1), (0, -1), 0.25),
    ],
    ids=["wall", "cost", "fence", "portal", "factor"],
)
def test_a_stored_map_that_is_cheaper_than_the_one_it_was_prepared_for_is_refused(gs, edit):
    """Its landmarks would overestimate, and so give paths that are not the cheapest."""
    grid = sample_grid(gs)
    prepared = grid.__getstate__()
    edit(grid)
    with pytest.raises(ValueError, match="prepared for another map"):
        grid.__setstate__({**prepared, "map": grid.__getstate__()["map"]})


def test_damaged_path_state_gives_an_error_or_a_working_path(gs):
    restore, state = sample_grid(gs).path((0, 0), (3, 1)).__reduce__()
    for arguments in damaged(state):
        try:
            path = restore(*arguments)
        except (TypeError, ValueError):
            continue
        assert set(path.waypoints()) <= set(path)
