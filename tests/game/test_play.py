from dataclasses import replace

import pytest

from balda_vision.game.events import (
    Corrected,
    Credited,
    Ended,
    Entered,
    Marked,
    Named,
    Passed,
    Played,
    Replied,
    Started,
    Swapped,
    TurnClaimed,
    Undone,
    Unnamed,
)
from balda_vision.game.hints import overruled
from balda_vision.game.log import UNDO_LIMIT
from balda_vision.game.play import apply
from balda_vision.game.rules import MoveError
from balda_vision.game.scores import Outcome
from balda_vision.reading import Doubt, Reason
from solver.board import Board
from tests.game.table import Table, frame, lists_of, picture, random_game, rules, score_of

MASKA = Started(Board.opening("МАСКА"))
KASKA = Played((3, 1), "К", "КАСКА")
LASKA = Played((1, 1), "Л", "ЛАСКА")
AFTER_KASKA = "...../...../МАСКА/.К.../....."
AFTER_BOTH = "...../.Л.../МАСКА/.К.../....."


def test_typed_letter_is_scored_for_whoever_is_to_move():
    table = Table(MASKA, Entered((3, 1), "К"), Named("КАСКА", (3, 1)), Entered((3, 0), "Я"))
    assert table.told("mine") == [True, False]
    assert table.summary.my_score == (5, 0)
    assert not table.summary.complete
    assert table.summary.my_turn


def test_unknown_score_is_not_nil_nil():
    assert Table(MASKA).summary.my_score == (0, 0)
    summary = Table(picture(AFTER_BOTH)).summary
    assert (summary.score, summary.my_score, summary.my_turn) == (None, None, None)


def test_only_word_that_fits_is_taken_and_can_be_changed():
    table = Table(Started(Board.opening("ИСХОД")), Entered((3, 1), "В"))
    assert table.told("word", "deduced") == [("ВСХОД", True)]
    assert table.then(Named("ВСИ", (3, 1))).told("word", "deduced") == [("ВСИ", False)]
    assert table.summary.lacking == ("ВСИ",)


def test_corrected_letter_keeps_its_word_only_if_it_still_fits():
    table = Table(MASKA, KASKA, LASKA, Entered((1, 1), "Л"))
    assert table.told("word") == ["КАСКА", "ЛАСКА"]
    ply = table.then(Entered((1, 1), "Т")).summary.plies[1]
    assert (ply.word, ply.mine) == (None, False)
    assert "ТАКСА" not in ply.candidates
    assert "ТАСКА" in ply.candidates


def test_start_word_is_fixed_once_known():
    letters = [((1, 2), "О"), ((0, 2), "П"), ((3, 2), "К")]
    table = Table(Started(Board.opening("БАЛДА")), *(Entered(*letter) for letter in letters))
    table.then(Played((4, 2), "А", "ПОЛКА"))
    assert (table.summary.start, table.told("word")[-1]) == ("БАЛДА", "ПОЛКА")
    upright = Table(
        picture("..П../..О../..Л../..К../..А.."), picture("..П../..О../БАЛДА/..К../..А..")
    )
    assert upright.summary.start == "ПОЛКА"


@pytest.mark.parametrize(
    ("event", "cause", "cell"),
    [
        (Entered((0, 4), "А"), "next to another", (0, 4)),
        (KASKA, "empty cell", (3, 1)),
        (Entered((5, 0), "А"), "off the board", None),
        (Played((1, 1), "К", "КАСКА"), "already played", (1, 1)),
        (Played((1, 1), "М", "МАСКА"), "start word", (1, 1)),
        (Played((1, 1), "Л", "МАК"), "does not run through", (1, 1)),
        (Named("КАСКА"), "already played", None),
        (Named("ЛАСКА"), "not on the board", None),
        (Named("МАК"), "has its word", (3, 1)),
        (Credited(True, word="ЛАСКА"), "not a move", None),
    ],
)
def test_forbidden_move_names_its_cause_and_its_place(event, cause, cell):
    with pytest.raises(MoveError, match=cause) as caught:
        Table(MASKA, KASKA, event)
    assert caught.value.cell == cell


def test_two_passes_end_the_game_and_a_move_resumes_it():
    table = Table(MASKA, KASKA, Passed())
    assert (table.summary.my_turn, table.summary.over) == (True, False)
    summary = table.then(Passed()).summary
    assert (summary.over, summary.winner, summary.outcome) == (True, 0, Outcome.WON)
    with pytest.raises(MoveError, match="over"):
        table.then(Passed())
    assert table.then(LASKA).told("mine") == [True, False]
    assert table.summary.outcome is None
    assert table.then(Passed(), Passed()).summary.outcome is Outcome.DRAW


