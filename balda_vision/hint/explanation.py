"""Advice in words, for any front end: what to play, why, and what to beware of."""

from urllib.parse import quote

from balda_vision.advice import Advice
from balda_vision.reading import Doubt, Reason
from solver.alphabet import EMPTY, YO
from solver.board import Cell
from solver.errors import Message
from solver.move import Move

_REASONS = {
    Reason.UNCLEAR: Message(
        "It is hard to read. Compare it with your game, and correct it if need be."
    ),
    Reason.COVERED: Message(
        "Something covers it. Take the picture again, or enter what the cell holds."
    ),
    Reason.STRUCK_OUT: Message(
        "Its letter looks struck out, so it counts as empty. If the letter stands, enter it."
    ),
    Reason.NO_WORD: Message(
        "No word passes through its letter. Correct it if it is misread, "
        "or empty the cell if the move is not confirmed yet."
    ),
    Reason.UNCONFIRMED: Message(
        "No listed word needs its letter, so it may be typed but not played yet. "
        "The hint leaves it out. If the move has been played, enter the letter."
    ),
}


def place(cell: Cell) -> str:
    """A cell as users count it, and as `--set` takes it: `row,column` from 1."""
    return f"{cell[0] + 1},{cell[1] + 1}"


def signed(margin: int) -> str:
    """A margin with its sign, unless it is zero."""
    return f"{margin:+}" if margin else "0"


def describe(move: Move) -> Message:
    """The word, its points, and which letter goes where."""
    return Message(
        "{word} (+{score}), {letter} in row {row}, column {column}",
        word=move.word,
        score=move.score,
        letter=move.letter,
        row=move.cell[0] + 1,
        column=move.cell[1] + 1,
    )


def no_move(advice: Advice) -> Message:
    """Why there is nothing to play."""
    board = advice.board
    if rarer := advice.analysis.rarer:
        return Message("Only rarer words are left, such as {move}.", move=describe(rarer))
    if not board.empty_count:
        return Message("The board is full: the game is over.")
    if board.empty_count == board.size**2:
        return Message("The board is empty: write the start word in its middle row.")
    return Message("No move: no unplayed word can be made here.")


def describe_with_path(move: Move) -> Message:
    """As `describe`, for a move that no diagram shows."""
    path = " → ".join(map(place, move.path))
    return Message("{move}; path {path}", move=describe(move), path=path)


def yo_note(advice: Advice, move: Move) -> Message | None:
    """How the move depends on the app's rule for Ё, while that is unknown; None if it does not."""
    if move.e_for_yo:
        return Message("{word} works only if your app has no Ё.", word=move.word)
    if advice.yo is None and move.letter == YO:
        return Message("For {word} write Ё, or Е, if your app has no Ё.", word=move.word)
    return None


def why_not_longest(advice: Advice) -> Message | None:
    """Why the best move is not the longest of the equally safe words; None if it is."""
    best, longest = advice.best, advice.analysis.longest
    if best is None or best.margin is None or longest is None:
        return None
    if longest.margin is None or (longest.reply is None and longest.margin < best.margin):
        reason = Message("it does worse later on")
    elif longest.margin < best.margin:
        reason = Message(
            "after the reply {reply} its margin is {theirs} against {ours}",
            reply=longest.reply,
            theirs=signed(longest.margin),
            ours=signed(best.margin),
        )
    elif longest.margin > best.margin:
        reason = Message("your app is likelier to refuse it")
    elif advice.doubts_under(longest) and not advice.doubts_under(best):
        reason = Message("it crosses a doubtful cell, and the margin is the same")
    else:
        reason = Message("the margin is the same, and the shorter word is the safer choice")
    return Message(
        "{longest} is longer than {best}, but {reason}.",
        longest=longest.word,
        best=best.word,
        reason=reason,
    )


def try_first(advice: Advice) -> Message | None:
    """In which order to try the bolder moves and the headline; None if there is no bolder move."""
    match [move.word for move in advice.tries[: len(advice.bolder) + 1]]:
        case [bold, sure]:
            return Message("Try {bold} first; if it is refused, {sure}.", bold=bold, sure=sure)
        case [bold, second, sure]:
            return Message(
                "Try {bold} first, then {second}; if both are refused, {sure}.",
                bold=bold,
                second=second,
                sure=sure,
            )
    return None


def wiktionary_url(word: str) -> str:
    """The word's entry in the Russian Wiktionary, which files it under its spelling with Ё."""
    return f"https://ru.wiktionary.org/wiki/{quote(word.lower())}"


def doubt_reason(doubt: Doubt) -> Message:
    """Why the cell is in doubt and what to do about it, to follow a mention of the cell."""
    return _REASONS[doubt.reason]


def doubt_warning(advice: Advice, *, with_path: bool = False) -> Message | None:
    """What to do about a best move that relies on a doubtful cell; None if it does not."""
    if not (advice.best and advice.doubts_under(advice.best)):
        return None
    if advice.analysis.safe is None:
        return Message("This move crosses a doubtful cell, and so does every other.")
    return Message(
        "This move crosses a doubtful cell. The best that does not: {move}",
        move=(describe_with_path if with_path else describe)(advice.analysis.safe),
    )


def cell_content(letter: str) -> Message | str:
    """A letter as it is, and an empty cell in a word."""
    return Message("empty") if letter == EMPTY else letter


def set_option(doubt: Doubt, letter: str) -> str:
    """The command-line option that puts `letter` in a doubtful cell."""
    return f"--set {place(doubt.cell)}={letter}"
