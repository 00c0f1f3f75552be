"""Measures the grid stage alone, on photos of grids that are not Balda boards."""

import json
from pathlib import Path

import numpy as np

from balda_vision.errors import NoBoardError
from balda_vision.picture import Picture, load_picture
from balda_vision.settings import Settings
from balda_vision.vision.geometry import Floats
from balda_vision.vision.grid.search import find_boards
from balda_vision.vision.patches import Canvas
from balda_vision.vision.pipeline import read_picture
from dictionaries import load_dictionary
from solver.lexicon.dictionary import Dictionary


def count_lattices(pictures: Path, folder: str, size: int) -> dict[str, int]:
    """How many grids are found where `corners.json` has them, and how many pass for sure boards."""
    known = json.loads((pictures / "corners.json").read_text(encoding="utf-8"))
    dictionary = load_dictionary()
    counts = {"total": 0, "lattices_found": 0, "sure_boards": 0}
    for name, corners in known.items():
        if name.startswith(f"{folder}/"):
            picture = load_picture(pictures / name)
            counts["total"] += 1
            counts["lattices_found"] += _is_found(picture, dictionary, np.array(corners), size)
            counts["sure_boards"] += _is_sure_board(picture, dictionary)
    return counts


def _is_found(picture: Picture, dictionary: Dictionary, corners: Floats, size: int) -> bool:
    """Whether the size is found, and each corner within half a cell. Digits show no way up."""
    candidate = next(iter(find_boards(Canvas(picture.pixels), dictionary)), None)
    if candidate is None or candidate.cells.size != size:
        return False
    found = candidate.cells.lattice.corners(size) * picture.scale
    misses = np.linalg.norm(corners[:, None] - found, axis=2).min(axis=1)
    cell = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).mean() / size
    return bool(misses.max() <= cell / 2)


def _is_sure_board(picture: Picture, dictionary: Dictionary) -> bool:
    try:
        reading = read_picture(picture, dictionary, Settings(read_used=False))
    except NoBoardError:
        return False
    return not reading.doubtful and not reading.warnings
