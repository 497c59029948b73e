"""A search that runs a slice at a time."""

import maps
import pytest
from dice import EDITS
from oracle import WALL, Walker, at_most, close
from twin import finish, outcome


@pytest.mark.parametrize("slice_size", [1, 7, 10**30])
def test_sliced_searches_match_the_oracle(gs, dice, slice_size):
    for twin in dice.small_twins(gs, 45):
        twin.check_search(*dice.cells(2), slice_size, **dice.options())


def test_each_step_closes_an_open_cell_of_least_f(gs, dice):
    for twin in dice.small_twins(gs, 30):
        search = twin.grid.search(*dice.cells(2))
        while True:
            waiting, closed = {cell: search.scores(cell)[2] for cell in search.open}, search.closed
            if search.step():
                break
            assert search.closed - closed == {search.current}
            assert at_most(waiting[search.current], min(waiting.values()))
            assert search.open.isdisjoint(search.closed)


def test_closed_cells_have_their_true_g_and_an_h_that_is_never_too_high(gs, dice):
    for twin in dice.small_twins(gs, 45, edits=EDITS):
        start, goal = dice.cells(2)
        search, walker = twin.grid.search(start, goal), Walker(twin.board)
        finish(search)
        behind, ahead = walker.costs_from(start), walker.costs_to({goal: 0})
        for cell in search.closed:
            g, h, f = search.scores(cell)
            assert close(g, behind[cell])
            assert at_most(h, ahead.get(cell, WALL))
            assert f == g + h


def test_a_search_shows_its_state_before_during_and_after(gs):
    grid = gs.Grid([[0] * 4])
    search = grid.search((0, 0), (3, 0))
    assert (search.grid, search.start, search.goal) == (grid, (0, 0), (3, 0))
    assert (search.open, search.closed, search.current) == ({(0, 0)}, set(), None)

    assert search.step(2) is False
    assert (search.open, search.closed) == ({(2, 0)}, {(0, 0), (1, 0)})
    assert (search.path, search.finished) == (None, False)
    assert (search.scores((2, 0)), search.scores((3, 0))) == ((2, 1, 3), (WALL, 0, WALL))

    assert search.step(2) is search.step() is search.finished is True
    assert search.path == [(0, 0), (1, 0), (2, 0), (3, 0)]


def test_many_searches_can_be_under_way_at_once(gs, dice):
    grid = dice.large_twin(gs, maps.noise, maps.few_costs, (15, 15)).grid
    pairs = dice.pairs(40)
    searches = [grid.search(*pair) for pair in pairs]
    while [search for search in searches if not search.step(3)]:
        grid.path(*dice.cells(2))
    alone = [outcome(finish(grid.search(*pair))) for pair in pairs]
    assert [outcome(search.path) for search in searches] == alone


@pytest.mark.parametrize("head_start", [3, 100], ids=["under way", "finished"])
def test_an_edit_restarts_a_search_at_its_next_step(gs, head_start):
    grid = gs.Grid(maps.filled(6, 2))
    search = grid.search((0, 0), (5, 0))
    search.step(head_start)
    grid.block((1, 0))
    assert search.step() is False
    assert search.closed == {(0, 0)}
    assert finish(search).cost == 7


def test_a_wall_that_hides_the_goal_restarts_a_search_that_is_still_far_from_it(gs):
    grid = gs.Grid(maps.filled(30, 3))
    search = grid.search((0, 1), (29, 1), within=10, in_sight=True)
    search.step(2)
    grid.block((24, 0, 1, 3))
    assert finish(search) is None


def test_an_edit_that_changes_nothing_restarts_nothing(gs):
    grid = gs.Grid([[0] * 6])
    search = grid.search((0, 0), (5, 0))
    search.step(3)
    grid.unblock((1, 0))
    search.step()
    assert len(search.closed) == 4


def test_max_cost_bounds_the_work(gs):
    search = gs.Grid(maps.filled(60, 60)).search((30, 30), (0, 0), max_cost=3)
    assert finish(search) is None
    assert len(search.closed) <= 25
