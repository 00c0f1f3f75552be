"""Train the built-in reader: `python -m tools.training --help`."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import torch
import typer

from balda_vision.vision.networks import MODEL_FOLDER
from samples.generator.fonts import FONT_FOLDER
from tools.training import models
from tools.training.dataset import SCENES_PER_SHARD, read_shards, write_shard
from tools.training.fit import export, fit

LESSONS = FONT_FOLDER.with_name("lessons")
EXAM = FONT_FOLDER.with_name("exam")
SEED = 1

app = typer.Typer(add_completion=False)


@app.command()
def draw(
    handwriting: Annotated[Path, typer.Argument(help="CoMNIST as an .npz file", exists=True)],
    scenes: int = 20_000,
) -> None:
    """Draw the lessons, and an exam in held-out fonts and hands. Finished shards are kept."""
    shards = [(EXAM, 0)] + [(LESSONS, seed + 1) for seed in range(scenes // SCENES_PER_SHARD)]
    with ProcessPoolExecutor() as pool:
        jobs = [
            pool.submit(write_shard, folder, handwriting, seed, held_out=folder == EXAM)
            for folder, seed in shards
            if not (folder / f"reader-{seed}.npz").exists()
        ]
        for job in jobs:
            job.result()


@app.command()
def spotter(rounds: int = 21) -> None:
    """Train the network that finds cells and boxes their letters."""
    _train("spotter", rounds)


@app.command()
def reader(rounds: int = 15) -> None:
    """Train the network that names a letter."""
    _train("reader", rounds)


def _train(name: str, rounds: int) -> None:
    torch.manual_seed(SEED)
    build, loss = {
        "spotter": (models.spotter, models.spotter_loss),
        "reader": (models.reader, models.reader_loss),
    }[name]
    model, exam = build(), read_shards(EXAM, name)
    draft = LESSONS.with_name(f"{name}.onnx")  # the shipped model stays until training ends
    for done, score in enumerate(fit(model, loss, read_shards(LESSONS, name), exam, rounds), 1):
        print(f"round {done} of {rounds}: held-out loss {score:.4f}", flush=True)
        export(model, exam, draft)
    shutil.copy(draft, MODEL_FOLDER)


if __name__ == "__main__":
    app()
