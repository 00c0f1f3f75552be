"""From a picture or a board to advice: the functions that every front end calls."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from balda_vision.i18n import Language, translate
from balda_vision.reading import BoardWarning, Doubt, Reading, Reason, WarningCode
from balda_vision.settings import DEFAULT_TOP, Settings
from dictionaries import load_dictionary, saved_words
from solver.alphabet import fold_yo
from solver.board import Board
from solver.errors import Message
from solver.lexicon.dictionary import Dictionary
from solver.move import Analysis, Move
from solver.rules import choose_start, detect_yo, filled_cells, trace
from solver.search.analysis import SearchInterrupted, analyse

if TYPE_CHECKING:
    from balda_vision.picture import Picture

SCHEMA = 1
FALLBACKS = 2

Json = dict[str, object]


@dataclass(frozen=True)
class Advice:
    """A board and what to play on it.

    `reading` is None for a typed board. It has `typed_warnings` instead of the reading's own.
    `notes` are remarks for the user, and `banner` is the first line of the hint's caption.
    """

    board: Board
    analysis: Analysis
    top: int = DEFAULT_TOP
    reading: Reading | None = None
    notes: tuple[Message, ...] = ()
    banner: Message | None = None
    typed_warnings: tuple[BoardWarning, ...] = ()

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves to show, best first. The analysis may hold more, to draw fallbacks from."""
        return tuple(self.analysis.moves[: self.top or None])

    @property
    def best(self) -> Move | None:
        """The headline move; None when there is no move."""
        return next(iter(self.analysis.moves), None)

    @property
    def bolder(self) -> tuple[Move, ...]:
        """Rarer words to try before the headline, best first."""
        return self.analysis.bolder

    @property
    def yo(self) -> bool | None:
        """Whether Ё is a letter of its own in this game; None if nothing has shown that yet."""
        return self.analysis.yo

    @property
    def warnings(self) -> tuple[BoardWarning, ...]:
        """What may be wrong with the board as a whole."""
        return self.reading.warnings if self.reading else self.typed_warnings

    @property
    def doubtful(self) -> tuple[Doubt, ...]:
        """The cells that the reader is unsure of."""
        return self.reading.doubtful if self.reading else ()

    def doubts_under(self, move: Move) -> tuple[Doubt, ...]:
        """The doubtful cells that `move` relies on."""
        return tuple(doubt for doubt in self.doubtful if doubt.cell in move.path)

    @property
    def tries(self) -> tuple[Move, ...]:
        """What to try until the app accepts a word: the bolder moves, the headline, two fallbacks.

        Every front end shows this one list.
        """
        return _in_order_of_trying(self.analysis)[: len(self.bolder) + 1 + FALLBACKS]

    def fallbacks(self, move: Move) -> tuple[Move, ...]:
        """What to try if the app refuses `move`, in order."""
        others = tuple(each for each in self.tries if each.word != move.word)
        return others[self.tries.index(move) :] if move in self.tries else others

    def to_json(
        self, source: str | None = None, image: str | None = None, language: Language = Language.EN
    ) -> Json:
        """The object that `--json` prints. `image` is where the hint picture went, if anywhere."""
        record: Json = {"schema": SCHEMA, "source": source}
        if self.reading:
            record["image"] = image
        record["board"] = list(self.board.rows)
        if self.reading:
            record["corners"] = [[round(x), round(y)] for x, y in self.reading.corners]
            record["doubtful"] = [doubt_json(doubt) for doubt in self.doubtful]
            record["shown_score"] = self.reading.shown_score and list(self.reading.shown_score)
        record["warnings"] = [warning_json(warning, language) for warning in self.warnings]
        if self.yo is not None:
            record["yo"] = self.yo
        record["used"] = list(self.analysis.used)
        record["moves"] = [move_json(move) for move in self.moves]
        if self.analysis.depth > 1 or self.analysis.exact:
            record |= {"depth": self.analysis.depth, "exact": self.analysis.exact}
            record["bolder"] = [move_json(move) for move in self.bolder]
        if self.analysis.if_unplayed:
            record["if_unplayed"] = move_json(self.analysis.if_unplayed)
        if self.analysis.safe and self.best and self.doubts_under(self.best):
            record["safe"] = move_json(self.analysis.safe)
        return record


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during the look-ahead, with the advice as far as it had come."""

    def __init__(self, advice: Advice) -> None:
        super().__init__()
        self.advice = advice


def move_json(move: Move) -> Json:
    """A move as JSON; `margin` and `reply` only where the look-ahead ranked it."""
    record: Json = {
        "word": move.word,
        "letter": move.letter,
        "cell": list(move.cell),
        "score": move.score,
        "tier": move.tier.value,
        "path": [list(cell) for cell in move.path],
        "maybe_played": move.maybe_played,
    }
    if move.e_for_yo:
        record["e_for_yo"] = True
    if move.margin is not None:
        record |= {"margin": move.margin, "reply": move.reply}
    return record


def doubt_json(doubt: Doubt) -> Json:
    """A doubtful cell as JSON."""
    return {
        "cell": list(doubt.cell),
        "read": doubt.read,
        "alternatives": list(doubt.alternatives),
        "reason": doubt.reason.value,
    }


def warning_json(warning: BoardWarning, language: Language = Language.EN) -> Json:
    """A warning as JSON. Its text follows the language, and its code does not."""
    return {"code": warning.code.value, "text": translate(warning.message, language)}


def dictionary_for(settings: Settings) -> Dictionary:
    """The chosen word list with the user's saved words, as they are on disk now, applied."""
    saved = settings.saved or saved_words.load()
    return load_dictionary(
        settings.dictionary or saved.word_list, yo=settings.yo, progress=settings.progress
    ).amended(add=saved.added + settings.add, ban=saved.banned + settings.ban)


