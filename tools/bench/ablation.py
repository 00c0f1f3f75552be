"""Takes each of the reader's heuristics out in turn. One that moves no figure should go.

Usage: python -m tools.bench.ablation [FOLDER ...]. It reads every labelled picture under the
folders and in `samples`. To judge by more, draw a folder with `python -m samples`.
"""

import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from unittest.mock import patch

import cv2

from balda_vision.evaluation import Case, Summary, evaluate, load_case, summarise
from balda_vision.settings import Ocr, Settings
from tools.acceptance import labelled

WHOLE = "nothing"
_ROW = "{:24}{:>7}{:>16}{:>19}{:>15}"
# For each heuristic: where it is in `balda_vision.vision`, and what stands in for it.
HEURISTICS: dict[str, tuple[str, object]] = {
    "pen borders": ("grid.search.propose_bordered", lambda canvas: ()),
    "keyboards": ("grid.search.key_cells", lambda board, has_start_word: []),
    "specks": ("grid.search.may_have_specks", lambda cells: False),
    "usual places": ("letters.second_look._usual_boxes", lambda cells: None),
    "nudged boxes": ("letters.second_look._PLAIN", 0),
    "letter frequency": ("letters.fusion._commonness", lambda: 0),
    "history": ("letters.history.Historian.settle", lambda self, scores, size: scores),
    "words beside the board": ("letters.margins._TRUST", 0),
    "hidden cells": ("pipeline.with_hidden_cells", lambda canvas, cells: cells),
    "anchored squares": ("grid.survey.Survey.anchored_windows", lambda self: []),
    "missing side": ("checks.refusal._lacks_a_side", lambda candidate: False),
}


def main(folders: Sequence[Path]) -> None:
    """Print the figures of the whole reader, and then those without each heuristic."""
    cases = [load_case(path) for folder in folders for path in labelled(folder, "**/*")]
    print(f"{len(cases)} pictures, by the built-in reader alone")
    print(_ROW.format("without", "exact", "silently wrong", "right, with doubt", "letters right"))
    names = [WHOLE, *HEURISTICS]
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        for name, sums in zip(names, pool.map(partial(_read, cases), names), strict=True):
            counts = sums.exact, sums.silently_wrong, sums.exact_with_doubt, sums.letters_right
            print(_ROW.format(name, *counts), flush=True)


def _read(cases: Sequence[Case], name: str) -> Summary:
    target, stand_in = HEURISTICS.get(name, ("", None))
    settings = Settings(ocr=Ocr.BUILTIN, read_used=False)
    with patch(f"balda_vision.vision.{target}", stand_in) if target else nullcontext():
        return summarise([evaluate(case, settings) for case in cases])


if __name__ == "__main__":
    main([Path(argument) for argument in ("samples", *sys.argv[1:])])
