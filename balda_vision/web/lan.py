"""What `--lan` needs: this computer's addresses, and a token that outlives a restart."""

import re
import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr

from balda_vision.web.guard import LOOPBACK_NAMES, Access
from dictionaries import saved_words
from dictionaries.files import write_atomically
from solver.errors import InputError, cause_of

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,}")
_TOKEN_BYTES = 16
_HOME_NETWORK = IPv4Network("192.168.0.0/16")
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|lxc|tailscale|tap|u?tun|veth|virbr|wg|zt)|docker|vbox|vmnet|virtual|vpn", re.I
)


def access_at(addresses: Iterable[str]) -> Access:
    """Access for whoever has the token, at these addresses or by this computer's name."""
    name = socket.gethostname().lower()
    bonjour_name = f"{name.partition('.')[0]}.local"
    return Access(LOOPBACK_NAMES | {*addresses, name, bonjour_name}, saved_token())


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the home network first."""
    found = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda each: (each[0], each[1] not in _HOME_NETWORK, not each[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def token_path() -> Path:
    """Where the token is kept. Deleting the file revokes every link."""
    return saved_words.folder() / "lan-token"


def saved_token() -> str:
    """The token on disk; a new one if there is none, or if it is damaged."""
    path = token_path()
    with suppress(OSError, UnicodeError):
        if _TOKEN.fullmatch(token := path.read_text(encoding="ascii").strip()):
            return token
    token = secrets.token_urlsafe(_TOKEN_BYTES)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, f"{token}\n".encode(), private=True)
    except OSError as error:
        raise InputError(
            "Cannot save the token to {path}: {cause}. Make that folder writable.",
            path=path,
            cause=cause_of(error),
        ) from error
    return token
