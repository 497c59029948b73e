"""The same edits and query give the same path, whatever else happened."""

import copy
from concurrent.futures import ThreadPoolExecutor

import child
import maps
import pytest
from dice import CELL_EDITS, Dice
from twin import outcome

each_terrain = pytest.mark.parametrize("terrain", [maps.flat, maps.bands], ids=maps.label)


def distract(grid, dice):
    """Ask what may build tables or leave marks in a workspace."""
    start, goal = dice.cells(2)
    grid.paths(dice.pairs(4))
    grid.path(start, goal, **dice.options())
    grid.connected(start, goal)
    grid.field([goal], max_cost=20)
    grid.search(start, goal).step(9)


@each_terrain
@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
def test_earlier_queries_do_not_change_a_path(gs, dice, rules, terrain):
    shape = (70, 60) if gs.BACKEND == "cython" else (20, 16)
    rows = maps.priced(dice, maps.rooms(dice, *shape), terrain)
    busy, edits = dice.twin(gs, rows, **rules).grid, []
    for _ in range(6):
        edits.append(dice.edit(["block", "unblock"] if terrain is maps.flat else CELL_EDITS))
        distract(busy, dice)
        getattr(busy, edits[-1][0])(*edits[-1][1:])
        quiet = gs.Grid.from_costs(rows, **rules)
        for method, *arguments in edits:
            getattr(quiet, method)(*arguments)
        for pair in dice.pairs(4):
            options = dice.options()
            assert outcome(busy.path(*pair, **options)) == outcome(quiet.path(*pair, **options))


@each_terrain
@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("plan", [maps.noise, maps.boxes], ids=maps.label)
def test_the_order_of_queries_does_not_change_their_paths(core, dice, plan, moves, terrain):
    grid, pairs = dice.large_twin(core, plan, terrain, moves=moves).grid, dice.pairs(200)
    forwards = {pair: outcome(grid.path(*pair)) for pair in pairs}
    assert {pair: outcome(grid.path(*pair)) for pair in reversed(pairs)} == forwards


def test_an_earlier_goal_does_not_steer_a_partial_path(gs):
    grid, ends = gs.Grid.from_text("..#..\n..#..\n..#..", moves=8), ((0, 2), (4, 0))
    before = grid.path(*ends, partial=True, max_cost=16)
    for _ in range(3):
        assert not grid.connected(*ends)
    assert grid.path(*ends, partial=True, max_cost=16) == before


@each_terrain
def test_every_thread_finds_the_same_path(gs, dice, terrain):
    grid, pairs = dice.large_twin(gs, maps.boxes, terrain, (64, 20), moves=8).grid, dice.pairs(30)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda pair: outcome(grid.path(*pair)), pairs))
    assert found == [outcome(grid.path(*pair)) for pair in pairs]


def print_some_paths(gs):
    dice = Dice("lockstep")
    for twin in dice.small_twins(gs, 30, edits=["add_fence", "add_portal", "set_cost"]):
        twin.grid.prepare()
        print(outcome(twin.grid.path_to_any(dice.cell(), dice.goals(), **dice.options())))


def test_every_run_finds_the_same_paths(gs, capsys):
    print_some_paths(gs)
    assert child.call(print_some_paths, gs.BACKEND, PYTHONHASHSEED="1") == capsys.readouterr().out


@pytest.mark.parametrize("moves", [4, 8])
def test_knowing_which_goals_are_cut_off_does_not_change_a_path(core, dice, moves):
    rows = [[int(dice.random() < 0.3) for _ in range(60)] for _ in range(60)]
    informed = core.Grid(rows, moves=moves)
    for pair in dice.choices([((x, 0), (59 - x, 59)) for x in range(60)], k=30):
        informed.path(*pair)  # Some fail, which labels the regions.
    for _ in range(150):
        start, *goals = [(dice.randrange(60), dice.randrange(60)) for _ in range(6)]
        fresh = [core.Grid(rows, moves=moves) for _ in range(2)]
        assert informed.path_to_any(start, goals) == fresh[0].path_to_any(start, goals)
        assert informed.path(start, goals[0], partial=True) == fresh[1].path(
            start, goals[0], partial=True
        )


@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
@pytest.mark.parametrize("count", [16, 150])
def test_paths_do_not_depend_on_the_order_of_portal_edits(core, dice, rules, count):
    twin = dice.large_twin(core, maps.boxes, shape=(70, 45), **rules)
    ends = dice.sample(twin.board.cells, count + 12)  # So few that many portals share an end.
    for _ in range(count):
        twin.grid.add_portal(*(link := (*dice.sample(ends, 2), dice.choice([9, 20]))))
        twin.board.add_portal(*link)
    for turn in range(150):
        if turn % 2:
            twin.edit("remove_portal", *dice.choice(sorted(twin.board.portals)))
        else:
            pair = dice.sample([*ends[:3], *dice.sample(twin.board.cells[::-1], 2)], 2)
            if pair[0] != pair[1]:
                twin.edit("add_portal", *pair, dice.choice([0, 1, 9]), dice.random() < 0.3)
        fresh = copy.copy(twin.grid)
        for pair in [*dice.pairs(3), dice.sample(ends, 2)] * (turn % 3 > 0):
            assert outcome(twin.grid.path(*pair)) == outcome(fresh.path(*pair))
            assert twin.grid._engine.last_query()["work"] == fresh._engine.last_query()["work"]
    twin.check_fans(dice.cells(1), dice.cells(20))
