"""A board as text, with a move on it: (first letter), [new letter], arrows, and ? for doubt."""

from collections.abc import Collection
from itertools import pairwise

from balda_vision.cli.terminal.console import Style, paint
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.move import Move

_ARROWS = {
    (0, 1): "→",
    (0, -1): "←",
    (1, 0): "↓",
    (-1, 0): "↑",
    (1, 1): "↘",
    (1, -1): "↙",
    (-1, 1): "↗",
    (-1, -1): "↖",
}
_CROSSING = "╳"


def diagram(
    board: Board, move: Move | None, doubtful: Collection[Cell] = (), *, colour: bool = False
) -> list[str]:
    """The lines of the diagram, with rows and columns numbered from 1."""
    # Cells stand at the even places of a doubled lattice, and arrows between them.
    span = range(2 * board.size - 1)
    lattice = [["   " if column % 2 == 0 else " " for column in span] for _ in span]
    for row in range(board.size):
        for column in range(board.size):
            text, style = _cell(board, (row, column), move, (row, column) in doubtful)
            lattice[2 * row][2 * column] = paint(text, style, colour)
    for (row, column), (next_row, next_column) in pairwise(move.path if move else ()):
        line, place = lattice[row + next_row], column + next_column
        arrow = _CROSSING if line[place].strip() else _ARROWS[next_row - row, next_column - column]
        line[place] = paint(
            arrow.center(len(line[place]) if place % 2 == 0 else 1), Style.PATH, colour
        )

    numbers = "   ".join(str(column + 1) for column in range(board.size))
    lines = [paint(f"      {numbers}", Style.FAINT, colour)]
    for index, line in enumerate(lattice):
        label = "   " if index % 2 else paint(f"{index // 2 + 1:3}", Style.FAINT, colour)
        lines.append(f"{label}  {''.join(line)}".rstrip())
    return lines


def _cell(board: Board, cell: Cell, move: Move | None, doubtful: bool) -> tuple[str, Style]:
    letter = board[cell]
    if move and cell == move.cell:
        text, style = f"[{move.letter}]", Style.NEW
    elif move and cell in move.path:
        text, style = f"({letter})" if cell == move.path[0] else f" {letter} ", Style.PATH
    elif letter == EMPTY:
        text, style = " · ", Style.FAINT
    else:
        text, style = f" {letter} ", Style.PLAIN
    return (f"{text[:2]}?", Style.DOUBT) if doubtful else (text, style)
