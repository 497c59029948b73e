"""The cells that cannot be blocked, checked by blocking each cell in turn."""

import maps
import pytest
from dice import FENCE_EDITS, PORTAL_EDITS

CUT = {"moves": 8, "corners": "cut"}


def play(gs, dice, rules, edit, boards):
    for _ in range(boards):
        plan = maps.noise(dice, dice.randint(2, 6), dice.randint(2, 5), dice.choice([0.1, 0.3]))
        twin = dice.twin(gs, maps.priced(dice, plan), **rules)
        for _ in range(dice.randint(1, len(twin.board.cells)) if edit else 0):
            twin.edit(*edit())
        starts = dice.sample(twin.board.cells, dice.choice([1, 1, 3]))
        twin.check_chokepoints(starts, dice.cell())


@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
@pytest.mark.parametrize("kind", ["plain", "two-way", "fences", "portals", "barred", "all"])
def test_chokepoints_match_the_oracle(gs, dice, rules, kind):
    edits = {
        "plain": None,
        "two-way": lambda: (*dice.edit(["add_fence"] * 5 + ["add_portal"])[:-1], False),
        "fences": lambda: dice.edit(FENCE_EDITS),
        "portals": lambda: dice.edit([*PORTAL_EDITS, *["add_fence"] * 9]),
        "barred": lambda: ("set_step_factor", (*dice.cell(), 2, 2), dice.direction(), gs.WALL),
        "all": dice.edit,
    }
    play(gs, dice, rules, edits[kind], 10)


def test_a_corridor_is_all_chokepoints_and_a_loop_has_none(gs):
    grid = gs.Grid.from_text("...#.\n.#...\n...#.")
    assert grid.chokepoints([(0, 1)], (4, 0)) == {(0, 1), (2, 1), (3, 1), (4, 1), (4, 0)}
    grid.add_fence((0, 0), (1, 0), one_way=True)
    assert (1, 2) in grid.chokepoints([(0, 1)], (4, 0))
    assert (1, 2) not in grid.chokepoints([(4, 0)], (0, 1))


def test_starts_that_are_cut_off_already_count_for_nothing(gs):
    grid = gs.Grid.from_text(".#..")
    assert grid.chokepoints([(0, 0), (2, 0)], (3, 0)) == {(2, 0), (3, 0)}
    assert grid.chokepoints([(1, 0)], (3, 0)) == {(2, 0), (3, 0)}  # It steps off its wall.
    for starts, goal in ([(0, 0)], (3, 0)), ([], (3, 0)), ([(0, 0)], (1, 0)):
        assert grid.chokepoints(starts, goal) == set()


@pytest.mark.parametrize(("rows", "needed"), [("..\n#.", True), ("...\n#..\n...", False)])
def test_a_cell_that_a_diagonal_only_passes_beside_can_be_one(gs, rows, needed):
    grid = gs.Grid.from_text(rows, **CUT)
    grid.add_fence((0, 0), (1, 0))
    if not needed:
        grid.add_portal((0, 0), (0, 2))
    assert ((1, 0) in grid.chokepoints([(0, 0)], (1, 1))) is needed


def test_a_diagonal_with_no_way_round_needs_both_cells_beside_it(gs):
    grid = gs.Grid([[0, 0], [0, 0]], moves=8)
    grid.set_step_factor((0, 0), (1, 0), gs.WALL)
    assert grid.chokepoints([(0, 0)], (1, 1)) == {(0, 0), (0, 1), (1, 1)}
    grid.set_step_factor((0, 0), (0, 1), gs.WALL)
    assert grid.chokepoints([(0, 0)], (1, 1)) == {(0, 0), (0, 1), (1, 0), (1, 1)}


@pytest.mark.parametrize("one_way", [False, True])
def test_on_a_large_map_each_one_cuts_the_way_and_no_other_cell_does(core, dice, one_way):
    twin = dice.large_twin(core, maps.noise, shape=(60, 50))
    for _ in range(500):
        twin.edit(*dice.edit(["add_fence"])[:-1], one_way)
    grid, cells = twin.grid, [cell for cell in twin.board.cells if twin.grid.is_open(cell)]
    goal = max(dice.sample(cells, 9), key=lambda cell: len(grid.reachable(cell, 30)))
    starts = [start for start in dice.sample(cells, 12) if grid.connected(start, goal)]
    on_a_path = {cell for start in starts for cell in grid.path(start, goal)}
    cuts = {c for c in on_a_path if not all(grid.connected(s, goal, avoid=[c]) for s in starts)}
    assert grid.chokepoints(starts, goal) == cuts
