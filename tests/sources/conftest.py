from contextlib import ExitStack

import pytest

from tests.sources.fake_adb import FakeAdb


@pytest.fixture(autouse=True)
def connect(monkeypatch):
    """Return a function that starts a fake adb server with some phones, and aims adb at it.

    A server with no phone is there from the start, so that no test can reach a real one.
    """
    for name in ("ANDROID_SERIAL", "ADB"):
        monkeypatch.delenv(name, raising=False)
    with ExitStack() as servers:

        def start(*phones):
            fake = servers.enter_context(FakeAdb(*phones))
            monkeypatch.setenv("ADB_SERVER_SOCKET", fake.address)
            return fake

        start()
        yield start
