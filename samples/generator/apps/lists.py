"""The ways in which apps list the played words. If room is short, none is drawn.

The words come in the order of play, so the first player has those at even places.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from samples.generator.apps.painter import Painter
from samples.generator.colours import Colour, any_colour, mix, shade
from samples.generator.scene import Box

_SMALLEST_CAPITAL = 9  # pixels
_RUNS = re.compile("[ -~]+|[^ -~]+")  # A font may keep its digits and signs in another file.
_NAMES = (
    ("Игрок 1", "Игрок 2"),
    ("Вы", "Бот"),
    ("Игрок", "Компьютер"),
    ("Марина", "Олег"),
    ("Ваши слова", "Слова соперника"),
)
_ENTRIES = ("{word}", "{word}", "{word} ({points})", "{word} - {points}", "{word} +{points}")
_BUTTONS = ("Пас", "Сдаться", "Меню", "Новая игра", "Ход", "Отмена")


@dataclass(frozen=True)
class _Type:
    """How one app sets its lists. `height` is a capital's in pixels, and `pitch` is in those."""

    painter: Painter
    height: float
    pitch: float
    inks: tuple[Colour, Colour]
    case: Callable[[str], str]
    names: tuple[str, str]

    def width(self, text: str) -> float:
        face = self.painter.skin.face
        return sum(face.font(self.height, run).getlength(run) for run in _RUNS.findall(text))

    def entry(self, form: str, word: str) -> str:
        return form.format(word=self.case(word), points=len(word))

    def wrap(self, items: Sequence[str], width: float) -> list[str]:
        lines: list[str] = []
        for item in items:
            if lines and self.width(f"{lines[-1]} {item}") <= width:
                lines[-1] += f" {item}"
            else:
                lines.append(item)
        return lines


@dataclass(frozen=True)
class _Text:
    """A run of text: `align` of the way along `span`, on a line that is counted from 0."""

    text: str
    span: tuple[float, float]
    line: float
    player: int
    align: float = 0
    chip: bool = False


_Layout = Callable[[_Type], list[_Text]]


def word_lists(painter: Painter, box: Box, cell: float, words: Sequence[str]) -> float:
    """The words in any one of the layouts."""
    return painter.random.choice(LAYOUTS)(painter, box, cell, words)


def columns(painter: Painter, box: Box, cell: float, words: Sequence[str]) -> float:
    """A column for each player, a word to a line, with or without its points or its number."""
    random = painter.random
    form, is_headed = random.choice(_ENTRIES), random.random() < 0.6
    aligns = random.choice([(0, 0), (0, 0), (0.5, 0.5), (0, 1), (1, 0)])
    is_numbered, points_apart = random.random() < 0.15, form == "{word}" and random.random() < 0.4

    def layout(type_: _Type) -> list[_Text]:
        texts = []
        for player, span in enumerate(_halves(box)):
            align = 0 if points_apart else aligns[player]
            if is_headed:
                texts.append(_Text(type_.names[player], span, 0, player, align))
            for row, word in enumerate(words[player::2]):
                entry = f"{row + 1}. " * is_numbered + type_.entry(form, word)
                texts.append(_Text(entry, span, row + is_headed, player, align))
                if points_apart:
                    texts.append(_Text(str(len(word)), span, row + is_headed, player, 1))
        return texts

    return _draw(painter, box, cell, layout)


def paragraphs(painter: Painter, box: Box, cell: float, words: Sequence[str]) -> float:
    """Each player's words under their name, running on from line to line."""
    comma, align = painter.random.choice(["", ","]), painter.random.choice([0, 0.5])

    def layout(type_: _Type) -> list[_Text]:
        texts = []
        for player, span in enumerate(_halves(box)):
            items = _series([type_.case(word) for word in words[player::2]], comma)
            lines = [type_.names[player], *type_.wrap(items, span[1] - span[0])]
            texts += [_Text(line, span, row, player, align) for row, line in enumerate(lines)]
        return texts

    return _draw(painter, box, cell, layout)


def labelled(painter: Painter, box: Box, cell: float, words: Sequence[str]) -> float:
    """One player's words after a label and commas, and the other's below them."""
    random, span = painter.random, (_halves(box)[0][0], _halves(box)[1][1])
    label, gap = random.choice(["{name}:", "{name} ({points}):"]), random.choice([0, 0.5, 1])
    form = random.choice(_ENTRIES[:3])

    def layout(type_: _Type) -> list[_Text]:
        texts: list[_Text] = []
        for player, name in enumerate(type_.names):
            own, top = words[player::2], len(texts) + gap * player
            items = [label.format(name=name, points=sum(map(len, own)))]
            items += _series([type_.entry(form, word) for word in own], ",")
            lines = type_.wrap(items, span[1] - span[0])
            texts += [_Text(line, span, top + row, player) for row, line in enumerate(lines)]
        return texts

    return _draw(painter, box, cell, layout)


