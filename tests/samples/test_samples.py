"""The labelled pictures in `samples/`, and the generator that draws them."""

from pathlib import Path

import numpy as np
import pytest

from balda_vision import Board, load_dictionary, read_board
from samples.generator.fonts import SYSTEM_FAMILIES
from samples.generator.games import Games
from samples.generator.seeded import Generator, Medium
from samples.generator.writers import Writers

FOLDER = Path(__file__).parents[2] / "samples"
PICTURES = sorted(path for path in FOLDER.glob("*.[jp][pn]g") if ".hint." not in path.name)


def label_of(picture):
    return Board.parse(picture.with_suffix(".txt").read_text(encoding="utf-8"))


def test_there_are_a_few_small_pictures_of_every_medium():
    assert len(PICTURES) == 23
    assert {path.stem.split("-")[0] for path in PICTURES} == {"demo", *Medium} - {
        Medium.MISHAP,
        Medium.EVERYDAY,
    }
    assert sum(path.stat().st_size for path in PICTURES) < 3_000_000


@pytest.mark.parametrize("picture", PICTURES, ids=lambda path: path.stem)
def test_a_sample_is_read_right_by_both_readers(picture):
    reading = read_board(picture, read_used=False)
    assert reading.board == label_of(picture)
    assert not reading.notes  # as there would be, had Tesseract taken no part


def test_tesseract_alone_reads_most_letters_on_screens():
    letters = []
    for picture in PICTURES:
        if picture.stem.startswith(Medium.SCREEN):
            label, read = label_of(picture), read_board(picture, ocr="tesseract", read_used=False)
            letters += [read.board[c] == label[c] for c in label.cells() if label[c] != "."]
    assert np.mean(letters) >= 0.85  # some are tiny, or crossed by arrows


@pytest.mark.parametrize("medium", Medium)
def test_one_seed_is_one_picture(medium):
    generator = Generator(Games(load_dictionary(yo=False)), Writers(SYSTEM_FAMILIES))
    first, again, other = (generator.draw(medium, seed) for seed in (1, 1, 2))
    assert first.board == again.board != other.board
    assert first.scene.image.tobytes() == again.scene.image.tobytes()
