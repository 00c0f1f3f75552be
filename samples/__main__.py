"""Draw labelled pictures for `balda-vision check`: `python -m samples --help`."""

import io
from pathlib import Path
from typing import Annotated

import typer
from PIL import Image

from balda_vision.evaluation import NO_BOARD
from dictionaries import load_dictionary
from dictionaries.files import write_atomically
from samples.generator.apps import showcase
from samples.generator.games import Games
from samples.generator.scene import Sample
from samples.generator.seeded import Generator, Medium
from samples.generator.writers import Writers


def main(
    folder: Annotated[Path, typer.Argument(help="Where the pictures go.")] = Path("samples"),
    screens: int = 13,
    photos: int = 3,
    papers: int = 3,
    notebooks: int = 2,
    mishaps: int = 0,
    everyday: int = 0,
    first_seed: int = 8,
    handwriting: Annotated[
        Path | None,
        typer.Option(
            help="The folder of comnist.npz and tracks.npz.", exists=True, file_okay=False
        ),
    ] = None,
    demo: Annotated[bool, typer.Option(help="Also draw the designed screen, demo.png.")] = False,
) -> None:
    """Draw screenshots and simulated photos, in fonts and hands kept out of training."""
    generator = Generator(
        Games(load_dictionary(yo=False)), Writers.load(handwriting, held_out=True)
    )
    folder.mkdir(parents=True, exist_ok=True)
    counts = screens, photos, papers, notebooks, mishaps, everyday
    for medium, count in zip(Medium, counts, strict=True):
        for seed in range(first_seed, first_seed + count):
            _save(generator.draw(medium, seed), medium, folder / f"{medium}-{seed:02}")
    if demo:
        _save(Sample(showcase.draw_showcase(), showcase.BOARD), Medium.SCREEN, folder / "demo")


def _save(sample: Sample, medium: Medium, stem: Path) -> None:
    """Screens go as PNG with a palette and photos as JPEG, so that a folder stays small."""
    buffer = io.BytesIO()
    if medium is Medium.SCREEN:
        sample.scene.image.quantize(256, Image.Quantize.MAXCOVERAGE).save(buffer, "PNG")
    else:
        sample.scene.image.save(buffer, "JPEG", quality=70)
    write_atomically(
        stem.with_suffix(".png" if medium is Medium.SCREEN else ".jpg"), buffer.getvalue()
    )
    write_atomically(stem.with_suffix(".txt"), f"{sample.board or NO_BOARD}\n".encode())


if __name__ == "__main__":
    typer.run(main)
