"""A handwritten word counts as played only if no other word could be meant."""

from balda_vision.vision.letters.side_words import SideWords

ON_BOARD = ["МАСКА", "КАСКА", "ФАСКА", "СКАЛА", "АС"]


def between(one, other):
    """A line that reads as either word."""
    return SideWords([sum(SideWords.printed([one, other]).words) / 2])


def test_clear_words_are_taken_also_with_a_letter_lost():
    assert SideWords.printed(["КАСКА", "СКЛА"]).surely_written(ON_BOARD) == ("КАСКА", "СКАЛА")


def test_an_unclear_letter_matters_only_where_it_makes_another_word():
    assert between("КАСКА", "ЖАСКА").surely_written(ON_BOARD) == ("КАСКА",)
    assert between("КАСКА", "ФАСКА").surely_written(ON_BOARD) == ()


def test_a_name_or_two_letters_are_no_evidence():
    assert SideWords.printed(["ПЕТЯ", "АС"]).surely_written(ON_BOARD) == ()


def test_no_lines_or_no_words_give_nothing():
    assert SideWords().surely_written(ON_BOARD) == ()
    assert SideWords.printed(["МАСКА"]).surely_written([]) == ()
