"""Given moves, weighed against each other."""

from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from solver.search.weigh import weigh
from tests.solver import oracle
from tests.solver.oracle import dictionary_of, randoms


@given(randoms, st.integers(1, 4))
@settings(max_examples=25)
def test_margins_are_those_of_minimax_even_for_a_word_that_the_dictionary_lacks(random, depth):
    words = oracle.random_words(random, 8)
    board = oracle.random_board(random, 4, 5)
    legal = sorted(oracle.legal_moves(board.rows, words[:2]))[:3]
    moves = [SimpleNamespace(word=word, cell=cell, letter=letter) for word, cell, letter in legal]
    known = [word for word in words[1:] if len(word) != board.size]  # So none is a start word.
    weighed = weigh(board, dictionary_of(known), moves, suspects=(), depth=depth)
    for move, (margin, reply) in zip(legal, weighed, strict=True):
        assert margin == oracle.Minimax(known).margin(board.rows, set(), move, depth)
        replies = oracle.legal_moves(oracle.after(board.rows, *move[1:]), set(known) - {move[0]})
        assert (reply and (reply.word, reply.cell, reply.letter)) in (replies or {None})
