"""Keeps every test away from the user's own settings, cache and locale."""

import signal
from pathlib import Path

import pytest
from hypothesis import settings

# Shared by all runs, so that the dictionary is compiled once and not for every test.
CACHE = Path(__file__).parent.parent / ".cache" / "tests"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def isolated_session(tmp_path_factory):
    """Covers fixtures that outlive a test, such as servers."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(CACHE))
        patch.setenv("BALDA_VISION_CACHE", str(CACHE))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("LC_ALL", "C.UTF-8")
        for name in ("LANGUAGE", "NO_COLOR", "ANDROID_SERIAL"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def config_folder(isolated_session, tmp_path_factory, monkeypatch):
    """The folder of this test's saved words, which starts out missing."""
    home = tmp_path_factory.mktemp("config")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    return home / "balda-vision"


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_is_heard():
    """A shell starts a background job deaf to Ctrl-C, and the programs under test would be too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
