"""Offline, the site reads and advises just as the command does."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from playwright.sync_api import expect

from balda_vision.advice import advise_board
from balda_vision.cli.app import run
from balda_vision.settings import Settings
from samples.generator.apps.screens import draw_screen
from solver.board import Board
from tests.web.serving import encoded
from tools.bench.pictures import SEED

SAMPLES = sorted((Path(__file__).parents[2] / "samples").glob("*.[jp][pn]g"))


def command(*arguments):
    with redirect_stdout(io.StringIO()) as output:
        assert run([*map(str, arguments), "--json", "--no-image"]) == 0
    return json.loads(output.getvalue())


def test_there_are_samples():
    assert len(SAMPLES) > 20


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_sample_gets_the_commands_board_doubts_words_and_moves(player, sample):
    expected = command(sample)
    player.upload(sample.read_bytes(), sample.name)
    reading = player.last_reply("read")
    advice = player.ask("advice", reading)
    for key in ("board", "doubtful", "warnings", "used", "moves", "bolder", "depth"):
        assert advice.get(key) == expected.get(key), key
    assert player.board() == "/".join(expected["board"])


def test_a_whole_game_by_pictures_ends_in_the_commands_review(player, tmp_path):
    """The player plays the hints, and the opponent the third-best move."""
    board, words = Board.parse("БАЛДА"), []

    def show():
        picture = encoded(draw_screen(board, SEED, tuple(words), screen=(720, 1600)).image)
        (tmp_path / f"{len(words):02}.png").write_bytes(picture)
        player.upload(picture)
        assert player.board() == "/".join(board.rows)

    while board.empty_count:
        moves = advise_board(board, Settings(used=tuple(words))).moves
        move = moves[:3][-1] if len(words) % 2 else moves[0]
        if len(words) % 2 == 0:
            show()
            assert move.word in player.words()
        board = board.with_letter(move.cell, move.letter)
        words.append(move.word)
    show()

    review = command("review", tmp_path)
    assert sorted(ply["word"] for ply in review["played"]) == sorted(words)
    assert player.score() == tuple(review["score"])
    player.tap("Review")
    expect(player.page.locator("#review")).to_contain_text(words[-1])
    shown = player.last_reply("review")
    for key in ("word", "player", "loss"):
        assert [ply[key] for ply in shown["played"]] == [ply[key] for ply in review["played"]]
    assert any(ply["loss"] for ply in review["played"])
