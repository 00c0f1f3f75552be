"""Turns an image in any of Pillow's modes into an array of opaque 8-bit RGB."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]

_STRIP_PIXELS = 2**16
_SAMPLE_SIZE = (256, 256)
_LIGHT_BACKDROP = (255, 255, 255)
_DARK_BACKDROP = (32, 32, 32)
_DEEP_WHITES = (1, 255, 4095, 65_535)
"""The values that stand for white in deep grey images: floats, then 8, 12 and 16 bits."""


def to_pixels(image: Image.Image, reduction: int) -> Pixels:
    """Return the image as RGB, `reduction` times smaller on each side.

    The work goes strip by strip. A strip stays in the processor's cache and no second full-size
    copy is ever made, which also makes this quicker than `np.asarray` on the whole image.
    """
    convert = _converter(image)
    width, height = image.size
    pixels = np.empty((-(-height // reduction), -(-width // reduction), 3), np.uint8)
    rows = max(1, _STRIP_PIXELS // (width * reduction))
    for top in range(0, len(pixels), rows):
        box = (0, top * reduction, width, min(height, (top + rows) * reduction))
        strip = convert(image.crop(box))
        pixels[top : top + rows] = np.asarray(strip.reduce(reduction) if reduction > 1 else strip)
    return pixels


def _converter(image: Image.Image) -> Callable[[Image.Image], Image.Image]:
    """Return what makes a strip of `image` RGB. Whatever depends on the whole is settled here."""
    if image.mode == "RGB" and not image.has_transparency_data:
        return lambda strip: strip
    if image.mode.startswith(("I", "F")):
        white = _deep_white(image)
        return lambda strip: _from_deep_grey(strip, white)
    if image.has_transparency_data:
        backdrop = _backdrop(image)
        return lambda strip: _flatten(strip, backdrop)
    return lambda strip: strip.convert("RGB")


def _sample(image: Image.Image) -> Image.Image:
    return image.resize(_SAMPLE_SIZE, Image.Resampling.NEAREST)


def _deep_white(image: Image.Image) -> float:
    peak = float(np.nan_to_num(np.asarray(_sample(image))).max())
    return next((white for white in _DEEP_WHITES if peak <= white), peak)


def _from_deep_grey(strip: Image.Image, white: float) -> Image.Image:
    """Scale to 8 bits. Pillow's own conversion clips, which leaves a 16-bit picture blank."""
    values = np.asarray(strip)
    grey = np.rint(np.nan_to_num(values).astype(np.float64).clip(0, white) * (255 / white))
    if "transparency" in strip.info:
        grey[values == strip.info["transparency"]] = 255
    return Image.fromarray(grey.astype(np.uint8)).convert("RGB")


def _backdrop(image: Image.Image) -> tuple[int, int, int]:
    """Choose white, as a viewer would, unless all that is drawn is light and would vanish."""
    sample = _sample(image).convert("RGBA")
    drawn = np.asarray(sample.convert("L"))[np.asarray(sample.getchannel("A")) > 127]
    is_light = drawn.size and np.median(drawn) > 160 and np.mean(drawn < 96) < 0.01
    return _DARK_BACKDROP if is_light else _LIGHT_BACKDROP


def _flatten(strip: Image.Image, backdrop: tuple[int, int, int]) -> Image.Image:
    rgba = strip if strip.mode == "RGBA" else strip.convert("RGBA")
    flat = Image.new("RGB", strip.size, backdrop)
    flat.paste(rgba, mask=rgba)
    return flat
