"""Run by the first release: deals, saves and commits each of its games, into the current folder."""

import shutil
import sys
import warnings
from contextlib import chdir, suppress
from pathlib import Path

import cardkit

FORMATS = ("json", "jsonl", "csv", "pbn", "lin", "dup", "bri", "dge")


def write_each_format(game, deals, stem):
    for format in FORMATS:
        with suppress(cardkit.InputError):  # only bridge has some of them
            game.write(deals, f"{stem}.{format}")


def store(rules):
    shutil.copy(rules, "rules.yaml")
    game = cardkit.load(rules.stem)
    write_each_format(game, game.deals(4, seed=7), "dealt")
    with suppress(cardkit.InputError):  # FreeCell's numbered deals cannot be secret
        cardkit.commit(game, 4, "cup", public_is="the index")
        write_each_format(*cardkit.committed_deals("cup.secret", "1"), "played")


assert not hasattr(cardkit, "Play"), "this is not the first release"
warnings.simplefilter("ignore")
for path in sorted(Path(sys.argv[1]).glob("*.yaml")):
    Path(path.stem).mkdir()
    with chdir(path.stem):
        store(path)
