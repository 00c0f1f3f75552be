"""Smooth shapes and text on a plane that lies in a picture, in any perspective."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from balda_vision.hint.drawing.palette import Colour
from balda_vision.hint.drawing.shapes import Polygon
from balda_vision.reading import Point
from balda_vision.vision.geometry import project

_SUBPIXEL_BITS = 4
_FINE_PIXELS = 250_000  # A shape is rasterised finer than the picture, up to this many samples.
_FINEST = 2
_SMALLEST_EM = 8
_LARGE_EM = 30  # Pixels: from here on, half a pixel of blur does not show.
_FONT_FILE = Path(__file__).with_name("manrope-extrabold.ttf")
_CAP_HEIGHT = 0.72  # Of the font's size.
_LINE_HEIGHT = 1.4  # Room for Й above and Щ below.


@dataclass(frozen=True)
class _Window:
    """The part of the picture that one shape touches, and the samples along a pixel's side."""

    left: int
    top: int
    width: int
    height: int
    fineness: int

    @property
    def to_samples(self) -> NDArray[np.float64]:
        """From the picture, whose pixels span 0 to 1, to samples, which OpenCV centres on 0."""
        k = self.fineness
        return np.array([[k, 0, -k * self.left - 0.5], [0, k, -k * self.top - 0.5], [0, 0, 1]])

    def blank(self) -> NDArray[np.uint8]:
        return np.zeros((self.height * self.fineness, self.width * self.fineness), np.uint8)


class Plane:
    """Paints on `pixels` in place. `to_pixels` takes the caller's coordinates there."""

    def __init__(self, pixels: NDArray[np.uint8], to_pixels: NDArray[np.float64]) -> None:
        self._pixels = pixels
        self._to_pixels = to_pixels

    def sample(self, centres: Sequence[Point], side: float, count: int) -> NDArray[np.uint8]:
        """For each centre, the colours at `count` by `count` points of a square around it."""
        steps = np.linspace(-side / 2, side / 2, count)
        square = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        points = (np.array(centres)[:, None] + square).reshape(-1, 2)
        height, width = self._pixels.shape[:2]
        x, y = project(self._to_pixels, points).clip(0, (width - 1, height - 1)).astype(int).T
        return np.asarray(self._pixels[y, x]).reshape(len(centres), -1, 3)

    def fill(
        self, shapes: Sequence[Polygon], colour: Colour, *, holes: Sequence[Polygon] = ()
    ) -> None:
        """Paint the union of the shapes, less the holes."""
        if window := self._window(np.concatenate(shapes)):
            mask = window.blank()
            self._rasterise(shapes, 255, mask, window)
            self._rasterise(holes, 0, mask, window)
            self._blend(window, mask, colour)

    def shadow(
        self, shapes: Sequence[Polygon], reach: float, colour: Colour, opacity: float
    ) -> None:
        """Paint a soft rim that fades out `reach` units from the shapes, and none within them."""
        points = np.concatenate(shapes)
        around = [np.add(points, (x, y)) for x in (-reach, reach) for y in (-reach, reach)]
        if window := self._window(np.concatenate(around), finest=1):
            mask = window.blank()
            self._rasterise(shapes, round(255 * opacity), mask, window)
            side = round(self._in_pixels(reach, points.mean(axis=0))) | 1
            for _ in range(2):  # Two box blurs look Gaussian, and cost the same at any size.
                cv2.blur(mask, (side, side), mask)
            self._rasterise(shapes, 0, mask, window)
            self._blend(window, mask, colour)

    def text(self, text: str, centre: Point, size: float, colour: Colour) -> None:
        """Write `text` about `centre`, `size` units to the em."""
        seen = self._in_pixels(size, np.array(centre))
        fineness = (
            1 if seen >= _LARGE_EM else 2
        )  # Drawn at twice its size, it stays sharp if warped.
        em = max(_SMALLEST_EM, round(fineness * seen))
        ink = text_mask(text, em)
        height, width = ink.shape
        step = size / em
        left, top = centre[0] - step * width / 2, centre[1] - step * height / 2
        frame = np.array([(0, 0), (width, 0), (width, height), (0, height)]) * step + (left, top)
        window = self._window(frame, fineness)
        if window is None:
            return
        to_plane = np.array([[step, 0, left + step / 2], [0, step, top + step / 2], [0, 0, 1]])
        mask = window.blank()
        to_samples = window.to_samples @ self._to_pixels @ to_plane
        cv2.warpPerspective(ink, to_samples, (mask.shape[1], mask.shape[0]), mask)
        self._blend(window, mask, colour)

    def _in_pixels(self, length: float, place: NDArray[np.float64]) -> float:
        return math.dist(*project(self._to_pixels, [place, np.add(place, (0, length))]))

    def _rasterise(
        self, polygons: Sequence[Polygon], ink: int, mask: NDArray[np.uint8], window: _Window
    ) -> None:
        if not polygons:
            return
        seen = project(window.to_samples @ self._to_pixels, np.concatenate(polygons))
        points = np.rint(seen * 2**_SUBPIXEL_BITS).astype(np.int32)
        for polygon in np.split(
            points, np.cumsum([len(each) for each in polygons[:-1]], dtype=int)
        ):
            cv2.fillPoly(mask, [polygon], (ink,), cv2.LINE_AA, _SUBPIXEL_BITS)

    def _window(self, points: Polygon, finest: int = _FINEST) -> _Window | None:
        seen = project(self._to_pixels, points)
        height, width = self._pixels.shape[:2]
        left, top = np.maximum(np.floor(seen.min(axis=0)) - 1, 0).astype(int).tolist()
        right, bottom = np.minimum(seen.max(axis=0) + 2, (width, height)).astype(int).tolist()
        if right <= left or bottom <= top:
            return None
        affordable = math.isqrt(_FINE_PIXELS // ((right - left) * (bottom - top)))
        return _Window(left, top, right - left, bottom - top, max(1, min(finest, affordable)))

    def _blend(self, window: _Window, mask: NDArray[np.uint8], colour: Colour) -> None:
        cover = cv2.resize(mask, (window.width, window.height), interpolation=cv2.INTER_AREA)
        area = self._pixels[
            window.top : window.top + window.height, window.left : window.left + window.width
        ]
        kept = cv2.multiply(area, cv2.merge([cv2.bitwise_not(cover)] * 3), scale=1 / 255)
        paint = cv2.merge([cv2.convertScaleAbs(cover, alpha=level / 255) for level in colour])
        cv2.add(kept, paint, area)


def text_width(text: str, size: float) -> float:
    """How far `text` advances, in the units of `size`."""
    return _width_at_100(text) * size / 100


@lru_cache(maxsize=256)  # Wrapping a line measures its words many times.
def _width_at_100(text: str) -> float:
    return _font(100).getlength(text)


@lru_cache(maxsize=64)  # The cards repeat their letters.
def text_mask(text: str, size: int) -> NDArray[np.uint8]:
    """The ink of `text`, `size` pixels to the em, with its capitals centred in the mask."""
    font = _font(size)
    width, height = math.ceil(text_width(text, size)) + size // 2, math.ceil(size * _LINE_HEIGHT)
    mask = Image.new("L", (width, height))
    baseline = (height + size * _CAP_HEIGHT) / 2
    ImageDraw.Draw(mask).text((width / 2, baseline), text, fill=255, font=font, anchor="ms")
    return np.asarray(mask)


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)
