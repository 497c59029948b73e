"""Reads a ROS occupancy map, as Nav2's map server does."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridstar._extras import needs_extra
from gridstar._model.checks import WALL, as_amount, short_repr

from ._source import MAX_DEPTH, Contents, Source, prefix_errors
from .image import read_pixels

with needs_extra("files", "Pillow and PyYAML"):
    import yaml
    from PIL import Image

FREE, OCCUPIED, UNKNOWN = 0, 100, -1

_KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh")
_MODES = ("trinary", "scale", "raw")
_MAX_YAML_BYTES = 2**16  # Real files have seven lines, and PyYAML is slow.
_MAX_YAW = 1e-6  # Radians. A smaller yaw is taken to be rounding error.
_UNKNOWN_GREY = 205
_SAVED_GREYS = {0, _UNKNOWN_GREY, 254, 255}  # All that ROS's map savers write in trinary mode.
# Nav2 uses the Rec. 601 luma, rounded down. Pillow rounds to nearest, hence the last term.
_LUMA = (0.299, 0.587, 0.114, -0.4995)


@dataclass(frozen=True)
class _Thresholds:
    """How a shade of grey becomes an occupancy."""

    mode: str
    negate: bool
    free: float
    occupied: float

    def occupancy(self, grey: int) -> int:
        if self.mode == "raw":
            return grey if grey <= OCCUPIED else UNKNOWN
        probability = (grey if self.negate else 255 - grey) / 255
        if probability <= self.free:
            return FREE
        if probability >= self.occupied:
            return OCCUPIED
        if self.mode == "trinary":
            return UNKNOWN
        return round(100 * (probability - self.free) / (self.occupied - self.free))


def read(source: Source) -> Contents:
    """Read a YAML file and its image. Cell (0, 0) is the image's bottom left."""
    settings = _read_settings(source.file)
    thresholds = _read_thresholds(settings)
    name, origin = settings["image"], settings["origin"]
    resolution = _number(settings["resolution"], "resolution")
    if resolution <= 0:
        raise ValueError(f"resolution must be above 0, not {resolution:g}")
    if not (isinstance(origin, list) and len(origin) == 3):
        raise ValueError(f"origin must be [x, y, yaw], not {short_repr(origin)}")
    x, y, yaw = (_number(item, "each of origin") for item in origin)
    # ROS's map savers may write NaN for no yaw. Comparing with NaN is false, so it is allowed.
    if abs(yaw) > _MAX_YAW and "origin" not in source.options:
        raise ValueError(
            f"its origin has a yaw of {yaw:g}, but a grid cannot be turned in the world; "
            f"pass origin=(0, 0) to work in the image's own frame"
        )
    if not (name and isinstance(name, str)):
        raise ValueError(f"image must be the name of a file, not {short_repr(name)}")

    with prefix_errors(f"its image {name!r}"):
        try:
            colours, alpha = read_pixels(source.file.parent / name, upright=False)
        except OSError as error:
            raise ValueError(error.strerror) from error
    values = _occupancies(colours, alpha, thresholds)
    flipped = values.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
    cells = memoryview(flipped).cast("b", (values.height, values.width))
    options = {"moves": 8, "cell_size": resolution, "origin": (x, y), "y_up": True}
    return Contents(cells, source.costs_or(_default_cost), options)


def _default_cost(occupancy: int) -> float:
    return WALL if occupancy in (OCCUPIED, UNKNOWN) else 1 + occupancy / 10


def _occupancies(
    colours: Image.Image, alpha: Image.Image | None, thresholds: _Thresholds
) -> Image.Image:
    """Return an image whose pixels are signed bytes."""
    greys = colours if colours.mode == "L" else colours.convert("L", _LUMA)
    table = list(map(thresholds.occupancy, range(256)))
    # Some map savers write a `free_thresh` by which their own grey for unknown space would be free.
    if thresholds.mode == "trinary" and not thresholds.negate:
        used = {grey for grey, count in enumerate(greys.histogram()) if count}
        if used <= _SAVED_GREYS:
            table[_UNKNOWN_GREY] = UNKNOWN
    values = greys.point([occupancy & 0xFF for occupancy in table])
    if alpha is not None and thresholds.mode != "raw":
        values.paste(UNKNOWN & 0xFF, mask=alpha.point([255] * 255 + [0]))
    return values


def _read_settings(file: Path) -> dict[str, Any]:
    if file.stat().st_size > _MAX_YAML_BYTES:
        raise ValueError(f"the YAML of a ROS map must be at most {_MAX_YAML_BYTES} bytes long")
    data = file.read_bytes()
    try:
        _check_structure(data)
        settings = yaml.safe_load(data)
    except yaml.YAMLError as error:
        cause = str(error).partition("\n")[0]
        if isinstance(error, yaml.reader.ReaderError) and error.encoding != "unicode":
            cause = "it is not UTF-8 or UTF-16"
        elif isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
            cause = f"line {error.problem_mark.line + 1}: {error.problem}"
        raise ValueError(f"the YAML is damaged: {cause}") from None
    missing = [key for key in _KEYS if not isinstance(settings, dict) or key not in settings]
    if missing:
        raise ValueError(f"a ROS map needs these keys, which are missing: {', '.join(missing)}")
    return dict(settings)


def _check_structure(data: bytes) -> None:
    """Refuse aliases, tags and deep nesting, which can exhaust memory, and duplicate keys."""
    depth = 0
    top_level: list[str | None] = []  # Alternating keys and values.
    for event in yaml.parse(data, yaml.SafeLoader):
        with prefix_errors(f"line {event.start_mark.line + 1}"):  # type: ignore[union-attr]
            if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
                raise ValueError("a ROS map has no use for YAML's aliases or tags")
            if depth == 1 and isinstance(event, yaml.NodeEvent):
                word = getattr(event, "value", None)
                if len(top_level) % 2 == 0 and word in (*_KEYS, "mode") and word in top_level[::2]:
                    raise ValueError(f"{word} is given twice")
                top_level.append(word)
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise ValueError("the YAML is nested too deeply")


def _read_thresholds(settings: dict[str, Any]) -> _Thresholds:
    mode = str(settings.get("mode", "trinary")).lower()
    if mode not in _MODES:
        raise ValueError(f"mode must be one of {_MODES}, not {short_repr(settings['mode'])}")
    negate = {"0": False, "false": False, "1": True, "true": True}.get(
        str(settings["negate"]).lower()
    )
    if negate is None:
        raise ValueError(
            f"negate must be 0, 1, false or true, not {short_repr(settings['negate'])}"
        )
    free, occupied = (
        as_amount(_number(settings[key], key), key, 0, 1)
        for key in ("free_thresh", "occupied_thresh")
    )
    if free > occupied:
        raise ValueError(f"free_thresh, {free:g}, is above occupied_thresh, {occupied:g}")
    return _Thresholds(mode, negate, free, occupied)


def _number(value: object, key: str) -> float:
    try:
        return float(str(value))  # PyYAML reads 5e-2 as a string, but ROS takes it as a number.
    except ValueError:
        raise ValueError(f"{key} must be a number, not {short_repr(value)}") from None
