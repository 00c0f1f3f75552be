"""How an imaginary app draws its board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from samples.generator.colours import Colour, any_colour, apart_from, mix, shade
from samples.generator.fonts import Face, Family, pick_face

_LETTER_EFFECTS = {"": 22, "outline": 2, "shadow": 3, "raised": 1, "glow": 1, "bold": 2}
_EMPTY_MARKS = {"": 60, "dot": 2, "+": 2, "_": 1, "-": 1, "box": 2, "hatching": 3}
_PATH_MARKS = {"": 24, "arrows": 6, "line": 2, "band": 2}


@dataclass(frozen=True)
class Tile:
    """One state of a cell. Lengths are shares of the cell's shorter side."""

    fill: Colour
    ink: Colour
    border: Colour | None
    border_width: float
    gap: float
    radius: float
    opacity: float
    sheen: float  # grey levels between the top and the bottom
    shadow: float
    grain: float = 0  # grey levels, as of wood
    bevel: float = 0  # the width of the light and dark edges of a raised button


@dataclass(frozen=True)
class Lines:
    """Ruled lines between the cells."""

    colour: Colour
    width: float
    outer: bool
    dashed: bool
    bold_every: int = 0  # the border is bold, and so is every so-manyth line


@dataclass(frozen=True)
class Skin:
    """Lengths are shares of the cell's shorter side."""

    ground: Colour
    panel: Colour | None
    lines: Lines | None
    empty: Tile
    lettered: Tile
    start: Tile
    highlights: tuple[Tile, ...]
    chequered: bool
    aspect: float  # a cell's width over its height
    face: Face
    lower_case: bool
    letter_height: float
    letter_anchor: tuple[float, float]  # 0 is flush left or top, 1 flush right or bottom
    letter_effect: str  # one of _LETTER_EFFECTS
    empty_mark: str  # one of _EMPTY_MARKS
    badges: bool
    path_mark: str  # one of _PATH_MARKS
    coordinates: bool = False
    corner_digits: tuple[int, int] | None = None  # the corner, where 0 is left or top
    digits_when_empty: bool = False
    marks_free_cells: bool = False  # the empty cells beside a letter have a tile of their own
    highlighted: float = 0  # the share of cells with a highlight, besides a traced word's
    pixelated: bool = False  # the letters are drawn without anti-aliasing


def plain_skin(ground: Colour, empty: Tile, lettered: Tile, face: Face, height: float) -> Skin:
    """Square tiles with centred capitals of this `height`, and no highlights or marks."""
    return Skin(
        ground=ground,
        panel=None,
        lines=None,
        empty=empty,
        lettered=lettered,
        start=lettered,
        highlights=(lettered, lettered),
        chequered=False,
        aspect=1,
        face=face,
        lower_case=False,
        letter_height=height,
        letter_anchor=(0.5, 0.5),
        letter_effect="",
        empty_mark="",
        badges=False,
        path_mark="",
    )


def random_skin(random: Random, families: Sequence[Family]) -> Skin:
    ground = any_colour(random)
    panel = any_colour(random) if random.random() < 0.35 else None
    behind = panel or ground
    ruled = random.random() < 0.35
    empty = _ruled_tile(random, behind) if ruled else _gapped_tile(random, behind)
    lettered = empty if random.random() < 0.55 else _recoloured(random, empty, behind)
    if not ruled and random.random() < 0.1:
        lettered = _gapped_tile(random, behind)
    line_colour = random.choice(
        [shade(empty.fill, random.uniform(18, 70)), apart_from(random, 90, empty.fill)]
    )
    line_width = random.choice([0, 0, 0.015, 0.03, random.uniform(0.02, 0.1)])
    lines = Lines(line_colour, line_width, random.random() < 0.75, random.random() < 0.06)
    if ruled and random.random() < 0.15:
        lettered = _gapped_tile(random, empty.fill)
    height = random.choices(
        [random.uniform(0.3, 0.62), random.uniform(0.1, 0.3), random.uniform(0.6, 0.85)], [11, 2, 2]
    )[0]
    anchor = (0.5 + random.gauss(0, 0.025), 0.5 + random.gauss(0, 0.08))
    if lettered.radius < 0.2 and random.random() < (0.3 if height < 0.3 else 0.08):
        anchor = (
            random.choice([0, 0, 0.25, 0.5, 0.5, 0.9]),
            random.choice([0.03, 0.1, 0.25, 0.5, 0.9]),
        )
    return Skin(
        ground=ground,
        panel=panel,
        lines=lines if ruled else None,
        empty=empty,
        lettered=lettered,
        start=lettered if random.random() < 0.7 else _recoloured(random, lettered, behind),
        highlights=tuple(_recoloured(random, lettered, behind) for _ in range(2)),
        chequered=random.random() < 0.06,
        aspect=random.choices([1, random.uniform(0.9, 1.15), random.uniform(0.7, 2)], [8, 3, 1])[0],
        face=pick_face(families, random),
        lower_case=random.random() < 0.3,
        letter_height=height,
        letter_anchor=anchor,
        letter_effect=_pick(random, _LETTER_EFFECTS),
        empty_mark=_pick(random, _EMPTY_MARKS),
        badges=height > 0.3 and random.random() < 0.12,
        path_mark=_pick(random, _PATH_MARKS),
        coordinates=random.random() < 0.05,
    )


