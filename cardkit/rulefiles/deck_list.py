"""A deck list: in a rule file, or in a file or text that a plugin's reader understands."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from ..model.cards import MAX_CARDS, Card, check_card, folded
from ..plugging.blame import blaming
from ..plugging.discovery import Plugin, default_entries, installed_entries, supplied_plugins
from ..support.errors import InputError, quote
from ..support.files import Path, only_files, reporting
from ..support.translation import translate
from .listed_cards import ListedCard, cards_of_lines
from .tree import MAX_BYTES, Tree, from_python, in_folder

#: The plugins that the user supplied for the game that is being loaded, which may read lists too.
_supplied: ContextVar[Sequence[Plugin]] = ContextVar("supplied", default=())
_LEFT_OUT_AS = {
    "sideboard": "{} left out as the sideboard",
    "maybeboard": "{} left out as the maybeboard",
    "commander": "{} left out as the commander",
    "companion": "{} left out as the companion",
    "leader": "{} left out as the leader",
    "tokens": "{} left out as tokens",
    "extra": "{} left out as the extra deck",
}


class DeckList(dict[str, int]):
    """The name of each card of a deck, and its number of copies, in the list's order.

    As an option's type, it takes the pairs, the lines of a list, or the path of a file.
    """

    def __init__(self, *pairs: Any, **copies: int) -> None:
        super().__init__(*pairs, **copies)
        #: The cards that are not dealt, by part and then by name.
        self.left_out: dict[str, dict[str, int]] = {}
        self._cards: dict[str, Card] = {}
        self._path = self._format = ""

    @staticmethod
    def read(source: Path, *, load: Iterable[Path | type] = ()) -> "DeckList":
        """Read a list from a file, or from a text of several lines, in any format that is known.

        `load` lists plugins that are not installed, as it does in `cardkit.load`.
        """
        with reading_lists_by(plugin for item in load for _, plugin in supplied_plugins(item)):
            return deck_list_of(in_folder(from_python(source, "the list"), ""))

    def cards(self) -> list[Card]:
        """Return a card for each copy, with the tags and the columns that the list gives it."""
        cards = ((self._cards.get(name) or Card(name), copies) for name, copies in self.items())
        return [card for card, copies in cards for _ in range(copies)]

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `cardkit deck show --format json` writes."""
        tags: dict[str, list[str]] = {}
        for card in self._cards.values():
            for tag in card.tags:
                tags.setdefault(tag, []).append(card.code)
        columns = {card.code: dict(card.columns) for card in self._cards.values() if card.columns}
        optional = {key: value for key, value in (("tags", tags), ("columns", columns)) if value}
        return {"cards": dict(self), "left_out": self.left_out} | optional

    def summary(self) -> str:
        """Say how many cards were read, and what was left out."""
        parts = [translate("{} cards", sum(self.values()))]
        for part, cards in self.left_out.items():
            count = sum(cards.values())
            sentence = _LEFT_OUT_AS.get(part)
            parts.append(
                translate(sentence, count)
                if sentence
                else translate("{} left out as {}", count, part)
            )
        if self._format not in ("", "text"):
            parts.append(translate("read as {}", self._format))
        return "; ".join(parts)


@contextmanager
def reading_lists_by(plugins: Iterable[Plugin]) -> Iterator[None]:
    """Offer the lists that the block reads to these plugins too, before any installed one."""
    before = _supplied.set(list(plugins))
    try:
        yield
    finally:
        _supplied.reset(before)


def path_of(cards: DeckList) -> str:
    """Return the path of the file that a list was read from, or an empty string."""
    return cards._path  # noqa: SLF001


def is_from_text(cards: DeckList) -> bool:
    """Return whether a reader had to make sense of a list, which pairs in a rule file spare it."""
    return bool(cards._format)  # noqa: SLF001


def as_pairs(cards: DeckList) -> dict[str, Any]:
    """Return a list as a rule file would have it, with its tags and columns."""
    pairs: dict[str, Any] = dict(cards)
    for card in cards.cards():
        if card.tags or card.columns:
            details = {"tags": list(card.tags), "columns": dict(card.columns)}
            pairs[card.code] = {"copies": cards[card.code]} | details
    return pairs


