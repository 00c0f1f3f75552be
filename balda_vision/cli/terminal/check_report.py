"""What `check` prints: each miss, expected beside read, and the sums."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import zip_longest

from balda_vision.advice import SCHEMA, Json, doubt_json, warning_json
from balda_vision.cli.terminal.console import Console, Style, paint, printable, table
from balda_vision.evaluation import Outcome, Summary, summarise
from solver.board import Board
from solver.errors import Message


def report_check(outcomes: Sequence[Outcome], seconds: float, console: Console) -> None:
    """Print the misses and the summary, as text or as one JSON object."""
    notes = {str(note): note for each in outcomes if each.reading for note in each.reading.notes}
    for note in notes.values():
        console.note(note)
    for outcome in outcomes:
        if lines := [*_miss(outcome, console), *_warnings(outcome, console)]:
            console.write("\n".join(lines) + "\n")
    summary = summarise(outcomes)
    median = statistics.median(outcome.seconds for outcome in outcomes)
    timing = Message("{total:.1f} s, median {each:.2f} s a picture", total=seconds, each=median)
    rows = [*_figures(summary), (Message("Time"), timing)]
    console.write("\n".join(table([list(map(console.text, row)) for row in rows], "<<")))
    pictures = [_outcome_json(outcome, console) for outcome in outcomes]
    console.emit(
        {"schema": SCHEMA, **asdict(summary), "seconds": round(seconds, 2), "pictures": pictures}
    )


def _miss(outcome: Outcome, console: Console) -> Iterator[str]:
    if outcome.exact:
        return
    verdict, style = outcome.failure, Style.DOUBT
    if outcome.silently_wrong:
        verdict, style = Message("SILENTLY WRONG"), Style.BAD
    verdict = verdict or Message("misread, with doubt shown")
    name = printable(str(outcome.case.path))
    yield paint(f"{name}: {console.text(verdict)}", style, console.colour)
    if outcome.reading is None:
        return
    expected = _rows(outcome.case.board) or [console.text(Message("no board"))]
    rows = [[console.text(Message("expected")), console.text(Message("read")), ""]]
    for index, (left, right) in enumerate(
        zip_longest(expected, _rows(outcome.board), fillvalue="")
    ):
        rows.append([left, right, _differences(outcome, index)])
    yield from (f"  {line}" for line in table(rows, "<<<"))


def _warnings(outcome: Outcome, console: Console) -> Iterator[str]:
    for warning in outcome.reading.warnings if outcome.reading else ():
        text = console.text(Message("Warning: {text}", text=warning.message))
        yield paint(f"{printable(str(outcome.case.path))}: {text}", Style.DOUBT, console.colour)


def _rows(board: Board | None) -> list[str]:
    return [" ".join(row) + "  " for row in board.rows] if board else []


def _differences(outcome: Outcome, row: int) -> str:
    """Such as `4,2: К→Ж?`, with the question mark for a cell in doubt."""
    expected, read = outcome.case.board, outcome.board
    if expected is None or read is None or expected.size != read.size:
        return ""
    return "  ".join(
        f"{row + 1},{cell[1] + 1}: {expected[cell]}→{read[cell]}{'?' * (cell in outcome.doubtful)}"
        for cell in sorted(outcome.wrong_cells)
        if cell[0] == row
    )


def _figures(summary: Summary) -> Iterator[tuple[Message, Message]]:
    yield Message("Boards exact"), _share(summary.exact, summary.total)
    yield Message("Silently wrong"), _share(summary.silently_wrong, summary.total)
    if summary.letters:
        yield Message("Exact, but with doubt"), _share(summary.exact_with_doubt, summary.exact)
        yield Message("Letters right"), _share(summary.letters_right, summary.letters)
        yield Message("Letters doubtful"), _share(summary.letters_doubtful, summary.letters)
    if summary.used_labelled:
        taken = summary.used_found + summary.used_unlabelled
        yield Message("Played words found"), _share(summary.used_found, summary.used_labelled)
        yield Message("Taken as played, not in the label"), _share(summary.used_unlabelled, taken)


def _share(part: int, whole: int) -> Message:
    share = part / whole if whole else 0
    return Message("{part} of {whole} ({share:.1%})", part=part, whole=whole, share=share)


def _outcome_json(outcome: Outcome, console: Console) -> Json:
    case, reading = outcome.case, outcome.reading
    warnings = reading.warnings if reading else ()
    record: Json = {
        "source": str(case.path),
        "exact": outcome.exact,
        "silently_wrong": outcome.silently_wrong,
        "expected": case.board.rows if case.board else None,
        "board": reading.board.rows if reading else None,
        "doubtful": [doubt_json(doubt) for doubt in reading.doubtful] if reading else [],
        "warnings": [warning_json(each, console.language) for each in warnings],
        "expected_used": case.used,
        "used": reading.used if reading else [],
        "seconds": round(outcome.seconds, 3),
    }
    if outcome.failure:
        record["error"] = console.text(outcome.failure)
    return record
