"""The lines of a deck list, and the card that the lines of one name describe."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from ..model.cards import Card, folded
from ..support.errors import abridge, quote, warn
from ..support.translation import translate


@dataclass(frozen=True)
class ListedCard:
    """One line of a deck list, as a reader under `"deck_lists"` gives it."""

    name: str
    copies: int
    #: Where it was written, for error messages.
    where: str = ""
    _: KW_ONLY
    #: The part that it is in if it is not dealt, such as `"sideboard"`.
    left_out: str = ""
    #: Its categories, which become tags.
    tags: Sequence[str] = ()
    #: The text of its other cells, by the name of their column.
    columns: Mapping[str, str] = field(default_factory=dict)


def cards_of_lines(lines: Mapping[str, Sequence[ListedCard]], location: str) -> dict[str, Card]:
    """Return the card of each name, with the tags of all its lines and the columns of the first."""
    from .columns import typed_columns

    _warn_of_differences(lines)
    _warn_of_hidden_tag(lines)
    rows = typed_columns([own[0].columns for own in lines.values()], location)
    names, spellings, cards = set(map(folded, lines)), dict[str, str](), {}
    for (name, own), columns in zip(lines.items(), rows, strict=True):
        # A tag that is also a card's name could never be meant.
        tags = (tag for line in own for tag in line.tags if folded(tag) not in names)
        spelled = dict.fromkeys(spellings.setdefault(folded(tag), tag) for tag in tags)
        cards[name] = Card(name, tags=tuple(spelled), columns=columns)
    return cards


def _warn_of_hidden_tag(lines: Mapping[str, Sequence[ListedCard]]) -> None:
    """Warn of the first tag that is dropped from a card because another card has it as a name."""
    names = set(map(folded, lines))
    tags = ((name, line, tag) for name, own in lines.items() for line in own for tag in line.tags)
    for name, line, tag in tags:
        if folded(tag) in names and folded(tag) != folded(name):
            message = "{}: {} is a card's name, so it is not a tag of {}"
            warn(translate(message, line.where, quote(tag), quote(name)))
            return


def _warn_of_differences(lines: Mapping[str, Sequence[ListedCard]]) -> None:
    for name, (first, *others) in lines.items():
        for line in others:
            if columns := [
                key for key, cell in line.columns.items() if first.columns.get(key) != cell
            ]:
                message = "{}: {} is listed again with another {}; all its copies get the first"
                warn(translate(message, line.where, quote(name), abridge(columns, 4, ", ")))
                return
