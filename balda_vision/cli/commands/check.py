"""`balda-vision check`: the batch test of the reader."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from balda_vision.cli.groups import takes
from balda_vision.cli.options import (
    DiagonalOption,
    NoReadUsedOption,
    OcrOption,
    YoOption,
    console_options,
)
from balda_vision.cli.terminal.check_report import report_check
from balda_vision.cli.terminal.console import Console
from balda_vision.evaluation import Case, Outcome, evaluate, label_of, load_case
from balda_vision.settings import Ocr, Settings
from balda_vision.sources.files import pictures_in
from dictionaries import load_dictionary
from solver.errors import InputError, Message

TOO_FEW_RIGHT = 1


@takes(console=console_options)
def command(
    console: Console,
    folders: Annotated[
        list[Path],
        Argument(metavar="FOLDER...", help="Pictures, each with its label in a .txt beside it."),
    ],
    ocr: OcrOption = Ocr.BOTH,
    jobs: Annotated[
        int | None, Option(metavar="N", help="Pictures to read at once (default: one a core).")
    ] = None,
    least: Annotated[
        float,
        Option("--min", metavar="SHARE", help="The share of boards that must be right, 0 to 1."),
    ] = 1.0,
    diagonal: DiagonalOption = False,
    yo: YoOption = None,
    no_read_used: NoReadUsedOption = False,
) -> int:
    """Read every labelled picture and compare it with its label."""
    if not 0 <= least <= 1:
        raise InputError("--min is a share from 0 to 1, such as 0.95.")
    if jobs is not None and jobs < 1:
        raise InputError("--jobs must be 1 or more.")
    cases = _cases(folders, bool(yo), console)
    settings = Settings(ocr=ocr, diagonal=diagonal, yo=yo, read_used=not no_read_used)
    start = time.perf_counter()
    arriving = _evaluate_all(cases, settings, min(jobs or _cores(), len(cases)))
    by_case = {
        each.case: each for each in console.progress(arriving, len(cases), Message("Reading"))
    }
    outcomes = [by_case[case] for case in cases]
    report_check(outcomes, time.perf_counter() - start, console)
    return 0 if sum(each.exact for each in outcomes) / len(outcomes) >= least else TOO_FEW_RIGHT


def _cases(folders: Sequence[Path], yo: bool, console: Console) -> list[Case]:
    cases = []
    for folder in dict.fromkeys(folders):
        for picture in [folder] if os.path.isfile(folder) else pictures_in(folder):
            if not label_of(picture).is_file():
                console.note(Message("Skipped {path}: it has no label.", path=picture))
                continue
            try:
                cases.append(load_case(picture, yo))
            except InputError as error:
                raise InputError(
                    "Bad label {path}: {cause}", path=label_of(picture), cause=error.message
                ) from error
    if not cases:
        raise InputError("No labelled picture was found. Type the board of shot.png in shot.txt.")
    return cases


def _evaluate_all(cases: Sequence[Case], settings: Settings, jobs: int) -> Iterator[Outcome]:
    """The outcomes as they become known."""
    load_dictionary(yo=settings.yo)  # Compiled here, once, if this is its first use.
    if jobs == 1:
        yield from (evaluate(case, settings) for case in cases)
        return
    # Forking is unsafe once OpenCV has started its threads.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        for done in as_completed([pool.submit(evaluate, case, settings) for case in cases]):
            yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl-C.
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # The pool fills the cores already.


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