def without_cells(skin: Skin, random: Random) -> Skin:
    """`skin` with no lines and no empty cells. Such a board often stretches with its window."""
    behind = skin.panel or skin.ground
    unseen = Tile(behind, _ink(random, behind), None, 0, 0, 0, 0, 0, 0)
    lettered = random.choice([unseen, unseen, _gapped_tile(random, behind)])
    return replace(
        skin,
        lines=None,
        empty=unseen,
        lettered=lettered,
        start=random.choice([lettered, _gapped_tile(random, behind)]),
        aspect=random.choice([1, skin.aspect, random.uniform(1, 2), random.uniform(2, 5.5)]),
        letter_height=min(max(skin.letter_height, 0.28), 0.6),
        letter_anchor=(0.5, 0.5),
        empty_mark="",
        badges=False,
        coordinates=False,
    )


def with_oddities(skin: Skin, random: Random, families: Sequence[Family]) -> Skin:
    """`skin` with some of the rarer things that apps do."""

    def sometimes(share: float) -> bool:
        return random.random() < share

    behind = skin.panel or skin.ground
    if sometimes(0.12) and (italics := [f for each in families for f in each if f.is_slanted]):
        skin = replace(skin, face=random.choice(italics), lower_case=sometimes(0.7))
    if sometimes(0.14) and skin.letter_height > 0.28:
        corner = random.randrange(2), random.randrange(2)
        skin = replace(skin, corner_digits=corner, digits_when_empty=sometimes(0.6), badges=False)
    if sometimes(0.1) and skin.empty.opacity:
        bevel = random.uniform(0.02, 0.08)
        empty, lettered = (replace(tile, bevel=bevel) for tile in (skin.empty, skin.lettered))
        skin = replace(skin, empty=empty, lettered=lettered, start=lettered)
    if sometimes(0.1):  # the letters that are not being traced are dimmed
        tile = skin.lettered
        dimmed = replace(
            tile, ink=shade(mix(behind, tile.fill, tile.opacity), random.uniform(35, 80))
        )
        skin = replace(skin, lettered=dimmed, start=dimmed, letter_effect="")
    if skin.lines and sometimes(0.15):
        skin = replace(skin, lines=replace(skin.lines, bold_every=random.choice([3, 99])))
    if not skin.lines and sometimes(0.1):  # tiles that touch, and show by their corners alone
        tile = replace(skin.empty, gap=random.choice([0, 0.01]), radius=random.uniform(0.08, 0.2))
        skin = replace(skin, empty=tile, lettered=tile, start=tile)
    if sometimes(0.1) and skin.lettered.radius < 0.2:
        anchor = random.choice([0, 0, 0.5]), random.choice([0.03, 0.1, 0.5])
        skin = replace(skin, letter_height=random.uniform(0.08, 0.2), letter_anchor=anchor)
        skin = replace(skin, corner_digits=None, badges=False, aspect=random.uniform(1, 2))
    return replace(
        skin,
        marks_free_cells=sometimes(0.12),
        highlighted=random.uniform(0.1, 0.6) * sometimes(0.1),
        pixelated=sometimes(0.06),
    )


def _pick(random: Random, weights: dict[str, int]) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


def _ruled_tile(random: Random, behind: Colour) -> Tile:
    fill = random.choice([behind, any_colour(random)])
    opacity = random.choice([0, 1]) if fill == behind else 1
    return Tile(fill, _ink(random, fill), None, 0, 0, 0, opacity, 0, 0)


def _gapped_tile(random: Random, behind: Colour) -> Tile:
    contrast = random.uniform(5, 30)
    fill = shade(behind, contrast) if random.random() < 0.3 else apart_from(random, 50, behind)
    border = None
    if random.random() < 0.4:
        fill = random.choice([fill, fill, behind])
        border = random.choice([shade(fill, contrast + 8), apart_from(random, 60, fill, behind)])
    opacity = random.uniform(0.35, 0.85) if contrast > 26 else 1
    return Tile(
        fill=fill,
        ink=_ink(random, mix(behind, fill, opacity)),
        border=border,
        border_width=random.choice([0, 0.015, random.uniform(0.01, 0.06)]),
        gap=random.choice([random.uniform(0.02, 0.08), random.uniform(0.04, 0.22)]),
        radius=random.choices([0, random.uniform(0.03, 0.25), 0.5], [3, 6, 1])[0],
        opacity=opacity,
        sheen=random.uniform(-45, 45) if random.random() < 0.25 else 0,
        shadow=random.uniform(0.02, 0.06) if random.random() < 0.2 else 0,
        grain=random.uniform(3, 10) if random.random() < 0.1 else 0,
    )


def _recoloured(random: Random, tile: Tile, behind: Colour) -> Tile:
    change = random.choices(["fill", "ink", "border"], [6, 1, 1])[0]
    if change == "ink":
        return replace(tile, ink=_ink(random, mix(behind, tile.fill, tile.opacity)))
    if change == "border":
        return replace(tile, border=apart_from(random, 120, tile.fill), border_width=0.04)
    fill = apart_from(random, 40, tile.fill, behind)
    return replace(tile, fill=fill, ink=_ink(random, fill), opacity=1)


def _ink(random: Random, fill: Colour) -> Colour:
    if random.random() < 0.45:
        return shade(fill, random.choice([255, 255, 150, 70]))
    return apart_from(random, 130, fill)
