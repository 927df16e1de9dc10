"""The gettext catalogues. Run this file to compile them after a `.po` file has changed."""

from pathlib import Path

import polib

ROOT = Path(__file__).parents[2]
CATALOGUES = sorted(path for top in ("cardkit", "plugins") for path in (ROOT / top).rglob("*.po"))


def entries(path):
    return {entry.msgid: entry.msgstr for entry in polib.pofile(path)}


if __name__ == "__main__":
    for path in CATALOGUES:
        polib.pofile(path).save_as_mofile(path.with_suffix(".mo"))
