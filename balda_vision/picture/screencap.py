"""Undoes what adb and shells do to the output of Android's `screencap`."""

import re
import struct

from PIL import Image

from solver.errors import InputError, Remedy

_HEAD = 4096
"""How far into a file a device's warnings may push the picture."""

# The signature holds two line feeds, so it shows how many CRs a terminal put before each.
_PNG_SIGNATURE = re.compile(rb"\x89PNG\r(\r{0,2})\n\x1a\1\n")
_PNG_WITH_OTHER_LINE_ENDS = re.compile(rb"\x89PNG[\r\n]*\x1a")
_PNG_AS_TEXT = re.compile(rb"N\0G\0\r\0\n\0\x1a\0|NG\r?\n\x1a\r?\n")

_RAW_HEADER = struct.Struct("<III")
_RAW_HEADER_LENGTHS = (12, 16)  # Android 9 added the colour space.
_RAW_LAYOUTS = {1: ("RGBX", 4), 2: ("RGBX", 4), 3: ("RGB", 3), 4: ("BGR;16", 2), 5: ("BGRX", 4)}
"""Android's pixel formats, as Pillow's raw mode and the bytes in a pixel."""


def recover_png(data: bytes) -> bytes | None:
    """Return the PNG in `data`, without the warnings before it and with its line feeds restored.

    Returns None if there is none, and raises `InputError` if it is damaged for good.
    """
    if signature := _PNG_SIGNATURE.search(data, 0, _HEAD):
        png, added = data[signature.start() :], signature[1]
        return png.replace(added + b"\n", b"\n") if added else png
    if _PNG_WITH_OTHER_LINE_ENDS.search(data, 0, _HEAD):
        raise InputError(
            "This PNG's line ends were changed as if it were text (by `tr -d '\\r'`, dos2unix or "
            "a text-mode copy), which cannot be undone. Give the file as it was before that. "
            "{remedy}",
            remedy=Remedy("Or take it again with `balda-vision adb`."),
        )
    if _PNG_AS_TEXT.search(data, 0, _HEAD):
        raise InputError(
            "This PNG was re-encoded as text (PowerShell's > turns it into UTF-16), which cannot "
            "be undone. Take it again, and redirect it in cmd.exe. {remedy}",
            remedy=Remedy("Or take it again with `balda-vision adb`."),
        )
    return None


def decode_raw(data: bytes) -> Image.Image | None:
    """Decode what `screencap` writes without `-p`, or return None if `data` is not that.

    The format has no signature: it is known by a header that accounts for the exact length.
    """
    line_starts = [0, *(line.end() for line in re.finditer(b"\n", data[:_HEAD]))]
    for start in line_starts:
        if image := _decode_raw_frame(memoryview(data)[start:]):
            return image
    return None


def _decode_raw_frame(frame: memoryview) -> Image.Image | None:
    if len(frame) < _RAW_HEADER.size:
        return None
    width, height, pixel_format = _RAW_HEADER.unpack_from(frame)
    if pixel_format not in _RAW_LAYOUTS or not (0 < width < 2**16 and 0 < height < 2**16):
        return None
    raw_mode, pixel_length = _RAW_LAYOUTS[pixel_format]
    header_length = len(frame) - width * height * pixel_length
    if header_length not in _RAW_HEADER_LENGTHS:
        return None
    return Image.frombytes("RGB", (width, height), bytes(frame[header_length:]), "raw", raw_mode)
