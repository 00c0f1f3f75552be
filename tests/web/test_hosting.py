"""The proxy configuration of docs/hosting.md, run by a real nginx with HTTPS on loopback."""

import http.client
import json
import re
import shutil
import ssl
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from balda_vision.web import limits, routes
from balda_vision.web.guard import public_access
from balda_vision.web.limits import PUBLIC_LIMITS
from balda_vision.web.server import LOOPBACK, listen
from tests.web.serving import OPENING, Site, screenshot, serving

HOST = "balda.example.org"
MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
SURROUNDINGS = """
pid {folder}/pid;
error_log stderr notice;
events {{}}
http {{
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    {text}
}}
"""

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")


@dataclass(frozen=True)
class SecureSite(Site):
    certificate: Path

    def connect(self):
        context = ssl.create_default_context(cafile=self.certificate)
        return closing(http.client.HTTPSConnection(LOOPBACK, self.port, context=context))


@contextmanager
def nginx(folder, workers):
    subprocess.run(
        f"openssl req -x509 -newkey ed25519 -nodes -subj /CN={HOST} -keyout privkey.pem "
        f"-out fullchain.pem -addext subjectAltName=IP:{LOOPBACK}".split(),
        cwd=folder,
        check=True,
        capture_output=True,
    )
    with listen(LOOPBACK, 0) as free:
        port = free.getsockname()[1]
    (text,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    here = {
        ":8642": f":{workers[0].port}",
        ":8643": f":{workers[1].port}",
        "listen 443": f"listen {LOOPBACK}:{port}",
        f"/etc/letsencrypt/live/{HOST}": str(folder),
    }
    assert all(documented in text for documented in here)
    text = re.sub("|".join(here), lambda documented: here[documented[0]], text)
    (folder / "nginx.conf").write_text(SURROUNDINGS.format(folder=folder, text=text))
    command = ["nginx", "-e", "stderr", "-c", folder / "nginx.conf", "-g", "daemon off;"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("start worker process" in line for line in process.stderr)
            yield SecureSite(port, folder / "fullchain.pem")
        finally:
            process.terminate()


def test_a_game_goes_on_through_two_workers_and_then_through_one(tmp_path):
    access = public_access(f"https://{HOST}", (LOOPBACK,))
    with ExitStack() as first, ExitStack() as second:
        workers = [stack.enter_context(serving(access=access)) for stack in (first, second)]
        with nginx(tmp_path, workers) as site:

            def post(path, body, **headers):
                return site.ask("POST", path, body, host=HOST, origin=f"https://{HOST}", **headers)

            reading = post("/api/read", screenshot(OPENING)).json
            game, event = None, {"type": "seen", "board": reading["board"], "asking": True}
            for move in range(6):
                if move == 4:
                    first.close()
                answer = post("/api/game", json.dumps({"game": game, "events": [event]})).json
                game, event = answer["game"], {"type": "played", **answer["advice"]["moves"][0]}
            assert [ply["mine"] for ply in answer["account"]["played"]] == [True, False] * 2 + [
                True
            ]
            assert post("/api/live", b"").status == 403
            assert post("/api/read", None, content_length=str(21 * 2**20)).status == 413


def test_a_visitor_past_the_rate_costs_the_others_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(routes, "PUBLIC_LIMITS", replace(PUBLIC_LIMITS, pictures_a_minute=1))
    monkeypatch.setattr(limits, "_REFUSAL_SECONDS", 0)
    access = public_access(f"https://{HOST}", (LOOPBACK,))
    with (
        serving(access=access) as one,
        serving(access=access) as two,
        nginx(tmp_path, [one, two]) as site,
    ):
        statuses = set()
        for _ in range(12):
            with suppress(OSError):  # The refusal may come before the upload is over.
                statuses.add(site.ask("POST", "/api/read", bytes(8 * 2**20), host=HOST).status)
            assert site.ask("GET", "/", host=HOST).status == 200
        assert statuses == {400, 429}
