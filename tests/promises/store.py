"""Stores all that a release can, in the current folder. The release itself runs this.

python store.py VERSION RULES_FOLDER
"""

import json
import shutil
import sys
import warnings
from contextlib import chdir, suppress
from pathlib import Path

import cardkit

FORMATS = ("json", "jsonl", "csv", "pbn", "lin", "dup", "bri", "dge", "dlm")
#: Lists that release 1.1 read rightly, in each of the forms that it knew.
DECK_LISTS = {
    "plain": "4 Owl\n4x Elk\n2 × Urza's Saga\n20 Meadow\n",
    "count-last": "Owl x4\nElk × 6\nMeadow *9\n",
    "windows": "\ufeff4 Owl\r\n 3  Elk \r\n9 Meadow\r\n",
    "arena": "About\nName Owls\n\nDeck\n4 Owl (MH2) 259\n9 Elk (M10) 7 *F*\n\nSideboard\n2 Hill\n",
    "commander": "// Commander\n1 [M10] Niv-Mizzet, Parun\n\nMain deck (12):\n3 Owl\n9 Hill\n",
    "marked": "# Owls\n4 Owl\nSB: 2 Hill\n9 Meadow\n3 Owl\n",
    "unmarked-sideboard": "24 Owl\n36 Meadow\n\n15 Hill\n",
    "chinese": "3×青眼白龙\n3张黑魔导\n4 栗子球\n",
}


def write_each_format(game, deals, stem):
    for format in FORMATS:
        with suppress(cardkit.InputError):  # only bridge has some of them
            game.write(deals, f"{stem}.{format}")


def store_deals(game):
    write_each_format(game, game.deals(4, seed=7), "dealt")
    with suppress(cardkit.InputError):  # FreeCell's numbered deals cannot be secret
        cardkit.commit(game, 4, "cup", public_is="the index")
        write_each_format(*cardkit.committed_deals("cup.secret", "1"), "played")


def store_play(game):
    """Save a play of random moves, with how its cards lie before and after one more shuffle."""
    from playing import lying, play_at_random  # the release's own

    play = play_at_random(game.deal(seed=7).play(), 30)
    Path("play.json").write_text(json.dumps(play.to_dict()))
    before = lying(play)
    play.shuffle(*game.table.seats, into="discard")
    Path("lying.json").write_text(json.dumps([before, lying(play)]))


def in_new_folder(*parts):
    Path(*parts).mkdir(parents=True)
    return chdir(Path(*parts))


version, rules = sys.argv[1:]
assert cardkit.__version__ == version and "site-packages" in cardkit.__file__
warnings.simplefilter("ignore")
for path in sorted(Path(rules).glob("*.yaml")):
    with in_new_folder("games", path.stem):
        shutil.copy(path, "rules.yaml")
        store_deals(game := cardkit.load(path.stem))
        if version != "1.0.0":
            store_play(game)
for name, text in DECK_LISTS.items() if version != "1.0.0" else ():
    with in_new_folder("lists", name):
        Path("list.txt").write_bytes(text.encode())
        store_deals(cardkit.load("deck", list="list.txt"))
