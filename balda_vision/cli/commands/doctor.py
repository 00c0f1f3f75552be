"""`balda-vision doctor`: what is installed, what is missing, and how to fix it."""

import importlib.util
import os
import platform
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from balda_vision import __version__
from balda_vision.advice import SCHEMA
from balda_vision.cli.groups import takes
from balda_vision.cli.options import console_options
from balda_vision.cli.terminal.console import Console, Style, paint, table
from balda_vision.errors import ToolError
from balda_vision.sources.android import adb
from dictionaries import load_dictionary, saved_words
from dictionaries.cache import cache_folder
from solver.errors import BaldaError, Message
from solver.kernel import is_compiled


class Health(StrEnum):
    """How a part is doing. The tool works without a part that is only `missing`."""

    OK = "ok"
    MISSING = "missing"
    BROKEN = "broken"


_SIGNS = {
    Health.OK: ("✓", Style.GOOD),
    Health.MISSING: ("!", Style.DOUBT),
    Health.BROKEN: ("✗", Style.BAD),
}


@dataclass(frozen=True)
class Finding:
    """A part's health, with where it is or how to fix it."""

    health: Health
    detail: Message | str


@takes(console=console_options)
def command(console: Console) -> int:
    """Show what is installed, what is missing, and the command that mends it."""
    findings = {name: _examine(check) for name, (_, check) in _PARTS.items()}
    details = {
        name: console.text(Message("{detail}", detail=finding.detail))
        for name, finding in findings.items()
    }
    console.write(f"balda-vision {__version__}, Python {platform.python_version()}, {sys.platform}")
    rows = [[console.text(title), details[name]] for name, (title, _) in _PARTS.items()]
    for finding, line in zip(findings.values(), table(rows, "<<"), strict=True):
        console.write(f"{paint(*_SIGNS[finding.health], console.colour)} {line}")
    parts = {name: {"health": findings[name].health, "detail": details[name]} for name in findings}
    console.emit({"schema": SCHEMA, "version": __version__, "parts": parts})
    broken = any(finding.health is Health.BROKEN for finding in findings.values())
    return ToolError.exit_code if broken else 0


def _examine(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except BaldaError as error:
        return Finding(Health.BROKEN, error.message)
    except Exception as error:  # A damaged install can fail in any way.
        remedy = Message("Damaged ({cause}). Reinstall balda-vision.", cause=error)
        return Finding(Health.BROKEN, remedy)


def _dictionary() -> Finding:
    return Finding(Health.OK, Message("words: {count}", count=len(load_dictionary())))


def _engine() -> Finding:
    if is_compiled():
        return Finding(Health.OK, Message("compiled"))
    remedy = Message(
        "interpreted, so it looks less far ahead. Reinstall balda-vision after: {command}",
        command=_by_system(
            "sudo apt install gcc python3-dev",
            "xcode-select --install",
            "winget install Microsoft.VisualStudio.2022.BuildTools --override "
            '"--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"',
        ),
    )
    return Finding(Health.MISSING, remedy)


def _reader() -> Finding:
    import cv2

    from balda_vision.vision.networks import MODEL_FOLDER, load_network

    models = sorted(MODEL_FOLDER.glob("*.onnx"))
    if not models:
        raise FileNotFoundError(MODEL_FOLDER)
    for model in models:
        load_network(model.stem)
    return Finding(Health.OK, f"OpenCV {cv2.__version__}")


def _tesseract() -> Finding:
    """Have it read a word: a program that is installed may still crash, hang or lack a library."""
    import numpy as np
    from PIL import Image, ImageDraw, ImageFont

    from balda_vision.hint import drawing
    from balda_vision.vision import tesseract

    image, word = Image.new("L", (200, 64), "white"), "БАЛДА"
    font = ImageFont.truetype(next(Path(drawing.__file__).parent.glob("*.ttf")), 36)
    ImageDraw.Draw(image).text((100, 32), word, "black", font, "mm")
    try:
        found = tesseract.read_words(np.asarray(image), psm=7)
    except tesseract.TesseractMissingError as error:
        return Finding(Health.MISSING, error.message)
    if [each.text.upper() for each in found] != [word]:
        raise ToolError("Tesseract misread a plain word. Reinstall it and its Russian data.")
    return Finding(Health.OK, f"{tesseract.find_program()}, {tesseract.LANGUAGE}")


def _adb() -> Finding:
    return _optional(
        adb.find_program(),
        _by_system(
            "sudo apt install adb",
            "brew install android-platform-tools",
            "winget install Google.PlatformTools",
        ),
    )


def _heic() -> Finding:
    found = "pillow-heif" if importlib.util.find_spec("pillow_heif") else None
    return _optional(found, f"{sys.executable} -m pip install pillow-heif")


def _clipboard() -> Finding:
    if sys.platform != "linux":
        return Finding(Health.OK, "Pillow")
    found = shutil.which("wl-paste") or shutil.which("xclip")
    return _optional(found, "sudo apt install wl-clipboard xclip")


def _saved_words() -> Finding:
    saved_words.load()
    return _writable(saved_words.folder())


def _writable(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return Finding(Health.OK, str(folder))
    return Finding(Health.MISSING, Message("{path} is not writable. Make it so.", path=folder))


def _optional(found: str | None, remedy: str) -> Finding:
    if found:
        return Finding(Health.OK, found)
    return Finding(Health.MISSING, Message("optional, not found: {command}", command=remedy))


def _by_system(debian: str, macos: str, windows: str) -> str:
    return {"darwin": macos, "win32": windows}.get(sys.platform, debian)


_PARTS: dict[str, tuple[Message, Callable[[], Finding]]] = {
    "dictionary": (Message("Dictionary"), _dictionary),
    "engine": (Message("Engine"), _engine),
    "reader": (Message("Built-in reader"), _reader),
    "tesseract": (Message("Tesseract"), _tesseract),
    "adb": (Message("adb, for Android"), _adb),
    "heic": (Message("HEIC photos"), _heic),
    "clipboard": (Message("Clipboard"), _clipboard),
    "saved_words": (Message("Saved words"), _saved_words),
    "cache": (Message("Cache"), lambda: _writable(cache_folder())),
}
