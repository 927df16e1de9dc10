"""Each program's export is read as the deck that it is."""

import json
import pickle
import warnings

import pytest
from helpers import DATA

import cardkit
from cardkit import DeckList

SMALL = {"Spark": 4, "Meadow": 6}
ANSWERS, VIZIER = {"sideboard": {"Answer": 2}}, {"commander": {"Grand Vizier": 1}}
MICE = {"Sparkmouse": 6, "Big Ball": 4}
#: For each file: its deck, and what is left out.
FILES = {
    "61.txt": ({"Meadow": 61}, {"sideboard": {"Answer": 15}}),
    "80.txt": ({"Meadow": 80}, {"sideboard": {"Answer": 15}}),
    "archidekt.txt": (
        SMALL,
        VIZIER | {"maybeboard": {"Spare Idea": 2}, "sideboard": {"Answer": 3}},
    ),
    "cmdr.txt": (SMALL, VIZIER),
    "cockatrice.cod": (SMALL, ANSWERS),
    "comment.txt": ({"Elf": 30, "Forest": 39, "Opt": 30}, {"commander": {"Atraxa": 1}}),
    "deckstats.txt": (SMALL, VIZIER | ANSWERS),
    "designer.csv": (SMALL, {}),
    "extra.txt": (
        {"Ash Blossom & Joyous Spring": 3, 'Maxx "C"': 3, "Filler": 34},
        {"extra": {"Accesscode Talker": 1, "I:P Masquerena": 2}},
    ),
    "forge.dck": (SMALL, VIZIER | ANSWERS),
    "groups.txt": (SMALL, {}),
    "headings.txt": ({"Elf": 10, "Bear": 10, "Forest": 20}, {}),
    "hearthstone.txt": ({"Spark": 2, "Frost": 2, "Owl": 2, "Giant": 1}, {}),
    "limitless.txt": (MICE, {}),
    "mtgo.dek": (SMALL, ANSWERS),
    "names.txt": (
        {"Agent #1": 4, "Agent #2": 4, "Dragon (red)": 4, "Dragon (blue)": 4, "X Ray": 3},
        {},
    ),
    "onepiece.txt": ({"ZZ01-016": 4, "ZZ02-004": 4}, {"leader": {"ZZ01-001": 1}}),
    "ptcgl.txt": (MICE | {"Basic {L} Energy": 5}, {}),
    "sideboard.txt": ({"Elf": 30, "Forest": 30}, {"sideboard": {"Pyroblast": 10, "Duress": 5}}),
    "spanish.txt": (SMALL, ANSWERS),
    "three-groups.txt": (
        {"Elf": 20, "Bear": 4, "Opt": 12, "Bolt": 4},
        {"sideboard": {"Forest": 10, "Island": 5}},
    ),
    "trailing-set.txt": (SMALL, {}),
    "xmage.dck": (SMALL, ANSWERS),
    "ygo.ydk": (
        {"1001": 3, "1002": 2, "1003": 2, "1004": 1},
        {"extra": {"2001": 1}, "sideboard": {"3001": 1}},
    ),
}
IN_DOUBT = {"headings.txt": "20 Creatures, 20 Lands", "three-groups.txt": "10 Forest, 5 Island"}


