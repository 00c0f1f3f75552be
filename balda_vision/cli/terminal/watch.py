"""`balda-vision adb --watch`: shows a watcher's events in the terminal."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from balda_vision.cli.hint_files import HintFiles, open_in_viewer, save_hint
from balda_vision.cli.terminal.console import Console, Style, paint
from balda_vision.cli.terminal.keyboard import listen_to_keys
from balda_vision.cli.terminal.report import report
from balda_vision.cli.terminal.watch_keys import WatchKeys
from balda_vision.game.memory import Turn
from balda_vision.settings import Settings
from balda_vision.sources.android.device import Device
from balda_vision.watch.events import Event, Hint, Waiting
from balda_vision.watch.watcher import Watcher
from solver.errors import BaldaError, Message

_NOMINAL_SHOT = Path("balda-watch.png")
"""No frame is kept; this only gives the hint picture its name."""

_RULE_WIDTH = 60


def follow_game(
    device: Device, settings: Settings, hints: HintFiles, console: Console, source: str
) -> int:
    """Print a hint for each new position until the player quits."""
    watcher = Watcher(device, settings)
    view = _View(console, source, hints.path_for(_NOMINAL_SHOT, "PNG"), hints.show)
    keys = WatchKeys(watcher, console)
    console.note(Message("Watching the phone. Ctrl-C stops."))
    with listen_to_keys(keys.press) as is_listening, closing(watcher.events()) as events:
        for event in events:
            with keys.prompt_hidden():
                view.show(event)
                if is_listening and isinstance(event, Hint):
                    keys.offer(event)
    return 0


class _View:
    """Prints events and keeps the hint picture fresh, without repeating itself."""

    def __init__(self, console: Console, source: str, target: Path | None, show: bool) -> None:
        self._console = console
        self._source = source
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
        else:
            self._console.note(Message("The board is back, and the last hint still holds."))

    def _show_hint(self, hint: Hint) -> None:
        self._console.write("\n" + self._heading(hint))
        report(replace(hint.advice, notes=()), self._console)
        failure = self._save_picture(hint)
        self._note_once([*hint.advice.notes, *([failure] if failure else [])])
        image = None if failure else self._target
        record = hint.advice.to_json(self._source, str(image) if image else None)
        record |= {"turn": hint.turn, "new_game": hint.new_game, "revised": hint.revised}
        self._console.emit(record)
        if image and not self._is_announced:
            self._announce(image)

    def _heading(self, hint: Hint) -> str:
        titles = [self._console.text(title) for title in _titles(hint)]
        line = f"── {' · '.join(titles)} " if titles else ""
        style = {Turn.MINE: Style.GOOD, Turn.THEIRS: Style.DOUBT, None: Style.STRONG}[hint.turn]
        return paint(line.ljust(_RULE_WIDTH, "─"), style, self._console.colour)

    def _save_picture(self, hint: Hint) -> Message | None:
        """Returns what went wrong. A viewer may lock the file for a moment, so watching goes on."""
        try:
            if self._target:
                save_hint(hint.advice, hint.picture, self._console, self._target)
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


def _titles(hint: Hint) -> list[Message]:
    titles = []
    if hint.new_game:
        titles.append(Message("New game"))
    if hint.turn is Turn.MINE:
        titles.append(Message("Your turn"))
    if hint.turn is Turn.THEIRS:
        titles.append(Message("Opponent's turn: these moves are theirs"))
    elif hint.entered and hint.advice.banner:
        titles.append(hint.advice.banner)
    if hint.revised:
        titles.append(Message("Revised"))
    return titles
