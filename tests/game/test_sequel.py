import pytest

from balda_vision.game.events import Corrected, Entered, Played, TurnClaimed, Withdrawn
from balda_vision.game.sequel import Change
from balda_vision.reading import Doubt, Reason
from tests.game.table import Table, picture

OPENING = "...../...../МАСКА/...../....."
AFTER_KASKA = "...../...../МАСКА/.К.../....."
TYPED = "...../.Л.../МАСКА/.К.../....."
AFTER_FAKS = "...../.Ф.../МАСКА/.КС../....."
LATE = ".ОР../.Ф.../МАСКА/.КС../..АТ."
OTHER_GAME = "...../...../БАЛДА/...../....."


def frame(*arguments, **options):
    return picture(*arguments, live=True, **options)


@pytest.mark.parametrize(
    ("board", "change"),
    [
        (LATE, Change.SAME),
        (".ОРЫ./.Ф.../МАСКА/.КС../..АТЬ", Change.GROWN),
        (".ОР../.Ф.../МАСКА/.КС../..А..", Change.AMENDED),
        (".ОР../.Ф.../МАСКА/.КС../.....", Change.COVERED),
        (".ОР../...../МАСКА/.КС../..АТ.", Change.COVERED),
        (".ОР../.Ш.../МАСКА/.КС../.....", Change.COVERED),
        (".ОР../.Ф.../МАСКА/.КС../..АД.", Change.AMENDED),
        (".ОРТ./.Ф.../МАСКА/.КС../..А..", Change.AMENDED),
        (AFTER_FAKS, Change.AMENDED),
        (".ОР../.Ф.../МАСКА/...../.....", Change.COVERED),
        (".ОР../...../М...А/...../..АТ.", Change.COVERED),
        (OPENING, Change.NEW_GAME),
        ("...../...../КАСКА/...../.....", Change.NEW_GAME),
        ("...../...Р./МАСКА/...../.....", Change.NEW_GAME),
        ("...../..К../БАЛДА/...../.....", Change.NEW_GAME),
        (".../КОТ/...", Change.NEW_GAME),
    ],
)
def test_change_on_a_watched_screen_is_told_apart(board, change):
    assert Table(*map(frame, (AFTER_KASKA, AFTER_FAKS, LATE, board))).change is change


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("...../.К.../БАЛДА/....Р/.....", "...../...../БАЛДА/.П.../....."),
        (".О.../.КЫ../БАЛДА/А..../.....", "...../.КЫ../БАЛДА/....Р/....."),
        ("...../.К.../БАЛДА/...../.....", "..ЖД./.ПИУЗ/БАЛДА/.БЛ.М/....."),
        (OPENING, "...../...../КАСКА/...../....."),
        (AFTER_FAKS, "...../.Ф.../КАСКА/.КС../....."),
    ],
)
def test_sharing_a_start_word_or_most_of_one_does_not_make_one_game(first, second):
    assert Table(picture(first), picture(second)).change is Change.NEW_GAME


def test_two_clear_pictures_that_disagree_put_the_letter_in_doubt():
    table = Table(picture(AFTER_FAKS), picture(LATE), picture(LATE.replace("Ф", "Б")))
    assert table.game.doubtful == (Doubt((1, 1), "Б", ("Ф",)),)
    table = Table(picture(AFTER_FAKS), picture(LATE), picture(LATE.replace("Ф", ".")))
    assert (table.rows, table.game.doubtful) == (LATE, (Doubt((1, 1), "Ф", (".",)),))


def test_letter_that_vanishes_into_doubt_is_covered_unless_it_was_in_doubt_itself():
    vanished = frame(LATE.replace("Т", "."), doubtful=[Doubt((4, 3), ".", ("Г",))])
    assert Table(frame(AFTER_FAKS), frame(LATE), vanished).change is Change.COVERED
    phantom = frame(LATE, doubtful=[Doubt((3, 1), "К", (".",))])
    assert Table(phantom, frame(LATE.replace(".КС", "..С"))).change is Change.AMENDED


@pytest.mark.parametrize("row", [".ШШ..", "Ш...."])
def test_text_over_the_board_is_no_move_and_no_new_game(row):
    doubts = [Doubt((0, column), row[column], ()) for column in range(3)]
    assert Table(frame(LATE), frame(row + LATE[5:], doubtful=doubts)).change is Change.COVERED


