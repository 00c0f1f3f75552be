"""What a game's earlier frames and its player add to the picture on the screen. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from balda_vision.game.changes import (
    Cells,
    Change,
    classify,
    continues,
    restricted,
)
from balda_vision.game.suspects import find_suspects
from balda_vision.reading import Doubt, Reading
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary
from solver.rules import filled_cells, trace


class Turn(StrEnum):
    """Whose move it is."""

    MINE = "mine"
    THEIRS = "theirs"


@dataclass(frozen=True)
class Remarks:
    """What the player has said about one game."""

    corrections: Mapping[Cell, str] = field(default_factory=dict)
    played: Mapping[str, Cells] = field(default_factory=dict)
    """Words called played, each with the cells that were filled at the time."""
    my_parity: int | None = None
    """On the player's turns, the number of letters on the board modulo 2."""
    withdrawn: tuple[Board, Cell] | None = None
    """A letter that the app did not accept. It is ignored while the screen shows this board."""


@dataclass(frozen=True)
class Game:
    """One game as followed so far."""

    seen: Reading
    """The last reading, before the player's corrections."""
    stages: tuple[Cells, ...]
    """The cells of `seen` that were filled at each moment; each holds those before it."""
    listed: Mapping[str, Cells] = field(default_factory=dict)
    """Every word that the app has listed, with the cells that were filled when it first did."""
    remarks: Remarks = field(default_factory=Remarks)
    previous: "Game | None" = None
    """The game before this one, in case this one is only a menu that passes for a board."""

    @classmethod
    def begin(cls, reading: Reading) -> "Game":
        """Start following a game, at any point of it."""
        return cls(reading, stages=())._advance(reading)

    def observe(self, reading: Reading) -> tuple["Game", Change]:
        """Return the game after a new reading, and what has happened."""
        steadied = self._steadied(reading)
        change = classify(self.seen, steadied, self.stages)
        if change is Change.COVERED:
            return self, change
        if self.previous and self._returns_to(self.previous, reading.board, change):
            return self.previous._advance(reading), Change.AMENDED
        if change is Change.NEW_GAME:
            return replace(Game.begin(reading), previous=replace(self, previous=None)), change
        return self._advance(steadied), change

    def corrected(self, cell: Cell, letter: str) -> "Game":
        """Return the game with the player's word on what a cell holds."""
        corrections = {**self.remarks.corrections, cell: letter}
        return replace(self, remarks=replace(self.remarks, corrections=corrections))

    def with_played(self, word: str) -> "Game":
        """Return the game with a word that the player knows to be played."""
        played = {**self.remarks.played, word: filled_cells(self.board)}
        return replace(self, remarks=replace(self.remarks, played=played))

    def without_letter(self, cell: Cell) -> "Game":
        """Return the game as it was before this letter, until the board on the screen changes."""
        return replace(self, remarks=replace(self.remarks, withdrawn=(self.seen.board, cell)))

    def with_my_turn(self) -> "Game":
        """Return the game in which it is now the player's turn."""
        remarks = replace(self.remarks, my_parity=len(filled_cells(self.board)) % 2)
        return replace(self, remarks=remarks)

    @property
    def board(self) -> Board:
        """The board with the player's corrections."""
        rows = [list(row) for row in self.seen.board.rows]
        changes = dict(self.remarks.corrections)
        if self.remarks.withdrawn and self.remarks.withdrawn[0] == self.seen.board:
            changes[self.remarks.withdrawn[1]] = EMPTY
        for (row, column), letter in changes.items():
            rows[row][column] = letter
        return Board(tuple("".join(row) for row in rows))

    @property
    def turn(self) -> Turn | None:
        """Whose move it is, if the player has ever said."""
        if self.remarks.my_parity is None:
            return None
        is_mine = len(filled_cells(self.board)) % 2 == self.remarks.my_parity
        return Turn.MINE if is_mine else Turn.THEIRS

    def reading(self, diagonal: bool) -> Reading:
        """Return the last reading, corrected, with all the played words that are known."""
        corrections = self.remarks.corrections
        doubtful = tuple(doubt for doubt in self.seen.doubtful if doubt.cell not in corrections)
        used = tuple(self._known(diagonal))
        return replace(self.seen, board=self.board, doubtful=doubtful, used=used)

    def suspects(self, dictionary: Dictionary, diagonal: bool) -> frozenset[str]:
        """Return the words that may have been played without our knowing."""
        board = self.board
        stages = _stages_up_to(self.stages, filled_cells(board))
        return find_suspects(board, stages, self._known(diagonal), dictionary, diagonal)

    def _known(self, diagonal: bool) -> dict[str, Cells]:
        """Return the words that each account for a letter on the board.

        That leaves out a word whose move was taken back, or that no move can have made.
        """
        board = self.board
        standing = {
            word: cells
            for word, cells in self.listed.items()
            if cells <= self.stages[-1] and trace(board, word, diagonal)
        }
        confirmed = {
            word: cells
            for word, cells in self.remarks.played.items()
            if trace(restricted(board, cells), word, diagonal)
        }
        return {**confirmed, **standing}

    def _advance(self, reading: Reading) -> "Game":
        filled = filled_cells(reading.board)
        listed = dict(self.listed)
        for word in reading.used:
            listed[word] = listed.get(word, filled) & filled
        corrections = {
            cell: letter
            for cell, letter in self.remarks.corrections.items()
            if _still_holds(letter, self.seen.board[cell], reading.board[cell])
        }
        return replace(
            self,
            seen=reading,
            stages=_stages_up_to(self.stages, filled),
            listed=listed,
            remarks=replace(self.remarks, corrections=corrections),
        )

    def _steadied(self, reading: Reading) -> Reading:
        """Letters do not change: where a reading wavers over an old letter, keep the old one."""
        old, board = self.seen.board, reading.board
        if board.size != old.size:
            return reading
        doubts = []
        for doubt in reading.doubtful:
            letter = old[doubt.cell]
            if letter != EMPTY and letter in doubt.alternatives:
                others = (other for other in doubt.alternatives if other != letter)
                doubts.append(Doubt(doubt.cell, letter, (doubt.read, *others)))
                board = board.with_letter(doubt.cell, letter)
            else:
                doubts.append(doubt)
        return replace(reading, board=board, doubtful=tuple(doubts))

    def _returns_to(self, previous: "Game", board: Board, change: Change) -> bool:
        """Whether the board carries on the previous game, and is no single move in this one."""
        is_leap = len(filled_cells(board)) > len(self.stages[-1]) + 1
        return continues(previous.seen.board, board) and (is_leap or change is Change.NEW_GAME)


def _stages_up_to(stages: tuple[Cells, ...], filled: Cells) -> tuple[Cells, ...]:
    """Return the stages that can have led to `filled`, and `filled` itself."""
    return (*(stage for stage in stages if stage < filled), filled)


def _still_holds(correction: str, old: str, new: str) -> bool:
    """A correction lapses when its letter is taken back, or a letter is played in its place."""
    return new == old or EMPTY not in (correction, new)
