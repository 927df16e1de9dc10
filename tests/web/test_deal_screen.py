import html
import json
import re
import shlex
from pathlib import Path

import pytest
from helpers import VARIED_GAMES
from page import Screen, command_in

import cardkit
from cardkit.web.answering import MAX_REQUEST, answer

MARKUP = "<img src=x onerror=alert(1)>"


def cards_in(page):
    return [html.unescape(it) for it in re.findall(r'role="img" aria-label="([^"]*)"', page)]


def run_shown(cli, write, part, *more):
    command, files = command_in(part)
    for name, content in files.items():
        write(name, content)
    result = cli(*shlex.split(command)[1:], *more)
    assert result.code == 0, result.err
    return result


@pytest.mark.parametrize("game", VARIED_GAMES)
def test_the_command_that_is_shown_deals_the_cards_on_the_table(game, cli, write):
    screen = Screen()
    screen.press("choose_game", game=game)
    screen.press("next_deal")
    again = run_shown(cli, write, screen.parts["deal-command"], "--format", "json").json
    table = cardkit.load(game).table
    dealt = [it for part in ("hands", "piles") for cards in again[0][part].values() for it in cards]
    labels = [table.label(table.deck.card(it)) for it in dealt]
    assert again[0]["number"] == 2
    assert sorted(cards_in(screen.parts["deal-table"])) == sorted(labels)
    first = len(again[0]["hands"][table.seats[0]])
    assert cards_in(screen.parts["deal-table"])[:first] == labels[:first]


def test_a_view_keeps_the_deal_and_holds_no_other_hand():
    screen = Screen(game="bridge")
    screen.press("open_deal")
    north = cards_in(screen.parts["deal-table"])[:13]
    screen.press("show_deal", view="north")
    assert cards_in(screen.parts["deal-table"]) == north + ["Hidden"] * 39
    screen.press("deal")
    assert cards_in(screen.parts["deal-table"])[:13] != north


def test_another_game_forgets_the_options_of_the_last():
    screen = Screen(game="holdem", seed="monday")
    screen.press("deal", set__players=2, until="flop", view="p2")
    assert cards_in(screen.parts["deal-table"]).count("Hidden") == 52 - 2 - 3
    screen.press("choose_game", game="bridge")
    assert (
        command_in(screen.parts["deal-command"])[0] == "cardkit deal --rules bridge --seed monday"
    )
    screen.press("choose_game", game="freecell")
    assert screen.fields["drawn"].isdigit()


@pytest.mark.parametrize("format", ["text", "json", "jsonl", "csv", "html", "pbn", "dup", "record"])
def test_a_download_is_the_command_lines_file(format, cli):
    content = Screen(game="bridge", seed="7").download("download_deals", format=format, count=3)
    cli("deal", "--seed", 7, "-n", 3, "--format", format, "-o", "file")
    assert content == Path("file").read_bytes()


def test_the_options_are_a_form_with_examples_that_work():
    screen = Screen(game="standard")
    screen.press("deal")
    examples = re.findall(
        r'name="set\.(\w+)"[^>]*placeholder="such as ([^"]+)"', screen.parts["deal-options"]
    )
    assert len(examples) > 12
    assert '<option value="counterclockwise">' in screen.parts["deal-options"]
    company = {"sort_piles": {"set.piles": "{kitty: 3}"}, "hands_step": {"set.cards": "2"}}
    company["sort_by"] = {"set.list": "{Owl: {copies: 8, columns: {cost: 1}}}"}
    for name, example in examples:
        Screen(
            game="standard", **{f"set.{name}": html.unescape(example)}, **company.get(name, {})
        ).press("deal")


@pytest.mark.parametrize(
    ("fields", "field", "line"),
    [
        ({"game": "/own", "rules": "\nplugin: standard\noptions:\n  cards: many"}, "rules", 4),
        ({"game": "/own", "rules": "options: [\n"}, "rules", 1),
        ({"game": "deck", "list": "\n4 Shock\nMountain"}, "list", 3),
        ({"game": "standard", "set.packs": "0"}, "set.packs", 0),
        ({"game": "bridge", "where": "hcp(nort) > 1"}, "where", 1),
        ({"game": "bridge", "number": "x"}, "number", 0),
    ],
)
def test_an_error_names_its_field_and_line(fields, field, line):
    error = Screen(**fields).error("show_deal")
    assert (error["field"], error["line"]) == (field, line)


