"""What the caption says: the word as tiles, its points, where to write, and what else to try."""

from collections.abc import Iterator, Sequence

from balda_vision.advice import Advice
from balda_vision.hint import explanation
from balda_vision.hint.drawing import palette
from balda_vision.hint.drawing.card import Card
from balda_vision.hint.drawing.palette import Colour, Inks
from balda_vision.hint.drawing.strip import CaptionLine, Piece
from balda_vision.i18n import Language, translate
from balda_vision.reading import Reason
from solver.alphabet import EMPTY
from solver.errors import Message
from solver.move import Move

# Sizes, in the design units of `strip`.
_TILE = 104
_SCORE = 84
_TILE_LETTER = 66
_SIGN = 52
_HEADLINE = 46
_INSTRUCTION = 38
_DETAIL = 32

_DOUBTS_NAMED = 6
_MOST_CARDS_IN_A_ROW = 4


def caption_lines(
    advice: Advice, move: Move | None, inks: Inks, language: Language
) -> list[CaptionLine]:
    """The caption for `move`, or for a board with no move."""

    def words(message: Message, colour: Colour = palette.MIST, size: int = _DETAIL) -> list[Piece]:
        return [Piece(word, size, colour) for word in translate(message, language).split()]

    lines = [CaptionLine(words(advice.banner, palette.DOUBT, _HEADLINE))] if advice.banner else []
    sign = Piece("!", _INSTRUCTION, palette.NIGHT, palette.DOUBT, _SIGN)
    lines += [
        CaptionLine([sign, *words(warning.message, palette.DOUBT, _INSTRUCTION)])
        for warning in advice.warnings
    ]
    if move is None:
        lines.append(CaptionLine(words(explanation.no_move(advice), palette.WHITE, _HEADLINE)))
    else:
        where = Message(
            "Write {letter} in row {row}, column {column}",
            letter=move.letter,
            row=move.cell[0] + 1,
            column=move.cell[1] + 1,
        )
        lines += [_headline(move, inks), CaptionLine(words(where, palette.WHITE, _INSTRUCTION))]
        others = list(_alternatives(advice, move))
        if move in advice.bolder:
            lines.append(
                CaptionLine(words(Message("A bolder move: your app may refuse this word.")))
            )
        lines += _cards(
            advice, [(translate(label, language), each) for label, each in others], inks
        )
        shown = [move, *(each for _, each in others)]
        if advice.best in shown and (why := explanation.why_not_longest(advice)):
            lines.append(CaptionLine(words(why)))
        notes = filter(None, (explanation.yo_note(advice, each) for each in shown))
        lines += [CaptionLine(words(note, palette.DOUBT)) for note in dict.fromkeys(notes)]
    lines += [CaptionLine(words(caution, palette.DOUBT)) for caution in _cautions(advice, move)]
    return lines


def _headline(move: Move, inks: Inks) -> CaptionLine:
    tiles = [
        Piece(letter, _TILE_LETTER, palette.WHITE, inks.of(cell, move), _TILE)
        for letter, cell in zip(move.word, move.path, strict=True)
    ]
    return CaptionLine([*tiles, Piece(f" +{move.score}", _SCORE, palette.MINT)], wraps=False)


def _alternatives(advice: Advice, move: Move) -> Iterator[tuple[Message, Move]]:
    """The other moves to show, each with when to play it."""
    for number, fallback in enumerate(advice.fallbacks(move)):
        yield Message("Then") if number else Message("If it is refused"), fallback
    if (better := advice.analysis.if_unplayed) and move in advice.tries:
        yield Message("If not yet played"), better
    if (safe := advice.analysis.safe) and any(map(advice.doubts_under, (move, *advice.moves[:1]))):
        yield Message("Clear of doubt"), safe


def _cards(advice: Advice, moves: Sequence[tuple[str, Move]], inks: Inks) -> list[CaptionLine]:
    cards = [Card(label, move, advice.board, inks) for label, move in moves]
    in_a_row = _MOST_CARDS_IN_A_ROW - (len(cards) > _MOST_CARDS_IN_A_ROW)  # Never four and one.
    return [CaptionLine(cards[at : at + in_a_row]) for at in range(0, len(cards), in_a_row)]


def _cautions(advice: Advice, move: Move | None) -> Iterator[Message]:
    if move and move.maybe_played:
        yield Message("It is on the board already, so it may have been played.")
    for reason in dict.fromkeys(doubt.reason for doubt in advice.doubtful):
        doubts = [doubt for doubt in advice.doubtful if doubt.reason is reason]
        cells = "; ".join(
            f"{explanation.place(doubt.cell)} ({doubt.read.replace(EMPTY, '—')})"
            for doubt in doubts[:_DOUBTS_NAMED]
        )
        more = "; …" if len(doubts) > _DOUBTS_NAMED else ""
        yield _doubt_caution(reason, cells + more)


def _doubt_caution(reason: Reason, cells: str) -> Message:
    match reason:
        case Reason.COVERED:
            return Message("Covered: {cells}. Take the picture again.", cells=cells)
        case Reason.STRUCK_OUT:
            return Message("Struck out, so taken as empty: {cells}", cells=cells)
        case Reason.NO_WORD:
            return Message("In no word, so misread or not yet confirmed: {cells}", cells=cells)
        case Reason.UNCONFIRMED:
            return Message("Left out, as it seems typed but not played yet: {cells}", cells=cells)
    return Message("Check the cells marked “?”: {cells}", cells=cells)
