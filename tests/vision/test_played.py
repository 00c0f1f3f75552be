"""Played words are read from lists of any usual shape, and from nothing else on the screen."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from balda_vision.vision import tesseract
from balda_vision.vision.played import played_words, scan_text
from balda_vision.vision.played.entries import mend
from dictionaries import load_dictionary
from solver.board import Board

BOARD = Board.parse("...../.ФОЛ./МАСКА/.КС.Т/...Д.")
PLAYED = {"КАСКА", "ФАКС", "ФАСКА", "СКАТ"}
OPENING = Board.parse("...../.Ф.../МАСКА/...../.....")
CORNERS = np.array([[110, 200], [610, 200], [610, 700], [110, 700]], float)
LIST = [(60, 760, "каска"), (60, 800, "фаска"), (420, 760, "факс"), (420, 800, "скат")]


@pytest.fixture(scope="module")
def dictionary():
    return load_dictionary()


def screen(texts, *, ink="black", ground="white", font="DejaVuSans", size=24, rules=()):
    """A phone's screen with texts at (x, y), each in `size` unless it names its own."""
    image = Image.new("RGB", (720, 1280), ground)
    draw = ImageDraw.Draw(image)
    draw.rectangle(CORNERS[[0, 2]].ravel().tolist(), outline=ink, width=2)
    for x, y, text, *own_size in texts:
        draw.text((x, y), text, ink, ImageFont.truetype(f"{font}.ttf", *own_size or [size]))
    for rule in rules:
        draw.rectangle(rule, outline=ink)
    return np.asarray(image)


@pytest.fixture
def read(dictionary):
    def read(pixels, board=BOARD, corners=CORNERS, diagonal=False):
        scan = scan_text(pixels, corners, board.size)
        return set(played_words(scan, board, dictionary, diagonal))

    return read


def column(x, y, *texts):
    return [(x, y + 40 * row, text) for row, text in enumerate(texts)]


@pytest.mark.parametrize(
    "texts",
    [
        LIST,
        column(60, 20, "КАСКА - 5", "ФАСКА - 5") + column(420, 20, "ФАКС - 4", "СКАТ - 4"),
        column(60, 760, "Игрок: 17", "Каска (5)", "Факс (4)", "Фаска (5)", "Скат (4)"),
        column(60, 760, "История", "1. каска", "2. факс", "3. фаска", "4. скат"),
        [(60, 760, "Сыграно: каска, факс, фаска, скат")],
        column(60, 760, "каска 5, факс 4, фаска 5,", "скат 4"),
        column(60, 760, "каска факс", "фаска скат"),
        column(60, 760, "каска факс фаска скат"),
        [(60, 760, "каска"), (170, 760, "факс"), (270, 760, "фаска"), (385, 760, "скат")],
    ],
    ids=["columns", "capitals", "scores", "numbers", "commas", "wrapped", "pairs", "row", "chips"],
)
def test_any_shape_of_list(read, texts):
    assert read(screen(texts)) == PLAYED


@pytest.mark.parametrize(
    "style",
    [
        {"ink": "white", "ground": "#202030"},
        {"ink": "#ffe080", "ground": "#d03060", "font": "DejaVuSerif-Bold"},
        {"ink": "#909090", "ground": "#e0e0e0", "font": "DejaVuSansMono"},
        {"size": 14},
        {"rules": [(x, y, x + 200, y + 40) for x in (52, 412) for y in (754, 794)]},
        {"rules": [(x - 8, y, x + 84, y + 32) for x, y, _ in LIST]},
    ],
    ids=["dark", "coloured", "faint", "small", "table", "outlined"],
)
def test_any_style(read, style):
    assert read(screen(LIST, **style)) == PLAYED


