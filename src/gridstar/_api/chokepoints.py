"""`Grid.chokepoints`: states the question as one of dominators in a graph.

A new wall also bars the diagonal steps that pass it. Unless `corners` is "squeeze", nearly all of
those can be made as two orthogonal steps, so the graph leaves them out. The few that cannot are
links, as portals and the ways off a wall are.
"""

from __future__ import annotations

from gridstar._backend import model

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gridstar._model.types import Cell, Links

    # Each link by its two ends. Its flank is the one open cell that it must pass beside, or else 0.
    Flanks = dict[tuple[int, int], int]


def find_chokepoints(
    grid_map: model.GridMap, query: model.Query, starts: model.CellSet, goal: int
) -> set[Cell]:
    """Return the open cells that some start cannot reach the goal without. It needs the lock."""
    view, geometry = model.UnitView(grid_map, query), grid_map.geometry
    sources = set(starts.indices())
    if view.is_wall(goal) or not sources:
        return set()
    orthogonal = not (geometry.is_hex or geometry.rules.squeezes)
    links = _links(grid_map, view, sources, orthogonal)

    def tree_without(blocked: int) -> model.DepthFirstTree:
        departures: Links = {}
        arrivals: Links = {}
        for (a, b), flank in links.items():
            if not flank or flank != blocked:
                departures.setdefault(a, []).append(b)
                arrivals.setdefault(b, []).append(a)
        tree = model.DepthFirstTree(view, orthogonal, departures, arrivals)
        tree.grow(goal, blocked)
        return tree

    tree = tree_without(0)
    reaching = [start for start in sources if tree.has(start)]
    is_symmetric = all(
        (b, a) in pairs for pairs in (links, grid_map.fences.steps) for a, b in pairs
    )
    found = set(tree.dominators(reaching, is_symmetric))

    # A cell that a link only passes beside is no node of that walk, so it has to be tried.
    suspects = set(links.values()) - found - {0}
    suspects &= _cells_used(tree, reaching, links) if suspects else set()
    while suspects:
        flank = suspects.pop()
        tree = tree_without(flank)
        if all(map(tree.has, reaching)):
            suspects &= _cells_used(tree, reaching, links)
        else:
            found.add(flank)
    found -= {start for start in reaching if view.is_wall(start)}
    return {geometry.cell(cell) for cell in found}


def _links(
    grid_map: model.GridMap, view: model.UnitView, starts: set[int], orthogonal: bool
) -> Flanks:
    """Return the moves that the graph needs, beside the steps between open cells."""
    links: Flanks = {}
    rules, stride = grid_map.geometry.rules, grid_map.geometry.stride
    if (rules.moves, rules.corners) == (8, "cut"):
        for a, b, fenced, other in _diagonals_by_fences(grid_map.fences.steps, stride):
            is_source = a in starts or not view.is_wall(a)
            if is_source and not view.is_wall(fenced) and b in view.moves(a):
                links[a, b] = fenced if view.is_wall(other) else 0
    for start in filter(view.is_wall, starts):
        for target in view.moves(start):
            if not orthogonal or abs(target - start) in (1, stride):
                links[start, target] = 0
    for a, b, _ in grid_map.portals.moves():
        if (a in starts or not view.is_wall(a)) and not view.is_wall(b):
            links[a, b] = 0
    return links


def _diagonals_by_fences(
    fences: set[tuple[int, int]], stride: int
) -> Iterator[tuple[int, int, int, int]]:
    """Yield each diagonal step that has a fence on one of its two ways round the corner.

    It comes as its two ends, the cell on the fenced way, and the cell on the other way.
    """
    for a, b in fences:
        aside = stride if abs(b - a) == 1 else 1
        for turn in aside, -aside:
            yield a, b + turn, b, a + turn
            yield a + turn, b, a, b + turn


def _cells_used(tree: model.DepthFirstTree, starts: list[int], links: Flanks) -> set[int]:
    """Return the cells that the tree's ways from some starts pass through, or must pass beside."""
    passed, flanks = {0}, set()
    for cell in starts:
        while cell not in passed:
            passed.add(cell)
            move = cell, tree.parent_of(cell)
            flanks.add(links.get(move, 0))
            cell = move[1]
    return passed | flanks
