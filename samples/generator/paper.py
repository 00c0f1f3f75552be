"""A simulated game on paper, seen from straight above: a loose sheet or a school exercise book."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from samples.generator.colours import clouds
from samples.generator.cursive import trace_pen
from samples.generator.handwriting import Hand, Ink, pen_letter
from samples.generator.scene import Quad, Scene, quad_of
from solver.alphabet import ALPHABET, EMPTY

_PENS = [(25, 35, 120), (30, 50, 160), (25, 25, 30), (50, 50, 60), (150, 30, 40), (20, 90, 60)]
_PENCIL = (95, 95, 100)
_RULINGS = [(150, 180, 215), (170, 170, 205), (165, 165, 165), (140, 190, 190), (115, 160, 205)]
_MARGIN_LINE = (215, 110, 120)


@dataclass(frozen=True)
class Layout:
    """How a game is set out. Lengths are in cells of the board."""

    squares: float  # of the paper's ruling along a cell's side; 0 on plain paper
    inner_lines: bool  # drawn in pen
    margins: tuple[float, float, float, float]  # left, top, right, bottom
    line: float  # from one played word to the next
    words_beside: bool = False  # and not below
    struck: float = 0  # the share of empty cells with a letter struck out
    erased: float = 0  # the share of cells with the trace of an erased letter
    show_through: float = 0  # the strength of the writing on the other side, where 1 is full ink
    bold_ruling: bool = False  # as in a cheap exercise book
    two_pens: bool = False  # each player has their own
    border: bool = True  # without it the letters stand on the bare ruling


def loose_sheet(random: Random) -> Layout:
    squares = random.choice([0, 0, 1, 2, 2, random.uniform(1.5, 4.5), random.uniform(1.5, 4.5)])
    return Layout(squares, True, (random.uniform(1, 1.8), random.uniform(1, 1.8), 1.5, 1), 0.55)


def exercise_book(random: Random) -> Layout:
    """Cells of one or two 5 mm squares, and the words in columns on the same ruling."""
    squares = random.choice([1, 2])
    left, top, right, bottom = (random.randint(2, 8) / squares for _ in range(4))
    inner_lines = random.random() < (0.45 if squares == 1 else 0.9)
    margins = left, top, right, bottom
    return Layout(squares, inner_lines, margins, 1 / squares, random.random() < 0.3, 0.03)


def draw_paper(
    rows: Sequence[str],
    used: Sequence[str],
    random: Random,
    hands: Sequence[Hand],
    layout: Layout,
    cell: float = 110,
) -> Scene:
    """A wobbly grid with its letters in any of the `hands`, and each player's column of words."""
    size = len(rows)
    left, top = cell * layout.margins[0], cell * layout.margins[1]
    columns, (wide, tall) = _columns(used, size, layout, random)
    width = round(left + cell * (wide + layout.margins[2]))
    height = round(top + cell * (tall + layout.margins[3]))
    ink = np.zeros((height, width), np.uint8)
    inks, erased = [ink, np.zeros_like(ink)] if layout.two_pens else [ink], np.zeros_like(ink)
    if layout.border:
        _draw_grid(ink, (left, top), cell, size, layout, random)
    reach, scatter = random.uniform(0.38, 0.8), random.uniform(0.02, 0.08)
    nib = max(1.3, cell * reach * random.uniform(0.03, 0.1))
    write = partial(_write, random=random, nib=nib)
    glyphs, struck = {}, set()
    for row, column in product(range(size), repeat=2):
        hand = random.choice(hands)
        middle = left + cell * (column + 0.5), top + cell * (row + 0.5)
        if layout.erased and random.random() < layout.erased:
            write(erased, hand(random.choice(ALPHABET), random), middle, cell * reach)
        if rows[row][column] != EMPTY:
            shape = hand(rows[row][column], random)
        elif random.random() < layout.struck:
            shape = _struck_out(hand(random.choice(ALPHABET), random), random)
            struck.add((row, column))
        else:
            continue
        x, y = (at + cell * random.gauss(0, scatter) for at in middle)
        across = cell * reach * random.uniform(0.8, 1.2)
        pen = inks[random.randrange(2)] if layout.two_pens and row != size // 2 else ink
        glyphs[row, column] = write(pen, shape, (x, y), across)
    listed = []
    for index, (word, (x, y)) in enumerate(zip(used, columns, strict=True)):
        step = cell * layout.line * random.uniform(0.55, 0.68)
        for place, letter in enumerate(word):
            shape = hands[index % len(hands)](letter, random)
            middle = left + x * cell + place * step, top + y * cell
            quad = write(inks[index % len(inks)], shape, middle, step * 0.9)
            listed.append((letter, quad))
    square = cell / layout.squares if layout.squares else 0
    sheet = _sheet(random, (width, height), (left, top), square, is_bold=layout.bold_ruling)
    corners = quad_of((left, top, left + cell * size, top + cell * size))
    if layout.erased:
        sheet = _soak(sheet, _faded(erased, random.uniform(0.08, 0.3), cell, random), random)
    if layout.show_through:
        back = _other_side(np.max(inks, axis=0), corners, cell, random)
        sheet = _soak(sheet, _faded(back, layout.show_through, cell, random), random)
    for each in inks:
        sheet = _soak(sheet, each, random)
    image = Image.fromarray(sheet)
    return Scene(image, corners, glyphs, frozenset(struck), off_board=tuple(listed))


