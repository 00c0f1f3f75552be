"""The shipped words, and the rules that sorted them."""

import pytest

from dictionaries import load_dictionary
from dictionaries import tiers as rules
from dictionaries.loader import DATA_FOLDER
from dictionaries.tiers import Noun
from solver.alphabet import fold_yo
from solver.lexicon.dictionary import Grade, Tier

OFFERED = {Tier.COMMON, Tier.STANDARD}


@pytest.fixture(scope="module")
def built_in():
    return load_dictionary()


def test_each_word_stands_once_and_keeps_its_yo(built_in):
    files = (DATA_FOLDER / f"{grade.name.lower()}.txt" for grade in Grade)
    words = [word for path in files for word in path.read_text("utf-8").split()]
    assert 65_000 < len(words) < 70_000
    assert list(load_dictionary(yo=True)) == words
    assert list(built_in) == list(dict.fromkeys(map(fold_yo, words)))
    assert [built_in.spelling(word) for word in ("ЕЛКА", "НЕБО")] == ["ЁЛКА", "НЕБО"]


@pytest.mark.parametrize(
    ("words", "tiers"),
    [
        ("БАЛДА МАСКА КАСКАД СЧАСТЬЕ ОЖЕРЕЛЬЕ ПЕЧЕНЬЕ ПАЛЬТО НОЖНИЦЫ ЛАСТОЧКА", {Tier.COMMON}),
        ("ЖИВОТНОЕ СТОЛОВАЯ ЧАСЫ БАНКОМАТ НАСЕКОМОЕ", {Tier.COMMON}),
        ("ВУЗ ЗАГС ДЕНЬГИ ТАПОК КРОССОВКА", OFFERED),
        ("СПРЕЙ ТАПОЧКА ТУРКА МЕДБРАТ ЛАМИНАТ ЛАНЧ БАНДАНА ЛАТТЕ СМУЗИ ТАТУ КРУАССАН", OFFERED),
        ("ШАШКИ ПОДТЯЖКИ ГАМАШИ МОКАСИНЫ БОЛЬНОЙ ЛЕГКОЕ ЖАЛЮЗИ САТИН МЕМ ЭПОЛЕТ", OFFERED),
        ("НОЙОН БАСКАК ХОЛЯ", {Tier.RARE}),
        ("УРАНАТ АНАТАЗ ИМИД АХАНЬЕ БЕГАНЬЕ ЛУЖАЕЧКА БЕЛЫЕ", {Tier.RARE}),
        ("ПЛАНЕТ ПОЕМ ТУТ ЛЕТ ПОГИБ ДРАКИ", {Tier.RARE, None}),
        ("АУДИ РЕНО ОБО КБАЙТ КМ МОСКВА ИВАН КОТЫШКИ", {None}),
        ("МАНДАРИН ХЕРУВИМ СКИПИДАР ЖИДКОСТЬ ТРОЕБОРЬЕ ПЕДИКЮР МУДРЕЦ ХЛЕБ", OFFERED),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) else "",
)
def test_tiers(built_in, words, tiers):
    assert [word for word in words.split() if built_in.tier(word) not in tiers] == []


def test_the_commoner_word_comes_first(built_in):
    words = ["ГОД", "КОШКА", "КАСКАД", "ХОРЕК", "ШОМПОЛ"]
    assert sorted(words, key=built_in.number) == words


def test_the_data_was_rebuilt_after_the_last_review(built_in):
    allowed = {"accept": OFFERED, "drop": {None}, **{tier: {tier} for tier in Tier}}
    allowed["rare"].add(None)  # A verdict adds no word unless it accepts it.
    verdicts = rules.read_corrections().items()
    assert [word for word, name in verdicts if built_in.tier(word) not in allowed[name]] == []
    assert list(filter(rules.read_stop_list().fullmatch, built_in)) == []


BACKED = {"listed": True, "translated": True}


@pytest.mark.parametrize(
    ("noun", "grade"),
    [
        (Noun("ГРАНИТ", 3.7, **BACKED), Grade.EVERYDAY),
        (Noun("ОСЕЛОК", 2.7, **BACKED), Grade.COMMON),
        (Noun("РОЗМАХ", 3.7, listed=True), Grade.RARE),
        (Noun("ШОМПОЛ", 2.2, **BACKED), Grade.STANDARD),
        (Noun("АНКЕРИТ", 1, listed=True), Grade.RARE),
        (Noun("УГЛЕВОЗ", 1, listed=True), Grade.STANDARD),
        (Noun("УГЛЕВОЗ", 0), Grade.OBSCURE),
        (Noun("ЛОЖЕЧКА", 1.5, listed=True), Grade.RARE),
        (Noun("ЛОЖЕЧКА", 3.2, **BACKED), Grade.EVERYDAY),
        (Noun("ВОЗЧИК", 2.0, **BACKED), Grade.STANDARD),
        (Noun("БЕЛЫЙ", 5, **BACKED, adjective=True), Grade.FRINGE),
        (Noun("ФОТКА", 4, **BACKED, marked=True), Grade.RARE),
        (Noun("СПРЕЙ", 3.1, attested=False, translated=True), Grade.UNLISTED),
        (Noun("ДОМАШКА", 3, attested=False, translated=True, colloquial=True), Grade.FRINGE),
        (Noun("КЮ", 3, attested=False, translated=True), None),
        (Noun("ВУЗ", 4.5, **BACKED, listed_declining=True, abbreviation=True), Grade.EVERYDAY),
        (Noun("КМ", 5, listed=True, abbreviation=True), None),
    ],
    ids=lambda value: getattr(value, "word", value),
)
def test_rules(noun, grade):
    assert rules.grade_by_rules(noun, known={"ЛОЖКА", "ВОЗ"}) == grade


def test_a_word_in_two_sections_of_the_corrections_is_an_error(tmp_path):
    path = tmp_path / "corrections.txt"
    path.write_text("[accept]\nкот\n[drop]\nкот\n", encoding="utf-8")
    with pytest.raises(ValueError, match="two sections"):
        rules.read_corrections(path)
