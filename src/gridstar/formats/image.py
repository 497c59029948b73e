"""Reads an image, one pixel a cell."""

from __future__ import annotations

import sys
from array import array
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from gridstar._extras import needs_extra
from gridstar._model.checks import check_size

from ._cells import pricing
from ._source import Contents, Source

with needs_extra("files", "Pillow"):
    from PIL import Image

# Plain rasters only: some of Pillow's other plugins run programs. TGA has no signature, so is last.
_PLUGINS = ("Png", "Ppm", "Bmp", "Gif", "Jpeg", "Tiff", "WebP", "Tga")
_IS_LOW = [255] * 128 + [0] * 128


def read(source: Source) -> Contents:
    """Read dark pixels as walls or, with costs, each pixel as its `(r, g, b)`."""
    colours, alpha = read_pixels(source.file)
    shape = (colours.height, colours.width)
    if source.costs is None:
        walls = colours.convert("L").point(_IS_LOW)
        if alpha is not None:
            walls.paste(0, mask=alpha.point(_IS_LOW))
        return Contents(memoryview(walls.tobytes()).cast("B", shape), None)

    pixels = array("I", colours.convert("RGBX").tobytes())

    def locate(pixel: int) -> str:
        return f"pixel {divmod(pixels.index(pixel), colours.width)[::-1]}"

    def as_rgb(pixel: int) -> tuple[int, ...]:
        return tuple(pixel.to_bytes(4, sys.byteorder)[:3])

    cells = memoryview(pixels).cast("B").cast("I", shape)
    return Contents(cells, pricing(source.costs, locate, as_rgb))


def read_pixels(file: Path) -> tuple[Image.Image, Image.Image | None]:
    """Return an image as 8-bit grey or RGB, and its alpha channel if it has one."""
    with file.open("rb") as stream:
        try:
            image = _open(stream)
            check_size(*image.size)
            image.load()
        except (OSError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
            raise ValueError(f"the image cannot be decoded: {error}") from error

    if image.mode.startswith("I;16") or (image.mode == "I" and image.format in ("PNG", "PPM")):
        return _narrow(image)
    if image.mode in ("I", "F"):
        raise ValueError("32-bit pixels have no set range from dark to light; save it with 8 or 16")
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if not image.has_transparency_data:
        return image.convert(mode), None
    image = image.convert(mode + "A")
    return image.convert(mode), image.getchannel("A")


def _open(stream: BinaryIO) -> Image.Image:
    """Read the header. `Image.open` would apply Pillow's size limit, which is lower than ours."""
    signature = stream.read(16)
    for plugin in _PLUGINS:
        import_module(f"PIL.{plugin}ImagePlugin")
        open_image, accepts = Image.OPEN[plugin.upper()]
        if accepts is None or accepts(signature) is True:
            break
    stream.seek(0)
    try:
        return open_image(stream, "")
    except SyntaxError:
        raise ValueError("the file is no image of a known kind, or its header is damaged") from None


def _narrow(image: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    """Keep the high byte of 16-bit grey, which `convert` would clip to white."""
    wide = image.convert("I")
    grey = Image.frombytes("L", image.size, wide.tobytes("raw", "I;16B")[::2])
    clear = image.info.get("transparency")
    if clear is None:
        return grey, None
    return grey, wide.point([255 * (level != clear) for level in range(2**16)], "L")
