"""Plays each level of the practice opponent against "longest word": `python -m tools.bench.levels`.

Both sides have the built-in dictionary. Each opening is played twice, with sides swapped.
"""

import argparse
import statistics
from random import Random

from balda_vision.game.opponent import LEVELS, choose_move
from solver.board import Position
from solver.move import Move
from tools.bench.sparring import Arena

TARGETS = {1: "about -25", 2: "about -15", 3: "about -6", 4: "the hint's"}


def main() -> None:
    """Print a line for each level."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=int, choices=LEVELS, action="append", help="just this level")
    parser.add_argument("--games", type=int, default=200, help="so many games a level")
    options = parser.parse_args()
    arena = Arena(None)
    for level in options.only or LEVELS:

        def play(position: Position, random: Random, level: int = level) -> Move | None:
            board, used, seed = position.board, position.used, random.getrandbits(32)
            return choose_move(board, arena.dictionary, level, used=used, seed=seed)

        leads = [arena.lead(game, play, arena.opponent("greedy")) for game in range(options.games)]
        error = statistics.stdev(leads) / len(leads) ** 0.5
        print(
            f"level {level}: mean lead {statistics.mean(leads):+.1f} ± {error:.1f} points "
            f"(target: {TARGETS[level]})",
            flush=True,
        )


if __name__ == "__main__":
    main()
