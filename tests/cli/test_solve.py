"""`balda-vision solve`, and through it the options that every command shares."""

from pathlib import Path

import pytest

from balda_vision import advice
from solver.board import Board
from solver.search.analysis import SearchInterrupted, analyse
from tests.cli.conftest import POSITION, ROWS

LONGEST = ("--depth", 1, "--json")


def test_json_has_the_documented_shape(run):
    record = run("solve", POSITION, "--used", "каска,факс", *LONGEST).record
    best = record.pop("moves")[0]
    assert record == {
        "schema": 1,
        "source": POSITION,
        "board": ROWS,
        "warnings": [],
        "used": ["МАСКА", "КАСКА", "ФАКС"],
    }
    assert best.pop("cell") in ([1, 4], [3, 4])
    assert best.pop("path")[:5] == [[3, 1], [2, 1], [2, 2], [2, 3], [2, 4]]
    assert best == {
        "word": "КАСКАД",
        "letter": "Д",
        "score": 6,
        "tier": "common",
        "maybe_played": False,
    }


def test_look_ahead_adds_margins_and_replies(run):
    record = run("solve", POSITION, "--used", "каска,факс", "--depth", 2, "--json").record
    best = record["moves"][0]
    assert (record["depth"], record["exact"]) == (2, False)
    assert best["margin"] == best["score"] - len(best["reply"])


def test_a_board_comes_as_text_rows_a_file_or_standard_input(run):
    text = "\r\n".join([*ROWS, "used: каска"]).lower()
    Path("игра.txt").write_text(text, encoding="cp1251")
    results = [
        run("solve", *LONGEST, "игра.txt"),
        run("solve", *LONGEST, "-", stdin=text.encode("utf-16")),
        run("solve", *LONGEST, "--used", "каска", *ROWS),
        run("solve", POSITION.replace(".", "-"), "--used", "каска", *LONGEST),
    ]
    for result in results:
        assert (result.record["board"], result.record["used"]) == (ROWS, ["МАСКА", "КАСКА"])


@pytest.mark.parametrize("rows", [["-Ф-", "КОТ", "-А-"], ["---", "КОТ", "А--"], ["---/KOT/--A"]])
def test_rows_that_start_with_a_dash_keep_their_order(run, rows):
    record = run("solve", rows[0], "--top", 1, *rows[1:], *LONGEST).record
    typed = "/".join(rows)
    assert (record["source"], tuple(record["board"])) == (typed, Board.parse(typed).rows)


def test_top_counts_words_and_zero_lists_every_place(run):
    assert len(set(run("solve", POSITION, *LONGEST).words)) == 10
    assert len(run("solve", POSITION, "--top", 1, *LONGEST).words) == 1
    assert len(run("solve", POSITION, "--top", 10**30, *LONGEST).words) > 10
    assert run("solve", POSITION, "--top", 0, *LONGEST).words.count("КАСКАД") == 2


def test_add_and_ban_take_words_or_files_and_a_ban_wins(run):
    Path("mine").write_text("фаскаж 12\nмаскаюю\n", encoding="utf-8")
    words = run(
        "solve",
        POSITION,
        "--add",
        "mine",
        "--add",
        "маскащ,маскаю",
        "--ban",
        "маскащ; каскад",
        *LONGEST,
    ).words
    assert {"МАСКАЮ", "ФАСКАЖ"} <= set(words)
    assert not {"МАСКАЩ", "КАСКАД"} & set(words)


def test_a_dictionary_replaces_the_built_in_one(run):
    Path("words.txt").write_text("балда\nфалда\nкот\n", encoding="utf-8")
    assert run("solve", "балда", "--dictionary", "words.txt", *LONGEST).words == ["ФАЛДА"]


def test_vocabulary_and_diagonals_widen_the_choice(run):
    choices = (["--words", "common"], [], ["--words", "all"], ["--words", "all", "--diagonal"])
    counts = [len(run("solve", POSITION, "--top", 0, *LONGEST, *each).words) for each in choices]
    assert counts == sorted(set(counts))


