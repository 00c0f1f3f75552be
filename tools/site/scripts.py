"""The site's JavaScript and WebAssembly, from `browser/` and the pinned npm packages."""

import json
import re
import subprocess
from pathlib import Path

from tools.site.places import BROWSER, NODE_MODULES, ROOT, cached_folder

_BROWSERS = "chrome112,firefox114,safari16.4"
_EMBEDDED_WASM = re.compile(r"binaryDecode\('(\0asm(?:[^'\\]|\\.)*+)'\)", re.DOTALL)
_ESCAPES = {"n": "\n", "r": "\r"}


def bundle(entry: str, *options: str) -> bytes:
    """One script in `browser/` with all that it imports."""
    command = [str(NODE_MODULES / ".bin" / "esbuild"), str(BROWSER / entry), "--bundle", "--minify"]
    usual = ["--format=esm", f"--target={_BROWSERS}", "--charset=utf8", "--log-level=error"]
    # The libraries import these only when they run in Node.js.
    of_node = [f"--external:{name}" for name in ("node:*", "crypto", "fs", "path", "ws")]
    opencv = f"--alias:opencv=./{(_opencv() / 'opencv.cjs').relative_to(ROOT).as_posix()}"
    whole = [*command, *usual, *of_node, opencv, *options]
    return subprocess.run(whole, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def libraries() -> dict[str, bytes]:
    """The reader's WebAssembly modules, by their roles."""
    paths = {
        "opencv": _opencv() / "opencv.wasm",
        "tesseract": NODE_MODULES / "tesseract.js-core/tesseract-core-simd-lstm.wasm",
        "networks": NODE_MODULES / "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm",
    }
    return {role: path.read_bytes() for role, path in paths.items()}


def pyodide() -> dict[str, bytes]:
    """Pyodide's files by their names, which it expects side by side. It may fetch no package."""
    folder = NODE_MODULES / "pyodide"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {name: (folder / name).read_bytes() for name in ("pyodide.asm.mjs", "pyodide.asm.wasm")}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def _opencv() -> Path:
    """OpenCV.js as a script and a WebAssembly file.

    The package has the WebAssembly as a string in the script, which takes a second to decode at
    each start. It also starts the module at once, and here the function that does so is exported.
    """
    original = (NODE_MODULES / "@techstark/opencv-js/dist/opencv.js").read_bytes()

    def fill(folder: Path) -> None:
        before, wasm, after = _EMBEDDED_WASM.split(original.decode())
        wasm = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), wasm)
        (folder / "opencv.wasm").write_bytes(wasm.encode("latin-1"))
        script = f"{before}null{after}"
        factory = script[script.index("var cv=(()=>") : script.index("if (typeof Module ===")]
        (folder / "opencv.cjs").write_bytes(factory.encode())

    return cached_folder("opencv", [original, Path(__file__).read_bytes()], fill)