def log(painter: Painter, box: Box, cell: float, words: Sequence[str]) -> float:
    """All the moves in one column, each after its number or its player's name."""
    random, span = painter.random, (_halves(box)[0][0], _halves(box)[1][1])
    lead, form = random.choice(["", "{number}. ", "{name}: "]), random.choice(_ENTRIES)

    def layout(type_: _Type) -> list[_Text]:
        leads = (lead.format(number=n + 1, name=type_.names[n % 2]) for n in range(len(words)))
        return [
            _Text(lead + type_.entry(form, word), span, row, row % 2)
            for row, (lead, word) in enumerate(zip(leads, words, strict=True))
        ]

    return _draw(painter, box, cell, layout)


def named_log(
    painter: Painter, box: Box, cell: float, words: Sequence[str], players: int = 2, rows: int = 99
) -> float:
    """A move to a row, with its player's name before or after it. Only the last `rows` show."""
    random, halves = painter.random, _halves(box)
    form = random.choice([None, None, "{name} {word}", "{word} - {name}", "{word} ({name})"])
    name_side, align = random.randrange(2), random.choice([0, 0.5])

    def layout(type_: _Type) -> list[_Text]:
        texts, names = [], (*type_.names, "Вадим", "Тамара")[:players]
        for row, (number, word) in enumerate(list(enumerate(map(type_.case, words)))[-rows:]):
            name, ink = names[number % players], number % 2
            if form:
                span = halves[0][0], halves[1][1]
                texts.append(_Text(form.format(name=name, word=word), span, row, ink))
            else:
                texts.append(_Text(name, halves[name_side], row, ink, align))
                texts.append(_Text(word, halves[1 - name_side], row, ink, align))
        return texts

    return _draw(painter, box, cell, layout)


def chips(painter: Painter, box: Box, cell: float, words: Sequence[str]) -> float:
    """All the moves in rows, each word on a rounded patch of its own."""
    left, right = _halves(box)[0][0], _halves(box)[1][1]

    def layout(type_: _Type) -> list[_Text]:
        texts, x, row = [], left, 0
        for number, word in enumerate(map(type_.case, words)):
            if x > left and x + type_.width(word) > right:
                x, row = left, row + 1
            line = row * max(1, 2.9 / type_.pitch)
            texts.append(_Text(word, (x, right), line, number % 2, chip=True))
            x += type_.width(word) + 2.2 * type_.height
        return texts

    return _draw(painter, box, cell, layout)


LAYOUTS = (columns, paragraphs, labelled, log, chips)


def _halves(box: Box) -> list[tuple[float, float]]:
    width = box[2] - box[0]
    return [(box[0] + width * start, box[0] + width * (start + 0.42)) for start in (0.04, 0.54)]


def _series(items: list[str], comma: str) -> list[str]:
    return [item + comma for item in items[:-1]] + items[-1:]


def _random_type(painter: Painter, cell: float) -> _Type:
    random, ink = painter.random, shade(painter.skin.ground, 220)
    tinted = mix(ink, any_colour(random), 0.3), mix(ink, any_colour(random), 0.3)
    return _Type(
        painter,
        height=max(12, cell * random.uniform(0.11, 0.26)),
        pitch=random.uniform(1.55, 2.6),
        inks=tinted if random.random() < 0.4 else (ink, ink),
        case=random.choice([str.upper, str.upper, str.lower, str.lower, str.capitalize]),
        names=random.choice(_NAMES),
    )


def _draw(painter: Painter, box: Box, cell: float, layout: _Layout) -> float:
    """Set the layout in the largest type that fits, at times with a button right below it."""
    type_ = _random_type(painter, cell)
    while type_.height >= _SMALLEST_CAPITAL:
        texts, step = layout(type_), type_.height * type_.pitch
        bottom = box[1] + step * max((text.line for text in texts), default=0) + 2.4 * type_.height
        fits = (type_.width(text.text) <= text.span[1] - text.span[0] for text in texts)
        if bottom <= box[3] and all(fits):
            for text in texts:
                _write(type_, text, box[1] + 1.8 * type_.height + step * text.line)
            has_button = painter.random.random() < 0.3 and bottom + 2.6 * type_.height < box[3]
            return _button(type_, _halves(box)[0], bottom) if has_button else bottom
        type_ = replace(type_, height=type_.height * 0.9)
    return box[1]


def _write(type_: _Type, text: _Text, baseline: float) -> None:
    painter, height, width = type_.painter, type_.height, type_.width(text.text)
    left, ink = text.span[0], type_.inks[text.player]
    left += text.align * (text.span[1] - left - width)
    if text.chip:
        patch = left - 0.8 * height, baseline - 1.7 * height, left + width + 0.8 * height
        fill = mix(painter.skin.ground, ink, 0.15)
        painter.draw.rounded_rectangle((*patch, baseline + 0.7 * height), height, fill)
    for run in _RUNS.findall(text.text):
        left += painter.text((left, baseline), run, height, ink)


def _button(type_: _Type, span: tuple[float, float], top: float) -> float:
    painter, bottom = type_.painter, top + 2.6 * type_.height
    tile = replace(painter.skin.highlights[0], gap=0, opacity=1)
    painter.tile((span[0], top, span[1], bottom), tile)
    middle = (span[0] + span[1]) / 2, (top + bottom) / 2
    painter.text(middle, painter.random.choice(_BUTTONS), type_.height, tile.ink, "mm")
    return bottom
