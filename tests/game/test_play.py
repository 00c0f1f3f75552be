import pytest

from balda_vision.game.account import Ending
from balda_vision.game.events import (
    Corrected,
    Credited,
    Entered,
    Marked,
    Named,
    Passed,
    Played,
    Started,
    TurnClaimed,
    Unnamed,
)
from balda_vision.game.state import MoveError
from balda_vision.reading import Doubt, Reason
from solver.board import Board
from tests.game.table import Table, lists_of, picture, random_game

MASKA = Started(Board.opening("МАСКА"))
KASKA = Played((3, 1), "К", "КАСКА")
LASKA = Played((1, 1), "Л", "ЛАСКА")
AFTER_KASKA = "...../...../МАСКА/.К.../....."
AFTER_BOTH = "...../.Л.../МАСКА/.К.../....."


def test_typed_letter_is_scored_for_whoever_is_to_move():
    table = Table(MASKA, Entered((3, 1), "К"), Named("КАСКА", (3, 1)), Entered((3, 0), "Я"))
    assert table.told("mine") == [True, False]
    assert table.account.my_score == (5, 0)
    assert not table.account.complete
    assert table.account.my_turn


def test_unknown_score_is_not_nil_nil():
    assert Table(MASKA).account.my_score == (0, 0)
    account = Table(picture(AFTER_BOTH)).account
    assert (account.score, account.my_score, account.my_turn) == (None, None, None)


def test_only_word_that_fits_is_taken_and_can_be_changed():
    table = Table(Started(Board.opening("ИСХОД")), Entered((3, 1), "В"))
    assert table.told("word", "deduced") == [("ВСХОД", True)]
    assert table.then(Named("ВСИ", (3, 1))).told("word", "deduced") == [("ВСИ", False)]
    assert table.account.lacking == ("ВСИ",)


def test_corrected_letter_keeps_its_word_only_if_it_still_fits():
    table = Table(MASKA, KASKA, LASKA, Entered((1, 1), "Л"))
    assert table.told("word") == ["КАСКА", "ЛАСКА"]
    ply = table.then(Entered((1, 1), "Т")).account.plies[1]
    assert (ply.word, ply.mine) == (None, False)
    assert "ТАКСА" not in ply.candidates
    assert "ТАСКА" in ply.candidates


def test_start_word_is_fixed_once_known():
    letters = [((1, 2), "О"), ((0, 2), "П"), ((3, 2), "К")]
    table = Table(Started(Board.opening("БАЛДА")), *(Entered(*letter) for letter in letters))
    table.then(Played((4, 2), "А", "ПОЛКА"))
    assert (table.account.start, table.told("word")[-1]) == ("БАЛДА", "ПОЛКА")
    upright = Table(
        picture("..П../..О../..Л../..К../..А.."), picture("..П../..О../БАЛДА/..К../..А..")
    )
    assert upright.account.start == "ПОЛКА"


@pytest.mark.parametrize(
    ("event", "cause", "cell"),
    [
        (Entered((0, 4), "А"), "next to another", (0, 4)),
        (KASKA, "empty cell", (3, 1)),
        (Entered((5, 0), "А"), "off the board", None),
        (Played((1, 1), "К", "КАСКА"), "played already", (1, 1)),
        (Played((1, 1), "М", "МАСКА"), "start word", (1, 1)),
        (Played((1, 1), "Л", "МАК"), "does not run through", (1, 1)),
        (Named("КАСКА"), "played already", None),
        (Named("ЛАСКА"), "not on the board", None),
        (Named("МАК"), "has its word", (3, 1)),
        (Credited("ЛАСКА", True), "not a move", None),
    ],
)
def test_forbidden_move_names_its_cause_and_its_place(event, cause, cell):
    with pytest.raises(MoveError, match=cause) as caught:
        Table(MASKA, KASKA, event)
    assert caught.value.cell == cell


def test_two_passes_end_the_game_and_a_move_resumes_it():
    table = Table(MASKA, KASKA, Passed())
    assert (table.account.my_turn, table.account.over) == (True, False)
    account = table.then(Passed()).account
    assert (account.over, account.winner, account.outcome) == (True, 0, Ending.WON)
    with pytest.raises(MoveError, match="over"):
        table.then(Passed())
    assert table.then(LASKA).told("mine") == [True, False]
    assert table.account.outcome is None
    assert table.then(Passed(), Passed()).account.outcome is Ending.DRAW


def test_there_is_no_winner_while_an_unknown_word_could_turn_the_game():
    table = Table(MASKA, KASKA, Entered((1, 1), "Л"), Passed(), Passed())
    assert (table.account.over, table.account.winner, table.account.outcome) == (True, None, None)
    assert table.then(Named("ЛАК", (1, 1))).account.winner == 0


def test_picture_replaces_the_assumed_move():
    table = Table(picture(MASKA.board, asking=True), KASKA)
    assert table.told("assumed") == [True]
    table.then(picture("...../.Л.../МАСКА/...../.....", "ЛАСКА", asking=True))
    assert table.told("word", "mine", "assumed") == [("ЛАСКА", True, False)]


def test_picture_confirms_the_assumed_move_unless_it_lists_another_word():
    assert Table(MASKA, KASKA, picture(AFTER_BOTH)).told("word", "mine") == [
        ("КАСКА", True),
        (None, False),
    ]
    table = Table(MASKA, KASKA, picture(AFTER_KASKA, "МАК"))
    assert table.told("word", "mine") == [("МАК", True)]
    assert "КАСКА" not in table.account.barred


