"""What many tests need."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import cardkit
from cardkit.plugging.rule_files import bundled_rule_files

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
#: Other people's data, which is not distributed with cardkit.
PUBLIC = Path(os.environ.get("CARDKIT_PUBLIC_DATA", ROOT.parent / "shared" / "public"))
ODDS = json.loads((DATA / "odds.json").read_text())
RULE_FILES = sorted(bundled_rule_files())
LESSONS = [
    it for it in RULE_FILES if "\nkinds:" in Path(bundled_rule_files()[it]).read_text("utf-8")
]
SOLVED_LESSONS = [
    it for it in LESSONS if "tricks_after" in Path(bundled_rule_files()[it]).read_text("utf-8")
]
#: Lessons differ only in their conditions, and deal slowly, so one stands for them all.
GAMES = [it for it in RULE_FILES if it not in LESSONS or it == "stayman"]
#: A test of the engine runs on these, which differ in kind. A test of what each rule file itself
#: says, such as its pinned deals or its cards' names, runs on all of GAMES.
VARIED_GAMES = [
    "bridge",  # four equal hands and no piles, dealt by one call into C
    "briscola",  # a turned card sets trump, and so the order of a hand
    "canasta",  # two packs with jokers, and a plugin that moves cards after the deal
    "hanabi",  # each player sees every hand but their own
    "holdem",  # streets, burnt cards and a face-up board
    "klondike",  # a patience, whose columns are partly face up
    "riichi",  # tiles in four copies, unequal hands and several piles
    "stayman",  # a lesson, with conditions, facts and hands that are passed round
    "tarot",  # a redeal, and suits of unequal length
]
DEALER = shutil.which("dealer", path=os.environ["PATH"] + os.pathsep + "/usr/games")
COMMAND = [sys.executable, "-P", "-m", "cardkit"]


def process(*arguments, stdin=b"", **settings):
    """The command line in a process of its own, with bytes for output."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, timeout=300, **settings)


def codes(cards):
    return " ".join(map(str, cards))


def indices(deal):
    return [
        [card.index for card in cards] for cards in (*deal.hands.values(), *deal.piles.values())
    ]


def in_order(size, **options):
    """An unshuffled deal of cards that are called C0, C1 and so on from the top."""
    ranks = [f"C{number}" for number in reversed(range(size))]
    return cardkit.load("standard", ranks=ranks, suits=[], sort="dealt", **options).deal(
        shuffle="none"
    )


def numbered(size, **options):
    """A game whose deck is `size` different cards, dealt and never sorted."""
    ranks = [f"C{number}" for number in range(size)]
    return cardkit.load("standard", ranks=ranks, suits=[], **{"sort": "dealt"} | options)


def fit(counts, weights):
    """The p-value of a chi-square test of counts against exact weights. Rare cells are pooled."""
    from scipy.stats import chisquare

    assert set(counts) <= {cell for cell, weight in weights.items() if weight}
    scale = sum(counts.values()) / sum(weights.values())
    cells = sorted((float(weight * scale), counts.get(cell, 0)) for cell, weight in weights.items())
    while cells[0][0] < 5:
        cells = sorted([(cells[0][0] + cells[1][0], cells[0][1] + cells[1][1]), *cells[2:]])
    expected, seen = zip(*cells, strict=True)
    return chisquare(seen, expected).pvalue
