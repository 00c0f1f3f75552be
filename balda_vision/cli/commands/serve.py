"""`balda-vision serve`: the helper as a web page."""

import io
from dataclasses import replace
from typing import Annotated

import segno
from typer import Option

from balda_vision.advice import dictionary_for
from balda_vision.cli.groups import takes
from balda_vision.cli.options import NoReadUsedOption, OcrOption, rule_options, text_console_options
from balda_vision.cli.terminal.console import Console
from balda_vision.settings import Ocr, Settings
from balda_vision.web import lan as home_network
from balda_vision.web import server
from balda_vision.web.guard import Access
from solver.errors import InputError, Message

DEFAULT_PORT = 8642
LAST_PORT = 65535

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


@takes(settings=rule_options, console=text_console_options)
def command(
    settings: Settings,
    console: Console,
    port: Annotated[int, Option(metavar="N", help="The port; 0 is any free one.")] = DEFAULT_PORT,
    lan: Annotated[
        bool, Option("--lan", help="Open the page to your home network, behind a token.")
    ] = False,
    ocr: OcrOption = Ocr.BOTH,
    no_read_used: NoReadUsedOption = False,
) -> None:
    """Serve the helper as a web page, for this computer's browser or a phone's."""
    if not 0 <= port <= LAST_PORT:
        raise InputError("--port must be from 0 to {most}.", most=LAST_PORT)
    settings = replace(settings, ocr=ocr, read_used=not no_read_used)
    dictionary_for(settings)  # A bad word list should fail here, and not on the page.
    addresses = home_network.own_addresses() if lan else []
    access = home_network.access_at(addresses) if lan else Access()
    with server.listen(server.EVERY_ADDRESS if lan else server.LOOPBACK, port) as listener:
        query = f"?token={access.token}" if lan else ""
        port = listener.getsockname()[1]
        *for_phone, here = (f"http://{at}:{port}/{query}" for at in (*addresses, server.LOOPBACK))
        console.say(Message("On this computer, open {url}", url=here))
        if lan:
            _invite_phone(for_phone, console)
        else:
            console.say(Message("To open it on a phone, start with --lan."))
        console.say(Message("Press Ctrl-C to stop."))
        server.Server(settings, access).run([listener])


def _invite_phone(urls: list[str], console: Console) -> None:
    if not urls:
        console.note(Message("This computer is on no network. Join the Wi-Fi and start again."))
        return
    likeliest, *others = urls
    console.say(Message("On a phone in the same network, scan this or open {url}", url=likeliest))
    console.write(_qr_code(likeliest, console.colour))
    for url in others:
        console.say(Message("If that does not open, try {url}", url=url))


def _qr_code(url: str, colour: bool) -> str:
    """The blocks draw the code's light part, so a light terminal needs its colours set."""
    drawing = io.StringIO()
    segno.make_qr(url, error="L").terminal(drawing, compact=True)
    lines = drawing.getvalue().splitlines()
    return "\n".join(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" if colour else line for line in lines)
