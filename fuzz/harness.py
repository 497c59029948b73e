"""Feeds one file reader, or the unpickling of a grid, with inputs that libFuzzer evolves.

    python fuzz/harness.py TARGET FOLDER [libFuzzer's options, or an input to replay]

Each input must give a `ValueError`, or a grid that answers queries and agrees with itself.
"""

import math
import sys
import warnings
from functools import partial
from pathlib import Path

import atheris
from seeds import LINKED, SEEDS, linking_map

with atheris.instrument_imports(include=["gridstar", "yaml"]):
    import gridstar
    from gridstar.formats import _readers, image, json_map, movingai, ros, table, text  # noqa: F401

# A few bytes can describe a huge and valid map, on which the fuzzer would spend all of its time.
gridstar._model.checks.MAX_CELLS = 2**12
gridstar.formats.tiled._budget._STEPS = 2**14
warnings.filterwarnings("ignore", module="PIL")
warnings.filterwarnings("ignore", message=".* is missing")

ODD_VALUES = [None, -1, 2**31, 2**70, 10**400, 5e-324, 1e30, math.inf, math.nan, "", b"", (), {}]
COSTS = [1, 2, 0.5, 7.25, 1e-9, 1e30, gridstar.WALL]


def query(grid):
    """Search a grid in ways that use different kernels, before and after an edit."""
    start, goal = (0, 0), (grid.width - 1, grid.height - 1)
    for _ in range(2):
        path, route = grid.path(start, goal), grid.field([goal]).path(start)
        assert (path is not None) == grid.connected(start, goal)
        if path and start != goal:
            assert grid.is_walkable(path)
            assert math.isclose(path.cost, route.cost, rel_tol=1e-9), (path, route)
        grid.path(goal, start, partial=True, turn_cost=1).waypoints()
        grid.unblock(goal)
    grid.render(path)


def read_file(file, data):
    file.write_bytes(data)
    if file.suffix[1:] in LINKED:  # A tileset or a template is read only for a map that names it.
        text, file = linking_map(file.name), file.with_name("linking.tmj")
        file.write_text(text)
    for costs in None, lambda value: 1 + len(str(value)) % 3:
        try:
            grid = gridstar.load(file, costs)
        except ValueError:
            continue
        except OSError:
            if file.suffix == ".scen":  # It names a map, which need not exist.
                continue
            raise
        query(grid)


@atheris.instrument_func
def any_grid(choices):
    """Return a valid grid, which may have terrain, fences, portals and prepared tables."""
    pick, between = choices.PickValueInList, choices.ConsumeIntInRange
    width, height = between(2, 9), between(1, 9)
    grid = gridstar.Grid(
        [bytes(width)] * height,
        moves=pick([4, 8, "odd-r", "even-q"]),
        corners=pick(["avoid", "cut", "squeeze"]),
    )
    for _ in range(between(0, 8)):
        x, y = between(1, width - 1), between(0, height - 1)
        edits = [
            partial(grid.set_cost, (x, y), pick(COSTS)),
            partial(grid.add_fence, (x, y), (x - 1, y), choices.ConsumeBool()),
            partial(grid.add_portal, (0, 0), (x, y), between(0, 3), choices.ConsumeBool()),
            grid.prepare,
        ]
        pick(edits)()
    return grid


@atheris.instrument_func
def damage(value, choices):
    """Return a copy of some nested state in which one part is changed."""
    if not choices.ConsumeIntInRange(0, 7):
        return choices.PickValueInList(ODD_VALUES)
    if value and isinstance(value, dict):
        key = choices.PickValueInList(list(value))
        return {**value, key: damage(value[key], choices)}
    if value and isinstance(value, bytes | list | tuple):
        at = choices.ConsumeIntInRange(0, len(value) - 1)
        if isinstance(value, bytes):
            return value[:at] + choices.ConsumeBytes(1) + value[at + 1 :]
        copies = choices.PickValueInList([1, 1, 0, 2])
        return (*value[:at], *[damage(value[at], choices)] * copies, *value[at + 1 :])
    return choices.ConsumeFloat() if isinstance(value, float) else choices.ConsumeInt(1)


def restore_state(data):
    """Damage a grid's state and not its pickle, since a pickle may run any code by design."""
    choices = atheris.FuzzedDataProvider(data)
    state = any_grid(choices).__getstate__()
    for _ in range(choices.ConsumeIntInRange(1, 3)):
        state = damage(state, choices)
    grid = gridstar.Grid.__new__(gridstar.Grid)
    try:
        grid.__setstate__(state)
    except ValueError:
        return
    query(grid)


def main():
    program, target, name, *options = sys.argv
    folder = Path(name)
    corpus = folder / target
    corpus.mkdir(parents=True, exist_ok=True)
    if target == "state":
        test, seeds = restore_state, [bytes(range(step, 256, step)) for step in (1, 3, 7)]
    else:
        test, seeds = partial(read_file, folder / f"input.{target}"), SEEDS[target]
    for index, seed in enumerate(seeds):
        (corpus / f"seed-{index}").write_bytes(seed)
    for suffix in "map", "png", *LINKED:  # Other files name these.
        (folder / f"seed.{suffix}").write_bytes(SEEDS[suffix][0])

    replaying = any(not option.startswith("-") for option in options)
    arguments = [program, f"-artifact_prefix={corpus}-", *options]
    atheris.Setup(arguments if replaying else [*arguments, str(corpus)], test)
    atheris.Fuzz()


main()
