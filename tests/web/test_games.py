"""The route that takes a stored game and events. The rules themselves are tested in tests/game."""

import json
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.web.serving import AFTER_KASKA, OPENING, screenshot
from tests.web.test_api import ANY_JSON

KASKA = {"word": "КАСКА", "letter": "К", "cell": [3, 1]}
EVENTS = [
    {"type": "seen", "board": AFTER_KASKA, "used": ["КАСКА"], "lists": [["КАСКА"]], "live": True},
    {"type": "started", "text": "кот"},
    {"type": "played", **KASKA},
    {"type": "entered", "cell": [3, 1], "letter": "к"},
    {"type": "corrected", "cell": [2, 0], "letter": "Л"},
    {"type": "named", "word": "КАСКА", "cell": [3, 1]},
    {"type": "marked", "word": "САК"},
    {"type": "unnamed", "word": "КАСКА"},
    {"type": "credited", "cell": [3, 1], "mine": False},
    {"type": "turn", "mine": False},
    {"type": "passed"},
]


def tell(site, game, *events, **more):
    return site.ask("POST", "/api/game", json.dumps({"game": game, "events": events, **more}))


def seen(board, *used, **more):
    return {"type": "seen", "board": board.split("/"), "used": used, **more}


@pytest.fixture(scope="module")
def opening(site):
    return tell(site, None, {"type": "started", "text": "маска"}).json["game"]


def test_a_game_goes_on_from_what_was_stored(site, opening):
    answer = tell(site, opening, {"type": "played", **KASKA}).json
    assert "/".join(answer["position"]["board"]) == AFTER_KASKA
    assert (answer["account"]["my_score"], answer["account"]["my_turn"]) == ([5, 0], False)
    assert answer["advice"]["bolder"] == []
    assert tell(site, answer["game"]).json == answer | {"change": "same"}
    assert site.advise(**answer["position"]).json["moves"] == answer["advice"]["moves"]


def test_a_watched_screen_is_solved_only_when_it_brings_news(site):
    game = tell(site, None, seen(OPENING, live=True), {"type": "turn", "mine": True}).json["game"]
    assert tell(site, game, seen(OPENING, live=True), showing=KASKA).json == {"change": "same"}
    entering = tell(site, game, seen(AFTER_KASKA, live=True), showing=KASKA).json
    assert (entering["change"], entering["position"]["board"]) == ("entering", OPENING.split("/"))
    listed = tell(site, entering["game"], seen(AFTER_KASKA, "КАСКА", live=True)).json
    assert [ply["word"] for ply in listed["account"]["played"]] == ["КАСКА"]
    assert listed["account"]["score"] == [5, 0]


def test_what_the_reader_gives_can_be_passed_on_as_it_is(site):
    reading = site.ask("POST", "/api/read", screenshot(AFTER_KASKA, ("КАСКА",))).json
    account = tell(site, None, {"type": "seen", **reading, "shown_score": [5, 0]}).json["account"]
    assert (account["score"], account["shown_score"]) == ([5, 0], [5, 0])


def test_the_engine_replies_and_a_move_can_be_tried_out(site, opening):
    answer = tell(site, opening, {"type": "played", **KASKA}, {"type": "replied", "level": 4}).json
    assert [ply["player"] for ply in answer["account"]["played"]] == [0, 1]
    assert tell(site, opening, {"type": "replied", "level": 5}).status == 400
    mak = KASKA | {"word": "МАК"}
    asked = {"game": answer["game"], "place": 0, "move": mak, "against": KASKA}
    tried = site.ask("POST", "/api/try", json.dumps(asked)).json
    assert (tried["line"]["move"]["score"], tried["loss"]) == (3, 2)


def test_a_forbidden_move_is_refused_with_its_cell(site, opening):
    reply = tell(site, opening, {"type": "entered", "cell": [0, 0], "letter": "К"})
    assert (reply.status, reply.json["cell"]) == (400, [0, 0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("да", "3 to 9 letters"),
        ("электростанция", "3 to 9 letters"),
        ("бал1а", "“1” is not a Russian letter"),
        ("балда кот", "one start word"),
    ],
)
def test_a_bad_start_word_is_told_its_fault(site, text, cause):
    error = tell(site, None, {"type": "started", "text": text}).json["error"]
    assert cause in error
    assert "Line" not in error


def test_yo_is_a_letter_only_while_the_setting_is_on(site):
    answer = tell(site, None, {"type": "started", "text": "тёрка"}, yo=True).json
    assert answer["position"]["board"][2] == "ТЁРКА"
    folded = tell(site, answer["game"], yo=False).json
    assert folded["position"]["board"][2] == "ТЕРКА"
    assert unquote(answer["links"]["ТЁРКА"]) == "https://ru.wiktionary.org/wiki/тёрка"


@settings(max_examples=80)
@given(data=st.data(), event=st.sampled_from(EVENTS), value=ANY_JSON)
def test_no_value_in_a_game_or_an_event_breaks_the_server(site, opening, data, event, value):
    game = dict(opening)
    request = {"game": game, "events": [dict(event)], "version": 2, "showing": dict(KASKA)}
    part = data.draw(st.sampled_from([request, game, request["events"][0], request["showing"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    assert site.ask("POST", "/api/game", json.dumps(request)).status in (200, 400, 413)
