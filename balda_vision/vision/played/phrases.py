"""Find the text outside the board, dark or light, without reading it."""

from collections import defaultdict
from statistics import median_high, median_low

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Pixels
from balda_vision.vision.played.box import Box, Phrase
from balda_vision.vision.played.page import Page

Boxes = NDArray[np.int32]  # a row for each: left, top, right, bottom

_SHRINK = 4  # the background is smooth, so it is found in a smaller picture
_LEAST_CONTRAST = 20
_SMALLEST_LETTER = 5  # pixels
_MOST_BLOTS = 1200  # the rest, furthest from the board, are texture


def find_phrases(page: Page) -> list[Phrase]:
    """Every run of letter-like blots on the page, single characters included."""
    background = _background(page)
    phrases = []
    for light, pair in ((False, (background, page.grey)), (True, (page.grey, background))):
        blots = _nearest(_blots(np.asarray(cv2.subtract(*pair)), page), page.board)
        for run in _runs(blots):
            if phrase := _phrase(blots[run], light):
                phrases.append(phrase)
    return phrases


def _background(page: Page) -> Pixels:
    """The page without its strokes: a median over a window wider than any of them."""
    height, width = page.grey.shape
    small = np.ascontiguousarray(page.grey[_SHRINK // 2 :: _SHRINK, _SHRINK // 2 :: _SHRINK])
    if not small.size:
        return page.grey
    window = int(np.clip(page.cell / 3 / _SHRINK, 7, 13)) | 1
    smooth = cv2.medianBlur(small, window)
    return np.asarray(cv2.resize(smooth, (width, height), interpolation=cv2.INTER_LINEAR))


def _blots(ink: Pixels, page: Page) -> Boxes:
    """The boxes of the connected strokes outside the board that are small enough to be text."""
    board = page.board
    ink[max(board.top, 0) : board.bottom, max(board.left, 0) : board.right] = 0
    # Cutting at a share of the darkest ink nearby keeps blurred lines apart and faint ones whole.
    peak = cv2.dilate(ink, np.ones((7, 7), np.uint8))
    levels = np.maximum(np.arange(256) * 0.35, _LEAST_CONTRAST).astype(np.uint8)
    mask = cv2.compare(ink, cv2.LUT(peak, levels), cv2.CMP_GT)
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outlines = (each for each in contours if cv2.contourArea(each, oriented=True) <= 0)  # no holes
    boxes = np.array([cv2.boundingRect(each) for each in outlines], np.int32).reshape(-1, 4)
    width, height = boxes[:, 2], boxes[:, 3]
    is_rule = (width > 12 * height) | (height > 12 * width)
    boxes = boxes[(height >= 2) & (height <= max(page.cell * 0.8, 30)) & ~is_rule]
    boxes[:, 2:] += boxes[:, :2]
    return boxes


def _nearest(boxes: Boxes, board: Box) -> Boxes:
    distance = np.hypot(boxes[:, 0] - board.centre, boxes[:, 1] - board.middle)
    return boxes[np.argsort(distance, kind="stable")[:_MOST_BLOTS]]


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
    height = bottom - top
    level = np.less.outer(top, bottom) & np.greater.outer(bottom, top)
    tall, short = np.nonzero(level & np.greater_equal.outer(height, height))
    gap = np.maximum(left[tall], left[short]) - np.minimum(right[tall], right[short])
    overlap = np.minimum(bottom[tall], bottom[short]) - np.maximum(top[tall], top[short])
    near = (gap <= 1.15 * height[tall]) & (tall != short) & (height[tall] >= _SMALLEST_LETTER)
    alike = near & (height[tall] <= 2.1 * height[short]) & (overlap >= 0.6 * height[short])
    is_letter = np.isin(short, [tall[alike], short[alike]])
    is_small = (right - left)[short] <= 0.7 * height[tall]
    is_mark = near & ~is_letter & is_small & (height[short] <= 0.7 * height[tall])
    pairs: list[list[int]] = np.column_stack([tall, short])[alike | is_mark].tolist()
    return pairs


def _phrase(blots: Boxes, light: bool) -> Phrase | None:
    boxes = [Box(*row) for row in blots.tolist()]
    # Weighing by width keeps punctuation from passing for the typical letter.
    size = median_high(box.height for box in boxes for _ in range(1 + box.width // 3))
    letters = [box for box in boxes if box.height > 0.6 * size]
    if size < _SMALLEST_LETTER:
        return None
    baseline = median_low(box.bottom for box in letters)
    commas = sum(box.top > baseline - size / 2 and box.bottom > baseline for box in boxes)
    lefts, tops, rights, bottoms = blots.T.tolist()
    box = Box(min(lefts), min(tops), max(rights), max(bottoms))
    return Phrase(box, size, baseline, commas, light)
