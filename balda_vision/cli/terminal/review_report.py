"""A reviewed game as text: the board, the moves, the result and the moves that cost most."""

from collections.abc import Iterator

from balda_vision.cli.terminal.console import Console, Style, paint, table
from balda_vision.cli.terminal.diagram import diagram
from balda_vision.game.review import Line, Review, Verdict
from balda_vision.hint.explanation import place
from balda_vision.hint.standing import better_move, caveat, mover, result, score_line, sides_of
from solver.errors import Message

_UNKNOWN = "?"
_CANDIDATES_SHOWN = 4


def report_review(review: Review, console: Console) -> None:
    """Print the review; nothing under `--json`."""
    outcome, *remarks = map(console.text, _result(review))
    paragraphs = [
        diagram(review.summary.board, None, (), colour=console.colour),
        _moves_table(review, console) if review.verdicts else [],
        [paint(outcome, Style.STRONG, console.colour), *remarks],
        [console.text(line) for line in _costliest(review)],
    ]
    console.write("\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def _moves_table(review: Review, console: Console) -> list[str]:
    titles = (Message("player"), Message("word"), Message("letter"), Message("score"))
    rows, score = [["", *map(console.text, titles), ""]], [0, 0]
    sides = sides_of(review.summary).of_plies
    for number, (verdict, side) in enumerate(zip(review.verdicts, sides, strict=True), start=1):
        ply, running = verdict.ply, ""
        if ply.word and side is not None:
            score[side] += len(ply.word)
            running = f"{score[0]}:{score[1]}"
        remark = _remark(verdict)
        rows.append(
            [
                str(number),
                _UNKNOWN if side is None else console.text(mover(ply)),
                ply.word or _UNKNOWN,
                f"{ply.letter or _UNKNOWN} {place(ply.cell) if ply.cell else ''}",
                running,
                console.text(remark) if remark else "",
            ]
        )
    head, *lines = table(rows, "><<<><")
    return [paint(head, Style.FAINT, console.colour), *lines]


def _remark(verdict: Verdict) -> Message | None:
    ply = verdict.ply
    if ply.word is None and ply.candidates:
        shown = ", ".join(ply.candidates[:_CANDIDATES_SHOWN])
        more = "…" if len(ply.candidates) > _CANDIDATES_SHOWN else ""
        return Message("perhaps {words}", words=shown + more)
    if verdict.loss:
        return Message("{word} was {loss} better", word=better_move(verdict), loss=verdict.loss)
    return Message("the only word that fits") if ply.deduced else None


def _result(review: Review) -> Iterator[Message]:
    summary = review.summary
    yield Message("{score}. {result}.", score=score_line(summary), result=result(summary))
    yield from filter(None, [caveat(summary)])
    if not summary.complete and summary.players == 2:
        yield Message("Pictures that show the app's word lists tell the most.")


def _costliest(review: Review) -> Iterator[Message]:
    if not review.costliest:
        return
    is_own = review.summary.me is not None
    yield Message("Your moves that cost most:") if is_own else Message("The moves that cost most:")
    for number in review.costliest:
        verdict = review.verdicts[number]
        if verdict.made and verdict.better:
            yield Message(
                "  {number}. {player}: {played} lost {loss}. Better: {better}.",
                number=number + 1,
                player=mover(verdict.ply),
                played=_with_reply(verdict.made),
                loss=verdict.loss,
                better=_with_reply(verdict.better),
            )
    yield Message(
        "A loss is how many points of lead a move gives away over the next few moves, "
        "against the better one."
    )
    if not is_own and review.summary.score:
        yield Message("To see only your own mistakes, add --me 1 if you moved first, or --me 2.")


def _with_reply(line: Line) -> Message:
    move = line.move
    where = Message("{letter} in {cell}", letter=move.letter, cell=place(move.cell))
    if line.reply:
        where = Message("{where}; allows {reply}", where=where, reply=line.reply.word)
    return Message("{word} ({where})", word=move.word, where=where)
