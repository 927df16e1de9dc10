import html
import json
import re
import shlex
from pathlib import Path

import pytest
from helpers import GAMES, ROOT, RULE_FILES, VARIED_GAMES
from page import Screen, command_in

import cardkit
from cardkit.formats.page import html_for_page, scoped_style
from cardkit.web.answering import MAX_REQUEST, answer
from cardkit.web.page_words import in_page_words
from cardkit.web.rewriting import with_options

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
    screen = Screen("deal")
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
    screen = Screen("deal", game="bridge")
    screen.press("draw")
    north = cards_in(screen.parts["deal-table"])[:13]
    screen.press("draw", view="north")
    assert cards_in(screen.parts["deal-table"]) == north + ["Hidden"] * 39
    screen.press("shuffle")
    assert cards_in(screen.parts["deal-table"])[:13] != north


def test_another_game_forgets_the_options_of_the_last():
    screen = Screen("deal", game="holdem", seed="monday")
    screen.press("shuffle", set__players=2, until="flop", view="p2")
    assert cards_in(screen.parts["deal-table"]).count("Hidden") == 52 - 2 - 3
    cleared, view = screen.press("choose_game", game="bridge")["notes"]
    assert "Undo brings them back" in cleared and "spectator" in view
    command = "cardkit deal --rules bridge --seed monday --view public"
    assert command_in(screen.parts["deal-command"])[0] == command
    assert screen.error("choose_game", game="freecell")["field"] == "seed"
    screen.press("draw", seed="2026")  # as the field's hint has it


@pytest.mark.parametrize("format", ["text", "json", "jsonl", "csv", "html", "pbn", "dup", "record"])
def test_a_download_is_the_command_lines_file(format, cli):
    content = Screen("deal", game="bridge", seed="7").download("download", format=format, count=3)
    cli("deal", "--seed", 7, "-n", 3, "--format", format, "-o", "file")
    assert content == Path("file").read_bytes()


def test_the_options_are_a_form_with_examples_that_work():
    screen = Screen("deal", game="standard")
    screen.press("shuffle")
    examples = re.findall(
        r'name="set\.(\w+)"[^>]*placeholder="such as ([^"]+)"', screen.parts["deal-options"]
    )
    assert len(examples) > 12
    assert '<option value="counterclockwise">' in screen.parts["deal-options"]
    company = {"sort_piles": {"set.piles": "{kitty: 3}"}, "hands_step": {"set.cards": "2"}}
    company["sort_by"] = {"set.list": "{Owl: {copies: 8, columns: {cost: 1}}}"}
    for name, example in examples:
        Screen(
            "deal",
            game="standard",
            **{f"set.{name}": html.unescape(example)},
            **company.get(name, {}),
        ).press("shuffle")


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
    error = Screen("deal", **fields).error("draw")
    assert (error["field"], error["line"]) == (field, line)


def test_an_edited_rule_file_and_a_pasted_list_come_with_the_command(cli, write):
    screen = Screen("deal", game="deck", list="\ufeff3 Shock\r\n4 Urza's Saga\r\n", seed="1")
    screen.press("shuffle")
    assert sorted(cards_in(screen.parts["deal-table"])) == ["Shock"] * 3 + ["Urza's Saga"] * 4
    screen.press("edit_rules")
    screen.press("shuffle", rules=screen.fields["rules"].replace("cards: 7", "cards: 2"))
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
@pytest.mark.parametrize("job", ["draw", "download"])
def test_no_field_names_a_file(fields, job, write):
    write("private.txt", "52 Confidential")
    write("private.yaml", "title: Confidential")
    write("private.py", f"open({str(Path('ran').resolve())!r}, 'w')")
    result = Screen("deal", **fields(str(Path("private").resolve()))).attempt(job)
    assert result["error"]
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
    screen = Screen("deal", game="/own", rules=json.dumps(rules), seed=MARKUP)
    screen.press("shuffle")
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
    assert (
        'data-job="draw"'
        in Screen("deal", **fields).press("draw", **{"#cautious": 1})["parts"]["deal-table"]
    )


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("", "not JSON"),
        ("[" * 5000, "nested"),
        (" " * (MAX_REQUEST + 1), "4 MiB"),
        ('{"screen": "deal", "job": "draw", "lang": "fr", "fields": {}}', "a request has"),
        ('{"screen": "deal", "job": "exec", "lang": "en", "fields": {}}', "unknown job"),
        ('{"screen": "os", "job": "draw", "lang": "en", "fields": {}}', "unknown screen"),
        ('{"screen": "deal", "job": "draw", "lang": "en", "fields": {"game": 1}}', "not text"),
        (
            '{"screen": "deal", "job": "draw", "lang": "en", "fields": {"seed": "\\ud800"}}',
            "not text",
        ),
    ],
    ids=range(8),
)
def test_a_bad_request_gets_an_error(request_, cause):
    assert cause in json.loads(answer(request_))["error"]["message"]