def read(text):
    """The list, and its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return DeckList.read(text), " ".join(str(warning.message) for warning in caught)


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_told_by_its_content_however_it_was_saved(name, write):
    text = (DATA / "decks" / name).read_text("utf-8")
    for saved in (text, "\ufeff\n" + text.replace("\n", " \r\n") + "\r\n"):
        cards, warned = read(write("list", saved.encode()))
        assert (cards, cards.left_out) == FILES[name]
        assert IN_DOUBT[name] in warned if name in IN_DOUBT else not warned


@pytest.mark.parametrize(
    ("text", "deck", "doubt"),
    [
        ("套牌\n4 Spark\n6 Meadow\n\n备牌\n2 Answer", SMALL, ""),
        ("About\nName Mine\n\nDeck\n4 Spark\n6 Meadow\n\nRéserve\n2 Answer", SMALL, ""),
        ("NAME:Mine\n4 [ABC:12*] Spark\n6 [ABC:5a] Meadow\nLAYOUT MAIN:(1,1)", SMALL, ""),
        ("4x Spark [Burn]\n6x Meadow [Land,Maybeboard]\n1x Owl [Ideas{noDeck}]", SMALL, ""),
        ("4 Spark (abc)\n3 Meadow (abc)\n3 Meadow (m21)", SMALL, ""),
        ("4 Spark #burn\n6 Meadow # the best", SMALL, ""),
        ("4x Spark (C21:263)\n6x Meadow *JP*", SMALL, ""),
        ("1 Krenko [Commander]\n4 Spark [Burn]\n6 Meadow [Land]", SMALL, ""),
        ("Spells - 4\n4 Spark\nLands: 6\n6 Meadow", SMALL, ""),
        ("Trainer: 2\n3 Big Ball CRZ-GG 59\n1 Big Ball LOR 155", {"Big Ball": 4}, ""),
        ("Name,#\nSpark,4", {"Spark": 1}, "if '#' is the count"),
        (
            "4 Spark [Burn]\n6 Meadow [Land]",
            {"Spark [Burn]": 4, "Meadow [Land]": 6},
            "part of the names",
        ),
        ("4 X Spark\n6 X Meadow", SMALL, ""),
        ("//Sideboard\n2 Answer\n//Spells\n4 Spark\n6 Meadow", SMALL, ""),
        ("60 Meadow\n// Sideboard\n2 Answer\n// against control\n3 Owl", {"Meadow": 60}, ""),
        ("4 Spark\n\n3 Meadow\n\n3 Meadow", SMALL, ""),
        ("24 Lands\n36 Spells", {"Lands": 24, "Spells": 36}, ""),
        ("2 Robot MK 2\n2 Robot MK 3", {"Robot MK 2": 2, "Robot MK 3": 2}, ""),
        ("2x Owl [red]\n2x Owl [blue]", {"Owl [red]": 2, "Owl [blue]": 2}, ""),
        (
            "##Pokémon - 6\n* 6 Sparkmouse PR-SV GG6\n\n##Energy - 3\n* 3 Water Energy 3",
            {"Sparkmouse": 6, "Water Energy": 3},
            "",
        ),
        ("# 2x (1) Spark\n#   1x (3) Owl\n# 1x (4) Giant\nAAEC", {"Spark": 2, "Giant": 1}, ""),
        ("Tradelist Count;COUNT;Card\n0;4;Spark\n9;6;Meadow\n;;", SMALL, ""),
        ("My cards\nBoard,Qty,Name\nmain,4,Spark\nmain,6,Meadow\nside,2,Answer", SMALL, ""),
        ("Name\nSpark\nSpark", {"Spark": 2}, ""),
        ("Name,Qty\nSpark,4\nMeadow,6\nTotal,10", SMALL, "read as the total"),
        ("Name,Cost\nSpark,1\nSpark,2", {"Spark": 2}, "listed again with another cost"),
        ("2 Owl (RED)\n2 Owl (BLUE)", {"Owl": 4}, "read as a printing of 'Owl'"),
        ("4 Spark\n//Tokens\n6 Meadow", SMALL, "read as a group of the deck"),
        (
            "40 Meadow\n5 Owl\n\n15 Spark",
            {"Meadow": 40, "Owl": 5, "Spark": 15},
            "read as part of the deck",
        ),
        (
            "Pokémon: 1\n4 Sparkmouse ABC 12\nTotal Cards: 60",
            {"Sparkmouse": 4},
            "says that it has 60",
        ),
        ("4 Spark, 6 Meadow\n", {"Spark, 6 Meadow": 4}, "read as one name"),
    ],
)
def test_other_forms_and_doubts(text, deck, doubt):
    cards, warned = read(text)
    assert cards == deck
    assert doubt in warned if doubt else not warned


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '<?xml version="1.0"?>\n<!DOCTYPE Deck [<!ENTITY a "b">]><Deck/>',
            "list:2: XML with a DTD",
        ),
        ('<Deck>\n<Cards Quantity="1" Name="&a;"/></Deck>', "list:2: this XML is damaged"),
        ('<Deck>\n<Cards Name="Spark"/></Deck>', "list:2: this card needs a name and a quantity"),
        ("<html></html>", "list:1: this XML is not a deck"),
        ("Name,Qty\nSpark,4\nMeadow,many", "list:3: 'many' is not a number of copies"),
        ("Qty,Name\n1,Krenko, Mob Boss", "list:2: this row has more cells"),
        ("#main\n1001\nSpark", "list:3: cannot read 'Spark'"),
        ("[Main]\nSpark|ABC", "list:2: cannot read"),
        ("4 Spark\nMeadow: 20", "list:2: cannot read"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_its_number(text, message, write):
    with pytest.raises(cardkit.InputError, match=message):
        DeckList.read(write("list", text))


def test_every_command_says_what_was_read(cli):
    path = DATA / "decks" / "xmage.dck"
    shown = cli("deck", "show", path, "--format", "json")
    assert shown.json == {"cards": SMALL, "left_out": ANSWERS}
    for result in (
        shown,
        cli("deal", "--rules", "deck", "--set", f"list={path}"),
        cli("deck", "odds", path, "--want", "spark"),
    ):
        assert "10 cards; 2 left out as the sideboard" in result.err


def test_a_users_tag_replaces_a_category():
    game = cardkit.load("deck", list="// Lands\n6 Meadow\n4 Hill", tags={"lands": "Hill"})
    assert game.deck.select("Lands") == {"Hill"}


def test_a_secret_that_has_only_counts_fits_a_list_that_now_has_categories():
    secret = cardkit.Secret(cardkit.load("deck", list=SMALL), seed_count=1).to_dict()
    game = cardkit.load("deck", list="// Spells\n4 Spark\n6 Meadow")
    _, deals = cardkit.committed_deals(secret, ["a"], game=game)
    assert len(list(deals)) == 1


def test_tags_and_columns_last_through_a_secret_and_a_pickle():
    game = cardkit.load("deck", list="Name,Qty,Type,Cost\nSpark,4,spell,1.5\nMeadow,6,land,")
    stored = json.loads(json.dumps(cardkit.Secret(game).to_dict()))
    for deck in (
        pickle.loads(pickle.dumps(game)).deck,
        cardkit.Secret.from_dict(stored).deal(["a"]).table.deck,
    ):
        assert (deck[0].tags, deck[0].columns) == (("spell",), {"type": "spell", "cost": 1.5})
