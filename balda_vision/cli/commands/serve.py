"""`balda-vision serve`: the helper as a web page."""

import io
from dataclasses import replace
from ipaddress import IPv4Network
from typing import Annotated
from urllib.parse import urlsplit

import segno
from typer import Option

from balda_vision.cli.groups import takes
from balda_vision.cli.options import NoReadUsedOption, OcrOption, rule_options, text_console_options
from balda_vision.cli.terminal.console import Console
from balda_vision.settings import Ocr, Settings
from balda_vision.web import lan as home_network
from balda_vision.web import server
from balda_vision.web.guard import LAST_PORT, Access, public_access
from solver.errors import InputError, Message

DEFAULT_PORT = 8642

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


@takes(settings=rule_options, console=text_console_options)
def command(
    settings: Settings,
    console: Console,
    port: Annotated[
        int | None, Option(metavar="N", help="The port (default: 8642); 0 is any free one.")
    ] = None,
    lan: Annotated[
        bool, Option("--lan", help="Open the page to your home network, behind a token.")
    ] = False,
    public: Annotated[
        str | None,
        Option(metavar="URL", help="Serve anyone at this address, from behind a reverse proxy."),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        Option(
            metavar="ADDRESS",
            help="With --public: the proxy's address or network, if it is on another machine.",
        ),
    ] = None,
    ocr: OcrOption = Ocr.BOTH,
    no_read_used: NoReadUsedOption = False,
) -> None:
    """Serve the helper as a web page, for this computer's browser or a phone's."""
    if port is not None and not 0 <= port <= LAST_PORT:
        raise InputError("--port must be from 0 to {most}.", most=LAST_PORT)
    if lan and public is not None:
        raise InputError("--lan is for your own devices and --public for anyone. Choose one.")
    if proxy and public is None:
        raise InputError("--proxy needs --public.")
    settings = replace(settings, ocr=ocr, read_used=not no_read_used)
    if public is None:
        _serve_privately(settings, console, DEFAULT_PORT if port is None else port, lan)
    else:
        _serve_publicly(settings, console, port, public, [_network(each) for each in proxy or ()])


def _serve_privately(settings: Settings, console: Console, port: int, lan: bool) -> None:
    addresses = home_network.own_addresses() if lan else []
    access = home_network.access_at(addresses) if lan else Access()
    ready = server.Server(settings, access)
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
        ready.run([listener])


def _serve_publicly(
    settings: Settings, console: Console, port: int | None, url: str, proxies: list[IPv4Network]
) -> None:
    access = public_access(url, tuple(map(str, proxies)) or (server.LOOPBACK,))
    if port is None:  # A trial has no proxy, so its address names the port itself.
        origin = urlsplit(str(access.origin))
        port = (origin.scheme == "http" and origin.port) or DEFAULT_PORT
    is_local = all(network.is_loopback for network in proxies)
    ready = server.Server(settings, access)
    with server.listen(server.LOOPBACK if is_local else server.EVERY_ADDRESS, port) as listener:
        upstream = "http://{}:{}/".format(*listener.getsockname())
        console.say(
            Message("Listening at {upstream} for {url}", upstream=upstream, url=access.origin)
        )
        console.say(Message("Press Ctrl-C to stop."))
        ready.run([listener])


def _network(address: str) -> IPv4Network:
    try:
        return IPv4Network(address, strict=False)
    except ValueError:
        raise InputError(
            "--proxy takes an IPv4 address or network, such as 10.0.0.5 or 10.0.0.0/24."
        ) from None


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
