"""Word lists give the same words however they were typed or saved, or a message with the line."""

import gzip
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dictionaries import wordlist
from dictionaries.wordlist import read_words
from solver.alphabet import ALPHABET, fold_yo, is_word
from solver.errors import InputError

WORDS = ("КОТ", "ЕЛКА", "МАЙКА")


def parse_words(text):
    return tuple(dict.fromkeys(map(fold_yo, wordlist.parse_words(text))))


@pytest.mark.parametrize(
    "text",
    [
        "кот\nёлка\nмайка\n",
        "\ufeffКОТ\r\n\r\nЁЛКА\r\nМАЙКА",
        "Кот\rЕлка\rМайка",
        "ко\u0301т\nе\u0308лка\nма\u0301и\u0306ка",
        "KоT\neлкa\nмaйкa",
        "кот ёлка\u00a0майка",
        "кот,ёлка;;\tмайка,",
        "кот, ёлка\nмайка",
        "кот, ёлка, майка.",
        '["кот", "ёлка", "майка"]',
        'var words = ["кот",\n"ёлка", // вещи\n"майка"];',
        '{"words": ["\\u043a\\u043e\\u0442", "ёлка", "майка"]}',
        '{"кот": "noun", "ёлка": true, "майка": 3}',
        '[{"word": "кот"}, {"word": "ёлка"}, {"word": "майка"}]',
        '{"к": ["кот"], "ё": ["ёлка"], "м": ["майка"]}',
        "3\nкот/K\nёлка/I\nмайка/IO",
        "кот\tNOUN,masc\nёлка\tACC\ndog\nмайка\tTOP",
        "кот 12\nёлка 1 300\nмайка 0,5",
        "кот;12\nёлка;1.5e-3\nмайка;5%",
        "кот (3)\nёлка - 4\nмайка: 5",
        "кот (3), ёлка - 4, майка: 5",
        "кот-3\nёлка–4\nмайка-5",
        "кот: 3\nёлка: 4\nмайка: 5",
        "1. кот\n2) ёлка\n3.майка",
        "- кот\n• ёлка\n*майка",
        "# мои\nкот # зверь\nёлка\nмайка\nкот",
        "кот\nя\nплащ-палатка\nёлка\n---\nмайка",
        "Мои слова\nкот\nёлка\nмайка",
        "Слова\nкот\nёлка\nмайка",
        "Словарь\nкот\nёлка\nмайка",
        "СЛОВАРЬ\n\nКОТ\nЕЛКА\nМАЙКА",
        "Бабушкина тетрадь\nкот\nёлка\nмайка",
        "Бабушкина тетрадь\nкот, ёлка, майка",
        "Любимые\n\nкот\nёлка\nмайка",
        "Кот\nёлка\nмайка",
        "Кот Ёлка,1\nмайка,2",
        "Exported 2024-01-31\n\nword,count\nкот,1\nёлка,2\nмайка,3",
        "sep=;\nслово;частота\nкот;1\nёлка;2\nмайка;3",
        "Звери:\nкот\nВещи:\nёлка\nмайка",
        "Добавить: кот, ёлка, майка",
        "Мои слова: кот ёлка\nмайка",
        "ко'т\nё`лка\nма’йка",
        "'кот','ёлка','майка'",
        "кот СУЩ МР ЕД\nёлка СУЩ ЖЕН ИМ\nмайка СУЩ МН",
        "кот (сущ., одуш.)\nёлка, ж.\nмайка\tсущ\t12",
        "кот\n" * 30 + "ё'лка СУЩ\rмайка 12\r\n",
    ],
)
def test_every_spelling_gives_the_same_words(text):
    assert parse_words(text) == WORDS


@pytest.mark.parametrize("first", ["СЛОВО", "словарь", "список"])
def test_a_noun_that_could_be_a_title_is_a_word_when_nothing_sets_it_apart(first):
    rest = "КОТ\nДОМ" if first.isupper() else "кот\nдом"
    assert parse_words(f"{first}\n{rest}") == (first.upper(), "КОТ", "ДОМ")


