"""Holds the reader to its targets on folders of other people's pictures.

Usage: python -m tools.acceptance PICTURES, where PICTURES holds the folders named in `TARGETS`,
`sudoku` and `corners.json`.
"""

import argparse
import json
import operator
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from tools.lattices import count_lattices

Target = tuple[str, str, float]  # a figure, a comparison and a bound

_COMPARISONS = {">=": operator.ge, "<=": operator.le, "<": operator.lt}

# For each folder and reader: a figure of `check --json` or of `_shares`, and its bound.
TARGETS: dict[tuple[str, str], list[Target]] = {
    ("screens", "both"): [
        ("exact", ">=", 43),
        ("silently_wrong", "<=", 0),
        ("exact_with_doubt", "<=", 4),
        ("used_found_share", ">=", 0.9),
        ("used_unlabelled_share", "<", 0.05),
    ],
    ("screens", "tesseract"): [("letters_right_share", ">=", 0.93)],
    ("hard", "both"): [("exact", ">=", 5), ("silently_wrong", "<=", 0)],
    ("none", "both"): [("exact", ">=", 9)],
    ("photos", "both"): [("exact", ">=", 19), ("silently_wrong", "<=", 0)],
    ("paper", "both"): [
        ("exact", ">=", 14),
        ("silently_wrong", "<=", 1),
        ("letters_right_share", ">=", 0.975),
        ("letters_doubtful_share", "<", 0.15),
    ],
}
SUDOKU_TARGETS: list[Target] = [("lattices_found", ">=", 18), ("sure_boards", "<=", 0)]


def main() -> int:
    """Print each figure beside its target, and fail if any falls short."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path)
    pictures = parser.parse_args().pictures
    missed = 0
    for (folder, ocr), targets in TARGETS.items():
        missed += _report(f"{folder}, --ocr {ocr}", _check(pictures / folder, ocr), targets)
    missed += _report("sudoku", count_lattices(pictures, "sudoku", size=9), SUDOKU_TARGETS)
    return 1 if missed else 0


def _report(title: str, figures: Mapping[str, float], targets: list[Target]) -> int:
    """Print the figures, and return how many fall short."""
    print(f"{title}: {figures['total']} pictures")
    missed = 0
    for name, comparison, bound in targets:
        met = _COMPARISONS[comparison](figures[name], bound)
        missed += not met
        verdict = "ok" if met else "MISSED"
        print(f"  {verdict:7}{name:24}{figures[name]:<7.3g}{comparison} {bound}", flush=True)
    return missed


def _check(folder: Path, ocr: str) -> dict[str, float]:
    command = [sys.executable, "-m", "balda_vision", "check", str(folder), "--json", "--min", "0"]
    answer = subprocess.run([*command, "--ocr", ocr], stdout=subprocess.PIPE, check=True)
    counts: dict[str, float] = json.loads(answer.stdout)
    return counts | _shares(counts)


def _shares(counts: Mapping[str, float]) -> dict[str, float]:
    wholes = {
        "letters_right": counts["letters"],
        "letters_doubtful": counts["letters"],
        "used_found": counts["used_labelled"],
        "used_unlabelled": counts["used_found"] + counts["used_unlabelled"],
    }
    return {f"{name}_share": counts[name] / max(whole, 1) for name, whole in wholes.items()}


if __name__ == "__main__":
    sys.exit(main())
