"""Compiles the search kernel where that is possible. All else is in `pyproject.toml`.

Without Cython or a C compiler the install still succeeds, and the same source runs interpreted.
In a checkout, `python setup.py build_ext --inplace` compiles it again after an edit.
"""

import runpy
import shutil
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = "solver.kernel"
SOURCES = Path("solver", "kernel")
KERNEL = runpy.run_path(str(SOURCES / "__init__.py"), {"__path__": []})
NATIVE = KERNEL["native_folder"]().name

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The annotations are for mypy; the C types are in the .pxd files.
    "auto_pickle": False,
    "boundscheck": False,
    "cdivision": True,
    "initializedcheck": False,
    "wraparound": False,
}


def kernel_extensions() -> list[Extension]:
    """The kernel's modules, each bound for the folder where `solver.kernel` will look for it."""
    try:
        from Cython.Build import cythonize
    except ImportError:
        return []
    sources = [str(SOURCES / f"{name}.py") for name in KERNEL["module_names"]()]
    extensions: list[Extension] = cythonize(
        sources, build_dir="build/cython", compiler_directives=DIRECTIVES, quiet=True
    )
    for extension in extensions:
        extension.name = extension.name.replace(PACKAGE, f"{PACKAGE}.{NATIVE}")
        extension.optional = True
    return extensions


class BuildKernel(build_ext):
    """Builds the kernel afresh, and takes any failure to mean that there is no compiler."""

    def run(self) -> None:
        built = Path(self.build_lib, SOURCES)
        for folder in [built, SOURCES] if self.inplace else [built]:
            for outdated in set(folder.glob("native_*")) - {folder / NATIVE}:
                shutil.rmtree(outdated, ignore_errors=True)
            (folder / NATIVE).mkdir(parents=True, exist_ok=True)
        self.parallel = True  # one compiler a core
        try:
            super().run()
        except Exception as error:  # Each platform has its own way of lacking a compiler.
            self.warn(f"the search kernel was not compiled and will run interpreted: {error}")

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type == "unix":
            extension.extra_compile_args = ["-O2", "-g0"]
        super().build_extension(extension)


if __name__ == "__main__":
    setup(ext_modules=kernel_extensions(), cmdclass={"build_ext": BuildKernel})
