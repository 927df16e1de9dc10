"""A play as JSON. docs/play.md gives the format."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from hashlib import sha256
from typing import Any

from ..dealing.job import MAX_NUMBER
from ..model.cards import copies_by_code
from ..model.deal import Deal, deal_data, slots_of
from ..model.earlier import PlacedCard
from ..model.plan import MAX_PLACES, steps_of
from ..model.table import Table, table_data, with_piles
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, quote, whole_number
from ..support.words import is_name
from .moves import Entry

FORMAT, VERSION = "cardkit play", 1
MAX_MOVES = 1_000_000
#: What each move's entry holds besides its cards, under the names that its method takes.
_MOVES: dict[str, dict[str, type]] = {
    "draw": {"to": str, "source": str, "face_up": bool, "under": bool, "bottom": bool},
    "move": {"cards": list, "to": str, "source": str, "face_up": bool, "under": bool},
    "turn": {"cards": list, "source": str, "face_up": bool},
    "show": {"cards": list, "to": str, "source": str},
    "shuffle": {"into": str, "keep": int},
    "add_pile": {"name": str, "seen_by": str},
    "set_fact": {"name": str, "value": object},
}
_DIFFERENCES = {
    "title": "its title differs",
    "seats": "its seats differ",
    "deck": "its deck differs",
    "dealt": "it deals other numbers of cards",
    "seen_by": "it differs in who sees which cards",
}


def saved(deal: Deal, key: bytes, moves: list[Entry]) -> dict[str, Any]:
    content = {"format": FORMAT, "version": VERSION, "game": _game(deal.table)}
    content |= {"deal": _deal(deal), "key": key.hex(), "moves": moves}
    return content | {"checksum": checksum_of(content)}


def checksum_of(content: Mapping[str, Any]) -> str:
    return _hash({key: it for key, it in content.items() if key != "checksum"})


def _hash(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _game(table: Table) -> dict[str, Any]:
    """What makes it this game. Options are left out, since a later release may have more."""
    data, dealt = table_data(table), Counter[str]()
    for step in steps_of(data.plan, table.deck):
        dealt[step.to] += step.cards
    return {
        "title": table.title,
        "seats": list(table.seats),
        "deck": _hash(sorted(card.code for card in table.deck)),
        "dealt": dict(dealt),
        "seen_by": {place: rule[0] for place, rule in data.visibility.rules.items()},
    }


def _deal(deal: Deal) -> dict[str, Any]:
    places = [
        {
            "name": name,
            "cards": [str(card) for card, _ in slots],
            "face_up": [at for at, (_, is_up) in enumerate(slots) if is_up],
        }
        | ({"decks": [it.deck for it, _ in slots if it]} if deal.table.deck.decks[1:] else {})
        for name, slots in slots_of(deal).items()
    ]
    facts, public = deepcopy(dict(deal.facts)), deal_data(deal)[1]
    return {
        "number": deal.number,
        "shuffle": deal.shuffle,
        "places": places,
        "facts": facts,
        "private": sorted(name for name in facts if name not in public),
    }


def opened(blueprint: Blueprint, content: object) -> tuple[Deal, bytes, Sequence[Any]]:
    """The deal, the key of its shuffles, and the entries of its moves."""
    if not isinstance(content, Mapping) or content.get("format") != FORMAT:
        raise InputError("this is not a saved play; resume takes what `play.to_dict()` gave")
    if (version := content.get("version")) != VERSION or type(version) is not int:
        raise InputError(f"this play has format version {quote(version)}; upgrade cardkit")
    if len(moves := _part(content, "moves", list)) > MAX_MOVES:
        raise InputError(f"a play has at most {MAX_MOVES:,} moves")
    try:
        checksum = checksum_of(content)
    except (TypeError, ValueError, RecursionError):
        raise _damaged("it is not plain JSON") from None
    if checksum != _part(content, "checksum", str):
        raise _damaged("it has been changed since it was saved, and no longer fits its checksum")

    theirs = _part(content, "game", dict)
    for key, ours in _game(blueprint.table).items():
        if theirs.get(key) != ours:
            title = quote(theirs.get("title"))
            raise InputError(f"this play is of another game, {title}: {_DIFFERENCES[key]}")
    if not re.fullmatch("[0-9a-f]{64}", key := _part(content, "key", str)):
        raise _damaged("its key is not 64 hexadecimal digits")
    return _read_deal(blueprint.table, _part(content, "deal", dict)), bytes.fromhex(key), moves


def _read_deal(table: Table, content: Mapping[str, Any]) -> Deal:
    places = _part(content, "places", list)
    names = [_part(place, "name", str) for place in places]
    if len(set(names)) != len(names) or len(names) > MAX_PLACES or not all(map(is_name, names)):
        raise _damaged("the names of its seats and piles cannot be")
    if (table := with_piles(table, names)).places != tuple(names):
        raise _damaged("its deal does not have the game's seats and piles")
    unused = {
        (code, name): [it for it in copies if table.deck[it].deck == name]
        for code, copies in copies_by_code(table.deck).items()
        for name in {table.deck[it].deck for it in copies}
    }
    held = [_read_cards(table, place, unused) for place in places]
    if missing := [code for (code, _), copies in unused.items() if copies]:
        raise _damaged(f"{missing[0]} is missing from its deal")
    facts, private = deepcopy(_part(content, "facts", dict)), _part(content, "private", list)
    data, public = table_data(table), frozenset(it for it in facts if it not in private)
    number = whole_number("a deal's number", content.get("number"), 1, MAX_NUMBER)
    shuffle = content.get("shuffle") and _part(content, "shuffle", str)
    record = data.codec.encode(held, data.upcards.number(facts))
    return Deal(table, record, number, None, shuffle or None, facts, public)


def _read_cards(
    table: Table, place: Mapping[str, Any], unused: Mapping[tuple[str, str], list[int]]
) -> list[PlacedCard]:
    codes, face_up = _part(place, "cards", list), set(map(str, _part(place, "face_up", list)))
    several = len(table.deck.decks) > 1
    decks = _part(place, "decks", list) if several else [table.deck[0].deck] * len(codes)
    cards = []
    for at, (code, deck) in enumerate(zip(codes, decks, strict=False)):
        if not (copies := unused.get((str(code), str(deck)))):
            raise _damaged(f"its deal has {quote(code)} more often than the deck does")
        cards.append((copies.pop(), str(at) in face_up))
    return cards


def replay(play: object, entry: object) -> None:
    """Make the move that an entry describes."""
    if not isinstance(entry, dict) or (kind := str(entry.get("move"))) not in _MOVES:
        raise InputError("it is not a move")
    given = {name: _part(entry, name, it) for name, it in _MOVES[kind].items() if it is not bool}
    given |= {name: bool(entry.get(name)) for name, it in _MOVES[kind].items() if it is bool}
    if kind == "draw":
        given["count"] = len(_part(entry, "cards", list))
    piles = _part(entry, "piles", list) if kind == "shuffle" else ()
    getattr(play, kind)(*piles, **given)


def _part(content: object, name: str, kind: type) -> Any:
    if not isinstance(content, Mapping) or name not in content:
        raise _damaged(f"it has no {name}")
    if not isinstance(content[name], kind):
        raise _damaged(f"its {name} cannot be {quote(content[name])}")
    return content[name]


def _damaged(cause: str) -> InputError:
    return InputError(f"this play is damaged: {cause}")
