"""Find the text outside the board, dark or light, without reading it."""

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Pixels
from balda_vision.vision.played.flat import Box, FlatPicture

Boxes = NDArray[np.int32]  # a row for each: left, top, right, bottom

_SHRINK = 4  # the background is smooth, so it is found in a smaller picture
_LEAST_CONTRAST = 20
_SMALLEST_LETTER = 5  # pixels
_MOST_BLOTS = 1200  # the rest, furthest from the board, are texture


@dataclass(frozen=True)
class Phrase:
    """Characters that stand close together on one line: a word, a list entry or a sentence."""

    box: Box
    size: float  # the height of a typical letter
    baseline: float
    commas: int
    light: bool  # lighter than its background

    @property
    def length(self) -> float:
        """Its width in letter heights, which is about the number of its characters."""
        return self.box.width / self.size

    def is_like(self, other: "Phrase") -> bool:
        """Whether both may be set in one type size, tall letters and tails allowed for."""
        return max(self.size, other.size) <= 1.5 * min(self.size, other.size)

    def is_beside(self, other: "Phrase") -> bool:
        """Whether both are on one row, at any distance."""
        level = abs(self.box.middle - other.box.middle) <= 0.7 * max(self.size, other.size)
        return level and other is not self and self.is_like(other)

    def is_above(self, other: "Phrase", rows: int = 1) -> bool:
        """Whether `other` may be a later entry of the same column, at most `rows` further down."""
        size = max(self.size, other.size)
        a, b = self.box, other.box
        if not 0.9 * size < b.middle - a.middle <= 6 * size * rows:
            return False
        offset = min(abs(a.left - b.left), abs(a.centre - b.centre), abs(a.right - b.right))
        return offset <= size and self.is_like(other)

    def adjoins(self, other: "Phrase", rows: int = 1) -> bool:
        """Whether they may be neighbours in a list that runs down a column or along a row."""
        if self.is_beside(other):
            gap = max(self.box.left, other.box.left) - min(self.box.right, other.box.right)
            return 0 < gap < 4 * self.size
        return self.is_above(other, rows) or other.is_above(self, rows)


def find_phrases(flat: FlatPicture) -> list[Phrase]:
    """Every run of letter-like blots in the picture, single characters included."""
    background = _background(flat)
    phrases = []
    for light, pair in ((False, (background, flat.grey)), (True, (flat.grey, background))):
        strokes = _strokes(np.asarray(cv2.subtract(*pair)), flat.board)
        blots = _without_frames(_nearest(_blots(strokes, flat.cell), flat.board))
        runs = (blots[run].tolist() for run in _runs(blots))
        phrases += [phrase for run in runs if (phrase := _phrase(run, strokes, light))]
    return phrases


