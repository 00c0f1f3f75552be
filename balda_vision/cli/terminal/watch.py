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
from balda_vision.settings import Settings
from balda_vision.sources.files import ADB_SOURCE
from balda_vision.sources.shot import Feed
from balda_vision.watch.events import Event, Hint, Objection, Waiting
from balda_vision.watch.standing import standing
from balda_vision.watch.watcher import Watcher
from solver.errors import BaldaError, Message

_RULE_WIDTH = 60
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
        elif isinstance(event, Objection):
            self._console.note(event.reason)
        else:
            self._console.note(Message("The board is as it was, so the last hint still holds."))

    def _show_hint(self, hint: Hint) -> None:
        self._console.write("\n" + self._heading(hint))
        for line in standing(hint.account):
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
        style = {True: Style.GOOD, False: Style.DOUBT, None: Style.STRONG}[hint.account.my_turn]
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
    account, source = hint.account, str(hint.shot.path or ADB_SOURCE)
    return hint.advice.to_json(source, str(image) if image else None, console.language) | {
        "turn": _TURNS[account.my_turn],
        "new_game": hint.new_game,
        "revised": hint.revised,
        "score": account.score,
        "my_score": account.my_score,
        "complete": account.complete,
        "over": account.over,
        "winner": account.winner,
    }


def _titles(hint: Hint) -> list[Message]:
    titles = []
    if hint.new_game:
        titles.append(Message("New game"))
    turn = None if hint.account.over or hint.is_unconfirmed else hint.account.my_turn
    if turn is not None:
        theirs = Message("Opponent's turn: these moves are theirs")
        titles.append(Message("Your turn") if turn else theirs)
    elif hint.advice.banner:
        titles.append(hint.advice.banner)
    if hint.account.passes and not hint.account.over:
        titles.append(Message("After a pass"))
    if hint.revised:
        titles.append(Message("Revised"))
    return titles
