"""The `serve` command."""

import re
import signal
import subprocess
import sys

import cv2
import numpy as np
import pytest

from balda_vision.cli.app import run
from balda_vision.web import lan, server
from tests.web.serving import Site


@pytest.fixture
def dry_run(monkeypatch):
    """The command returns instead of serving, and binds loopback whatever it asks for."""
    asked = []
    listen = server.listen

    def listen_on_loopback(address, port):
        asked.append(address)
        return listen(server.LOOPBACK, port)

    monkeypatch.setattr(server, "listen", listen_on_loopback)
    monkeypatch.setattr(server.Server, "run", lambda *_: None)
    monkeypatch.setattr(lan, "own_addresses", lambda: ["192.168.1.20", "10.0.0.7"])
    return asked


def scan(output):
    """What a camera makes of the QR code in a dark terminal.

    OpenCV's older `QRCodeDetector` misses one sound code in fifty, so it cannot be the judge.
    """
    lines = [line for line in output.splitlines() if "█" in line or "▀" in line]
    light = [[block in lit for block in line] for line in lines for lit in ("█▀", "█▄")]
    pixels = np.kron(np.array(light, np.uint8) * 255, np.ones((8, 8), np.uint8))
    return cv2.QRCodeDetectorAruco().detectAndDecode(pixels)[0]


def test_it_serves_until_ctrl_c_even_with_a_live_view_open():
    command = [sys.executable, "-m", "balda_vision", "serve", "--port", "0", "--top", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            site = Site(int(re.search(rb"127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]))
            assert len(site.advise(board="балда").json["moves"]) == 2
            with site.connect() as connection:
                connection.request("POST", "/api/live")
                assert b"waiting" in connection.getresponse().readline()
                process.send_signal(signal.SIGINT)
                _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, b"")


def test_it_listens_on_loopback_by_default(dry_run, capsys):
    assert run(["serve", "--port", "0"]) == 0
    assert dry_run == ["127.0.0.1"]
    assert "token" not in capsys.readouterr().out


def test_lan_prints_the_link_and_its_qr_code(dry_run, capsys, config_folder):
    config_folder.mkdir()
    lan.token_path().write_text("zGVmgq7d9zqYdyTzz0LGTw")
    assert run(["serve", "--lan", "--port", "0"]) == 0
    output = capsys.readouterr().out
    link = re.search(r"http://192\.168\.1\.20:\d+/\S+", output)[0]
    assert dry_run == ["0.0.0.0"]
    assert link.endswith("/?token=zGVmgq7d9zqYdyTzz0LGTw")
    assert scan(output) == link
    assert "http://10.0.0.7:" in output


def test_lan_without_a_network_says_so(dry_run, capsys, monkeypatch):
    monkeypatch.setattr(lan, "own_addresses", list)
    assert run(["serve", "--lan", "--port", "0"]) == 0
    assert "Join the Wi-Fi" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "address"),
    [
        ([], "127.0.0.1"),
        (["--proxy", "127.0.0.2"], "127.0.0.1"),
        (["--proxy", "10.0.0.0/24"], "0.0.0.0"),
    ],
)
def test_a_public_server_listens_only_where_its_proxy_is(dry_run, capsys, options, address):
    assert run(["serve", "--public", "https://example.org", "--port", "0", *options]) == 0
    assert dry_run == [address]
    assert "for https://example.org" in capsys.readouterr().out
    assert not lan.token_path().exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--public", "https://example.org", "--lan"], "Choose one"),
        (["--proxy", "10.0.0.5"], "needs --public"),
        (["--public", "https://example.org", "--proxy", "nginx"], "IPv4 address"),
    ],
)
def test_options_that_do_not_go_together_are_refused(dry_run, capsys, options, cause):
    assert run(["serve", *options]) == 2
    assert cause in capsys.readouterr().err


def test_a_trial_listens_on_the_port_of_its_address(site, capsys):
    assert run(["serve", "--public", f"http://localhost:{site.port}"]) == 2
    assert f"Port {site.port} is busy" in capsys.readouterr().err


def test_a_busy_port_has_a_remedy(site, capsys):
    assert run(["serve", "--port", str(site.port)]) == 2
    assert re.search(rf"Port {site.port} is busy.*--port", capsys.readouterr().err)


def test_a_bad_word_list_fails_at_the_start(dry_run, tmp_path, capsys):
    assert run(["serve", "--dictionary", str(tmp_path / "missing.txt")]) == 2
    assert "missing.txt" in capsys.readouterr().err
    assert dry_run == []


def test_other_commands_do_not_import_the_server():
    code = (
        "import sys; from balda_vision.cli.app import run; run(['solve', 'балда', '--depth', '1']);"
        "sys.exit(any(name in sys.modules for name in ('starlette', 'uvicorn', 'segno')))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
