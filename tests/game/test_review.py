import pytest

from balda_vision.game.events import Entered, Passed, Played, Started, TurnClaimed
from balda_vision.game.review import review
from solver.board import Board
from solver.lexicon.dictionary import Vocabulary
from solver.search.analysis import analyse
from tests.game.table import Table, picture, random_game, rules


def played(opening, moves):
    return Table(Started(opening), *(Played(move.cell, move.letter, move.word) for move in moves))


def longest(board, used, words):
    moves = analyse(board, rules().dictionary, used=used, suspects=(), words=words, depth=1).moves
    return moves[0].score if moves else 0


def test_without_a_look_ahead_the_loss_is_in_letters():
    opening, made = random_game(1)
    reviewed = review(played(opening, [m.move for m in made]).game, rules(), depth=1)
    words = [m.move.word for m in made]
    assert [verdict.loss for verdict in reviewed.verdicts] == [
        longest(m.before, words[:n], Vocabulary.STANDARD) - m.move.score for n, m in enumerate(made)
    ]
    costliest = [reviewed.verdicts[place] for place in reviewed.costliest]
    assert costliest[0].loss == max(verdict.loss for verdict in reviewed.verdicts)
    assert len({verdict.best.word for verdict in costliest}) == len(costliest) == 3


def test_loss_counts_what_the_move_left_to_the_other_side():
    opening, made = random_game(2)
    reviewed = review(played(opening, [m.move for m in made[:8]]).game, rules(), depth=2)

    def margin(count, move):
        after = made[count].before.with_letter(move.cell, move.letter)
        used = [*(each.move.word for each in made[:count]), move.word]
        return move.score - longest(after, used, Vocabulary.ALL)

    for count, verdict in enumerate(reviewed.verdicts):
        assert verdict.loss == max(0, margin(count, verdict.best) - margin(count, made[count].move))
    assert reviewed.costliest


def test_following_the_hint_loses_nothing():
    board, moves = Board.opening("КОТ"), []
    used = []
    while hint := analyse(board, rules().dictionary, used=used, suspects=()).moves:
        moves.append(hint[0])
        board, used = board.with_letter(hint[0].cell, hint[0].letter), [*used, hint[0].word]
    reviewed = review(played(Board.opening("КОТ"), moves).game, rules())
    assert [(each.best.word, each.loss) for each in reviewed.verdicts] == [(w, 0) for w in used]
    assert reviewed.costliest == ()


def test_json_gives_null_for_what_cannot_be_told():
    table = Table(picture("...../.Л.../МАСКА/.К.../....."), Entered((3, 2), "Т"))
    record = review(table.game, rules(), depth=1).to_json()
    assert (record["start"], record["score"], record["winner"]) == ("МАСКА", None, None)
    first, _, last = record["played"]
    assert (first["word"], first["player"], first["best"], first["loss"]) == (None,) * 4
    assert "ЛАСКА" in first["candidates"]
    assert (last["cell"], last["player"], last["loss"]) == ([3, 2], 0, None)
    assert last["best"]["word"] not in first["candidates"]


@pytest.mark.parametrize(("mine", "me"), [(True, 1), (False, 0)])
def test_review_knows_which_player_is_the_user(mine, me):
    table = Table(picture("...../...../МАСКА/.К.../.....", "КАСКА"))
    assert review(table.game, rules(), depth=1).me is None
    table.then(TurnClaimed(mine), Passed(), Passed())
    reviewed = review(table.game, rules(), depth=1)
    assert (reviewed.me, reviewed.to_json()["winner"]) == (me, 0)
