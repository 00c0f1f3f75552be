"""Resamples a picture in perspective, with the same result on every processor.

`cv2.warpPerspective` rounds differently with each kind of vector instructions, and again in a
browser. One grey level here and there is enough to change what Tesseract makes of handwriting.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import UNIT_SQUARE, Floats, Lattice, Pixels, project

OUT_OF_FRAME = (255, 0, 255)  # what `cv2.BORDER_CONSTANT` shows beyond the picture's edge

# Corners come from the networks, whose last digits also vary by processor, so they are rounded.
_CORNER_STEP = 0.25  # pixels
_BAND_PIXELS = 2**17  # are sampled at a time, which bounds the memory


def warp(source: Pixels, to_source: Floats, size: tuple[int, int], border: int) -> Pixels:
    """A picture of `size`, its width and height. `to_source` maps its points into `source`."""
    corners = np.round(project(to_source, UNIT_SQUARE * size) / _CORNER_STEP) * _CORNER_STEP
    # OpenCV counts from the middle of the first pixel, and we count from its corner.
    matrix = Lattice.from_corners(corners - 0.5, 1).matrix.astype(np.float32)
    across, down = ((np.arange(side, dtype=np.float32) + 0.5) / int(side) for side in size)
    bands = []
    for rows in np.array_split(down[:, None], 1 + size[0] * size[1] // _BAND_PIXELS):
        x, y, depth = (a * across + (b * rows + c) for a, b, c in matrix)
        bands.append(_sample(source, x / depth, y / depth, border))
    return np.vstack(bands)


def _sample(source: Pixels, x: NDArray[np.float32], y: NDArray[np.float32], border: int) -> Pixels:
    """The source at these points.

    OpenCV gets only the part that is needed, because in a browser each call copies its input.
    """
    rows, columns = _needed_range(y, source.shape[0]), _needed_range(x, source.shape[1])
    # With maps in fixed point, OpenCV interpolates in whole numbers.
    whole, fractions = cv2.convertMaps(x - columns.start, y - rows.start, cv2.CV_16SC2)
    part = source[rows, columns]
    sampled = cv2.remap(part, whole, fractions, cv2.INTER_LINEAR, None, border, OUT_OF_FRAME)
    return np.asarray(sampled, np.uint8)


def _needed_range(places: NDArray[np.float32], length: int) -> slice:
    """The pixels along one side of the source that are sampled at these places."""
    first, last = (int(min(max(end, 0), length - 1)) for end in (places.min(), places.max()))
    return slice(first, last + 2)
