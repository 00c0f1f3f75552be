"""The part of `cv2` that the project calls, done by OpenCV.js, which is the same OpenCV.

Each function has the name, the parameters and the defaults of the real one. A test fails when the
project calls one that is missing here.
"""

import struct
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from browser_libraries import opencv

from . import dnn as dnn
from .bridge import Array, Output, call, points, scalar, size, taken

Size = Sequence[int]
Colour = float | Sequence[float]

# OpenCV.js reads and writes no files, so it lacks these.
IMWRITE_JPEG_QUALITY, IMWRITE_WEBP_QUALITY = 1, 64

_LINEAR, _CONSTANT = opencv.INTER_LINEAR, opencv.BORDER_CONSTANT


def __getattr__(name: str) -> int:
    """The constants, such as `INTER_AREA`."""
    if name.isupper() and isinstance(value := getattr(opencv, name, None), int):
        return value
    raise AttributeError(f"the browser's cv2 has no {name}")


def _image(name: str, *arguments: object) -> Array:
    """The one output of a function."""
    output: Array = call(name, *arguments)[1]
    return output


# Arithmetic


def absdiff(src1: Array, src2: Array) -> Array:
    return _image("absdiff", src1, src2, Output())


def add(src1: Array, src2: Array, dst: Array | None = None) -> Array:
    return _image("add", src1, src2, Output(dst))


def addWeighted(src1: Array, alpha: float, src2: Array, beta: float, gamma: float) -> Array:
    return _image("addWeighted", src1, alpha, src2, beta, gamma, Output())


def bitwise_and(src1: Array, src2: Array) -> Array:
    return _image("bitwise_and", src1, src2, Output())


def bitwise_not(src: Array) -> Array:
    return _image("bitwise_not", src, Output())


def compare(src1: Array, src2: Array, cmpop: int) -> Array:
    return _image("compare", src1, src2, Output(), cmpop)


def convertScaleAbs(src: Array, *, alpha: float = 1, beta: float = 0) -> Array:
    return _image("convertScaleAbs", src, Output(), alpha, beta)


def divide(src1: Array, src2: Array, *, scale: float = 1) -> Array:
    return _image("divide", src1, src2, Output(), scale)


def LUT(src: Array, lut: Array) -> Array:
    return _image("LUT", src, lut, Output())


def max(src1: Array, src2: Array) -> Array:
    return _image("max", src1, src2, Output())


def multiply(src1: Array, src2: Array, *, scale: float = 1) -> Array:
    return _image("multiply", src1, src2, Output(), scale)


def subtract(src1: Array, src2: Array) -> Array:
    return _image("subtract", src1, src2, Output())


# Channels


def cvtColor(src: Array, code: int) -> Array:
    return _image("cvtColor", src, Output(), code)


def merge(mv: Sequence[Array]) -> Array:
    return _image("merge", list(mv), Output())


# Filters


def blur(src: Array, ksize: Size, dst: Array | None = None) -> Array:
    return _image("blur", src, Output(dst), size(ksize))


def dilate(src: Array, kernel: Array) -> Array:
    return _image("dilate", src, Output(), kernel)


def GaussianBlur(src: Array, ksize: Size, sigmaX: float) -> Array:
    return _image("GaussianBlur", src, Output(), size(ksize), sigmaX)


def medianBlur(src: Array, ksize: int) -> Array:
    return _image("medianBlur", src, Output(), ksize)


def morphologyEx(src: Array, op: int, kernel: Array) -> Array:
    if op == opencv.MORPH_TOPHAT and len(kernel) == 1 and kernel.all() and src.dtype == np.uint8:
        eroded = ~_along_rows(~src, kernel.size)
        return subtract(src, _along_rows(eroded, kernel.size))
    return _image("morphologyEx", src, Output(), op, kernel)


