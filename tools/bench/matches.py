"""Plays the engine against weaker players: `python -m tools.bench.matches [SHARED]`.

Each opening is played twice, with sides swapped, and a draw counts half. All three matches take
some twenty minutes.
"""

import argparse
import statistics
import time
from pathlib import Path
from unittest import mock

from solver.search import plan
from tools.bench.memory import peak_megabytes
from tools.bench.sparring import Arena

GAMES = {"greedy": 200, "two_ply": 200, "think": 100}
TARGETS = {"greedy": 0.97, "two_ply": 0.73, "think": 0.55}


def main() -> None:
    """Print a line for each match."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, help="folder of words.txt, reference.py")
    parser.add_argument("--only", choices=GAMES, action="append", help="play just this match")
    parser.add_argument("--games", type=int, help="play so many games a match")
    options = parser.parse_args()
    arena = Arena(options.shared)
    if not arena.shared:
        print("No reference given: greedy and two_ply are this engine at depths 1 and 2.")
    for name in options.only or GAMES:
        _report(arena, name, options.games or GAMES[name])


def _report(arena: Arena, name: str, games: int) -> None:
    if name == "think":
        title, ours, theirs = "--think 1 against the default", arena.engine(think=1), arena.engine()
    else:
        title, ours, theirs = f"default against {name}", arena.engine(), arena.opponent(name)
    # Thinking is timed in CPU seconds here, so that a busy machine plays no worse.
    with mock.patch.object(plan, "clock", time.process_time):
        leads = [arena.lead(number, ours, theirs) for number in range(games)]
    won, drawn = sum(lead > 0 for lead in leads), leads.count(0)
    print(
        f"{title}: {(won + drawn / 2) / games:.1%} (target {TARGETS[name]:.0%}); "
        f"{won} won, {drawn} drawn, {games - won - drawn} lost; "
        f"mean lead {statistics.mean(leads):+.1f} points; peak memory {peak_megabytes():.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    main()
