"""The words and the score that the app has shown, and the words that the user has given."""

from collections.abc import Sequence
from itertools import chain, pairwise

from balda_vision.game.events import Seen
from balda_vision.game.origins import cells_on_paths
from balda_vision.game.rules import Cells, Score
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary

MOST_WORDS = 100
"""The most listed words that are kept. The largest board has room for 72 moves."""


class Words:
    """What is known of one game's words. The lists of all its pictures are joined into one.

    Attributes:
        listed: For each word that the app has listed, when it first did.
        marked: For each word that the user called played, when they did.
        named: The words that the user gave for letters.
        dismissed: Words that the user says were not played.
        order: Pairs of words that stood next to each other in a list.
        sides: For each word in one player's list, which of the two lists: 0 or 1.
        players: How many players the app has named.
        scores: The two scores that pictures showed, in reading order, by time.
    """

    def __init__(self) -> None:
        self.listed: dict[str, float] = {}
        self.marked: dict[str, float] = {}
        self.named: dict[Cell, str] = {}
        self.dismissed: set[str] = set()
        self.order: dict[tuple[str, str], None] = {}
        self.sides: dict[str, int] = {}
        self.players = 2
        self.scores: dict[float, Score] = {}
        self._certain: set[str] = set()
        self._first_counts: dict[Score, int] = {}
        self._name_sides: dict[str, int] = {}

    @property
    def last_score(self) -> Score | None:
        return next(reversed(self.scores.values()), None)

    def see(self, seen: Seen, at: float, move_count: int) -> None:
        """Add the lists and the score of a picture that shows so many moves."""
        new = [word for word in seen.used if word not in self.listed]
        self.listed |= dict.fromkeys(new[: MOST_WORDS - len(self.listed)], at)
        if seen.shown_score:
            self._add_score(seen.shown_score, at, move_count)
        names = seen.names or ("",) * len(seen.lists)
        self.players = max(self.players, len(set(names) - {""}))
        is_log = any(names) and seen.used != tuple(chain(*seen.lists))
        for words in [seen.used] if is_log else seen.lists:
            self.order |= dict.fromkeys(pairwise(words[:MOST_WORDS]))
        # In a log, the words whose player's name could not be read have a list of their own.
        lists = [each for each in zip(seen.lists, names, strict=True) if each[1] or not any(names)]
        if len(lists) == 2 or (len(lists) == 1 and any(names)):
            self._sort_into_sides(lists)

    def keep_only(self, words: Sequence[str], dictionary: Dictionary) -> None:
        """Take these words as the app's whole lists. Any other listed word was misread.

        One of them that is in the dictionary too is beyond doubt, so the user cannot dismiss it.
        """
        self.listed = {word: at for word, at in self.listed.items() if word in words}
        self._certain = {word for word in words if word in dictionary}
        self.dismissed -= self._certain

    def take_back(self, cells: Cells, since: float, board: Board, diagonal: bool) -> None:
        """Forget what may have come from the moves in `cells`, the first of them at `since`."""
        self.named = {cell: word for cell, word in self.named.items() if cell not in cells}
        self.scores = {at: score for at, score in self.scores.items() if at < since}
        self._first_counts = {
            s: n for s, n in self._first_counts.items() if s in self.scores.values()
        }
        for word, at in list(self.listed.items()):
            if at >= since and cells & cells_on_paths(board, word, diagonal):
                del self.listed[word]
                self._certain.discard(word)
                self.sides.pop(word, None)
                self.order = {pair: None for pair in self.order if word not in pair}

    def name(self, cell: Cell, word: str) -> None:
        self.named = {other: name for other, name in self.named.items() if name != word}
        self.named[cell] = word
        self.dismissed.discard(word)

    def mark(self, word: str, at: float) -> None:
        self.marked.setdefault(word, at)
        self.dismissed.discard(word)

    def dismiss(self, word: str) -> None:
        self.named = {cell: name for cell, name in self.named.items() if name != word}
        self.marked.pop(word, None)
        if word not in self._certain:
            self.dismissed.add(word)

    def _add_score(self, score: Score, at: float, move_count: int) -> None:
        """A score may lag by a move. Numbers that outlast two moves are ratings or the like."""
        self.scores[at] = score
        if move_count - self._first_counts.setdefault(score, move_count) >= 2:
            self.scores = {time: other for time, other in self.scores.items() if other != score}

    def _sort_into_sides(self, lists: Sequence[tuple[Sequence[str], str]]) -> None:
        """Match the lists to those of earlier pictures, by the words and names that they share.

        Their places do not tell: some apps put the mover's list first, and a log begins with
        whoever has the oldest line that is still in view.
        """
        votes_to_swap = 0
        for place, (words, name) in enumerate(lists):
            known = [self.sides.get(word) for word in words] + [self._name_sides.get(name)]
            votes_to_swap += known.count(1 - place) - known.count(place)
        if not votes_to_swap and len(lists) == 1 and self.sides:
            return  # The name may be the other player's, or the same one misread.
        for place, (words, name) in enumerate(lists):
            side = place ^ (votes_to_swap > 0)
            self.sides |= dict.fromkeys(words[:MOST_WORDS], side)
            if name:
                self._name_sides[name] = side
