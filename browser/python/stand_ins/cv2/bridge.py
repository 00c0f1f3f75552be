"""Calls a function of OpenCV.js with NumPy arrays.

OpenCV.js has a memory of its own, so each array is copied there and each result is copied back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from browser_libraries import opencv
from numpy.typing import NDArray

Array = NDArray[Any]

_DEPTHS: dict[np.dtype[Any], int] = {
    np.dtype(kind): getattr(opencv, f"CV_{name}")
    for name, kind in {
        "8U": np.uint8,
        "8S": np.int8,
        "16U": np.uint16,
        "16S": np.int16,
        "32S": np.int32,
        "32F": np.float32,
        "64F": np.float64,
    }.items()
}
_DTYPES = {depth: dtype for dtype, depth in _DEPTHS.items()}
_CHANNEL_STEP = opencv.CV_8UC2 - opencv.CV_8UC1


@dataclass(frozen=True)
class Output:
    """An argument that OpenCV fills with an array, or with `many` arrays.

    The result is copied `into` the given array. If that `keeps` its content, OpenCV draws on it.
    """

    into: Array | None = None
    keeps: bool = False
    many: bool = False


def call(name: str, *arguments: object) -> list[Any]:
    """The function's own result, then each of its outputs. A list stands for a vector of arrays."""
    owned: list[Any] = []
    try:
        passed = [_to_opencv(argument, owned) for argument in arguments]
        results = [getattr(opencv, name)(*passed)]
        for argument, filled in zip(arguments, passed, strict=True):
            if isinstance(argument, Output) and argument.many:
                results.append(tuple(taken(filled.get(n)) for n in range(filled.size())))
            elif isinstance(argument, Output):
                results.append(_copy_out(filled, argument.into))
        return results
    finally:
        for each in owned:
            each.delete()


def taken(mat: Any) -> Array:
    """The array in a `Mat` that OpenCV returned, which is then freed."""
    try:
        return _copy_out(mat)
    finally:
        mat.delete()


def size(pair: Sequence[int] | None) -> Any:
    return opencv.Size.new(*map(int, pair or (0, 0)))


def scalar(value: float | Sequence[float]) -> Any:
    return opencv.Scalar.new(*[*np.ravel(value).tolist(), 0, 0, 0][:4])


def points(array: Array) -> Array:
    """Points as one column of two channels, whichever way they were given."""
    return np.asarray(array).reshape(-1, 1, 2)


def _to_opencv(argument: object, owned: list[Any]) -> Any:
    match argument:
        case np.ndarray():
            passed = _copy_in(argument)
        case Output(many=True):
            passed = opencv.MatVector.new()
        case Output(into=np.ndarray() as canvas, keeps=True):
            passed = _copy_in(canvas)
        case Output():
            passed = opencv.Mat.new()
        case list():
            passed = opencv.MatVector.new()
            for array in argument:
                passed.push_back(_to_opencv(array, owned))
        case np.generic():
            return argument.item()
        case _:
            return argument
    owned.append(passed)
    return passed


def _copy_in(array: Array) -> Any:
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    mat = opencv.Mat.new(rows, columns, _DEPTHS[array.dtype] + (channels - 1) * _CHANNEL_STEP)
    if array.size:
        mat.data.assign(np.ascontiguousarray(array).reshape(-1).view(np.uint8))
    return mat


def _copy_out(mat: Any, into: Array | None = None) -> Array:
    extra_channels, depth = divmod(mat.type(), _CHANNEL_STEP)
    shape = (mat.rows, mat.cols, extra_channels + 1)[: 3 if extra_channels else 2]
    array = np.empty(shape, _DTYPES[depth])
    if array.size:
        mat.data.assign_to(array.reshape(-1).view(np.uint8))
    if into is None:
        return array
    into[...] = array
    return into
