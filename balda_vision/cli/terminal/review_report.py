"""A reviewed game as text: the board, the moves, the result and the moves that cost most."""

from collections.abc import Iterator

from balda_vision.cli.terminal.console import Console, Style, paint, table
from balda_vision.cli.terminal.diagram import diagram
from balda_vision.game.review import Review, Verdict
from balda_vision.hint.explanation import place
from balda_vision.hint.lead import player_name, result_of
from solver.errors import Message

_UNKNOWN = "?"
_CANDIDATES_SHOWN = 4


def report_review(review: Review, console: Console) -> None:
    """Print the review; nothing under `--json`."""
    result, *remarks = map(console.text, _result(review))
    paragraphs = [
        diagram(review.board, None, (), colour=console.colour),
        _moves_table(review, console) if review.verdicts else [],
        [paint(result, Style.STRONG, console.colour), *remarks],
        [console.text(line) for line in _costliest(review)],
    ]
    console.write("\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def _moves_table(review: Review, console: Console) -> list[str]:
    titles = (Message("player"), Message("word"), Message("letter"), Message("score"))
    rows, score = [["", *map(console.text, titles), ""]], [0, 0]
    for number, verdict in enumerate(review.verdicts, start=1):
        ply, running = verdict.ply, ""
        if ply.word and ply.player is not None:
            score[ply.player] += len(ply.word)
            running = f"{score[0]}:{score[1]}"
        remark = _remark(verdict)
        rows.append(
            [
                str(number),
                _UNKNOWN if ply.player is None else str(ply.player + 1),
                ply.word or _UNKNOWN,
                f"{ply.letter or _UNKNOWN} {place(ply.cell) if ply.cell else ''}",
                running,
                console.text(remark) if remark else "",
            ]
        )
    head, *lines = table(rows, ">><<><")
    return [paint(head, Style.FAINT, console.colour), *lines]


def _remark(verdict: Verdict) -> Message | None:
    ply = verdict.ply
    if ply.word is None and ply.candidates:
        shown = ", ".join(ply.candidates[:_CANDIDATES_SHOWN])
        more = "…" if len(ply.candidates) > _CANDIDATES_SHOWN else ""
        return Message("perhaps {words}", words=shown + more)
    if verdict.loss and verdict.best:
        return Message("{word} was {loss} better", word=verdict.best.word, loss=verdict.loss)
    return Message("the only word that fits") if ply.deduced else None


def _result(review: Review) -> Iterator[Message]:
    score, plies = review.account.score, review.account.plies
    if score:
        first, second = score
        result = result_of(review)
        yield Message(
            "Score {first}:{second}. {result}.", first=first, second=second, result=result
        )
    else:
        yield Message("The score cannot be told.")
    if unknown := sum(ply.word is None or ply.player is None for ply in plies):
        yield Message(
            "Moves whose word or player cannot be told: {count} of {total}. They are not counted. "
            "Pictures that show the app's word lists tell the most.",
            count=unknown,
            total=len(plies),
        )


def _costliest(review: Review) -> Iterator[Message]:
    if review.costliest:
        yield Message("The moves that cost most:")
    for number in review.costliest:
        verdict = review.verdicts[number]
        ply, best = verdict.ply, verdict.best
        if best:
            yield Message(
                "  {number}. {player}: {played} cost {loss}. Better: {word}, {letter} at {cell}.",
                number=number + 1,
                player=_UNKNOWN if ply.player is None else player_name(ply.player),
                played=ply.word,
                loss=verdict.loss,
                word=best.word,
                letter=best.letter,
                cell=place(best.cell),
            )
