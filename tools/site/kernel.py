"""Compiles the search kernel to WebAssembly, from the same sources as `setup.py` does."""

import os
import re
import runpy
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from Cython.Build import cythonize

from solver import kernel
from tools.site.places import ROOT, cached_folder, files_in
from tools.site.toolchain import PYTHON, toolchain

_SUFFIX = f".cpython-{PYTHON.replace('.', '')}-wasm32-emscripten.so"
# What Pyodide asks of an extension module.
_FLAGS = ("-g0", "-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm")
# The headers are a 64-bit Python's. In WebAssembly these types take four bytes.
_NARROWER = re.compile(r"(#define (?:SIZEOF|ALIGNOF)_(?:LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)) 8")
_NATIVE_ONLY = re.compile(r"#define HAVE_GCC_(?:ASM_FOR_\w+|UINT128_T) 1")


def compiled_kernel() -> dict[str, bytes]:
    """The extension modules, by the paths at which `solver.kernel` looks for them."""
    native = kernel.native_folder().relative_to(ROOT).as_posix()
    inputs = [native.encode(), Path(__file__).read_bytes(), toolchain().name.encode()]
    folder = cached_folder("kernel", [*inputs, (ROOT / "setup.py").read_bytes()], _compile_all)
    return {f"{native}/{name}": data for name, data in files_in(folder, "*.so").items()}


def _compile_all(folder: Path) -> None:
    headers = shutil.copytree(toolchain() / "include" / f"python{PYTHON}", folder / "include")
    config = headers / "pyconfig.h"
    config.write_text(_NATIVE_ONLY.sub("", _NARROWER.sub(r"\1 4", config.read_text())))
    extensions = cythonize(  # type: ignore[no-untyped-call]
        [f"solver/kernel/{name}.py" for name in kernel.module_names()],
        build_dir=str(folder),
        compiler_directives=runpy.run_path(str(ROOT / "setup.py"))["DIRECTIVES"],
        quiet=True,
    )
    first, *others = (Path(extension.sources[0]) for extension in extensions)
    _compile(folder, first)  # Alone, because Emscripten sets itself up on its first run.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(partial(_compile, folder), others))


def _compile(folder: Path, source: Path) -> None:
    programs = toolchain() / "bin"
    environment = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "EM_CONFIG": os.devnull,
        "EM_CACHE": str(toolchain() / "emscripten-cache"),
        "EM_LLVM_ROOT": str(programs),
        "EM_BINARYEN_ROOT": str(toolchain()),
        "EM_NODE_JS": str(programs / "node"),
        "EMCC_SKIP_SANITY_CHECK": "1",
    }
    emcc, built = (programs / "emcc", *_FLAGS), source.with_suffix(".o")
    paths = (f"-I{folder / 'include'}", f"-ffile-prefix-map={folder}=.")
    subprocess.run(
        [*emcc, "-O2", "-w", *paths, "-c", source, "-o", built], env=environment, check=True
    )
    # Linked unoptimised, since conda-forge's wasm-opt is too old for its Emscripten.
    module = ("-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS=_PyInit_{source.stem}", "-Wl,--strip-all")
    output = folder / (source.stem + _SUFFIX)
    subprocess.run([*emcc, *module, built, "-o", output], env=environment, check=True)
