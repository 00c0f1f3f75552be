"""Random colours and backgrounds."""

import colorsys
import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Colour = tuple[int, int, int]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def any_colour(random: Random) -> Colour:
    """A colour as designers choose them: mostly pale, dark or vivid."""
    saturation, value = random.choice(
        [
            (random.uniform(0, 0.25), random.uniform(0.8, 1)),
            (random.uniform(0, 0.05), random.choice([1, random.random()])),
            (random.uniform(0, 0.7), random.uniform(0, 0.3)),
            (random.uniform(0.4, 1), random.uniform(0.5, 1)),
        ]
    )
    red, green, blue = colorsys.hsv_to_rgb(random.random(), saturation, value)
    return round(red * 255), round(green * 255), round(blue * 255)


def apart_from(random: Random, distance: float, *others: Colour) -> Colour:
    """A colour at least `distance` from all `others` in RGB, or else the farthest one found."""
    tried = []
    for _ in range(40):
        colour = any_colour(random)
        tried.append((min(math.dist(colour, other) for other in others), colour))
        if tried[-1][0] >= distance:
            break
    return max(tried)[1]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def shade(colour: Colour, levels: float) -> Colour:
    """`colour` moved about `levels` grey levels towards the farther of black and white."""
    target = BLACK if sum(colour) > 382 else WHITE
    return mix(colour, target, min(1, levels * 3**0.5 / math.dist(colour, target)))


def clouds(random: Random, size: tuple[int, int], cells: tuple[int, int]) -> NDArray[np.float32]:
    """Smooth noise of about unit spread, with `cells` bumps across and down."""
    noise = np.random.default_rng(random.getrandbits(32)).standard_normal(cells[::-1], np.float32)
    return np.asarray(cv2.resize(noise, size, interpolation=cv2.INTER_CUBIC), np.float32)


def background(random: Random, size: tuple[int, int], colour: Colour) -> Image.Image:
    """Flat colour, a gradient, a grain, notebook paper, or something as busy as a photograph."""
    kind = random.choices(["flat", "gradient", "grain", "busy", "squared"], [10, 4, 2, 4, 1])[0]
    if kind == "flat":
        return Image.new("RGB", size, colour)
    if kind == "gradient":
        ends = np.array([[colour], [mix(colour, any_colour(random), 0.5)]], np.uint8)
        return Image.fromarray(cv2.resize(ends, size))
    if kind == "grain":
        cells = max(2, size[0] // random.choice([3, 8, 90])), max(2, size[1] // 4)
        grain = clouds(random, size, cells) * random.uniform(2, 9)
        return Image.fromarray(cv2.merge([cv2.convertScaleAbs(grain, beta=c) for c in colour]))
    if kind == "squared":
        paper, step = np.array(Image.new("RGB", size, colour)), random.randint(8, 40)
        paper[::step] = paper[:, ::step] = shade(colour, random.uniform(8, 30))
        return Image.fromarray(paper)
    return _busy(random, size, colour)


def _busy(random: Random, size: tuple[int, int], colour: Colour) -> Image.Image:
    width, height = size[0] // 3 + 1, size[1] // 3 + 1
    image = Image.new("RGB", (width, height), colour)
    draw = ImageDraw.Draw(image)
    largest = random.choice([12, 25, 50])
    for _ in range(random.randint(1500, 7000) // largest):
        x, y = random.uniform(0, width), random.uniform(0, height)
        reach = random.uniform(2, largest)
        fill = mix(colour, any_colour(random), random.uniform(0.1, 0.6))
        if random.random() < 0.7:
            draw.ellipse((x, y, x + reach, y + reach * random.uniform(0.3, 2)), fill)
        else:
            draw.line((x, y, x + random.gauss(0, 40), y + random.gauss(0, 40)), fill, 2)
    soft = cv2.GaussianBlur(np.asarray(image), (0, 0), random.choice([0.4, 0.7, 1.5, 3]))
    return Image.fromarray(cv2.resize(soft, size))
