"""Names all that sets a query apart from a path with no options over plain squares.

It looks at every attribute of the query and the map. So a new option or a new part of the map is a
feature without being listed here, and turns off each short cut that does not declare it.
"""

from __future__ import annotations

from itertools import compress

from gridstar._model.input.query import Query

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.map.grid_map import GridMap

# Every map has these. Whether its costs differ is given apart, as edits can make them equal again.
_BASIC_PARTS = {"geometry", "walls", "costs", "cost_mask", "log", "baseline"}


def features(grid_map: GridMap, query: Query, goal_count: int, has_terrain: bool) -> set[str]:
    """Return the names of the options that are not at their defaults, and of the map's parts."""
    rules, defaults = grid_map.geometry.rules, vars(Query(grid_map.geometry))
    options = [name for name, value in vars(query).items() if value != defaults.get(name)]
    parts = vars(grid_map) | {
        "fences": grid_map.fences.steps,
        "portals": grid_map.portals.departures,
        "factors": grid_map.factors.mask,
        "terrain": has_terrain,
        "hexes": rules.is_hex,
        "cut corners": rules.moves == 8 and rules.corners != "avoid",
        "several goals": goal_count > 1,
    }
    return {*options, *compress(parts, parts.values())} - _BASIC_PARTS
