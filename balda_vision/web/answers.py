"""Advice on a position, in the form that the page shows."""

from balda_vision.advice import Advice, Json, advise_board, dictionary_for
from balda_vision.hint import explanation
from balda_vision.i18n import Language, translate
from balda_vision.web.question import Question
from solver.errors import Message
from solver.rules import words_on_board


def advise(question: Question) -> Advice:
    """The advice that the command would give on this position."""
    reading = question.reading
    return advise_board(reading.board, question.settings, reading, question.suspects)


def answer(question: Question, language: Language) -> Json:
    """The command's JSON, with its explanations in words and the words asked for by `through`."""

    def worded(message: Message | None) -> str | None:
        return translate(message, language) if message else None

    advice = advise(question)
    record = {
        name: value
        for name, value in advice.to_json().items()
        if name not in ("source", "image", "corners")
    }
    return record | {
        "no_move": worded(None if advice.best else explanation.no_move(advice.board)),
        "warning": worded(explanation.doubt_warning(advice)),
        "why": worded(explanation.why_not_longest(advice)),
        "candidates": _candidates(question, advice),
    }


def _candidates(question: Question, advice: Advice) -> list[str]:
    """The unplayed words that pass through the cell in question, longest first."""
    if question.through is None:
        return []
    settings = question.settings
    words = words_on_board(
        advice.board, dictionary_for(settings), settings.diagonal, through=question.through
    )
    return sorted(words.difference(advice.analysis.used), key=lambda word: (-len(word), word))
