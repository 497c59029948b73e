"""Reads an image, with one cell for each pixel."""

from __future__ import annotations

import struct
import sys
from array import array
from pathlib import Path
from typing import BinaryIO

from gridstar._extras import needs_extra
from gridstar._model.checks import check_size

from ._cells import cost_function
from ._source import Contents, Source

with needs_extra("files", "Pillow"):
    from PIL import ExifTags, Image
    from PIL.BmpImagePlugin import BmpImageFile
    from PIL.GifImagePlugin import GifImageFile
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile
    from PIL.PpmImagePlugin import PpmImageFile
    from PIL.TgaImagePlugin import TgaImageFile
    from PIL.TiffImagePlugin import TiffImageFile
    from PIL.WebPImagePlugin import WebPImageFile

# Only these formats are allowed, since some of Pillow's other plugins run external programs.
# TGA is last because it has no signature, and so matches any file.
_PLUGINS = (
    *(PngImageFile, PpmImageFile, BmpImageFile, GifImageFile),
    *(JpegImageFile, TiffImageFile, WebPImageFile, TgaImageFile),
)
# Pillow raises the last three for a TIFF whose tags have the wrong types or lengths.
_DECODING_ERRORS = (
    OSError,
    SyntaxError,
    EOFError,
    Image.DecompressionBombError,
    IndexError,
    TypeError,
    struct.error,
)
_IS_LOW = [255] * 128 + [0] * 128  # A table for `Image.point` that selects levels below 128.
_EXIF_TRANSFORMS = {  # By EXIF orientation.
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def read(source: Source) -> Contents:
    """Read dark pixels as walls or, with costs, each pixel as its `(r, g, b)` or None."""
    colours, alpha = read_pixels(source.file, upright=True)
    transparent = None if alpha is None else alpha.point(_IS_LOW)
    shape = (colours.height, colours.width)
    if source.costs is None:
        walls = colours.convert("L").point(_IS_LOW)
        if transparent is not None:
            walls.paste(0, mask=transparent)
        return Contents(memoryview(walls.tobytes()).cast("B", shape), None)

    # Pack each pixel into a 32-bit number. With full alpha on the others, 0 means transparent.
    colours = colours.convert("RGBA")
    colours.putalpha(255)
    if transparent is not None:
        colours.paste((0, 0, 0, 0), mask=transparent)
    pixels = array("I", colours.tobytes())

    def locate(pixel: int) -> str:
        place = f"pixel {divmod(pixels.index(pixel), colours.width)[::-1]}"
        return place if pixel else f"{place} is transparent"

    def as_rgb(pixel: int) -> tuple[int, ...] | None:
        return tuple(pixel.to_bytes(4, sys.byteorder)[:3]) if pixel else None

    cells = memoryview(pixels).cast("B").cast("I", shape)
    return Contents(cells, cost_function(source.costs, locate, as_rgb))


def read_pixels(file: Path, *, upright: bool) -> tuple[Image.Image, Image.Image | None]:
    """Return an image as 8-bit grey or RGB, and its alpha channel if it has one.

    With `upright`, it is rotated as its EXIF data says.
    """
    with file.open("rb") as stream:
        try:
            image = _open(stream)
            check_size(*image.size)
            image.load()
            transform = _exif_transform(image) if upright else None
        except _DECODING_ERRORS as error:
            raise ValueError(f"the image cannot be decoded: {error}") from error

    is_16_bit = image.mode.startswith("I;16") or (
        image.mode == "I" and image.format in ("PNG", "PPM")
    )
    if transform is not None:
        image = image.transpose(transform)
    if is_16_bit:
        return _to_8_bit(image)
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
        open_image, accepts = Image.OPEN[str(plugin.format)]
        if accepts is None or accepts(signature) is True:
            break
    stream.seek(0)
    try:
        return open_image(stream, "")
    except SyntaxError:
        raise ValueError("the file is no image of a known kind, or its header is damaged") from None


def _exif_transform(image: Image.Image) -> Image.Transpose | None:
    """Return the EXIF orientation. Pillow's `exif_transpose` fails on some unrelated tags."""
    try:
        return _EXIF_TRANSFORMS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (ValueError, *_DECODING_ERRORS):  # Viewers ignore damaged data too.
        return None


def _to_8_bit(image: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    """Keep the high byte of 16-bit grey, which `convert` would clip to white."""
    wide = image.convert("I")
    grey = Image.frombytes("L", image.size, wide.tobytes("raw", "I;16B")[::2])
    transparent = image.info.get("transparency")
    if transparent is None:
        return grey, None
    return grey, wide.point([255 * (level != transparent) for level in range(2**16)], "L")
