import json

import jsonschema
import pytest
import yaml
from helpers import GAMES

import cardkit
from cardkit.plugging.rule_files import bundled_rule_files

CLEAN = (
    "plugin: [standard, jokers]\noptions:\n  players: 5\n "
    " cards: 10\n  rotate: false\nshuffle: fisher-yates\n"
)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-16"),
        CLEAN.upper(),
        CLEAN.replace("5", '"5"').replace("10", "010").replace("false", "No"),
        CLEAN.replace("\n", "  \n\n").replace(": ", " :  "),
        CLEAN.replace("[standard, jokers]", "standard, cardkit:jokers"),
        CLEAN.replace("  cards: 10", "  <<: &more {standard.cards: 10}\n  piles: {}"),
        CLEAN.replace("5", "&five 5") + "title: *five\n",
        f"---\n{CLEAN}...\n",
    ],
)
def test_files_as_people_save_them(write, content):
    expected = cardkit.load(write("clean.yaml", CLEAN)).deal(seed=1)
    assert cardkit.load(write("game.yaml", content)).deal(seed=1) == expected
    assert [len(hand) for hand in expected.hands.values()] == [10] * 5


BOMB = "a: &a [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join(['*' + old] * 10)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("content", "place", "message"),
    [
        ("", "1:1", "empty"),
        ("# nothing\n", "1:1", "empty"),
        ("plugin: [standard, jokrs]", "1:20", "did you mean 'jokers'"),
        ("plugin: standard\noptoins: {}", "2:1", "did you mean 'options'"),
        ("options:\n  playrs: 5", "2:3", "did you mean 'players'"),
        ("options:\n  seed: 5", "2:3", "top of a rule file"),
        ("options:\n  players: five", "2:12", "must be a whole number or a list, not 'five'"),
        ("options:\n  cards: 3:4:3", "2:10", "whole number or all or even"),
        ("options:\n  rotate: maybe", "2:11", "true or false"),
        ("options:\n  sort: suits", "2:9", "did you mean 'suit'"),
        ("options:\n  players: 0", "2:12", "at least 1"),
        ("options:\n  players: [a, A]", "2:12", "two seats"),
        ('options:\n  players: ["a\\e[31m", b]', "2:12", "printable"),
        ("options:\n  cards: 1\n  Cards: 2", "3:3", "duplicate key 'Cards', first set on line 2"),
        ("options:\n  remove: [ASS]", "2:11", "did you mean 'AS'"),
        ("options:\n  remove: [AS, AS]", "2:11", "more often"),
        ("options:\n  suits: [coins, cups]", "2:10", "own letter"),
        ("options:\n  trump: harts", "2:10", "did you mean 'hearts'"),
        ("options:\n  players: 5\n  cards: 12", "3:10", "needs 60 cards, but the deck has 52"),
        ("options:\n  cards: 999999999999", "2:10", "needs 3999999999996 cards"),
        ("options:\n  steps: [{cards: [1, 2]}]", "2:10", "2 counts"),
        ("options:\n  steps: [{card: 1}]", "2:12", "did you mean 'cards'"),
        ("plugin：standard\noptions:\n  cards: 1", "1:7", "full-width '：'"),
        ("options:\n  players：5", "2:3", "full-width '：'"),
        ("options:\n  players: [甲，乙]", "2:13", "full-width '，'"),
        ("options:\n\tcards: 1", "2:1", "not tabs"),
        ("give: {p1: ZZ}", "1:7", "unknown card"),
        ("shuffle: nope", "1:10", "unknown shuffle"),
        ("format: nope", "1:9", "unknown format"),
        ("where: count(p9) > 1", "1:8", "column 7"),
        ("players: 3", "1:1", "under `options:`"),
        ("plugin: hearts", "1:9", "a game and not a plugin"),
        ("plugin: duplicate", "", "[bridge, duplicate]"),
        ("plugin: bridge duplicate\noptions: {date: 2026-13-45}", "2:17", "year-month-day"),
        ("options:\n  steps: [{to: p5}]", "2:10", "unknown seat 'p5'"),
        ("options:\n  columns: 3\n  players: 5", "3:12", "one player"),
        ("- a", "1:1", "key: value"),
        ("seed: !!python/object/apply:os.getcwd []", "1:7", "data"),
        ("a: &a [*a]", "1:8", "anchor"),
        ("options:\n  packs: 79", "2:10", "limit of 4,096"),
        ("options:\n  players: 257", "2:12", "at most 256"),
        ("options:\n  packs: 9\n  players: 256", "3:12", "257 seats and piles"),
        ("a: " + "[" * 100_000, "1:", "32 levels"),
        (BOMB, "5:", "100,000"),
        ("#" * 2**20 + "\n", "", "1 MiB"),
        ("title: 斗地主".encode("gbk"), "", "save it as UTF-8"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_bad_input_names_the_place_and_the_cause(cli, write, content, place, message):
    result = cli("deal", "--rules", write("game.yaml", content), "--seed", 1)
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith(f"cardkit: game.yaml:{place}")
    assert message in result.err


def test_flags_beat_the_file_and_a_file_beats_a_bundled_name(cli, write):
    write("bridge.yaml", CLEAN + "seed: 1\nformat: csv")
    flags = ("--set", "Players=Ann Lee,Bo", "--seed", 2, "--shuffle", "cut", "--format", "jsonl")
    deal = cli("deal", "--rules", "bridge.yaml", *flags).json
    assert (list(deal["hands"]), deal["seed"], deal["shuffle"]) == (["Ann Lee", "Bo"], "2", "cut")
    assert "did you mean 'bridge'" in cli("deal", "--rules", "brige").err
    assert "did you mean '--seed'" in cli("deal", "--sed", "1").err


def test_opening_a_rule_file_runs_no_code_beside_it(cli, write):
    write("mine.py", "raise SystemExit('ran')")
    assert "unknown plugin 'mine'" in cli("deal", "--rules", write("game.yaml", "plugin: mine")).err


@pytest.mark.parametrize("name", GAMES)
def test_a_printed_rule_file_can_be_copied(cli, write, name):
    printed = cli("rules", name).out
    assert "# The plugins' options" in printed
    assert cardkit.load(write("copy.yaml", printed)).deal(seed=1) == cardkit.load(name).deal(seed=1)


def test_the_schema_accepts_every_bundled_file_and_catches_mistakes(cli):
    schema = json.loads(cli("rules", "--schema").out)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in bundled_rule_files().values():
        with open(path, "rb") as file:
            validator.validate(json.loads(json.dumps(yaml.safe_load(file))))
    for wrong in (
        "plugin: nope",
        "optoins: {}",
        "options: {players: five}",
        "options: {sort: up}",
        "options: {x: 1}",
    ):
        assert not validator.is_valid(yaml.safe_load(wrong)), wrong


def test_a_rule_file_may_have_a_language_of_its_own(cli, write):
    rules = "lang: FR\nnames: {fr: {player: Joueur, QS: Cochon}}"
    shown = cli(
        "deal", "--rules", write("a.yaml", rules), "--give", "p2=cochon", "--view", "joueur 2"
    )
    assert ("Joueur 1" in shown.out, "Cochon" in shown.out) == (True, True)
    assert "a.yaml:1:7: unknown language" in cli("deal", "--rules", write("a.yaml", "lang: de")).err
