"""Takes each of the reader's heuristics out in turn. One that moves no figure should go.

Usage: python -m tools.bench.ablation [FOLDER ...]. It reads every labelled picture under the
folders and in `samples`. To judge by more, draw a folder with `python -m samples`.
"""

import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from unittest.mock import patch

import cv2

from balda_vision.evaluation import Case, Summary, evaluate, load_case, summarise
from balda_vision.settings import Ocr, Settings
from balda_vision.vision.grid.search import OVERVIEWS
from tools.acceptance import labelled

WHOLE = "nothing"
_ROW = "{:26}{:>7}{:>16}{:>19}{:>15}{:>13}{:>13}"
_HEADINGS = (
    "exact",
    "silently wrong",
    "right, with doubt",
    "letters right",
    "words found",
    "false words",
)
# For each heuristic: where it is in `balda_vision.vision`, and what stands in for it.
HEURISTICS: dict[str, tuple[str, object]] = {
    "larger overviews": ("grid.search.OVERVIEWS", [x for x in OVERVIEWS if x[0] < 200_000]),
    "turned overviews": ("grid.search.OVERVIEWS", [x for x in OVERVIEWS if not x[1]]),
    "the lattice's fit": ("grid.search._LEAST_FIT", -1),
    "the lattice's shear": ("grid.search._MOST_SHEAR", 1),
    "word lists": ("letters.cells.Cells.is_word_list", False),
    "keyboards": ("letters.cells.Cells.is_keyboard", False),
    "further close looks": ("grid.search._MOST_CLOSE_LOOKS", 1),
    "the start word's bonus": ("grid.cell_map._START_WORD", 0),
    "three close-ups": ("letters.cells._ZOOMS", (1.05,)),
    "refined boxes": ("networks.BOX_UNIT", 0),
    "the reader's blanks": ("letters.cells._MOST_DECREASE", 0),
    "letter frequency": ("letters.fusion._commonness", lambda: 0),
    "history": ("pipeline.rescore_by_legality", lambda scores, *_, **__: scores),
    "words beside the board": ("letters.side_words._TRUST", 0),
}
# These choose among the words that Tesseract finds beside the board.
LIST_HEURISTICS: dict[str, tuple[str, object]] = {
    "frames of buttons": ("played.phrases._without_frames", lambda blots: blots),
    "strokes of a word": ("played.shortlist._looks_written", lambda grey, phrase: True),
    "a second reading": ("played.lists._reread", lambda lines, kept, matcher: lines),
    "an app's suggestions": ("played.lists._is_advice", lambda *_: False),
    "two moves make a list": ("played.lists._is_list", lambda *_: True),
    "headings of a list": ("played.lists._belongs", lambda entry, column: True),
    "pieces of words": ("played.lists._is_scrap", lambda entry, lines: False),
    "a lone first move": ("played.lists._is_first_move", lambda *_: False),
    "a word for each letter": ("played.lists._one_for_each_letter", lambda entries, _: entries),
}


def main(folders: Sequence[Path]) -> None:
    """Print the figures of the whole reader, and then those without each heuristic."""
    cases = [load_case(path, False) for folder in folders for path in labelled(folder, "**/*")]
    print(f"{len(cases)} pictures, by the built-in reader alone")
    _compare(cases, HEURISTICS, Settings(ocr=Ocr.BUILTIN, read_used=False, yo=False))
    listed = [case for case in cases if case.used]
    print(f"{len(listed)} pictures whose labels have played words")
    _compare(listed, LIST_HEURISTICS, Settings(yo=False))


def _compare(cases: Sequence[Case], heuristics: Iterable[str], settings: Settings) -> None:
    print(_ROW.format("without", *_HEADINGS))
    rows = [WHOLE, *heuristics]
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        summaries = pool.map(partial(_read, cases, settings), rows)
        for name, sums in zip(rows, summaries, strict=True):
            counts = sums.exact, sums.silently_wrong, sums.exact_with_doubt, sums.letters_right
            print(_ROW.format(name, *counts, sums.used_found, sums.used_unlabelled), flush=True)


def _read(cases: Sequence[Case], settings: Settings, name: str) -> Summary:
    target, stand_in = (HEURISTICS | LIST_HEURISTICS).get(name, ("", None))
    with patch(f"balda_vision.vision.{target}", stand_in) if target else nullcontext():
        return summarise([evaluate(case, settings) for case in cases])


if __name__ == "__main__":
    main([Path(argument) for argument in ("samples", *sys.argv[1:])])