def _other_side(ink: Ink, corners: Quad, cell: float, random: Random) -> Ink:
    """Another game's writing, often across the board: mirrored, or as the next sheet has it."""
    across = corners[:2, 0].sum() - ink.shape[1] if (is_mirrored := random.random() < 0.8) else 0
    cells = np.array([random.uniform(-3, 3), random.uniform(-7, 3)])
    right, down = (np.round(cells) if random.random() < 0.5 else cells) * cell
    return np.roll(
        ink[:, ::-1] if is_mirrored else ink, (round(down), round(right + across)), (0, 1)
    )


def _faded(ink: Ink, strength: float, cell: float, random: Random) -> Ink:
    """`ink` as it looks through the paper, or after an eraser: pale, soft and uneven."""
    soft = cv2.GaussianBlur(ink, (0, 0), cell * random.uniform(0.008, 0.03))
    unevenness = 1 + 0.15 * clouds(random, (ink.shape[1], ink.shape[0]), (12, 12))
    return np.asarray((soft * unevenness * strength).clip(0, 255), np.uint8)


def _columns(
    used: Sequence[str], size: int, layout: Layout, random: Random
) -> tuple[list[tuple[float, float]], tuple[float, float]]:
    """Where each word begins, and how far board and words reach, from the board's top left."""
    column = layout.line * (0.68 * max(map(len, used), default=0) + 1)
    gap = layout.line * (random.choice([0, 1, 1, 2]) + 0.5)
    x, y = size + gap + layout.line / 2, layout.line / 2
    if not layout.words_beside:
        x, y = random.uniform(0.6 - layout.margins[0], 0.5), size + gap
    starts = [(x + i % 2 * column, y + i // 2 * layout.line) for i in range(len(used))]
    return starts, (
        max([size, *(x + column for x, _ in starts)]),
        max([size, *(y for _, y in starts)]),
    )


def _draw_grid(
    ink: Ink, origin: tuple[float, float], cell: float, size: int, layout: Layout, random: Random
) -> None:
    ruled = layout.squares in (1, 2)
    wobble = random.uniform(0.003, 0.02) if ruled else random.uniform(0.01, 0.05)
    thickness = max(1, round(cell * random.uniform(0.015, 0.05) * (1 + (layout.squares == 1) / 2)))
    overshoot, breaks = random.uniform(0.03, 0.25), random.choice([0, 0, 0, 0.03, 0.1])
    pressure = random.randint(170, 255)
    lines = range(size + 1) if layout.inner_lines else (0, size)
    for downwards, index in product((False, True), lines):
        ends = (random.uniform(-0.2, 1) * overshoot for _ in range(2))
        along = np.linspace(-next(ends), size + next(ends), size * 6)
        knots = np.linspace(0, size, random.randint(2, size + 1))
        across = index + np.interp(along, knots, [random.gauss(0, wobble) for _ in knots])
        points = np.stack([across, along] if downwards else [along, across], axis=1) * cell + origin
        fixed = np.round(points * 16).astype(int).tolist()
        for start, end in pairwise(fixed):
            if random.random() >= breaks:
                cv2.line(ink, start, end, (pressure,), thickness, cv2.LINE_AA, 4)


def _struck_out(letter: Ink, random: Random) -> Ink:
    """The letter under a zigzag, a tangle of loops, or a few slashes one way or both."""
    count = random.randint(5, 14)
    rise = np.linspace(-1, 1, count)
    match random.choice(["zigzag", "zigzag", "tangle", "loops", "slashes"]):
        case "zigzag":
            strokes = [np.column_stack([(-1) ** np.arange(count), rise])]
        case "tangle":
            strokes = [np.array([[(-1) ** i, random.uniform(-1, 1)] for i in range(count + 2)])]
        case "loops":
            turn = np.linspace(0, np.pi * (count + 2), 12 * count)
            strokes = [np.column_stack([np.cos(turn), np.sin(turn) / 2 + turn / turn[-1]])]
        case _:
            strokes = [np.array([[-1, y], [1, y]]) for y in np.linspace(-0.6, 0.6, count // 4 + 2)]
            strokes += [stroke[:, ::-1] for stroke in strokes * random.randint(0, 1)]
    angle = random.choice([random.gauss(0, 0.2), random.uniform(0, np.pi)])
    turned = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    noise = np.random.default_rng(random.getrandbits(32))
    shaky = 0.13 if len(strokes[0]) < 20 else 0.03
    scribble = trace_pen([(s + noise.normal(0, shaky, s.shape)) @ turned for s in strokes], random)
    return np.maximum(scribble, cv2.resize(letter, scribble.shape))


def _write(
    ink: Ink, shape: Ink, centre: tuple[float, float], reach: float, random: Random, nib: float
) -> Quad:
    stroke = pen_letter(shape, random, reach, nib)
    tall, wide = stroke.shape
    left, top = max(0, round(centre[0] - wide / 2)), max(0, round(centre[1] - tall / 2))
    place = ink[top : top + tall, left : left + wide]
    np.maximum(place, stroke[: place.shape[0], : place.shape[1]], out=place)
    return quad_of((left, top, left + wide, top + tall))


def _sheet(
    random: Random,
    size: tuple[int, int],
    origin: tuple[float, float],
    square: float,
    *,
    is_bold: bool,
) -> NDArray[np.uint8]:
    tint = [random.randint(228, 252) for _ in range(3)]
    sheet = np.array(Image.new("RGB", size, (tint[0], tint[1], tint[2])))
    if not square:
        return sheet
    colour, strength = np.array(random.choice(_RULINGS)), random.uniform(0.8 if is_bold else 0.4, 1)
    thickness = max(1, round(square * (random.uniform(0.02, 0.06) + 0.025 * is_bold)))
    both_ways = random.random() < 0.95
    for lines, start in ((sheet, origin[1]), (sheet.swapaxes(0, 1), origin[0]))[: 1 + both_ways]:
        for at in np.arange(start % square, len(lines), square) - thickness / 2:
            share = strength * random.uniform(0.65, 1)  # print is never even
            lines[round(at) : round(at) + thickness] = colour * share + np.multiply(tint, 1 - share)
    if random.random() < 0.3:
        sheet[:, (at := size[0] - round(square * 0.7)) : at + thickness] = _MARGIN_LINE
    return sheet


def _soak(sheet: NDArray[np.uint8], ink: Ink, random: Random) -> NDArray[np.uint8]:
    """Lay the ink on the sheet: evenly from a pen, or grainy from a pencil."""
    pencil = random.random() < 0.2
    size = ink.shape[1], ink.shape[0]
    grain = clouds(random, size, (size[0] // 2, size[1] // 2)) * (0.18 if pencil else 0.05)
    cover = (ink * (0.95 + grain) / 255).clip(0, 1).astype(np.float32)
    colour = np.asarray(Image.new("RGB", size, _PENCIL if pencil else random.choice(_PENS)))
    return np.asarray(cv2.blendLinear(colour, sheet, cover, 1 - cover), np.uint8)
