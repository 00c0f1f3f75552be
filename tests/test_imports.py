"""Imports point one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent.parent
# From the bottom up. A module may import from its own part, and from the layers below.
LAYERS = [
    "solver",
    "dictionaries",
    "background errors i18n reading settings",
    "parsing picture",
    "vision",
    "advice",
    "evaluation game sources",
    "hint",
    "watch",
    "api web",
    "cli",
    "__main__",
]
HEIGHTS = {part: height for height, layer in enumerate(LAYERS) for part in layer.split()}
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for package in ("balda_vision", "dictionaries", "solver")
    for path in (ROOT / package).rglob("*.py")
}
del TREES["balda_vision"]  # the front door, which loads the public names when they are asked for


def imports_of(module):
    """Also those inside functions and for the type checker, which could hide a circle."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole in TREES else node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


GRAPH = {module: set(imports_of(module)) & set(TREES) for module in TREES}


def part_of(module):
    return module.removeprefix("balda_vision.").split(".")[0]


def test_no_import_points_up_or_sideways():
    wrong = [
        f"{module} imports {other}"
        for module, others in GRAPH.items()
        for other in others
        if part_of(other) != part_of(module) and HEIGHTS[part_of(other)] >= HEIGHTS[part_of(module)]
    ]
    assert wrong == []


def test_there_is_no_circle():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(GRAPH)
