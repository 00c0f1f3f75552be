"""From lines of text to entries: single words that may belong to a list, matched to the board."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import permutations
from string import digits

from balda_vision.vision.played.scan import ScannedLine
from solver.board import Board
from solver.lexicon.dictionary import Dictionary
from solver.rules import filled_cells, start_word, trace, words_on_board

_TOKEN = re.compile(r"\w*[А-Я]\w*")
_SCORE = re.compile(r"\d+З?$")  # Tesseract often reads a 3 twice, as 3З
_NUMBERING = re.compile(r"^\W*\d+[.)]")
_LABEL = re.compile(r"^[^:]*:(?=.*[А-Я]{2})")
_SAYABLE = re.compile(r"(?=.*[АЕИОУЫЭЮЯ])[А-Я]{2,}")
_SURE_CONFIDENCE = 75
# Words of any app's buttons and headings. A few of them are sometimes played, too.
_INTERFACE = re.compile(
    r"ИГР[АЫУ]|ИГРОК.?|СЛОВ[АО]?|ОЧК(И|О|ОВ|А)|БАЛЛЫ|СЧЕТ|ИТОГО?|ВСЕГО|СУММА|ХОДЫ?|ПАС|МЕНЮ|"
    r"ОТМЕНА|СБРОС|ВВОД|ВЫХОД|ПАУЗА|СТАРТ|СТОП|НАЗАД|ДА|НЕТ|ОК|ВЫ|БОТ|РОБОТ|КОМПЬЮТЕР|ГОСТЬ|"
    r"СОПЕРНИК|ВРЕМЯ|УРОВЕНЬ|РЕКОРД|ТЕМА|ЯЗЫК|ЗВУК|ЧАТ|ПОЛЕ|БУКВ[АЫ]?|ПОМОЩЬ|СЛОВАРЬ|ИСТОРИЯ"
)
# Characters that Tesseract takes for one another, in capitals, small letters or italics.
_LOOK_ALIKES = "ИЙНП ЛПД ЛАД БВЬЪ6 БЫ ЬЫ ВЗ8 ЗЭ3 ОСЕЭ О0Ю ОФ ШЩ ЦЩ ЦИ ГТ ЧУ4 ЖХК МНИ Я9 АЗ"
_CONFUSED = frozenset(pair for group in _LOOK_ALIKES.split() for pair in permutations(group, 2))
SLIP = 2  # the cost of one look-alike
BLUNDER = 5  # of any other wrong, missing or extra character


class Match(Enum):
    """How an entry agrees with the board."""

    EXACT = auto()  # a dictionary word that lies on the board
    CLOSE = auto()  # one look-alike letter away from such a word
    LOOSE = auto()  # further from one, or on the board but not in the dictionary
    INTERFACE = auto()  # on the board, but more likely a button or a heading
    ELSEWHERE = auto()  # a clearly read dictionary word that is not on the board
    NONE = auto()


ON_BOARD = (Match.EXACT, Match.CLOSE, Match.LOOSE)


@dataclass(frozen=True, eq=False)
class Entry:
    """A word of a line, mended if need be."""

    line: ScannedLine
    word: str
    match: Match

    @property
    def is_numbered(self) -> bool:
        """Whether its line has its score, or a number in front."""
        text = self.line.text
        return str(len(self.word)) in re.findall(r"\d+", text) or bool(_NUMBERING.match(text))


class Matcher:
    """Matches text to the words that can have been played on one board."""

    def __init__(self, board: Board, dictionary: Dictionary, diagonal: bool) -> None:
        self._board, self._dictionary, self._diagonal = board, dictionary, diagonal
        self._words = words_on_board(board, dictionary, diagonal)
        self.start = start_word(board, dictionary)
        self.letters_added = len(filled_cells(board)) - board.size

    def entries(self, line: ScannedLine) -> list[Entry]:
        """The line's words, after any label; none if it is a sentence rather than a list."""
        tokens = _TOKEN.findall(_LABEL.sub("", line.text))
        tokens = [token for token in tokens if len(token) > 1 and token.strip(digits + "З")]
        entries = [Entry(line, *self._match(token, line.confidence)) for token in tokens]
        matches = [entry.match for entry in entries]
        in_series = len(entries) > 2 and line.text.count(",") >= len(entries) - 1
        listed = sum(match in ON_BOARD for match in matches) > len(entries) / 2
        nouns = sum(match is not Match.NONE for match in matches) > len(entries) / 2
        return entries if len(entries) == 1 or listed or (in_series and nouns) else []

    def _match(self, token: str, confidence: float) -> tuple[str, Match]:
        spellings = _spellings(token)
        for text in spellings:
            if _INTERFACE.fullmatch(text):
                return text, Match.INTERFACE if text in self._words else Match.NONE
            if text in self._words:
                return text, Match.EXACT
        text, clear = spellings[0], confidence >= _SURE_CONFIDENCE
        if clear and _SAYABLE.fullmatch(text) and trace(self._board, text, self._diagonal):
            return text, Match.LOOSE
        mended = [each for spelling in spellings if (each := mend(spelling, self._words))]
        word, cost = min(mended, key=lambda each: each[1], default=(None, 0))
        if word and cost <= SLIP:
            return word, Match.CLOSE
        if clear and text in self._dictionary:
            return text, Match.ELSEWHERE
        return (word, Match.LOOSE) if word else (text, Match.NONE)


def _spellings(token: str) -> list[str]:
    """What a token may say. A digit may be a score or a letter, and a last З the score 3."""
    unscored = _SCORE.sub("", token)
    spellings = [unscored.lstrip(digits), unscored, token]
    if len(unscored) == 4 and unscored.endswith("З"):
        spellings.append(unscored[:3])
    return list(dict.fromkeys(spellings))


def mend(text: str, words: Iterable[str]) -> tuple[str, int] | None:
    """The one word that `text` is plainly a misreading of, with the cost of its errors."""
    costs = sorted((cost, word) for word in words if (cost := _cost(text, word)) <= _limit(word))
    if not costs or (len(costs) > 1 and costs[1][0] - costs[0][0] < SLIP):
        return None
    cost, word = costs[0]
    return word, cost


def _limit(word: str) -> int:
    """The longer a word, the more errors leave no doubt of it."""
    if len(word) <= 3:
        return SLIP * (len(word) - 2)
    return BLUNDER + SLIP * (len(word) > 4)


def _cost(text: str, word: str) -> int:
    """The cost of the substitutions, and at most one lost or extra character, between the two."""
    if len(text) == len(word):
        pairs = zip(text, word, strict=True)
        return sum(SLIP if (a, b) in _CONFUSED else BLUNDER for a, b in pairs if a != b)
    shorter, longer = sorted((text, word), key=len)
    if len(longer) > len(shorter) + 1 or len(set(shorter) - set(longer)) > 1:
        return 2 * BLUNDER
    return BLUNDER + min(_cost(longer[:i] + longer[i + 1 :], shorter) for i in range(len(longer)))