def advise_picture(picture: "Picture", settings: Settings) -> Advice:
    """Read the board in `picture` and advise on it."""
    dictionary = dictionary_for(settings)
    reading = read(picture, settings, dictionary)
    return advise_board(reading.board, settings, reading, dictionary=dictionary)


def read(picture: "Picture", settings: Settings, dictionary: Dictionary) -> Reading:
    """What `picture` shows, read as `settings` ask."""
    from balda_vision.vision.pipeline import read_picture  # Typed boards need no OpenCV.

    return read_picture(picture, dictionary, settings)


def advise_board(
    board: Board,
    settings: Settings,
    reading: Reading | None = None,
    suspects: Collection[str] | None = None,
    *,
    refused: Collection[str] = (),
    dictionary: Dictionary | None = None,
) -> Advice:
    """Advise on `board`. The caller has already applied the user's corrections to it.

    The words of `settings.used` and `reading.used` count as played. When `suspects` is given,
    just those words are "maybe played". `dictionary` defaults to `dictionary_for(settings)`.
    `refused` are the words that the app has refused in this very position. They are banned, and
    the other `tries` stay in the order that the player was given.
    """
    dictionary = dictionary_for(settings) if dictionary is None else dictionary
    used = (*settings.used, *(reading.used if reading else ()))
    doubts = reading.doubtful if reading else ()
    played_board = board.without(each.cell for each in doubts if each.reason is Reason.UNCONFIRMED)
    dictionary = dictionary.with_yo(detect_yo(board, used, dictionary))
    board = board.spelled(dictionary.yo)
    notes = (*(reading.notes if reading else ()), *_untraceable(board, settings))
    warnings = () if reading else typed_warnings(board, dictionary, settings.diagonal)
    advice = Advice(board, Analysis(()), settings.top, reading, notes, typed_warnings=warnings)

    def analysis_with(banned: frozenset[str]) -> Analysis:
        return analyse(
            played_board,
            replace(dictionary, banned=banned),
            used=used,
            suspects=suspects,
            words=settings.words,
            diagonal=settings.diagonal,
            depth=settings.depth,
            think=settings.think,
            top=settings.top and max(settings.top, DEFAULT_TOP),
            avoid=[doubt.cell for doubt in doubts],
        )

    try:
        analysis = analysis_with(dictionary.banned.union(refused))
    except SearchInterrupted as interrupt:
        raise Interrupted(replace(advice, analysis=interrupt.analysis)) from None
    if spellings := set(map(fold_yo, refused)):
        earlier_bans = frozenset(
            each for each in dictionary.banned if fold_yo(each) not in spellings
        )
        analysis = _in_promised_order(analysis, analysis_with(earlier_bans), spellings)
    return replace(advice, analysis=analysis)


def _in_order_of_trying(analysis: Analysis) -> tuple[Move, ...]:
    """Each word once: the bolder moves, then the rest, with those that may be illegal last."""
    by_word: dict[str, Move] = {}
    for move in (*analysis.bolder, *sorted(analysis.moves, key=lambda move: move.doubt)):
        by_word.setdefault(fold_yo(move.word), move)
    return tuple(by_word.values())


def _in_promised_order(now: Analysis, before: Analysis, refused: Collection[str]) -> Analysis:
    """The analysis `now`, with the moves that were offered `before` the refusals in their order.

    A refusal changes what we expect of the app, and so the margins. But the player has been told
    what to try next, and may already be entering it.
    """
    current = {(move.word, move.cell): move for move in (*now.moves, *now.bolder)}

    def remaining(moves: Iterable[Move]) -> tuple[Move, ...]:
        return tuple(
            current.get((move.word, move.cell)) or replace(move, margin=None, reply=None)
            for move in moves
            if fold_yo(move.word) not in refused
        )

    tries = _in_order_of_trying(before)
    if not (moves := remaining(dict.fromkeys((*tries[len(before.bolder) :], *before.moves)))):
        return now
    return replace(now, moves=moves, bolder=remaining(before.bolder), longest=None)


def typed_warnings(
    board: Board, dictionary: Dictionary, diagonal: bool
) -> tuple[BoardWarning, ...]:
    """The warnings about a board that was typed, or read from a text file."""
    if not filled_cells(board) or choose_start(board, dictionary, diagonal):
        return ()
    message = Message(
        "Neither the middle row nor the middle column is a word that we know. Check the board for "
        "a typo. If it came from a file, its encoding may be wrong: save it in UTF-8."
    )
    return (BoardWarning(WarningCode.NO_START_WORD, message),)


def _untraceable(board: Board, settings: Settings) -> tuple[Message, ...]:
    """A played word always lies on the board, so one that does not means a typo or a misread."""
    board = board.spelled(yo=False)
    missing = [word for word in settings.used if not trace(board, fold_yo(word), settings.diagonal)]
    if not missing:
        return ()
    return (
        Message(
            "Given as played but not on the board: {words}. Check the spelling and the board.",
            words=", ".join(missing),
        ),
    )
