"""What may repeat from cell to cell: flat tiles, and lone marks like letters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice, Pixels
from balda_vision.vision.patches import Canvas

WORKING_PIXELS = 1_100_000
MOST_BLOBS = 400  # in one set: the largest
MOST_OUTLINES = 120_000  # traced in a whole picture, which bounds the time that patterns take

# Edge thresholds. Faint tiles show just above the noise, and a pen's grid well above the ruling.
_NOISE_MULTIPLES = (2.5, 1, 6, 13)  # the likeliest first
_LEAST_NOISE, _NOISE_OVER_MEDIAN = 2.0, 2.2  # grey levels, and times the median edge
_NOISY = 0.6  # the share of a photo's pixels that differ from a neighbour

_LEAST_AREA = 25  # pixels
_LEAST_FILL = 0.55  # of a tile's bounding rectangle; a disc has 0.79
_LONGEST_BLOB = 0.55  # of the picture's side
_MOST_OBLONG_TILE, _MOST_OBLONG_MARK = 6, 3  # long side over short
_SIZE_RATIO = 1.55  # between the sides of two blobs of one lattice
_TILE_SPACING = (0.9, 2.2)
_MARK_SPACING = (1.15, 9.0)


@dataclass(frozen=True)
class Blobs:
    """Centres and both sides in pixels. `spacing` bounds the step to a neighbour, in sides.

    Both of a mark's sides are its long one, as letters differ much in width.
    """

    centres: Floats
    sides: Floats
    spacing: tuple[float, float]

    def alike(self) -> NDArray[np.bool_]:
        """For each pair, whether they are about equal in size and shape, as in one lattice."""
        short, long = (
            np.abs(side - side[:, None]) for side in np.log(self.sides.T, dtype=np.float32)
        )
        return np.asarray(np.maximum(short, long) < np.log(_SIZE_RATIO), bool)

    def outside(self, lattice: Lattice, size: int) -> "Blobs":
        """Those that are not on this board."""
        kept = ~lattice.holds(self.centres, size)
        return replace(self, centres=self.centres[kept], sides=self.sides[kept])


class BlobSets:
    """Sets of blobs from ever less likely views of a picture, each found when first asked for."""

    def __init__(self, canvas: Canvas) -> None:
        self._strength = edge_strength(canvas.level(working_level(canvas)))
        self._found: list[Blobs] = []
        self._rest = _find_blobs(canvas, self._strength)

    @property
    def is_photo(self) -> bool:
        """Whether there is noise everywhere, as from a camera. Most of a screenshot is flat."""
        return bool(np.mean(self._strength[::8, ::8] > 0) > _NOISY)

    def __iter__(self) -> Iterator[Blobs]:
        for index in count():
            self._found += islice(self._rest, int(index == len(self._found)))
            if index == len(self._found):
                return
            yield self._found[index]


def _find_blobs(canvas: Canvas, strength: Pixels) -> Iterator[Blobs]:
    traced = 0
    for level, edges in _edges(canvas, strength):
        outlines, _ = cv2.findContours(1 - edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        yield from _blobs(outlines, _LONGEST_BLOB * max(edges.shape), 2**level)
        if (traced := traced + len(outlines)) > MOST_OUTLINES:
            return


def _edges(canvas: Canvas, working_strength: Pixels) -> Iterator[tuple[int, Pixels]]:
    """At the working scale; then coarser, with broken lines bridged; then finer."""
    working = working_level(canvas)
    for level in (working, working + 1, working - 1)[: 2 + bool(working)]:
        strength = working_strength if level == working else edge_strength(canvas.level(level))
        for threshold in _thresholds(strength):
            edges = (strength > threshold).astype(np.uint8)
            if level > working:
                edges = cv2.dilate(edges, np.ones((3, 3), np.uint8)).astype(np.uint8)
            yield level, edges


def working_level(canvas: Canvas) -> int:
    """How many times the picture is halved for the first search."""
    area = canvas.width * canvas.height
    return next(level for level in count() if area / 4**level <= WORKING_PIXELS)


def edge_strength(pixels: Pixels) -> Pixels:
    """The largest step to a neighbouring pixel in any colour channel."""
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    red, green, blue = cv2.split(steps)
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def _thresholds(strength: Pixels) -> list[float]:
    noise = max(_LEAST_NOISE, _NOISE_OVER_MEDIAN * float(np.median(strength[::4, ::4])))
    return [min(noise * multiple, 60 + 4 * multiple) for multiple in _NOISE_MULTIPLES]


def _blobs(outlines: Sequence[MatLike], longest: float, scale: int) -> Iterator[Blobs]:
    tiles, marks = [], []
    for outline in outlines:
        if len(outline) < 4 or abs(area := cv2.contourArea(outline, oriented=True)) < _LEAST_AREA:
            continue
        (x, y), sides, _ = cv2.minAreaRect(outline)
        short, long = sorted(sides)
        if long > longest:
            continue
        if area > 0 and long <= _MOST_OBLONG_MARK * short:  # it stands on a flat ground
            marks.append((x, y, long, long))
        elif -area > _LEAST_FILL * short * long and long <= _MOST_OBLONG_TILE * short:
            tiles.append((x, y, short, long))
    for found, spacing in ((tiles, _TILE_SPACING), (marks, _MARK_SPACING)):
        largest = sorted(found, key=lambda blob: -blob[2] * blob[3])[:MOST_BLOBS]
        table = np.reshape(largest, (-1, 4)).astype(np.float64) * scale
        yield Blobs(table[:, :2], table[:, 2:], spacing)
