"""A picture that does not show the board in play never gives a confident reading."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from balda_vision.advice import advise_board
from balda_vision.errors import NoBoardError
from balda_vision.hint.drawing.compose import draw_hint
from balda_vision.i18n import Language
from balda_vision.picture import load_picture
from balda_vision.settings import Settings
from balda_vision.vision.checks.own_marks import PAGE_FRAME
from samples.generator.camera import resend
from samples.generator.covers import cover
from samples.generator.fonts import SYSTEM_FAMILIES
from samples.generator.scene import Scene
from solver.board import Board
from tests.vision.helpers import BOARD, dictionary, draw, read, reasons, warnings

EARLIER = Board.parse("...../...../МАСКА/.К.../.....")


def side_by_side(*images):
    both = Image.new("RGB", (750 * len(images), 750))
    for index, image in enumerate(images):
        both.paste(image, (750 * index, 0))
    return both


def test_a_clean_board_raises_nothing():
    reading = read(draw().image)
    assert (reading.doubtful, reading.warnings) == ((), ())


@pytest.mark.parametrize("frame", [(0, 0, 510, 510), (240, 240, 750, 750), (240, 0, 750, 510)])
def test_a_board_cropped_along_its_lines_has_no_start_word(frame):
    assert warnings(read(draw().image.crop(frame))) == ["no-start-word"]


def test_a_correction_that_mends_the_start_word_ends_the_warning():
    image = draw(BOARD.with_letter((2, 0), ".").rows).image
    assert warnings(read(image)) == ["no-start-word"]
    assert warnings(read(image, corrections={(2, 0): "М"})) == []


@pytest.mark.parametrize(
    ("board", "margin"),
    [("...../...../ЛИТВА/...../.....", 150), ("...../.К.../ЛИТВА/.С.../.....", 0)],
    ids=["its edges show", "its other letters make words"],
)
def test_a_start_word_that_the_dictionary_lacks_raises_nothing(board, margin):
    reading = read(draw(board.split("/"), margin=margin).image)
    assert (reading.board, reading.doubtful, reading.warnings) == (Board.parse(board), (), ())


def test_a_large_board_cut_down_to_the_usual_size_has_no_start_word():
    image = draw(Board.parse("КОРАБЛЬ").rows, cell=60).image.crop((210, 210, 510, 510))
    assert warnings(read(image)) == ["no-start-word"]


@pytest.mark.parametrize("frame", [(0, 0, 525, 525), (225, 0, 750, 525)])
def test_a_board_cut_down_to_the_usual_size_is_not_saved_by_its_other_words(frame):
    rows = ["......", "...Р..", "РАБОТА", "...К..", "......", "......"]
    reading = read(draw(rows, cell=75, margin=150).image.crop(frame))
    assert (reading.board.size, warnings(reading)) == (5, ["no-start-word"])


def test_a_board_with_most_of_a_side_hidden_is_refused_with_the_remedy():
    with pytest.raises(NoBoardError, match="uncovered"):
        read(cover(draw(), 5, Random(5), SYSTEM_FAMILIES).image)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 6, 7, 8, 9])
def test_what_a_finger_a_bubble_or_a_pop_up_hides_is_covered(seed):
    scene = cover(draw(), 5, Random(seed), SYSTEM_FAMILIES)
    hidden = {cell for cell, share in scene.hidden.items() if share > 0.6}
    doubts = reasons(read(scene.image))
    assert {doubts.get(cell) for cell in hidden} <= {"covered"}
    assert "covered" in doubts.values()


def test_a_veil_hides_nothing():
    image = draw().image
    ImageDraw.Draw(image, "RGBA").rectangle((0, 0, 750, 750), (255, 255, 255, 215))
    reading = read(image)
    assert (reading.board, reading.doubtful) == (BOARD, ())


def test_a_letter_that_makes_no_word_may_not_be_confirmed():
    assert reasons(read(draw(BOARD.with_letter((3, 4), "Ъ").rows).image)) == {(3, 4): "no-word"}


@pytest.mark.parametrize("quarters", range(4))
def test_a_mirror_image_is_read_the_right_way_round(quarters):
    reading = read(ImageOps.mirror(draw().image).rotate(90 * quarters))
    assert (reading.board, warnings(reading)) == (BOARD, ["mirrored"])
    if not quarters:
        assert np.array(reading.corners[:2]) == pytest.approx(
            np.array([(600, 150), (150, 150)]), abs=10
        )


@pytest.mark.parametrize(
    ("boards", "which"), [((EARLIER, BOARD), "right"), ((BOARD, EARLIER), "left")]
)
def test_of_two_positions_the_later_is_taken(boards, which):
    reading = read(side_by_side(*(draw(board.rows).image for board in boards)))
    assert (reading.board, warnings(reading)) == (BOARD, ["several-boards"])
    assert f"the {which} one" in reading.warnings[0].text


@pytest.mark.parametrize("order", [1, -1])
def test_our_own_page_is_never_taken_beside_the_app(order):
    page = draw().image
    for y, colour in zip((143, 607), PAGE_FRAME, strict=True):
        ImageDraw.Draw(page).line((150, y, 600, y), colour, 5)
    assert read(side_by_side(*(page, draw(EARLIER.rows).image)[::order])).board == EARLIER
    assert read(page).board == BOARD


def test_the_letter_of_our_own_hint_is_not_played():
    scene = draw()
    advice = advise_board(BOARD, Settings(depth=1), read(scene.image), dictionary=dictionary())
    hint = Image.fromarray(draw_hint(load_picture(scene.image), advice, Language.RU))
    reading = read(resend(Scene(hint, scene.corners, {}), Random(1)).image)
    assert (reading.board, reasons(reading)) == (BOARD, {advice.best.cell: "covered"})


def test_a_ukrainian_game_is_warned_of_and_an_english_one_refused():
    assert "not-russian" in warnings(
        read(draw([".....", "..ВЇД", "КНИГА", ".....", "....."]).image)
    )
    with pytest.raises(NoBoardError, match="not Russian"):
        read(draw([".....", ".SL..", "HOUSE", "..DW.", "....."]).image)
