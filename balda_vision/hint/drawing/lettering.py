"""Text as ink masks, in the font that ships beside this module."""

import math
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

_FONT_FILE = Path(__file__).with_name("manrope-extrabold.ttf")
_CAP_HEIGHT = 0.72  # Of the font's size.
_LINE_HEIGHT = 1.4  # Room for Й above and Щ below.


def text_width(text: str, size: float) -> float:
    """How far `text` advances, in the units of `size`."""
    return _font(100).getlength(text) * size / 100


def text_mask(text: str, size: int) -> NDArray[np.uint8]:
    """The ink of `text`, `size` pixels to the em, with its capitals centred in the mask."""
    font = _font(size)
    width, height = math.ceil(font.getlength(text)) + size, math.ceil(size * _LINE_HEIGHT)
    mask = Image.new("L", (width, height))
    baseline = (height + size * _CAP_HEIGHT) / 2
    ImageDraw.Draw(mask).text((width / 2, baseline), text, fill=255, font=font, anchor="ms")
    return np.asarray(mask)


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)
