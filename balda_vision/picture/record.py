"""The record that every later stage takes a picture in."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from balda_vision.picture.colours import Pixels

MAX_PIXELS = 17_000_000
"""A larger picture is reduced by a whole factor. A screenshot of three monitors stays whole."""


@dataclass(frozen=True, eq=False)
class Picture:
    """A picture after its EXIF turn.

    `pixels` is a contiguous height × width × 3 RGB array of at most `MAX_PIXELS`. `scale` is the
    input's pixels per array pixel, along a side. `format` is "PNG", "JPEG" and so on.
    """

    pixels: "Pixels"
    scale: float = 1.0
    format: str = "PNG"
