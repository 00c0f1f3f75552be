"""Measures the whole default command against the time that Python takes to import its libraries.

Run it with `python -m tools.bench.command [PICTURE ...]`. With no picture it draws a 1080×2400
screenshot and a 12 MP photo of it.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.bench.memory import peak_megabytes

BASELINE = (sys.executable, "-c", "import cv2, typer, PIL.Image, pytesseract")
ROUNDS = 9


@dataclass(frozen=True)
class Cost:
    """Seconds on the clock and on all cores, children included, and peak memory."""

    wall: float
    cpu: float
    megabytes: float


def main(pictures: Sequence[Path] = ()) -> None:
    """Print, for each picture, the ratio to the baseline, the peak memory and each stage's time."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if not pictures:
            # In a process of its own: on Linux a child's peak memory starts from its parent's.
            subprocess.run([sys.executable, "-m", "tools.bench.pictures", name], check=True)
            pictures = sorted(folder.iterdir(), reverse=True)
        arguments = [[str(picture), "-o", f"{folder}/hints/"] for picture in pictures]
        commands = [(sys.executable, "-m", "balda_vision", *each) for each in arguments]
        baseline, *costs = _median_costs([BASELINE, *commands])
        print(f"baseline, {BASELINE[-1]}: {baseline.wall:.3f} s, {baseline.cpu:.3f} s of CPU")
        for picture, cost, each in zip(pictures, costs, arguments, strict=True):
            print(
                f"{picture.name}: {cost.wall:.3f} s, "
                f"{cost.wall / baseline.wall:.2f}× the baseline, "
                f"{cost.wall / costs[0].wall:.2f}× the first; "
                f"{cost.cpu:.3f} s of CPU; peak {cost.megabytes:.0f} MB",
                flush=True,
            )
            subprocess.run([sys.executable, "-m", "tools.bench.stages", *each], check=True)


def _median_costs(commands: Sequence[Sequence[str]]) -> list[Cost]:
    """The commands take turns, so that a busy moment slows them alike. One round warms up."""
    _, *rounds = ([_measure(command) for command in commands] for _ in range(ROUNDS + 1))
    return [
        Cost(
            statistics.median(run.wall for run in runs),
            statistics.median(run.cpu for run in runs),
            max(run.megabytes for run in runs),
        )
        for runs in zip(*rounds, strict=True)
    ]


def _measure(command: Sequence[str]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if status:
        sys.exit(f"This failed, so it cannot be timed: {' '.join(command)}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, peak_megabytes(usage))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
