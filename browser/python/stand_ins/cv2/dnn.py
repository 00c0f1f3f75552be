"""`cv2.dnn`, with the layers computed by XNNPACK, which is seven times as fast as OpenCV.js."""

from typing import Any

import numpy as np
from browser_libraries import openNetwork
from numpy.typing import NDArray


class Net:
    """A network with one input and one output."""

    def __init__(self, onnx: bytes) -> None:
        self._run = openNetwork(onnx)

    def setInput(self, blob: NDArray[Any]) -> None:
        self._input = np.ascontiguousarray(blob, np.float32)

    def forward(self) -> NDArray[np.float32]:
        result = self._run(self._input)
        output = np.empty(tuple(result.shape), np.float32)
        result.values.assign_to(output.reshape(-1))
        return output


def readNetFromONNX(buffer: NDArray[np.uint8]) -> Net:
    return Net(buffer.tobytes())