def test_there_is_no_winner_while_an_unknown_word_could_turn_the_game():
    table = Table(MASKA, KASKA, Entered((1, 1), "Л"), Passed(), Passed())
    assert (table.summary.over, table.summary.winner, table.summary.outcome) == (True, None, None)
    assert table.then(Named("ЛАК", (1, 1))).summary.winner == 0


def test_picture_replaces_the_assumed_move():
    table = Table(picture(MASKA.board, asking=True), KASKA)
    table.then(picture("...../.Л.../МАСКА/...../.....", "ЛАСКА", asking=True))
    assert table.told("word", "mine") == [("ЛАСКА", True)]


def test_picture_confirms_the_assumed_move_unless_it_lists_another_word():
    assert Table(MASKA, KASKA, picture(AFTER_BOTH)).told("word", "mine") == [
        ("КАСКА", True),
        (None, False),
    ]
    table = Table(MASKA, KASKA, picture(AFTER_KASKA, "МАК"))
    assert table.told("word", "mine") == [("МАК", True)]
    assert "КАСКА" not in table.summary.barred


def test_whoever_sends_a_picture_of_the_opening_moves_is_to_move():
    table = Table(picture(MASKA.board, asking=True), picture(AFTER_KASKA, "КАСКА", asking=True))
    assert table.told("mine") == [False]
    assert table.then(TurnClaimed(mine=False)).told("mine") == [True]


def test_order_of_two_moves_is_unknown_until_something_tells_it():
    table = Table(MASKA, picture(AFTER_BOTH, "КАСКА", "ЛАСКА"))
    assert table.told("player", "mine", "before") == [(None, None, None)] * 2
    table.then(Credited(True, word="ЛАСКА"))
    assert table.told("word", "player", "mine") == [("ЛАСКА", 0, True), ("КАСКА", 1, False)]


def test_later_moves_tell_which_list_moved_first():
    table = Table(picture("...../....Ч/СЕТКА/.В.../.....", "ТКАЧ", "ВЕТКА"))
    assert table.summary.score is None
    table.then(picture("...../....Ч/СЕТКА/ХВА../.....", "ТКАЧ ХВАТКА", "ВЕТКА ВАТКА"))
    assert table.told("word") == ["ВЕТКА", "ТКАЧ", "ВАТКА", "ХВАТКА"]
    assert table.summary.score == (10, 10)


def test_whoever_takes_a_hint_on_a_watched_screen_is_the_user():
    table = Table(picture(AFTER_KASKA, live=True), LASKA)
    assert table.told("mine") == [False, True]


def test_letter_that_was_under_a_finger_is_no_move_since():
    covered = [Doubt((1, 1), ".", (), Reason.COVERED)]
    table = Table(picture(AFTER_KASKA, doubtful=covered, asking=True))
    assert table.then(picture(AFTER_BOTH, asking=True)).summary.my_turn


def test_credit_swaps_the_sides_only_while_they_are_assumed():
    seen = picture(AFTER_KASKA, asking=True), picture(AFTER_BOTH, asking=True)
    assert Table(*seen).told("mine") == [False, True]
    assert Table(*seen, Credited(True, (3, 1))).told("mine") == [True, False]
    assert Table(*seen, Credited(True, (3, 1), alone=True)).told("mine") == [True, True]


def typed_game(count=5, seed=2):
    opening, made = random_game(seed)
    moves = [Played(m.move.cell, m.move.letter, m.move.word) for m in made[:count]]
    return Table(Started(opening), *moves), moves


def test_giving_one_word_to_the_other_player_changes_only_that_move():
    table, moves = typed_game()
    table.then(Credited(True, moves[1].cell))
    assert table.told("mine") == [True, True, True, False, True]
    assert table.summary.my_turn is False
    assert table.then(Swapped()).told("mine") == [False, False, False, True, False]


@pytest.mark.parametrize("place", range(4))
def test_emptying_an_earlier_letter_changes_only_that_move(place):
    table, moves = typed_game()
    before = table.told("word", "mine")
    table.then(Entered(moves[place].cell, "."))
    assert table.told("word", "mine") == before[:place] + before[place + 1 :]
    assert table.summary.my_turn is False
    assert (
        table.then(Entered(moves[place].cell, moves[place].letter)).told("word", "mine") == before
    )


