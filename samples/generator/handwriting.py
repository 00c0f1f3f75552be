"""Handwritten letters: real ones from CoMNIST, or a font's when that data is not at hand."""

from collections.abc import Callable
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from samples.generator.fonts import Face
from solver.alphabet import ALPHABET

Ink = NDArray[np.uint8]  # how much ink lies on each pixel
Hand = Callable[[str, Random], Ink]
SIDE = 84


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
        image = Image.new("L", (SIDE * 2, SIDE * 2))
        letter = letter.lower() if lower_case else letter
        ImageDraw.Draw(image).text((SIDE, SIDE), letter, 255, face.font(52, letter), "mm")
        return np.asarray(image)

    return write


def pen_letter(ink: Ink, random: Random, reach: float) -> Ink:
    """`ink` bent, slanted and thickened a little, cut to its edges and at most `reach` across."""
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
    left, top, wide, tall = cv2.boundingRect((bent > 70).astype(np.uint8))
    wide, tall = max(wide, 1), max(tall, 1)
    stretched = wide * random.uniform(0.82, 1.2)
    scale = reach / max(stretched, tall)
    size = max(2, round(stretched * scale)), max(2, round(tall * scale))
    letter = bent[top : top + tall, left : left + wide]
    return np.asarray(cv2.resize(letter, size, interpolation=cv2.INTER_AREA))