def deck_list_of(node: Tree) -> DeckList:
    """Read a deck list from pairs, a list of lines, a text of several lines, or a path."""
    if isinstance(node.value, dict):
        return _collect(map(_card_of_pair, node.value, node.value.values()), node.location)
    if isinstance(node.value, list):
        items = node.value
        lines = (
            " ".join(item.value.split()) if isinstance(item.value, str) else "[...]"
            for item in items
        )
        return _read("\n".join(lines), lambda line: items[line - 1].location, node.location)
    if "\n" in node.value:
        where = translate("{}, line {} of the list")
        return _read(node.value, lambda line: where.format(node.location, line), node.location)
    if node.folder is None:
        raise InputError(
            translate("a commitment must hold its deck list, and not a path"), node.location
        )
    path = os.path.join(node.folder, os.path.expanduser(node.value.strip()))
    if (given := only_files.get()) is None or node.folder:
        text = _text_of_file(path, node.location)
    elif path in given:
        text = given[path]
    else:
        raise InputError(
            translate("no file can be named here; paste the deck list itself"), node.location
        )
    return read_text(text, path)


def read_text(text: str, path: str) -> DeckList:
    """Read a deck list from the text of a file."""
    cards = _read(text, lambda line: f"{path}:{line}", path)
    cards._path = path  # noqa: SLF001
    return cards


def _text_of_file(path: str, location: str) -> str:
    try:
        with reporting(path, "read"), open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (InputError, ValueError) as error:
        raise InputError(translate("the deck list {}", error), location) from None
    if len(content) > MAX_BYTES:
        raise InputError(translate("a deck list may be at most 1 MiB"), path)
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            translate("this is not UTF-8 text; save it as UTF-8"), f"{path}:{line}"
        ) from None


def _read(text: str, where: Callable[[int], str], location: str) -> DeckList:
    """Offer a text to each reader, the last one first, and collect what the first taker gives."""
    if len(text) > MAX_BYTES:
        raise InputError(translate("a deck list may be at most 1 MiB"), location)
    text, readers = (
        re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")),
        [*installed_entries("deck_lists")],
    )
    for plugin in _supplied.get():
        with suppress(InputError):  # as for an installed one, it may have no default options
            readers += default_entries(plugin, "deck_lists").items()
    for name, (reader, plugin_name) in reversed(readers):
        with blaming(plugin_name, f"its reader of {name} lists"):
            if (listed := reader(text, where)) is not None:
                cards = _collect(listed, location)
                cards._format = name  # noqa: SLF001
                return cards
    raise InputError(translate("no plugin can read this deck list"), location)


def _card_of_pair(name: str, node: Tree) -> ListedCard:
    details = node.value if isinstance(node.value, dict) else {"copies": node}
    copies = details.get("copies", Tree("1", node.location)).value
    if not (isinstance(copies, str) and re.fullmatch(r"\s*\d{1,9}\s*", copies)):
        message = translate(
            "{} needs a number of copies; put quotes round a name with a comma", quote(name)
        )
        raise InputError(message, node.location)
    tags, columns = (details[key].value if key in details else None for key in ("tags", "columns"))
    if details.keys() - {"copies", "tags", "columns"} or not (
        isinstance(tags, list | None) and isinstance(columns, dict | None)
    ):
        raise InputError(
            translate("a card may have copies, a list of tags, and columns"), node.location
        )
    return ListedCard(
        name.strip(),
        int(copies),
        node.location,
        tags=[_text_of(tag) for tag in tags or ()],
        columns={column: _text_of(cell) for column, cell in (columns or {}).items()},
    )


def _text_of(node: Tree) -> str:
    if not isinstance(node.value, str):
        raise InputError(
            translate("a card may have copies, a list of tags, and columns"), node.location
        )
    return node.value


def _collect(listed: Iterable[ListedCard], location: str) -> DeckList:
    """Check the lines of a list, and add up the copies of each name under its first spelling."""
    cards, spellings, size = DeckList(), dict[str, str](), 0
    lines: dict[str, list[ListedCard]] = {}
    for line in listed:
        try:
            check_card(Card(line.name, tags=tuple(line.tags)))
        except InputError as error:
            raise InputError(error.message, line.where) from None
        if (size := size + line.copies * (not line.left_out)) > MAX_CARDS:
            message = translate("the list has more than {:,} cards, which is the limit", MAX_CARDS)
            raise InputError(message, line.where)
        if line.copies > 0 and line.left_out:
            part = cards.left_out.setdefault(line.left_out, {})
            part[line.name] = part.get(line.name, 0) + line.copies
        elif line.copies > 0:
            name = spellings.setdefault(folded(line.name), line.name)
            cards[name] = cards.get(name, 0) + line.copies
            lines.setdefault(name, []).append(line)
    if not cards and cards.left_out:
        message = "no card would be dealt ({}); put a line that says Deck above those that are"
        raise InputError(translate(message, cards.summary()), location)
    if not cards:
        raise InputError(translate("the deck list has no cards"), location)
    cards._cards = cards_of_lines(lines, location)  # noqa: SLF001
    return cards
