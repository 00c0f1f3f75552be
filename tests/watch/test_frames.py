from dataclasses import replace
from pathlib import Path

from balda_vision.reading import Doubt
from balda_vision.watch.frames import REREAD_INTERVAL, FrameFilter
from tests.watch.games import AFTER_KASKA, OPENING, TYPED, read_sketch, shot_of


class Rig:
    """A filter with a clock that the test moves, and a count of its readings."""

    def __init__(self):
        self.now, self.readings = 0.0, 0
        self.filter = FrameFilter(self.read, lambda: self.now)

    def read(self, picture):
        self.readings += 1
        return read_sketch(picture)

    def settled(self, pictures):
        return [frame.board for frame in map(self.filter.feed, pictures) if frame]


def pictures(*boards, **details):
    return [shot_of(board, clock, **details) for clock, board in enumerate(boards)]


def test_board_that_shows_for_one_frame_is_never_passed():
    frames = pictures(OPENING, OPENING, TYPED, None, TYPED, AFTER_KASKA, AFTER_KASKA, None, None)
    assert Rig().settled(frames) == [OPENING, AFTER_KASKA, None]


def test_unchanged_frame_is_read_and_passed_once():
    rig = Rig()
    assert rig.settled(pictures(OPENING) * 50) == [OPENING]
    assert rig.readings == 1


def test_clock_beside_the_board_costs_a_reading_only_now_and_then():
    rig = Rig()
    frames = pictures(*[OPENING] * 50)
    rig.settled(frames)
    assert rig.readings == 2
    rig.now += REREAD_INTERVAL
    rig.settled(frames[-1:] * 5)  # The last change, which may be a word, is still owed a reading.
    assert rig.readings == 3


def test_menu_with_a_clock_is_not_searched_on_every_frame():
    rig = Rig()
    frames = pictures(*[None] * 50, OPENING, OPENING)
    assert rig.settled(frames) == [None, None, OPENING]
    assert rig.readings == 3


def test_turned_screen_is_read_again():
    rig = Rig()
    frames = [shot_of(OPENING, size=size) for size in ((16, 32), (32, 16))]
    assert rig.settled(frames) == [OPENING]
    assert rig.readings == 2


def test_slow_phone_needs_no_second_look_at_a_clear_move():
    frames = pictures(OPENING, OPENING, AFTER_KASKA, None, TYPED, OPENING, seconds=0.7)
    assert Rig().settled(frames) == [OPENING, AFTER_KASKA]


def test_slow_phone_does_need_one_at_a_doubtful_letter():
    def read(picture):
        seen = read_sketch(picture)
        return replace(seen, doubtful=(Doubt((3, 1), "К", ()),) * (seen.board != OPENING))

    frames = map(FrameFilter(read).feed, pictures(OPENING, AFTER_KASKA, AFTER_KASKA, seconds=0.7))
    assert [frame and frame.board for frame in frames] == [None, None, AFTER_KASKA]


def test_every_file_is_passed():
    boards = [OPENING, None, TYPED, TYPED]
    assert Rig().settled(pictures(*boards, path=Path("a.png"))) == boards
