"""Decides which of the evidence in a map makes walls, and refuses a map that is unclear."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from ._layers import Layer, pick_layers, quote_names
from ._marks import WALKABLE_WORDS, Mark, Weight, words_in
from ._nodes import Node
from ._walls import WallFinder

_FLOOR_WORDS = {"floor", "ground", "background", *WALKABLE_WORDS}
_CHOSEN = Mark(Weight.CLEAR, True, "your choice of layer")
_ONLY_LAYER = Mark(Weight.CLEAR, True, "default, as nothing is marked")


class Doubt(Enum):
    """The kinds of unclear map that each get their own advice."""

    WALL_WORD = auto()
    SHAPES = auto()
    NO_WALLS = auto()
    FLOOR = auto()


class UnclearError(ValueError):
    """The caller has to say where the walls are. `finder` holds what was found."""

    def __init__(self, cause: str, finder: WallFinder, doubt: Doubt | None = None) -> None:
        super().__init__(cause)
        self.finder, self.doubt = finder, doubt


def find_walls(
    tiled_map: Node, folder: Path, names: Sequence[str] | None, has_costs: bool, shapes: bool | None
) -> WallFinder:
    """Find a map's walls, given the `layer`, `costs` and `shapes` of the call to `load`."""
    finder = WallFinder(tiled_map, folder, use_shapes=shapes is not False)
    if not (names or has_costs):
        _add_marked(finder, shapes)
    elif shapes:
        raise ValueError("shapes cannot be used with a choice of layers or costs, which replace it")
    elif names:
        _add_chosen(finder, pick_layers(finder.layers, names), has_costs)
    elif finder.tile_layers:
        _add_chosen(finder, finder.tile_layers, has_costs)
    else:
        raise ValueError("the map has no tile layer, so there are no tiles to give costs to")
    return finder


def _add_chosen(finder: WallFinder, layers: list[Layer], has_costs: bool) -> None:
    for layer in layers:
        if not layer.has_tiles:
            finder.add_objects(layer, _CHOSEN)
        elif has_costs:
            finder.add_values(layer)
        else:
            finder.add_every_tile(layer, _CHOSEN)
    if finder.walls().is_full:
        names = quote_names(layer.name for layer in layers)
        raise UnclearError(f"with {names} as walls, no cell would be open", finder)


def _add_marked(finder: WallFinder, shapes: bool | None) -> None:
    full_layer = None
    for layer in finder.layers:
        mark = layer.mark if layer.mark and layer.mark.blocks else None
        if layer.has_tiles:
            if mark and finder.add_every_tile(layer, mark):
                full_layer = layer
            # Marks on the tiles of a layer called "Walls" may confirm that it is not mere art.
            if not layer.is_clearly_walls:
                finder.add_marked_tiles(layer, is_all_walls=mark is not None)
        elif not layer.has_no_walls:
            finder.add_objects(layer, mark)

    # An author who marks walls by layer or by object seldom marks them in a tileset too.
    if finder.files.missing and (finder.uses_tileset_marks or not finder.findings):
        raise UnclearError(f"{finder.files.describe_missing()}; it may mark the walls", finder)
    if _wall_word_is_in_doubt(finder):
        cause = (
            f"walls are marked in {_marked_in(finder, Weight.CLEAR)}, and the word 'wall', "
            f"which may name mere art, would add more in {_marked_in(finder, Weight.WALL_WORD)}"
        )
        raise UnclearError(cause, finder, Doubt.WALL_WORD)
    if full_layer:
        raise UnclearError(f"{full_layer} is marked as walls, but no cell would be open", finder)
    if shapes is None and _only_shapes_make_walls(finder):
        cause = (
            f"only the collision shapes of tiles, in {_marked_in(finder, Weight.SHAPES)}, "
            f"suggest walls, and they may be the hit boxes of things such as coins"
        )
        raise UnclearError(cause, finder, Doubt.SHAPES)
    if finder.findings and len(finder.layers) > 1 and not finder.walls():
        cause = f"the marks in {_marked_in(finder, *Weight)} make no wall at all"
        raise UnclearError(cause, finder, Doubt.NO_WALLS)
    if not (finder.findings or finder.tile_costs):
        _add_only_layer(finder)


def _wall_word_is_in_doubt(finder: WallFinder) -> bool:
    findings = finder.found(Weight.WALL_WORD)
    # An author who calls the objects of a collision layer "wall" uses the word for real walls.
    if not findings or any(finding.layer.is_clearly_walls for finding in findings):
        return False
    adds_walls = finder.walls() != finder.walls(Weight.CLEAR, Weight.SHAPES)
    return adds_walls and bool(finder.walls(Weight.CLEAR))


def _only_shapes_make_walls(finder: WallFinder) -> bool:
    has_shapes = finder.found(Weight.SHAPES) and finder.walls(Weight.SHAPES)
    return bool(has_shapes) and not finder.walls(Weight.CLEAR, Weight.WALL_WORD)


def _add_only_layer(finder: WallFinder) -> None:
    """Take the tiles of an unmarked map as its walls, unless they seem to be the floor."""
    unmarked = "nothing is marked as a wall, and"
    if len(finder.tile_layers) != 1:
        count = "are several tile layers" if finder.tile_layers else "is no tile layer"
        raise UnclearError(f"{unmarked} there {count}", finder)
    (layer,) = finder.tile_layers
    if layer.has_no_walls and len(finder.layers) == 1:
        return
    has_open_tiles = finder.open_tiles(layer)
    if finder.add_every_tile(layer, _ONLY_LAYER) and not has_open_tiles:
        raise UnclearError(f"{unmarked} every cell has a tile", finder)
    if has_open_tiles or layer.has_no_walls or words_in(layer.name) & _FLOOR_WORDS:
        raise UnclearError(f"{unmarked} {layer} seems to hold the floor", finder, Doubt.FLOOR)


def _marked_in(finder: WallFinder, *weights: Weight) -> str:
    return quote_names(finding.layer.name for finding in finder.found(*weights))
