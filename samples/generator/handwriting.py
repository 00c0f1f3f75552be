"""Handwritten letters: real ones from CoMNIST, or a font's outlines traced with a pen."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from samples.generator.colours import clouds
from samples.generator.fonts import Face
from solver.alphabet import ALPHABET

Ink = NDArray[np.uint8]  # how much ink lies on each pixel
Hand = Callable[[str, Random], Ink]
SIDE = 84

_RING = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)  # a bit for each neighbour


def comnist_hand(path: Path, *, validation: bool) -> Hand:
    """Letters by the training writers, or by those kept for validation."""
    with np.load(path) as data:
        chosen = data["validation"] == validation
        images, letters = data["images"][chosen], data["letters"][chosen]
    by_letter = {letter: 255 - images[letters == letter] for letter in ALPHABET + "Ё"}

    def write(letter: str, random: Random) -> Ink:
        examples = by_letter[letter]
        example = examples[random.randrange(len(examples))]
        return np.asarray(cv2.resize(example, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC))

    return write


def font_hand(face: Face, *, lower_case: bool = False) -> Hand:
    def write(letter: str, random: Random) -> Ink:
        image = Image.new("L", (SIDE * 3 // 2, SIDE * 3 // 2))
        letter = letter.lower() if lower_case else letter
        font = face.font(60 if lower_case else 52, letter)
        ImageDraw.Draw(image).text((SIDE * 3 // 4, SIDE * 3 // 4), letter, 255, font, "mm")
        return np.asarray(image)

    return write


def traced(hand: Hand) -> Hand:
    """`hand` with a ballpoint: an even line along the middle of each stroke."""

    def write(letter: str, random: Random) -> Ink:
        ink = hand(letter, random)
        line = (ink > 0.4 * ink.max()).astype(np.uint8)
        for peelable in _peelable() * 4:
            line[cv2.LUT(cv2.filter2D(line, -1, _RING), peelable) > 0] = 0
        soft = cv2.GaussianBlur(line * np.float32(255), (0, 0), nib := random.uniform(1, 2.2))
        return np.asarray((soft * nib * 4 - 90).clip(0, 255), np.uint8)

    return write


@cache
def _peelable() -> list[Ink]:
    """Zhang and Suen's two thinning passes: for each ring of neighbours, 1 if its middle may go."""
    ring = np.arange(256)[:, None] >> np.arange(8) & 1
    on_edge = np.isin(ring.sum(axis=1), range(3, 7)) & ((ring < np.roll(ring, -1, 1)).sum(1) == 1)
    north, east, south, west = ring[:, ::2].T
    inside = east & south & (north | west), north & west & (east | south)
    return [(on_edge & (each == 0)).astype(np.uint8) for each in inside]


def pen_letter(ink: Ink, random: Random, reach: float, nib: float) -> Ink:
    """`ink` bent and slanted a little, `reach` across, with no stroke thinner than the `nib`."""
    height, width = ink.shape
    bend = np.random.default_rng(random.getrandbits(32)).normal(
        0, random.uniform(0.5, 3), (4, 4, 2)
    )
    field = cv2.resize(bend.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
    y, x = np.mgrid[:height, :width].astype(np.float32)
    slant, turn = random.gauss(0, 0.11), random.gauss(0, 0.07)
    field[..., 0] += x + (slant + turn) * (y - height / 2)
    field[..., 1] += y - turn * (x - width / 2)
    bent = cv2.remap(ink, field[..., 0], field[..., 1], cv2.INTER_LINEAR)
    cut = random.choice([0, 0, 50, 110])  # the higher, the thinner the stroke
    gain = random.uniform(1, 1.8) * 255 / max(1, int(bent.max()) - cut)
    bent = ((bent.astype(np.float32) - cut) * gain).clip(0, 255).astype(np.uint8)
    bent = _thickened(bent, min(0.11, nib / reach))
    left, top, wide, tall = cv2.boundingRect((bent > 70).astype(np.uint8))
    wide, tall = max(wide, 1), max(tall, 1)
    stretched = wide * random.uniform(0.82, 1.2)
    scale = reach / max(stretched, tall)
    size = max(2, round(stretched * scale)), max(2, round(tall * scale))
    letter = bent[top : top + tall, left : left + wide]
    pressure = random.uniform(0.8, 1.1) + random.uniform(0, 0.17) * clouds(random, size, (5, 5))
    letter = np.asarray(cv2.resize(letter, size, interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(letter * pressure.clip(0.45, 1), np.uint8)


def _thickened(ink: Ink, share: float) -> Ink:
    """`ink` with strokes at least this share of the letter's size wide."""
    inked = ink > 100
    outline = (inked[1:] != inked[:-1]).sum() + (inked[:, 1:] != inked[:, :-1]).sum()
    width = 2.5 * inked.sum() / max(1, outline)
    gain = round(share * max(cv2.boundingRect(inked.astype(np.uint8))[2:]) - width)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(0, gain) + 1,) * 2)
    return np.asarray(cv2.dilate(ink, disc), np.uint8)