def test_whoever_sends_a_picture_of_the_opening_moves_is_to_move():
    table = Table(picture(MASKA.board, asking=True), picture(AFTER_KASKA, "КАСКА", asking=True))
    assert (table.told("mine"), table.account.turn_assumed) == ([False], True)
    assert table.then(TurnClaimed(mine=False)).told("mine") == [True]
    assert not table.account.turn_assumed


def test_order_of_two_moves_is_unknown_until_something_tells_it():
    table = Table(MASKA, picture(AFTER_BOTH, "КАСКА", "ЛАСКА"))
    assert table.told("player", "mine", "before") == [(None, None, None)] * 2
    table.then(Credited("ЛАСКА", True))
    assert table.told("word", "player", "mine") == [("ЛАСКА", 0, True), ("КАСКА", 1, False)]


def test_later_moves_tell_which_list_moved_first():
    table = Table(picture("...../....Ч/СЕТКА/.В.../.....", "ТКАЧ", "ВЕТКА"))
    assert table.account.score is None
    table.then(picture("...../....Ч/СЕТКА/ХВА../.....", "ТКАЧ ХВАТКА", "ВЕТКА ВАТКА"))
    assert table.told("word") == ["ВЕТКА", "ТКАЧ", "ВАТКА", "ХВАТКА"]
    assert table.account.score == (10, 10)


def test_whoever_takes_a_hint_on_a_watched_screen_is_the_user():
    table = Table(picture(AFTER_KASKA, live=True), LASKA)
    assert (table.told("mine"), table.account.turn_assumed) == ([False, True], True)


def test_letter_that_was_under_a_finger_is_no_move_since():
    covered = [Doubt((1, 1), ".", (), Reason.COVERED)]
    table = Table(picture(AFTER_KASKA, doubtful=covered, asking=True))
    assert table.then(picture(AFTER_BOTH, asking=True)).account.my_turn


def test_credit_against_the_known_turn_swaps_the_players():
    table = Table(MASKA, KASKA, LASKA, Credited((3, 1), False))
    assert (table.told("mine"), table.account.my_turn) == ([False, True], False)
    assert table.then(TurnClaimed()).told("mine") == [True, False]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_lists_betray_a_pass_that_nobody_reported(seed):
    _, made = random_game(seed, passes=0.15)
    table = Table(*(picture(m.after, *lists_of(made[:n])) for n, m in enumerate(made, start=1)))
    assert [m.player for m in made] != [n % 2 for n in range(len(made))]
    assert table.told("word", "player") == [(m.move.word, m.player) for m in made]


def test_false_word_in_a_list_is_not_credited_and_can_be_dismissed():
    table = Table(picture(AFTER_KASKA, "КАСКА МАК"))
    assert (table.told("word"), table.account.barred) == ([None], ("КАСКА", "МАК"))
    table.then(Unnamed("МАК"), picture(AFTER_KASKA, "КАСКА МАК"))
    assert (table.account.used, table.account.barred) == (("МАСКА", "КАСКА"), ())


def test_word_called_played_is_out_even_if_it_explains_no_letter():
    account = Table(picture(AFTER_KASKA), Marked("ЛАСКА")).account
    assert account.barred == ("ЛАСКА",)
    assert {"КАСКА", "МАК"} <= account.suspects
    account = Table(picture(AFTER_KASKA, "КАСКА"), Marked("МАК")).account
    assert (account.used, account.barred) == (("МАСКА", "КАСКА"), ("МАК",))


def test_word_that_no_move_could_have_made_is_no_suspect():
    account = Table(picture("...../К..../ОТЛОВ/...../.....")).account
    assert "КОТ" in {*account.suspects, *account.used}
    assert "ЛОВ" not in account.suspects


def test_known_word_frees_the_other_words_of_its_move():
    table = Table(picture(AFTER_KASKA), Marked("КАСКА"), picture("...../...../МАСКА/.К.Л./....."))
    assert "МАК" not in table.account.suspects


def test_listed_word_runs_through_a_misread_letter_in_doubt():
    doubt = Doubt((3, 1), "Ж", ("Х",))
    table = Table(picture("...../...../МАСКА/.Ж.../.....", "КАСКА", doubtful=[doubt]))
    assert table.told("word", "cell") == [("КАСКА", (3, 1))]


def test_naming_its_word_settles_a_letter_in_no_word():
    seen = picture(
        "...../...../МАСКА/Ъ..../.....", doubtful=[Doubt((3, 0), "Ъ", (), Reason.NO_WORD)]
    )
    assert Table(seen, Named("САМЪ", (3, 0)), seen).game.doubtful == ()


def test_correcting_a_missed_letter_leaves_the_turn_with_the_user():
    table = Table(picture(AFTER_KASKA, asking=True), Corrected((1, 1), "Л"))
    assert (len(table.account.plies), table.account.my_turn) == (2, True)
    table.then(Entered((3, 1), "."))
    assert (table.told("mine"), table.account.my_turn) == ([False], True)


def test_board_without_a_start_word_is_followed_but_has_no_first_player():
    table = Table(
        picture("КОТ../.С.../.А.../.Д.../....."), TurnClaimed(), Played((0, 3), "Ы", "КОТЫ")
    )
    assert table.account.start is None
    assert table.told("word", "player", "mine")[-1] == ("КОТЫ", None, True)
