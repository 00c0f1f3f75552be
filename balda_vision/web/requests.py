"""The JSON that the routes take, as records for `parsing.parse`, and what each one means."""

from dataclasses import dataclass, replace
from typing import Any

from balda_vision.parsing import BoardCell, Letter, Word, bad_field, converter
from balda_vision.reading import BoardWarning, Corners, Doubt, Reading, Reason, WarningCode
from balda_vision.settings import Correction, Settings
from dictionaries.saved_words import SavedWords
from solver.alphabet import fold_yo
from solver.board import Board, parse_position
from solver.errors import Message
from solver.lexicon.dictionary import Vocabulary

WHOLE_PICTURE: Corners = ((0, 0), (1, 0), (1, 1), (0, 1))
_LEAST_AREA = 1e-4  # As a share of the picture. A smaller board has no pixels to draw on.
_LONGEST_WARNING = 400  # In characters. A warning is drawn in the hint's caption.


@dataclass(frozen=True)
class CorrectionJson:
    cell: BoardCell
    letter: Letter


@dataclass(frozen=True)
class RulesJson:
    """What any request may say of the rules. None leaves a rule as the server has it."""

    diagonal: bool | None = None
    words: Vocabulary | None = None
    size: int | None = None
    yo: bool | None = None
    corrections: tuple[CorrectionJson, ...] = ()
    known: tuple[str, ...] | None = None
    added: tuple[Word, ...] = ()
    refused: tuple[Word, ...] = ()

    def settings(self, defaults: Settings) -> Settings:
        """`defaults` with these rules. The sender's words count only if the host's do not."""
        rules = {name: getattr(self, name) for name in ("diagonal", "words", "size", "yo")}
        chosen = replace(defaults, **{k: v for k, v in rules.items() if v is not None})
        corrections = (Correction(c.cell, fold_yo(c.letter, chosen.yo)) for c in self.corrections)
        known = Board(self.known).spelled(chosen.yo) if self.known else None
        saved = defaults.saved and SavedWords(self.added, self.refused)
        return replace(chosen, corrections=tuple(corrections), known=known, saved=saved)


@dataclass(frozen=True)
class DoubtJson:
    cell: BoardCell
    alternatives: tuple[Letter, ...]
    reason: Reason = Reason.UNCLEAR


@dataclass(frozen=True)
class WarningJson:
    code: WarningCode
    text: str


@dataclass(frozen=True)
class ReadingJson:
    """What `/api/read` gives, or any part of it. The corners are shares of the picture's sides."""

    board: str | list[str] = ""
    corners: Corners = WHOLE_PICTURE
    doubtful: tuple[DoubtJson, ...] = ()
    used: tuple[Word, ...] = ()
    warnings: tuple[WarningJson, ...] = ()
    lists: tuple[tuple[Word, ...], ...] = ()
    names: tuple[str, ...] = ()
    shown_score: tuple[int, int] | None = None

    def reading(self, yo: bool | None) -> Reading:
        """The reading, with Е for Ё if `yo` is False. Raises an error if its parts disagree."""

        def spelt(words: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(fold_yo(word, yo) for word in words)

        text = self.board if isinstance(self.board, str) else "/".join(self.board)
        position = parse_position(text, yo=yo)
        board, doubts = position.board, {doubt.cell: doubt for doubt in self.doubtful}
        warnings = {warning.code: warning.text[:_LONGEST_WARNING] for warning in self.warnings}
        for field, is_sound in {
            "corners": _frames_a_board(self.corners),
            "doubtful": all(max(cell) < board.size for cell in doubts),
            "names": len(self.names) in (0, len(self.lists)),
            "shown_score": all(0 <= score < 10_000 for score in self.shown_score or ()),
        }.items():
            if not is_sound:
                raise bad_field(field)
        return Reading(
            board,
            self.corners,
            tuple(Doubt(c, board[c], spelt(d.alternatives), d.reason) for c, d in doubts.items()),
            position.used + spelt(self.used),
            warnings=tuple(BoardWarning(c, Message("{text}", text=t)) for c, t in warnings.items()),
            lists=tuple(map(spelt, self.lists)),
            names=self.names,
            shown_score=self.shown_score,
        )


@dataclass(frozen=True)
class MoveJson:
    word: Word
    cell: BoardCell


@dataclass(frozen=True)
class PositionJson(ReadingJson):
    """What `/api/advice` and `/api/hint` take."""

    suspects: tuple[Word, ...] | None = None
    through: BoardCell | None = None
    move: MoveJson | None = None


def _frames_a_board(corners: Corners) -> bool:
    """Whether the corners are a view of a square: convex, and on the picture or close to it."""
    ring = [complex(*point) for point in corners]
    turns = [
        ((ring[i - 1] - ring[i - 2]).conjugate() * (ring[i] - ring[i - 1])).imag for i in range(4)
    ]
    is_near = all(-1 <= share <= 2 for point in corners for share in point)
    return is_near and (min(turns) >= _LEAST_AREA or max(turns) <= -_LEAST_AREA)


def _text_or_rows(value: Any, _: object) -> object:
    return converter.structure(value, list[str] if isinstance(value, list) else str)


converter.register_structure_hook(str | list[str], _text_or_rows)
