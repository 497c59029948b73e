"""Long random games, in which every edit and query is checked against the oracle.

GRIDSTAR_TEST_OPERATIONS sets the length of each test, and GRIDSTAR_TEST_SEED picks other games.
"""

import copy
import os
import pickle

import maps
import pytest
from dice import CELL_EDITS, EDITS, FACTOR_EDITS, FIELD_OPTIONS, REACH_OPTIONS, SIGHT_OPTIONS
from oracle import WALL, Walker
from twin import apply_edit, finish, outcome

OPERATIONS = int(os.environ.get("GRIDSTAR_TEST_OPERATIONS", "3000"))
GAME_LENGTH = 60


class Game:
    """One grid, with the paths, fields and searches that a game keeps while it edits."""

    def __init__(self, dice, twin):
        self.dice, self.twin, self.board = dice, twin, twin.board
        twin.asks_fresh_copy = True
        self.edits = dice.choice([["block", "unblock"], CELL_EDITS, EDITS, EDITS, FACTOR_EDITS])
        self.old_path = self.old_field = self.old_search = None
        self.follower = copy.copy(twin.grid)  # Another player's copy, which gets the same edits.

    def play(self):
        actions = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        for action in self.dice.choices(actions + [self.do_edit] * 8, k=GAME_LENGTH):
            action()
            self.check_lockstep()

    def check_lockstep(self):
        ends, options = self.dice.cells(2), self.dice.options()
        ours = self.twin.ask("path", *ends, **options)
        assert outcome(ours) == outcome(self.follower.path(*ends, **options))

    def edit(self, method, *arguments):
        self.twin.edit(method, *arguments)
        apply_edit(self.follower, method, *arguments)

    def do_edit(self):
        self.edit(*self.dice.edit(self.edits))

    def do_remove_all_links(self):
        for fence in sorted(self.board.fences):
            self.edit("remove_fence", *fence)
        for portal in sorted(self.board.portals):
            self.edit("remove_portal", *portal)

    def do_remove_all_factors(self):
        if self.dice.random() < 0.3:
            for direction in {(b[0] - a[0], b[1] - a[1]) for a, b in self.board.factors}:
                self.edit("set_step_factor", None, direction, 1)

    def do_prepare(self):
        self.twin.grid.prepare()
        self.follower.prepare()

    def do_join_late(self):
        self.follower = pickle.loads(pickle.dumps(self.twin.grid))

    def do_carry_on_with_a_copy(self):
        duplicate = self.dice.choice([copy.copy, lambda grid: pickle.loads(pickle.dumps(grid))])
        original, self.twin.grid = self.twin.grid, duplicate(self.twin.grid)
        self.old_field = self.old_search = None
        for pair in self.dice.pairs(3):
            assert outcome(self.twin.grid.path(*pair)) == outcome(original.path(*pair))

    def do_read(self):
        a, b = self.dice.cells(2)
        self.twin.check_cells([a, b])
        assert self.twin.grid.distance(a, b) == self.board.distance(a, b)

    def do_plain_paths(self):
        self.twin.check_fans(self.dice.cells(1), self.dice.cells(6))

    def do_path(self):
        self.twin.check_path(*self.dice.cells(2), **self.dice.options())

    def do_path_to_any(self):
        self.twin.check_path_to_any(self.dice.cell(), self.dice.goals(), **self.dice.options())

    def do_paths(self):
        self.twin.check_paths(self.dice.pairs(2), self.dice.randint(1, 2), **self.dice.options())

    def do_connected(self):
        self.twin.check_connected(*self.dice.cells(2), **self.dice.options(SIGHT_OPTIONS))

    def do_reachable(self):
        budget = self.dice.option("max_cost")
        self.twin.check_reachable(self.dice.cell(), budget, **self.dice.options(REACH_OPTIONS))

    def do_field(self):
        if self.old_field and self.dice.random() < 0.6:
            field, goals, options = self.old_field
        else:
            goals = self.dice.choice([self.dice.goals, self.dice.valued_goals])()
            field, options = None, self.dice.options(FIELD_OPTIONS)
        field = self.twin.check_field(goals, self.dice.cells(4), field, **options)
        self.old_field = field, goals, options
        theirs, cells = self.follower.field(goals, **options), self.dice.cells(8)
        for cell in cells:
            assert field.next(cell, avoid=cells) == theirs.next(cell, avoid=cells)

    def do_search(self):
        if self.old_search:
            search, start, goal, options = self.old_search
            self.twin.check_answer(finish(search), start, [goal], **options)
        (start, goal), options = self.dice.cells(2), self.dice.options()
        search = self.twin.grid.search(start, goal, **options)
        search.step(self.dice.randint(1, 9))
        self.old_search = search, start, goal, options

    def do_is_walkable(self):
        if self.old_path:
            legal = Walker(self.board).price(list(self.old_path)) < WALL
            assert self.twin.grid.is_walkable(self.old_path) is legal
        self.old_path = self.twin.grid.path(*self.dice.cells(2))

    def do_look_and_smooth(self):
        ends, options = self.dice.cells(2), self.dice.options(SIGHT_OPTIONS)
        self.twin.check_sight(*ends, self.dice.radius(), **options)
        options |= self.dice.options(["extra_cost"])
        if path := self.twin.grid.path(*ends, **options):
            self.twin.check_smooth(path, self.dice.radius(), **options)

    def do_look_around(self):
        self.twin.check_visible(self.dice.cell(), self.dice.uniform(0, 4))

    def do_route(self):
        ends = self.dice.point(), self.dice.point()
        self.twin.check_route(*ends, self.dice.radius(), **self.dice.options())

    def do_chokepoints(self):
        if len(self.board.cells) < 40:
            self.twin.check_chokepoints(self.dice.cells(2), self.dice.cell())

    def do_flee(self):
        options = self.dice.options(FIELD_OPTIONS)
        self.twin.check_flight(self.dice.goals(), self.dice.cells(2), 1.2, **options)

    def do_clearance(self):
        if len(self.board.cells) < 200:
            self.twin.check_clearance()

    def do_inflate(self):
        if len(self.board.cells) < 200:
            self.twin.check_inflated(self.dice.uniform(0, 3))


def test_games_on_small_boards_match_the_oracle(gs, dice):
    for twin in dice.small_twins(gs, OPERATIONS // GAME_LENGTH):
        Game(dice, twin).play()


@pytest.mark.parametrize("terrains", [[maps.flat], maps.TERRAINS], ids=["flat", "uneven"])
def test_games_on_boards_big_enough_for_the_fast_kernels_match_the_oracle(core, dice, terrains):
    for _ in range(1 + OPERATIONS // GAME_LENGTH // 100):
        plan, terrain, rules = map(dice.choice, [maps.PLANS, terrains, maps.RULES])
        shape = dice.sample([dice.randint(55, 75), dice.randint(20, 40)], 2)
        Game(dice, dice.large_twin(core, plan, terrain, shape, **rules)).play()
