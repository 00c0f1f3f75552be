"""Tesseract: where its program is, and one call to it."""

import csv
import os
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from balda_vision.errors import ToolError
from solver.errors import Message, Remedy, cause_of

LANGUAGE = "rus"
TIMEOUT_SECONDS = 15
VARIABLES = {"user_defined_dpi": "300", "tessedit_do_invert": "0"}

Library = Callable[[NDArray[np.uint8], int], str]
"""Reads a grey image in a page segmentation mode, under `VARIABLES`, into Tesseract's TSV table."""

_library: Library | None = None
_REST_SECONDS = 600  # After a hang. Otherwise every picture would wait for the timeout again.
_hung_at: dict[str, float] = {}


class TesseractMissingError(ToolError):
    """The program or its Russian data is not installed."""


@dataclass(frozen=True)
class Word:
    """A run of characters with its box in pixels and its confidence from 0 to 100."""

    text: str
    left: int
    top: int
    width: int
    height: int
    confidence: float


def use(library: Library) -> None:
    """Read with this in place of the program from now on. A browser can run no program."""
    global _library
    _library = library


def find_program() -> str | None:
    """The program on PATH, or in the folders where its installers leave it off PATH."""
    folders = [
        str(Path(os.environ[variable], *parts, "Tesseract-OCR"))
        for variable, *parts in (
            ("PROGRAMFILES",),
            ("PROGRAMFILES(X86)",),
            ("LOCALAPPDATA", "Programs"),
        )
        if variable in os.environ
    ]
    return shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(folders))


def read_words(grey_image: NDArray[np.uint8], psm: int) -> list[Word]:
    """Read dark text on a light ground in one call, in the given page segmentation mode."""
    return _words(_library(grey_image, psm)) if _library else _read_with_program(grey_image, psm)


def _read_with_program(grey_image: NDArray[np.uint8], psm: int) -> list[Word]:
    import pytesseract  # A browser has neither this nor Pillow.

    if (program := find_program()) is None:
        raise TesseractMissingError(
            "Tesseract is not installed. {remedy}", remedy=_how_to_install()
        )
    if program not in _hung_at or time.monotonic() - _hung_at[program] > _REST_SECONDS:
        try:
            return _words(_run(program, grey_image, psm))
        except pytesseract.TesseractError as error:
            if "Failed loading language" in error.message:
                raise TesseractMissingError(
                    "Tesseract has no Russian data. {remedy}", remedy=_how_to_install()
                ) from error
            said = " ".join(error.message.split())[:200]
            raise _failed(
                said or Message("it crashed with code {code}", code=error.status)
            ) from error
        except (FileNotFoundError, LookupError, TypeError, ValueError) as error:
            raise _failed(Message("it gave no answer that could be read")) from error
        except OSError as error:
            raise _failed(cause_of(error)) from error
        except RuntimeError:  # This is how pytesseract reports its timeout.
            _hung_at[program] = time.monotonic()
    raise _failed(Message("it did not answer in {seconds} s", seconds=TIMEOUT_SECONDS))


def _run(program: str, grey_image: NDArray[np.uint8], psm: int) -> str:
    import pytesseract
    from PIL import Image

    pytesseract.pytesseract.tesseract_cmd = program
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Its threads cost more than they gain here.
    image = Image.fromarray(grey_image)
    image.format = "BMP"  # pytesseract saves it in this format, which is much quicker than PNG.
    # `image_to_data` would first ask for the version: one more process, and with no timeout.
    variables = " ".join(f"-c {name}={value}" for name, value in VARIABLES.items())
    options = f"--psm {psm} -c tessedit_create_tsv=1 {variables}"
    return str(pytesseract.run_and_get_output(image, "tsv", LANGUAGE, options, 0, TIMEOUT_SECONDS))


def _words(table: str) -> list[Word]:
    rows = list(csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    if not rows:  # Even a blank page has a row.
        raise ValueError(table)
    words = []
    for row in rows:
        left, top, width, height = (int(row[key]) for key in ("left", "top", "width", "height"))
        words.append(
            Word((row["text"] or "").strip(), left, top, width, height, float(row["conf"]))
        )
    return [word for word in words if word.text]


def _failed(cause: Message | str) -> ToolError:
    remedy = Remedy("Cause: {cause}. Reinstall it, or pass --ocr builtin.", cause=cause)
    return ToolError("Tesseract failed. {remedy}", remedy=remedy)


def _how_to_install() -> Remedy:
    how = {
        "darwin": "brew install tesseract tesseract-lang",
        "win32": Message(
            "run the installer from github.com/UB-Mannheim/tesseract and tick Russian"
        ),
    }.get(sys.platform, "sudo apt install tesseract-ocr tesseract-ocr-rus")
    return Remedy("To add it: {how}", how=how)