def _background(flat: FlatPicture) -> Pixels:
    """The picture without its strokes: a median over a window wider than any of them."""
    height, width = flat.grey.shape
    small = np.ascontiguousarray(flat.grey[_SHRINK // 2 :: _SHRINK, _SHRINK // 2 :: _SHRINK])
    if not small.size:
        return flat.grey
    window = int(np.clip(flat.cell / 3 / _SHRINK, 7, 13)) | 1
    smooth = cv2.medianBlur(small, window)
    return np.asarray(cv2.resize(smooth, (width, height), interpolation=cv2.INTER_LINEAR))


def _strokes(ink: Pixels, board: Box) -> Pixels:
    """A mask of what stands out from the background, outside the board."""
    ink[max(board.top, 0) : board.bottom, max(board.left, 0) : board.right] = 0
    # Cutting at a share of the darkest ink nearby keeps blurred lines apart and faint ones whole.
    peak = cv2.dilate(ink, np.ones((7, 7), np.uint8))
    levels = np.maximum(np.arange(256) * 0.35, _LEAST_CONTRAST).astype(np.uint8)
    return np.asarray(cv2.compare(ink, cv2.LUT(peak, levels), cv2.CMP_GT))


def _blots(strokes: Pixels, cell: float) -> Boxes:
    """The boxes of the connected strokes that are small enough to be text."""
    contours, _ = cv2.findContours(strokes, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outlines = (each for each in contours if cv2.contourArea(each, oriented=True) <= 0)  # no holes
    boxes = np.array([cv2.boundingRect(each) for each in outlines], np.int32).reshape(-1, 4)
    width, height = boxes[:, 2], boxes[:, 3]
    boxes = boxes[(height >= 2) & (height <= max(cell * 0.8, 30)) & (width <= 12 * height)]
    boxes[:, 2:] += boxes[:, :2]
    return boxes


def _nearest(boxes: Boxes, board: Box) -> Boxes:
    distance = np.hypot(boxes[:, 0] - board.centre, boxes[:, 1] - board.middle)
    return boxes[np.argsort(distance, kind="stable")[:_MOST_BLOTS]]


def _without_frames(blots: Boxes) -> Boxes:
    """Drop the outlines of keys and buttons: blots that have a letter inside."""
    left, top, right, bottom = blots.T
    outer, inner = np.nonzero(np.less.outer(top, top) & np.greater.outer(bottom, bottom))
    inside = (left[outer] < left[inner]) & (right[outer] > right[inner])
    inside &= (bottom - top)[inner] >= _SMALLEST_LETTER
    return np.delete(blots, outer[inside], axis=0)


def _runs(blots: Boxes) -> list[list[int]]:
    """The groups of blots that links chain together."""
    leaders = list(range(len(blots)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    for first, second in _links(blots):
        leaders[leader(first)] = leader(second)
    runs = defaultdict(list)
    for index in range(len(blots)):
        runs[leader(index)].append(index)
    return list(runs.values())


def _links(blots: Boxes) -> list[list[int]]:
    """The pairs of blots at most a wide space apart: two like letters, or a letter and a mark."""
    left, top, right, bottom = blots.T
    width, height = right - left, bottom - top
    level = np.less.outer(top, bottom) & np.greater.outer(bottom, top)
    tall, short = np.nonzero(level & np.greater_equal.outer(height, height))
    gap = np.maximum(left[tall], left[short]) - np.minimum(right[tall], right[short])
    overlap = np.minimum(bottom[tall], bottom[short]) - np.maximum(top[tall], top[short])
    near = (gap <= 1.15 * height[tall]) & (tall != short) & (height[tall] >= _SMALLEST_LETTER)
    near &= (height[tall] < 5 * width[tall]) | (height[tall] < 1.3 * height[short])  # not a rule
    alike = near & (height[tall] <= 2.1 * height[short]) & (overlap >= 0.6 * height[short])
    is_letter = np.isin(short, [tall[alike], short[alike]])
    is_small = width[short] <= 0.7 * height[tall]
    is_mark = near & ~is_letter & is_small & (height[short] <= 0.7 * height[tall])
    pairs: list[list[int]] = np.column_stack([tall, short])[alike | is_mark].tolist()
    return pairs


def _phrase(blots: list[list[int]], strokes: Pixels, light: bool) -> Phrase | None:
    """Measure a run of blots. Its letters' bodies are the rows that hold much of its ink."""
    lefts, tops, rights, bottoms = zip(*blots, strict=True)
    box = Box(min(lefts), min(tops), max(rights), max(bottoms))
    if box.height < _SMALLEST_LETTER:
        return None
    ink = strokes[box.top : box.bottom, box.left : box.right].sum(axis=1)
    body = np.flatnonzero(ink >= 0.45 * np.sort(ink)[int(0.7 * len(ink))])
    size, baseline = int(body[-1] - body[0]) + 1, box.top + int(body[-1]) + 1
    commas = sum(top > baseline - size / 2 and bottom > baseline for _, top, _, bottom in blots)
    return Phrase(box, size, baseline, commas, light) if size >= _SMALLEST_LETTER else None
