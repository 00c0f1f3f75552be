"""Whole games on the page, to the result, held against what `balda-vision review` says of them."""

import io
import json
from contextlib import redirect_stdout
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from balda_vision.advice import advise_board
from balda_vision.cli.app import run
from solver.board import Board
from tests.web.player import picture_file
from tests.web.serving import QUICK, screenshot

START = "РЕКА"  # A small board: twelve moves show all that twenty would.
PLAYERS = ("You", "Opponent")


@pytest.fixture(scope="module")
def moves():
    """The user plays the hints, and the opponent the third-best move."""
    board, made = Board.parse(START), []
    while offered := advise_board(board, replace(QUICK, used=tuple(m.word for m in made))).moves:
        made.append(offered[:3][-1] if len(made) % 2 else offered[0])
        board = board.with_letter(made[-1].cell, made[-1].letter)
    assert board.empty_count == 0
    return made


@pytest.fixture(scope="module")
def pictures(moves):
    """One at each of the user's turns, and one at the end."""

    def after(count):
        board = Board.parse(START)
        for move in moves[:count]:
            board = board.with_letter(move.cell, move.letter)
        words = tuple(move.word for move in moves[:count])
        return screenshot("/".join(board.rows), words[::2], words[1::2])

    return [after(count) for count in range(0, len(moves) + 1, 2)]


@pytest.fixture(scope="module")
def review(pictures, moves, tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    for number, picture in enumerate(pictures):
        (folder / f"{number}.png").write_bytes(picture)
    with redirect_stdout(io.StringIO()) as output:
        assert (
            run(["review", str(folder), "--json", "--no-image", "--depth", "2", "--me", "1"]) == 0
        )
    record = json.loads(output.getvalue())
    assert [ply["word"] for ply in record["played"]] == [move.word for move in moves]
    return record


def check_result(player, review):
    played = review["played"]
    assert player.played() == {ply["word"]: PLAYERS[ply["player"]] for ply in played}
    assert player.score() == tuple(review["score"])
    verdict = {0: "You won", 1: "The opponent won", None: "A draw"}[review["winner"]]
    expect(player.headline).to_have_text(verdict)
    player.tap("Review")
    rows = player.page.locator("#review-moves tr")
    assert rows.locator("td:nth-child(3)").all_text_contents() == [ply["word"] for ply in played]
    losses = [f"−{ply['loss']}" if ply["loss"] else "" for ply in played]
    assert rows.locator(".loss").all_text_contents() == losses
    assert any(losses)
    expect(player.page.locator("#review-chart .cursor")).to_have_count(1)
    # Only the user's own mistakes are marked, and this user followed every hint.
    expect(player.page.locator("#review-chart circle")).to_have_count(0)
    player.tap("Close")


def test_a_typed_game(player, moves, review):
    player.type_game(START)
    for move in moves:
        player.key_in(*move.cell, move.letter)
        if player.page.locator("#candidates .other").count():
            player.tap(move.word)
    check_result(player, review)


def test_a_game_by_pictures_with_each_hint_played(desktop_player, pictures, review):
    player = desktop_player
    for picture in pictures[:-1]:
        player.upload(picture)
        player.tap("Play it")
    player.upload(pictures[-1])
    check_result(player, review)


def test_a_game_from_all_its_pictures_at_once(player, pictures, review):
    files = [picture_file(data, f"shot {2 * number}.png") for number, data in enumerate(pictures)]
    player.upload_all([*reversed(files), picture_file(b"no picture", "notes.png")])
    expect(player.problem).to_contain_text("notes.png")
    expect(player.page.locator(".score")).to_contain_text("First")
    player.tap(f"{review['played'][0]['word']}, First player")
    player.click(player.page.get_by_label("My move"))
    check_result(player, review)
