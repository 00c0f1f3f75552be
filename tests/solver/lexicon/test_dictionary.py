import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.alphabet import LETTERS
from solver.lexicon.dictionary import Dictionary, Tier

WORDS = Dictionary.from_words([("ЯК", Tier.RARE), ("КОТ", Tier.COMMON), ("КОТИК", Tier.STANDARD)])

words = st.text(LETTERS[:2] + LETTERS[-2:], min_size=2, max_size=5)


@given(st.dictionaries(words, st.sampled_from(Tier)), st.lists(words))
def test_a_dictionary_holds_its_words_and_no_others(tiers, others):
    dictionary = Dictionary.from_buffer(Dictionary.from_words(tiers.items()).main.data).with_yo(
        True
    )
    assert sorted(dictionary) == sorted(tiers)
    for word in [*tiers, *others]:
        assert (word in dictionary, dictionary.tier(word)) == (word in tiers, tiers.get(word))


@pytest.mark.parametrize("text", ["", "К", "кот", "КО", "КО.", "CAT", None])
def test_other_text_is_not_in_it(text):
    assert text not in WORDS


def test_amending_leaves_the_original_alone_and_adds_up():
    amended = WORDS.amended(add=["ЯК", "ЕЖ"], ban=["КОТ"]).amended(add=["УЖ"], ban=["ЕЖ"])
    assert list(amended) == ["КОТ", "КОТИК", "ЯК", "ЕЖ", "УЖ"]
    assert amended.banned == {"КОТ", "ЕЖ"}
    assert (amended.tier("ЯК"), WORDS.tier("ЯК")) == (Tier.COMMON, Tier.RARE)
    assert "ЕЖ" not in WORDS


def test_the_first_of_a_repeated_word_counts():
    dictionary = Dictionary.from_words([("ЯК", Tier.STANDARD), ("ЯК", Tier.RARE)])
    assert (len(dictionary), dictionary.tier("ЯК")) == (1, Tier.STANDARD)


def test_unfolded_words_are_refused():
    with pytest.raises(ValueError, match="ёж"):
        Dictionary.from_words([("ёж", Tier.COMMON)])


def test_any_damage_is_noticed():
    data = bytes(WORDS.main.data)
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            with pytest.raises(ValueError, match="damaged"):
                Dictionary.from_buffer(damaged)


SPELLED = [(word, Tier.COMMON) for word in ("НЁБО", "НЕБО", "ЁЛКА", "ВЕРЁВКА")]


def test_yo_is_folded_but_the_spelling_is_kept():
    folded = Dictionary.from_words(SPELLED, yo=False)
    assert list(folded) == ["НЕБО", "ЕЛКА", "ВЕРЕВКА"]
    assert [folded.spelling(word) for word in folded] == ["НЕБО", "ЁЛКА", "ВЕРЁВКА"]
    assert "ЁЛКА" in folded


def test_yo_as_a_letter_parts_words_and_a_ban_typed_without_it_finds_its_word():
    dotted = Dictionary.from_words(SPELLED, yo=True)
    assert (len(dotted), "ЕЛКА" in dotted) == (4, False)
    assert list(map(dotted.meant, ["НЕБО", "ВЕРЕВКА"])) == ["НЕБО", "ВЕРЁВКА"]


def test_until_the_game_tells_both_spellings_are_known_and_one_is_listed():
    words = Dictionary.from_words(SPELLED).amended(add=["ЁЖ"])
    assert list(words) == ["НЁБО", "НЕБО", "ЁЛКА", "ВЕРЁВКА", "ЁЖ"]
    assert all(word in words for word in ("ЁЛКА", "ЕЛКА", "ЁЖ", "ЕЖ"))


def test_an_added_spelling_is_a_word_as_typed_and_is_listed_once():
    words = Dictionary.from_words([("ЁЛКА", Tier.RARE), ("НЕБО", Tier.RARE)])
    words = words.amended(add=["ЕЛКА", "НЁБО"])
    assert sorted(words.with_yo(True)) == sorted(["ЁЛКА", "ЕЛКА", "НЕБО", "НЁБО"])
    assert list(words.with_yo(False)) == ["ЕЛКА", "НЕБО"]