def test_start_word_s_letter_can_be_emptied_and_typed_back():
    table = Table(MASKA, KASKA, LASKA)
    assert table.summary == table.then(Entered((2, 4), "."), Entered((2, 4), "А")).summary


def test_turn_of_an_emptied_letter_outlives_a_new_move_in_its_cell():
    table = Table(MASKA, KASKA, LASKA, Entered((3, 1), "."), Played((3, 1), "Ф", "ФАСКА"))
    assert table.told("word", "mine") == [("ЛАСКА", False), ("ФАСКА", True)]


def test_my_turn_in_mid_game_is_a_pass_and_leaves_the_score():
    table, _ = typed_game(3)
    score = table.summary.my_score
    summary = table.then(TurnClaimed(True)).summary
    assert (summary.my_score, summary.my_turn, summary.passes) == (score, True, 1)


def test_letter_whose_only_word_was_played_is_refused():
    table = Table(Started(Board.opening("БАЛДА")), Entered((1, 3), "Е"))
    with pytest.raises(MoveError, match="ЕДА was already played"):
        table.then(Entered((3, 3), "Е"))
    assert table.summary.my_score == (3, 0)


def test_listed_word_beats_the_longer_one_that_was_taken_from_the_hint():
    table = Table(MASKA, KASKA, picture(AFTER_BOTH, "МАК", "ЛАСКА"))
    assert set(table.told("word", "mine")) == {("МАК", True), ("ЛАСКА", False)}
    assert overruled(table.then(Named("КАСКА", (3, 1))).game)
    assert table.summary.my_score == (3, 5)


def test_shown_score_beats_the_longer_word_too():
    table = Table(MASKA, KASKA, picture(AFTER_KASKA, shown_score=(0, 3)))
    assert (table.summary.my_score, table.told("points")) == ((3, 0), [(3, 3)])


def test_app_s_score_is_stated_where_its_words_are_unknown():
    _, made = random_game(2)
    earlier = picture(made[-3].after, *lists_of(made[:-2]), shown_score=score_of(made[:-2]))
    summary = Table(earlier, picture(made[-1].after, shown_score=score_of(made))).summary
    first, second = score_of(made)
    assert (summary.score, summary.winner) == ((first, second), int(second > first))


def test_app_s_score_is_stated_even_if_the_words_add_up_to_another():
    summary = Table(picture(AFTER_KASKA, "КАСКА", shown_score=(0, 10))).summary
    assert (summary.score, summary.complete) == ((10, 0), False)


@pytest.mark.parametrize("ratings", [(12, 15), (3, 4)])
def test_numbers_that_do_not_follow_the_game_are_not_its_score(ratings):
    _, made = random_game(2)
    table, unscored = Table(), Table()
    for move in made[1:8:2]:
        table.then(picture(move.after, shown_score=ratings))
        unscored.then(picture(move.after))
    assert table.summary == unscored.summary


def test_undo_takes_back_one_step_whatever_it_was():
    table, summaries = Table(MASKA), []
    other = picture("...../...../БАЛДА/...../.....")
    for step in ([KASKA, LASKA], [Passed()], [Corrected((1, 1), "Т")], [other], [Ended(), MASKA]):
        summaries.append(table.summary)
        table.game, _ = apply(table.game, *step)
    assert [table.then(Undone()).summary for _ in summaries] == summaries[::-1]
    assert table.then(Undone()).game.record is None
    with pytest.raises(MoveError, match="nothing to undo"):
        table.then(Undone())


def test_undo_keeps_what_a_followed_screen_has_shown_since():
    table = Table(frame(MASKA.board), TurnClaimed(True), frame(AFTER_KASKA, "КАСКА"), Undone())
    assert (table.told("word", "mine"), table.game.last_step) == ([("КАСКА", None)], ())


def test_games_that_undo_cannot_reach_are_forgotten():
    table = Table(*[MASKA, Marked("СЛОН")] * UNDO_LIMIT)
    assert UNDO_LIMIT <= len(table.game.entries) <= UNDO_LIMIT + 2


def test_change_of_the_rule_for_yo_loses_no_letter():
    game = Table(Started(Board.opening("ТЁРКА")), yo=False).game
    assert game.summary.start == "ТЕРКА"
    assert replace(game, rules=rules(yo=True)).summary.start == "ТЁРКА"


