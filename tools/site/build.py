"""Gathers the site's files, names each after its content, and lists them for the service worker."""

import gzip
import hashlib
import json
import tempfile
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Literal

from balda_vision.advice import Json
from balda_vision.i18n import Language
from balda_vision.picture.record import MAX_PIXELS
from balda_vision.web import page
from balda_vision.web.answers import PREVIEW_SIDE
from dictionaries.files import MAX_LIST_BYTES
from tools.site import document, packs, scripts
from tools.site.licences import licences
from tools.site.places import digest, files_in, write_files

Part = Literal["page", "engine", "reader"]

_READERS_PACKS = ("models", "numpy", "tesseractData")
# The service worker gives each file its type, whatever the host would say.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


@dataclass(frozen=True)
class SiteFile:
    """A file, the `part` that it is downloaded with, and the `role` by which scripts know it."""

    path: str
    content: bytes
    part: Part = "page"
    role: str | None = None

    @cached_property
    def record(self) -> Json:
        """As `SiteFile` in browser/shared/records.d.ts."""
        return {
            "path": self.path,
            "part": self.part,
            "role": self.role,
            "sha256": hashlib.sha256(self.content).hexdigest(),
            "bytes": len(self.content),
            "gzippedBytes": gzipped_bytes(self.content),
            "type": _MEDIA_TYPES.get(PurePosixPath(self.path).suffix, "application/octet-stream"),
        }


@cache
def gzipped_bytes(content: bytes) -> int:
    """How much a host sends for a file."""
    return len(gzip.compress(content, 6))


def workers_files() -> list[SiteFile]:
    """All that the worker loads."""
    pyodide = scripts.pyodide()
    folder = f"pyodide-{digest(pyodide.values())}"
    roles = {"pyodide.asm.wasm": "python", "pyodide-lock.json": "pythonLock"}
    return [
        *(SiteFile(f"{folder}/{n}", data, "engine", roles.get(n)) for n, data in pyodide.items()),
        _named("standardLibrary", ".zip", packs.standard_library(), "engine"),
        _named("helper", ".js", scripts.bundle("worker/helper.js"), "engine"),
        _named("libraries", ".js", scripts.bundle("worker/libraries.js"), "reader"),
        *(_named(role, ".wasm", data, "reader") for role, data in scripts.libraries().items()),
        *(
            # Not ".gz", which some hosts have the browser unpack on the way.
            _named(role, ".pack", data, "reader" if role in _READERS_PACKS else "engine")
            for role, data in packs.packs().items()
        ),
    ]


def site(for_worker: list[SiteFile]) -> dict[str, bytes]:
    """Every file of the site by its path."""
    boot = _named("boot", ".js", scripts.bundle("page/boot.js", "--format=iife", "--target=es2015"))
    script = _named("page", ".js", scripts.bundle("page/main.js"))
    styles = _named("page", ".css", document.stylesheet().encode())
    setup: Json = {
        "files": [file.record for file in for_worker],
        "maxPixels": MAX_PIXELS,
        "previewSide": PREVIEW_SIDE,
        "maxListBytes": MAX_LIST_BYTES,
    }
    index = document.index_html(setup, boot=boot.path, script=script.path, styles=styles.path)
    files = [boot, script, styles, *_plain_files(), *for_worker]
    return {file.path: file.content for file in files} | {
        "index.html": index.encode(),
        "service.js": _service_worker(index, files),
    }


def _plain_files() -> list[SiteFile]:
    """Those that keep their names."""
    contents = {
        f"static/{path}": data
        for path, data in files_in(page.STATIC).items()
        if path.startswith(("fonts/", "icons/", "workers/ticker.js"))
    }
    for language in Language:
        contents[f"manifest.{language}.json"] = json.dumps(page.manifest(language)).encode()
    contents["licences.txt"] = licences().encode()
    return [SiteFile(path, content) for path, content in contents.items()]


def _named(role: str, suffix: str, content: bytes, part: Part = "page") -> SiteFile:
    return SiteFile(f"{role}-{digest([content])}{suffix}", content, part, role)


def _service_worker(index: str, files: list[SiteFile]) -> bytes:
    version = json.dumps({"page": index, "files": [file.record for file in files]})
    script = scripts.bundle("worker/service.js", "--format=iife")
    return f"const SITE_VERSION = {version};\n".encode() + script


def write(files: dict[str, bytes], folder: Path) -> None:
    """Replace the site in `folder`. A build that fails leaves the old one as it was."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".site-") as name:
        new, old = Path(name, "new"), Path(name, "old")
        write_files(files, new)
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
