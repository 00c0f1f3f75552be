"""Puts the stages in order: picture → grid → letters → checks → played words → reading."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from balda_vision import background
from balda_vision.errors import NoBoardError, ToolError
from balda_vision.picture import Picture
from balda_vision.reading import BoardWarning, Reading
from balda_vision.settings import Ocr, Settings
from balda_vision.vision import played
from balda_vision.vision.checks.doubt import SURE, decide
from balda_vision.vision.checks.own_marks import without_own_letter
from balda_vision.vision.checks.refusal import require_board, require_legible
from balda_vision.vision.checks.warnings import Framing, choose_board, framing_of, letter_warnings
from balda_vision.vision.debug import DebugFolder
from balda_vision.vision.ending import read_ending
from balda_vision.vision.geometry import Floats, as_corners
from balda_vision.vision.grid.search import find_boards
from balda_vision.vision.letters.cells import Cells, Mask
from balda_vision.vision.letters.fusion import PRINT, agreement, fuse, reliability, tesseract_alone
from balda_vision.vision.letters.legality import rescore_by_legality
from balda_vision.vision.letters.ocr_sheet import Guess, build_ocr_sheet, read_ocr_sheet
from balda_vision.vision.letters.side_words import SideWords, read_side_words
from balda_vision.vision.patches import Canvas
from solver.board import Board
from solver.errors import Message, Remedy
from solver.lexicon.dictionary import Dictionary
from solver.rules import choose_start, words_on_board

PendingScan = Callable[[], played.Scan]  # waits for the text beside the board

# In words that Tesseract finds beside a handwritten board, of which far more are false.
# It still wins where the "hand" is an odd font and the lists are printed.
_HANDWRITTEN_WORTH = 2


@dataclass(frozen=True)
class Evidence:
    """What was seen of a board: its cells, the warnings about its place, and Tesseract's guesses.

    `failure` is why Tesseract took no part.
    """

    cells: Cells
    warnings: tuple[BoardWarning, ...] = ()
    framing: Framing = Framing.PLAIN
    guesses: Mapping[int, Guess] = field(default_factory=dict)
    failure: Message | None = None

    @property
    def is_print(self) -> bool:
        return agreement(self.cells, self.guesses) >= PRINT

    @property
    def is_handwriting(self) -> bool:
        """Without Tesseract the letters are known to be neither."""
        return bool(self.guesses) and not self.is_print


@dataclass(frozen=True)
class Pipeline:
    """The stages, with the choices that hold for all of them."""

    dictionary: Dictionary
    settings: Settings = field(default_factory=Settings)

    @cached_property
    def debug(self) -> DebugFolder | None:
        return DebugFolder(self.settings.debug) if self.settings.debug else None

    def read(self, picture: Picture) -> Reading:
        """Take a picture through all the stages."""
        canvas = Canvas(picture.pixels)
        evidence = self.find_cells(canvas)
        scan = self.start_scan(picture, evidence.cells)
        evidence = self.ask_tesseract(canvas, evidence, evidence.cells.written)
        return self.conclude(picture, canvas, evidence, scan)

    def find_cells(self, canvas: Canvas) -> Evidence:
        """Find the board in play, and read it with the networks."""
        boards = find_boards(canvas, self.dictionary, self.settings.size)
        board, warnings = choose_board(canvas, boards) if boards else (None, ())
        if self.debug:
            self.debug.draw_search(canvas, board)
        try:
            board = require_board(board)
        except NoBoardError as error:
            if self.settings.size is None:
                raise
            raise NoBoardError(
                "{why}\nOnly {size}×{size} boards were looked for. {remedy}",
                code=error.code,
                why=error.message,
                size=self.settings.size,
                remedy=Remedy("Try without --size."),
            ) from None
        return Evidence(without_own_letter(canvas, board.cells), warnings, framing_of(board))

    def start_scan(self, picture: Picture, cells: Cells, earlier: played.Scan = ()) -> PendingScan:
        """Begin to read the text beside the board, but for the lines of an `earlier` scan."""
        if not self.settings.read_used:
            return tuple
        corners = cells.lattice.corners(cells.size)
        letters = int((cells.written | (cells.covered > 0.5)).sum())
        return background.start(lambda: _scan(picture, corners, cells.size, letters, earlier))

    def ask_tesseract(self, canvas: Canvas, evidence: Evidence, chosen: Mask) -> Evidence:
        """Add Tesseract's reading of the `chosen` cells."""
        if self.settings.ocr is Ocr.BUILTIN or not chosen.any():
            return evidence
        sheet = build_ocr_sheet(canvas, evidence.cells, np.flatnonzero(chosen))
        if self.debug:
            self.debug.draw_ocr_sheet(sheet)
        try:
            return replace(evidence, guesses={**evidence.guesses, **read_ocr_sheet(sheet)})
        except ToolError as error:
            if self.settings.ocr is Ocr.TESSERACT:
                raise
            return replace(evidence, failure=error.message)

    def conclude(
        self, picture: Picture, canvas: Canvas, evidence: Evidence, scan: PendingScan
    ) -> Reading:
        """Weigh the evidence, let the game settle what is unclear, and make the corrections."""
        cells, by_hand = evidence.cells, SideWords()
        if self.settings.ocr is Ocr.TESSERACT:
            seen = settled = tesseract_alone(cells, evidence.guesses)
        else:
            seen = fuse(cells, evidence.guesses)
            by_hand = _handwriting_beside(canvas, evidence)
            settled = self._weigh_by_game(seen, evidence, by_hand, scan())
        if self.debug:
            self.debug.write_scores(cells, evidence.guesses, settled)
        board, doubts = decide(
            cells, seen, settled, self.settings.corrections, diagonal=self.settings.diagonal
        )
        if self.settings.ocr is not Ocr.TESSERACT:
            require_legible(board, doubts)
        warnings = evidence.warnings + letter_warnings(
            board, doubts, cells, evidence.framing, diagonal=self.settings.diagonal
        )
        notes = self._notes(evidence.failure)
        corners = as_corners(cells.lattice.corners(cells.size) * picture.scale)
        bare = Reading(board, corners, doubts, notes=notes, warnings=warnings)
        reading = played.with_screen_text(bare, scan(), self.dictionary, self.settings)
        written = self._handwritten_words(board, evidence, by_hand)
        if written and _HANDWRITTEN_WORTH * len(written) >= len(reading.used):
            return replace(bare, used=written)
        return reading

    def _weigh_by_game(
        self, seen: Floats, evidence: Evidence, by_hand: SideWords, scan: played.Scan
    ) -> Floats:
        """The cells' log odds, weighed by the rules and by the words beside the board.

        A word that Tesseract reads clearly counts as legal even if the dictionary lacks it.
        """
        trusted = scan if reliability(evidence.cells, evidence.guesses) else ()
        printed = SideWords.printed(played.seen_words(trusted, self.dictionary.yo))
        side_words = SideWords([*by_hand.words, *printed.words])
        clear = played.seen_words(trusted, self.dictionary.yo, only_clear=True)
        dictionary = self.dictionary.amended(add=(w for w in clear if w not in self.dictionary))
        return rescore_by_legality(seen, dictionary, side_words, diagonal=self.settings.diagonal)

    def _handwritten_words(
        self, board: Board, evidence: Evidence, side_words: SideWords
    ) -> tuple[str, ...]:
        """The played words in a list that Tesseract would misread. One word alone is no list."""
        if not (self.settings.read_used and evidence.is_handwriting):
            return ()
        words = words_on_board(board, self.dictionary, self.settings.diagonal)
        start = choose_start(board, self.dictionary, self.settings.diagonal)
        found = side_words.surely_written(words - {start.word if start else None})
        return found if len(found) > 1 else ()

    def _notes(self, failure: Message | None) -> tuple[Message, ...]:
        if failure is None:
            return ()
        if not self.settings.read_used:
            return (Message("The built-in reader read alone. {why}", why=failure),)
        return (
            Message(
                "The built-in reader read alone, and it cannot read played words. {why}",
                why=failure,
            ),
        )


def read_picture(picture: Picture, dictionary: Dictionary, settings: Settings) -> Reading:
    """Read the board in `picture`. Raises NoBoardError, or ToolError under `Ocr.TESSERACT`."""
    try:
        plain = Pipeline(dictionary, settings).read(picture)
    except NoBoardError:
        if ended := read_ending(picture, None, dictionary, settings):
            return ended
        raise
    return read_ending(picture, plain, dictionary, settings) or plain


def _handwriting_beside(canvas: Canvas, evidence: Evidence) -> SideWords:
    """The words beside a board that may be handwritten, as the letter reader sees them."""
    is_unclear = evidence.cells.chances.max(axis=1).min() < SURE
    if evidence.is_handwriting or (is_unclear and not evidence.is_print):
        return read_side_words(canvas, evidence.cells)
    return SideWords()  # not worth as long again as it took to find the board


def _scan(
    picture: Picture, corners: Floats, size: int, letters: int, earlier: played.Scan = ()
) -> played.Scan:
    try:
        return played.scan_text(picture.pixels, corners, size, letters, earlier)
    except ToolError:  # The lists are a help, and the board can do without them.
        return ()
