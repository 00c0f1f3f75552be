"""Whatever is skipped, scrolled away or never listed, the model states nothing that is false."""

from random import Random

import pytest

from balda_vision.game.events import Passed, TurnClaimed
from solver.rules import trace
from tests.game.table import Table, lists_of, log_picture, picture, random_game, score_of

LAYOUTS = {
    "none": lambda made: [],
    "columns": lists_of,
    "second player on the left": lambda made: lists_of(made)[::-1],
    "newest first": lambda made: lists_of(made[::-1]),
    "scrolling": lambda made: lists_of(made[-4:]),
    "one log": lambda made: [" ".join(m.move.word for m in made)],
    "some words missed": lambda made: lists_of([m for m in made if len(m.move.word) != 4]),
}


def assert_true(summary, made, me):
    assert len(summary.plies) == len(made)
    words = [ply.word for ply in summary.plies if ply.word]
    assert len(set(words)) == len(words)
    for ply in summary.plies:
        assert any(
            ply.word in (None, m.move.word)
            and ply.cell in (None, m.move.cell)
            and ply.letter in (None, m.move.letter)
            and ply.player in (None, m.player)
            and ply.mine in (None, m.player == me)
            and ply.before in (None, m.before)
            for m in made
        ), ply
    assert {m.move.word for m in made} <= {*summary.used, *summary.suspects}
    points = [sum(len(m.move.word) for m in made if m.player == player) for player in (0, 1)]
    if summary.score:
        assert all(known <= true for known, true in zip(summary.score, points, strict=True))
    if summary.winner is not None:
        assert points[summary.winner] > points[1 - summary.winner]


def follow(seed, layout):
    """Yield the table after each picture, with the moves made by then and the user's seat."""
    random, diagonal = Random(seed), seed % 5 == 4
    _, made = random_game(seed, diagonal, passes=0.1 * (seed % 2))
    table, me, share = Table(diagonal=diagonal), None, random.choice([0.15, 0.5, 0.9])
    for count, last in enumerate(made, start=1):
        is_last = count == len(made)
        passes = not is_last and made[count].player == last.player
        if is_last or passes or random.random() < share:
            table.then(picture(last.after, *LAYOUTS[layout](made[:count])))
            if passes:
                table.then(Passed())
            if me is None and not is_last:
                me = made[count].player
                table.then(TurnClaimed(True))
            yield table, made[:count], me


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_wrong_word_or_player_is_ever_stated(layout):
    for seed in range(6):
        for table, made, me in follow(seed, layout):
            assert table.summary.board == made[-1].after
            assert_true(table.summary, made, me)


def either_could_have_begun(made):
    """Whether each of the second player's words could have come before the first player's."""
    return all(
        trace(first.before.with_letter(move.cell, move.letter), move.word, False, move.cell)
        for first, move in zip(made[::2], (m.move for m in made[1::2]), strict=True)
    )


@pytest.mark.parametrize("every", [1, 2, 99])
@pytest.mark.parametrize("seed", range(4))
def test_two_lists_tell_the_whole_game(seed, every):
    _, made = random_game(seed)
    counts = [*range(every, len(made), every), len(made)]
    table = Table(*(picture(made[n - 1].after, *lists_of(made[:n])) for n in counts))
    if every > 1 and either_could_have_begun(made):
        assert sorted(table.told("word", "player")) == sorted((m.move.word, None) for m in made)
    else:
        assert table.told("word", "player") == [(m.move.word, m.player) for m in made]
        assert table.summary.complete
    assert table.summary.over
    assert table.summary.suspects == set()


@pytest.mark.parametrize("seed", range(4))
def test_log_that_scrolls_is_joined_across_pictures(seed):
    _, made = random_game(seed, passes=0.1 * (seed % 2))
    table = Table()
    for count in [*range(1, len(made), 3), len(made)]:
        lines = [(m.move.word, ("Игрок", "Бот")[m.player]) for m in made[:count]]
        table.then(log_picture(made[count - 1].after, lines[-5:]))
    assert table.told("word", "player") == [(m.move.word, m.player) for m in made]
    assert table.summary.score == score_of(made)


def test_game_of_three_has_its_words_but_no_score_and_no_winner():
    _, made = random_game(0)
    lines = [(m.move.word, "АБВ"[count % 3]) for count, m in enumerate(made)]
    summary = Table(log_picture(made[-1].after, lines, shown_score=(30, 31), asking=True)).summary
    assert [ply.word for ply in summary.plies] == [m.move.word for m in made]
    assert {ply.player for ply in summary.plies} == {None}
    assert (summary.players, summary.score, summary.winner) == (3, None, None)


@pytest.mark.parametrize("order", [1, -1], ids=["first mover first", "second mover first"])
@pytest.mark.parametrize("seed", range(4))
def test_score_alone_tells_players_and_passes_and_never_a_false_word(seed, order):
    _, made = random_game(seed, passes=0.1 * (seed % 2))
    table = Table()
    for count, last in enumerate(made, start=1):
        table.then(picture(last.after, shown_score=score_of(made[:count])[::order]))
    assert_true(table.summary, made, None)
    assert table.told("player") == [m.player for m in made]
    assert table.summary.score == score_of(made)
    unscored = Table(*(picture(m.after) for m in made))
    assert table.told("word").count(None) < unscored.told("word").count(None)