def _along_rows(image: Array, length: int) -> Array:
    """`dilate` with a level line, by doubling its length. OpenCV.js takes four times as long."""
    margins = [(0, 0)] * image.ndim
    margins[1] = (length // 2, (length - 1) // 2)
    peaks, covered = np.pad(image, margins), 1
    while step := min(covered, length - covered):
        peaks, covered = np.maximum(peaks[:, :-step], peaks[:, step:]), covered + step
    return peaks


def pyrDown(src: Array) -> Array:
    return _image("pyrDown", src, Output())


# Resampling


def convertMaps(map1: Array, map2: Array, dstmap1type: int) -> tuple[Array, Array]:
    _, whole, fractions = call("convertMaps", map1, map2, Output(), Output(), dstmap1type)
    return whole, fractions


def getPerspectiveTransform(src: Array, dst: Array) -> Array:
    return taken(call("getPerspectiveTransform", points(src), points(dst))[0])


def remap(
    src: Array,
    map1: Array,
    map2: Array,
    interpolation: int,
    dst: Array | None,
    borderMode: int,
    borderValue: Colour,
) -> Array:
    how = (interpolation, borderMode, scalar(borderValue))
    return _image("remap", src, Output(dst), map1, map2, *how)


def resize(
    src: Array,
    dsize: Size | None,
    dst: Array | None = None,
    fx: float = 0,
    fy: float = 0,
    interpolation: int = _LINEAR,
) -> Array:
    return _image("resize", src, Output(dst), size(dsize), fx, fy, interpolation)


def warpAffine(
    src: Array,
    M: Array,
    dsize: Size,
    dst: Array | None = None,
    flags: int = _LINEAR,
    borderMode: int = _CONSTANT,
    borderValue: Colour = 0,
) -> Array:
    how = (flags, borderMode, scalar(borderValue))
    return _image("warpAffine", src, Output(dst), M, size(dsize), *how)


def warpPerspective(
    src: Array,
    M: Array,
    dsize: Size,
    dst: Array | None = None,
    flags: int = _LINEAR,
    borderMode: int = _CONSTANT,
    borderValue: Colour = 0,
) -> Array:
    how = (flags, borderMode, scalar(borderValue))
    return _image("warpPerspective", src, Output(dst), M, size(dsize), *how)


# Shapes


def boundingRect(array: Array) -> tuple[int, int, int, int]:
    box = call("boundingRect", array if array.dtype == np.uint8 else points(array))[0]
    return box.x, box.y, box.width, box.height


def connectedComponents(image: Array) -> Any:
    return tuple(call("connectedComponents", image, Output()))


def connectedComponentsWithStats(image: Array, *, connectivity: int = 8) -> Any:
    outputs = [Output()] * 3
    return tuple(call("connectedComponentsWithStats", image, *outputs, connectivity))


def contourArea(contour: Array, oriented: bool = False) -> float:
    return float(call("contourArea", points(contour), oriented)[0])


def findContours(image: Array, mode: int, method: int) -> tuple[tuple[Array, ...], Array]:
    _, contours, hierarchy = call("findContours", image, Output(many=True), Output(), mode, method)
    return tuple(map(points, contours)), hierarchy


# Drawing and saving


def fillPoly(
    img: Array, pts: Sequence[Array], color: Colour, lineType: int = 8, shift: int = 0
) -> Array:
    canvas = Output(img, keeps=True)
    return _image("fillPoly", canvas, list(map(points, pts)), scalar(color), lineType, shift)


def imencode(ext: str, img: Array, params: Sequence[int] = ()) -> tuple[bool, Array]:
    """A BGR picture as a PNG file. The page makes a JPEG of it where that is wanted."""
    height, width, _ = img.shape
    rows = np.zeros((height, 1 + 3 * width), np.uint8)  # Each starts with its filter: none.
    rows[:, 1:] = img[..., ::-1].reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8 bits of R, G and B
    file = b"\x89PNG\r\n\x1a\n"
    for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows.data, 1), b"IEND"):
        file += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return ext == ".png", np.frombuffer(file, np.uint8)
