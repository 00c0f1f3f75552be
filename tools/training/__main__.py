"""Train the built-in reader: `python -m tools.training --help`."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import torch
import typer

from balda_vision.vision.networks import MODEL_FOLDER
from dictionaries.files import write_atomically
from samples.generator.fonts import FONT_FOLDER
from tools.training import models
from tools.training.dataset import SCENES_PER_SHARD, read_shards, write_shard
from tools.training.fit import export, fit, load_weights

WORK = FONT_FOLDER.with_name("training")
EXAMPLES, VALIDATION = WORK / "examples", WORK / "validation"
SEED = 1
NETWORKS = {
    "detector": (models.detector, models.detector_loss),
    "reader": (models.reader, models.reader_loss),
}

app = typer.Typer(add_completion=False, help="Each step goes on from where it was interrupted.")


@app.command()
def draw(
    handwriting: Annotated[
        Path, typer.Argument(help="The folder of comnist.npz and tracks.npz", exists=True)
    ],
    scenes: int = 22_000,
) -> None:
    """Draw the training examples, and a validation set in held-out fonts and hands."""
    shards = [(VALIDATION, 0)] + [
        (EXAMPLES, seed + 1) for seed in range(scenes // SCENES_PER_SHARD)
    ]
    with ProcessPoolExecutor() as pool:
        jobs = [
            pool.submit(write_shard, folder, handwriting, seed, held_out=folder == VALIDATION)
            for folder, seed in shards
            if not (folder / f"reader-{seed}.npz").exists()
        ]
        for job in jobs:
            job.result()


@app.command()
def detector(rounds: int = 12) -> None:
    """Train the network that finds cells and boxes their letters."""
    _train("detector", rounds)


@app.command()
def reader(rounds: int = 18) -> None:
    """Train the network that names a letter."""
    _train("reader", rounds)


@app.command()
def ship() -> None:
    """Put both trained networks in place of the product's. The next training starts from them."""
    for name in NETWORKS:
        write_atomically(MODEL_FOLDER / f"{name}.onnx", (WORK / f"{name}.onnx").read_bytes())
    for name in NETWORKS:
        (WORK / f"{name}.checkpoint").unlink(missing_ok=True)


def _train(name: str, rounds: int) -> None:
    torch.manual_seed(SEED)
    build, loss = NETWORKS[name]
    model, examples, validation = (
        build(),
        read_shards(EXAMPLES, name),
        read_shards(VALIDATION, name),
    )
    load_weights(model, MODEL_FOLDER / f"{name}.onnx", examples)
    for done, score in fit(model, loss, examples, validation, rounds, WORK / f"{name}.checkpoint"):
        print(f"round {done} of {rounds}: held-out loss {score:.4f}", flush=True)
        export(model, validation, WORK / f"{name}.onnx")
    export(
        model, validation, WORK / f"{name}.onnx"
    )  # also if the last round ended just before a stop


if __name__ == "__main__":
    app()