@pytest.mark.parametrize("level", [1, 4])
def test_engine_plays_a_whole_game_of_legal_moves(level):
    table = Table(Started(Board.opening("РЕКА"), level=level))
    while not table.summary.over:
        table.then(Replied(level))
    assert (table.summary.complete, table.summary.lacking) == (True, ())
    assert len(table.summary.plies) > 8


def test_against_the_engine_a_word_must_be_in_the_dictionary():
    with pytest.raises(MoveError, match="not in the dictionary"):
        Table(Started(MASKA.board, level=1), Played((3, 0), "Я", "ЯМАС"))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_lists_betray_a_pass_that_nobody_reported(seed):
    _, made = random_game(seed, passes=0.15)
    table = Table(*(picture(m.after, *lists_of(made[:n])) for n, m in enumerate(made, start=1)))
    assert [m.player for m in made] != [n % 2 for n in range(len(made))]
    assert table.told("word", "player") == [(m.move.word, m.player) for m in made]


def test_false_word_in_a_list_is_not_credited_and_can_be_dismissed():
    table = Table(picture(AFTER_KASKA, "КАСКА МАК"))
    assert (table.told("word"), table.summary.barred) == ([None], ("КАСКА", "МАК"))
    assert Table(*[picture(AFTER_KASKA, "КАСКА МАК"), Credited(True, word="МАК")]).told("word") == [
        "МАК"
    ]
    table.then(Unnamed("МАК"), picture(AFTER_KASKA, "КАСКА МАК"))
    assert (table.summary.used, table.summary.barred) == (("МАСКА", "КАСКА"), ())


def test_word_of_whole_lists_can_be_dismissed_only_if_we_lack_it():
    table = Table(picture(AFTER_KASKA, "КАСКА"), Unnamed("КАСКА"))
    assert (table.told("word"), bool(overruled(table.game))) == (["КАСКА"], True)
    misread = picture(AFTER_KASKA, "КАСК")
    assert "КАСК" not in Table(misread, Unnamed("КАСК"), misread).summary.used


def test_word_called_played_is_out_even_if_it_explains_no_letter():
    summary = Table(picture(AFTER_KASKA), Marked("ЛАСКА")).summary
    assert summary.barred == ("ЛАСКА",)
    assert {"КАСКА", "МАК"} <= summary.suspects
    summary = Table(picture(AFTER_KASKA, "КАСКА"), Marked("МАК")).summary
    assert (summary.used, summary.barred) == (("МАСКА", "КАСКА"), ("МАК",))


def test_word_that_no_move_could_have_made_is_no_suspect():
    summary = Table(picture("...../К..../ОТЛОВ/...../.....")).summary
    assert "КОТ" in {*summary.suspects, *summary.used}
    assert "ЛОВ" not in summary.suspects


def test_known_word_frees_the_other_words_of_its_move():
    table = Table(picture(AFTER_KASKA), Marked("КАСКА"), picture("...../...../МАСКА/.К.Л./....."))
    assert "МАК" not in table.summary.suspects


def test_listed_word_runs_through_a_misread_letter_in_doubt():
    doubt = Doubt((3, 1), "Ж", ("Х",))
    table = Table(picture("...../...../МАСКА/.Ж.../.....", "КАСКА", doubtful=[doubt]))
    assert table.told("word", "cell") == [("КАСКА", (3, 1))]


def test_naming_its_word_settles_a_letter_in_no_word():
    seen = picture(
        "...../...../МАСКА/Ъ..../.....", doubtful=[Doubt((3, 0), "Ъ", (), Reason.NO_WORD)]
    )
    assert Table(seen, Named("САМЪ", (3, 0)), seen).summary.doubtful == ()


def test_correcting_a_missed_letter_leaves_the_turn_with_the_user():
    table = Table(picture(AFTER_KASKA, asking=True), Corrected((1, 1), "Л"))
    assert (len(table.summary.plies), table.summary.my_turn) == (2, True)
    table.then(Entered((3, 1), "."))
    assert (table.told("mine"), table.summary.my_turn) == ([False], True)


def test_board_without_a_start_word_is_followed_but_has_no_first_player():
    table = Table(
        picture("КОТ../.С.../.А.../.Д.../....."), TurnClaimed(True), Played((0, 3), "Ы", "КОТЫ")
    )
    assert table.summary.start is None
    assert table.told("word", "player", "mine")[-1] == ("КОТЫ", None, True)
