"""`--watch`: shows a watcher's events in the terminal."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from balda_vision.advice import Json
from balda_vision.cli.hint_files import HintFiles, open_in_viewer, save_hint
from balda_vision.cli.terminal.console import Console, Style, paint, printable
from balda_vision.cli.terminal.keyboard import listen_to_keys
from balda_vision.cli.terminal.report import report
from balda_vision.cli.terminal.watch_keys import WatchKeys
from balda_vision.game.pictures import Change
from balda_vision.hint.standing import standing
from balda_vision.settings import Settings
from balda_vision.sources.files import ADB_SOURCE
from balda_vision.sources.shot import Feed
from balda_vision.watch.events import Event, Hint, Notice, Waiting
from balda_vision.watch.watcher import Watcher
from solver.errors import BaldaError, Message

_RULE_WIDTH = 60
_LEAPS = {
    Change.NEW_GAME: Message("New game"),
    Change.WENT_BACK: Message("An earlier moment of this game"),
    Change.RETURNED: Message("Back where the game was left"),
}
_TURNS = {True: "mine", False: "theirs", None: None}


def hint_path(hints: HintFiles) -> Path | None:
    """The one hint picture, which is replaced after every move."""
    return hints.path_for(Path("balda-watch.png"), "PNG")


def follow_game(feed: Feed, settings: Settings, hints: HintFiles, console: Console) -> int:
    """Print a hint for each new position until the player quits."""
    watcher = Watcher(feed, settings)
    view = _View(console, hint_path(hints), hints.show)
    keys = WatchKeys(watcher, console, settings.yo)
    with listen_to_keys(keys.press) as is_listening, closing(watcher.events()) as events:
        for event in events:
            with keys.prompt_hidden():
                view.show(event)
                if is_listening:
                    keys.offer(event)
    return 0


class _View:
    """Prints events and keeps the hint picture fresh, without repeating itself."""

    def __init__(self, console: Console, target: Path | None, show: bool) -> None:
        self._console = console
        self._target = target
        self._show = show
        self._is_announced = False
        self._last_notes: set[str] = set()

    def show(self, event: Event) -> None:
        """Tell the player about one event."""
        if isinstance(event, Hint):
            self._show_hint(event)
        elif isinstance(event, Waiting):
            self._console.note(Message("Waiting. {reason}", reason=event.reason))
        elif isinstance(event, Notice):
            self._console.note(event.reason)
        else:
            self._console.note(Message("The board is as it was, so the last hint still holds."))

    def _show_hint(self, hint: Hint) -> None:
        self._console.write("\n" + self._heading(hint))
        for line in standing(hint.summary):
            self._console.say(line)
        report(replace(hint.advice, notes=()), self._console)
        failure = self._save_picture(hint)
        self._note_once([*hint.advice.notes, *([failure] if failure else [])])
        image = None if failure else self._target
        self._console.emit(_record(hint, image, self._console))
        if image and not self._is_announced:
            self._announce(image)

    def _heading(self, hint: Hint) -> str:
        titles = [self._console.text(title) for title in _titles(hint)]
        if hint.shot.path:
            titles.insert(0, printable(hint.shot.path.name))
        line = f"── {' · '.join(titles)} " if titles else ""
        style = {True: Style.GOOD, False: Style.DOUBT, None: Style.STRONG}[hint.summary.my_turn]
        return paint(line.ljust(_RULE_WIDTH, "─"), style, self._console.colour)

    def _save_picture(self, hint: Hint) -> Message | None:
        """Returns what went wrong. A viewer may lock the file for a moment, so watching goes on."""
        try:
            if self._target:
                save_hint(hint.advice, hint.shot.picture, self._console, self._target)
        except BaldaError as error:
            return error.message
        return None

    def _note_once(self, notes: list[Message]) -> None:
        for note in notes:
            if str(note) not in self._last_notes:
                self._console.note(note)
        self._last_notes = set(map(str, notes))

    def _announce(self, image: Path) -> None:
        self._is_announced = True
        self._console.say(Message("Hint picture, replaced after every move: {path}", path=image))
        if self._show:
            open_in_viewer(image, self._console)


def _record(hint: Hint, image: Path | None, console: Console) -> Json:
    summary, source = hint.summary, str(hint.shot.path or ADB_SOURCE)
    return hint.advice.to_json(source, str(image) if image else None, console.language) | {
        "turn": _TURNS[summary.my_turn],
        "new_game": hint.change is Change.NEW_GAME,
        "revised": hint.revised,
        "score": summary.score,
        "my_score": summary.my_score,
        "complete": summary.complete,
        "over": summary.over,
        "winner": summary.winner,
        "passed_over": hint.passed_over,
    }


def _titles(hint: Hint) -> list[Message]:
    turn = Message("Your turn") if hint.summary.my_turn else None
    titles = list(filter(None, (_LEAPS.get(hint.change), hint.advice.banner or turn)))
    if hint.summary.passes and not hint.summary.over:
        titles.append(Message("After a pass"))
    if hint.revised:
        titles.append(Message("Revised"))
    return titles
