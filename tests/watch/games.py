"""Games for the tests: a short fixed one, random ones, and pictures that need no real reader."""

from random import Random

import numpy as np
from PIL import Image

from balda_vision.errors import NoBoardError
from balda_vision.picture import load_picture
from balda_vision.reading import Reading
from balda_vision.sources.shot import Shot
from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board
from solver.search.analysis import analyse
from tests.picture.pictures import encode

OPENING = Board.parse("...../...../МАСКА/...../.....")
AFTER_KASKA = Board.parse("...../...../МАСКА/.К.../.....")
AFTER_FAKS = Board.parse("...../.Ф.../МАСКА/.КС../.....")
TYPED = Board.parse("...../.Л.../МАСКА/.К.../.....")
OTHER_GAME = Board.parse("...../...../БАЛДА/...../.....")

_SYMBOLS = EMPTY + ALPHABET
_CORNERS = ((0.0, 0.0), (5.0, 0.0), (5.0, 5.0), (0.0, 5.0))


def reading(board, *used, doubtful=()):
    return Reading(board, _CORNERS, tuple(doubtful), used)


def random_game(dictionary, seed, length, opening=OPENING):
    """Return the boards from the opening on, and the word of each move."""
    random, boards, words = Random(seed), [opening], []
    for _ in range(length):
        move = random.choice(analyse(boards[-1], dictionary, used=words, depth=1, top=0).moves)
        boards.append(boards[-1].with_letter(move.cell, move.letter))
        words.append(move.word)
    return boards, words


def sketch(board, clock=0, size=(16, 16)):
    """A PNG with a pixel for each cell of a 5×5 board, or with no board, and one for a clock."""
    pixels = np.full(size, 255, np.uint8)
    if board:
        pixels[:5, :5] = [[_SYMBOLS.index(letter) for letter in row] for row in board.rows]
    pixels[-1, -1] = clock % 256
    return encode(Image.fromarray(pixels))


def shot_of(board, clock=0, size=(16, 16), **details):
    data = sketch(board, clock, size)
    return Shot(data, load_picture(data), **details)


def read_sketch(picture):
    cells = picture.pixels[:5, :5, 0]
    if cells.max() >= len(_SYMBOLS):
        raise NoBoardError("no board")
    return reading(Board(tuple("".join(_SYMBOLS[value] for value in row) for row in cells)))
