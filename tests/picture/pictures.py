"""Small pictures and files for the loader's tests."""

import io
import struct
import zlib

import numpy as np
from PIL import Image


def patches():
    """Four flat colours, no two alike, so that any turn or swap of channels shows."""
    colours = np.array([[(200, 30, 30), (30, 200, 30)], [(30, 30, 200), (240, 240, 240)]], np.uint8)
    return Image.fromarray(colours.repeat(32, axis=0).repeat(48, axis=1))


def noise():
    """A picture whose pixels are full of line feeds and carriage returns."""
    return Image.fromarray(np.random.default_rng(1).integers(9, 14, (60, 80, 3), np.uint8))


def encode(image, file_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def raw_png(width, height, rows, depth=8):
    """An uncompressed PNG built chunk by chunk, for what Pillow will not write."""
    header = struct.pack(">IIBBBBB", width, height, depth, 2, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row for row in rows), level=0)
    chunks = png_chunk(b"IHDR", header), png_chunk(b"IDAT", data), png_chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def jpeg_claiming(width, height, **options):
    """A tiny grey JPEG whose header gives another size. Decoders fill in the rest with grey."""
    data = encode(Image.new("L", (16, 16), 128), "JPEG", **options)
    size = struct.pack(">BHH", 8, 16, 16)
    return data.replace(size, struct.pack(">BHH", 8, height, width), 1)


def difference(picture, image):
    """The mean difference between a loaded picture and the image that it should show."""
    expected = np.asarray(image.convert("RGB"), int)
    assert picture.pixels.shape == expected.shape
    assert picture.pixels.dtype == np.uint8
    assert picture.pixels.flags.c_contiguous
    return np.abs(picture.pixels - expected).mean()
