"""Word lists as people bring them: typed, exported from a spreadsheet, or downloaded.

Words are parted by new lines, spaces, tabs, commas or semicolons. Numbers (counts, numbering),
`#` comments and a title are passed over, and so are entries that no board can hold: single
letters and hyphenated words. Whatever could be read in two ways is an error that names the line.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from solver.errors import InputError, Message, cause_of
from solver.notation.text import decode, excerpt, fold

MAX_BYTES = 32 * 2**20

_ENTRY = re.compile(r"""[^\s,;|"'`«»“”„‘’()\[\]{}:=]+""")
_WORD = re.compile(r"(?:\d+[.)]|[-*•])?([А-Я]{2,81})(?:\.|[-–—]\d+)?")
_NUMBER = re.compile(r"[-+№]?\d[\d.]*(?:[EЕ][-+]?\d+)?%?")
_UNPLAYABLE = re.compile(r"[А-Я]\.?|[А-Я]+(?:[-‐‑–][А-Я]+)+|[\W_]+")
_GAP_BETWEEN_WORDS = re.compile(r"(?<=[А-Я])[^А-Я\d]++(?=[А-Я])")
_NOTE_MARK = re.compile(r"[:=(]|\s[-–—]\s")
_PHRASE = re.compile(r"[А-Я] +[А-Я]")
_LABEL = re.compile(r"^[^:]*:(?!\s*\d)")
_TITLE_WORDS = frozenset(
    {"СЛОВА", "СЛОВ", "СУЩЕСТВИТЕЛЬНЫЕ", "СУЩЕСТВИТЕЛЬНЫХ", "МОИ", "МОЙ", "ДЛЯ"}
)
# Nouns like any other, unless they stand in a first line that differs from the rest.
_TITLE_NOUNS = frozenset({"СЛОВО", "СЛОВАРЬ", "СПИСОК", "ЧАСТОТА", "КОЛИЧЕСТВО", "ЛЕММА"})
# In a list this long with a word on nearly every line, two words on a line may be a phrase.
_LONG_LIST = 20
_MOST_TITLE_LINES = 3


@dataclass(frozen=True)
class _Line:
    """A line that holds something, taken apart."""

    number: int
    text: str
    words: tuple[str, ...]
    strange: tuple[str, ...]  # entries that are neither Russian words nor numbers
    has_count: bool


def read_words(path: str | Path, yo: bool = False) -> tuple[str, ...]:
    """The words of a list file in UTF-8, UTF-16 or CP1251, as `parse_words` gives them."""
    return parse_file(Path(path), read_file(Path(path)))


def read_file(path: Path) -> bytes:
    """The bytes of a list file, or an InputError that says why they cannot be had."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError("There is no word list {path}. Check the name.", path=str(path)) from None
    except (OSError, ValueError) as error:
        raise InputError(
            "Cannot read the word list {path} ({cause}). Give a text file that you may read.",
            path=str(path),
            cause=cause_of(error) if isinstance(error, OSError) else str(error),
        ) from error
    if len(data) > MAX_BYTES:
        raise InputError(
            "{path} is over {limit} MB, too large for a word list. Keep only the nouns in it.",
            path=str(path),
            limit=MAX_BYTES // 2**20,
        )
    return data


def parse_file(path: Path, data: bytes) -> tuple[str, ...]:
    """The words in a file's bytes. An error names the file."""
    try:
        return parse_words(decode(data))
    except InputError as error:
        raise InputError("{path}: {cause}", path=str(path), cause=error.message) from error


def parse_words(text: str) -> tuple[str, ...]:
    """The list's words in capitals with Ё folded, in their order, each once."""
    if "\0" in text:
        raise InputError("This is not plain text. Save the list as a .txt or .csv file.")
    lines = _without_title(_split(text))
    single = sum(len(line.words) == 1 for line in lines)
    word_per_line = len(lines) >= _LONG_LIST and single >= 0.9 * len(lines)
    for line in lines:
        if cause := _fault(line, word_per_line):
            raise InputError("Line {line}: {cause}", line=line.number, cause=cause)
    return tuple(dict.fromkeys(word for line in lines for word in line.words))


def _split(text: str) -> list[_Line]:
    """The lines that are more than a comment, a number or a heading that ends in a colon."""
    texts = (line.partition("#")[0].strip() for line in text.splitlines())
    lines = (_take_apart(number, line) for number, line in enumerate(texts, 1))
    return [
        line
        for line in lines
        if (line.words or line.strange) and not line.text.rstrip('",;\t ').endswith(":")
    ]


def _take_apart(number: int, text: str) -> _Line:
    words, strange, has_count = [], [], False
    for entry in _ENTRY.findall(text):
        folded = fold(entry)
        if word := _WORD.fullmatch(folded):
            words.append(word[1])
        elif _NUMBER.fullmatch(folded):
            has_count = True
        elif folded and not _UNPLAYABLE.fullmatch(folded):
            strange.append(entry)
    return _Line(number, text, tuple(words), tuple(strange), has_count)


def _without_title(lines: list[_Line]) -> list[_Line]:
    """Drop what stands above the words: a title, a table's header, or a label before a colon."""
    if lines and _LABEL.match(lines[0].text) and not any(":" in line.text for line in lines[1:]):
        return [_take_apart(lines[0].number, _LABEL.sub("", lines[0].text)), *lines[1:]]
    for _ in range(_MOST_TITLE_LINES):
        if len(lines) > 1 and _is_title(lines[0], lines[1:_LONG_LIST]):
            lines = lines[1:]
    return lines


def _is_title(line: _Line, below: list[_Line]) -> bool:
    """Whether a line differs from those below it as a title does. Raises if that is unclear."""
    in_english = len(line.strange) > len(line.words) and line.strange[0].isascii()
    if in_english or _TITLE_WORDS.intersection(line.words):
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


def _is_capitalised(line: _Line) -> bool:
    letters = "".join(filter(str.isalpha, line.text))
    return letters[:1].isupper() and not letters.isupper()


def _fault(line: _Line, word_per_line: bool) -> Message | None:
    if line.strange:
        return Message(
            "“{text}” is not a Russian word. Correct it, or start the line with # to skip it.",
            text=excerpt(line.strange[0]),
        )
    if len(line.words) == 1:
        return None
    folded = fold(line.text)
    has_note = any(map(_NOTE_MARK.search, _GAP_BETWEEN_WORDS.findall(folded)))
    if has_note or (word_per_line and _PHRASE.search(folded)):
        return Message(
            "“{text}” may be several words, or one with a note. "
            "Part words with commas, and start a note with #.",
            text=excerpt(line.text),
        )
    return None
