"""Typed boards, as people bring them."""

import unicodedata
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.alphabet import ALPHABET
from solver.board import Board, Position, parse_position
from solver.errors import InputError
from solver.notation.text import decode, fold, parse_word

ROWS = (".....", ".Ф...", "МАСКА", ".КС..", ".....")
PLAIN = "\n".join(ROWS)


def table(delimiter, empty=".", start="", end="", rows=ROWS):
    lines = (delimiter.join(cell.replace(".", empty) for cell in row) for row in rows)
    return "".join(f"{start}{line}{end}\n" for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        "/".join(ROWS),
        " / ".join(ROWS) + "/",
        " ".join(ROWS),
        ", ".join(ROWS),
        PLAIN.lower(),
        PLAIN.replace("МАСКА", "MÁCKA"),
        PLAIN.replace("МАСКА", "ма\u0301ска"),
        PLAIN.replace("МАСКА", "ма'ска"),
        PLAIN.replace("...", "…"),
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        "\n\n" + PLAIN.replace("\n", " \n\n\t") + "\n\t\t\n",
        *(table("", empty) for empty in "_-*—"),
        *(table(delimiter) for delimiter in [" ", "  ", "\u00a0", "\t", ",", ", ", ";", " | "]),
        *(table(delimiter, "") for delimiter in ["\t", ",", ", ", ";"]),
        table(",", "", end=","),
        table(";", "", start=";", end=";;"),
        table("|", " ", start="|", end="|"),
        table('","', "", start='"', end='"'),
        table("", end=";;;"),
        table(" ", start='"', end='",'),
        table(",") + ",,,,\n,,,,",
        "sep=;\n" + table(";", ""),
        "Партия с мамой, 12/05/2024\n" + PLAIN,
        "Моя игра...\n" + PLAIN,
        "Board 1:\n\n" + "/".join(ROWS),
        "Игра\n" + PLAIN,
        "Балда\n" + PLAIN,
        "Балда;;;;\n" + table(";", ""),
        "My game,,,,\n,,,,\n" + table(","),
        f"# Вторник\n```text\n{PLAIN}\n```",
    ],
)
def test_every_usual_form_gives_the_same_board(text):
    assert parse_position(text) == Position(Board(ROWS))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
@pytest.mark.parametrize("text", [PLAIN, "ёж\n", "ЯК\r\nуж"])
def test_every_usual_encoding_is_read(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_bad_byte_does_not_turn_utf8_into_another_encoding():
    with pytest.raises(InputError, match="encoding"):
        parse_position(decode(PLAIN.encode() + b"\xff"))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_folding_keeps_the_short_i_and_drops_the_dots_of_yo(form):
    assert fold(unicodedata.normalize(form, "йё\u0301ЁËѝ")) == "ЙЕЕЕИ"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("кот", ("...", "КОТ", "...")),
        ("Л И С А\n", ("....", "ЛИСА", "....", "....")),
        ("Новая игра\nёрш", ("...", "ЁРШ", "...")),
        (",,\nК,О,Т\n,,", ("...", "КОТ", "...")),
    ],
)
def test_one_word_is_the_opening(text, rows):
    assert Board.parse(text).rows == rows


