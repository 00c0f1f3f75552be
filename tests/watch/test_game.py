import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balda_vision.game.changes import Change
from balda_vision.game.memory import Game, Turn
from balda_vision.reading import Doubt
from dictionaries import load_dictionary
from solver.board import Board
from solver.rules import words_on_board
from tests.watch.games import (
    AFTER_FAKS,
    AFTER_KASKA,
    OPENING,
    OTHER_GAME,
    TYPED,
    random_game,
    reading,
)

LATE = Board.parse(".ОР../.Ф.../МАСКА/.КС../..АТ.")


@pytest.fixture(scope="module")
def dictionary():
    return load_dictionary()


def follow(first, *rest):
    game = Game.begin(first)
    for seen in rest:
        game, _ = game.observe(seen)
    return game


def used(game):
    return set(game.reading(diagonal=False).used)


@pytest.mark.parametrize(
    ("board", "change"),
    [
        (".ОР../.Ф.../МАСКА/.КС../..АТ.", Change.SAME),
        (".ОРЫ./.Ф.../МАСКА/.КС../..АТЬ", Change.GROWN),
        (".ОР../.Ф.../МАСКА/.КС../..А..", Change.AMENDED),
        (".ОР../.Ф.../МАСКА/.КС../.....", Change.COVERED),
        (".ОР../...../МАСКА/.КС../..АТ.", Change.COVERED),
        (".ОР../.Ш.../МАСКА/.КС../.....", Change.COVERED),
        (".ОР../.Ф.../МАСКА/.КС../..АД.", Change.AMENDED),
        (".ОРТ./.Ф.../МАСКА/.КС../..А..", Change.AMENDED),
        ("...../.Ф.../МАСКА/.КС../.....", Change.AMENDED),
        (".ОР../.Ф.../МАСКА/...../.....", Change.COVERED),
        (".ОР../...../М...А/...../..АТ.", Change.COVERED),
        ("...../...../МАСКА/...../.....", Change.NEW_GAME),
        ("...../...../КАСКА/...../.....", Change.NEW_GAME),
        ("...../...Р./МАСКА/...../.....", Change.NEW_GAME),
        ("...../..К../БАЛДА/...../.....", Change.NEW_GAME),
        (".../КОТ/...", Change.NEW_GAME),
    ],
)
def test_change_is_told_apart(board, change):
    game = follow(*map(reading, (AFTER_KASKA, AFTER_FAKS, LATE)))
    assert game.observe(reading(Board.parse(board)))[1] is change


def test_letter_that_vanishes_into_doubt_is_covered_unless_it_was_in_doubt_itself():
    without, doubt = LATE.with_letter((4, 3), "."), Doubt((4, 3), ".", ("Г",))
    game = follow(reading(AFTER_FAKS), reading(LATE))
    assert game.observe(reading(without, doubtful=[doubt]))[1] is Change.COVERED
    phantom = follow(reading(AFTER_FAKS), reading(LATE, doubtful=[Doubt((3, 1), "К", (".",))]))
    assert phantom.observe(reading(LATE.with_letter((3, 1), ".")))[1] is Change.AMENDED


@pytest.mark.parametrize("row", [".ШШ..", "Ш...."])
def test_text_over_the_board_is_no_move_and_no_new_game(row):
    doubts = [Doubt((0, column), row[column], ()) for column in range(3)]
    covered = reading(Board((row, *LATE.rows[1:])), doubtful=doubts)
    assert Game.begin(reading(LATE)).observe(covered)[1] is Change.COVERED


def test_word_is_remembered_after_its_list_scrolls_away():
    game = follow(reading(AFTER_KASKA, "КАСКА"), reading(AFTER_FAKS, "ФАКС"), reading(LATE))
    assert used(game) == {"КАСКА", "ФАКС"}


def test_word_goes_with_its_move_and_with_its_game():
    game = follow(reading(AFTER_KASKA, "КАСКА"), reading(AFTER_FAKS, "ФАКС"), reading(AFTER_KASKA))
    assert used(game) == {"КАСКА"}
    assert used(game.observe(reading(OTHER_GAME))[0]) == set()


@pytest.mark.parametrize("lookalike", [OTHER_GAME, OPENING])
def test_game_survives_a_menu_that_passes_for_a_board(lookalike):
    game = follow(reading(AFTER_FAKS, "КАСКА", "ФАКС"), reading(lookalike), reading(LATE))
    assert used(game) == {"КАСКА", "ФАКС"}


