"""`balda-vision review`: a game's moves, score and mistakes, from its pictures."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Argument, Option

from balda_vision.advice import Json, dictionary_for, doubt_json, read
from balda_vision.cli.groups import takes
from balda_vision.cli.hint_files import (
    HintFiles,
    open_in_viewer,
    refuse_overwriting,
    write_picture,
)
from balda_vision.cli.options import (
    NoReadUsedOption,
    OcrOption,
    console_options,
    hint_options,
    rule_options,
)
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.terminal.review_report import report_review
from balda_vision.errors import NoBoardError
from balda_vision.game.events import Credited, Seen
from balda_vision.game.log import Game
from balda_vision.game.pictures import Change
from balda_vision.game.play import apply
from balda_vision.game.review import Review, review
from balda_vision.game.rules import Rules
from balda_vision.hint.drawing.compose import encode
from balda_vision.hint.explanation import place
from balda_vision.hint.lead import draw_lead
from balda_vision.reading import Reading
from balda_vision.settings import Ocr, Settings
from balda_vision.sources.files import is_hint, pictures_in, source_for
from solver.errors import BaldaError, InputError, Message


@dataclass
class _GamePictures:
    """One game among the pictures, with the names of its pictures and the last of them as read."""

    game: Game
    names: list[str]
    last: Reading


@takes(hints=hint_options, settings=rule_options, console=console_options)
def command(
    hints: HintFiles,
    settings: Settings,
    console: Console,
    pictures: Annotated[
        list[str],
        Argument(
            metavar="PICTURE...",
            help="A game's pictures in the order of play, or a folder of them, taken by name.",
        ),
    ],
    size: Annotated[int | None, Option(metavar="N", help="The board is N×N (3 to 9).")] = None,
    ocr: OcrOption = Ocr.BOTH,
    no_read_used: NoReadUsedOption = False,
    me: Annotated[
        int | None,
        Option(metavar="1|2", min=1, max=2, help="Which player you were: 1 if you moved first."),
    ] = None,
) -> int:
    """Go through a game's pictures: who played what, the score, and what was better."""
    settings = replace(settings, size=size, ocr=ocr, read_used=not no_read_used)
    names = [name for argument in pictures for name in _names(argument)]
    if not names:
        raise InputError("No picture of a game is there. Name its pictures, or their folder.")
    target = hints.path_for(Path("review"), "PNG")
    if target:
        refuse_overwriting(target, [*map(Path, names), *filter(None, [settings.dictionary])])
    rules = Rules(dictionary_for(settings), settings.diagonal)
    games: list[_GamePictures] = []
    notes: list[Message] = []
    for name in console.progress(names, len(names), Message("Reading")):
        try:
            known = games[-1].game.present.letters.board if games else None
            reading = read(
                source_for(name).load(), replace(settings, known=known), rules.dictionary
            )
        except BaldaError as error:
            if not isinstance(error, NoBoardError) or len(names) == 1:
                return console.fail(error, name)
            notes.append(Message("Skipped {path}: no board can be read in it.", path=name))
        else:
            notes += reading.notes
            _add(games, name, reading, rules)
    if not games:
        raise NoBoardError(
            "No board can be read in any of the pictures. For the cause: balda-vision {path}",
            path=names[0],
        )
    chosen = max(reversed(games), key=lambda each: len(each.names))
    for note in {str(note): note for note in notes + _remarks(chosen, games)}.values():
        console.note(note)
    reviewed = review(
        _with_user(chosen.game, me),
        settings,
        lambda places: console.progress(places, len(places), Message("Judging the moves")),
    )
    record = reviewed.to_json() | {
        "doubtful": [doubt_json(doubt) for doubt in chosen.game.summary.doubtful],
        "skipped": [name for name in names if name not in chosen.names],
    }
    return _deliver(reviewed, record, console, target, show=hints.show)


def _names(argument: str) -> list[str]:
    """A picture's name, or those of a folder's pictures, with 9 before 10. Hints are left out."""
    if not os.path.isdir(argument):  # noqa: PTH112 (Path's own test raises on too long a name.)
        return [] if is_hint(Path(argument)) else [argument]
    names = [str(path) for path in pictures_in(Path(argument))]
    return sorted(names, key=lambda name: re.sub("[0-9]+", lambda run: run[0].zfill(20), name))


def _add(games: list[_GamePictures], name: str, reading: Reading, rules: Rules) -> None:
    """Give the picture to the longest game that it carries on, or start another with it."""
    seen = Seen.of(reading)
    for each in sorted(games, key=lambda each: each.last.board.empty_count):
        game, change = apply(each.game, seen)
        if change in (Change.SAME, Change.GROWN, Change.AMENDED):
            each.game, each.last = game, reading
            each.names.append(name)
            return
    games.append(_GamePictures(apply(Game(rules), seen)[0], [name], reading))


def _with_user(game: Game, me: int | None) -> Game:
    """The game in which the user is the player `me`, counted from 1."""
    ply = next((ply for ply in game.summary.plies if ply.player is not None and ply.cell), None)
    if me is None or ply is None:
        return game
    return apply(game, Credited(ply.player == me - 1, ply.cell))[0]


def _remarks(chosen: _GamePictures, games: list[_GamePictures]) -> list[Message]:
    """What the user should know before trusting the review."""
    strays = [name for other in games if other is not chosen for name in other.names]
    remarks = [
        Message("Skipped {path}: it shows another game, or is out of order.", path=name)
        for name in strays
    ]
    remarks += [Message("Warning: {text}", text=each.message) for each in chosen.last.warnings]
    if cells := "; ".join(place(doubt.cell) for doubt in chosen.game.summary.doubtful):
        remarks.append(Message("These cells may be misread: {cells}. Check them.", cells=cells))
    return remarks


def _deliver(
    reviewed: Review, record: Json, console: Console, target: Path | None, *, show: bool
) -> int:
    """Print the review and save its picture. Where that fails, the text is still printed."""
    report_review(reviewed, console)
    if target:
        pixels = np.asarray(draw_lead(reviewed, console.language))
        try:
            write_picture(target, encode(pixels, target.suffix))
        except BaldaError as error:
            console.note(error.message)
            failure = {"error": console.text(error.message), "exit": error.exit_code}
            console.emit({**record, "image": None, **failure})
            return error.exit_code
        console.say(Message("Picture of the lead: {path}", path=target))
        if show:
            open_in_viewer(target, console)
    console.emit({**record, "image": target and str(target)})
    return 0
