"""The shipped words, and the rules that sorted them."""

import pytest

from dictionaries import load_dictionary
from dictionaries.loader import DATA_FOLDER
from solver.alphabet import fold_yo
from solver.lexicon.dictionary import Tier
from tools.dictionary import tiers as rules
from tools.dictionary.tiers import Noun

OFFERED = {Tier.COMMON, Tier.STANDARD}


@pytest.fixture(scope="module")
def built_in():
    return load_dictionary(yo=False)


def test_each_word_stands_once_and_keeps_its_yo(built_in):
    files = (DATA_FOLDER / f"{tier}.txt" for tier in Tier)
    words = [word for path in files for word in path.read_text("utf-8").split()[::3]]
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
        ("РЕГАТА ЛОЦМАН ИРИСКА ОЛИВА ТРОТИЛ ОБЖИГ", OFFERED),
        ("НОЙОН БАСКАК ХОЛЯ", {Tier.RARE}),
        ("УРАНАТ АНАТАЗ ИМИД АХАНЬЕ БЕГАНЬЕ ЛУЖАЕЧКА БЕЛЫЕ", {Tier.RARE}),
        ("ПЛАНЕТ ПОЕМ ТУТ ЛЕТ ПОГИБ ДРАКИ СНИМКА ИНОКА", {Tier.RARE, None}),
        ("АУДИ РЕНО ОБО КБАЙТ КМ МОСКВА ИВАН КОТЫШКИ", {None}),
        ("МАНДАРИН ХЕРУВИМ СКИПИДАР ЖИДКОСТЬ ТРОЕБОРЬЕ ПЕДИКЮР МУДРЕЦ ХЛЕБ", OFFERED),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) else "",
)
def test_tiers(built_in, words, tiers):
    assert [word for word in words.split() if built_in.tier(word) not in tiers] == []


def test_the_odds_fall_from_everyday_words_to_terms(built_in):
    cat, whetstone, term = map(built_in.odds, ["КОШКА", "ОСЕЛОК", "АНАТАЗ"])
    assert cat.narrow > 2 > whetstone.narrow > term.narrow
    assert whetstone.wide > 2 > term.wide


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
    ("noun", "tier"),
    [
        (Noun("ГРАНИТ", 3.7, **BACKED), Tier.COMMON),
        (Noun("ОСЕЛОК", 2.7, **BACKED), Tier.COMMON),
        (Noun("РОЗМАХ", 3.7, listed=True), Tier.RARE),
        (Noun("ШОМПОЛ", 2.2, **BACKED), Tier.STANDARD),
        (Noun("АНКЕРИТ", 1, listed=True), Tier.RARE),
        (Noun("УГЛЕВОЗ", 1, listed=True), Tier.STANDARD),
        (Noun("УГЛЕВОЗ", 0), Tier.RARE),
        (Noun("ЛОЖЕЧКА", 1.5, listed=True), Tier.RARE),
        (Noun("ЛОЖЕЧКА", 3.2, **BACKED), Tier.COMMON),
        (Noun("ВОЗЧИК", 2.0, **BACKED), Tier.STANDARD),
        (Noun("БЕЛЫЙ", 5, **BACKED, adjective=True), Tier.RARE),
        (Noun("ФОТКА", 4, **BACKED, marked=True), Tier.RARE),
        (Noun("СПРЕЙ", 3.1, attested=False, translated=True), Tier.STANDARD),
        (Noun("ДОМАШКА", 3, attested=False, translated=True, colloquial=True), Tier.RARE),
        (Noun("КЮ", 3, attested=False, translated=True), None),
        (Noun("ВУЗ", 4.5, **BACKED, listed_declining=True, abbreviation=True), Tier.COMMON),
        (Noun("КМ", 5, listed=True, abbreviation=True), None),
    ],
    ids=lambda value: getattr(value, "word", value),
)
def test_rules(noun, tier):
    assert rules.tier_by_rules(noun, known={"ЛОЖКА", "ВОЗ"}) == tier


def test_a_word_in_two_sections_of_the_corrections_is_an_error(tmp_path):
    path = tmp_path / "corrections.txt"
    path.write_text("[accept]\nкот\n[drop]\nкот\n", encoding="utf-8")
    with pytest.raises(ValueError, match="two sections"):
        rules.read_corrections(path)
