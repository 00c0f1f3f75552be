from pathlib import Path

import pytest

from balda_vision.game.events import Corrected, Marked, Passed, TurnClaimed
from balda_vision.hint.standing import standing
from balda_vision.reading import Doubt, Reason
from balda_vision.settings import Correction, Settings
from balda_vision.watch.coach import Coach
from balda_vision.watch.events import Notice, Resumed, Waiting
from balda_vision.watch.follower import Follower
from dictionaries import load_dictionary, saved_words
from solver.board import Board
from solver.errors import InputError, Message
from tests.watch.games import (
    AFTER_FAKS,
    AFTER_KASKA,
    OPENING,
    OTHER_GAME,
    random_game,
    reading,
    shot_of,
)

SHOT = shot_of(None)


def new_coach(**options):
    settings = Settings(depth=1, top=0, **options)
    return Coach(Follower(settings), settings)


def started(board=AFTER_FAKS, **options):
    coach = new_coach(**options)
    return coach, coach.see(reading(board), SHOT)


def offered(hint):
    return {move.word for move in hint.advice.moves}


def test_same_position_gets_no_second_hint():
    coach, _ = started()
    assert coach.see(reading(AFTER_FAKS, "ФАКС"), SHOT) is None


def test_hint_is_revised_when_its_word_turns_out_played():
    coach, hint = started()
    word = hint.advice.best.word
    assert coach.see(reading(AFTER_FAKS, word), SHOT).revised


def test_each_reason_to_wait_is_given_once():
    follower = Follower(Settings())
    follower.see(reading(AFTER_FAKS), SHOT)
    events = [follower.wait(Message(reason)) for reason in ("cable", "cable", "menu")]
    assert [event and str(event.reason) for event in events] == ["cable", None, "menu"]
    assert follower.see(reading(AFTER_FAKS), SHOT) == Resumed()


def test_new_file_with_the_old_board_is_answered():
    coach, _ = started()
    assert coach.see(reading(AFTER_FAKS), shot_of(None, path=Path("a.png"))) == Resumed()


def under_a_finger(board, *cells):
    for cell in cells:
        board = board.with_letter(cell, ".")
    return reading(board, doubtful=[Doubt(cell, ".", (), Reason.COVERED) for cell in cells])


@pytest.mark.parametrize("cell", [(0, 0), (3, 1)], ids=["empty", "letter"])
def test_covered_cell_is_waited_out_from_the_first_frame_on(cell):
    coach = new_coach()
    assert coach.see(under_a_finger(AFTER_KASKA, cell), SHOT).picture
    assert coach.see(reading(AFTER_KASKA), SHOT).advice.board == AFTER_KASKA
    assert coach.see(under_a_finger(AFTER_FAKS, cell), SHOT).picture
    hint = coach.see(reading(AFTER_FAKS), SHOT)
    assert (hint.advice.board, hint.change) == (AFTER_FAKS, "grown")


def test_player_may_have_a_hint_under_a_cover_that_stays():
    coach, _ = started(OPENING)
    assert coach.take_anyway() is None
    coach.see(under_a_finger(AFTER_KASKA, (2, 0), (0, 0)), SHOT)
    advice = coach.take_anyway().advice
    assert (advice.board, [doubt.cell for doubt in advice.doubtful]) == (AFTER_KASKA, [(0, 0)])
    assert coach.see(under_a_finger(AFTER_FAKS, (2, 0), (0, 0)), SHOT).advice.board == AFTER_FAKS
    assert coach.see(under_a_finger(AFTER_FAKS, (4, 4)), SHOT).picture


def unconfirmed(board, cell):
    return reading(board.with_letter(cell, "Ъ"), doubtful=[Doubt(cell, "Ъ", (), Reason.NO_WORD)])


@pytest.mark.parametrize("board", [OPENING, AFTER_FAKS])
def test_unconfirmed_letters_leave_no_trace(board):
    coach, _ = started(board)
    before = coach.tell(TurnClaimed(True))
    for cell in ((1, 3), (3, 4)):
        hint = coach.see(unconfirmed(board, cell), SHOT)
        assert "makes no word" in str(hint.advice.banner)
    assert coach.see(reading(board), SHOT).summary == before.summary
    assert f"Now trace {before.advice.best.word}" in str(play(coach, before).reason)
    assert coach.see(reading(board), SHOT) is None


def said(hint):
    return [str(line) for line in standing(hint.summary)]


def test_whole_game_ends_with_the_score_the_winner_and_both_lists():
    opening = Board.parse("КОТ")
    boards, words = random_game(load_dictionary(yo=False), seed=2, length=6, opening=opening)
    coach, hint = started(opening)
    assert said(hint) == []
    for count, board in enumerate(boards[1:], start=1):
        hint = coach.see(reading(board, *words[:count]), SHOT)
    first, second = (len("".join(words[player::2])) for player in (0, 1))
    assert first != second
    assert said(hint) == [
        f"Score: First player {first}, Second player {second}",
        f"  First player: {', '.join(words[::2])}",
        f"  Second player: {', '.join(words[1::2])}",
    ]
    assert f"The {'first' if first > second else 'second'} player won" in str(hint.advice.banner)
    hint = coach.tell(TurnClaimed(True))
    assert said(hint)[0] == f"Score: You {first}, Opponent {second}"
    assert (
        str(hint.advice.banner) == f"Game over. {'You' if first > second else 'The opponent'} won"
    )


