"""Advice as a terminal shows it: the board, the warnings, the move, the doubts and the table."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from balda_vision.advice import Advice
from balda_vision.cli.terminal.console import Console, Style, link, paint, table
from balda_vision.cli.terminal.diagram import diagram
from balda_vision.hint import explanation
from balda_vision.reading import Doubt, Reason
from solver.alphabet import EMPTY
from solver.errors import Message
from solver.lexicon.dictionary import Tier
from solver.move import Move


def answer(advice: Advice, console: Console, source: str) -> None:
    """Print advice that has no hint picture, as text or as JSON."""
    report(advice, console)
    console.emit(advice.to_json(source, language=console.language))


def report(advice: Advice, console: Console) -> None:
    """Print the advice's notes on standard error and, unless under `--json`, the advice."""
    for note in advice.notes:
        console.note(note)
    if console.json:
        return
    doubtful = [doubt.cell for doubt in advice.doubtful]

    def painted(lines: Iterable[tuple[Message, Style]]) -> list[str]:
        return [paint(console.text(line), style, console.colour) for line, style in lines]

    warnings = (Message("Warning: {text}", text=each.message) for each in advice.warnings)
    paragraphs = [
        diagram(advice.board, next(iter(advice.tries), None), doubtful, colour=console.colour),
        painted((warning, Style.BAD) for warning in warnings),
        painted(_bolder(advice)),
        painted(_verdict(advice)),
        painted(_fallbacks(advice)),
        painted(_doubts(advice, console)),
        _moves_table(advice, console),
    ]
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    console.write(_with_links(text, advice) if console.colour else text)


def _with_links(text: str, advice: Advice) -> str:
    """Each word that we offer leads to its entry in Wiktionary."""
    analysis = advice.analysis
    offered = filter(None, (*advice.tries, *advice.moves, analysis.if_unplayed, analysis.safe))
    links = {m.word: link(m.word, explanation.wiktionary_url(m.spelling)) for m in offered}
    return re.sub("[А-ЯЁ]{2,}", lambda match: links.get(match[0], match[0]), text)


def _bolder(advice: Advice) -> Iterator[tuple[Message, Style]]:
    if order := explanation.try_first(advice):
        yield order, Style.GOOD
    yield from _with_paths(advice, advice.bolder)


def _fallbacks(advice: Advice) -> Iterator[tuple[Message, Style]]:
    after_best = advice.fallbacks(advice.best) if advice.best else ()
    if fallbacks := after_best[: len(advice.moves) - 1]:  # `--top 1` asks for a single move.
        yield (
            Message("If {word} is refused, try in this order:", word=advice.moves[0].word),
            Style.PLAIN,
        )
        yield from _with_paths(advice, fallbacks)


def _with_paths(advice: Advice, moves: Iterable[Move]) -> Iterator[tuple[Message, Style]]:
    for move in moves:
        yield Message("  {text}", text=explanation.describe_with_path(move)), Style.PLAIN
        if note := explanation.yo_note(advice, move):
            yield Message("  {text}", text=note), Style.DOUBT


def _verdict(advice: Advice) -> Iterator[tuple[Message, Style]]:
    if advice.best is None:
        yield explanation.no_move(advice), Style.STRONG
        if advice.analysis.rarer:
            yield Message("To see them all, pass --words all."), Style.PLAIN
    else:
        # The diagram shows the path of the first word to try.
        describe = explanation.describe_with_path if advice.bolder else explanation.describe
        yield Message("Best move: {move}", move=describe(advice.best)), Style.GOOD
        if note := explanation.yo_note(advice, advice.best):
            yield note, Style.DOUBT
        if advice.best.maybe_played:
            yield Message("It is on the board already, so it may have been played."), Style.DOUBT
    if warning := explanation.doubt_warning(advice, with_path=True):
        yield warning, Style.DOUBT
    if any(move.e_for_yo for move in advice.tries):
        yield Message("If a word with Е for Ё is refused, do not ban it: pass --yo."), Style.PLAIN
    if reason := explanation.why_not_longest(advice):
        yield reason, Style.PLAIN
    if better := advice.analysis.if_unplayed:
        described = explanation.describe_with_path(better)
        yield Message("If not yet played: {move}", move=described), Style.PLAIN
    if used := advice.analysis.used:
        yield Message("Taken as played: {words}", words=", ".join(used)), Style.PLAIN


def _doubts(advice: Advice, console: Console) -> Iterator[tuple[Message, Style]]:
    """The doubtful cells by reason, each group followed by what to do about it."""
    doubts = sorted(advice.doubtful, key=lambda doubt: doubt.reason)
    for reason, group in groupby(doubts, explanation.doubt_reason):
        yield from ((_doubt_line(doubt, console), Style.DOUBT) for doubt in group)
        yield Message("  {text}", text=reason), Style.PLAIN


def _doubt_line(doubt: Doubt, console: Console) -> Message:
    others = {Reason.NO_WORD: [EMPTY], Reason.UNCONFIRMED: [EMPTY, doubt.read]}.get(
        doubt.reason, []
    )
    choices = (
        Message(
            "{letter} ({option})",
            letter=explanation.cell_content(letter),
            option=explanation.set_option(doubt, letter),
        )
        for letter in dict.fromkeys([*doubt.alternatives, *others])
    )
    return Message(
        "Doubtful cell {place}: read as {read}, may be {choices}",
        place=explanation.place(doubt.cell),
        read=explanation.cell_content(doubt.read),
        choices=", ".join(map(console.text, choices))
        or Message("another letter ({option})", option=explanation.set_option(doubt, "…")),
    )


def _moves_table(advice: Advice, console: Console) -> list[str]:
    if not advice.moves:
        return []
    looked_ahead = any(move.margin is not None for move in advice.moves)
    titles = [Message("Word"), Message("Points"), Message("Letter"), Message("Cell")]
    if looked_ahead:
        titles += [Message("Reply"), Message("Margin")]
    rows = [["#", *map(console.text, titles), ""]]
    for number, move in enumerate(advice.moves, start=1):
        row = [str(number), move.word, str(move.score), move.letter, explanation.place(move.cell)]
        if looked_ahead:
            row += _outlook(move)
        rows.append([*row, ", ".join(map(console.text, _remarks(advice, move)))])
    header, first, *rest = table(rows, "><><<<><" if looked_ahead else "><><<<")
    lines = [paint(header, Style.FAINT, console.colour), paint(first, Style.STRONG, console.colour)]
    if looked_ahead:
        rest.append(paint(console.text(_horizon(advice)), Style.FAINT, console.colour))
    return lines + rest


def _outlook(move: Move) -> list[str]:
    if move.margin is None:
        return ["", ""]
    return [move.reply or "—", explanation.signed(move.margin)]


def _remarks(advice: Advice, move: Move) -> Iterator[Message]:
    if move.maybe_played:
        yield Message("maybe played")
    if move.e_for_yo:
        yield Message("Е for Ё")
    if move.tier is Tier.RARE:
        yield Message("rare word")
    if advice.doubts_under(move):
        yield Message("doubtful cell")


def _horizon(advice: Advice) -> Message:
    if advice.analysis.exact:
        return Message("Margin: your points minus the opponent's, exact to the end of the game.")
    return Message(
        "Margin: your points minus the opponent's, looking {depth} {depth:move|moves} ahead.",
        depth=advice.analysis.depth,
    )