def test_set_corrects_and_empties_cells(run):
    record = run("solve", POSITION, "--set", "2,2=.", "--set", "1,5=ё", *LONGEST).record
    assert record["board"] == ["....Ё", ".....", *ROWS[2:]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["...../БАЛДА"], "must be a square"),
        (["missing.txt"], "Cannot read missing.txt"),
        (["shot.png"], "Leave out `solve`"),
        (["-"], "no board here"),
        ([POSITION, "--size", 6], "--size says 6"),
        ([POSITION, "--size", 10], "from 3 to 9"),
        ([POSITION, "--set", "6,1=А"], "off the board"),
        ([POSITION, "--set", "0,1=А"], "counted from 1"),
        ([POSITION, "--set", "1,1=АБ"], "ROW,COL=LETTER"),
        ([POSITION, "--set", "1,1="], "ROW,COL=LETTER"),
        ([POSITION, "--used", "word"], "word"),
        ([POSITION, "--ban", "lists/none"], "no such file"),
        ([POSITION, "--top", -1], "negative"),
        ([POSITION, "--depth", 0], "1 or more"),
        ([POSITION, "--think", "nan"], "seconds above 0"),
        ([POSITION, "--words", "some"], "one of: common, standard, all"),
        ([POSITION, "--bogus"], "no option --bogus"),
        ([POSITION, "--diagnal"], "Similar: --diagonal"),
        ([POSITION, "--top", "many"], "--top takes a number"),
        ([POSITION, "--top"], "--top needs a value"),
        ([POSITION, "--diagonal=yes"], "--diagonal takes no value"),
        (["games/first"], "no file games/first"),
        ([], "BOARD is missing"),
    ],
)
def test_a_mistake_exits_2_with_its_cause_in_text_and_json(run, arguments, cause):
    result = run("solve", "--json", *arguments)
    assert result.code == result.record["exit"] == 2
    assert result.record.keys() == {"schema", "source", "error", "exit"}
    assert cause in result.record["error"]
    assert cause in result.err
    assert len(result.err.splitlines()) <= 2


def test_a_bad_word_list_is_not_blamed_on_the_board_s_file(run):
    Path("game.txt").write_text(POSITION, encoding="utf-8")
    Path("list.txt").touch()
    assert run("solve", "game.txt", "--dictionary", "list.txt").err.startswith("list.txt holds no")


def test_a_list_too_long_for_a_file_name_is_still_a_list(run):
    assert "КАСКАД" not in run("solve", POSITION, "--ban", "каскад," * 100, *LONGEST).words


@pytest.mark.parametrize(
    ("board", "says"),
    [("ДОМ/КОТ/ЛЕС", "is full"), ("ЪЪЪ/ЪЪЪ/ЪЪ.", "No move"), (".../.../...", "start word")],
)
def test_no_move_is_no_failure(run, board, says):
    result = run("solve", board)
    assert result.code == 0
    assert says in result.out


def test_rarer_words_are_named_where_no_other_is_left(run):
    board = "ЪЪЪЪ/.ЫЩА/ЪЪЪЪ/ЪЪЪЪ"
    said = run("solve", board).out
    assert "Only rarer words are left, such as ТЫЩА (+4), Т in row 2, column 1." in said
    assert "--words all" in said
    assert "Best move: ТЫЩА" in run("solve", board, "--words", "all").out


def test_a_played_word_that_is_not_on_the_board_gets_a_note(run):
    result = run("solve", POSITION, "--used", "каска,кошка", *LONGEST)
    assert result.code == 0
    assert "not on the board: КОШКА." in result.err


@pytest.mark.parametrize(
    "data", ["...../...../МСКАА/...../.....".encode(), POSITION.lower().encode("koi8_r")]
)
def test_a_board_with_no_start_word_gets_a_warning_that_names_the_causes(run, data):
    (warning,) = run("solve", "-", *LONGEST, stdin=data).record["warnings"]
    assert warning["code"] == "no-start-word"
    assert "typo" in warning["text"]
    assert "encoding" in run("solve", "-", "--depth", 1, stdin=data).out


def test_a_start_word_that_we_lack_is_just_the_start_word_once_other_letters_make_words(run):
    record = run("solve", "...../.Б.../ЛИТВА/..О../.....", *LONGEST).record
    assert (record["warnings"], record["used"]) == ([], ["ЛИТВА"])


@pytest.mark.parametrize(
    ("options", "yo", "word"),
    [
        ([], None, "ЁЛКА"),
        (["--yo"], True, "ЁЛКА"),
        (["--no-yo"], False, "ЕЛКА"),
        (["--used", "ёж"], True, "ЁЛКА"),
        (["--used", "еж"], False, "ЕЛКА"),
    ],
)
def test_the_option_or_the_game_tells_about_yo_even_for_a_user_s_list(run, options, yo, word):
    Path("mine.txt").write_text("ёлка\nёж", encoding="utf-8")
    arguments = ("solve", "ЕЖЪЪ/ЪЪЪЪ/.ЛКА/ЪЪЪЪ", "--dictionary", "mine.txt", *options)
    record = run(*arguments, "--json").record
    assert (record.get("yo"), record["moves"][0]["word"]) == (yo, word)
    assert ("or Е, if your app has no Ё" in run(*arguments).out) == (yo is None)


def test_ctrl_c_in_the_search_still_prints_the_answer_so_far(run, monkeypatch, capsys):
    def interrupted(*arguments, **options):
        raise SearchInterrupted(analyse(*arguments, **options))

    monkeypatch.setattr(advice, "analyse", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run("solve", POSITION, "--depth", 1)
    assert "Best move: КАСКАД" in capsys.readouterr().out