def test_score_that_cannot_be_told_is_not_nil_all():
    coach, hint = started(AFTER_KASKA)
    assert said(hint) == ["Score: not known"]
    coach.see(reading(AFTER_KASKA, "КАСКА"), SHOT)
    hint = coach.see(reading(AFTER_KASKA.with_letter((1, 1), "Л"), "КАСКА"), SHOT)
    assert said(hint) == [
        "Score: First player 5, Second player 0",
        "The score leaves out 1 move whose word or player is unknown.",
    ]


def test_pass_hands_over_the_turn_and_two_end_the_game():
    coach, _ = started(OPENING)
    coach.see(reading(AFTER_KASKA, "КАСКА"), SHOT)
    coach.tell(TurnClaimed(True))
    assert coach.tell(Passed()).summary.my_turn is False
    assert str(coach.tell(Passed()).advice.banner) == "Game over. The opponent won"
    assert isinstance(coach.tell(Passed()), Notice)
    assert not coach.undo().summary.over


def test_undo_keeps_what_was_seen_since():
    coach, _ = started(OPENING)
    coach.tell(TurnClaimed(True))
    coach.tell(Corrected((2, 0), "Л"))
    coach.see(reading(AFTER_KASKA, "КАСКА"), SHOT)
    coach.see(reading(AFTER_FAKS), SHOT)
    assert coach.undo().advice.board == AFTER_FAKS
    hint = coach.undo()
    assert (hint.advice.board, hint.summary.my_turn) == (AFTER_FAKS, None)
    assert "КАСКА" in hint.summary.used


def test_correction_off_the_board_is_objected_to():
    coach, _ = started()
    assert "off the board" in str(coach.tell(Corrected((8, 6), "К")).reason)
    assert coach.undo() is None


def test_half_covered_board_gets_no_hint():
    coach, _ = started()
    covered = Board.parse("...../.Ф.../МА.../.К.../.....")
    assert isinstance(coach.see(reading(covered), SHOT), Waiting)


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
    return coach.see(reading(board, *listed), SHOT)


@pytest.mark.parametrize("command", [Coach.refuse, lambda coach, word: coach.tell(Marked(word))])
def test_word_refused_with_its_letter_on_the_board_goes_back_a_position(command):
    coach, hint = started()
    typed = play(coach, hint)
    assert typed.entered == hint.advice.best
    revised = command(coach, typed.entered.word)
    assert (revised.advice.board, revised.entered) == (AFTER_FAKS, None)
    assert typed.entered.word not in offered(revised)
    assert coach.see(reading(typed.advice.board), SHOT) is None
    # The letter stays for another word, and the opponent answers.
    later = typed.advice.board.with_letter((4, 2), "Ы")
    assert coach.see(reading(later), SHOT).advice.board == later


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
    assert "КАСКА" not in offered(coach.tell(Marked("КАСКА")))
    assert coach.see(reading(OTHER_GAME), SHOT).change == "new-game"
    assert "КАСКА" in offered(coach.see(reading(OPENING), SHOT))


def test_calling_an_impossible_word_played_does_not_clear_the_suspects():
    coach, _ = started(AFTER_KASKA)
    hint = coach.tell(Marked("ЛАСКА"))
    assert "ЛАСКА" not in offered(hint)
    assert all(move.maybe_played for move in hint.advice.moves if move.word == "КАСКА")


def test_used_and_set_apply_to_the_first_game():
    coach, hint = started(used=("КАСКА",), corrections=(Correction((3, 2), "Т"),))
    assert hint.advice.board[3, 2] == "Т"
    assert "КАСКА" in hint.advice.analysis.used
    advice = coach.see(reading(OTHER_GAME), SHOT).advice
    assert (advice.board, advice.analysis.used) == (OTHER_GAME, ("БАЛДА",))


def test_set_off_the_board_is_refused():
    with pytest.raises(InputError, match="off the board"):
        started(corrections=(Correction((7, 7), "А"),))


def test_commands_before_the_first_board_do_nothing():
    coach = new_coach()
    answers = coach.refuse("МАК"), coach.tell(Marked("МАК")), coach.tell(Passed()), coach.undo()
    assert set(answers) == {None}


def test_player_is_asked_about_a_hint_that_they_passed_over():
    coach, _ = started(OPENING)
    first, *others = coach.tell(TurnClaimed(True)).advice.moves
    move = next(move for move in others if move.word != first.word)
    hint = coach.see(reading(OPENING.with_letter(move.cell, move.letter), move.word), SHOT)
    assert hint.passed_over == (first.word,)
    assert coach.refuse(first.word).passed_over == ()
    assert saved_words.load().banned == (first.word,)


def test_older_picture_in_a_folder_says_so_and_is_undone():
    coach, shot = new_coach(), shot_of(None, path=Path("a.png"))
    hints = [coach.see(reading(board), shot) for board in (AFTER_KASKA, AFTER_FAKS, AFTER_KASKA)]
    assert hints[-1].change == "went-back"
    assert coach.undo().advice.board == AFTER_FAKS
