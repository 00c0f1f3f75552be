"""The picture of a reviewed game: the score, the lead from round to round, the costliest moves."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from balda_vision.game.review import Review
from balda_vision.hint.drawing.palette import MINT, MIST, NIGHT, SLATE, WHITE, Colour
from balda_vision.hint.drawing.plane import Plane, text_width
from balda_vision.hint.drawing.shapes import Polygon, disc, rounded_box
from balda_vision.hint.standing import better_move, result, sides_of
from balda_vision.i18n import Language, translate
from balda_vision.reading import Point
from solver.errors import Message

_COLOURS: tuple[Colour, Colour] = (MINT, (255, 138, 101))  # as the sides are shown

# In pixels. The smallest text stays legible when the picture is shown a third as wide.
_WIDTH, _MARGIN = 1080, 60
_LEFT, _RIGHT, _TOP, _BOTTOM = 150, 990, 330, 760  # the chart's frame
_FOOT, _ROW = 880, 84  # where the costliest moves begin, and the height of each
_TEXT, _SMALL = 42, 34
_LEAST_SPAN = 6  # points from the chart's bottom to its top, so that a close game looks close


def draw_lead(review: Review, language: Language) -> Image.Image:
    """The picture. Only the known words of known players count in it, and it says if some lack."""
    height = _FOOT + _ROW * len(review.costliest)
    pixels = np.full((height, _WIDTH, 3), NIGHT, np.uint8)
    card = _Card(pixels, review, language)
    card.draw_score()
    card.draw_chart()
    card.draw_costliest()
    return Image.fromarray(pixels)


class _Card:
    def __init__(self, pixels: NDArray[np.uint8], review: Review, language: Language) -> None:
        self._plane = Plane(pixels, np.eye(3))
        self._review, self._language = review, language
        self._sides, plies = sides_of(review.summary), review.summary.plies
        signs = ({0: 1, 1: -1, None: 0}[side] for side in self._sides.of_plies)
        gains = (sign * len(ply.word or "") for sign, ply in zip(signs, plies, strict=True))
        leads = [0, *accumulate(gains)]
        # After each single move the lead swings by a whole word, which would hide the trend.
        self._leads = {moves: leads[moves] for moves in (*range(0, len(plies), 2), len(plies))}
        low, high = min(self._leads.values()), max(self._leads.values())
        spare = max(2, _LEAST_SPAN - (high - low)) / 2
        self._range = low - spare, high + spare

    def draw_score(self) -> None:
        summary, middle = self._review.summary, _WIDTH / 2
        names, score, _ = self._sides
        for player, x in enumerate((_MARGIN, _WIDTH - _MARGIN)):
            self._write(names[player], (x, 80), _TEXT, MIST, align=player, room=340)
            points = str(score[player]) if score else "?"
            self._write(points, (x, 185), 140, _COLOURS[player], align=player)
        self._write(summary.start or "", (middle, 80), _TEXT, MIST)
        self._write(result(summary), (middle, 185), 56, WHITE, room=500)
        if not summary.complete:
            self._write(Message("Some words are unknown"), (middle, 250), _SMALL, MIST)

    def draw_chart(self) -> None:
        plane, level = self._plane, self._at(0, 0)[1]
        centre = _WIDTH / 2, (_TOP + _BOTTOM) / 2 + 20
        panel = rounded_box(centre, _WIDTH - 2 * _MARGIN + 40, _BOTTOM - _TOP + 110, 32)
        plane.fill([panel], _mixed(NIGHT, SLATE, 0.55))
        points = [self._at(moves, lead) for moves, lead in self._leads.items()]
        pieces = [piece for ends in pairwise(points) for piece in _cut_at(level, *ends)]
        sides = [
            [(a, b) for a, b in pieces if (a[1] + b[1] > 2 * level) == side] for side in (0, 1)
        ]
        for colour, own in zip(_COLOURS, sides, strict=True):
            if own:
                areas = [np.array([a, b, (b[0], level), (a[0], level)]) for a, b in own]
                plane.fill(areas, _mixed(SLATE, colour, 0.25))
        plane.fill(_stroke((_LEFT, level), (_RIGHT, level), 1.5), MIST)
        for a, b in pieces:
            colour = MIST if a[1] == b[1] == level else _COLOURS[a[1] + b[1] > 2 * level]
            plane.fill(_stroke(a, b, 4.5), colour)
        self._draw_scales()

    def _draw_scales(self) -> None:
        leads, count = self._leads.values(), len(self._review.verdicts)
        level = self._at(0, 0)[1]
        self._write("0", (_LEFT - 26, level), _SMALL, MIST, align=1)
        for colour, lead in zip(_COLOURS, (max(leads), min(leads)), strict=True):
            if abs((y := self._at(0, lead)[1]) - level) > _SMALL:
                self._write(f"+{abs(lead)}", (_LEFT - 26, y), _SMALL, colour, align=1)
        self._write(Message("move"), (_LEFT + 10, _BOTTOM + 40), _SMALL, MIST, align=1)
        step = 2 * (count // 12 + 1)
        for moves in range(step, count + 1, step):
            self._write(str(moves), (self._at(moves, 0)[0], _BOTTOM + 40), _SMALL, MIST)

    def draw_costliest(self) -> None:
        review = self._review
        for row, place in enumerate(review.costliest):
            verdict, y = review.verdicts[place], _FOOT + _ROW * row + 18
            side = self._sides.of_plies[place]
            colour = MIST if side is None else _COLOURS[side]
            lead = np.interp(place + 1, [*self._leads], [*self._leads.values()])
            on_line = self._at(place + 1, float(lead))
            for centre in (on_line, (_MARGIN + 24, y)):
                self._plane.fill([disc(centre, 31)], NIGHT)
                self._plane.fill([disc(centre, 27)], colour)
                self._write(str(place + 1), centre, _SMALL - 2, NIGHT)
            better = Message(
                "{played}, better {word}", word=better_move(verdict), played=verdict.ply.word
            )
            self._write(better, (_MARGIN + 76, y), _TEXT, WHITE, align=0, room=760)
            self._write(f"−{verdict.loss}", (_WIDTH - _MARGIN, y), _TEXT, colour, align=1)

    def _at(self, moves: int, lead: float) -> Point:
        across = moves / max(1, len(self._review.verdicts))
        up = float(np.interp(lead, self._range, (_BOTTOM, _TOP)))
        return _LEFT + across * (_RIGHT - _LEFT), up

    def _write(
        self,
        what: Message | str,
        at: Point,
        size: float,
        colour: Colour,
        align: float = 0.5,
        room: float = _WIDTH,
    ) -> None:
        """Write with `align` of the text to the left of `at`, smaller if `room` is short."""
        text = what if isinstance(what, str) else translate(what, self._language)
        size *= min(1, room / max(1, text_width(text, size)))
        x = at[0] + (0.5 - align) * text_width(text, size)
        self._plane.text(text, (x, at[1]), size, colour)


def _cut_at(level: float, start: Point, end: Point) -> list[tuple[Point, Point]]:
    """A line whole, or in two where it crosses `level`."""
    if (start[1] - level) * (end[1] - level) >= 0:
        return [(start, end)]
    share = (level - start[1]) / (end[1] - start[1])
    crossing = start[0] + share * (end[0] - start[0]), level
    return [(start, crossing), (crossing, end)]


def _stroke(start: Point, end: Point, radius: float) -> Sequence[Polygon]:
    """A line with round ends."""
    a, b = np.array(start), np.array(end)
    aside = (b - a)[::-1] * (1, -1) * radius / np.linalg.norm(b - a)
    band = np.array([a + aside, b + aside, b - aside, a - aside])
    return [band, disc(start, radius), disc(end, radius)]


def _mixed(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
