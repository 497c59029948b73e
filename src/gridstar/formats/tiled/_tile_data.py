"""Decodes the tiles of a Tiled layer or chunk."""

from __future__ import annotations

import base64
import json
import sys
import zlib
from array import array
from collections.abc import Mapping
from typing import Any

from gridstar._extras import needs_extra
from gridstar._model.checks import short_repr
from gridstar._model.portable import to_bytes

ID_BYTES = 4

_WINDOW_BITS = {"zlib": zlib.MAX_WBITS, "gzip": zlib.MAX_WBITS + 16}


def decode_tiles(data: object, count: int, layer: Mapping[str, Any]) -> bytes:
    """Return `count` tile ids as little-endian 32-bit numbers, with their flip flags."""
    encoding, size = layer.get("encoding", "csv"), count * ID_BYTES
    if encoding not in ("csv", "base64"):
        raise ValueError(f"encoding must be 'csv' or 'base64', not {short_repr(encoding)}")
    if not isinstance(data, str | list):
        raise ValueError("it has no tile data")
    if isinstance(data, str) and encoding == "base64":
        packed = _decompress(_from_base64(data), str(layer.get("compression") or ""), size)
    else:
        packed = _from_numbers(data)
    if len(packed) != size:
        held = "more" if len(packed) > size else len(packed) // ID_BYTES
        raise ValueError(f"its size calls for {count} tiles, but its data holds {held}")
    return packed


def _from_numbers(data: str | list[Any]) -> bytes:
    try:
        # JSON's parser splits and converts a list of numbers in one pass.
        ids = json.loads(f"[{data.rstrip().removesuffix(',')}]") if isinstance(data, str) else data
        return to_bytes(array("I", ids))
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise ValueError("its data must be tile ids: whole numbers from 0 to 2**32 - 1") from None


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise ValueError(f"its base64 data is damaged ({error})") from None


def _decompress(data: bytes, method: str, size: int) -> bytes:
    """Unpack at most `size + 1` bytes: enough to detect too much data without unpacking it all."""
    if not method:
        return data
    decompressor, failure = _decompressor(method)
    try:
        unpacked: bytes = decompressor.decompress(data, size + 1)
    except failure as error:
        raise ValueError(f"its {method} data is damaged ({error})") from None
    if len(unpacked) <= size and not decompressor.eof:
        raise ValueError(f"its {method} data is cut short")
    return unpacked


def _decompressor(method: str) -> tuple[Any, type[Exception]]:
    if method in _WINDOW_BITS:
        return zlib.decompressobj(_WINDOW_BITS[method]), zlib.error
    if method != "zstd":
        raise ValueError(f"compression must be 'zlib', 'gzip' or 'zstd', not {short_repr(method)}")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        with needs_extra("files", "backports.zstd"):
            from backports import zstd
    return zstd.ZstdDecompressor(), zstd.ZstdError
