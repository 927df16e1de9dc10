"""Deck lists, as trading-card programs export them and as people type them."""

import json
from collections import Counter
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import cardkit

BURN = {"Lightning Bolt": 4, "Urza's Saga": 2, "Fire // Ice": 3, "Mountain": 51}
PLAIN = "4 Lightning Bolt\n2 Urza's Saga\n3 Fire // Ice\n51 Mountain\n"


def listed(path):
    return Counter(card.code for card in cardkit.load("deck", list=path).deck)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "  \r\n"),
        "4x Lightning Bolt\n2 Urza's Saga (MH2) 259\n3X Fire // Ice (MH2) 290 *F*\n51\tMountain",
        f"Deck\n{PLAIN}\nSideboard\n3 Smash to Smithereens\n",
        f"Commander\n1 Krenko, Mob Boss\n\nDeck\n{PLAIN}",
        f"// My deck\n# for Friday\n{PLAIN}SB: 2 Pyroblast\n",
        f"{PLAIN}\n4 Pyroblast\n3 Smash to Smithereens\n",
        "4 Lightning Bolt\n2 Urza's Saga\n\n3 Fire // Ice\n\n50 Mountain\n1 MOUNTAIN\n",
    ],
)
def test_the_forms_of_a_list(text, write):
    assert listed(write("burn.txt", text)) == BURN


@pytest.mark.parametrize(
    "option",
    [
        "list: burn.txt",
        "list: {Lightning Bolt: 4, Urza's Saga: 2, Fire // Ice: 3, Mountain: 51}",
        "list: [4 Lightning Bolt, 2 Urza's Saga, 3 Fire // Ice, 51 Mountain]",
        "list: |\n" + "".join(f"    {line}\n" for line in PLAIN.splitlines()),
    ],
)
def test_a_list_is_inline_or_beside_its_rule_file(option, write):
    write("decks/burn.txt", PLAIN)
    game = cardkit.load(write("decks/game.yaml", f"options:\n  {option}\n"))
    assert Counter(card.code for card in game.deck) == BURN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("4 Shock\nMountain\n", "burn.txt:2: cannot read 'Mountain'"),
        ("4 Shock\n4093 Mountain\n", "burn.txt:2: the list has more than 4,096 cards"),
        ("4 Shock\n1 Bad\x1b[2Jname\n", "burn.txt:2: .* cannot be a card"),
        (b"4 Shock\n1 J\xf6tun Grunt\n", "burn.txt:2: this is not UTF-8"),
        ("# nothing\n", "burn.txt: the deck list has no cards"),
        ("#" * 2**20 + "\n9 Shock", "burn.txt: a deck list may be at most 1 MiB"),
        ("3 Shock\n", "needs 7 cards, but the deck has 3"),
    ],
    ids=range(7),
)
def test_a_fault_gets_its_line_and_cause(content, message, write):
    with pytest.raises(cardkit.InputError, match=message):
        listed(write("burn.txt", content))


def test_a_doubtful_sideboard_gets_a_warning(write):
    with pytest.warns(cardkit.CardkitWarning, match="burn.txt:4: the 5 cards after the empty"):
        assert listed(write("burn.txt", "4 Shock\n20 Mountain\n\n2 Fog\n3 Opt")).total() == 24


def test_a_deck_builders_question(cli, write):
    where = "count(p1 + top(stock, 3), Mountain) >= 3"
    write("burn.txt", "20 Mountain\n40 Shock\n")
    odds = cli("odds", "--rules", "deck", "--set", "list=burn.txt", "--where", where).out
    ways = sum(comb(20, lands) * comb(40, 10 - lands) for lands in range(3, 11))
    assert odds.startswith(f"Exactly {Fraction(ways, comb(60, 10))}\n")


def test_a_commitment_binds_the_list_and_its_order_and_not_its_path(cli, write):
    rules = ("--rules", "deck", "--set", f"list={write('burn.txt', PLAIN)}")
    assert cli("commit", *rules, "-n", 3, "--public-is", "a die", "cup").code == 0
    secret = ("--secret", "cup.secret", "--public", 4)
    assert cli("deal", *rules, *secret, "-o", "played.csv").code == 0

    write("burn.txt", PLAIN.replace("4 L", "5 L"))
    assert "differs from the commitment" in cli("deal", *rules, *secret).err
    Path("burn.txt").unlink()
    assert cli("verify", "cup.commitment", *secret, "--deals", "played.csv").code == 0

    for name in ("cup.commitment", "cup.secret"):
        write(name, json.dumps(json.loads(Path(name).read_text()), sort_keys=True))
    assert "another order" in cli("deal", *secret).err


@pytest.mark.parametrize("command", ["deal -o", "simulate -n 9 --average 1 --plot"])
def test_no_command_writes_over_the_list(command, cli, write):
    write("burn.svg", PLAIN)
    result = cli(*command.split(), "burn.svg", "--rules", "deck", "--set", "list=burn.svg")
    assert (result.code, "reads that file" in result.err) == (2, True)


@pytest.mark.parametrize("line", ["7张 闪电击", "7张闪电击", "闪电击 x7", "闪电击 × 7"])
def test_other_ways_to_write_a_count(line, write):
    assert list(cardkit.load("deck", list=write("a.txt", line)).deck) == ["闪电击"] * 7
