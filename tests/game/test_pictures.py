from itertools import pairwise

import pytest

from balda_vision.game.events import (
    Corrected,
    Ended,
    Entered,
    Listed,
    Passed,
    Played,
    Started,
    TurnClaimed,
    Undone,
    WordList,
)
from balda_vision.game.hints import overruled, passed_over
from balda_vision.game.pictures import Change
from balda_vision.reading import Doubt, Reason, WarningCode
from solver.board import Board
from tests.game.table import Table, frame, lists_of, picture, random_game

OPENING = "...../...../МАСКА/...../....."
AFTER_KASKA = "...../...../МАСКА/.К.../....."
TYPED = "...../.Л.../МАСКА/.К.../....."
AFTER_FAKS = "...../.Ф.../МАСКА/.КС../....."
LATE = ".ОР../.Ф.../МАСКА/.КС../..АТ."
OTHER_GAME = "...../...../БАЛДА/...../....."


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
        (AFTER_FAKS, Change.WENT_BACK),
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
        ("...../.К.../БАЛДА/...ОР/.....", "...../...../БАЛДА/.П.../....."),
        (".О.../.КЫ../БАЛДА/А..../.....", "...../.К.../БАЛДА/....Р/....."),
        ("...../.К.../БАЛДА/...../.....", "..ЖД./.ПИУЗ/БАЛДА/.БЛ.М/....."),
        (OPENING, "...../...../КАСКА/...../....."),
        (AFTER_KASKA, "...../...../ЛАСКА/.К.../....."),
    ],
)
def test_sharing_a_start_word_or_most_of_one_does_not_make_one_game(first, second):
    assert Table(picture(first), picture(second)).change is Change.NEW_GAME


def test_two_clear_pictures_that_disagree_put_the_letter_in_doubt():
    table = Table(picture(AFTER_FAKS), picture(LATE), picture(LATE.replace("Ф", "Б")))
    assert table.summary.doubtful == (Doubt((1, 1), "Б", ("Ф",)),)
    table = Table(picture(AFTER_FAKS), picture(LATE), picture(LATE.replace("Ф", ".")))
    assert (table.rows, table.summary.doubtful) == (LATE, (Doubt((1, 1), "Ф", (".",)),))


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
    assert (table.rows, {d.cell for d in table.summary.doubtful}) == (
        "...../.Ф.../МАСКА/.К.../.....",
        {(3, 2)},
    )
    table.then(picture(AFTER_FAKS, "КАСКА ФАС"))
    assert table.told("player") == [0, None, None]  # The С may have come before the Ф.


def test_word_outlives_its_list_but_not_its_move_or_its_game():
    table = Table(frame(AFTER_KASKA, "КАСКА"), frame(AFTER_FAKS, "ФАКС"), frame(LATE))
    assert {"КАСКА", "ФАКС"} <= set(table.summary.used)
    summary = table.then(frame(AFTER_FAKS), frame(AFTER_KASKA)).summary
    assert (summary.used, summary.barred) == (("МАСКА", "КАСКА"), ())
    assert table.then(frame(OTHER_GAME)).summary.used == ("БАЛДА",)


@pytest.mark.parametrize("lookalike", [OTHER_GAME, OPENING])
def test_game_survives_a_menu_that_passes_for_a_board(lookalike):
    table = Table(frame(AFTER_FAKS, "КАСКА ФАКС"), frame(lookalike), frame(LATE))
    assert {"КАСКА", "ФАКС"} <= set(table.summary.used)


def test_correction_lasts_while_the_cell_is_misread():
    misread = LATE.replace(".КС", ".ЖС")
    table = Table(picture(AFTER_KASKA.replace(".К.", ".Ж.")), Entered((3, 1), "К"))
    table.then(picture(misread, doubtful=[Doubt((3, 1), "Ж", ())]), picture(misread))
    assert (table.rows, table.summary.doubtful) == (LATE, ())
    assert table.then(picture(LATE.replace(".КС", ".ХС"))).summary.board[3, 1] == "Х"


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
    assert (table.rows, table.change, table.summary.doubtful) == (AFTER_KASKA, Change.SAME, ())


def test_unchanged_screen_undoes_nothing_that_the_user_said():
    table = Table(frame(AFTER_KASKA), frame(TYPED), Corrected((1, 1), "."), frame(TYPED))
    assert table.rows == AFTER_KASKA
    assert table.then(frame(TYPED, "ЛАСКА")).rows == TYPED
    table = Table(frame(AFTER_KASKA), Played((1, 1), "Л", "ЛАСКА"), frame(AFTER_KASKA))
    assert table.rows == TYPED


