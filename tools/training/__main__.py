"""Train the built-in reader: `python -m tools.training --help`. It uses a GPU if there is one.

The networks are saved every few minutes. A run goes on from those that it finds in its folder.
"""

import argparse
import math
import os
import threading
import time
from pathlib import Path

import torch

from tools.training import storage
from tools.training.fit import SceneStream, Trainer, fill
from tools.training.models import Detector, Reader

FIRST_SCENES = 150  # are drawn before training starts, and as many again are held out
SECONDS_BETWEEN_SAVES = 240


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path, help="the folder of comnist.npz and tracks.npz")
    parser.add_argument("folder", type=Path, help="where the networks are kept")
    parser.add_argument("--minutes", type=float, default=90)
    parser.add_argument("--seed", type=int, default=1, help="give each run another")
    parser.add_argument("--rate", type=float, default=3e-3, help="the peak learning rate")
    parser.add_argument("--workers", type=int, default=max(1, (os.cpu_count() or 1) - 1))
    parser.add_argument("--only", choices=["detector", "reader"], help="leave the other as it is")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    trainers = {
        "detector": Trainer(Detector(), batch=12, examples_kept=24_000),
        "reader": Trainer(Reader(), batch=384, examples_kept=1_000_000),
    }
    if options.only:
        trainers = {options.only: trainers[options.only]}
    _start_examples(trainers, options.handwriting, options.seed, options.workers)
    options.folder.mkdir(parents=True, exist_ok=True)
    for name, trainer in trainers.items():
        if (path := options.folder / f"{name}.onnx").exists():
            storage.load(trainer.model, trainer.example_input(), path)
    _train(trainers, options.folder, 60 * options.minutes, options.rate)


def _start_examples(
    trainers: dict[str, Trainer], handwriting: Path, seed: int, workers: int
) -> None:
    """Draw the first examples, and leave a thread that goes on adding more."""
    held_out = {name: each.held_out for name, each in trainers.items()}
    fill(held_out, SceneStream(handwriting, 0, held_out=True).batches(workers), FIRST_SCENES)
    batches = SceneStream(handwriting, seed, held_out=False).batches(workers)
    buffers = {name: each.examples for name, each in trainers.items()}
    fill(buffers, batches, FIRST_SCENES)
    threading.Thread(target=fill, args=(buffers, batches, math.inf), daemon=True).start()


def _train(trainers: dict[str, Trainer], folder: Path, seconds: float, rate: float) -> None:
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds:
        pause = min(seconds, elapsed + SECONDS_BETWEEN_SAVES)
        while (elapsed := time.monotonic() - start) < pause:
            for trainer in trainers.values():
                trainer.step(rate, elapsed / seconds)
        for name, trainer in trainers.items():
            done = f"{elapsed:.0f} s, {trainer.steps} steps, {trainer.examples.added} examples"
            print(f"{name}, {done}: {trainer.evaluate()}", flush=True)
            storage.save(trainer.average.module, trainer.example_input(), folder / f"{name}.onnx")


if __name__ == "__main__":
    main()
