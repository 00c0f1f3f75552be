"""From lines of text to entries: single words that may belong to a list, matched to the board."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import permutations
from operator import add, ne
from string import digits

from balda_vision.vision.played.scan import Scan, ScannedLine, lines_of
from solver.alphabet import LETTERS, YO, fold_yo
from solver.board import Board, Cell, neighbours
from solver.lexicon.dictionary import Dictionary
from solver.rules import choose_start, filled_cells, full_middle_lines, paths, trace, words_on_board

PLAYERS = ("ИГРОК", "ВЫ", "БОТ", "РОБОТ", "КОМПЬЮТЕР", "СОПЕРНИК", "ГОСТЬ")
_TOKEN = re.compile(r"\w*[А-ЯЁ]\w*")
_SCORE = re.compile(r"\d+З?$")  # Tesseract often reads a 3 twice, as 3З
_NUMBERING = re.compile(r"^\W*\d+[.)]")
_SAYABLE = re.compile(r"(?=.*[АЕЁИОУЫЭЮЯ])[А-ЯЁ]{2,}")
# Words of any app's buttons and headings. A few of them are sometimes played, too.
_INTERFACE = re.compile(
    r"ИГР[АЫУ]|ИГРОК.?|СЛОВ[АО]?|ОЧК(И|О|ОВ|А)|БАЛЛЫ|СЧ[ЕЁ]Т|ИТОГО?|ВСЕГО|СУММА|ХОДЫ?|ПАС|МЕНЮ|"
    r"ОТМЕНА|СБРОС|ВВОД|ВЫХОД|ПАУЗА|СТАРТ|СТОП|НАЗАД|ДА|НЕТ|ОК|"
    r"ВРЕМЯ|УРОВЕНЬ|РЕКОРД|ТЕМА|ЯЗЫК|ЗВУК|ЧАТ|ПОЛЕ|БУКВ[АЫ]?|ПОМОЩЬ|СЛОВАРЬ|ИСТОРИЯ|"
    + "|".join(PLAYERS)
)
# Characters that Tesseract takes for one another, in capitals, small letters or italics.
_LOOK_ALIKES = (
    "ИЙНП ЛПД ЛАД БВЬЪ6 Б5 БЫ ЬЫ ВЗ8 ЗЭ3 ОСЕЭ О0Ю ОФ ОА ШЩ ЦЩ ЦИЧУ ГТ ГЗ Ч4 ЖХК МНИ Я9 ЯЛ АЗ"
)
_POINTS_AS_LETTERS = {3: "ЗЭ", 4: "АДЧ", 5: "Б", 6: "Б", 8: "В"}
_CONFUSED = frozenset(pair for group in _LOOK_ALIKES.split() for pair in permutations(group, 2))

_CLEAR_CONFIDENCE = 75  # of Tesseract's 100
SLIP = 2  # the cost of one look-alike
_BLUNDER = 5  # of any other wrong, missing or extra character
SHORT = 3  # letters: scraps of a picture or of a word pass for a word that is no longer
_MOST_CHANGES = 3  # doubtful cells that one word may lean on: as many as a finger covers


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
        text, points = self.line.text, len(self.word)
        misread = tuple(self.word + letter for letter in _POINTS_AS_LETTERS.get(points, ""))
        has_score = str(points) in re.findall(r"\d+", text) or text.endswith(misread)
        return has_score or bool(_NUMBERING.match(text))


def seen_words(scan: Scan, yo: bool | None = False, *, only_clear: bool = False) -> tuple[str, ...]:
    """Every word beside the board as it was read, be it a move, a name or a button."""
    lines = (line for line in lines_of(scan) if is_clear(line) or not only_clear)
    words = (word for line in lines for word in re.findall("[А-ЯЁ]+", fold_yo(line.text, yo)))
    return tuple(dict.fromkeys(filter(_SAYABLE.fullmatch, words)))


def is_clear(line: ScannedLine) -> bool:
    """Whether the line is taken to say what it seems to."""
    return line.confidence >= _CLEAR_CONFIDENCE


def label_of(line: ScannedLine) -> str | None:
    """Whose words follow, if the line says: what stands before its colon, or a heading."""
    label, colon, _ = _NUMBERING.sub("", line.text).partition(":")
    if colon:
        return re.sub(r"\W", "", label)
    names = (found[0] for found in re.finditer(r"\w+( \d\b)?", label))
    return next((name for name in names if _INTERFACE.fullmatch(name.split()[0])), None)


class Matcher:
    """Matches text to the words that can have been played on one board.

    Tesseract mostly misses the dots of Ё, so words are matched with Ё folded, and then respelt.
    """

    def __init__(
        self, board: Board, dictionary: Dictionary, diagonal: bool, doubtful: Collection[Cell]
    ) -> None:
        self._board_as_seen, self._spelling = board.spelled(dictionary.yo), dictionary
        self._board, self._dictionary = board.spelled(False), dictionary.with_yo(False)
        self._diagonal, self._doubtful = diagonal, frozenset(doubtful)
        self._words = words_on_board(self._board, self._dictionary, diagonal)
        self._steps = {
            self._board[cell] + self._board[other]
            for cell in board.cells()
            for other in neighbours(cell, board.size, diagonal)
        }
        self._matches: dict[tuple[str, bool], tuple[str, Match]] = {}
        # A start word that we lack is not chosen while a typed letter makes no word yet.
        starts = [choose_start(board, dictionary, diagonal), *full_middle_lines(board)]
        self.start_cells = next((start.cells for start in starts if start), ())
        self.start = "".join(self._board_as_seen[cell] for cell in self.start_cells)
        self.letters_added = len(filled_cells(board) | self._doubtful) - board.size
        self.longest = max(map(len, self._words), default=board.size) + 1

    def is_move(self, text: str) -> bool:
        """Whether `text`, just as it was read, lies on the board and is no button or heading."""
        return self._lies(fold_yo(text)) and not _INTERFACE.fullmatch(text)

    def entries(self, line: ScannedLine) -> list[Entry]:
        """The line's words, after any label; none if it is a sentence rather than a list."""
        text = fold_yo(line.text).rpartition(":")[2]
        tokens = [each for each in _TOKEN.findall(text) if each[1:] and each.strip(digits + "З")]
        clear = is_clear(line)
        found = (each for token in tokens for each in self._read(token, clear))
        # In an unclear line Tesseract may take a speck for the dots of Ё, so they are ignored.
        written = line.text if clear else text
        entries = [Entry(line, self._respelt(word, written), match) for word, match in found]
        matches = [entry.match for entry in entries]
        listed = sum(match in (*ON_BOARD, Match.INTERFACE) for match in matches)
        nouns = sum(match is not Match.NONE for match in matches)
        in_series = len(entries) > 2 and text.count(",") >= len(entries) - 1
        is_list = 2 * (nouns if in_series else listed) > len(entries) - (not clear)
        return entries if len(entries) == 1 or is_list else []

    def _read(self, token: str, clear: bool) -> list[tuple[str, Match]]:
        """The word that a token is, or the words: Tesseract often misses a narrow space."""
        word, match = whole = self._match(token, clear)
        text, ways = _spellings(token, clear)[0], []
        if match is not Match.NONE and (word == text or word in self._dictionary):
            return [whole]
        for cut in range(SHORT, len(text) - SHORT + 1):
            head, tail = text[:cut], text[cut:]
            if head in self._words:
                ways.append([self._match(head, clear), *self._read(tail, clear=False)])
            elif tail in self._words:
                ways.append([self._match(head, clear=False), self._match(tail, clear)])
        ways = [way for way in ways if all(self._stands_alone(*part) for part in way)]
        return min(ways, key=lambda way: sum(match.value for _, match in way), default=[whole])

    def _stands_alone(self, part: str, match: Match) -> bool:
        """Whether a part of a token is a word. A short one that we lack is there by chance."""
        return match is not Match.NONE and (part in self._dictionary or len(part) > SHORT + 1)

    def _match(self, token: str, clear: bool) -> tuple[str, Match]:
        if (token, clear) not in self._matches:
            self._matches[token, clear] = self._best_match(_spellings(token, clear), clear)
        return self._matches[token, clear]

    def _best_match(self, spellings: list[str], clear: bool) -> tuple[str, Match]:
        for text in spellings:
            is_there = text in self._words or (text in self._dictionary and self._may_lie(text))
            if _INTERFACE.fullmatch(text):
                return text, Match.INTERFACE if is_there else Match.NONE
            if is_there and (clear or len(text) >= SHORT):
                return text, Match.EXACT
        text = spellings[0]
        if clear and _SAYABLE.fullmatch(text) and self._may_lie(text, most_changes=1):
            return text, Match.LOOSE  # The app knows a word that we lack.
        mended = [each for spelling in spellings if (each := mend(spelling, self._words))]
        word, cost = min(mended, key=lambda each: (each[1], -len(each[0])), default=(None, 0))
        if word and 0 < cost <= SLIP:
            return word, Match.CLOSE
        if clear and text in self._dictionary:
            return text, Match.ELSEWHERE
        if len(text) > SHORT and _SAYABLE.fullmatch(text):
            is_cut = any(text in each for each in self._words)
            if not (word and is_cut) and self._lies(text):
                return text, Match.LOOSE
            word = word or self._only_look_alike(text)
        return (word, Match.LOOSE) if word else (text, Match.NONE)

    def _only_look_alike(self, text: str) -> str | None:
        """The one string on the board, word of ours or not, that `text` misreads by a letter."""
        variants = (
            text[:index] + other + text[index + 1 :]
            for index, letter in enumerate(text)
            for other in LETTERS
            if (letter, other) in _CONFUSED
        )
        found = list(filter(self._lies, variants))
        return found[0] if len(found) == 1 else None

    def _lies(self, text: str) -> bool:
        """Whether `text` can be traced. Most text fails the quick test of its pairs of letters."""
        has_steps = self._steps.issuperset(map(add, text, text[1:]))
        return has_steps and trace(self._board, text, self._diagonal) is not None

    def _may_lie(self, word: str, most_changes: int = _MOST_CHANGES) -> bool:
        """Whether `word` lies on the board if doubtful cells hold what it needs: half at most."""
        return any(
            sum(map(ne, word, (self._board[cell] for cell in path)))
            <= min(most_changes, len(word) // 2)
            for path in paths(self._board, word, self._diagonal, wild=self._doubtful)
        )

    def _respelt(self, word: str, text: str) -> str:
        """A folded word with its Ё: as the line's `text` has it, or else as the board does."""
        if self._spelling.yo is False or "Е" not in word:
            return word
        ways = paths(self._board, word, self._diagonal)
        on_board = {"".join(self._board_as_seen[cell] for cell in path) for path in ways}
        in_dictionary = self._spelling.spelling(word)
        for written in re.findall(word.replace("Е", "[ЕЁ]"), text):
            if YO in written and written in (*on_board, in_dictionary):
                return str(written)
        return in_dictionary if in_dictionary in on_board else min(on_board, default=word)


def _spellings(token: str, clear: bool) -> list[str]:
    """What a token may say. A digit may be points or a letter, and a last letter may be points."""
    unscored = _SCORE.sub("", token)
    spellings = [unscored.lstrip(digits), unscored, token]
    word, last = unscored[:-1], unscored[-1:]
    if last in _POINTS_AS_LETTERS.get(len(word), ()) and (last == "З" or not clear):
        spellings.append(word)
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
    return _BLUNDER + SLIP * (len(word) > 4)


def _cost(text: str, word: str) -> int:
    """The cost of the substitutions, and at most one lost or extra character, between the two."""
    if len(text) == len(word):
        pairs = zip(text, word, strict=True)
        return sum(SLIP if (a, b) in _CONFUSED else _BLUNDER for a, b in pairs if a != b)
    shorter, longer = sorted((text, word), key=len)
    if len(longer) > len(shorter) + 1 or len(set(shorter) - set(longer)) > 1:
        return 2 * _BLUNDER
    return _BLUNDER + min(_cost(longer[:i] + longer[i + 1 :], shorter) for i in range(len(longer)))
