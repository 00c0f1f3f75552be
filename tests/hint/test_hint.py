"""The hint picture, judged by its pixels."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from balda_vision import read_board
from balda_vision.advice import Advice, advise_picture
from balda_vision.hint.drawing import palette
from balda_vision.hint.drawing.caption import caption_lines
from balda_vision.hint.drawing.card import Card
from balda_vision.hint.drawing.compose import draw_hint, encode
from balda_vision.hint.drawing.plane import Plane, text_mask
from balda_vision.i18n import Language
from balda_vision.picture import Picture, load_picture
from balda_vision.reading import BoardWarning, Doubt, Reading, Reason, WarningCode
from balda_vision.settings import Ocr, Settings
from solver.board import Board
from solver.errors import Message
from solver.move import Analysis, Move
from tests.plain_screen import plain_screen

BOARD = Board.parse("...../.Ф.../МАСКА/.КС../.....")
CASCADE = Move("КАСКАД", "Д", (1, 4), ((3, 1), (2, 1), (2, 2), (2, 3), (2, 4), (1, 4)), 6)
MASS = Move("МАССА", "А", (3, 3), ((2, 0), (2, 1), (2, 2), (3, 2), (3, 3)), 5)
HELL = Move("АД", "Д", (1, 4), ((2, 4), (1, 4)), 2)
UPRIGHT = ((50, 100), (550, 100), (550, 600), (50, 600))
VIEWS = {
    "upright": UPRIGHT,
    "sideways": (*UPRIGHT[1:], UPRIGHT[0]),
    "upside down": (*UPRIGHT[2:], *UPRIGHT[:2]),
    "perspective": ((170, 90), (500, 150), (570, 640), (30, 540)),
    "mirrored": ((550, 100), (50, 100), (50, 600), (550, 600)),
    "oblong": ((0, 200), (600, 200), (600, 500), (0, 500)),
    "tiny": ((50, 50), (150, 50), (150, 150), (50, 150)),
}


def spot(corners, cell, across=0.5, down=0.5):
    """The row and column of the pixel at a place within a cell."""
    plane = cv2.getPerspectiveTransform(
        np.float32([(0, 0), (5, 0), (5, 5), (0, 5)]), np.float32(corners)
    )
    x, y = cv2.perspectiveTransform(np.float32([[(cell[1] + across, cell[0] + down)]]), plane)[0, 0]
    return int(y), int(x)


def screen(corners=UPRIGHT, skin=(200, 200, 200)):
    """A plain skin with a blot for each letter."""
    pixels = np.full((700, 600, 3), skin, np.uint8)
    for cell in BOARD.cells():
        if BOARD[cell] != ".":
            cv2.circle(pixels, spot(corners, cell)[::-1], 4, (90, 0, 0), -1)
    return Picture(pixels)


def advice_on(corners=UPRIGHT, doubtful=(), **analysis):
    analysis = {"moves": (CASCADE, MASS), **analysis}
    return Advice(BOARD, Analysis(**analysis), reading=Reading(BOARD, corners, doubtful))


def is_near(pixel, colour):
    return np.abs(pixel.astype(int) - colour).max() < 40


def caption(advice, language=Language.EN):
    def text(piece):
        return (
            f"[{piece.label}: {piece.move.word}]" if isinstance(piece, Card) else piece.text.strip()
        )

    lines = caption_lines(advice, next(iter(advice.tries), None), palette.COOL, language)
    return [" ".join(map(text, line.pieces)) for line in lines]


@pytest.mark.parametrize("corners", VIEWS.values(), ids=VIEWS)
def test_marks_land_on_their_cells_and_leave_the_letters_alone(corners):
    picture = screen(corners)
    hint = draw_hint(picture, advice_on(corners), Language.EN)
    assert is_near(hint[spot(corners, (1, 4), 0.16, 0.3)], palette.NEW)
    for cell in set(BOARD.cells()) - {(1, 4)}:
        for across in (0.3, 0.5, 0.7):
            place = spot(corners, cell, across)
            assert (hint[place] == picture.pixels[place]).all()


@pytest.mark.parametrize("view", ["upright", "sideways", "perspective"])
def test_the_first_letter_is_marked_and_arrows_point_onwards(view):
    corners = VIEWS[view]
    hint = draw_hint(screen(corners), advice_on(corners), Language.EN)
    assert is_near(hint[spot(corners, (3, 1), 0.5, 0.93)], palette.COOL.start)
    assert is_near(hint[spot(corners, (2, 2), 0.5, 0.93)], palette.COOL.path)
    head, tail = (hint[spot(corners, (2, 2), across, 0.54)] for across in (1.02, 0.95))
    assert head.sum() > tail.sum() + 150


def test_the_original_is_kept_whole_above_the_caption():
    picture = screen()
    before = picture.pixels.copy()
    hint = draw_hint(picture, advice_on(), Language.RU)
    assert hint.shape[1] == 600
    assert hint.shape[0] > 700
    assert (picture.pixels == before).all()
    assert (hint[:170] == before[:170]).all()
    assert (hint[530:700] == before[530:]).all()


def test_corners_in_a_reduced_pictures_original_pixels_are_scaled():
    doubled = tuple((2 * x, 2 * y) for x, y in UPRIGHT)
    reduced = draw_hint(replace(screen(), scale=2), advice_on(doubled), Language.EN)
    assert (reduced == draw_hint(screen(), advice_on(), Language.EN)).all()


def test_another_move_can_be_drawn():
    hint = draw_hint(screen(), advice_on(), Language.EN, MASS)
    assert is_near(hint[spot(UPRIGHT, (3, 3), 0.8, 0.8)], palette.NEW)


def test_the_first_word_to_try_is_on_the_board_and_each_other_has_its_path_on_a_card():
    hint = draw_hint(screen(), advice_on(bolder=(MASS,), moves=(CASCADE,)), Language.EN)
    assert is_near(hint[spot(UPRIGHT, (3, 3), 0.8, 0.8)], palette.NEW)
    card = np.zeros((400, 400, 3), np.uint8)
    to_pixels = np.array([[1.0, 0, 200], [0, 1, 200], [0, 0, 1]])
    Card("Then", CASCADE, BOARD, palette.COOL).draw(Plane(card, to_pixels), 0)
    square = ((88, 88), (312, 88), (312, 312), (88, 312))
    for cell in BOARD.cells():
        ink = palette.COOL.of(cell, CASCADE) if cell in CASCADE.path else palette.SLATE
        assert is_near(card[spot(square, cell, 0.25, 0.28)], ink)


def test_the_caption_says_why_a_shorter_word_is_better_and_what_to_do_about_yo():
    best = replace(MASS, word="МАССЁ", letter="Ё", margin=1)
    longest = replace(CASCADE, margin=-2, reply="ЭСТАКАДА")
    assert caption(advice_on(moves=(best,), longest=longest))[-2:] == [
        "КАСКАД is longer than МАССЁ, but after the reply ЭСТАКАДА its margin is -2 against +1.",
        "For МАССЁ write Ё, or Е, if your app has no Ё.",
    ]


def test_the_new_letter_is_not_green_on_a_board_with_a_green_cell():
    picture = screen()
    picture.pixels[100:200, 50:150] = (34, 177, 60)
    hint = draw_hint(picture, advice_on(), Language.EN)
    assert is_near(hint[spot(UPRIGHT, (1, 4), 0.16, 0.3)], palette.NEW_ON_GREEN)


@pytest.mark.parametrize("green_cell", [False, True])
def test_the_reader_takes_neither_the_new_letter_nor_a_card_for_part_of_the_game(green_cell):
    picture, settings = load_picture(plain_screen(BOARD.rows)), Settings(ocr=Ocr.BUILTIN)
    advice = advise_picture(picture, replace(settings, read_used=False))
    if green_cell:
        top, left = spot(advice.reading.corners, (4, 4), 0.04, 0.04)
        bottom, right = spot(advice.reading.corners, (4, 4), 0.96, 0.96)
        picture = Picture(picture.pixels.copy())
        picture.pixels[top:bottom, left:right] = (120, 200, 120)
    again = read_board(encode(draw_hint(picture, advice, Language.RU), ".png"), read_used=False)
    assert (again.board, again.warnings) == (BOARD, ())


def test_a_blue_skin_gets_warm_marks():
    hint = draw_hint(screen(skin=(50, 120, 190)), advice_on(), Language.EN)
    assert is_near(hint[spot(UPRIGHT, (2, 2), 0.5, 0.93)], palette.WARM.path)


def test_a_letter_that_is_not_in_its_cells_middle_is_written_there():
    hint = draw_hint(Picture(np.full((700, 600, 3), 200, np.uint8)), advice_on(), Language.EN)
    assert is_near(hint[spot(UPRIGHT, (2, 2), 0.2, 0.2)], palette.COOL.path)


def test_doubt_is_marked_even_with_no_move():
    advice = advice_on(doubtful=(Doubt((1, 1), "Ф", ("О",)),), moves=())
    hint = draw_hint(screen(), advice, Language.EN)
    assert is_near(hint[spot(UPRIGHT, (1, 1), 0.5, 0.93)], palette.DOUBT)
    assert caption(advice)[-1] == "Check the cells marked “?”: 2,2 (Ф)"


def test_the_caption_names_the_fallback():
    assert caption(advice_on(), Language.RU) == [
        "К А С К А Д +6",
        "Впишите Д: строка 2, столбец 5",
        "[Запасной ход: МАССА]",
    ]


def test_the_caption_has_the_banner_the_unplayed_and_the_safe_move():
    advice = advice_on(doubtful=(Doubt((3, 1), "К", ()),), safe=MASS, if_unplayed=HELL)
    lines = caption(replace(advice, banner=Message("Wait")))
    assert lines[0] == "Wait"
    assert lines[3] == "[If it is refused: МАССА] [If not yet played: АД] [Clear of doubt: МАССА]"


def test_a_warning_and_a_bolder_move_come_before_the_headline():
    advice = advice_on(doubtful=(Doubt((0, 0), ".", (), Reason.COVERED),), bolder=(HELL,))
    warnings = (BoardWarning(WarningCode.NO_START_WORD, Message("Cut off.")),)
    lines = caption(replace(advice, reading=replace(advice.reading, warnings=warnings)))
    assert lines[:5] == [
        "! Cut off.",
        "А Д +2",
        "Write Д in row 2, column 5",
        "A bolder move: your app may refuse this word.",
        "[If it is refused: КАСКАД] [Then: МАССА]",
    ]
    assert lines[-1] == "Covered: 1,1 (—). Take the picture again."


@pytest.mark.parametrize("width", [64, 200, 1080, 3000])
def test_a_long_word_stays_inside_the_caption(width):
    path = tuple(BOARD.cells())[:20]
    advice = advice_on(moves=(Move("Щ" * 20, "Щ", path[0], path, 20), CASCADE, MASS))
    strip = draw_hint(Picture(np.zeros((400, width, 3), np.uint8)), advice, Language.RU)[400:]
    assert (strip[:, [0, 1, -2, -1]] == palette.NIGHT).all()
    assert (strip[[0, -1]] == palette.NIGHT).all()


def test_the_font_has_every_sign_that_a_caption_uses():
    missing = text_mask("\u4e00", 20)
    for sign in "АЁЙЪЯайёяAz09×!-+→—…“”«»?:;,()":
        assert not np.array_equal(text_mask(sign, 20), missing)


@pytest.mark.parametrize(("suffix", "name"), [(".png", "PNG"), (".JPG", "JPEG"), ("", "PNG")])
def test_encoding_follows_the_suffix_and_keeps_the_colours(suffix, name):
    image = Image.open(io.BytesIO(encode(np.full((8, 8, 3), palette.DOUBT, np.uint8), suffix)))
    assert image.format == name
    assert is_near(np.asarray(image)[4, 4], palette.DOUBT)
