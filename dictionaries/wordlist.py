"""Reads users' word lists: typed, exported from a spreadsheet, or taken from an app.

Words are separated by new lines, spaces or punctuation. An entry with no Russian letter is skipped,
which covers counts, Latin tags and the syntax of JSON, JavaScript and hunspell files. Russian
grammar tags, remarks, a title, single letters and hyphenated words are skipped too. A misspelt
entry, or a line that may be either several words or one with a note, is an error.
"""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import filterfalse, islice
from pathlib import Path
from typing import NamedTuple

from dictionaries.files import read_list
from solver.alphabet import fold_yo
from solver.errors import InputError, Message
from solver.notation.text import decode, excerpt, fold, unstressed

REMARK = re.compile("#|//")

_PLAIN_LINE = re.compile(r"([А-ЯЁа-яё]{2,81})(?:/[A-Za-z]+)?[0-9\s,;]*")
_ENTRY = re.compile(r"""(?:[^\s,;|/"'`«»“”„‘’()\[\]{}<>:=]++|\b['`’]\b)+""")
_RUSSIAN = re.compile("[\u0400-\u04ff\ufffd]")  # The last stands where an editor lost a letter.
_JSON_ESCAPE = re.compile(r"\\u(04[0-5][0-9a-fA-F])")
_WORD = re.compile(r"(?:\d+[.)]|[-*•])?([А-ЯЁ]{2,81})(?:\.|[-–—]\d+)?")
_UNPLAYABLE = re.compile(r"[А-ЯЁ]\.?|[А-ЯЁ]+(?:[-‐‑–][А-ЯЁ]+)+")
_GAP_BETWEEN_WORDS = re.compile(r"(?<=[а-яё])[^\w\[]++(?=[а-яё])", re.IGNORECASE)
_NOTE_MARK = re.compile(r"[:=(]|\s[-–—]\s")
_PHRASE = re.compile(r"[А-ЯЁ] +[А-ЯЁ]")
_LABEL = re.compile(r"^[^:{]*:(?!\s*[\dA-Za-z])")
# Grammar as dictionaries abbreviate it. The ambiguous ones count only beside a clear one.
_TAG = re.compile("СУЩ|ПРИЛ|ГЛ|МН|ЕД|МР|ЖР|СР|ОД|НО|НЕОД|ОДУШ|НЕОДУШ|НЕСКЛ|РАЗГ|УСТАР")
_TAG_OR_WORD = re.compile(f"{_TAG.pattern}|МУЖ|ЖЕН|СРЕДН?|ИМ|РОД|ДАТ|ВИН|ТВ|ПР")
_TITLE_WORDS = frozenset(
    {"СЛОВА", "СЛОВ", "СУЩЕСТВИТЕЛЬНЫЕ", "СУЩЕСТВИТЕЛЬНЫХ", "МОИ", "МОЙ", "ДЛЯ"}
)
# Nouns like any other, unless they stand in a first line that differs from the rest.
_TITLE_NOUNS = frozenset({"СЛОВО", "СЛОВАРЬ", "СПИСОК", "ЧАСТОТА", "КОЛИЧЕСТВО", "ЛЕММА"})
# In a list this long with a word on nearly every line, two words on a line may be a phrase.
_LONG_LIST = 20
_MOST_TITLE_LINES = 3
_KOI8_BYTES = 200  # A shorter file has too few letters to tell KOI8-R from CP1251.
_ZIPPED_DOCUMENTS = ("docx", "ods", "odt", "xlsx")


class _ListLine(NamedTuple):
    """A line that has Russian letters, split into its entries."""

    number: int
    text: str
    words: tuple[str, ...]
    invalid: tuple[str, ...]  # Entries that have Russian letters but are not words.
    has_count: bool
    tagged: bool


def read_words(path: str | Path, yo: bool | None = None) -> tuple[str, ...]:
    """The words of a list file in capitals, in their order, each once."""
    words = parse_file(Path(path), read_list(Path(path)))
    return tuple(dict.fromkeys(fold_yo(word, yo) for word in words))


def parse_file(path: Path, data: bytes, titled: bool = True) -> Iterator[str]:
    """The words in a file's bytes, as `parse_words` gives them. An error names the file."""
    try:
        yield from parse_words(list_text(path, data), titled)
    except InputError as error:
        raise InputError("{path}: {cause}", path=str(path), cause=error.message) from error


def list_text(path: Path, data: bytes) -> str:
    """The text in a list's bytes. Raises InputError for an archive, a spreadsheet and the like."""
    if b"\0" in data:
        import filetype  # Most lists are plain UTF-8.

        if kind := filetype.guess_extension(data):
            suffix = path.suffix[1:].lower()
            raise InputError(
                "This file's format is {kind}, not plain text. "
                "Unpack it, or save the list as a .txt or .csv file.",
                kind=suffix if suffix in _ZIPPED_DOCUMENTS else kind,
            )
    return decode(data, "koi8_r") if len(data) > _KOI8_BYTES else decode(data)


def words_in_line(text: str) -> tuple[str, ...]:
    """The words in one line of a list that has had its remark removed."""
    return _parse_line(0, text).words