def test_a_rule_files_seed_beats_the_one_that_was_drawn():
    screen = Screen("deal", game="bridge")
    screen.press("shuffle")
    screen.press("draw", game="/own", rules="seed: mine")
    assert screen.fields["drawn"] == "mine"
    assert screen.press("edit_rules", game="hearts")["new_documents"] == {"rules": "Hearts"}


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("option", ["players=9", "colour=red", "sort=upside-down"])
def test_a_wrong_option_is_always_in_sight(lang, option):
    name, value = option.split("=")
    screen = Screen("deal", lang, game="hearts", **{f"set.{name}": value})
    assert screen.error("draw")["field"] == f"set.{name}"
    assert f'name="set.{name}"' in screen.parts["deal-options"]
    assert screen.parts["deal-table"] == ""


@pytest.mark.parametrize("game", GAMES)
def test_a_game_opens_with_few_options_a_closed_stock_and_chinese_steps(game):
    screen = Screen("deal", "zh", game=game)
    screen.press("draw")
    assert screen.parts["deal-options"].partition("<details")[0].count('name="set.') <= 3
    assert 'class="cards"' not in re.sub(
        r"(?s)<details.*?</details>", "", screen.parts["deal-table"].partition("side spare")[2]
    )
    steps = re.findall(r"<option[^>]*>([^<]*)", screen.parts["deal-sight"].partition("until")[2])
    assert [step for step in steps if step.isascii()] == []


def test_a_picture_has_no_json_and_gives_long_facts_lines_of_their_own():
    facts = {"note": "Words " * 9, "tricks": {"north": {"spades": 7}}}
    picture = html_for_page(cardkit.load("duplicate").deal(seed=1).replace(**facts))
    assert '<span class="long">Note: Words' in picture and "{" not in picture


def test_the_pictures_style_has_flat_selectors_that_reach_nothing_else():
    style = re.sub(r"@media[^{]*{|(?m:^})", "", scoped_style())
    rules = re.findall(r"([^{}]*){[^{}]*}", style)
    assert "".join(re.split(r"[^{}]*{[^{}]*}", style)).strip() == "" and len(rules) > 50
    assert [
        it for it in rules if not re.fullmatch(r"(\s*\.cardkit\b([^,(]|\(.*?\))*,?)+", it)
    ] == []


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("no match. Loosen the condition, or raise --max-tries", "no match. Loosen the condition"),
        ("unsolved: board 3; add --solve", "unsolved: board 3"),
        ("没有找到。请放宽条件，或提高 --max-tries", "没有找到。请放宽条件"),
        ("file.pbn:12: this board has no dealer", "Line 12: this board has no dealer"),
        ("unknown word, '--x'; did you mean it?", "unknown word, '--x'; did you mean it?"),
    ],
)
def test_the_page_names_no_flag_or_file(message, shown):
    assert in_page_words(message) == shown


def test_the_page_knows_no_game():
    names = "|".join(
        ["hold'em", "poker", "hcp", *(set(RULE_FILES) - {"standard", "deck", "responses"})]
    )
    for path in (ROOT / "cardkit" / "web").rglob("*.*"):
        if path.suffix in (".py", ".js", ".css", ".jinja"):
            found = re.findall(rf"(?i)\b(?:{names})\b", path.read_text("utf-8"))
            # These are also the names of suits, cards and pieces.
            assert set(found) <= {"hearts", "spades", "jokers", "dominoes"}, path


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("standard", {"players": "[Ann, 'Bo: 2']", "cards": "3", "piles": "{kitty: 2}"}),
        ("holdem", {"players": "3"}),
        ("bridge", {"suit_order": "[clubs, diamonds, hearts, spades]"}),
        ("duplicate", {"event": "Pairs: heat #2"}),
    ],
)
def test_a_rule_file_to_edit_has_the_options_that_were_set(game, options):
    screen = Screen("deal", game=game, seed="1", **{f"set.{k}": v for k, v in options.items()})
    screen.press("draw")
    before = screen.parts["deal-table"]
    screen.press("edit_rules")
    assert screen.parts["deal-table"] == before
    assert not any(screen.fields[f"set.{name}"] for name in options)


def test_an_option_replaces_its_namesake_however_the_file_spells_it():
    rules = with_options("Options:\n  Hands-Step: a\n", {"hands_step": "b"})
    assert rules == "options:\n  Hands-Step: b\n"
