import pytest

from balda_vision.picture import load_picture
from balda_vision.settings import Correction, Settings
from balda_vision.watch.coach import Coach
from balda_vision.watch.events import Resumed, Waiting
from dictionaries import saved_words
from solver.board import Board
from solver.errors import InputError, Message
from tests.watch.games import AFTER_FAKS, AFTER_KASKA, OPENING, OTHER_GAME, reading, sketch

PICTURE = load_picture(sketch(None))


def started(board=AFTER_FAKS, **options):
    coach = Coach(Settings(depth=1, top=0, **options))
    return coach, coach.see(reading(board), PICTURE)


def offered(hint):
    return {move.word for move in hint.advice.moves}


def test_same_position_gets_no_second_hint():
    coach, _ = started()
    assert coach.see(reading(AFTER_FAKS, "ФАКС"), PICTURE) is None


def test_hint_is_revised_when_its_word_turns_out_played():
    coach, hint = started()
    word = hint.advice.best.word
    assert coach.see(reading(AFTER_FAKS, word), PICTURE).revised


def test_each_reason_to_wait_is_given_once():
    coach, _ = started()
    events = [coach.wait(Message(reason)) for reason in ("cable", "cable", "menu")]
    assert [event and str(event.reason) for event in events] == ["cable", None, "menu"]
    assert coach.see(reading(AFTER_FAKS), PICTURE) == Resumed()


def test_half_covered_board_gets_no_hint():
    coach, _ = started()
    covered = Board.parse("...../.Ф.../МА.../.К.../.....")
    assert isinstance(coach.see(reading(covered), PICTURE), Waiting)


def test_refused_word_is_saved_and_undo_brings_it_back():
    coach, hint = started()
    word = hint.advice.best.word
    assert word not in offered(coach.refuse(word))
    assert saved_words.load().banned == (word,)
    assert coach.undo().advice.best.word == word
    assert saved_words.load().banned == ()
    assert coach.undo() is None


def play(coach, hint, *listed):
    move = hint.advice.best
    board = hint.advice.board.with_letter(move.cell, move.letter)
    return coach.see(reading(board, *listed), PICTURE)


@pytest.mark.parametrize("command", [Coach.refuse, Coach.mark_played])
def test_word_refused_with_its_letter_on_the_board_goes_back_a_position(command):
    coach, hint = started()
    typed = play(coach, hint)
    assert typed.entered == hint.advice.best
    revised = command(coach, typed.entered.word)
    assert (revised.advice.board, revised.entered) == (AFTER_FAKS, None)
    assert typed.entered.word not in offered(revised)
    assert coach.see(reading(typed.advice.board), PICTURE) is None
    # The letter stays for another word, and the opponent answers.
    later = typed.advice.board.with_letter((4, 2), "Ы")
    assert coach.see(reading(later), PICTURE).advice.board == later


def test_listed_word_and_the_opponents_answer_are_not_being_entered():
    coach, hint = started()
    assert play(coach, hint, hint.advice.best.word).entered is None
    coach, hint = started()
    assert play(coach, play(coach, hint)).entered is None


def test_refusal_holds_even_if_it_cannot_be_saved(config_folder):
    config_folder.write_text("a file in the folder's place")
    coach, hint = started()
    revised = coach.refuse(hint.advice.best.word)
    assert hint.advice.best.word not in offered(revised)
    assert "Cannot save" in str(revised.advice.notes[-1])


def test_played_word_is_out_for_this_game_only():
    coach, hint = started(AFTER_KASKA)
    assert "КАСКА" in offered(hint)
    assert "КАСКА" not in offered(coach.mark_played("КАСКА"))
    assert coach.see(reading(OTHER_GAME), PICTURE).new_game
    assert "КАСКА" in offered(coach.see(reading(OPENING), PICTURE))


def test_calling_an_impossible_word_played_does_not_clear_the_suspects():
    coach, _ = started(AFTER_KASKA)
    hint = coach.mark_played("ЛАСКА")
    assert "ЛАСКА" not in offered(hint)
    assert all(move.maybe_played for move in hint.advice.moves if move.word == "КАСКА")


def test_used_and_set_apply_to_the_first_game():
    coach, hint = started(used=("КАСКА",), corrections=(Correction((3, 2), "Т"),))
    assert hint.advice.board[3, 2] == "Т"
    assert "КАСКА" in hint.advice.analysis.used
    advice = coach.see(reading(OTHER_GAME), PICTURE).advice
    assert (advice.board, advice.analysis.used) == (OTHER_GAME, ("БАЛДА",))


def test_set_off_the_board_is_refused():
    with pytest.raises(InputError, match="off the board"):
        started(corrections=(Correction((7, 7), "А"),))


def test_commands_before_the_first_board_do_nothing():
    coach = Coach(Settings())
    answers = coach.refuse("МАК"), coach.mark_played("МАК"), coach.correct((0, 0), "А")
    assert {*answers, coach.claim_turn(), coach.undo()} == {None}
