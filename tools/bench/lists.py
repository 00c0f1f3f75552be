"""Measures the first use of word lists on a typed board: `python -m tools.bench.lists`.

The long lists are made of the built-in words with endings, much as a list of word forms is.
"""

import os
import sys
import tempfile
from itertools import islice, product
from pathlib import Path
from statistics import median

from dictionaries import load_dictionary
from dictionaries.cache import FOLDER_VARIABLE
from tools.bench.command import BASELINE, measure

ENDINGS = ("", *"аеиоуыюя", *map("".join, product("аеиоя", ("м", "х", "в", "й", "ми", "го"))))
ROUNDS = {None: 7, 51_000: 7, 616_000: 3, 1_400_000: 1}  # By words; None is the built-in list.
SOLVE = (sys.executable, "-m", "balda_vision", "solve", "...../.Ф.../МАСКА/.КС../.....")


def main() -> None:
    """Print a line for each list: the median of some runs, each with an empty cache."""
    words = [word.lower() for word in load_dictionary()]
    for count, rounds in ROUNDS.items():
        with tempfile.TemporaryDirectory() as name:
            options = ["--dictionary", _write_list(Path(name), words, count)] if count else []
            baselines, costs = [], []
            for number in range(rounds):
                os.environ[FOLDER_VARIABLE] = f"{name}/cache-{number}"
                baselines.append(measure(BASELINE))
                costs.append(measure((*SOLVE, *options)))
        wall, cpu = median(cost.wall for cost in costs), median(cost.cpu for cost in costs)
        print(
            f"{f'{count:,} words' if count else 'the built-in dictionary'}: {wall:.2f} s, "
            f"{wall / median(cost.wall for cost in baselines):.1f}× the baseline; "
            f"{cpu:.2f} s of CPU, {cpu / median(cost.cpu for cost in baselines):.1f}×; "
            f"peak {max(cost.megabytes for cost in costs):.0f} MB",
            flush=True,
        )


def _write_list(folder: Path, words: list[str], count: int) -> str:
    with (folder / "words.txt").open("w", encoding="utf-8") as file:
        file.writelines(islice((f"{word}{end}\n" for end in ENDINGS for word in words), count))
    return file.name


if __name__ == "__main__":
    main()
