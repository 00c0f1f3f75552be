import gc
import weakref

import pytest
from PIL import Image

from balda_vision.errors import NoBoardError
from balda_vision.picture import load_picture
from balda_vision.settings import Settings
from balda_vision.vision import pipeline
from balda_vision.vision.frames import FrameReader
from tests.vision.helpers import BOARD, dictionary, draw


@pytest.fixture
def work(monkeypatch):
    """The names of the costly steps, as they are run."""
    done = []

    def recorded(name):
        step = getattr(pipeline, name)
        return lambda *arguments: done.append(name) or step(*arguments)

    for name in ("find_boards", "read_ocr_sheet"):
        monkeypatch.setattr(pipeline, name, recorded(name))
    return done


@pytest.fixture
def read():
    reader = FrameReader(dictionary(), Settings(read_used=False))
    return lambda image: reader.read(load_picture(image)).board


def test_only_what_changed_is_read_again(read, work):
    later = BOARD.with_letter((4, 1), "Ю")
    assert read(draw().image) == read(draw().image) == BOARD
    assert work == ["find_boards", "read_ocr_sheet"]
    assert read(draw(later.rows).image) == later
    assert read(draw().image) == BOARD
    assert work[2:] == ["find_boards", "read_ocr_sheet", "find_boards"]


def test_a_picture_is_freed_without_the_garbage_collector():
    """The command collects garbage rarely, so a server would pile pictures up."""
    picture = load_picture(draw().image)
    pixels = weakref.ref(picture.pixels)
    gc.disable()
    try:
        pipeline.read_picture(picture, dictionary(), Settings(read_used=False))
        del picture
        assert pixels() is None
    finally:
        gc.enable()


def test_a_board_that_moved_is_found_again(read, work):
    read(draw().image)
    assert read(draw(cell=70, margin=200).image) == BOARD
    assert work.count("find_boards") == 2


def test_a_menu_is_no_board_and_does_not_spoil_the_next_frame(read):
    read(draw().image)
    with pytest.raises(NoBoardError):
        read(Image.new("RGB", draw().image.size, "navy"))
    assert read(draw().image) == BOARD
