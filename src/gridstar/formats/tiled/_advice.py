"""Writes the error for an unclear map. Each call that it suggests has been tried on the map."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._source import Source
from ._layers import quote_names
from ._marks import Weight, words_in
from ._nodes import Node
from ._rules import Doubt, UnclearError, find_walls
from ._walls import WallFinder, Walls

_LIKELY_WALLS = {
    *("block", "building", "cliff", "fence", "furniture", "house", "mountain"),
    *("platform", "rock", "tree", "unwalkable", "water"),
}
_ARGUMENT_PATTERNS = "layer=[NAMES]", "costs=lambda tile: WALL if tile in {IDS} else 1"
_FLAG_PATTERNS = "--layer NAME", "--cost ID=wall --other-cost 1"
_MAX_TILE_IDS = 200  # A longer list is of no use in a message.


class _Advice(NamedTuple):
    """Arguments for `load`, what they are for and, if it is known, the walls they have to give."""

    purpose: str
    layers: Sequence[str] = ()
    wall_tiles: Sequence[int] = ()
    shapes: bool | None = None
    expected: Walls | None = None

    def as_arguments(self) -> str:
        parts = [] if self.shapes is None else [f"shapes={self.shapes}"]
        if self.layers:
            parts.append(f"layer={self.layers[0] if len(self.layers) == 1 else self.layers!r}")
        if self.wall_tiles:
            ids = ", ".join(map(str, self.wall_tiles))
            parts.append(f"costs=lambda tile: WALL if tile in {{{ids}}} else 1")
        return ", ".join(parts)

    def as_flags(self) -> str:
        parts = [] if self.shapes is None else ["--shapes" if self.shapes else "--no-shapes"]
        parts += [f"--layer={shlex.quote(name)}" for name in self.layers]
        if self.wall_tiles:
            parts += [*(f"--cost {gid}=wall" for gid in self.wall_tiles), "--other-cost 1"]
        return " ".join(parts)


def explain(error: UnclearError, tiled_map: Node, source: Source) -> str:
    """Return the cause, what the map holds, and the calls that would load it."""
    finder = error.finder
    properties = (name for tile in finder.tilesets.by_id.values() for name in tile.properties)
    object_layers = (layer.name for layer in finder.layers if not layer.has_tiles)
    sentences = [
        str(error),
        f"Tile layers: {quote_names(layer.name for layer in finder.tile_layers)}",
        f"Object layers: {quote_names(object_layers)}",
        f"Tile properties: {quote_names(properties)}",
    ]
    format_call = _Advice.as_flags if source.from_command_line else _Advice.as_arguments
    calls: dict[str, str] = {}
    for advice in _candidates(finder, error.doubt):
        if advice.purpose not in calls and (walls := _try(advice, tiled_map, source)) is not None:
            count = len(walls.cells) - walls.cells.count(0)
            calls[advice.purpose] = (
                f"{advice.purpose} ({count:,} blocked), pass {format_call(advice)}"
            )
    sentences += calls.values()
    if error.doubt is Doubt.WALL_WORD:
        sentences.append("In Tiled, you can rename the art, or give real walls a true 'collides'")
    if not calls:
        layer, costs = _FLAG_PATTERNS if source.from_command_line else _ARGUMENT_PATTERNS
        if len(finder.layers) > 1:
            sentences.append(f"Name the layers of walls with {layer}")
        if finder.tile_layers:
            sentences.append(f"Walls can be chosen by global tile id, with {costs}")
    return ". ".join(sentences)


def _candidates(finder: WallFinder, doubt: Doubt | None) -> Iterator[_Advice]:
    if doubt is Doubt.WALL_WORD:
        readings = {
            "If it is art": [Weight.CLEAR],
            "If all are walls": [Weight.CLEAR, Weight.WALL_WORD],
        }
        for purpose, weights in readings.items():
            yield from _calls_for(purpose, finder, *weights, Weight.SHAPES)
            if finder.found(Weight.SHAPES):
                yield from _calls_for(f"{purpose} and shapes do not count", finder, *weights)
        return
    likely = [
        layer.name
        for layer in finder.layers
        if words_in(layer.name) & _LIKELY_WALLS and not layer.has_no_walls
    ]
    yield _Advice("To go by the names of the layers", list(dict.fromkeys(likely)))
    if doubt is Doubt.SHAPES:
        yield _Advice("If the tiles with shapes are the walls", shapes=True)
        yield _Advice("If every tile is a wall", shapes=False)
    elif doubt is Doubt.FLOOR:
        (layer,) = finder.tile_layers
        if floor := finder.open_tiles(layer):
            others = sorted(finder.tiles(layer).distinct() - floor)
            yield _Advice("If the unmarked tiles are the walls", wall_tiles=others)
        yield _Advice("If the cells with no tile are the walls", wall_tiles=[0])
    elif doubt is Doubt.NO_WALLS:
        yield from _calls_for("If the map has no walls", finder, *Weight)


def _calls_for(purpose: str, finder: WallFinder, *weights: Weight) -> Iterator[_Advice]:
    """Yield calls that may give just the walls of some weights: by layer, or else by tile id."""
    findings, walls = finder.found(*weights), finder.walls(*weights)
    names = list(dict.fromkeys(finding.layer.name for finding in findings))
    yield _Advice(purpose, names, expected=walls)
    ids = {gid for finding in findings for gid in finder.tiles_of(finding)}
    yield _Advice(purpose, names, sorted(ids), expected=walls)


def _try(advice: _Advice, tiled_map: Node, source: Source) -> Walls | None:
    """Return the walls that a call gives, or None if the call is no good."""
    if not advice.as_arguments() or len(advice.wall_tiles) > _MAX_TILE_IDS:
        return None
    try:
        finder = find_walls(
            tiled_map, source.file.parent, advice.layers, bool(advice.wall_tiles), advice.shapes
        )
    except ValueError:
        return None
    finder.block_values(set(advice.wall_tiles))
    walls = finder.walls()
    is_good = bool(walls) if advice.expected is None else walls == advice.expected
    return walls if is_good and not walls.is_full else None
