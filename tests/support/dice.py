"""Random cells, edits and options that suit a board."""

import random

import maps
from oracle import DIAGONAL, STRAIGHT, WALL
from twin import Twin

COSTS = [1, 1, 1, 0.25, 2, 3.5, 9, 1e6 + 7, WALL]
PORTAL_COSTS = [0, 0, 0.5, 1, 4, 30]
FACTORS = [1, 1, 0.1, 0.5, 1.3, 4, 1e5, WALL, WALL, WALL]
TURN_COSTS = [0.001, 0.5, 3, 40]

CELL_EDITS = ["block", "block", "unblock", "unblock", "set_cost", "set_costs"]
FENCE_EDITS = ["add_fence", "add_fence", "remove_fence"]
PORTAL_EDITS = ["add_portal", "add_portal", "remove_portal"]
FACTOR_EDITS = ["set_step_factor"] * 7 + ["set_slopes"]
EDITS = 2 * (CELL_EDITS + FENCE_EDITS + PORTAL_EDITS) + FACTOR_EDITS

SIGHT_OPTIONS = ["size", "avoid"]
REACH_OPTIONS = [*SIGHT_OPTIONS, "extra_cost", "stop_at", "pass_only"]
FIELD_OPTIONS = [*SIGHT_OPTIONS, "extra_cost", "max_cost", "within"]
PATH_OPTIONS = [*FIELD_OPTIONS, "stop_at", "in_sight", "partial", "turn_cost", "straight"]
PATH_OPTIONS += ["pass_only"]


class Dice(random.Random):
    """A seeded generator. The methods that need a board use that of the last twin made."""

    def twin(self, gs, rows, **rules):
        twin = Twin(gs, rows, **rules)
        self.board = twin.board
        return twin

    def small_twins(self, gs, count, rules=maps.RULES, edits=()):
        """Small boards under each of the rules in turn, after some edits of these kinds."""
        for index in range(count):
            twin = self.twin(gs, maps.small_map(self), **rules[index % len(rules)])
            for _ in range(self.randint(1, 4 + len(self.board.cells) // 3) if edits else 0):
                twin.edit(*self.edit(edits))
            yield twin

    def large_twin(self, gs, plan, terrain=maps.flat, shape=(75, 62), **rules):
        return self.twin(gs, maps.priced(self, plan(self, *shape), terrain), **rules)

    def cell(self):
        """Any cell, though seldom a wall."""
        first, second = self.choices(self.board.cells, k=2)
        return second if first in self.board.walls else first

    def cells(self, count):
        return [self.cell() for _ in range(count)]

    def point(self):
        """A world position in some cell, and often its centre."""
        centre, spread = self.board.centre(self.cell()), self.choice([0, 1, 1])
        spread *= 0.33 if self.board.is_hex else 0.499
        pitch = self.board.pitch
        return tuple(centre[i] + pitch[i] * self.uniform(-spread, spread) for i in (0, 1))

    def radius(self):
        """That of a disc in the world, which is wider than a cell only if the board allows it."""
        shares = [0, 0.1, 0.375, 0.43] if self.board.is_hex else [0, 0.1, 0.375, 0.5]
        return min(self.board.pitch) * self.choice(shares + [0.7, 1, 1.4] * self.board.allows_size)

    def pairs(self, count):
        return [(self.cell(), self.cell()) for _ in range(count)]

    def crowd(self):
        return self.cells(self.randint(0, min(60, 1 + len(self.board.cells) // 8)))

    def goals(self):
        return self.cells(self.choice([0, 1, 1, 2, 3, 9, 20]))

    def valued_goals(self):
        return {goal: self.choice([0, 1, 6, -4, self.uniform(-9, 9)]) for goal in self.goals()}

    def where(self):
        x, y = self.choice(self.board.cells)
        if self.random() < 0.7:
            return x, y
        return x - 1, y - 1, *(self.randint(1, self.choice([3, 70])) for _ in range(2))

    def direction(self):
        return self.choice(STRAIGHT + DIAGONAL * (self.board.moves != 4))

    def rows_of(self, values):
        return [self.choices(values, k=self.board.width) for _ in range(self.board.height)]

    def slopes(self):
        """Some options of `set_slopes`."""
        options = {
            "uphill": 2.5,
            "downhill": self.choice([-0.3, 1]),
            "max_rise": 2,
            "max_drop": 1.5,
        }
        return {name: value for name, value in options.items() if self.random() < 0.5}

    def edit(self, kinds=EDITS):
        """The name of a method that edits, and its arguments."""
        method, a, one_way = self.choice(kinds), self.cell(), self.random() < 0.4
        if method in FENCE_EDITS + PORTAL_EDITS and len(self.board.cells) == 1:
            method = "unblock"
        if method in ("block", "unblock"):
            return method, self.where()
        if method == "set_cost":
            return method, self.where(), self.choice(COSTS)
        if method == "set_step_factor":
            where = None if self.random() < 0.1 else self.where()
            factor = self.rows_of(FACTORS) if self.random() < 0.2 else self.choice(FACTORS)
            return method, where, self.direction(), factor
        if method == "set_slopes":
            return method, self.rows_of(self.choice([[3], [0, 0, 1], [-1, 0.3, 2]])), self.slopes()
        if method == "set_costs":
            width, height, costs = self.randint(1, 5), self.randint(1, 5), self.sample(COSTS, 2)
            rows = [self.choices(costs, k=width) for _ in range(height)]
            return method, rows, (a[0] - 2, a[1] - 2)
        if method in FENCE_EDITS:
            links, b, details = self.board.fences, self.choice(self.board.beside(a)), [one_way]
        else:
            links, details = self.board.portals, [self.choice(PORTAL_COSTS), one_way]
            b = self.choice([cell for cell in self.sample(self.board.cells, 2) if cell != a])
        if links and self.random() < (0.1 if method.startswith("add") else 0.8):
            a, b = self.sample(self.choice(sorted(links)), 2)
        return (method, a, b, *details) if method.startswith("add") else (method, a, b)

    def option(self, name):
        if name == "size":
            return self.choice([2, 2, 3]) if self.board.allows_size else 1
        if name in ("straight", "in_sight"):
            return True
        if name in ("avoid", "stop_at"):
            return self.crowd()
        if name == "pass_only":
            return self.cells(self.randint(0, min(900, len(self.board.cells))))
        if name == "extra_cost":
            return {cell: self.choice([0, 0.5, 2, 25, WALL]) for cell in self.crowd()}
        if name == "max_cost":
            span = self.board.width + self.board.height
            return self.choice([self.randint(0, span), self.uniform(0, 4 * span)])
        return self.choice({"within": [1, 2, 5], "partial": [True], "turn_cost": TURN_COSTS}[name])

    def options(self, names=PATH_OPTIONS):
        """Some of these options, often none."""
        share = self.choice([0, 0.2, 0.5])
        return {name: self.option(name) for name in names if self.random() < share}