def test_an_edited_rule_file_and_a_pasted_list_come_with_the_command(cli, write):
    screen = Screen(game="deck", list="\ufeff3 Shock\r\n4 Urza's Saga\r\n", seed="1")
    screen.press("deal")
    assert sorted(cards_in(screen.parts["deal-table"])) == ["Shock"] * 3 + ["Urza's Saga"] * 4
    screen.press("edit_rules")
    screen.press("deal", rules="options: {players: 1, cards: 2, list: list.txt}")
    (deal,) = run_shown(cli, write, screen.parts["deal-command"], "--format", "json").json
    assert deal["hands"]["p1"] == cards_in(screen.parts["deal-table"])[:2]


@pytest.mark.parametrize(
    "fields",
    [
        lambda path: {"game": path + ".yaml"},
        lambda path: {"game": "standard", "set.list": path + ".txt"},
        lambda path: {"game": "standard", "set.decks": f"{{a: {{list: '{path}.txt'}}}}"},
        lambda path: {"game": "/own", "rules": f"options: {{list: '{path}.txt'}}"},
        lambda path: {"game": "/own", "rules": f"plugin: '{path}.py'"},
        lambda path: {"game": "bridge", "where": f"--load={path}.py"},
        lambda path: {"game": "bridge", "set.--load": f"{path}.py"},
    ],
)
@pytest.mark.parametrize("job", ["deal", "download_deals"])
def test_no_field_names_a_file(fields, job, write):
    write("private.txt", "52 Confidential")
    write("private.yaml", "title: Confidential")
    write("private.py", f"open({str(Path('ran').resolve())!r}, 'w')")
    result = Screen(**fields(str(Path("private").resolve()))).attempt(job)
    assert "error" in result
    assert "Confidential" not in json.dumps(result)
    assert not Path("ran").exists()


def test_users_text_never_becomes_markup():
    rules = {"title": MARKUP, "description": MARKUP, "options": {"players": [MARKUP, "b"]}}
    rules["options"] |= {
        "list": {MARKUP: 4},
        "cards": 1,
        "hands_step": MARKUP,
        "rest": MARKUP + "s",
    }
    screen = Screen(game="/own", rules=json.dumps(rules), seed=MARKUP)
    screen.press("deal")
    assert sum("&lt;img" in it for it in screen.parts.values()) == 5
    assert not any("<img" in it for it in screen.parts.values())


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "bridge", "where": "hcp(north) > 36 and rnd(99) == 1"},
        {"game": "/own", "rules": "redeal: 1"},
        {"game": "duplicate", "set.solve": "true"},
        {"game": "slam-bidding"},
    ],
)
def test_opening_a_set_up_that_may_be_slow_deals_nothing(fields):
    assert 'data-job="show_deal"' in Screen(**fields).press("open_deal")["parts"]["deal-table"]


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("", "not JSON"),
        ("[" * 5000, "nested"),
        (" " * (MAX_REQUEST + 1), "4 MiB"),
        ('{"job": "deal", "lang": "fr", "fields": {}}', "a request has"),
        ('{"job": "exec", "lang": "en", "fields": {}}', "unknown job"),
        ('{"job": "deal", "lang": "en", "fields": {"game": 1}}', "not text"),
        ('{"job": "deal", "lang": "en", "fields": {"seed": "\\ud800"}}', "not text"),
    ],
    ids=range(7),
)
def test_a_bad_request_gets_an_error(request_, cause):
    assert cause in json.loads(answer(request_))["error"]["text"]


def test_a_rule_files_seed_beats_the_one_that_was_drawn():
    screen = Screen(game="bridge")
    screen.press("deal")
    screen.press("show_deal", game="/own", rules="seed: mine")
    assert screen.fields["drawn"] == "mine"
    assert "Undo" in screen.press("edit_rules", game="hearts")["notes"][0]
