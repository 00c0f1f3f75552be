"""Measures a public server under simulated players: `python -m tools.bench.serve [--quick]`.

It starts a server of its own on loopback, and plays the proxy by naming each client in a header.
A hint is what the page does with a screenshot: `/api/read`, and then `/api/game`.
"""

import argparse
import http.client
import io
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from random import Random

from samples.generator.apps.screens import draw_screen
from tools.bench.command import BASELINE
from tools.bench.memory import peak_megabytes
from tools.bench.pictures import MID_GAME, PLAYED, SEED

HOST = "balda.example.org"
PROMISED_SECONDS = 2
CONNECTIONS = 8
"""Of the flood, and of the run at full speed. More from one client would be refused sooner."""
MOST_REQUESTS = 1000
"""On one connection of a loop, which also ends on time."""
ANSWER_SECONDS = 60


@dataclass(frozen=True)
class Plan:
    """Each player sends one screenshot in each round, at a seeded moment."""

    players: int = 50
    round_seconds: float = 30
    full_speed_seconds: float = 10
    warm_runs: int = 9


@dataclass(frozen=True)
class Target:
    """The running server, and the screenshot that everyone sends it."""

    port: int
    picture: bytes

    def post(self, client: int, path: str, body: bytes) -> tuple[int, bytes]:
        headers = {"Host": HOST, "X-Forwarded-For": f"192.0.2.{client}"}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=ANSWER_SECONDS)
        with closing(connection):
            connection.request("POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()

    def hint(self, client: int) -> float:
        """Seconds from the screenshot to its hint; infinite if none came."""
        start = time.perf_counter()
        status, body = self.post(client, "/api/read", self.picture)
        if status == HTTPStatus.OK:
            reading = json.loads(body)
            seen = {name: reading[name] for name in ("board", "doubtful", "used", "lists")}
            events = [{"type": "seen", "asking": True, **seen}]
            status, body = self.post(client, "/api/game", json.dumps({"events": events}).encode())
        has_hint = status == HTTPStatus.OK and json.loads(body)["advice"]["moves"]
        return time.perf_counter() - start if has_hint else float("inf")


def main(plan: Plan) -> None:
    """Print the warm time, the players' waits with and without a flood, the top rate and memory."""
    with running("--public", f"https://{HOST}") as port:
        target = Target(port, _screenshot())
        _warm(target, plan)
        print(f"{plan.players} players: {_waits(target, plan)}", flush=True)
        _flooded(target, plan)
        _full_speed(target, plan)


@contextmanager
def running(*options: str) -> Iterator[int]:
    """Run `balda-vision serve` and give its port. At the end, print its peak memory."""
    command = [sys.executable, "-m", "balda_vision", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (port,) = re.findall(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
            yield int(port)
        finally:
            server.terminate()
        print(f"the server's peak: {peak_megabytes(os.wait4(server.pid, 0)[2]):.0f} MB")


def _screenshot() -> bytes:
    file = io.BytesIO()
    draw_screen(MID_GAME, SEED, PLAYED, screen=(1080, 2400)).image.save(file, "PNG")
    return file.getvalue()


def _warm(target: Target, plan: Plan) -> None:
    """The two take turns, so that a busy moment slows them alike. One round warms up."""

    def baseline() -> float:
        start = time.perf_counter()
        subprocess.run(BASELINE, check=True)
        return time.perf_counter() - start

    _, *runs = ((target.hint(0), baseline()) for _ in range(plan.warm_runs + 1))
    hint, imports = (statistics.median(seconds) for seconds in zip(*runs, strict=True))
    print(f"one warm hint: {hint:.3f} s, {hint / imports:.2f}× the baseline of {imports:.3f} s")


def _waits(target: Target, plan: Plan) -> str:
    random = Random(SEED)

    def play(client: int, moment: float) -> float:
        time.sleep(moment)
        return target.hint(client)

    moments = [random.uniform(0, plan.round_seconds) for _ in range(plan.players)]
    with ThreadPoolExecutor(plan.players) as pool:
        waits = sorted(pool.map(play, range(1, plan.players + 1), moments))
    in_time = sum(wait <= PROMISED_SECONDS for wait in waits)
    return (
        f"median {statistics.median(waits):.2f} s, "
        f"95th percentile {waits[(95 * len(waits) - 1) // 100]:.2f} s, "
        f"{in_time} of {len(waits)} within {PROMISED_SECONDS} s"
    )


def _flooded(target: Target, plan: Plan) -> None:
    def send() -> int:
        return target.post(plan.players + 1, "/api/read", target.picture)[0]

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        floods = [pool.submit(_repeat, send, plan.round_seconds) for _ in range(CONNECTIONS)]
        waits = _waits(target, plan)
    statuses = Counter(status for flood in floods for status in flood.result())
    print(f"the same beside a flood: {waits}; the flood's statuses: {dict(statuses)}", flush=True)


def _full_speed(target: Target, plan: Plan) -> None:
    start = time.perf_counter()
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        hints = [partial(target.hint, plan.players + 2 + each) for each in range(CONNECTIONS)]
        runs = list(pool.map(partial(_repeat, seconds=plan.full_speed_seconds), hints))
    count = sum(wait < float("inf") for run in runs for wait in run)
    print(f"at full speed: {count / (time.perf_counter() - start):.1f} hints a second")


def _repeat(action: Callable[[], float], seconds: float) -> list[float]:
    end = time.perf_counter() + seconds
    results: list[float] = []
    while len(results) < MOST_REQUESTS and time.perf_counter() < end:
        results.append(action())
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only check that it runs")
    main(Plan(3, 2, 0.1, 1) if parser.parse_args().quick else Plan())