@pytest.mark.parametrize(
    "text",
    [
        PLAIN + "\nused: КАСКА, ФАКС",
        "USED : каска факс каска.\n" + PLAIN,
        "/".join(ROWS) + " used: каска;фа\u0301кс",
        PLAIN + "\nused: 'ка'ска', фа`кс",
        table(",", "") + '"used: каска",,,,\nСыграно:,факс,,,',
    ],
)
def test_played_words(text):
    assert parse_position(text) == Position(Board(ROWS), ("КАСКА", "ФАКС"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no board"),
        ("used: КОТ", "no board"),
        ("no board", "Line 1: “N”"),
        (PLAIN.replace("Ф", "3"), "Line 2: “3” is not a Russian letter"),
        ("..Z..\n" + "\n".join(ROWS[1:]), "Line 1: “Z”"),
        ("К0Т\nКУИ\nСРЛ", "Line 1: “0”"),
        ("КОZ\nКУИ\nСРЛ", "Line 1: “Z”"),
        (PLAIN.replace(".Ф...", ".Ф.."), "Line 2: row 2 has length 4, but the others 5"),
        (PLAIN.replace(".Ф...", " Ф   "), "Line 2: row 2 has length 1"),
        (PLAIN.replace("МАСКА", "МА СКА"), "Line 3: “МА” is more than one cell"),
        (PLAIN + "\n.....", "Line 1: .* 6×5"),
        ("......\n" + PLAIN, "Line 1: row 1 has length 6"),
        ("КОТ\nКИТ\nКУМ\nКОМ", "Line 1: .* 4×3"),
        (table(",", "") + ",,,,", "Line 1: .* 6×5"),
        (table(",", "", rows=ROWS[:2] + ROWS[3:]), "Line 1: .* 4×5"),
        ("\n".join(["." * 10] * 10), "10×10"),
        ("ЯК", "start word of 3 to 9"),
        ("".join(ROWS), "Part the rows"),
        (PLAIN + "\nused: КАСКА, fax", "Line 6: “fax” is not a word"),
        (PLAIN + "\n\x1b[2J", r"Line 6: “\\x1b”"),
        # Found by fuzzing: a damaged board must not pass for a title above a smaller one.
        ("...../.Ф.../МАСКА/.КС../.:....\nАСКА", "Line 1: “:”"),
        ("\t\t\t\t\n\tZФ\t\t\t\nМ\tА\tС\tК\tА", "Line 2: “Z”"),
        (table("\t", "").replace("Ф", "#").replace("А\n", "\n"), "Line 2: “#”"),
        (",,,,\nМ,А,С,К,А,К,С,,\n,,,,\n,,,,", "Line 2: row 2 has length 9"),
        ("xxxxx/xxxxx/МАСКА/xxxxx/xxxxx", "“x” may be a letter or an empty cell"),
        ("ххх\nкот\nххх", "Line 1: “x” may be"),
        ("РАК\nКОТ\nУxА", "Line 3: “x” may be"),
        ("ooo/кот/ooo", "“o” may be"),
        pytest.param("КОТ\n" * 10_000, "too long", id="a word list"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_position(text)


@pytest.mark.parametrize("text", ["", "я", "кто-то", "два слова", "dog", "я" * 82])
def test_what_is_not_a_word(text):
    with pytest.raises(InputError, match="not a word"):
        parse_word(text)


@pytest.mark.parametrize("rows", [(), ("КО", "ТЫ"), ("КОТ", "..", "..."), ("кот", "...", "...")])
def test_a_board_checks_itself(rows):
    with pytest.raises(InputError):
        Board(rows)


@st.composite
def boards(draw):
    size = draw(st.integers(3, 9))
    row = st.text(ALPHABET + "." * 30, min_size=size, max_size=size)
    return Board(tuple(draw(row) for _ in range(size)))


@given(boards(), st.sampled_from(",;\t"))
@settings(max_examples=50)
def test_any_board_parses_back(board, delimiter):
    assert Board.parse(str(board)) == board
    assert Board.parse(table(delimiter, "", rows=board.rows)) == board


@given(st.lists(st.sampled_from([*"кОa.,;|/ \t\n\"'#\u0301\x00…", "КОТ", "...", "used:"])))
@settings(max_examples=300)
def test_any_text_is_a_board_or_a_clear_error(pieces):
    with suppress(InputError):
        board = Board.parse("".join(pieces))
        assert Board.parse(str(board)) == board


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1251"])
def test_any_small_board_is_decoded_rightly(encoding):
    random = Random(encoding)
    for _ in range(150):
        size = random.choice([3, 3, 4, 5])
        rows = ("".join(random.choices("....АОЕКЛРТУШЬГЗ", k=size)) for _ in range(size))
        text = "\n".join(rows) + "\n"
        assert decode(text.encode(encoding)) == text
