"""The words written beside the board: evidence for its unclear letters, and what was played.

Tesseract reads the printed ones. Handwritten ones are cut into letters for the model, whose
uncertain reading is kept whole: it can vouch for a word that it could not have spelled alone.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Pixels
from balda_vision.vision.letters.cells import Cells, read_closely
from balda_vision.vision.letters.symbols import SYMBOLS, symbol_chances
from balda_vision.vision.networks import softmax
from balda_vision.vision.patches import Canvas

_TRUST = 0.65  # in the reading of a list, whose letters are smaller than the board's
_SURE_SHARE = 0.95  # of a line's chances, for one word to be taken as played
# In log odds.
_WELL_SPELLED = 9.0  # three clear letters, or more of less clear ones
_BY_CHANCE = 4.0  # how well the best of a list's words fits any other word
_WORST_LETTER = -2.0  # a letter may be cut badly
_MISCUT = -3.0  # or fall in two, or be lost

# In cells of the board.
_REACH = 12  # from the board's middle
_LEAST_LETTER, _LARGEST_LETTER = 0.12, 1.3
_CELL_PIXELS = 60  # enough for the small letters of a list
# In heights of a usual letter.
_SAME_LINE, _WORD_GAP = 0.6, 1.5

_INK_SHARE = 0.3  # of the depth of the board's own strokes
_RULING_SHARE = 0.8  # of the ruling's depth: ink that crosses a line is hardly darker for it
_WIDEST_STROKE = 13  # pixels
_MOST_LETTERS = 250


@dataclass(frozen=True)
class SideWords:
    """For each written word, the chance of each of SYMBOLS at each of its places."""

    words: Sequence[Floats] = ()

    @classmethod
    def printed(cls, words: Iterable[str]) -> "SideWords":
        return cls([np.eye(len(SYMBOLS))[[SYMBOLS.index(x) for x in word]] for word in words])

    def lines_of(self, words: Collection[str]) -> dict[str, tuple[int, float]]:
        """For each of `words` that may be written here: in which line, and the log odds of it."""
        return {
            word: (int(fits.argmax()), _TRUST * (fits.max() - _BY_CHANCE))
            for word, fits in self._fits(words).items()
            if fits.max(initial=0) > _BY_CHANCE
        }

    def surely_written(self, words: Collection[str]) -> tuple[str, ...]:
        """Those of `words` that some line spells well, and far better than all the others."""
        fits = self._fits(words)
        table = np.reshape(list(fits.values()), (len(fits), len(self.words)))
        shares = np.exp(table - np.logaddexp.reduce(table, axis=0))
        is_sure = ((table > _WELL_SPELLED) & (shares > _SURE_SHARE)).any(axis=1)
        return tuple(sorted(compress(fits, is_sure)))

    def _fits(self, words: Collection[str]) -> dict[str, Floats]:
        """For each word, its log odds in each line."""
        lines = [np.log(len(SYMBOLS) * written + np.exp(_WORST_LETTER)) for written in self.words]
        fits: dict[str, Floats] = {}
        for length in {len(word) for word in words} if lines else ():
            alike = [word for word in words if len(word) == length]
            letters = np.array([[SYMBOLS.index(letter) for letter in word] for word in alike])
            fits.update(zip(alike, np.transpose([_fit(x, letters) for x in lines]), strict=True))
        return fits


def _fit(line: Floats, words: NDArray[np.intp]) -> Floats:
    """How well each of the words, all of one length, fits the log odds of a line's letters."""
    places, length = np.arange(len(line)), words.shape[1]
    if len(line) == length:
        return np.asarray(line[places, words].sum(axis=1))
    if len(line) == length + 1:
        fits = [_fit(np.delete(line, blot, axis=0), words) for blot in places]
    elif len(line) == length - 1:
        fits = [_fit(line, np.delete(words, lost, axis=1)) for lost in range(length)]
    else:
        return np.zeros(len(words))
    return np.asarray(np.max(fits, axis=0) + _MISCUT)


def read_side_words(canvas: Canvas, cells: Cells) -> SideWords:
    """The words in dark, separate letters around the board."""
    words = list(_words(_letter_boxes(canvas, cells)))
    if not words or sum(map(len, words)) > _MOST_LETTERS:
        return SideWords()
    edges = np.concatenate(words)
    boxes = np.hstack([(edges[:, :2] + edges[:, 2:]) / 2, edges[:, 2:] - edges[:, :2]])
    scores = read_closely(canvas, cells.lattice, boxes, cells.contrast)
    chances = symbol_chances(softmax(scores), yo=cells.dictionary.yo)
    return SideWords(np.split(chances, np.cumsum([len(word) for word in words[:-1]])))


def _letter_boxes(canvas: Canvas, cells: Cells) -> Floats:
    """The left, top, right and bottom of each blot of ink outside the board."""
    corner = cells.size / 2 - _REACH
    depth = _stroke_depth(
        canvas.flat(cells.lattice.shifted(corner, corner), 2 * _REACH, _CELL_PIXELS)
    )
    board = (slice(round(-corner * _CELL_PIXELS), round((cells.size - corner) * _CELL_PIXELS)),) * 2
    strokes = np.percentile(depth[board], 99)
    ruling = np.maximum(_straight(depth, (1, _CELL_PIXELS)), _straight(depth, (_CELL_PIXELS, 1)))
    ink = cv2.addWeighted(depth, 1, ruling, -_RULING_SHARE, 0) > _INK_SHARE * strokes
    ink[board] = False
    stats = cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:, :4] / _CELL_PIXELS
    longest = stats[:, 2:].max(axis=1, initial=0)
    stats = stats[(longest > _LEAST_LETTER) & (longest < _LARGEST_LETTER)]
    return np.asarray(np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:]]) + corner, np.float64)


def _stroke_depth(pixels: Pixels) -> Pixels:
    """How much darker each pixel is than the paper around it, in light and in shadow alike."""
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (3, 3), 0)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((_WIDEST_STROKE,) * 2, np.uint8))
    light = cv2.max(paper, np.full_like(paper, 100))  # or the grain of a dark table would be ink
    return np.asarray(cv2.divide(cv2.subtract(paper, grey), light, scale=255), np.uint8)


def _straight(depth: Pixels, shape: tuple[int, int]) -> Pixels:
    """What of `depth` lies in lines as long as `shape`, which may be a little askew."""
    thick = cv2.dilate(depth, np.ones((3, 3), np.uint8))
    return np.asarray(cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(shape, np.uint8)), np.uint8)


def _words(boxes: Floats) -> Iterator[Floats]:
    """The boxes in runs from left to right. Blots above one another are one letter."""
    if not len(boxes):
        return
    height = np.median(boxes[:, 3] - boxes[:, 1])
    runs: list[list[Floats]] = []
    for box in boxes[np.argsort(boxes[:, 0], kind="stable")]:
        for run in runs:
            last = run[-1]
            rise = abs(box[1] + box[3] - last[1] - last[3]) / 2
            if rise < _SAME_LINE * height and box[0] - last[2] < _WORD_GAP * height:
                if (box[0] + box[2]) / 2 < last[2]:
                    run[-1] = np.append(np.minimum(last, box)[:2], np.maximum(last, box)[2:])
                else:
                    run.append(box)
                break
        else:
            runs.append([box])
    yield from (np.array(run) for run in runs if len(run) > 1)
