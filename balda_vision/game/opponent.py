"""The engine as an opponent to practise against, at four levels."""

from collections.abc import Collection
from itertools import compress, count, islice
from math import inf
from random import Random
from typing import NamedTuple

from dictionaries import load_dictionary
from solver.alphabet import YO
from solver.board import Board
from solver.errors import InputError
from solver.lexicon.dictionary import Dictionary, Tier, Vocabulary
from solver.move import Move
from solver.search.analysis import analyse
from solver.search.root import Root

LEVELS = (1, 2, 3, 4)

_PLAIN_LENGTH = 2  # Nobody overlooks a word this short.
_START_WORDS = 300  # A random start word is one of so many commonest words of its length.


class _Skill(NamedTuple):
    """A player who does not look ahead, but plays the longest word that they know and notice."""

    vocabulary: int  # They know so many of the commonest words.
    attention: float  # Each letter beyond `_PLAIN_LENGTH` multiplies the chance of noticing a word.


_SKILLS = {1: _Skill(1_500, 0.25), 2: _Skill(5_500, 0.58), 3: _Skill(14_000, 0.87)}


def choose_move(
    board: Board,
    dictionary: Dictionary,
    level: int,
    *,
    used: Collection[str] = (),
    suspects: Collection[str] | None = None,
    words: Vocabulary = Vocabulary.STANDARD,
    diagonal: bool = False,
    seed: int = 0,
) -> Move | None:
    """The opponent's move, or None if it finds no word. The top level plays the hint's headline.

    The other arguments are those of `analyse`. With the same arguments the move is the same.
    """
    if level not in LEVELS:
        raise InputError("The level must be from 1 to 4, but it is {level}.", level=level)
    if level not in _SKILLS:
        hint = analyse(
            board, dictionary, used=used, suspects=suspects, words=words, diagonal=diagonal, top=1
        )
        return next(iter(hint.moves), None)
    skill, random = _SKILLS[level], Random(f"{seed} {board}")
    root = Root.of(board, dictionary, words.rarest, diagonal, used, suspects)
    sure = [each for each in root.candidates if not (each.maybe_played or each.e_for_yo)]
    if not sure:
        return None
    lengths = {each.word: each.length for each in sure}
    rarity = {word: _rarity(root.word(word)) for word in lengths}
    noticed = [
        word
        for word, length in lengths.items()
        if rarity[word] < skill.vocabulary
        and random.random() < skill.attention ** (length - _PLAIN_LENGTH)
    ]
    # A player who sees nothing at first keeps looking, and finds the commonest word.
    noticed = noticed or [min(rarity, key=rarity.__getitem__)]
    word = random.choice([word for word in noticed if lengths[word] == lengths[noticed[0]]])
    return root.move(random.choice([each for each in sure if each.word == word]))


def random_start_word(dictionary: Dictionary, length: int, seed: int | None = None) -> str:
    """A common word of this length. It has no Ё in any spelling, so that it suits every app."""
    built_in = load_dictionary(yo=True)
    playable = dictionary.playable(Tier.RARE, Tier.RARE)
    own = map(dictionary.word, compress(count(), playable))
    for source in (built_in, own):  # A user's list may share no word with ours.
        fitting = (
            word
            for word in source
            if len(word) == length and YO not in dictionary.spelling(word)
            if (number := dictionary.number(word)) is not None and playable[number]
        )
        if words := list(islice(fitting, _START_WORDS)):
            return Random(seed).choice(words)
    raise InputError(
        "The word list has no word of {length} {length:letter|letters}. Type a start word.",
        length=length,
    )


def _rarity(word: str) -> float:
    """The word's place in the built-in dictionary, which unlike a user's list is by frequency."""
    number = load_dictionary().number(word)
    return inf if number is None else number
