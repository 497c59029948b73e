"""Seeded generators of maps. A plan is rows of 0 (open) and 1 (wall); a terrain gives it costs."""

import math

from oracle import HEXES, STRAIGHT, WALL, cells_of

SQUARE_RULES = [
    {"moves": 4},
    *(
        {"moves": 8, "corners": corners, "diagonal_cost": diagonal_cost}
        for corners in ("avoid", "cut", "squeeze")
        for diagonal_cost in (1, math.sqrt(2), 2)
    ),
    {"moves": 8, "diagonal_cost": 1.5},
]
HEX_RULES = [{"moves": layout} for layout in HEXES]
RULES = SQUARE_RULES + HEX_RULES
MAIN_RULES = [
    {"moves": 4},
    {"moves": 8},
    {"moves": 8, "corners": "cut", "diagonal_cost": 1},
    {"moves": 8, "corners": "squeeze", "diagonal_cost": 1.9},
    {"moves": "odd-r"},
    {"moves": "even-q"},
]


def label(value):
    """A short test id for a set of options or a generator."""
    if isinstance(value, dict):
        return "-".join(f"{v:.2f}" if isinstance(v, float) else str(v) for v in value.values())
    return getattr(value, "__name__", None)


def filled(width, height, value=0):
    return [[value] * width for _ in range(height)]


def paint(rows, where, value):
    """Set a cell or rectangle, as far as it is on the map."""
    for x, y in cells_of(where):
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]):
            rows[y][x] = value


def noise(rng, width, height, density=0.25):
    return [[int(rng.random() < density) for _ in range(width)] for _ in range(height)]


def specks(rng, width, height):
    return noise(rng, width, height, density=0.01)


def boxes(rng, width, height):
    plan = filled(width, height)
    for _ in range(1 + width * height // 250):
        corner = rng.randrange(width), rng.randrange(height)
        paint(plan, (*corner, rng.randint(1, 12), rng.randint(1, 12)), 1)
    return plan


def rooms(rng, width, height, side=14):
    """Square rooms, with a door in most walls."""
    plan = [[int(not (x % side and y % side)) for x in range(width)] for y in range(height)]
    for y in range(0, height, side):
        for x in range(0, width, side):
            for door in (x + rng.randrange(1, side), y), (x, y + rng.randrange(1, side)):
                paint(plan, door, int(rng.random() < 0.2))
    return plan


def slashes(rng, width, height):
    """Thin diagonal walls, which only the laxest corner rule can cross."""
    plan = filled(width, height)
    for _ in range(1 + width * height // 600):
        x, y, slope = rng.randrange(width), rng.randrange(height), rng.choice([-1, 1])
        for along in range(rng.randint(2, 30)):
            paint(plan, (x + along, y + along * slope), 1)
    return plan


def maze(rng, width, height, corridor=1):
    """A maze with one route between any two places; (0, 0) is open."""
    plan = filled(width, height, 1)
    paint(plan, (0, 0, corridor, corridor), 0)
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        around = [(x + dx * (corridor + 1), y + dy * (corridor + 1)) for dx, dy in STRAIGHT]
        fresh = [(i, j) for i, j in around if 0 <= i < width and 0 <= j < height and plan[j][i]]
        if fresh:
            i, j = rng.choice(fresh)
            paint(plan, (min(x, i), min(y, j), abs(x - i) + corridor, abs(y - j) + corridor), 0)
            trail.append((i, j))
        else:
            trail.pop()
    return plan


def halls(rng, width, height):
    return maze(rng, width, height, corridor=6)


def serpentine(width, height):
    """One corridor from (0, 0) that runs the length of every other row."""
    plan = [[y % 2] * width for y in range(height)]
    for y in range(1, height, 2):
        plan[y][-1 if y % 4 == 1 else 0] = 0
    return plan


PLANS = [specks, boxes, rooms, slashes, halls, maze, noise]


def flat(rng, x, y):
    return 1


def flat_fraction(rng, x, y):
    return 0.3


def hills(rng, x, y):
    return 5 + 2 * math.sin(x / 5 + math.cos(y / 7)) + 2 * math.sin(y / 4)


def bands(rng, x, y):
    return (1, 1, 1, 1, 2, 3, 5, 9, 9)[int(hills(rng, x, y)) - 1]


def few_costs(rng, x, y):
    return rng.choice([1, 1, 2, 3, 5])


def many_costs(rng, x, y):
    return rng.randint(1, 300)


def nearly_flat(rng, x, y):
    return 1 + 1e-6 * rng.random()


def rare_swamps(rng, x, y):
    return 1e6 + 7 if rng.random() < 0.1 else 1


def vast_range(rng, x, y):
    return 10 ** rng.uniform(-3, 12)


UNEVEN_TERRAINS = [hills, bands, few_costs, many_costs, nearly_flat, rare_swamps, vast_range]
TERRAINS = [flat, flat_fraction, *UNEVEN_TERRAINS]


def priced(rng, plan, terrain=flat):
    return [
        [WALL if wall else terrain(rng, x, y) for x, wall in enumerate(row)]
        for y, row in enumerate(plan)
    ]


def small_map(rng, longest=12):
    """Rows of costs, in any shape from a single cell up."""
    width, height = rng.randint(1, longest), rng.randint(1, longest)
    plan = noise(rng, width, height, density=rng.choice([0, 0.05, 0.15, 0.3, 0.45]))
    return priced(rng, plan, flat if rng.random() < 0.3 else rng.choice(TERRAINS))
