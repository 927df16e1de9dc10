"""An auction or a play as a fact holds it: words, each with any marks and notes after it.

1NT Pass 2C! "Stayman" $1 Pass
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cardkit import InputError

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


@dataclass
class Item:
    word: str
    #: Such as ! for a good call and $2 for a poor one.
    marks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def marked(self) -> str:
        return self.word + "".join(it if it[0] in "!?" else f" {it}" for it in self.marks)


def read_items(text: str, spell: Callable[[str], Iterable[str]]) -> list[Item]:
    """Split text into words with their marks and notes.

    `spell` checks a word, and gives the usual spelling of each thing that it stands for.
    """
    items: list[Item] = []
    starred: list[Item] = []
    for note, mark, star, word in map(re.Match.groups, _TOKEN.finditer(text)):
        if word:
            items += map(Item, spell(word))
        elif not items:
            raise InputError(f"{(note or mark or star)[:20]} has nothing before it")
        elif star:
            starred.append(items[-1])
        elif mark:
            items[-1].marks.append(mark)
        else:
            items[-1].notes.append(_unquoted(note))
        if len(items) > _MOST_WORDS:
            raise InputError("it is too long")
    for item in starred:
        item.notes = item.notes or [ALERT]
    return items


def _unquoted(note: str) -> str:
    return re.sub(r'\\([\\"])', r"\1", " ".join(note[1:-1].split()))


def quoted(note: str) -> str:
    return '"' + note.replace("\\", "\\\\").replace('"', '\\"') + '"'


def text_of(items: Iterable[Item]) -> str:
    return " ".join(part for it in items for part in (it.marked, *map(quoted, it.notes)))
