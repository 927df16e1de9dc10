import csv
import io
import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
from helpers import VARIED_GAMES
from rich.cells import cell_len

import cardkit

HOSTILE = ["=1+1", "<b>&amp;", '"a\\', "甲"]


def written(game, deals, format, **how):
    out = io.BytesIO()
    game.write(deals, out, format=format, **how)
    return out.getvalue().decode()


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.cards, self.tags, self.text = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag} | ({"src", "href"} & dict(attributes).keys())
        self.cards += [value for name, value in attributes if name == "aria-label"]

    def handle_data(self, data):
        self.text.append(data.strip())


@pytest.mark.parametrize("name", VARIED_GAMES)
def test_our_formats_read_back_whole(name):
    game = cardkit.load(name)
    deals = list(game.deals(6, seed=1))
    game.write(game.deals(6, seed=1), "a.json", "a.jsonl", "a.csv")
    assert json.loads(Path("a.json").read_bytes()) == [deal.to_dict() for deal in deals]
    for path in ("a.json", "a.jsonl", "a.csv"):
        assert list(game.read(path)) == deals


@pytest.mark.parametrize("name", [it for it in VARIED_GAMES if it != "stayman"])
def test_a_page_draws_every_card_and_needs_nothing_else(name):
    game = cardkit.load(name)
    page = Page(written(game, game.deals(1, seed=1), "html"))
    assert sorted(page.cards) == sorted(map(game.table.label, game.deck))
    assert not page.tags & {"script", "link", "src", "href"}


def test_no_deals_is_still_a_whole_file():
    game = cardkit.load()
    assert json.loads(written(game, game.deals(0), "json")) == []


@pytest.mark.parametrize("format", ["text", "jsonl", "csv", "html"])
@pytest.mark.parametrize("name", ["stud", "doudizhu", "canasta", "klondike"])
def test_a_view_does_not_depend_on_what_it_hides(name, format):
    game = cardkit.load(name)
    deal = game.deal(seed="hush")
    record, shown = (
        list(deal._record),
        {it.index for cards in deal.face_up.values() for it in cards},
    )
    shown |= {card.index for card in deal.hands["p1"] if name != "klondike"}
    hidden = [at for at in range(len(game.deck)) if record[at] & 0x7FFF not in shown]
    for at, value in zip(hidden, [record[at] for at in reversed(hidden)], strict=True):
        record[at] = value
    other = cardkit.Deal(
        game.table, record, 1, "other", deal.shuffle, dict(deal.facts), deal._public
    )
    text = written(game, [deal], format, view="p1")
    assert text == written(game, [other], format, view="p1") != written(game, [deal], format)
    assert "hush" not in text


def test_a_view_lists_each_card_where_it_lies_and_drops_private_facts():
    deal = cardkit.load("stud").deal(seed=1)
    seen = deal.view("P1")
    assert (seen.hands["p1"], seen.seed) == (deal.hands["p1"], None)
    assert seen.hands["p2"] == (None, None, *deal.hands["p2"][2:6], None)
    assert set(cardkit.load("stayman").deal().view("south").facts) == {
        "event",
        "board",
        "dealer",
        "vulnerable",
    }


def test_users_text_stays_text():
    game = cardkit.load("standard", players=HOSTILE)
    deals = list(game.deals(1, seed="@cmd"))
    header, row = csv.reader(written(game, deals, "csv").splitlines())
    assert (header[3:7], row[1]) == (["'=1+1", *HOSTILE[1:]], "'@cmd")
    assert set(HOSTILE) <= set(Page(written(game, deals, "html")).text)
    assert list(json.loads(written(game, deals, "jsonl"))["hands"]) == HOSTILE


def test_a_terminal_gets_no_commands_from_users_text(cli, write):
    rules = write(
        "a.yaml", 'title: "\\e[2J"\nlang: zh\nnames: {zh: {spades: "\\e]0;"}}\nseed: "\\e[1m"'
    )
    result = cli("deal", "--rules", rules)
    assert result.code == 0
    assert "\x1b" not in result.out + result.err + cli("deal", "--set", "\x1b[2J=1").err


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_ten_players_fit_the_width_and_line_up(cli, monkeypatch, lang):
    monkeypatch.setenv("COLUMNS", "50")
    lines = cli(
        "deal", "--rules", "standard", "--set", "players=10", "--lang", lang
    ).out.splitlines()
    assert max(map(cell_len, lines)) <= 50

    def starts(line):
        return [
            cell_len(line[:at])
            for at in range(len(line))
            if line[at] != " " and line[at - 2 : at].strip() == ""
        ]

    assert len({tuple(starts(line)) for line in lines[2:8]}) == 1
    assert len(starts(lines[2])) >= 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"AS"', '"KS"'), "a.jsonl:1: deal 1: KS is listed too often"),
        (lambda text: text.replace('"AS"', "null"), "hidden"),
        (lambda text: text[:-9], "a.jsonl:2: this is not JSON"),
        (lambda text: "[]", "no deals"),
        (lambda text: '{"a":' * 100_000, "a.jsonl:1: .* more than 100 levels"),
        (lambda text: text + "[" * 100_000, "a.jsonl:3: .* more than 100 levels"),
        (lambda text: text + '{"seed": "%s"}' % ("x" * 2**22), "a.jsonl:3: .* at most 4 MiB"),
        (lambda text: text.replace('"seed"', '"hands"'), "'hands' is given twice"),
        (lambda text: text.replace('"1"', "NaN"), "it has NaN"),
    ],
)
def test_bad_files_of_deals(write, change, message):
    game = cardkit.load()
    write("a.jsonl", change(written(game, game.deals(2, seed=1), "jsonl")))
    with pytest.raises(cardkit.InputError, match=message):
        list(game.read("a.jsonl"))


def test_csv_columns_may_move_and_have_empty_neighbours(write):
    game = cardkit.load("whist")
    deals, out = list(game.deals(2, seed=1)), io.StringIO()
    rows = csv.reader(written(game, deals, "csv").splitlines())
    csv.writer(out).writerows([*reversed(row), ""] for row in rows)
    assert list(game.read(write("a.csv", "\ufeff" + out.getvalue()))) == deals


def test_hidden_cards_lie_under_a_column(cli):
    rows = cli("deal", "--rules", "klondike", "--view", "public").out.splitlines()[3:10]
    assert [row.split()[1:] for row in rows] == [["??"] * (6 - row) for row in range(7)]
