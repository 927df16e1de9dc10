"""An auction or a play as a fact holds it: words, each with any marks and notes after it.

1NT Pass 2C! "Stayman" $1 Pass
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardkit import InputError, translate

#: The note on a call that was alerted and not explained.
ALERT = "Alert"
_TOKEN = re.compile(
    r"""(?sx) ("(?:\\.|[^"\\])*+")      # a note
    | ([!?]+ | \$\d+ | \^[ISRL])        # a mark
    | ((?<=[\w♠♥♦♣\ufe0f)]) \*+)        # an alert, which is a star that touches its word
    | ([^\s"!?$^*]+ | \S)               # a word
    """
)
#: The longest auction has 319 calls.
_MOST_WORDS = 400


class Item(NamedTuple):
    """A call or a card."""

    word: str
    #: Such as ! for a good call and $2 for a poor one.
    marks: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def marked(self) -> str:
        """The word with its marks after it."""
        return self.word + "".join(mark if mark[0] in "!?" else f" {mark}" for mark in self.marks)


def read_items(text: str, spell: Callable[[str], Iterable[str]]) -> list[Item]:
    """Split text into words with their marks and notes.

    `spell` checks a word, and gives the usual spelling of each thing that it stands for.
    """
    rows: list[tuple[str, list[str], list[str]]] = []
    starred = set[int]()
    for note, mark, star, word in map(re.Match.groups, _TOKEN.finditer(text)):
        if word:
            rows += ((spelling, [], []) for spelling in spell(word))
        elif not rows:
            raise InputError(translate("{} has nothing before it", (note or mark or star)[:20]))
        elif star:
            starred.add(len(rows) - 1)
        elif mark:
            rows[-1][1].append(mark)
        else:
            rows[-1][2].append(_unquote(note))
        if len(rows) > _MOST_WORDS:
            raise InputError(translate("it is too long"))
    return [
        Item(word, tuple(marks), tuple(notes) or ((ALERT,) if at in starred else ()))
        for at, (word, marks, notes) in enumerate(rows)
    ]


def _unquote(note: str) -> str:
    return re.sub(r'\\([\\"])', r"\1", " ".join(note[1:-1].split()))


def quote(note: str) -> str:
    return '"' + note.replace("\\", "\\\\").replace('"', '\\"') + '"'


def format_items(items: Iterable[Item]) -> str:
    """Write calls or cards as the text that `read_items` reads."""
    return " ".join(part for item in items for part in (item.marked, *map(quote, item.notes)))