@pytest.mark.parametrize(
    "outline",
    [
        [[1300, 20], [1300, 740], [20, 740], [20, 20]],
        [[740, 1300], [20, 1300], [20, 20], [740, 20]],
        [[300, 40], [1000, 200], [900, 1380], [30, 1150]],
    ],
    ids=["sideways", "upside down", "perspective"],
)
def test_a_turned_picture(read, outline):
    edges = np.float32([[0, 0], [720, 0], [720, 1280], [0, 1280]])
    view = cv2.getPerspectiveTransform(edges, np.float32(outline))
    pixels = cv2.warpPerspective(screen(LIST), view, (1400, 1400))
    assert read(pixels, corners=cv2.perspectiveTransform(CORNERS[None], view)[0]) == PLAYED


@pytest.mark.parametrize(
    "other",
    [
        [(280, 120, "КАССА", 56)],
        [(200, 140, "касса")],
        [(60, 140, "Слово: касса")],
        [(60, 1000, "Это касса или нет")],
        column(200, 960, "каскад", "касса", "масло", "фасоль"),
        column(200, 960, "Подсказки", "касса", "масса"),
    ],
    ids=["composed", "composed small", "labelled", "sentence", "suggestions", "titled suggestions"],
)
def test_other_words_on_the_screen_are_not_played(read, other):
    assert read(screen(LIST + other)) == PLAYED


def test_a_button_under_a_list_is_not_played(read):
    board = Board.parse("...../.ФОП./МАСКА/.КСАТ/...П.")
    assert read(screen([*LIST, (60, 840, "Пас")]), board) == PLAYED
    assert read(screen([*LIST, (60, 840, "пас"), (60, 880, "касса")]), board) > {"ПАС"}


def test_a_word_that_is_not_on_the_board_is_not_played(read):
    assert read(screen([*LIST, (60, 840, "кошка")])) == PLAYED


def test_a_listed_word_that_the_dictionary_lacks_still_counts(read):
    assert read(screen([*LIST, (60, 840, "фол"), (60, 880, "лофа")])) == PLAYED | {"ФОЛ", "ЛОФА"}


def test_diagonal_words_count_only_in_that_game(read):
    pixels = screen([*LIST, (60, 840, "лак")])
    assert (read(pixels), read(pixels, diagonal=True)) == (PLAYED, PLAYED | {"ЛАК"})


@pytest.mark.parametrize(
    ("texts", "played"),
    [
        ([(60, 760, "фас (3)")], {"ФАС"}),
        ([(60, 760, "фас"), (220, 760, "3")], {"ФАС"}),
        ([(60, 760, "фас")], set()),
        ([(270, 760, "ФАС +3", 56)], set()),
    ],
)
def test_a_lone_word_needs_a_score_and_a_modest_place(read, texts, played):
    assert read(screen(texts), OPENING) == played


def test_no_more_words_than_letters_were_added(read):
    board = Board.parse("...../.ФО../МАСКА/...../.....")
    assert len(read(screen(column(60, 760, "фас", "фаска", "оса")), board)) <= 2


def test_tesseract_is_not_run_for_a_keyboard(read, monkeypatch):
    monkeypatch.delattr(tesseract, "read_words")
    keys = [(20 + i % 11 * 62, 900 + i // 11 * 80, chr(ord("А") + i)) for i in range(32)]
    frames = [(x - 16, y - 16, x + 38, y + 48) for x, y, _ in keys]
    assert read(screen(keys, rules=frames)) == set()


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (400, 400)])
def test_noise_and_slivers_give_nothing(read, shape):
    pixels = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert read(pixels, corners=CORNERS / 4) == set()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("6АК", "БАК"),
        ("ПЮТИК", "ЛЮТИК"),
        ("БАЛЬЫК", "БАЛЫК"),
        ("ЛЮТК", "ЛЮТИК"),
        ("РАК", None),  # too short to be sure
        ("КОРТА", None),  # as near to КАРТА as to КОФТА
    ],
)
def test_mending(text, word):
    mended = mend(text, ["БАК", "БАЛЫК", "ЛЮТИК", "КАРТА", "КОФТА"])
    assert (mended and mended[0]) == word
