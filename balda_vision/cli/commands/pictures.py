"""The default command: pictures in, hints out."""

import itertools
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

import platformdirs
from typer import Argument, Option

from balda_vision.advice import Interrupted, advise_picture
from balda_vision.cli.failures import explained
from balda_vision.cli.groups import takes
from balda_vision.cli.hint_files import HintFiles, deliver, refuse_overwriting
from balda_vision.cli.options import console_options, hint_options, picture_options
from balda_vision.cli.terminal.console import Console, Style, paint, printable
from balda_vision.cli.terminal.report import answer
from balda_vision.cli.usage import catch_forgotten_command
from balda_vision.settings import Settings
from balda_vision.sources.files import (
    PICTURE_SUFFIXES,
    STANDARD_INPUT,
    Source,
    clipboard_source,
    is_hint,
    source_for,
)
from solver.errors import BaldaError, InputError, Message


@takes(hints=hint_options, settings=picture_options, console=console_options)
def command(
    hints: HintFiles,
    settings: Settings,
    console: Console,
    pictures: Annotated[
        list[str] | None,
        Argument(
            metavar="PICTURE...",
            help="A screenshot or a photo, a folder for its newest picture, or - for a pipe.",
        ),
    ] = None,
    clipboard: Annotated[
        bool, Option("--clipboard", help="Take the picture from the clipboard.")
    ] = False,
    watch: Annotated[
        bool, Option("--watch", help="Follow a game through the pictures that appear in a folder.")
    ] = False,
) -> int:
    """Read the Balda board in a picture, print the best moves and draw the hint beside it.

    \b
    Other commands, each with its own --help:
      solve BOARD    the same for a typed board
      adb            take the picture from an Android device
      review FOLDER  go through a game: moves, score, what was better
      serve          the web page, for a phone's browser
      words ACTION   add, ban, forget or list your saved words, or use a list
      check FOLDER   read labelled pictures and compare
      doctor         what is installed and what is missing
      --version      print the version
    """
    arguments: list[str | None] = [*([None] if clipboard else []), *(pictures or ())]
    settings = replace(settings, progress=console.progress)
    if watch:
        return _watch_folder(arguments, hints, settings, console)
    if not arguments:
        raise InputError("No picture was named. Try: balda-vision shot.png")
    inputs = [Path("/dev/stdin" if name == STANDARD_INPUT else name) for name in pictures or ()]
    batch = _Batch(hints, settings, console, inputs, several=len(arguments) > 1)
    codes = [batch.advise(argument) for argument in arguments]
    return next(filter(None, codes), 0)


def _watch_folder(
    arguments: list[str | None], hints: HintFiles, settings: Settings, console: Console
) -> int:
    from balda_vision.cli.terminal.watch import follow_game, hint_path
    from balda_vision.sources.folder import FolderFeed

    name = arguments[0] if len(arguments) == 1 else None
    if not name or name == STANDARD_INPUT or Path(name).suffix.lower() in PICTURE_SUFFIXES:
        raise InputError("--watch takes one folder. Try: balda-vision ~/Screenshots --watch")
    feed = FolderFeed(Path(name), our_hint=hint_path(hints))
    console.note(Message("Watching {path} for new pictures. Ctrl-C stops.", path=name))
    return follow_game(feed, settings, hints, console)


@dataclass
class _Batch:
    """The pictures of one run, which must not overwrite each other or each other's hints."""

    hints: HintFiles
    settings: Settings
    console: Console
    inputs: list[Path]
    several: bool
    written: dict[Path, str] = field(default_factory=dict)
    noted: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        if output := self.hints.output:
            refuse_overwriting(output, self.inputs)
            if self.several:
                self.hints = self.hints.into_folder()

    def advise(self, argument: str | None) -> int:
        """Deal with one argument (None is the clipboard) and return its exit code."""
        name = argument
        try:
            catch_forgotten_command(argument)
            source = clipboard_source() if argument is None else source_for(argument)
            name = source.name
            if source.path and is_hint(source.path):
                self.console.note(Message("Skipped {path}: it is a hint picture.", path=name))
                return 0
            with explained(debug=bool(self.settings.debug)):
                return self._advise(source, announce=self.several or argument not in (name, None))
        except BaldaError as error:
            return self.console.fail(error, name)

    def _advise(self, source: Source, *, announce: bool) -> int:
        picture = source.load()
        target = self._target(source, picture.format)
        try:
            advice = advise_picture(picture, self._settings_for(source))
        except Interrupted as interrupt:
            answer(interrupt.advice, self.console, source.name)
            raise
        advice = replace(advice, notes=tuple(n for n in advice.notes if str(n) not in self.noted))
        self.noted.update(map(str, advice.notes))
        if announce:
            self.console.write(
                paint("\n" + printable(source.name), Style.STRONG, self.console.colour)
            )
        return deliver(
            advice, picture, self.console, source=source.name, target=target, show=self.hints.show
        )

    def _target(self, source: Source, picture_format: str) -> Path | None:
        target = self.hints.path_for(source.path, picture_format)
        if target is None and self.hints.show:  # A viewer needs a file, even for a pipe's hint.
            cache = platformdirs.user_cache_path("balda-vision", appauthor=False)
            target = self.hints.path_for(cache / "stdin", picture_format)
        if target is None:
            return None
        stem, mark, suffix = target.name.rpartition(".hint.")
        numbers = itertools.count(2)
        while self.written.setdefault(target, source.name) != source.name:
            target = target.with_name(f"{stem}-{next(numbers)}{mark}{suffix}")
        if source.path:
            refuse_overwriting(target, [source.path])
        return target

    def _settings_for(self, source: Source) -> Settings:
        if not (self.settings.debug and self.several):
            return self.settings
        folder = source.path.name if source.path else "stdin"
        return replace(self.settings, debug=self.settings.debug / folder)
