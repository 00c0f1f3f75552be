from collections import Counter

import pytest

from balda_vision.game.events import (
    Entered,
    Listed,
    Passed,
    Played,
    Started,
    TurnClaimed,
    WordList,
)
from balda_vision.game.review import review
from balda_vision.settings import Settings
from solver.board import Board
from solver.lexicon.dictionary import Vocabulary
from solver.search.analysis import analyse
from tests.game.table import Table, lists_of, picture, random_game, rules


def played(opening, moves):
    return Table(Started(opening), *(Played(move.cell, move.letter, move.word) for move in moves))


def longest(board, used, words):
    moves = analyse(board, rules().dictionary, used=used, suspects=(), words=words, depth=1).moves
    return moves[0].score if moves else 0


def test_loss_counts_what_the_move_left_to_the_other_side():
    opening, made = random_game(2)
    reviewed = review(played(opening, [m.move for m in made[:8]]).game, Settings(depth=2))

    def margin(count, move):
        after = made[count].before.with_letter(move.cell, move.letter)
        used = [*(each.move.word for each in made[:count]), move.word]
        return move.score - longest(after, used, Vocabulary.ALL)

    for count, verdict in enumerate(reviewed.verdicts):
        assert verdict.loss == max(0, margin(count, verdict.best) - margin(count, made[count].move))
        if verdict.loss:
            assert verdict.made.margin == made[count].move.score - verdict.made.reply.score
    assert reviewed.costliest


def test_costliest_moves_are_the_user_s_own_and_a_missed_word_is_named_once():
    opening, made = random_game(1)
    reviewed = review(played(opening, [m.move for m in made]).game, Settings(depth=1))
    own = sorted((each.loss for each in reviewed.verdicts if each.ply.mine), reverse=True)
    assert [reviewed.verdicts[place].loss for place in reviewed.costliest] == own[:3]
    assert all(reviewed.verdicts[place].ply.mine for place in reviewed.costliest)
    assert set(Counter(each.best.word for each in reviewed.verdicts if each.loss).values()) == {1}


def test_costliest_moves_are_both_players_if_the_user_is_unknown():
    _, made = random_game(1)
    table = Table(*(picture(m.after, *lists_of(made[:n])) for n, m in enumerate(made, start=1)))
    reviewed = review(table.game, Settings(depth=1))
    assert reviewed.verdicts[reviewed.costliest[0]].loss == max(v.loss for v in reviewed.verdicts)


def test_hint_that_was_followed_is_not_blamed_after_a_later_refusal():
    table = Table(Started(Board.opening("ИЗНОС")))
    for count in range(10):
        advice = table.hint(depth=None)
        if count == 8:
            table.then(*(Listed(move.word, WordList.REFUSED) for move in advice.tries[:2]))
            advice = table.hint(depth=None)
        move = advice.tries[0] if count % 3 == 0 else advice.best
        table.then(Played(move.cell, move.letter, move.word))
    reviewed = review(table.game, Settings())
    assert [(each.best.word, each.loss) for each in reviewed.verdicts] == [
        (word, 0) for word in table.told("word")
    ]


def test_json_gives_null_for_what_cannot_be_told():
    table = Table(picture("...../.Л.../МАСКА/.К.../....."), Entered((3, 2), "Т"))
    record = review(table.game, Settings(depth=1)).to_json()
    assert (record["start"], record["score"], record["winner"]) == ("МАСКА", None, None)
    first, _, last = record["played"]
    assert (first["word"], first["player"], first["best"], first["loss"]) == (None,) * 4
    assert "ЛАСКА" in first["candidates"]
    assert (last["cell"], last["player"], last["loss"]) == ([3, 2], 0, None)
    assert last["best"]["word"] not in first["candidates"]


@pytest.mark.parametrize(("mine", "me"), [(True, 1), (False, 0)])
def test_review_knows_which_player_is_the_user(mine, me):
    table = Table(picture("...../...../МАСКА/.К.../.....", "КАСКА"))
    assert table.summary.me is None
    table.then(TurnClaimed(mine), Passed(), Passed())
    record = review(table.game, Settings(depth=1)).to_json()
    assert (record["me"], record["winner"]) == (me, 0)
