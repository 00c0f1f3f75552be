"""Measures the engine's speed, in CPU time: `python -m tools.bench.engine [SHARED]`."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from solver.board import Position
from solver.kernel import is_compiled
from solver.move import Analysis
from solver.search.analysis import analyse, perft
from tools.bench.sparring import Arena, Player

PERFT_BOARDS = 10
MIDGAME_EMPTY_CELLS = 12
ENDGAMES = 100
ENDGAME_EMPTY_CELLS = 6
TIMED_GAMES = 5

Result = TypeVar("Result")


def main() -> None:
    """Print a line for each measurement."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, help="folder of words.txt, reference.py")
    arena = Arena(parser.parse_args().shared)
    print(f"kernel: {'compiled' if is_compiled() else 'interpreted'}")
    _report_perft(arena)
    _report_hints(arena)
    _report_endgames(arena)


def _report_perft(arena: Arena) -> None:
    positions = _stages(arena, arena.opponent("greedy"), PERFT_BOARDS, MIDGAME_EMPTY_CELLS)
    counts, ours = _timed(
        lambda: [perft(at.board, 2, arena.dictionary, used=at.used) for at in positions]
    )
    print(f"perft 2: {sum(counts):,} sequences on {len(counts)} boards in {ours * 1000:.1f} ms")
    if arena.reference:
        expected, theirs = _timed(lambda: [_reference_perft(arena, at) for at in positions])
        if counts != expected:
            raise SystemExit(f"perft 2: we count {counts}, but the reference {expected}")
        print(f"perft 2: the reference's counts, at {theirs / ours:.0f}× its speed (target 150×)")


def _reference_perft(arena: Arena, position: Position) -> int:
    reference, trie = arena.reference, arena.reference_trie
    rows, used = position.board.rows, set(position.used)
    return sum(
        len(reference.legal_moves(reference.play(rows, move), trie, used | {move.word}))
        for move in reference.legal_moves(rows, trie, used)
    )


def _report_hints(arena: Arena) -> None:
    for size, diagonal, games in (5, False, TIMED_GAMES), (9, True, 1):
        player = arena.engine(depth=1, diagonal=diagonal)
        positions = [
            position
            for seed in range(games)
            for position in arena.game(seed, (player, player), size)
            if position.board.empty_count > ENDGAME_EMPTY_CELLS
        ]
        hints = _hints(arena, positions, diagonal)
        print(
            f"default hint, {size}×{size}{' with diagonals' * diagonal}, {len(hints)} positions: "
            f"{_spread([seconds for _, seconds in hints])}; "
            f"median depth {statistics.median_low(analysis.depth for analysis, _ in hints)}"
        )


def _report_endgames(arena: Arena) -> None:
    # Greedy players leave more words open than careful ones, and so harder endgames.
    positions = _stages(arena, arena.opponent("greedy"), ENDGAMES, ENDGAME_EMPTY_CELLS)
    hints = [hint for hint in _hints(arena, positions) if hint[0].moves]
    solved = sum(analysis.exact and seconds <= 1 for analysis, seconds in hints)
    print(
        f"default hint, last {ENDGAME_EMPTY_CELLS} cells: exact within 1 s in {solved} of "
        f"{len(hints)} games (target 95%); {_spread([seconds for _, seconds in hints])}"
    )


def _stages(arena: Arena, player: Player, games: int, empty_count: int) -> list[Position]:
    """From each of so many games, the position with `empty_count` empty cells."""
    plays = (arena.game(seed, (player, player)) for seed in range(games))
    found = (
        next((at for at in play if at.board.empty_count == empty_count), None) for play in plays
    )
    return [position for position in found if position]


def _hints(
    arena: Arena, positions: Iterable[Position], diagonal: bool = False
) -> list[tuple[Analysis, float]]:
    hint = partial(analyse, dictionary=arena.dictionary, diagonal=diagonal)
    return [_timed(partial(hint, at.board, used=at.used)) for at in positions]


def _timed(job: Callable[[], Result]) -> tuple[Result, float]:
    start = time.process_time()
    return job(), time.process_time() - start


def _spread(seconds: Sequence[float]) -> str:
    return f"median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s"


if __name__ == "__main__":
    main()