@pytest.mark.parametrize("text", ["", "\n \n", "# nothing yet\n", ";;;\n,,,"])
def test_an_empty_list_has_no_words(text):
    assert parse_words(text) == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("кот\n\nдоg\nдом", "Line 3: “доg” is not a Russian word"),
        ("к0т\nдом", "Line 1: “к0т” is not a Russian word"),
        ("кот\nдом — жилое здание", "Line 2: .* one with a note"),
        ("кот: зверь\nдом: здание", "Line 1: .* one with a note"),
        ("кот\nзамок (дверной)", "Line 2: .* one with a note"),
        ("кот\n" * 30 + "железная дорога", "Line 31: .* several words"),
        ("лес сад\nкот\nдом\nмак", "Line 1: .* a title or words"),
        ("кот\nпод'езд", "Line 2: “под'езд” is not a Russian word"),
        ("кот\nмаска СУЩ предмет", "Line 2: .* one with a note"),
        ("кот\n\ufffd\ufffd\ufffd", "Line 2: .* mixes encodings"),
        ("кот\nРјР°СЃРєР°", "Line 2: .* mixes encodings"),
        ("PK\3\4\0\0", "not plain text"),
    ],
)
def test_what_is_ambiguous_names_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_words(text)


def test_a_message_holds_no_escape_codes():
    with pytest.raises(InputError) as raised:
        parse_words("кот\n\x1bcдом")
    assert "\x1b" not in str(raised.value)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"]
)
def test_any_usual_encoding(tmp_path, encoding):
    path = tmp_path / "слова.txt"
    path.write_bytes("кот\r\nёлка\r\nмайка\r\n".encode(encoding))
    assert read_words(path, yo=False) == WORDS


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize("encoding", ["koi8_r", "cp1251"])
def test_a_long_list_may_be_in_koi8(tmp_path, encoding, case):
    words = "МАСКА КАСКАД ДОРОГА ЛИСА МОЛОКО ТЕТРАДЬ ОКНО БЕРЕГ СТОЛ КНИГА ПОЛЕ ГОРОД"
    (tmp_path / "list.txt").write_bytes(case(f"{words} " * 3).replace(" ", "\n").encode(encoding))
    assert read_words(tmp_path / "list.txt") == tuple(words.split())


@pytest.mark.parametrize("kind", ["gz", "zip", "xlsx"])
def test_an_archive_or_a_spreadsheet_is_named_with_a_remedy(tmp_path, kind):
    path = tmp_path / f"words.{kind}"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("words.txt", "кот")
    if kind == "gz":
        path.write_bytes(gzip.compress("кот".encode()))
    with pytest.raises(InputError, match=f"format is {kind}, .* Unpack it, or save"):
        read_words(path)


@pytest.mark.parametrize("count", [1, 3, 3000])
def test_a_line_in_another_encoding_is_named_as_the_cause(tmp_path, count):
    (tmp_path / "mixed.txt").write_bytes("дорога\n".encode() * count + "маска\n".encode("cp1251"))
    with pytest.raises(InputError, match="mixes encodings"):
        read_words(tmp_path / "mixed.txt")


def test_an_error_names_the_file(tmp_path):
    path = tmp_path / "mine.txt"
    with pytest.raises(InputError, match=r"mine\.txt: no such file"):
        read_words(path)
    with pytest.raises(InputError, match="it is a folder"):
        read_words(tmp_path)
    path.write_text("кот\nдоg", encoding="utf-8")
    with pytest.raises(InputError, match=r"mine\.txt: Line 2"):
        read_words(path)


def test_an_oversized_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("dictionaries.files.MAX_LIST_BYTES", 10)
    (tmp_path / "big.txt").write_text("кот\n" * 10, encoding="utf-8")
    with pytest.raises(InputError, match="too large"):
        read_words(tmp_path / "big.txt")


def test_a_line_of_endless_punctuation_does_not_hang():
    assert parse_words("кот дом" + " " * 100_000 + "(" * 100_000) == ("КОТ", "ДОМ")


def test_a_run_of_letters_longer_than_any_board_is_no_word():
    with pytest.raises(InputError, match="Line 2"):
        parse_words("кот\n" + "а" * 82)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(ALPHABET, min_size=2, max_size=9), unique=True))
def test_a_saved_list_reads_back(words):
    saved = tuple(dict.fromkeys(["КОТ", *words]))
    assert parse_words("\n".join(saved)) == saved


@settings(derandomize=True, deadline=None)
@given(st.text("котДОМёxq \t\n\r,;:#-()1.\u0301\u200b") | st.text())
def test_any_text_gives_words_or_a_message(text):
    try:
        words = parse_words(text)
    except InputError:
        return
    assert all(map(is_word, words))
