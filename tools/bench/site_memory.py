"""The memory of the site's tab while it reads a photo, on Linux.

Chromium runs without Playwright here. An attached debugger keeps a copy of every file that the tab
loads, which would add 60 MB.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tools.site.host import Host

_PATIENCE_SECONDS = 300
# Opens the site, chooses the photo there, and asks the host for "hinted" once the hint is shown.
_PLAYER = b"""<!doctype html><iframe width="360" height="780"></iframe><script type="module">
    const until = async test => {
        while (!test()) await new Promise(resume => setTimeout(resume, 100));
    };
    localStorage.clear();
    const frame = Object.assign(document.querySelector("iframe"), {src: "./"});
    const find = selector => frame.contentDocument.querySelector(selector);
    await until(() => find("body[data-screen]"));
    const transfer = new DataTransfer();
    transfer.items.add(new File([await (await fetch("photo.jpg")).blob()], "photo.jpg"));
    Object.assign(find("#file"), {files: transfer.files}).dispatchEvent(new Event("change"));
    await until(() => find("#board .new"));
    fetch("hinted");
</script>"""


def peak_memory(host: Host, profile: Path, photo: Path) -> tuple[int, int]:
    """In MB: what the tab's process has for itself, and all that is resident in it.

    The `profile` has the site stored. The difference is the browser's program, which all its
    processes share.
    """
    host.files |= {"player.html": _PLAYER, "photo.jpg": photo.read_bytes()}
    command = [shutil.which("chromium") or "chromium", "--headless", "--disable-gpu"]
    command += ["--disable-background-networking", "--disable-component-update"]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    command += [f"--user-data-dir={profile}", "--remote-debugging-port=0", f"{host.url}player.html"]
    own = resident = 0
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        while "hinted" not in host.asked and time.monotonic() < deadline:
            for kilobytes in _renderers(browser.pid):
                own = max(own, kilobytes["RssAnon"] + kilobytes["RssShmem"])
                resident = max(resident, kilobytes["VmHWM"])
            time.sleep(0.02)
        browser.terminate()
    if "hinted" not in host.asked:
        sys.exit("The site gave no hint for the photo.")
    return own // 1024, resident // 1024


def _renderers(process: int) -> Iterator[dict[str, int]]:
    """The memory figures of each renderer among a process and its descendants."""
    folder = Path("/proc", str(process))
    with suppress(OSError):  # It has ended meanwhile.
        if b"--type=renderer" in (folder / "cmdline").read_bytes():
            figures = re.findall(r"(\w+):\s*(\d+) kB", (folder / "status").read_text())
            if figures:
                yield {name: int(size) for name, size in figures}
            return
        for children in folder.glob("task/*/children"):
            for child in children.read_text().split():
                yield from _renderers(int(child))
