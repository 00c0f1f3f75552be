"""The part of Pillow that letters the hint picture, done by the browser's canvas."""

from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from browser_libraries import lettering
from numpy.typing import NDArray


@dataclass(frozen=True)
class _Font:
    file: str
    size: float

    def getlength(self, text: str) -> float:
        return float(lettering.measure(text, self.file, self.size))


@dataclass(frozen=True)
class _Drawing:
    grey: NDArray[np.uint8]

    def text(self, xy: tuple[float, float], text: str, fill: int, font: _Font, anchor: str) -> None:
        if (fill, anchor) != (255, "ms"):
            raise NotImplementedError("only white text, centred on its baseline, can be drawn")
        height, width = self.grey.shape
        ink = lettering.draw(text, font.file, font.size, *xy, width, height)
        ink.assign_to(self.grey.reshape(-1))


def _new_image(mode: str, size: tuple[int, int]) -> NDArray[np.uint8]:
    if mode != "L":
        raise NotImplementedError("only grey images can be made")
    return np.zeros(size[::-1], np.uint8)


def _truetype(font: Path, size: float, layout_engine: object = None) -> _Font:
    return _Font(Path(font).name, size)


Image = SimpleNamespace(new=_new_image)
ImageDraw = SimpleNamespace(Draw=_Drawing)
ImageFont = SimpleNamespace(truetype=_truetype, Layout=SimpleNamespace(BASIC=0))
