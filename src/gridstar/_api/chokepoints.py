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

    Steps = set[tuple[int, int]]
    # Each link by its two ends. Its flanks are the open cells beside it that it cannot do without.
    Flanks = dict[tuple[int, int], tuple[int, ...]]


def find_chokepoints(
    grid_map: model.GridMap, query: model.Query, starts: model.CellSet, goal: int
) -> set[Cell]:
    """Return the open cells that some start cannot reach the goal without. It needs the lock."""
    view, geometry = model.UnitView(grid_map, query), grid_map.geometry
    sources = set(starts.indices())
    if view.is_wall(goal) or not sources:
        return set()
    orthogonal = not (geometry.is_hex or geometry.rules.squeezes)
    barred = {*grid_map.fences.steps, *grid_map.factors.barred_steps()}
    links = _links(grid_map, view, barred, sources, orthogonal)

    def tree_without(blocked: int) -> model.DepthFirstTree:
        departures: Links = {}
        arrivals: Links = {}
        for (a, b), flanks in links.items():
            if blocked not in flanks:
                departures.setdefault(a, []).append(b)
                arrivals.setdefault(b, []).append(a)
        tree = model.DepthFirstTree(view, orthogonal, departures, arrivals)
        tree.grow(goal, blocked)
        return tree

    tree = tree_without(0)
    reaching = [start for start in sources if tree.has(start)]
    is_symmetric = all((b, a) in pairs for pairs in (links, barred) for a, b in pairs)
    found = set(tree.dominators(reaching, is_symmetric))

    # A cell that a link only passes beside is no node of that walk, so it has to be tried.
    suspects = {flank for flanks in links.values() for flank in flanks} - found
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
    grid_map: model.GridMap, view: model.UnitView, barred: Steps, starts: set[int], orthogonal: bool
) -> Flanks:
    """Return the moves that the graph needs, beside the steps between open cells."""
    links: Flanks = {}
    rules, stride = grid_map.geometry.rules, grid_map.geometry.stride
    if rules.moves == 8 and orthogonal:
        for a, b, broken, other in _diagonals_round(barred, stride):
            # With "avoid", a diagonal needs both cells beside it, so one whole way round will do.
            if rules.corners == "avoid" and barred.isdisjoint([(a, other), (other, b)]):
                continue
            is_source = a in starts or not view.is_wall(a)
            if is_source and not view.is_wall(broken) and b in view.moves(a):
                if rules.corners == "avoid":
                    links[a, b] = broken, other
                else:
                    links[a, b] = (broken,) if view.is_wall(other) else ()
    for start in filter(view.is_wall, starts):
        for target in view.moves(start):
            if not orthogonal or abs(target - start) in (1, stride):
                links[start, target] = ()
    for a, b, _ in grid_map.portals.moves():
        if (a in starts or not view.is_wall(a)) and not view.is_wall(b):
            links[a, b] = ()
    return links


def _diagonals_round(barred: Steps, stride: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield each diagonal step that has a barred step on one of its two ways round the corner.

    It comes as its two ends, the cell on the broken way, and the cell on the other way.
    """
    turns = {1: (stride, -stride), stride: (1, -1)}  # A barred diagonal is on no way round.
    for a, b in barred:
        for turn in turns.get(abs(b - a), ()):
            yield a, b + turn, b, a + turn
            yield a + turn, b, a, b + turn


def _cells_used(tree: model.DepthFirstTree, starts: list[int], links: Flanks) -> set[int]:
    """Return the cells that the tree's ways from some starts pass through, or must pass beside."""
    passed = {0}
    flanks: set[int] = set()
    for cell in starts:
        while cell not in passed:
            passed.add(cell)
            move = cell, tree.parent_of(cell)
            flanks.update(links.get(move, ()))
            cell = move[1]
    return passed | flanks
