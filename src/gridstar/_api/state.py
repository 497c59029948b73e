"""A map as plain values, for pickles and copies.

The values do not depend on the back end, the machine or the padding. To change them, raise
`FORMAT` and convert the older formats in `upgraded`: stored grids must keep opening.
"""

from __future__ import annotations

from array import array

from gridstar._backend import model
from gridstar._model.checks import as_amount, as_whole, check_size, short_repr
from gridstar._model.portable import from_bytes, to_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.map.move_rules import MoveRules

FORMAT = 3

_NEVER_OPEN = 3  # In format 1, a wall that had never had a cost.


def map_state(grid_map: model.GridMap) -> dict[str, Any]:
    """Return all that a map holds, apart from its rules and baseline."""
    geometry, cell = grid_map.geometry, grid_map.geometry.cell
    costs = _unpadded(geometry, grid_map.costs) if grid_map.cost_mask else [grid_map.costs[0]]
    return {
        "size": (geometry.width, geometry.height),
        "version": grid_map.log.version,
        "walls": _unpadded(geometry, grid_map.walls),
        "costs": to_bytes(array("d", costs)),  # One cost, or one for each cell.
        "fences": [(cell(a), cell(b)) for a, b in sorted(grid_map.fences.steps)],
        "portals": [(cell(a), cell(b), cost) for a, b, cost in grid_map.portals.moves()],
        "factors": to_bytes(grid_map.factors.records()),
    }


def _unpadded(geometry: model.Geometry, items: bytearray | array[float]) -> bytes:
    view = memoryview(items)
    return b"".join([view[first : first + geometry.width] for first in geometry.row_starts()])


def restore_map(state: dict[str, Any], rules: MoveRules, transposed: bool) -> model.GridMap:
    """Return the map that a state describes. The core trusts a map, so all is checked."""
    width, height = (as_whole(side, "a side") for side in state["size"])
    check_size(width, height)
    walls, costs = state["walls"], from_bytes("d", state["costs"])
    if len(walls) != width * height or len(costs) not in (1, len(walls)):
        raise ValueError("its cells do not match its size")
    if walls.translate(None, b"\0\1"):
        raise ValueError("a cell is neither open nor a wall")

    geometry = model.Geometry(width, height, rules, transposed)
    grid_map = model.GridMap(geometry)
    grid_map.costs[0] = costs[0]
    if len(costs) > 1:
        grid_map.spread_costs()
    padded_walls, padded_costs = memoryview(grid_map.walls), memoryview(grid_map.costs)
    for first, stored in zip(geometry.row_starts(), range(0, len(walls), width), strict=True):
        padded_walls[first : first + width] = walls[stored : stored + width]
        if grid_map.cost_mask:
            padded_costs[first : first + width] = costs[stored : stored + width]
    if not grid_map.costs_are_valid():
        raise ValueError("a cost is out of range")

    for a, b in state["fences"]:
        grid_map.add_fence(geometry.index(a, "a fence"), geometry.index(b, "a fence"), True)
    for a, b, cost in state["portals"]:
        ends = geometry.index(a, "a portal"), geometry.index(b, "a portal")
        grid_map.add_portal(*ends, as_amount(cost, "a portal's cost"), True)
    grid_map.factors.read_records(from_bytes("d", state["factors"]))
    grid_map.set_version(int(as_amount(state["version"], "version", most=2**53)))
    return grid_map


def restore_baseline(state: dict[str, Any], grid_map: model.GridMap) -> model.GridMap:
    """Return the baseline that a state describes, which no move of the map may undercut."""
    geometry = grid_map.geometry
    baseline = restore_map(state, geometry.rules, geometry.transposed)
    size = baseline.geometry.width, baseline.geometry.height
    if size != (geometry.width, geometry.height) or grid_map.undercuts(baseline):
        raise ValueError("it was prepared for another map")
    return baseline


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """Return a grid's state in the current format."""
    if state["format"] == 1:
        baseline = state["baseline"]
        state = {
            "format": 2,
            "rules": state["layout"],
            "indexing": "xy",
            "world": state["world"],
            "map": _map_from_format_1(state["board"]),
            "baseline": None if baseline is None else _map_from_format_1(baseline),
            "attributes": state["attributes"],
        }
    if state["format"] == 2:
        maps = {key: state[key] and {**state[key], "factors": b""} for key in ("map", "baseline")}
        state = {**state, **maps, "format": 3}
    if state["format"] != FORMAT:
        raise ValueError(f"format {short_repr(state['format'])} needs a newer gridstar")
    return state


def _map_from_format_1(state: dict[str, Any]) -> dict[str, Any]:
    """Give each wall that never had a cost the one that a new grid would open it at."""
    walls, costs = state["walls"], from_bytes("d", state["costs"])
    if len(costs) > 1:
        had = [cost for wall, cost in zip(walls, costs, strict=True) if wall != _NEVER_OPEN]
        opened = min(max(1.0, min(had)), max(had)) if had else 1.0
        cells = zip(walls, costs, strict=True)
        costs = array("d", [opened if wall == _NEVER_OPEN else cost for wall, cost in cells])
    return {**state, "walls": walls.replace(bytes([_NEVER_OPEN]), b"\1"), "costs": to_bytes(costs)}
