"""The Python side of the site: the project, its packages and the standard library, as bytecode.

A pack is a gzipped tar archive. What changes at different times goes into different packs, so
that an update fetches little.
"""

import gzip
import hashlib
import io
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from balda_vision.vision import tesseract
from tools.site.kernel import compiled_kernel
from tools.site.places import BROWSER, NODE_MODULES, ROOT, cached_folder, files_in, write_files
from tools.site.toolchain import PLATFORM, PYTHON, toolchain

Files = dict[str, bytes]

# Of `rus.traineddata` from tessdata_fast 4.1.0, which Debian, Ubuntu and Homebrew all install.
_RUSSIAN_SHA256 = "e16e5e036cce1d9ec2b00063cf8b54472625b9e14d893a169e2b0dedeb4df225"

# Not for the project: a dataclass without a docstring takes time to make one up.
_NO_DOCSTRINGS = ("-o", "2")
_SERVER_ONLY = re.compile(r"balda_vision/(cli|sources|web/static|web/templates)/|.*/native_|.*\.c$")
_UNUSED_IN_PACKAGES = re.compile(
    r"bin/|.*\.dist-info/|.*/(tests|include|lib/pkgconfig)/|.*_tests\.|.*\.(pyi|pxd|a|h)$"
    r"|numpy/(_pyinstaller|doc|f2py|fft|random|testing)/"
)
_UNUSED_IN_STANDARD_LIBRARY = re.compile(
    r"(_pyrepl|dbm|email|multiprocessing|sqlite3|unittest|wsgiref|xml|xmlrpc)/"
    r"|http/(?!__init__)|(doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc|smtplib)\.py"
)


def packs() -> dict[str, bytes]:
    """Each pack by its role."""
    project = _project()
    packages = files_in(packages_folder() / "bytecode")
    contents = {
        "models": _take(project, lambda path: path.endswith((".onnx", ".ttf"))),
        "words": _take(project, lambda path: path.startswith("dictionaries/data/")),
        "code": _as_bytecode(project) | compiled_kernel(),
        "numpy": _take(packages, lambda path: path.startswith("numpy/")),
        "packages": packages,
        "tesseractData": _russian_for_tesseract(),
    }
    return {role: _pack(files) for role, files in contents.items()}


def standard_library() -> bytes:
    """Pyodide's own archive with bytecode for source, which would be compiled at every start."""
    original = (NODE_MODULES / "pyodide" / "python_stdlib.zip").read_bytes()

    def fill(folder: Path) -> None:
        with zipfile.ZipFile(io.BytesIO(original)) as archive:
            names = [n for n in archive.namelist() if not _UNUSED_IN_STANDARD_LIBRARY.match(n)]
            archive.extractall(folder, names)
        _replace_source(folder, *_NO_DOCSTRINGS)

    folder = cached_folder("stdlib", [original, Path(__file__).read_bytes()], fill)
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        for path, data in files_in(folder).items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED, 9)
    return result.getvalue()


def packages_folder() -> Path:
    """The packages of `browser/requirements.txt`: as `installed`, and as `bytecode`."""
    requirements = BROWSER / "requirements.txt"

    def fill(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        only_these = ["--no-deps", "--no-compile", "--requirement", str(requirements)]
        wheels = ["--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON]
        target = ["--ignore-requires-python", "--target", str(folder / "installed")]
        subprocess.run([*pip, *only_these, *wheels, *target], check=True)
        installed = files_in(folder / "installed")
        _take(installed, _UNUSED_IN_PACKAGES.match)
        write_files(installed, folder / "bytecode")
        _replace_source(folder / "bytecode", *_NO_DOCSTRINGS)

    return cached_folder("packages", [requirements.read_bytes(), Path(__file__).read_bytes()], fill)


def _project() -> Files:
    files = {
        f"{package}/{path}": data
        for package in ("balda_vision", "dictionaries", "solver", "browser/python")
        for path, data in files_in(ROOT / package).items()
    }
    _take(files, _SERVER_ONLY.match)
    stand_ins = "browser/python/stand_ins/"
    del files[f"{stand_ins}__init__.py"]
    return {path.removeprefix(stand_ins): data for path, data in files.items()}


def _as_bytecode(files: Files) -> Files:
    """The kernel's source stays too, because it finds its compiled modules by its checksum."""
    with tempfile.TemporaryDirectory() as name:
        write_files(files, Path(name))
        _replace_source(Path(name))
        return files_in(Path(name)) | _take(files, lambda path: path.startswith("solver/kernel/"))


def _replace_source(folder: Path, *options: str) -> None:
    compileall = [str(toolchain() / "bin" / "python"), "-I", "-m", "compileall", "-q", "-j", "0"]
    in_place = ["-b", "--invalidation-mode", "unchecked-hash", "-s", str(folder)]
    subprocess.run([*compileall, *in_place, *options, folder], check=True)
    for source in folder.rglob("*.py"):
        source.unlink()


def _russian_for_tesseract() -> Files:
    """The very data that the command reads with."""
    program, name = tesseract.find_program() or "tesseract", f"{tesseract.LANGUAGE}.traineddata"
    listing = subprocess.run([program, "--list-langs"], capture_output=True, text=True, check=True)
    folder = re.search(r'"(.+)"', listing.stdout)
    data = Path(folder[1], name).read_bytes() if folder else b""
    if hashlib.sha256(data).hexdigest() != _RUSSIAN_SHA256:
        sys.exit(
            f"The site needs Tesseract 5 with the {name} of tessdata_fast 4.1.0. "
            "Set TESSDATA_PREFIX to a folder that holds that file."
        )
    return {name: data}


def _take(files: Files, is_taken: Callable[[str], object]) -> Files:
    """Move some of the files out."""
    return {path: files.pop(path) for path in list(files) if is_taken(path)}


def _pack(files: Files) -> bytes:
    """The same files always give the same bytes."""
    result = io.BytesIO()
    with tarfile.open(fileobj=result, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, data in sorted(files.items()):
            entry = tarfile.TarInfo(path)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return gzip.compress(result.getvalue(), 6, mtime=0)