def test_covered_letters_are_remembered_and_covered_blanks_stay_in_doubt():
    doubts = [Doubt((3, column), ".", (), Reason.COVERED) for column in (1, 2)]
    table = Table(picture(AFTER_KASKA), picture("...../.Ф.../МАСКА/...../.....", doubtful=doubts))
    assert (table.rows, table.game.doubted) == ("...../.Ф.../МАСКА/.К.../.....", {(3, 2)})
    table.then(picture(AFTER_FAKS, "КАСКА ФАС"))
    assert table.told("player") == [0, None, None]  # The С may have come before the Ф.


def test_word_outlives_its_list_but_not_its_move_or_its_game():
    table = Table(frame(AFTER_KASKA, "КАСКА"), frame(AFTER_FAKS, "ФАКС"), frame(LATE))
    assert {"КАСКА", "ФАКС"} <= set(table.account.used)
    account = table.then(frame(AFTER_FAKS), frame(AFTER_KASKA)).account
    assert (account.used, account.barred) == (("МАСКА", "КАСКА"), ())
    assert table.then(frame(OTHER_GAME)).account.used == ("БАЛДА",)


@pytest.mark.parametrize("lookalike", [OTHER_GAME, OPENING])
def test_game_survives_a_menu_that_passes_for_a_board(lookalike):
    table = Table(frame(AFTER_FAKS, "КАСКА ФАКС"), frame(lookalike), frame(LATE))
    assert {"КАСКА", "ФАКС"} <= set(table.account.used)


def test_correction_lasts_while_the_cell_is_misread():
    misread = LATE.replace(".КС", ".ЖС")
    table = Table(picture(AFTER_KASKA.replace(".К.", ".Ж.")), Entered((3, 1), "К"))
    table.then(picture(misread, doubtful=[Doubt((3, 1), "Ж", ())]), picture(misread))
    assert (table.rows, table.game.doubtful) == (LATE, ())
    assert table.then(picture(LATE.replace(".КС", ".ХС"))).game.board[3, 1] == "Х"


def test_typed_letter_gives_way_to_a_picture():
    table = Table(picture(AFTER_KASKA), Entered((1, 1), "П"), picture(TYPED))
    assert (table.rows, table.change) == (TYPED, Change.AMENDED)
    assert (
        Table(picture(AFTER_KASKA), Entered((1, 1), "П"), picture(AFTER_KASKA)).rows == AFTER_KASKA
    )


def test_correction_lapses_with_its_letter():
    table = Table(frame(AFTER_KASKA), frame(TYPED), Corrected((1, 1), "П"), frame(AFTER_KASKA))
    assert table.rows == AFTER_KASKA


def test_emptied_cell_can_still_be_played():
    table = Table(frame(TYPED), Corrected((1, 1), "."), picture(TYPED))
    assert table.rows == AFTER_KASKA
    assert table.then(frame(AFTER_FAKS)).rows == AFTER_FAKS


def test_wavering_reading_keeps_the_old_letter():
    wavering = frame(AFTER_KASKA.replace(".К.", ".Ж."), doubtful=[Doubt((3, 1), "Ж", ("К",))])
    table = Table(frame(AFTER_KASKA), wavering)
    assert (table.rows, table.change, table.game.doubtful) == (AFTER_KASKA, Change.SAME, ())


def test_unchanged_screen_undoes_nothing_that_the_user_said():
    table = Table(frame(AFTER_KASKA), frame(TYPED), Withdrawn((1, 1)), frame(TYPED))
    assert table.rows == AFTER_KASKA
    assert table.then(frame(TYPED, "ЛАСКА")).rows == TYPED
    table = Table(frame(AFTER_KASKA), Played((1, 1), "Л", "ЛАСКА"), frame(AFTER_KASKA))
    assert table.rows == TYPED


def test_turns_follow_the_letters():
    table, turns = Table(frame(AFTER_KASKA), TurnClaimed()), []
    for board in (TYPED, AFTER_KASKA, AFTER_FAKS, OTHER_GAME):
        turns.append(table.then(frame(board)).account.my_turn)
    assert turns == [False, True, True, None]
