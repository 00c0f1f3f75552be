"""The shipped words, and the rules that sorted them."""

import pytest

from dictionaries import load_dictionary
from dictionaries import tiers as rules
from dictionaries.loader import DATA_FOLDER
from dictionaries.tiers import Noun
from solver.alphabet import is_word
from solver.lexicon.dictionary import Tier

OFFERED = {Tier.COMMON, Tier.STANDARD}


@pytest.fixture(scope="module")
def built_in():
    return load_dictionary()


def test_about_sixty_thousand_words_each_in_one_tier(built_in):
    words = [
        word for tier in Tier for word in (DATA_FOLDER / f"{tier}.txt").read_text("utf-8").split()
    ]
    assert 58_000 < len(words) < 64_000
    assert all(map(is_word, words))
    assert list(built_in) == words


@pytest.mark.parametrize(
    ("words", "tiers"),
    [
        ("БАЛДА МАСКА КАСКАД СЧАСТЬЕ ОЖЕРЕЛЬЕ ПЕЧЕНЬЕ ПАЛЬТО НОЖНИЦЫ ЛАСТОЧКА", {Tier.COMMON}),
        ("ЖИВОТНОЕ СТОЛОВАЯ ЧАСЫ БАНКОМАТ НАСЕКОМОЕ", {Tier.COMMON}),
        ("ВУЗ ЗАГС ДЕНЬГИ ТАПОК КРОССОВКА", OFFERED),
        ("УРАНАТ АНАТАЗ ИМИД АХАНЬЕ БЕГАНЬЕ ЛУЖАЕЧКА БЕЛЫЕ", {Tier.RARE}),
        ("ПЛАНЕТ ПОЕМ ТУТ ЛЕТ ПОГИБ ДРАКИ", {Tier.RARE, None}),
        ("АУДИ РЕНО ОБО КБАЙТ КМ МОСКВА ИВАН КОТЫШКИ", {None}),
        ("МАНДАРИН ХЕРУВИМ СКИПИДАР ЖИДКОСТЬ ТРОЕБОРЬЕ ПЕДИКЮР МУДРЕЦ ХЛЕБ", OFFERED),
    ],
    ids=["plain", "everyday", "added", "jargon", "look-alikes", "not nouns", "innocent"],
)
def test_tiers(built_in, words, tiers):
    assert [word for word in words.split() if built_in.tier(word) not in tiers] == []


def test_the_commoner_word_comes_first(built_in):
    words = ["ГОД", "КОШКА", "КАСКАД", "ХОРЕК", "ШОМПОЛ"]
    assert sorted(words, key=built_in.number) == words


def test_the_data_was_rebuilt_after_the_last_review(built_in):
    allowed = {"accept": OFFERED, "drop": {None}, **{tier: {tier} for tier in Tier}}
    verdicts = rules.read_corrections().items()
    assert [word for word, name in verdicts if built_in.tier(word) not in allowed[name]] == []
    assert list(filter(rules.read_stop_list().fullmatch, built_in)) == []


@pytest.mark.parametrize(
    ("noun", "tier"),
    [
        (Noun("ГРАНИТ", 3.7, listed=True), Tier.COMMON),
        (Noun("ШОМПОЛ", 2.2, listed=True), Tier.STANDARD),
        (Noun("АНКЕРИТ", 0, listed=True), Tier.RARE),
        (Noun("УГЛЕВОЗ", 0, listed=True), Tier.STANDARD),
        (Noun("ЛОЖЕЧКА", 1.5, listed=True), Tier.RARE),
        (Noun("ЛОЖЕЧКА", 3.2, listed=True), Tier.COMMON),
        (Noun("ВОЗЧИК", 2.0, listed=True), Tier.STANDARD),
        (Noun("БЕЛЫЙ", 5, listed=True, adjective=True), Tier.RARE),
        (Noun("ФОТКА", 4, listed=True, marked=True), Tier.RARE),
        (Noun("ВУЗ", 4.5, listed=True, listed_declining=True, abbreviation=True), Tier.COMMON),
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
