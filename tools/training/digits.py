"""Trains the network that reads scores: `python -m tools.training.digits`. Needs `make fonts`."""

import string
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from sklearn.neural_network import MLPClassifier

from balda_vision.vision.played import numbers
from balda_vision.vision.played.flat import Box
from samples.generator.fonts import Family, downloaded_families, pick_face
from solver.alphabet import ALPHABET

SAMPLES = 90_000
# Letters that look just like a digit are left out: only their neighbours can tell them apart.
_OTHER_SIGNS = [
    sign
    for sign in ALPHABET + ALPHABET.lower() + string.ascii_uppercase + "||||//()[]!?@#$%&<>+*"
    if sign not in "ОоЗзбO"
]
_CANVAS = 96


def draw_sample(families: Sequence[Family], random: Random) -> tuple[NDArray[np.float32], int]:
    """A digit, another sign or a scribble, as the network gets it, and its class."""
    image = Image.new("L", (_CANVAS, _CANVAS))
    draw, label = ImageDraw.Draw(image), min(random.randrange(17), numbers.NO_DIGIT)
    if label == numbers.NO_DIGIT and random.random() < 0.3:
        _scribble(draw, random)
    else:
        sign = random.choice(_OTHER_SIGNS) if label == numbers.NO_DIGIT else str(label)
        font = pick_face(families, random).font(40, sign)
        draw.text((48, 48), sign, 255, font, "mm", stroke_width=random.choice([0, 0, 0, 1, 2]))
    image = image.rotate(random.gauss(0, 2), Image.Resampling.BILINEAR)
    side = _CANVAS * random.choice([random.uniform(0.18, 0.4), random.uniform(0.3, 1)])
    size = round(side * random.uniform(0.8, 1.15)), round(side)
    image = image.resize(size, Image.Resampling.BOX)
    grey = np.asarray(image.filter(ImageFilter.GaussianBlur(random.uniform(0, side / 70))))
    rows, columns = np.nonzero(grey > random.uniform(0.25, 0.5) * grey.max())
    if not rows.size or np.ptp(rows) < 5:
        return draw_sample(families, random)
    left, right = int(columns.min()), int(columns.max()) + 1
    if right - left > 1.05 * np.ptp(rows) and label == numbers.NO_DIGIT:  # The reader cuts it.
        left, right = random.choice([(left, (left + right) // 2), ((left + right) // 2, right)])
    elif right - left > 5 and random.random() < 0.2:  # Digits that touch are cut inexactly.
        left, right = (edge + round(random.uniform(-1, 1) * side / 40) for edge in (left, right))
    noise = np.random.default_rng(random.getrandbits(32)).normal(
        0, random.uniform(0, 9), grey.shape
    )
    noisy = np.clip(40 + 0.7 * grey + noise, 0, 255).astype(np.uint8)
    box = Box(left, int(rows.min()), right, int(rows.max()) + 1)
    return numbers.features(noisy, box, light=True), label


def _scribble(draw: ImageDraw.ImageDraw, random: Random) -> None:
    """What else a screen holds: pieces of frames and icons, and the holes of letters."""
    box, width = (28, 28, random.randint(32, 70), 68), random.randint(2, 9)
    match random.randrange(4):
        case 0:
            draw.rounded_rectangle(box, random.randint(0, 20), 255)
        case 1:
            draw.arc(
                box, start := random.uniform(0, 360), start + random.uniform(60, 240), 255, width
            )
        case kind:
            points = [(random.randint(32, 64), random.randint(24, 72)) for _ in range(4)]
            if kind == 2:
                draw.polygon(points, 255)
            else:
                draw.line(points[:3], 255, width)


def main() -> None:
    """Train, save the weights, and print the accuracy on fonts that were kept out of training."""
    random, families = Random(1), downloaded_families(held_out=False)
    inputs, labels = zip(*(draw_sample(families, random) for _ in range(SAMPLES)), strict=True)
    model = MLPClassifier((96, 48), alpha=0.01, batch_size=256, max_iter=30, random_state=1)
    model.fit(np.array(inputs), labels)
    layers = map(np.vstack, zip(model.coefs_, model.intercepts_, strict=True))
    np.savez_compressed(numbers.WEIGHTS, *(layer.astype(np.float16) for layer in layers))

    families = downloaded_families(held_out=True)
    inputs, labels = zip(*(draw_sample(families, random) for _ in range(5000)), strict=True)
    is_right = numbers.classify(np.array(inputs)).argmax(axis=1) == labels
    is_digit = np.array(labels) != numbers.NO_DIGIT
    print(f"digits read rightly: {is_right[is_digit].mean():.1%}")
    print(f"other signs refused: {is_right[~is_digit].mean():.1%}")


if __name__ == "__main__":
    main()
