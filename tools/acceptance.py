"""Holds the reader to its targets on folders of other people's pictures.

Usage: python -m tools.acceptance PICTURES, where PICTURES holds the folders named in `TARGETS`,
`sudoku` and `corners.json`.
"""

import argparse
import operator
import sys
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

from balda_vision.evaluation import Outcome, evaluate, label_of, load_case, summarise
from balda_vision.settings import Ocr, Settings
from tools.lattices import count_lattices

Target = tuple[str, str, float]  # a figure, a comparison and a bound

_COMPARISONS = {">=": operator.ge, "<=": operator.le, "<": operator.lt}

# For each set of pictures and reader: a figure of `check --json` or of `figures`, and its bound.
TARGETS: dict[tuple[str, Ocr], list[Target]] = {
    ("screens/*", Ocr.BOTH): [
        ("exact", ">=", 43),
        ("silently_wrong", "<=", 0),
        ("used_found_share", ">=", 0.9),
        ("used_unlabelled_share", "<", 0.05),
    ],
    ("screens/*", Ocr.TESSERACT): [("letters_right_share", ">=", 0.93)],
    ("more-screens/*", Ocr.BOTH): [("exact", ">=", 12)],
    ("more-screens/* games/*/*", Ocr.BOTH): [
        ("used_found_share", ">=", 0.97),
        ("used_unlabelled", "<=", 0),
    ],
    ("screens/* more-screens/* photos/* games/*/*", Ocr.BOTH): [("false_alarm_share", "<=", 0.05)],
    ("in-play/*", Ocr.BOTH): [
        ("exact", ">=", 23),  # all but the five with a letter that is typed and not played
        ("silently_wrong", "<=", 0),
        ("used_found", ">=", 215),
        ("used_unlabelled", "<=", 0),
    ],
    ("hard/*", Ocr.BOTH): [("exact", ">=", 8), ("silently_wrong", "<=", 0)],
    ("none/*", Ocr.BOTH): [("exact", ">=", 9)],
    ("photos/*", Ocr.BOTH): [("exact", ">=", 19), ("silently_wrong", "<=", 0)],
    ("paper/*", Ocr.BOTH): [
        ("exact", ">=", 19),
        ("silently_wrong", "<=", 0),
        ("letters_right_share", ">=", 0.975),
        ("letters_doubtful_share", "<", 0.15),
    ],
    ("notebook/block-*", Ocr.BOTH): [("exact", ">=", 18)],
    ("notebook/cursive-* notebook/small-*", Ocr.BOTH): [
        ("exact", ">=", 17),
        ("letters_right_share", ">=", 0.96),
    ],
    ("notebook/*", Ocr.BOTH): [
        ("exact", ">=", 37),
        ("exact_with_doubt", "<=", 12),
        ("silently_wrong", "<=", 0),
        ("refused", "<=", 2),
        ("letters_doubtful_share", "<", 0.12),
    ],
    ("everyday/showthrough-*", Ocr.BOTH): [("exact", ">=", 11)],
    ("everyday/scanner-*", Ocr.BOTH): [("exact", ">=", 9)],
    ("everyday/cursive-*", Ocr.BOTH): [("exact", ">=", 9)],
    ("everyday/pointer-*", Ocr.BOTH): [("exact", ">=", 12), ("exact_with_doubt", "<=", 2)],
    ("everyday/*", Ocr.BOTH): [("silently_wrong", "<=", 0)],
    ("mishaps/*", Ocr.BOTH): [("silently_wrong", "<=", 0)],
    ("mishaps/mirrored-*", Ocr.BOTH): [("exact", ">=", 9)],
}
SUDOKU_TARGETS: list[Target] = [("lattices_found", ">=", 19), ("sure_boards", "<=", 0)]
# These boards have no start word, or a letter that is in no word or not yet confirmed.
# So an alarm is right on any picture of them.
RIGHTLY_DOUBTED = " ".join(
    f"screens/screens-{number:02}.*"
    for number in (7, 10, 12, 14, 16, 17, 18, 19, 20, 22, 31, 37, 43)
)


def main() -> int:
    """Print each figure beside its target, and fail if any falls short."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path)
    folder = parser.parse_args().pictures
    excused = {load_case(path).board for path in labelled(folder, RIGHTLY_DOUBTED)}
    read: dict[Ocr, dict[Path, Outcome]] = {ocr: {} for ocr in Ocr}
    missed = 0
    with ProcessPoolExecutor() as pool:
        sudoku = pool.submit(count_lattices, folder, "sudoku", size=9)
        for (patterns, ocr), targets in TARGETS.items():
            paths = labelled(folder, patterns)
            cases = [load_case(path) for path in paths if path not in read[ocr]]
            settings = Settings(ocr=ocr, read_used=ocr is Ocr.BOTH)
            for outcome in pool.map(partial(evaluate, settings=settings), cases):
                read[ocr][outcome.case.path] = outcome
            counts = figures([read[ocr][path] for path in paths], excused)
            missed += _report(f"{patterns}, --ocr {ocr}", counts, targets)
        missed += _report("sudoku", sudoku.result(), SUDOKU_TARGETS)
    return 1 if missed else 0


def labelled(folder: Path, patterns: str) -> list[Path]:
    """The pictures with labels that match any of the patterns."""
    found = (path for pattern in patterns.split() for path in sorted(folder.glob(pattern)))
    return [path for path in found if path.suffix != ".txt" and label_of(path).exists()]


def figures(outcomes: Sequence[Outcome], excused: Collection[object] = ()) -> dict[str, float]:
    """The counts of `check`, and shares of them. On an `excused` board no alarm is false."""
    counts = asdict(summarise(outcomes))
    plain = summarise([each for each in outcomes if each.case.board not in excused])
    counts["false_alarm"] = plain.exact_with_doubt
    counts["refused"] = sum(each.reading is None for each in outcomes)
    wholes = {
        "false_alarm": plain.exact,
        "letters_right": counts["letters"],
        "letters_doubtful": counts["letters"],
        "used_found": counts["used_labelled"],
        "used_unlabelled": counts["used_found"] + counts["used_unlabelled"],
    }
    return counts | {f"{name}_share": counts[name] / max(1, all_) for name, all_ in wholes.items()}


def _report(title: str, counts: Mapping[str, float], targets: list[Target]) -> int:
    """Print the figures, and return how many fall short."""
    print(f"{title}: {counts['total']} pictures")
    missed = 0
    for name, comparison, bound in targets:
        met = _COMPARISONS[comparison](counts[name], bound)
        missed += not met
        verdict = "ok" if met else "MISSED"
        print(f"  {verdict:7}{name:24}{counts[name]:<7.3g}{comparison} {bound}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
