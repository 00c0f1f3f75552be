"""Played words are read from lists of any usual shape, and from nothing else on the screen."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image

from balda_vision.vision import tesseract
from balda_vision.vision.played import scan_text, seen_words
from balda_vision.vision.played.entries import mend
from balda_vision.vision.played.scan import lines_of
from samples.generator.apps.lists import LAYOUTS
from samples.generator.apps.painter import Painter
from samples.generator.apps.skin import random_skin
from samples.generator.fonts import SYSTEM_FAMILIES
from solver.board import Board
from tests.vision.played.helpers import CORNERS, column, reading_of, screen

BOARD = Board.parse("...../.ФОЛ./МАСКА/.КС.Т/...Д.")
PLAYED = {"КАСКА", "ФАКС", "ФАСКА", "СКАТ"}
OPENING = Board.parse("...../.Ф.../МАСКА/...../.....")
LIST = [(60, 760, "каска"), (60, 800, "фаска"), (420, 760, "факс"), (420, 800, "скат")]


@pytest.fixture
def lists():
    def lists(pixels, board=BOARD, corners=CORNERS, **options):
        return reading_of(scan_text(pixels, corners, board.size), board, **options).lists

    return lists


@pytest.fixture
def read(lists):
    return lambda *arguments, **options: set(sum(lists(*arguments, **options), ()))


BY_PLAYER = (("КАСКА", "ФАСКА"), ("ФАКС", "СКАТ"))
IN_TURN = (("КАСКА", "ФАКС", "ФАСКА", "СКАТ"),)
SHAPES = {
    "columns": (LIST, BY_PLAYER),
    "capitals": (
        column(60, 20, "КАСКА - 5", "ФАСКА - 5") + column(420, 20, "ФАКС - 4", "СКАТ - 4"),
        BY_PLAYER,
    ),
    "close columns": (
        column(60, 760, "каска", "фаска") + column(170, 760, "факс", "скат"),
        BY_PLAYER,
    ),
    "side by side": ([(40, 760, "каска фаска"), (420, 760, "факс скат")], BY_PLAYER),
    "labels": (column(40, 760, "Игрок 1 (10): каска, фаска", "Игрок 2 (8): факс, скат"), BY_PLAYER),
    "labels, wrapped": (
        column(40, 760, "Марина: каска,", "фаска", "Олег: факс,", "скат"),
        BY_PLAYER,
    ),
    "headings": (
        column(60, 760, "Игрок", "каска", "фаска", "Компьютер", "факс", "скат"),
        BY_PLAYER,
    ),
    "names": (column(60, 760, "Вы: каска", "Бот: факс", "Вы: фаска", "Бот: скат"), BY_PLAYER),
    "scores": (
        column(60, 760, "Игрок: 17", "Каска (5)", "Факс (4)", "Фаска (5)", "Скат (4)"),
        IN_TURN,
    ),
    "numbers": (column(60, 760, "История", "1. каска", "2. факс", "3. фаска", "4. скат"), IN_TURN),
    "commas": ([(60, 760, "Сыграно: каска, факс, фаска, скат")], IN_TURN),
    "wrapped": (column(60, 760, "каска 5, факс 4, фаска 5,", "скат 4"), IN_TURN),
    "pairs": (column(60, 760, "каска факс", "фаска скат"), IN_TURN),
    "no spaces": (column(60, 760, "КАСКАФАКСФАСКА", "СКАТ"), IN_TURN),
    "row": (column(60, 760, "каска факс фаска скат"), IN_TURN),
    "chips": (
        [(60, 760, "каска"), (170, 760, "факс"), (270, 760, "фаска"), (385, 760, "скат")],
        IN_TURN,
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_of_list(lists, shape):
    texts, expected = SHAPES[shape]
    assert lists(screen(texts)) == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_generated_lists(read, layout):
    random = Random(1)
    skin = random_skin(random, SYSTEM_FAMILIES)
    painter = Painter(Image.new("RGB", (720, 1280), skin.ground), skin, random)
    layout(painter, (0, 720, 720, 1280), 100, IN_TURN[0])
    assert read(np.asarray(painter.image)) == PLAYED


@pytest.mark.parametrize(
    "style",
    [
        {"ink": "white", "ground": "#202030"},
        {"ink": "#ffe080", "ground": "#d03060", "font": "DejaVuSerif-Bold"},
        {"ink": "#909090", "ground": "#e0e0e0", "font": "DejaVuSansMono"},
        {"size": 14},
        {"rules": [(x, y, x + 200, y + 40) for x in (52, 412) for y in (754, 794)]},
        {"rules": [(x - 8, y, x + 84, y + 32) for x, y, _ in LIST]},
        {"rules": [(52, 828, 252, 870), (52, 829, 252, 869)]},
    ],
    ids=["dark", "coloured", "faint", "small", "table", "outlined", "above a button"],
)
def test_any_style(read, style):
    assert read(screen(LIST, **style)) == PLAYED


@pytest.mark.parametrize(
    "outline",
    [
        [[1300, 20], [1300, 740], [20, 740], [20, 20]],
        [[740, 1300], [20, 1300], [20, 20], [740, 20]],
        [[300, 40], [1000, 200], [900, 1380], [30, 1150]],
        [[740, 20], [20, 20], [20, 1300], [740, 1300]],
    ],
    ids=["sideways", "upside down", "perspective", "mirrored"],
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


def test_a_word_of_the_interface_counts_where_only_it_explains_a_letter(lists):
    board = Board.parse("...../...../ИСХОД/.ВЫ../.....")
    assert lists(screen([(40, 760, "ВСХОД"), (520, 760, "ВЫХОД")]), board) == (
        ("ВСХОД",),
        ("ВЫХОД",),
    )


def test_text_on_a_pattern(read):
    pixels = screen(LIST).copy()
    pixels[::12] = np.minimum(pixels[::12], 215)
    pixels[:, ::12] = np.minimum(pixels[:, ::12], 215)
    assert read(pixels) == PLAYED


def test_small_lists_in_a_shot_of_three_monitors(read):
    desktop = np.full((2160, 7680, 3), 255, np.uint8)
    prose = [
        (20, y, "Текст в соседнем окне, строка за строкой, без конца") for y in range(0, 1270, 24)
    ]
    desktop[400:1680, 1700:2420] = screen(prose, size=14)
    desktop[400:1680, 3400:4120] = screen(LIST, size=13)
    assert read(desktop, corners=CORNERS + np.array([3400, 400])) == PLAYED


@pytest.mark.parametrize("letter", ["Ж", "."])
def test_a_word_through_a_cell_in_doubt_is_kept(read, letter):
    pixels, misread = screen(LIST), BOARD.with_letter((1, 1), letter)
    assert "ФАКС" not in read(pixels, misread)
    assert read(pixels, misread, doubtful=[(1, 1)]) == PLAYED


@pytest.mark.parametrize(
    ("yo", "on_board", "written", "read_as"),
    [
        (False, "Е", "Ё", "Е"),
        (True, "Ё", "Ё", "Ё"),
        (None, "Ё", "Е", "Ё"),
        (None, "Е", "Е", "Е"),
        (None, "Е", "Ё", "Ё"),
    ],
)
def test_a_word_has_the_yo_of_the_list_or_of_the_board(yo, on_board, written, read_as):
    board = Board((".....", ".Т...", f"С{on_board}ЛКА", "....С", "..Ю.."))
    lines = lines_of(scan_text(screen(column(60, 760, "ТЁЛКА", "ЁЛКА")), CORNERS, 5))
    texts = (f"Т{written}ЛКА", f"{written}ЛКА")
    scan = tuple(
        replace(line, text=text, confidence=90) for line, text in zip(lines, texts, strict=True)
    )
    assert reading_of(scan, board, yo=yo).used == (f"Т{read_as}ЛКА", f"{read_as}ЛКА")


def test_dots_in_an_unclear_line_make_no_yo():
    board = Board((".....", ".Т...", "СЕЛКА", "....С", "..Ю.."))
    first, second = lines_of(scan_text(screen(column(60, 760, "ТЕЛКА", "ЕЛКА")), CORNERS, 5))
    scan = (replace(first, text="ТЁЛКА", confidence=50), second)
    assert reading_of(scan, board, yo=None).used == ("ТЕЛКА", "ЕЛКА")


def test_words_are_seen_before_the_board_is_known():
    scan = scan_text(screen([*LIST, (60, 840, "кошка")]), CORNERS, 5)
    assert set(seen_words(scan)) == PLAYED | {"КОШКА"}


def test_a_garbled_line_of_a_list_is_read_again():
    *lines, last = lines_of(scan_text(screen(LIST), CORNERS, 5))
    scan = (*lines, replace(last, text="ЭЖЯГ", confidence=10))
    board = Board.parse("...../.Ф.../МАСКА/.КС.Т/.....")
    assert reading_of(scan, board).lists == BY_PLAYER


def test_only_changed_lines_are_read_again(monkeypatch):
    earlier, widths, read_words = scan_text(screen(LIST), CORNERS, 5), [], tesseract.read_words

    def measured(sheet, mode):
        widths.append(sheet.shape[1])
        return read_words(sheet, mode)

    monkeypatch.setattr(tesseract, "read_words", measured)
    assert seen_words(scan_text(screen(LIST), CORNERS, 5, earlier=earlier)) == seen_words(earlier)
    assert scan_text(screen(LIST), CORNERS, 5, letters=5) == ()
    assert widths == []
    later = scan_text(screen([*LIST, (60, 840, "касса")]), CORNERS, 5, earlier=earlier)
    assert set(seen_words(later)) == PLAYED | {"КАССА"}
    assert widths[0] < 200


def test_a_word_that_is_not_on_the_board_is_not_played(read):
    assert read(screen([*LIST, (60, 840, "кошка")])) == PLAYED


def test_a_listed_word_that_the_dictionary_lacks_still_counts(read):
    assert read(screen([*LIST, (60, 840, "фол"), (60, 880, "лофа")])) == PLAYED | {"ФОЛ", "ЛОФА"}


def test_a_word_that_we_lack_is_not_taken_for_words_that_we_know(lists):
    board = Board.parse("...../ЛОГ../СЛОВО/..ЗА./..А..")
    words = ("ЛОГОВАЗ", "ЛОГОВО", "ОЛОВО")
    assert lists(screen(column(60, 760, *words)), board) == (words,)


@pytest.mark.parametrize(("text", "confidence"), [("ЛОФАМ", 45), ("ПОФАМ", 65)])
def test_a_word_that_we_lack_may_be_read_unsurely_or_with_a_slip(monkeypatch, text, confidence):
    *lines, last = lines_of(scan_text(screen([*LIST, (60, 840, "лофам")]), CORNERS, 5))
    monkeypatch.setattr(tesseract, "read_words", lambda *_: [])
    scan = (*lines, replace(last, text=text, confidence=confidence))
    assert set(reading_of(scan, BOARD).used) == PLAYED | {"ЛОФАМ"}


def test_points_that_are_misread_as_a_letter_make_no_new_word():
    *lines, last = lines_of(
        scan_text(screen([*LIST[:2], LIST[3], (420, 840, "факс 4")]), CORNERS, 5)
    )
    board = BOARD.with_letter((3, 3), "А")
    assert (
        set(reading_of((*lines, replace(last, text="ФАКСА", confidence=50)), board).used) == PLAYED
    )


def test_diagonal_words_count_only_in_that_game(read):
    pixels = screen([*LIST, (60, 840, "лак")])
    assert (read(pixels), read(pixels, diagonal=True)) == (PLAYED, PLAYED | {"ЛАК"})


@pytest.mark.parametrize(
    ("texts", "played"),
    [
        ([(60, 760, "фас (3)")], {"ФАС"}),
        (column(60, 760, "Игрок", "фас"), {"ФАС"}),
        ([(60, 760, "Бот: фас")], {"ФАС"}),
        ([(60, 760, "фас")], set()),
        (column(60, 760, "Слово", "фас"), set()),
        ([(270, 760, "ФАС +3", 56)], set()),
    ],
)
def test_a_lone_word_needs_a_score_or_a_player_and_a_modest_place(read, texts, played):
    assert read(screen(texts), OPENING) == played


def test_a_lone_word_may_have_its_score_misread_as_a_letter():
    [line] = lines_of(scan_text(screen([(60, 760, "фаска 5")]), CORNERS, 5))
    misread = replace(line, text="ФАСКАБ", confidence=50)
    assert reading_of((misread,), OPENING).used == ("ФАСКА",)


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
        ("КАЖТА", None),  # as near to КАРТА as to КАСТА
    ],
)
def test_mending(text, word):
    mended = mend(text, ["БАК", "БАЛЫК", "ЛЮТИК", "КАРТА", "КАСТА"])
    assert (mended and mended[0]) == word
