import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.alphabet import ALPHABET
from solver.lexicon.dictionary import Dictionary, Tier

WORDS = Dictionary.from_words([("ЯК", Tier.RARE), ("КОТ", Tier.COMMON), ("КОТИК", Tier.STANDARD)])

words = st.text(ALPHABET[:2] + ALPHABET[-2:], min_size=2, max_size=5)


@given(st.dictionaries(words, st.sampled_from(Tier)), st.lists(words))
def test_a_dictionary_holds_its_words_and_no_others(tiers, others):
    dictionary = Dictionary.from_buffer(Dictionary.from_words(tiers.items()).to_bytes())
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
    data = WORDS.to_bytes()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            with pytest.raises(ValueError, match="damaged"):
                Dictionary.from_buffer(damaged)
