"""Gathers walls and costs from the layers of a map."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gridstar._model.checks import WALL, as_cost

from .._cells import cost_function
from .._source import Contents, Step, prefix_errors
from ._budget import Budget
from ._layers import Layer, find_span, list_layers, read_tiles
from ._marks import HAS_SHAPES, Mark, Weight
from ._nodes import Node, children
from ._objects import Objects, object_error
from ._projection import Projection
from ._raster import Raster
from ._shapes import Pen
from ._tile_ids import NOT_A_TILE, Mask, Stack, TileIds, count_selected, to_cells, to_mask
from ._tilesets import Files, Tile, Tilesets

if TYPE_CHECKING:
    from gridstar._model.types import Costs


@dataclass(frozen=True)
class Walls:
    """A byte for each cell, 255 for a wall and otherwise 0, and the fences between open cells."""

    cells: bytes
    fences: list[Step]

    def __bool__(self) -> bool:
        return bool(self.fences or 255 in self.cells)

    @property
    def is_full(self) -> bool:
        """Whether every cell is a wall."""
        return 0 not in self.cells


class Finding(NamedTuple):
    """A mark that applies in a layer: to the tiles with some ids, or else to the whole layer."""

    layer: Layer
    weight: Weight
    gids: Set[int] | None = None


class WallFinder:
    """Collects walls, separately for each weight of mark. Add layers from the bottom up.

    Attributes:
        findings: The marks that were applied, whether or not they made a wall.
        tile_costs: The `cost` properties by tile id, once a layer has used one.
        uses_tileset_marks: Whether a tile layer relies on its tilesets for walls or costs.
    """

    def __init__(self, tiled_map: Node, folder: Path, *, use_shapes: bool) -> None:
        self.layers = list(list_layers(Layer(tiled_map)))
        self.tile_layers = [layer for layer in self.layers if layer.has_tiles]
        self._map, self._span = tiled_map, find_span(tiled_map, self.tile_layers)
        self._count = self._span.width * self._span.height
        self._projection = Projection(tiled_map, self._span)
        self._budget = Budget(self._count)
        self.files = Files(self._budget)
        self.tilesets = Tilesets(children(tiled_map, "tilesets"), folder, self.files)
        self._objects = Objects(self.tilesets, folder, self.files, use_shapes)
        self._use_shapes = use_shapes

        moves = self._projection.options.get("moves")
        self._rasters: dict[Weight, Raster] = defaultdict(
            lambda: Raster(self._span.width, self._span.height, moves, self._budget)
        )
        self._blocked: dict[Weight, Mask] = defaultdict(int)
        self._stack = Stack(self._count)
        self._notes: list[str] = []
        self.findings: list[Finding] = []
        self.tile_costs: dict[int, float] = {}
        self.uses_tileset_marks = False

    def tiles(self, layer: Layer) -> TileIds:
        """Decode a tile layer."""
        with prefix_errors(layer):
            self._budget.spend(0, self._count)
            return TileIds(read_tiles(layer, self._map, self._span))

    def add_every_tile(self, layer: Layer, mark: Mark) -> bool:
        """Make a wall of each tile in a layer. Return whether that leaves no cell open."""
        filled = self.tiles(layer).filled()
        self._blocked[mark.weight] |= filled
        self._record(layer, mark, "every tile")
        return count_selected(filled, self._count) == self._count

    def add_values(self, layer: Layer) -> None:
        """Make each tile in a layer the value of its cell."""
        tiles = self.tiles(layer)
        self._stack.lay(tiles, tiles.filled())
        self._notes.append(f"{layer}: every tile, by the costs given")

    def block_values(self, gids: Set[int]) -> None:
        """Make a wall of each cell whose value is one of some tile ids."""
        self._blocked[Weight.CLEAR] |= to_mask(bytes(map(gids.__contains__, self._stack.ids())))

    def add_objects(self, layer: Layer, layer_mark: Mark | None) -> None:
        """Make walls of the marked objects in a layer or, if only the layer is marked, of all."""
        with prefix_errors(layer):
            objects = self._objects.read(layer.node, layer_mark)
            counts = Counter(mark for _, _, mark in objects if mark)
            pens = {mark: self._pen(mark, layer.offset) for mark in counts}
            for node, tile, mark in objects:
                try:
                    if mark:
                        pens[mark].draw(node, tile)
                except ValueError as error:
                    raise object_error(node, error) from error
        if layer_mark and (not counts or counts[layer_mark] == len(objects)):
            self._record(
                layer, layer_mark, "no object" if objects and not counts else "every object"
            )
            return
        for mark, count in counts.items():
            self._record(layer, mark, f"{count:,} of {len(objects):,} objects")

    def add_marked_tiles(self, layer: Layer, *, is_all_walls: bool) -> None:
        """Add the walls and costs that tilesets give to the tiles of a layer.

        If the layer `is_all_walls` already, this only records stronger evidence for some of them.
        """
        must_check = not (is_all_walls or self.tilesets.all_readable)
        if not (must_check or self._wall_tiles or self._cost_by_id):
            return
        tiles = self.tiles(layer)
        with prefix_errors(layer):
            if must_check:
                for gid in sorted(tiles.distinct()):
                    self.tilesets.tile(gid)  # This reports a tileset that is missing or damaged.
            for (mark, overhangs), gids in ({} if layer.has_no_walls else self._wall_tiles).items():
                self._budget.spend(len(gids), self._count)
                if mask := tiles.select(gids):
                    self.uses_tileset_marks |= not is_all_walls
                    some, every = (count_selected(m, self._count) for m in (mask, tiles.filled()))
                    self._record(layer, mark, f"{some:,} of {every:,} tiles", gids)
                    if overhangs and not is_all_walls:
                        self._draw_tiles(tiles, mask, mark)
                    else:
                        self._blocked[mark.weight] |= mask
            if not is_all_walls and (mask := tiles.select(self._cost_by_id.keys())):
                self._stack.lay(tiles, mask)
                self.tile_costs, self.uses_tileset_marks = self._cost_by_id, True
                self._notes.append(f"{layer}: costs, by the property 'cost'")

    def found(self, *weights: Weight) -> list[Finding]:
        """Return the findings that have one of some weights."""
        return [finding for finding in self.findings if finding.weight in weights]

    def tiles_of(self, finding: Finding) -> Set[int]:
        """Return the ids of the tiles that a finding made walls of."""
        used = self.tiles(finding.layer).distinct() if finding.layer.has_tiles else set()
        return used if finding.gids is None else used & finding.gids

    def open_tiles(self, layer: Layer) -> set[int]:
        """Return the ids of the tiles in a layer that are marked as not being walls."""
        by_id = self.tilesets.by_id.items()
        gids = {gid for gid, tile in by_id if tile.mark and not tile.mark.blocks}
        return gids and gids & self.tiles(layer).distinct()

    def walls(self, *weights: Weight) -> Walls:
        """Return the walls from the marks of some weights, or by default from all."""
        mask, steps = 0, set()
        for weight in weights or Weight:
            mask |= self._blocked[weight]
            if raster := self._rasters.get(weight):
                mask |= to_mask(raster.walls())
                steps.update(raster.crossed_steps())
        cells, width = to_cells(mask, self._count), self._span.width
        fences = [step for step in steps if not any(cells[y * width + x] for x, y in step)]
        return Walls(cells, sorted(fences))

    def contents(self, costs: Costs | None) -> Contents:
        """Return the finished map. `costs` is for the tiles that were added as values."""
        width, shape = self._span.width, (self._span.height, self._span.width)
        walls = self.walls()
        cells: Any = memoryview(walls.cells).cast("B", shape)
        if costs is not None or self.tile_costs:
            self._stack.block(to_mask(walls.cells))
            ids = self._stack.ids()
            cells = memoryview(ids).cast("B").cast("I", shape)
            cost_of_tile = cost_function(
                self._tile_cost if costs is None else costs,
                lambda gid: f"cell {divmod(ids.index(gid), width)[::-1]}",
            )
            costs = lambda gid: WALL if gid == NOT_A_TILE else cost_of_tile(gid)  # noqa: E731
        missing = self.files.missing and f"{self.files.describe_missing()}; it may mark more walls"
        return Contents(
            cells,
            costs,
            self._projection.options,
            fences=walls.fences,
            notes=list(dict.fromkeys(self._notes)),
            warning=missing or None,
            is_tiled=True,
        )

    def _record(self, layer: Layer, mark: Mark, what: str, gids: Set[int] | None = None) -> None:
        self.findings.append(Finding(layer, mark.weight, gids))
        self._notes.append(f"{layer}: {what}, by {mark.reason}")

    def _pen(self, mark: Mark, offset: tuple[float, float]) -> Pen:
        return Pen(self._rasters[mark.weight], self._projection, offset)

    @cached_property
    def _wall_tiles(self) -> dict[tuple[Mark, bool], set[int]]:
        """The ids of wall tiles, by their mark and by whether their shapes need drawing."""
        groups = defaultdict(set)
        for gid, tile in self.tilesets.by_id.items():
            if tile.mark and tile.mark.blocks and (self._use_shapes or tile.mark != HAS_SHAPES):
                groups[tile.mark, self._overhangs(tile)].add(gid)
        return groups

    @cached_property
    def _cost_by_id(self) -> dict[int, float]:
        return {gid: t.cost for gid, t in self.tilesets.by_id.items() if t.cost is not None}

    def _overhangs(self, tile: Tile) -> bool:
        """Return whether a tile is larger than a cell, with shapes to say which cells it blocks."""
        across, down = self._projection.tile_size
        return (
            bool(tile.shapes)
            and self._projection.orientation == "orthogonal"
            and tile.tileset.get("tilerendersize") != "grid"
            and (tile.size[0] > across or tile.size[1] > down)
        )

    def _draw_tiles(self, tiles: TileIds, mask: Mask, mark: Mark) -> None:
        pen, span = self._pen(mark, (0, 0)), self._span
        for index, gid in tiles.each(mask):
            y, x = divmod(index, span.width)
            pen.draw_in_cell(self.tilesets.tile(gid), gid, span.left + x, span.top + y)

    def _tile_cost(self, gid: int) -> float:
        return as_cost(self.tile_costs.get(gid, 1.0), lambda: f"the property 'cost' of tile {gid}")
