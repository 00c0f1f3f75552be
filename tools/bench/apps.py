"""Plays the default hints against apps with their own word lists: `python -m tools.bench.apps`.

The app plays a longest word of its list. The player tries the bolder moves and then the others,
until the app takes one. A refusal costs no turn, and the word is banned for the rest of the game.
With `--yo` the app keeps Ё apart, and the engine is not told so.
Each opening is played twice, with sides swapped, and a draw counts half.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from dictionaries import load_dictionary
from solver.alphabet import fold_yo
from solver.board import Board
from solver.lexicon.dictionary import Dictionary, Tier
from solver.move import Move
from solver.search.analysis import analyse
from solver.search.root import Root

SIZE = 5


def main() -> None:
    """Print a line for each list."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, help="folder with lists/*.txt")
    parser.add_argument("--list", type=Path, action="append", help="play against just this list")
    parser.add_argument("--games", type=int, default=200, help="so many games a list")
    parser.add_argument("--seed", type=int, default=0, help="picks the openings")
    parser.add_argument("--yo", action="store_true", help="the app keeps Ё apart")
    options = parser.parse_args()
    lists = options.list or (sorted(options.shared.glob("lists/*.txt")) if options.shared else [])
    if not lists:
        print("No app's word list was given: name one with --list.")
    for path in lists:
        tally = match(load_dictionary(path, yo=options.yo), options.games, options.seed)
        print(
            f"{path.stem}: {tally['half points'] / 2 / options.games:.1%} of the points, "
            f"{tally['refusals'] / tally['moves']:.2f} refusals a move, "
            f"{tally['headlines'] / tally['moves']:.1%} of headlines accepted, "
            f"{tally['refusals over Ё']} refusals over Ё; "
            f"mean lead {tally['lead'] / options.games:+.1f} points",
            flush=True,
        )


def match(app: Dictionary, games: int, seed: int) -> Counter[str]:
    """What so many games against an app with these words add up to."""
    ours, tally = load_dictionary(), Counter[str]()
    starts = [word for word in app if len(word) == SIZE and ours.tier(word) is Tier.COMMON]
    starts = Random(seed).choices(starts, k=games)
    for number in range(games):
        lead = _game(app, ours, starts[number // 2], number, tally)
        tally.update({"lead": lead, "half points": (lead > 0) + (lead >= 0)})
    return tally


def _game(app: Dictionary, ours: Dictionary, start: str, number: int, tally: Counter[str]) -> int:
    """Our points minus the app's. We move first in the even-numbered games."""
    board, used, random = Board.opening(start), [start], Random(number)
    lead = 0
    for turn in range(board.empty_count):
        if not (move := _longest(app, board, used, random)):
            break
        if (turn + number) % 2:
            lead -= move.score
        else:
            tally["moves"] += 1
            move, refused = None, list[str]()
            for offer, headline in _offers(ours, board, used, refused):
                tally["headlines"] += not refused and headline.word in app
                if offer.word in app:
                    move, lead = offer, lead + offer.score
                    break
                tally["refusals over Ё"] += offer.word in app.with_yo(False)
                refused.append(offer.word)
            ours = ours.amended(ban=refused)
            tally["refusals"] += len(refused)
        if move:
            board = board.with_letter(move.cell, move.letter).spelled(app.yo)
            used.append(fold_yo(move.word, app.yo))
    return lead


def _longest(app: Dictionary, board: Board, used: list[str], random: Random) -> Move | None:
    root = Root(board, app, Tier.RARE, played=tuple(used), yo=app.yo)
    longest = [each for each in root.candidates if each.length == root.candidates[0].length]
    return root.move(random.choice(longest)) if longest else None


def _offers(
    ours: Dictionary, board: Board, used: list[str], refused: list[str]
) -> Iterator[tuple[Move, Move]]:
    """The moves in the order of trying, each with its headline. The caller adds to `refused`."""
    while (analysis := analyse(board, ours.amended(ban=refused), used=used)).moves:
        for move in (*analysis.bolder, *analysis.moves):
            if move.word not in refused:
                yield move, analysis.moves[0]


if __name__ == "__main__":
    main()
