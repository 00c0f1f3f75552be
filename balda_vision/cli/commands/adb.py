"""`balda-vision adb`: a hint for what is on an Android phone."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Option

from balda_vision.advice import Advice, Interrupted, advise_picture
from balda_vision.cli.groups import takes
from balda_vision.cli.hint_files import HintFiles, deliver
from balda_vision.cli.options import console_options, hint_options, picture_options
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.terminal.report import answer
from balda_vision.errors import NoBoardError
from balda_vision.settings import Settings
from balda_vision.sources.files import ADB_SOURCE
from balda_vision.sources.shot import Shot
from dictionaries.files import write_atomically
from solver.errors import BaldaError, InputError, Message, cause_of


@takes(settings=picture_options, hints=hint_options, console=console_options)
def command(
    settings: Settings,
    hints: HintFiles,
    console: Console,
    serial: Annotated[
        str | None,
        Option(
            "-s", "--serial", metavar="SERIAL", help="The device to use (default: ANDROID_SERIAL)."
        ),
    ] = None,
    latest: Annotated[
        bool, Option("--latest", help="Take the newest saved screenshot, not the screen.")
    ] = False,
    watch: Annotated[
        bool, Option("--watch", help="Follow the game, with a fresh hint after every move.")
    ] = False,
    program: Annotated[
        str | None,
        Option(
            "--adb", metavar="PROGRAM", help="The adb to run, such as an emulator's (default: ADB)."
        ),
    ] = None,
) -> int:
    """Take the picture from an Android device and give the hint."""
    if latest and watch:
        raise InputError("--watch follows the screen itself. Leave out --latest.")
    from balda_vision.sources.android.device import Device  # --help does not wait for Pillow.

    source, settings = ADB_SOURCE, replace(settings, progress=console.progress)
    try:
        device = Device(serial, program=program)
        if watch:
            from balda_vision.cli.terminal.watch import follow_game

            console.note(Message("Watching the phone. Ctrl-C stops."))
            return follow_game(device, settings, hints, console)
        shot = device.latest() if latest else device.capture()
        try:
            shot, advice = _with_board(shot, () if latest else device.other_screens(), settings)
        finally:  # A screen that could not be read is what a bug report needs.
            path = _shot_path(shot.picture.format)
            if _keep(shot.data, path, console):
                source = str(path)
        target = hints.path_for(path, shot.picture.format)
        return deliver(advice, shot.picture, console, source=source, target=target, show=hints.show)
    except Interrupted as interrupt:
        if not watch:
            answer(interrupt.advice, console, source)
        raise
    except BaldaError as error:
        return console.fail(error, source, named=source != ADB_SOURCE)


def _with_board(first: Shot, others: Iterable[Shot], settings: Settings) -> tuple[Shot, Advice]:
    """The first of the displays that shows a board, with its advice."""
    try:
        return first, advise_picture(first.picture, settings)
    except NoBoardError:
        for shot in others:
            with suppress(NoBoardError):
                return shot, advise_picture(shot.picture, settings)
        raise


def _shot_path(picture_format: str) -> Path:
    """Return a name in the current folder that no file has yet."""
    stem = f"balda-{datetime.now():%Y%m%d-%H%M%S}"
    suffix = "jpg" if picture_format == "JPEG" else picture_format.lower()
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(path for name in names if not (path := Path(f"{name}.{suffix}")).exists())


def _keep(data: bytes, path: Path, console: Console) -> bool:
    """Save the shot. A failure is only noted, so that the player still gets the hint."""
    try:
        write_atomically(path, data)
    except OSError as error:
        console.note(
            Message(
                "Cannot keep the screenshot as {path}: {cause}. "
                "Work in a writable folder with space.",
                path=path,
                cause=cause_of(error),
            )
        )
        return False
    return True
