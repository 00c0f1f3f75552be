"""Runs the default command once and prints how long each stage took, first use included.

Usage: python -m tools.bench.stages PICTURE [OPTION ...]
"""

import contextlib
import io
import pkgutil
import time
from collections import defaultdict
from collections.abc import Callable

STAGES = {
    "balda_vision.picture:load_picture": "decode",
    "balda_vision.advice:dictionary_for": "dictionary",
    "balda_vision.vision.pipeline:Pipeline.find_cells": "grid and model",
    "balda_vision.vision.pipeline:Pipeline.ask_tesseract": "Tesseract",
    "balda_vision.vision.played:scan_text": "word lists (beside Tesseract)",
    "balda_vision.vision.pipeline:Pipeline.conclude": "fusion and history",
    "balda_vision.advice:analyse": "search",
    "balda_vision.hint.drawing.compose:draw_hint": "drawing",
    "balda_vision.hint.drawing.compose:encode": "encoding",
}


def main() -> None:
    """Wrap each stage in a stopwatch, then run the command on this process's arguments."""
    start = time.perf_counter()
    from balda_vision import cli

    seconds: dict[str, float] = defaultdict(float, imports=0.0)
    for target, stage in STAGES.items():
        place, _, name = target.replace(":", ".").rpartition(".")
        owner = pkgutil.resolve_name(place)
        setattr(owner, name, _timed(getattr(owner, name), stage, seconds))
    seconds["imports"] = time.perf_counter() - start
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
        cli.main()
    for stage, taken in seconds.items():
        print(f"  {stage:32}{taken * 1000:5.0f} ms")


def _timed(
    function: Callable[..., object], stage: str, seconds: dict[str, float]
) -> Callable[..., object]:
    def timed(*arguments: object, **keywords: object) -> object:
        start = time.perf_counter()
        try:
            return function(*arguments, **keywords)
        finally:
            seconds[stage] += time.perf_counter() - start

    return timed


if __name__ == "__main__":
    main()
