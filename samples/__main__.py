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
from samples.generator.fonts import downloaded_families
from samples.generator.games import Games
from samples.generator.handwriting import comnist_hand
from samples.generator.scene import Sample
from samples.generator.seeded import Generator, Medium


def main(
    folder: Annotated[Path, typer.Argument(help="Where the pictures go.")] = Path("samples"),
    screens: int = 13,
    photos: int = 3,
    papers: int = 3,
    notebooks: int = 2,
    mishaps: int = 0,
    first_seed: int = 8,
    handwriting: Annotated[
        Path | None, typer.Option(help="CoMNIST as an .npz file, for games on paper.", exists=True)
    ] = None,
    demo: Annotated[bool, typer.Option(help="Also draw the designed screen, demo.png.")] = False,
) -> None:
    """Draw screenshots and simulated photos, in fonts and hands kept out of training."""
    hand = comnist_hand(handwriting, validation=True) if handwriting else None
    generator = Generator(
        Games(load_dictionary(yo=False)), downloaded_families(held_out=True), hand
    )
    folder.mkdir(parents=True, exist_ok=True)
    for medium, count in zip(Medium, (screens, photos, papers, notebooks, mishaps), strict=True):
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