def test_word_that_no_move_could_have_made_is_no_suspect(dictionary):
    board = Board.parse("...../...Л./ОТЛОВ/...../.....")
    assert "ЛОВ" in words_on_board(Board.parse("ОТЛОВ"), dictionary)
    game = Game.begin(reading(Board.parse("...../К..../ОТЛОВ/...../.....")))
    assert "КОТ" in game.suspects(dictionary, False)
    assert "ЛОВ" not in game.suspects(dictionary, False)
    assert "ЛОВ" in Game.begin(reading(board)).suspects(dictionary, False)


def test_known_word_frees_the_other_words_of_its_move(dictionary):
    game = follow(reading(OPENING), reading(AFTER_KASKA))
    assert {"КАСКА", "МАК"} <= game.suspects(dictionary, False)
    game, _ = game.with_played("КАСКА").observe(reading(TYPED))
    assert "ЛАСКА" in game.suspects(dictionary, False)
    assert "МАК" not in game.suspects(dictionary, False)


MOMENT = st.fixed_dictionaries(
    {"missed": st.booleans(), "listed": st.integers(0, 3), "typo": st.booleans()}
)


@settings(max_examples=40)
@given(seed=st.integers(0, 999), moments=st.lists(MOMENT, min_size=1, max_size=9))
def test_played_word_is_always_known_or_suspected(dictionary, seed, moments):
    """Whatever is missed, scrolled away or typed and taken back; and no other word is "known"."""
    boards, words = random_game(dictionary, seed, len(moments))
    game, ever_listed = None, set()
    for count, moment in enumerate(moments, start=1):
        if moment["missed"]:
            continue
        board, listed = boards[count], words[max(0, count - moment["listed"]) : count]
        frames = [reading(board, *listed)]
        if moment["typo"] and board[0, 0] == ".":
            frames += [reading(board.with_letter((0, 0), "Ю")), reading(board)]
        for frame in frames:
            game = game.observe(frame)[0] if game else Game.begin(frame)
        ever_listed.update(listed)
        suspects = game.suspects(dictionary, False)
        assert game.board == board
        assert used(game) == ever_listed
        assert set(words[:count]) <= ever_listed | suspects
        assert suspects <= words_on_board(board, dictionary) - ever_listed


@settings(max_examples=10)
@given(seed=st.integers(0, 999))
def test_no_suspect_is_left_when_each_word_is_seen_once(dictionary, seed):
    boards, words = random_game(dictionary, seed, 8)
    game = follow(*map(reading, boards[1:], words))
    assert game.suspects(dictionary, False) == set()


def test_correction_lasts_the_game_and_settles_the_doubt():
    doubt = Doubt((3, 1), "К", ("Ж",))
    game = Game.begin(reading(AFTER_KASKA)).corrected((3, 1), "Ж")
    game, _ = game.observe(reading(LATE, doubtful=[doubt]))
    assert game.board == LATE.with_letter((3, 1), "Ж")
    assert game.reading(False).doubtful == ()
    assert game.observe(reading(OTHER_GAME))[0].board == OTHER_GAME


def test_correction_lapses_with_its_letter():
    game = follow(reading(AFTER_KASKA), reading(TYPED)).corrected((1, 1), "П")
    assert game.observe(reading(AFTER_KASKA))[0].board == AFTER_KASKA


def test_emptied_cell_can_still_be_played():
    game = Game.begin(reading(TYPED)).corrected((1, 1), ".")
    assert game.observe(reading(TYPED))[0].board == AFTER_KASKA
    assert game.observe(reading(AFTER_FAKS))[0].board == AFTER_FAKS


def test_wavering_reading_keeps_the_old_letter_but_stays_doubtful():
    wavering = reading(AFTER_KASKA.with_letter((3, 1), "Ж"), doubtful=[Doubt((3, 1), "Ж", ("К",))])
    game, change = Game.begin(reading(AFTER_KASKA)).observe(wavering)
    assert (game.board, change) == (AFTER_KASKA, Change.SAME)
    assert game.reading(False).doubtful == (Doubt((3, 1), "К", ("Ж",)),)


def test_turns_follow_the_count_of_letters():
    game = Game.begin(reading(AFTER_KASKA))
    assert game.turn is None
    game, turns = game.with_my_turn(), []
    for board in (TYPED, AFTER_KASKA, AFTER_FAKS, OTHER_GAME):
        game, _ = game.observe(reading(board))
        turns.append(game.turn)
    assert turns == [Turn.THEIRS, Turn.MINE, Turn.MINE, None]
