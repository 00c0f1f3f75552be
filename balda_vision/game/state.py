"""A game as the evidence about it: what was seen, and what the user said. It holds no guess."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from balda_vision.reading import Doubt
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.errors import InputError
from solver.lexicon.dictionary import Dictionary
from solver.rules import filled_cells, middle_lines

Cells = frozenset[Cell]

MOST_WORDS = 200
"""In any one collection of a game. The largest board has room for 72 moves."""


@dataclass(frozen=True)
class Rules:
    """Which words there are, and whether their paths may step diagonally."""

    dictionary: Dictionary
    diagonal: bool = False


class MoveError(InputError):
    """A letter or a word that the rules forbid. `cell` is where to say so, if anywhere."""

    def __init__(self, template: str, /, *, cell: Cell | None = None, **values: object) -> None:
        super().__init__(template, **values)
        self.cell = cell


@dataclass(frozen=True)
class Step:
    """What happened between two looks at the game: letters in an unknown order, or a pass.

    `words` came to be known at its end, so each belongs to it or to an earlier step.
    `hidden` cells may have held a letter by then. An `assumed` step is in no picture yet.
    """

    cells: Cells = frozenset()
    words: frozenset[str] = frozenset()
    hidden: Cells = frozenset()
    assumed: bool = False


class Fix(NamedTuple):
    """The user's word that a cell which pictures show as `read` holds `letter`."""

    read: str
    letter: str


@dataclass(frozen=True)
class Game:
    """One game as followed so far.

    Attributes:
        steps: The first holds all the letters of the first look. A later one with none is a pass.
        start: The cells of the start word; none while the board does not show it.
        shown: The last picture's board, as it was read.
        named: The words that the user gave for letters.
        marked: Those of the steps' words that the user gave, and no picture.
        dismissed: Words that the user says were not played.
        lists: The last picture's lists of words, each in the order shown.
        columns: For each word seen in one of two lists, which of the two.
        my_ply: A moment at which it is the user's turn, counted in moves and passes.
        turn_assumed: `my_ply` only rests on the user's having asked for a hint then.
        credits: Letters and words that the user said were theirs, or were not.
        previous: The game before, in case this one is only a menu that passes for a board.
    """

    board: Board
    steps: tuple[Step, ...]
    start: tuple[Cell, ...] = ()
    doubtful: tuple[Doubt, ...] = ()
    shown: Board | None = None
    fixes: Mapping[Cell, Fix] = field(default_factory=dict)
    named: Mapping[Cell, str] = field(default_factory=dict)
    marked: frozenset[str] = frozenset()
    dismissed: frozenset[str] = frozenset()
    lists: tuple[tuple[str, ...], ...] = ()
    columns: Mapping[str, int] = field(default_factory=dict)
    my_ply: int | None = None
    turn_assumed: bool = False
    credits: Mapping[Cell | str, bool] = field(default_factory=dict)
    previous: "Game | None" = None

    @property
    def start_word(self) -> str | None:
        """The word that the game began with."""
        return "".join(self.board[cell] for cell in self.start) or None

    @property
    def doubted(self) -> Cells:
        """The cells in doubt."""
        return frozenset(doubt.cell for doubt in self.doubtful)

    @property
    def assumed(self) -> Cells:
        """The letters that the user entered and that no picture has shown."""
        return frozenset(cell for step in self.steps if step.assumed for cell in step.cells)

    @property
    def words(self) -> frozenset[str]:
        """The words that pictures listed or the user marked."""
        return frozenset(word for step in self.steps for word in step.words)

    @property
    def trailing_passes(self) -> int:
        """The number of passes since the last letter."""
        last = max((index for index, step in enumerate(self.steps) if step.cells), default=0)
        return len(self.steps) - 1 - last

    def plies(self, steps: int | None = None) -> int:
        """The number of moves and passes in the first so many steps; by default in all."""
        first, *later = self.steps[:steps]
        opening = max(0, len(first.cells) - self.board.size)
        return opening + sum(len(step.cells) or 1 for step in later)

    def step_of(self, cell: Cell) -> int:
        """The number of the step that brought the letter in `cell`."""
        return next(index for index, step in enumerate(self.steps) if cell in step.cells)

    def with_step(self, index: int, step: Step) -> "Game":
        """This game with one step replaced."""
        steps = list(self.steps)
        steps[index] = step
        return replace(self, steps=tuple(steps))

    def with_words(self, words: frozenset[str]) -> "Game":
        """This game with `words` known to be played by now."""
        last = self.steps[-1]
        return self.with_step(-1, replace(last, words=last.words | (words - self.words)))

    def with_start(self, dictionary: Dictionary) -> "Game":
        """This game with its start word found, if the first look shows one. It never moves."""
        first = self.steps[0]
        if self.start and first.cells.issuperset(self.start):
            return self

        def spelt(line: list[Cell]) -> str:
            return "".join(self.board[cell] for cell in line)

        size = self.board.size
        rows = [[(row, column) for column in range(size)] for row in range(size)]
        columns = [[(row, column) for row in range(size)] for column in range(size)]
        lines = rows + columns if len(first.cells) == size else middle_lines(size)
        full = [line for line in lines if first.cells.issuperset(line)]
        full.sort(key=lambda line: (spelt(line) not in dictionary, spelt(line) in first.words))
        return replace(self, start=tuple(full[0]) if full else ())

    def without(self, cells: Cells) -> "Game":
        """This game without these letters, and without all that was said of them."""
        board = self.board
        for cell in cells:
            board = board.with_letter(cell, EMPTY)
        steps: list[Step] = []
        for step in self.steps:
            if not steps or not step.cells or step.cells - cells:
                steps.append(replace(step, cells=step.cells - cells))
        return replace(
            self,
            board=board,
            steps=tuple(steps),
            doubtful=tuple(doubt for doubt in self.doubtful if doubt.cell not in cells),
            named={cell: word for cell, word in self.named.items() if cell not in cells},
            credits={move: mine for move, mine in self.credits.items() if move not in cells},
        )


def begin(board: Board, words: frozenset[str], dictionary: Dictionary) -> Game:
    """A game first seen at this point, with these words played."""
    return Game(board, (Step(filled_cells(board), words),)).with_start(dictionary)