def test_turns_follow_the_letters():
    table, turns = Table(frame(AFTER_KASKA), TurnClaimed(True)), []
    for board in (TYPED, AFTER_KASKA, AFTER_FAKS, OTHER_GAME):
        turns.append(table.then(frame(board)).summary.my_turn)
    assert turns == [False, True, True, None]


def play_hints(table, count):
    for _ in range(count):
        move = table.hint().best
        table.then(Played(move.cell, move.letter, move.word))
    return table


def test_picture_that_lacks_many_entered_moves_starts_a_new_game():
    table = play_hints(Table(picture("...../.К.../БАЛДА/...../.....", asking=True)), 5)
    table.then(picture(OTHER_GAME, asking=True))
    assert (table.change, table.summary.my_score, table.summary.my_turn) == (
        "new-game",
        (0, 0),
        True,
    )


def test_cut_picture_is_not_taken_unless_a_new_game_is_asked_for():
    cut = picture("..../.Ф../МАСК/.КС.", warnings=(WarningCode.NO_START_WORD,))
    table = Table(picture(AFTER_FAKS, "КАСКА", "ФАКС"))
    game = table.game
    assert (table.then(cut).change, table.game) == (Change.SUSPECT, game)
    assert table.then(Ended(), cut).summary.board.size == 4


@pytest.mark.parametrize("way_back", ["undo", "picture"])
def test_older_picture_goes_back_and_nothing_is_lost(way_back):
    _, made = random_game(2)
    shots = [picture(made[n - 1].after, *lists_of(made[n - 2 : n])) for n in range(2, 12, 2)]
    table = Table(*shots)
    summary = table.summary
    assert table.then(shots[1]).change is Change.WENT_BACK
    assert set(table.summary.used[1:]) == {m.move.word for m in made[:4]}
    assert table.then(Undone() if way_back == "undo" else shots[-1]).summary == summary


def test_correction_lapses_when_a_listed_word_needs_the_letter_as_it_was_read():
    table = Table(picture(AFTER_KASKA), Corrected((3, 1), "Щ"))
    assert table.summary.board[3, 1] == "Щ"
    assert table.then(picture(AFTER_FAKS, "КАСКА")).rows == AFTER_FAKS
    assert overruled(table.then(Corrected((3, 1), ".")).game)
    assert table.rows == AFTER_FAKS


def test_emptied_letter_that_stays_in_an_app_without_lists_is_in_doubt():
    table = Table(picture(TYPED), Corrected((1, 1), "."), picture(TYPED.replace(".К.", ".КС")))
    assert table.summary.doubtful == (Doubt((1, 1), ".", ("Л",)),)


def test_second_reading_of_a_picture_replaces_the_first():
    first = picture(
        AFTER_KASKA.replace(".К.", ".Ж."), picture="a", warnings=(WarningCode.MIRRORED,)
    )
    table = Table(first, Corrected((3, 1), "К"), picture(first.board, "КАСКА", picture="a"))
    assert (table.told("word"), table.game.record.pictures[-1].warnings) == (["КАСКА"], ())


def test_unconfirmed_letter_is_no_move_until_a_word_needs_it():
    doubt = Doubt((1, 1), "Л", (".",), Reason.UNCONFIRMED)
    table = Table(picture(TYPED, "КАСКА", doubtful=[doubt], asking=True))
    assert (table.rows, table.summary.my_turn) == (AFTER_KASKA, True)
    assert table.summary.doubtful == (Doubt((1, 1), ".", ("Л",), Reason.UNCONFIRMED),)
    table.then(picture(TYPED, "КАСКА", "ЛАСКА"))
    assert table.told("word", "mine") == [("КАСКА", False), ("ЛАСКА", True)]


def test_letter_that_only_passed_for_typed_keeps_its_place_in_the_order():
    _, made = random_game(2)
    first = made[0].move
    doubt = Doubt(first.cell, first.letter, (".",), Reason.UNCONFIRMED)
    table = Table(picture(made[1].after, made[1].move.word, doubtful=[doubt]))
    table.then(*(picture(made[n - 1].after, *lists_of(made[:n])) for n in range(3, 9)))
    assert table.told("word", "player") == [(m.move.word, m.player) for m in made[:8]]


def test_new_letter_under_an_unchanged_score_is_unconfirmed():
    table = Table(picture(AFTER_KASKA, shown_score=(5, 0)), picture(TYPED, shown_score=(5, 0)))
    assert table.rows == AFTER_KASKA


def test_listed_words_fill_the_covered_cells_of_a_last_picture():
    _, made = random_game(2)
    covers = [Doubt(m.move.cell, ".", (), Reason.COVERED) for m in made[-2:]]
    summary = Table(picture(made[-3].after, *lists_of(made), doubtful=covers)).summary
    assert set(summary.used[1:]) == {m.move.word for m in made}
    assert (summary.over, summary.complete, len(summary.doubtful)) == (True, True, 2)


