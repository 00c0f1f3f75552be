"""The public Python API."""

import io

import pytest
from PIL import Image

import balda_vision
from balda_vision import (
    BaldaError,
    Board,
    NoBoardError,
    load_dictionary,
    perft,
    read_board,
    suggest,
)
from tests.plain_screen import plain_screen

OPENING = Board.parse("БАЛДА")


@pytest.fixture
def word_list(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("балда\nфалда\nбалл\n", encoding="utf-8")
    return path


def test_every_exported_name_exists_and_no_other():
    assert all(getattr(balda_vision, name) for name in balda_vision.__all__)
    assert not hasattr(balda_vision, "analyse")


def test_suggest_lists_every_place_but_never_the_start_word(word_list):
    moves = suggest(OPENING, dictionary=load_dictionary(word_list), depth=1, top=0)
    assert isinstance(moves, list)
    assert [(move.word, move.letter, move.score) for move in moves] == [
        *[("ФАЛДА", "Ф", 5)] * 2,
        *[("БАЛЛ", "Л", 4)] * 2,
    ]
    assert {move.cell for move in moves} == {(1, 1), (3, 1), (1, 2), (3, 2)}


@pytest.mark.parametrize("used", [["Фалда"], "фалда", iter(["ФАЛДА"])])
def test_played_words_are_folded(word_list, used):
    assert [move.word for move in suggest("балда", dictionary=word_list, used=used)] == ["БАЛЛ"]


def test_yo_follows_the_argument_or_the_dictionary():
    def words(**options):
        return {move.word for move in suggest("ЪЪЪ/ЁЛК/ЪЪ.", depth=1, **options)}

    assert "ЕЛКА" in words(yo=False) == words(dictionary=load_dictionary(yo=False))
    assert "ЁЛКА" in words() == words(yo=True, dictionary=load_dictionary(yo=False))
    assert "ЁЛКА" not in words(used=["елка"])


def test_perft_plays_no_word_twice(word_list):
    assert [perft(OPENING, depth, dictionary=word_list) for depth in (0, 1, 3)] == [1, 4, 0]
    assert perft(OPENING, 1, dictionary=word_list, used=["балл"]) == 2


def test_read_board_takes_a_path_bytes_or_an_image(tmp_path):
    data, path = plain_screen(OPENING.rows), tmp_path / "shot.png"
    path.write_bytes(data)
    for source in (data, path, str(path), Image.open(io.BytesIO(data))):
        assert read_board(source, ocr="builtin", size=5, read_used=False).board == OPENING


@pytest.mark.parametrize(
    "call",
    [
        lambda: read_board(b"not a picture"),
        lambda: read_board("shot.png", ocr="guess"),
        lambda: suggest(OPENING, words="some"),
        lambda: suggest(OPENING, depth=0),
        lambda: perft(OPENING, -1),
        lambda: suggest("../.."),
    ],
)
def test_failures_are_balda_errors(call):
    with pytest.raises(BaldaError):
        call()


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("picture", lambda: read_board(None)),
        ("size", lambda: read_board(b"", size="5")),
        ("ocr", lambda: read_board(b"", ocr=None)),
        ("board", lambda: suggest(["...", "КОТ", "..."])),
        ("dictionary", lambda: suggest(OPENING, dictionary=["кот"])),
        ("used", lambda: suggest(OPENING, used=None)),
        ("ban", lambda: suggest(OPENING, ban=[1])),
        ("add", lambda: suggest(OPENING, add="кот".encode())),
        ("top", lambda: suggest(OPENING, top="3")),
        ("think", lambda: suggest(OPENING, think="1")),
        ("diagonal", lambda: suggest(OPENING, diagonal="no")),
        ("diagonal", lambda: suggest(OPENING, diagonal=None)),
        ("depth", lambda: suggest(OPENING, depth=2.0)),
        ("depth", lambda: perft(OPENING, 1.5)),
        ("path", lambda: load_dictionary(5)),
        ("text", lambda: Board.parse(b"...")),
        ("rows", lambda: Board([1, 2, 3])),
    ],
)
def test_a_wrong_type_names_its_argument(name, call):
    with pytest.raises(TypeError, match=f"{name} must be"):
        call()


def test_a_picture_with_no_board_has_its_own_error():
    with pytest.raises(NoBoardError):
        read_board(Image.new("RGB", (300, 300), "white"))
