"""A simulated camera, and the wear that a picture takes on its way through messengers."""

import io
import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from samples.generator.colours import any_colour, background, clouds
from samples.generator.scene import Quad, Scene, quad_of

Light = NDArray[np.float32]


def photograph(
    scene: Scene,
    random: Random,
    *,
    of_screen: bool,
    frame: tuple[int, int] = (1500, 2000),
    tilt: float = 35,
    turn: float = 20,
) -> Scene:
    """`scene` lying on a table, tilted by up to `tilt` degrees and turned by up to `turn`."""
    homography = _viewpoint(scene.image.size, frame, random, tilt, turn)
    pixels = np.asarray(scene.image)
    shrink = math.sqrt(abs(np.linalg.det(homography[:2, :2] / homography[2, 2])))
    if shrink < 0.8:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), 0.4 / shrink), np.uint8)
    table = np.array(background(random, frame, any_colour(random)))
    cv2.warpPerspective(pixels, homography, frame, table, borderMode=cv2.BORDER_TRANSPARENT)
    exposed = _expose(table, random, of_screen)
    return scene.moved(_compressed(Image.fromarray(exposed), random.randint(55, 92)), homography)


def phone_frame(scene: Scene) -> tuple[int, int]:
    """The size of a phone's photo of `scene`, after a messenger has shrunk it."""
    return (1500, 2000) if scene.image.height > scene.image.width else (2000, 1500)


def resend(scene: Scene, random: Random) -> Scene:
    """A screenshot after a messenger has had its way with it."""
    image = scene.image
    if random.random() < 0.5:
        soft = cv2.GaussianBlur(np.asarray(image), (0, 0), random.uniform(0.3, 0.9))
        image = Image.fromarray(soft)
    return replace(scene, image=_compressed(image, random.randint(45, 95)))


def bent(scene: Scene, random: Random) -> Scene:
    """`scene` on a page that does not lie flat."""
    width, height = scene.image.size
    side = float(np.ptp(scene.corners[:, 1]))
    period, phase = side * random.uniform(1.5, 3), random.uniform(0, math.tau)
    rises = side * random.uniform(0, 0.025) * np.sin(np.arange(width) * math.tau / period + phase)
    y, x = np.mgrid[:height, :width].astype(np.float32)
    y += rises
    pixels = cv2.remap(np.asarray(scene.image), x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)

    def move(quad: Quad) -> Quad:
        return np.asarray(quad - (0, rises[min(round(quad[:, 0].mean()), width - 1)]), np.float64)

    glyphs = {cell: move(quad) for cell, quad in scene.glyphs.items()}
    off_board = tuple((symbol, move(quad)) for symbol, quad in scene.off_board)
    return replace(scene, image=Image.fromarray(pixels), glyphs=glyphs, off_board=off_board)


def striped_shadow(scene: Scene, random: Random) -> Scene:
    """`scene` in the shadow of blinds or of fingers."""
    width, height = scene.image.size
    x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    period = float(np.ptp(scene.corners[:, 1])) * random.uniform(0.12, 0.9)
    angle = random.uniform(0, math.pi)
    wave = np.sin((x * math.cos(angle) + y * math.sin(angle)) * (math.tau / period))
    shadow = (wave * random.uniform(1, 8) + random.uniform(-0.5, 1)).clip(0, 1)
    light = 1 - random.uniform(0.15, 0.55) * shadow
    pixels = np.asarray(np.asarray(scene.image) * light[..., None], np.uint8)
    return replace(scene, image=Image.fromarray(pixels))


def scanner_filter(scene: Scene, random: Random) -> Scene:
    """A photo after a scanner app's black-and-white filter: the ruling turns as black as ink."""
    grey = np.asarray(scene.image.convert("L"), np.float32)
    window = round(float(np.ptp(scene.corners[:, 1])) * random.uniform(0.08, 0.3)) | 1
    ratio = cv2.GaussianBlur(grey, (0, 0), 0.6) / (cv2.blur(grey, (window, window)) + 1)
    white = (ratio - random.uniform(0.9, 0.975)) * random.choice([15, 40, 1000]) + 0.5
    pixels = np.asarray(white.clip(0, 1) * 255, np.uint8)
    return replace(scene, image=Image.fromarray(pixels).convert("RGB"))


def _viewpoint(
    size: tuple[int, int], frame: tuple[int, int], random: Random, tilt: float, turn: float
) -> NDArray[np.float64]:
    flat = quad_of((0, 0, *size))
    lean, towards = math.radians(random.uniform(0, tilt)), random.uniform(0, math.tau)
    leaning, _ = cv2.Rodrigues(np.array([math.cos(towards), math.sin(towards), 0]) * lean)
    turning, _ = cv2.Rodrigues(np.array([0, 0, math.radians(random.uniform(-turn, turn))]))
    space = (flat - flat.mean(axis=0)) / max(size) @ (turning @ leaning)[:, :2].T
    seen = space[:, :2] / (space[:, 2:] + random.uniform(1.3, 2.5))
    seen -= seen.min(axis=0)
    seen *= (frame / seen.max(axis=0)).min() * random.uniform(0.8, 1)
    seen += (frame - seen.max(axis=0)) * (random.random(), random.random())
    matrix = cv2.getPerspectiveTransform(flat.astype(np.float32), seen.astype(np.float32))
    return np.asarray(matrix, np.float64)


def _expose(pixels: NDArray[np.uint8], random: Random, of_screen: bool) -> NDArray[np.uint8]:
    """Uneven light, a shadow or glare, moiré, a colour cast, soft focus and sensor noise."""
    height, width = pixels.shape[:2]
    size = width, height
    gain = random.uniform(0.6, 1) + 0.07 * clouds(random, size, (3, 3))
    lift = np.full_like(gain, random.uniform(0, 25))
    if random.random() < (0.2 if of_screen else 0.6):
        edge = clouds(random, size, (2, 3)) * random.uniform(3, 40)
        gain *= 1 - random.uniform(0.15, 0.5) * edge.clip(0, 1)
    if random.random() < (0.6 if of_screen else 0.15):
        lift += random.uniform(30, 110) * (clouds(random, size, (4, 4)) / 2).clip(0, 1) ** 2
    if of_screen and random.random() < 0.7:
        gain *= 1 + random.uniform(0.01, 0.07) * _moire(size, random)
    noise = np.random.default_rng(random.getrandbits(32)).standard_normal(gain.shape, np.float32)
    noise *= random.uniform(1, 5)
    soft = cv2.GaussianBlur(pixels, (0, 0), random.uniform(0.4, 1.4))
    channels = [
        (channel * gain * random.uniform(0.86, 1.08) + lift + noise).clip(0, 255).astype(np.uint8)
        for channel in cv2.split(soft)
    ]
    return np.asarray(cv2.merge(channels), np.uint8)


def _moire(size: tuple[int, int], random: Random) -> Light:
    x, y = np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]
    phase = x * random.uniform(-0.9, 0.9) + y * random.uniform(-0.9, 0.9)
    return np.asarray(np.sin(phase + 6 * clouds(random, size, (3, 3))), np.float32)


def _compressed(image: Image.Image, quality: int) -> Image.Image:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=quality)
    return Image.open(buffer).convert("RGB")
