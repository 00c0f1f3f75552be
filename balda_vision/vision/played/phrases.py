"""Finds the text outside the board, dark or light, without reading it.

A *blot* is a connected patch of ink: usually one character.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Pixels
from balda_vision.vision.played.flat import Box, FlatPicture

Item = TypeVar("Item")
Boxes = NDArray[np.int32]  # a row for each: left, top, right, bottom

_SHRINK = 4  # the background is smooth, so it is found in a picture this many times smaller
_BACKGROUND_WINDOW = (7, 13)  # pixels of that picture, at least and at most: wider than any stroke
_LEAST_CONTRAST = 20  # grey levels; less is noise
# A stroke has this share of the strongest contrast within so many pixels. That keeps blurred lines
# apart and faint text whole, and drops the pattern or the patch that text is written on.
_STROKE_SHARE, _STROKE_WINDOW = 0.35, 25
_SMALLEST_LETTER = 5  # pixels high
_TALLEST_LETTER = 0.8  # of a cell
_SHORTEST_RULE = 60  # pixels, and half a cell: a level line that long may touch text, but is none
_MOST_BLOTS = 1200  # the rest, faint or far from the board, are texture

# What joins two blots into a phrase, in heights of the taller.
_WIDEST_SPACE = 1.15
_LEAST_LETTER = 0.48  # a small letter beside one with a head and a tail
_SAME_INK = 0.5  # of the stronger's contrast: a fainter blot is the pattern behind the text
_LEAST_OVERLAP = 0.6  # of the shorter's height, for both to be on one line
_LARGEST_MARK = 0.7  # a comma, a dash or the hook of Й
_RULE_SHAPE = 4  # a table's rule outgrows the text by so many of its own widths; a bracket less
_BODY_INK, _FULL_ROW = 0.45, 70  # a row of letters' bodies has this share of that percentile's ink

# How phrases stand in a list, in letter heights.
_SAME_TYPE = 1.7  # a phrase's size may be that of its small letters or of its tall ones
_SAME_ROW = 0.7
_WIDEST_GAP = 4  # along a row
_WRAPPED_PITCH = 3.5  # from line to line of running text, which need not be aligned
_WIDEST_PITCH = 6  # from line to line of an aligned column


@dataclass(frozen=True)
class Phrase:
    """Characters that stand close together on one line: a word, a list entry or a sentence."""

    box: Box
    size: float  # the height of a typical letter
    baseline: float
    has_comma: bool
    light: bool  # lighter than its background
    blots: tuple[Box, ...] = field(compare=False)

    @property
    def length(self) -> float:
        """Its width in letter heights, which is about the number of its characters."""
        return self.box.width / self.size

    def is_like(self, other: "Phrase") -> bool:
        """Whether both may be set in one type size."""
        return max(self.size, other.size) <= _SAME_TYPE * min(self.size, other.size)

    def is_beside(self, other: "Phrase") -> bool:
        """Whether both are on one row, at any distance."""
        level = abs(self.box.middle - other.box.middle) <= _SAME_ROW * max(self.size, other.size)
        return level and other is not self and self.is_like(other)

    def is_above_or_below(self, other: "Phrase", rows: int = 1) -> bool:
        """Whether they are in one column, at most `rows` apart."""
        return other is not self and not self.is_beside(other) and self.adjoins(other, rows)

    def adjoins(self, other: "Phrase", rows: int = 1) -> bool:
        """Whether they may be in one list: next in a row, or at most `rows` apart in a column."""
        size, a, b = max(self.size, other.size), self.box, other.box
        pitch = abs(a.middle - b.middle) / size
        if pitch > _WIDEST_PITCH * rows or not self.is_like(other):
            return False
        if pitch <= _SAME_ROW:
            return 0 < a.gap_to(b) < _WIDEST_GAP * size
        offset = min(abs(a.left - b.left), abs(a.centre - b.centre), abs(a.right - b.right))
        return offset <= size or (pitch <= _WRAPPED_PITCH and a.gap_to(b) < 0)


def chains(items: Sequence[Item], are_linked: Callable[[Item, Item], bool]) -> list[list[Item]]:
    """The groups of items that links join together. Each keeps the order of `items`."""
    pairs = combinations(range(len(items)), 2)
    links = [(a, b) for a, b in pairs if are_linked(items[a], items[b])]
    return [[items[index] for index in group] for group in _groups(len(items), links)]


def find_phrases(flat: FlatPicture) -> list[Phrase]:
    """Every run of letter-like blots outside the board, single characters included."""
    background, board = _background(flat), flat.board
    contrast = cv2.absdiff(flat.grey, background)
    contrast[max(board.top, 0) : board.bottom, max(board.left, 0) : board.right] = 0
    peak = np.asarray(cv2.dilate(contrast, np.ones((_STROKE_WINDOW,) * 2, np.uint8)), np.uint8)
    levels = np.maximum(np.arange(256) * _STROKE_SHARE, _LEAST_CONTRAST).astype(np.uint8)
    is_stroke = cv2.compare(contrast, cv2.LUT(peak, levels), cv2.CMP_GT)
    rules = np.ones((1, max(_SHORTEST_RULE, round(flat.cell / 2)) | 1), np.uint8)
    is_stroke = cv2.morphologyEx(is_stroke, cv2.MORPH_TOPHAT, rules)
    phrases = []
    for light, order in ((False, cv2.CMP_LT), (True, cv2.CMP_GT)):
        is_this_way = cv2.compare(flat.grey, background, order)
        strokes = np.asarray(cv2.bitwise_and(is_stroke, is_this_way), np.uint8)
        blots = _without_frames(_likeliest(_blots(strokes, flat.cell), board, peak))
        runs = (blots[run].tolist() for run in _groups(len(blots), _links(blots, peak)))
        phrases += [phrase for run in runs if (phrase := _phrase(run, strokes, light))]
    return phrases


def _background(flat: FlatPicture) -> Pixels:
    """The picture without its strokes: a median over a window wider than any of them."""
    height, width = flat.grey.shape
    small = np.ascontiguousarray(flat.grey[_SHRINK // 2 :: _SHRINK, _SHRINK // 2 :: _SHRINK])
    if not small.size:
        return flat.grey
    window = int(np.clip(flat.cell / 3 / _SHRINK, *_BACKGROUND_WINDOW)) | 1
    smooth = cv2.medianBlur(small, window)
    return np.asarray(cv2.resize(smooth, (width, height), interpolation=cv2.INTER_LINEAR))


def _blots(strokes: Pixels, cell: float) -> Boxes:
    """The boxes of the connected strokes that are small enough to be text."""
    contours, _ = cv2.findContours(strokes, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outlines = (each for each in contours if cv2.contourArea(each, oriented=True) <= 0)  # no holes
    boxes = np.array([cv2.boundingRect(each) for each in outlines], np.int32).reshape(-1, 4)
    boxes = boxes[(boxes[:, 3] > 1) & (boxes[:, 3] <= _TALLEST_LETTER * cell)]
    boxes[:, 2:] += boxes[:, :2]
    return boxes


def _at(peak: Pixels, boxes: Boxes) -> Floats:
    """The strongest contrast around the middle of each box."""
    x, y = ((boxes[:, :2] + boxes[:, 2:]) // 2).T
    return np.asarray(peak[y, x], np.float64) + 1


def _likeliest(boxes: Boxes, board: Box, peak: Pixels) -> Boxes:
    distance = np.hypot(boxes[:, 0] - board.centre, boxes[:, 1] - board.middle)
    return boxes[np.argsort(distance / _at(peak, boxes), kind="stable")[:_MOST_BLOTS]]


def _without_frames(blots: Boxes) -> Boxes:
    """Drop the outlines of keys and buttons: blots that have a letter inside."""
    left, top, right, bottom = blots.T
    outer, inner = np.nonzero(np.less.outer(top, top) & np.greater.outer(bottom, bottom))
    inside = (left[outer] < left[inner]) & (right[outer] > right[inner])
    inside &= (bottom - top)[inner] >= _SMALLEST_LETTER
    return np.delete(blots, outer[inside], axis=0)


def _groups(count: int, links: Iterable[Sequence[int]]) -> list[list[int]]:
    """The connected components of a graph on the numbers below `count`, by union-find."""
    leaders = list(range(count))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    for first, second in links:
        leaders[leader(first)] = leader(second)
    groups = defaultdict(list)
    for index in range(count):
        groups[leader(index)].append(index)
    return list(groups.values())


def _links(blots: Boxes, peak: Pixels) -> list[list[int]]:
    """The pairs of blots at most a wide space apart: two like letters, or a letter and a mark."""
    left, top, right, bottom = blots.T
    width, height = right - left, bottom - top
    level = np.less.outer(top, bottom) & np.greater.outer(bottom, top)
    tall, short = np.nonzero(level & np.greater_equal.outer(height, height))
    gap = np.maximum(left[tall], left[short]) - np.minimum(right[tall], right[short])
    overlap = np.minimum(bottom[tall], bottom[short]) - np.maximum(top[tall], top[short])
    near = (
        (gap <= _WIDEST_SPACE * height[tall]) & (tall != short) & (height[tall] >= _SMALLEST_LETTER)
    )
    near &= height[tall] < _RULE_SHAPE * width[tall] + height[short]
    alike = near & (height[short] >= _LEAST_LETTER * height[tall])
    alike &= overlap >= _LEAST_OVERLAP * height[short]
    is_letter = np.isin(short, [tall[alike], short[alike]])
    is_mark = near & ~is_letter & (np.maximum(width, height)[short] <= _LARGEST_MARK * height[tall])
    weaker, stronger = np.sort(_at(peak, blots)[[tall, short]], axis=0)
    is_link = (alike | is_mark) & (weaker >= _SAME_INK * stronger)
    pairs: list[list[int]] = np.column_stack([tall, short])[is_link].tolist()
    return pairs


def _phrase(blots: list[list[int]], strokes: Pixels, light: bool) -> Phrase | None:
    """Measure a run of blots. Its letters' bodies are the rows that hold much of its ink."""
    boxes = tuple(Box(*blot) for blot in blots)
    box = Box.around(boxes)
    if box.height < _SMALLEST_LETTER:
        return None
    ink = strokes[box.top : box.bottom, box.left : box.right].sum(axis=1)
    body = np.flatnonzero(ink >= _BODY_INK * np.sort(ink)[len(ink) * _FULL_ROW // 100])
    size, baseline = int(body[-1] - body[0]) + 1, box.top + int(body[-1]) + 1
    has_comma = any(top > baseline - size / 2 and bottom > baseline for _, top, _, bottom in blots)
    return (
        Phrase(box, size, baseline, has_comma, light, boxes) if size >= _SMALLEST_LETTER else None
    )
