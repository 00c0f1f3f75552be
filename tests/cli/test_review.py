"""`balda-vision review`, on pictures with word lists and without."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.plain_screen import plain_screen

SECOND = "...../.Л.../МАСКА/.К.../....."
FOURTH = "...../.Л.../МАСКА/.К.../ТУ..."
QUICK = ("--depth", 1, "--ocr", "builtin", "--no-read-used")


def shoot(name, board, *lists):
    image = Image.open(io.BytesIO(plain_screen(board.split("/"))))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype("DejaVuSans.ttf", 22)
    for x, words in zip((40, 300), lists, strict=False):
        draw.multiline_text((x, 630), words.replace(" ", "\n"), "black", font, spacing=14)
    Path(name).parent.mkdir(exist_ok=True)
    image.save(name)


@pytest.fixture
def game():
    """A picture after every second move, named so that the order is only right as numbers."""
    shoot("game/9.png", SECOND, "ЛАК", "КАСКА")
    shoot("game/10.png", FOURTH, "ЛАК ТУК", "КАСКА МАКУ")
    return "game"


def test_lists_give_every_word_player_and_the_score(run, game):
    record = run("review", game, "--depth", 1, "--add", "маку", "--json").record
    assert [(move["word"], move["player"], move["cell"]) for move in record["played"]] == [
        ("КАСКА", 0, [3, 1]),
        ("ЛАК", 1, [1, 1]),
        ("МАКУ", 0, [4, 1]),
        ("ТУК", 1, [4, 0]),
    ]
    assert (record["start"], record["score"], record["winner"]) == ("МАСКА", [9, 6], None)
    assert record["played"][1]["loss"] == record["played"][1]["best"]["score"] - 3 > 0
    assert Image.open(record["image"]).format == "PNG"
    assert record["image"] == "review.hint.png"


def test_text_gives_the_moves_the_score_and_the_better_words(run, game):
    result = run("review", game, "--depth", 1, "-o", "out/lead.jpg", "--lang", "ru")
    lines = [" ".join(line.split()) for line in result.out.splitlines()]
    assert any(line.startswith("2 Второй игрок ЛАК Л 2,2 5:3") for line in lines)
    assert "Счёт: Первый игрок — 9, Второй игрок — 6. Партия не окончена." in lines
    assert any("Второй игрок: ЛАК (Л в клетку 2,2" in line for line in lines)
    assert Image.open("out/lead.jpg").format == "JPEG"


def test_me_puts_the_user_first_and_names_only_their_mistakes(run, game):
    result = run("review", game, "--depth", 1, "--me", 2, "--no-image")
    assert "Score: You 6, Opponent 9." in result.out
    mistakes = result.out.partition("Your moves that cost most:")[2]
    assert ("You: ЛАК" in mistakes, "Opponent" in mistakes) == (True, False)


def test_without_lists_no_word_and_no_score_is_made_up(run, game):
    result = run("review", "game/9.png", *QUICK, "--no-image")
    assert "Score: not known." in result.out
    assert "perhaps" in result.out
    assert not Path("review.hint.png").exists()


def test_menus_and_other_games_are_skipped_and_named(run, game):
    shoot("game/1.png", "...../.К.../БАЛДА/...../.....")
    Image.new("RGB", (300, 300), "white").save("game/11.png")
    result = run("review", game, *QUICK, "--no-image", "--json")
    assert (result.code, result.record["board"]) == (0, FOURTH.split("/"))
    assert [Path(name).name for name in result.record["skipped"]] == ["1.png", "11.png"]
    assert "another game" in result.err
    assert "no board" in result.err


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["missing.png"], 2, "missing.png"),
        (["empty"], 2, "No picture of a game"),
        (["blank.png", "blank.png"], 3, "any of the pictures"),
        (["game/9.png", "-o", "game/9.png"], 2, "not one of our hints"),
        (["game/9.png", "-o", "blank.png/lead.png"], 2, "Cannot write"),
    ],
)
def test_each_failure_names_its_cause(run, game, arguments, code, cause):
    Path("empty").mkdir()
    Image.new("RGB", (300, 300), "white").save("blank.png")
    before = Path("game/9.png").read_bytes()
    result = run("review", *arguments, *QUICK)
    assert (result.code, Path("game/9.png").read_bytes()) == (code, before)
    assert cause in result.err
