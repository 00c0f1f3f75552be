"""Measures the whole default command against the time that Python takes to import its libraries.

Run it with `python -m tools.bench.command [PICTURE ...]`. With no picture it draws a 1080×2400
screenshot, a 12 MP photo of it, notebook photos, and 4K pictures of patterns with no board.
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
NO_BOARD = 3  # the exit code
ROUNDS, SPREAD_ROUNDS = 9, 3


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
            pictures = [folder / "screenshot.png", folder / "photo-12mp.jpg"]
        commands = [_hint(picture, folder) for picture in pictures]
        baseline, *costs = _median_costs([BASELINE, *commands])
        print(f"baseline, {BASELINE[-1]}: {baseline.wall:.3f} s, {baseline.cpu:.3f} s of CPU")
        for picture, cost, each in zip(pictures, costs, commands, strict=True):
            print(
                f"{picture.name}: {cost.wall:.3f} s, "
                f"{cost.wall / baseline.wall:.2f}× the baseline, "
                f"{cost.wall / costs[0].wall:.2f}× the first; "
                f"{cost.cpu:.3f} s of CPU; peak {cost.megabytes:.0f} MB",
                flush=True,
            )
            subprocess.run([sys.executable, "-m", "tools.bench.stages", *each[3:]], check=True)
        for kind in ("notebook", "patterns"):
            if many := sorted(folder.glob(f"{kind}-*")):
                _report_spread(kind, [_hint(picture, folder) for picture in many])


def _hint(picture: Path, folder: Path) -> tuple[str, ...]:
    return sys.executable, "-m", "balda_vision", str(picture), "-o", f"{folder}/hints/"


def _report_spread(kind: str, commands: Sequence[Sequence[str]]) -> None:
    baseline, *costs = _median_costs([BASELINE, *commands], rounds=SPREAD_ROUNDS)
    ratios = [cost.wall / baseline.wall for cost in costs]
    print(
        f"{kind}, {len(ratios)} pictures: {statistics.median(ratios):.1f}× the baseline at the "
        f"median, {max(ratios):.1f}× at worst; peak {max(c.megabytes for c in costs):.0f} MB",
        flush=True,
    )


def _median_costs(commands: Sequence[Sequence[str]], rounds: int = ROUNDS) -> list[Cost]:
    """The commands take turns, so that a busy moment slows them alike. One round warms up."""
    _, *timed = ([measure(command) for command in commands] for _ in range(rounds + 1))
    return [
        Cost(
            statistics.median(run.wall for run in runs),
            statistics.median(run.cpu for run in runs),
            max(run.megabytes for run in runs),
        )
        for runs in zip(*timed, strict=True)
    ]


def measure(command: Sequence[str]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, NO_BOARD):
        sys.exit(f"This failed, so it cannot be timed: {' '.join(command)}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, peak_megabytes(usage))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
