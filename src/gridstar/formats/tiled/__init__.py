"""Interprets a Tiled map: decides which of its layers, objects and tiles are walls."""

from __future__ import annotations

from .._source import Contents, Source
from ._layers import Layer, list_layers, listed, pick_layers
from ._nodes import Node
from ._walls import Walls
from ._xml import read_xml


def read(source: Source) -> Contents:
    """Read a `.tmx` file."""
    return interpret(read_xml(source.file, "map"), source)


def interpret(tiled_map: Node, source: Source) -> Contents:
    """Read a map that came from XML or from JSON."""
    layers = list(list_layers(Layer(tiled_map)))
    walls = Walls(tiled_map, layers, source.file.parent)
    if source.layers is not None:
        _add_chosen(walls, pick_layers(layers, source.layers), source)
    elif source.costs is None:
        _add_marked(walls, layers)
    elif tile_layers := [layer for layer in layers if layer.has_tiles]:
        _add_chosen(walls, tile_layers, source)
    else:
        raise ValueError("the map has no tile layer, so there are no tiles to give costs to")
    warning = f"{_missing(walls)}; it may mark more walls" if walls.files.missing else None
    return walls.finish(source.costs, warning)


def _add_chosen(walls: Walls, layers: list[Layer], source: Source) -> None:
    for layer in layers:
        if not layer.has_tiles:
            walls.add_objects(layer, "your choice of layer")
        elif source.costs is None:
            walls.add_every_tile(layer, "your choice of layer")
        else:
            walls.add_values(layer)


def _add_marked(walls: Walls, layers: list[Layer]) -> None:
    tiles_are_marked = False
    for layer in layers:
        if not layer.has_tiles:
            walls.add_objects(layer, layer.mark)
        elif layer.mark is None:
            tiles_are_marked |= walls.add_marked_tiles(layer)
        elif not walls.add_every_tile(layer, layer.mark):
            cause = f"{layer} is marked as walls, but no cell would be open"
            raise _unclear(cause, walls, layers, full=layer)

    # An author who marks walls by layer or by object seldom marks them in a tileset too.
    if walls.files.missing and (tiles_are_marked or walls.tile_costs or not walls.notes):
        raise _unclear(f"{_missing(walls)}; it may say which are the walls", walls, layers)
    if walls.notes:
        return
    tile_layers = [layer for layer in layers if layer.has_tiles]
    if len(tile_layers) != 1:
        count = "are several tile layers" if tile_layers else "is no tile layer"
        raise _unclear(f"nothing is marked as a wall, and there {count}", walls, layers)
    if not walls.add_every_tile(tile_layers[0], "default, as nothing is marked"):
        cause = "nothing is marked as a wall, and every cell has a tile"
        raise _unclear(cause, walls, layers, full=tile_layers[0])


def _missing(walls: Walls) -> str:
    first, *others = walls.files.missing
    return f"{first} is missing" + (f", with {len(others)} more" if others else "")


def _unclear(
    cause: str, walls: Walls, layers: list[Layer], full: Layer | None = None
) -> ValueError:
    """Return the error for a map whose walls the caller must name. A `full` layer is no use."""
    tile_layers = [layer for layer in layers if layer.has_tiles]
    names = (name for tile in walls.described[0].values() for name in tile.properties)
    found = (
        f"Tile layers: {listed(layer.name for layer in tile_layers)}. "
        f"Object layers: {listed(layer.name for layer in layers if not layer.has_tiles)}. "
        f"Tile properties: {listed(names)}."
    )
    advice = []
    if useful := [layer for layer in layers + tile_layers if layer is not full]:
        advice.append(f"the layers of walls, as in layer={useful[-1].name!r}")
    if tile_layers:
        gid = next(iter(walls.tiles(tile_layers[-1]).distinct()), 1)
        advice.append(f"costs by tile id, as in costs=lambda tile: WALL if tile == {gid} else 1")
    return ValueError(f"{cause}. {found}" + (f" Pass {', or '.join(advice)}" if advice else ""))