def hinted_frame(table):
    move = table.hint().best
    return move, frame(table.summary.board.with_letter(move.cell, move.letter))


def test_hint_stands_while_its_letter_is_typed_on_the_user_s_turn():
    table = Table(frame(OPENING), TurnClaimed(True))
    move, typed = hinted_frame(table)
    assert (table.then(typed).change, table.rows) == (Change.ENTERING, OPENING)
    assert table.hint().best == move
    table.then(frame(typed.board, move.word))
    assert table.told("word", "mine") == [(move.word, True)]


def test_hinted_letter_is_a_move_while_nobody_knows_whose_turn_it_is():
    table = Table(frame(OPENING))
    move, typed = hinted_frame(table)
    assert (table.then(typed).change, table.summary.board) == (Change.GROWN, typed.board)
    table.hint()
    assert table.then(Listed(move.word, WordList.REFUSED)).rows == OPENING


def test_user_is_asked_once_about_a_hint_that_they_pass_over():
    table, asked = Table(picture(OPENING, asking=True)), []
    for _ in range(3):
        first, *others = table.hint().moves
        other = next(
            move for move in others if move.cell != first.cell and move.score < first.score
        )
        table.then(Played(other.cell, other.letter, other.word), TurnClaimed(True))
        asked += [(first.word, passed_over(table.game))]
    assert asked[0][1] == (asked[0][0],)
    words = [word for _, words in asked for word in words]
    assert sorted(words) == sorted({first for first, _ in asked})
    assert passed_over(table.then(Listed(words[-1], WordList.REFUSED)).game) == ()


@pytest.mark.parametrize("count", [2, 5, 8])
def test_word_promised_in_case_of_a_refusal_comes_next(count):
    _, made = random_game(2)
    table = Table(picture(made[count - 1].after, *lists_of(made[:count]), asking=True))
    promised = [move.word for move in table.hint(depth=None).tries]
    for refused, following in pairwise(promised):
        table.then(Listed(refused, WordList.REFUSED))
        assert table.hint(depth=None).tries[0].word == following


def test_nobody_is_asked_about_a_hint_that_was_played():
    assert passed_over(play_hints(Table(picture(OPENING, asking=True)), 3).game) == ()


def test_app_without_yo_overrules_the_yo_that_was_entered():
    table = Table(picture("...../...../ПОЛКА/...../....."), Played((1, 2), "Ё", "ЁЛКА"))
    table.then(picture("...../.ДЕ../ПОЛКА/...../.....", "ЕЛКА", "ПОДЕЛКА"))
    assert (table.told("word"), table.hint().yo) == (["ЕЛКА", "ПОДЕЛКА"], False)


@pytest.mark.parametrize(("count", "change"), [(99, Change.NEW_GAME), (6, Change.WENT_BACK)])
def test_rematch_on_the_same_word_does_not_inherit_the_sides(count, change):
    opening, made = random_game(2)
    table = Table(picture(opening, asking=True), picture(made[:count][-1].after, asking=True))
    assert table.then(picture(opening, asking=True)).change is change
    assert table.then(picture(made[0].after, asking=True)).told("mine") == [False]


def test_frame_that_ends_the_game_is_taken_under_the_result_s_pop_up():
    _, made = random_game(2)
    cell = made[0].move.cell
    last = frame(
        made[-1].after.with_letter(cell, "."), doubtful=[Doubt(cell, ".", (), Reason.COVERED)]
    )
    summary = Table(frame(made[-3].after), last).summary
    assert (summary.board, summary.over) == (made[-1].after, True)


def test_picture_ends_a_game_against_the_engine():
    table = Table(Started(Board.opening("МАСКА"), level=1), picture(AFTER_KASKA))
    assert (table.change, table.game.record.level) == (Change.NEW_GAME, None)


def test_older_picture_that_was_never_sent_goes_back_too():
    _, made = random_game(2)
    table = Table(*(picture(made[n - 1].after) for n in (2, 6, 10)), picture(made[3].after))
    assert (table.change, table.summary.board) == (Change.WENT_BACK, made[3].after)


@pytest.mark.parametrize("count", range(2, 12, 2))
def test_mistaken_pass_does_not_outlive_a_whole_picture(count):
    opening, made = random_game(2)
    shots = [picture(made[n - 1].after, *lists_of(made[:n]), asking=True) for n in range(2, 14, 2)]
    table = Table(picture(opening, asking=True), *shots[: count // 2], Passed(), shots[count // 2])
    assert table.summary.my_turn