def parse_words(text: str, titled: bool = True) -> Iterator[str]:
    """The list's words in capitals, Ё kept. Unless `titled`, a word alone is never a title."""
    if "\0" in text:
        raise InputError("This is not plain text. Save the list as a .txt or .csv file.")
    text = _JSON_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    numbered = enumerate(StringIO(text, newline=None), 1)
    head = list(islice(_parse_lines(numbered), _LONG_LIST + _MOST_TITLE_LINES))
    if head and (titled or not _PLAIN_LINE.fullmatch(head[0].text)):
        head = _without_title(head)
    single = sum(len(line.words) == 1 for line in head)
    word_per_line = len(head) >= _LONG_LIST and single >= 0.9 * len(head)
    yield from _words_of(head, word_per_line)
    for number, line in numbered:
        if plain := _PLAIN_LINE.fullmatch(line):  # Ten times as quick as the general parser.
            yield plain[1].upper()
        else:
            yield from _words_of(_parse_lines([(number, line)]), word_per_line)


def _words_of(lines: Iterable[_ListLine], word_per_line: bool) -> Iterator[str]:
    for line in lines:
        if cause := _line_error(line, word_per_line):
            raise InputError("Line {line}: {cause}", line=line.number, cause=cause)
        yield from line.words


def _parse_lines(numbered: Iterable[tuple[int, str]]) -> Iterator[_ListLine]:
    """The lines that have Russian entries, except for headings that end in a colon."""
    for number, text in numbered:
        line = _parse_line(number, REMARK.split(text, maxsplit=1)[0].strip())
        if (line.words or line.invalid) and not line.text.rstrip('",;\t ').endswith(":"):
            yield line


def _parse_line(number: int, text: str) -> _ListLine:
    words, invalid = [], []
    for entry in filter(_RUSSIAN.search, _ENTRY.findall(text)):
        folded = fold(entry, yo=True)
        if word := _WORD.fullmatch(folded):
            words.append(word[1])
        elif not _UNPLAYABLE.fullmatch(folded):
            invalid.append(entry)
    has_count = bool(re.search(r"\d", text))
    if tagged := any(map(_TAG.fullmatch, words[1:])):
        words[1:] = filterfalse(_TAG_OR_WORD.fullmatch, words[1:])
    return _ListLine(number, text, tuple(words), tuple(invalid), has_count, tagged)


def _without_title(lines: list[_ListLine]) -> list[_ListLine]:
    """Drop what stands above the words: a title, a table's header, or a label before a colon."""
    if lines and _LABEL.match(lines[0].text) and not any(":" in line.text for line in lines[1:]):
        return [_parse_line(lines[0].number, _LABEL.sub("", lines[0].text)), *lines[1:]]
    for _ in range(_MOST_TITLE_LINES):
        if len(lines) > 1 and _is_title(lines[0], lines[1:_LONG_LIST]):
            lines = lines[1:]
    return lines


def _is_title(line: _ListLine, below: list[_ListLine]) -> bool:
    """Whether a line differs from those below it as a title does. Raises if that is unclear."""
    if _TITLE_WORDS.intersection(line.words):
        return True
    last = below[-1]
    if line.has_count and last.has_count:
        return False
    is_longer = len(line.words) > 1 and all(len(other.words) <= 1 for other in below[-3:])
    is_phrase = len(line.words) > 1 and bool(_PHRASE.search(fold(line.text)))
    lacks_count = last.has_count and not line.has_count
    capitalised = _is_capitalised(line) and not _is_capitalised(last)
    set_apart = below[0].number > line.number + 1 and last.number - below[0].number < len(below)
    if _TITLE_NOUNS.intersection(line.words):
        return is_longer or lacks_count or capitalised or set_apart
    signs = (is_phrase and is_longer) + capitalised + set_apart
    if signs >= 2 or (is_phrase and capitalised) or (is_longer and lacks_count):
        return True
    if is_phrase and is_longer and len(below) > 2:
        raise InputError(
            "Line {line}: “{text}” may be a title or words. Start a title with #, "
            "or put each word on its own line.",
            line=line.number,
            text=excerpt(line.text),
        )
    return False


def _is_capitalised(line: _ListLine) -> bool:
    letters = "".join(filter(str.isalpha, line.text))
    return letters[:1].isupper() and not letters.isupper()


def _line_error(line: _ListLine, word_per_line: bool) -> Message | None:
    if line.invalid and re.search("[^\0-~А-Я]", fold(line.invalid[0])):
        return Message(
            "“{text}” is not a Russian word. If it looks garbled, the file mixes encodings or is "
            "in an unusual one: retype the line, and save the list in UTF-8.",
            text=excerpt(line.invalid[0]),
        )
    if line.invalid:
        return Message(
            "“{text}” is not a Russian word. Correct it, or start the line with # to skip it.",
            text=excerpt(line.invalid[0]),
        )
    if len(line.words) == 1:
        return None
    has_note = any(map(_NOTE_MARK.search, _GAP_BETWEEN_WORDS.findall(unstressed(line.text))))
    if has_note or line.tagged or (word_per_line and _PHRASE.search(fold(line.text))):
        return Message(
            "“{text}” may be several words, or one with a note. "
            "Part words with commas, and start a note with #.",
            text=excerpt(line.text),
        )
    return None
