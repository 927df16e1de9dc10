"""A play as JSON. docs/play.md gives the format."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from decimal import Decimal
from hashlib import sha256
from typing import Any, get_args

from ..model.cards import copies_by_code
from ..model.deal import Deal, deal_data, slots_of
from ..model.plan import MAX_PLACES, steps_of
from ..model.randomness import MAX_NUMBER
from ..model.table import PUBLIC, Table, table_data, with_piles
from ..model.until import PlacedCard
from ..model.visibility import SeenBy
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, quote, whole_number
from ..support.translation import translate
from ..support.words import is_name
from .memory import Memory, Viewers
from .opening import Opening, opening_of
from .steps import stages_of

FORMAT, VERSION = "cardkit play", 1
MAX_MOVES = 1_000_000
#: What each move's entry holds besides its cards, under the names that its method takes.
MOVES: dict[str, dict[str, type]] = {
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


def saved(opening: Opening, key: bytes, moves: list[dict[str, Any]]) -> dict[str, Any]:
    """Return a play as the dictionary that `Play.to_dict` gives."""
    deal, state = opening.deal(), opening.start.state
    content: dict[str, Any] = {"format": FORMAT, "version": VERSION, "game": _identity(deal.table)}
    content |= {"deal": _written_deal(deal), "key": key.hex(), "moves": moves}
    if opening.start.is_midway:
        rules, own = state.visibility.rules, table_data(deal.table).visibility.rules
        seen_by = {pile: rule[0] for pile, rule in rules.items() if pile not in own}
        content["midway"] = {"seen_by": seen_by, "steps_dealt": state.stages_dealt}
        for viewers, memory in opening.start.memories.items():  # there is at most one
            content["midway"]["memory"] = _written_memory(viewers, memory)
    return content | {"checksum": checksum_of(content)}


def checksum_of(content: Mapping[str, Any]) -> str:
    """Return the checksum of a saved play, which takes 10.0 as 10 since JavaScript does."""
    return _hash(json.loads(json.dumps(_checked_part(content)), parse_float=_whole_if_possible))


def _checked_part(content: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in content.items() if key != "checksum"}


def _whole_if_possible(number: str) -> int | float:
    return int(Decimal(number)) if float(number).is_integer() else float(number)


def _hash(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _identity(table: Table) -> dict[str, Any]:
    """Return what tells this game from others, but not its options, which may grow in number."""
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


def _written_deal(deal: Deal) -> dict[str, Any]:
    places = [
        {
            "name": name,
            "cards": [str(card) for card, _ in slots],
            "face_up": [at for at, (_, is_up) in enumerate(slots) if is_up],
        }
        | ({"decks": [card.deck for card, _ in slots if card]} if deal.table.deck.decks[1:] else {})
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


def _written_memory(viewers: Viewers, memory: Memory) -> dict[str, Any]:
    """Return what some seats remember, as the arguments of `Game.follow`."""
    first = memory.log.first
    codes, places = [*first.setup.codes, None], first.setup.table.places
    cards = {name: [codes[max(slot, ~slot)] for slot in first.places[name]] for name in places}
    face_up = {name: [codes[~slot] for slot in first.places[name] if slot < 0] for name in places}
    view = {"number": first.number, "hands": cards, "piles": {}, "face_up": face_up}
    return {
        "seat": "+".join(viewers) or PUBLIC,
        "first_view": view | {"facts": deepcopy(dict(first.facts))},
        "log": [deepcopy(dict(item.entry)) for item in memory.log.items()],
    }


def opened(blueprint: Blueprint, content: object) -> tuple[Opening, bytes, Sequence[Any]]:
    """Check a saved play, and return its opening, the key of its shuffles and its moves."""
    if not isinstance(content, Mapping) or content.get("format") != FORMAT:
        raise InputError(
            translate("this is not a saved play; resume takes what `play.to_dict()` gave")
        )
    if (version := content.get("version")) != VERSION or type(version) is not int:
        raise InputError(
            translate("this play has format version {}; upgrade cardkit", quote(version))
        )
    if len(moves := _part(content, "moves", list)) > MAX_MOVES:
        raise InputError(translate("a play has at most {:,} moves", MAX_MOVES))
    checksum = _part(content, "checksum", str)
    try:
        # Release 1.1 hashed 10.0 as it stood.
        is_intact = checksum == _hash(_checked_part(content)) or checksum == checksum_of(content)
    except (TypeError, ValueError, RecursionError):
        raise _damaged(translate("it is not plain JSON")) from None
    if not is_intact:
        raise _damaged(
            translate("it has been changed since it was saved, and no longer fits its checksum")
        )

    theirs = _part(content, "game", dict)
    for key, ours in _identity(blueprint.table).items():
        if theirs.get(key) != ours:
            title, difference = quote(theirs.get("title")), translate(_DIFFERENCES[key])
            raise InputError(translate("this play is of another game, {}: {}", title, difference))
    if not re.fullmatch("[0-9a-f]{64}", key := _part(content, "key", str)):
        raise _damaged(translate("its key is not 64 hexadecimal digits"))
    opening = opening_of(_read_deal(blueprint.table, _part(content, "deal", dict)))
    if "midway" in content:
        _read_midway(opening, _part(content, "midway", dict))
    return opening, bytes.fromhex(key), moves


def _read_midway(opening: Opening, content: Mapping[str, Any]) -> None:
    """Give an opening what it took over from the play whose world it is."""
    start, table = opening.start, opening.start.setup.table
    for pile, seen_by in _part(content, "seen_by", dict).items():
        if pile not in table.piles or seen_by not in get_args(SeenBy):
            raise _damaged(translate("its {} cannot be {}", "seen_by", quote(seen_by)))
        start.state = start.state.with_pile(table, pile, seen_by)
    most = len(stages_of(table, start.number))
    stages_dealt = whole_number("steps_dealt", content.get("steps_dealt"), 0, most)
    start.state, start.is_midway = (
        start.state._replace(stages_dealt=stages_dealt, added_piles=()),
        True,
    )


def _read_deal(table: Table, content: Mapping[str, Any]) -> Deal:
    places = _part(content, "places", list)
    names = [_part(place, "name", str) for place in places]
    if len(set(names)) != len(names) or len(names) > MAX_PLACES or not all(map(is_name, names)):
        raise _damaged(translate("the names of its seats and piles cannot be"))
    if (table := with_piles(table, names)).places != tuple(names):
        raise _damaged(translate("its deal does not have the game's seats and piles"))
    unused = {
        (code, name): [card for card in copies if table.deck[card].deck == name]
        for code, copies in copies_by_code(table.deck).items()
        for name in {table.deck[card].deck for card in copies}
    }
    held = [_read_cards(table, place, unused) for place in places]
    if missing := [code for (code, _), copies in unused.items() if copies]:
        raise _damaged(translate("{} is missing from its deal", missing[0]))
    facts, private = deepcopy(_part(content, "facts", dict)), _part(content, "private", list)
    data, public = table_data(table), frozenset(name for name in facts if name not in private)
    number = whole_number("a deal's number", content.get("number"), 1, MAX_NUMBER)
    shuffle = content.get("shuffle") and _part(content, "shuffle", str)
    record = data.codec.encode(held, data.upcards.number(facts))
    return Deal(table, record, number, None, shuffle or None, facts, public)


def _read_cards(
    table: Table, place: Mapping[str, Any], unused: Mapping[tuple[str, str], list[int]]
) -> list[PlacedCard]:
    """Return the cards of one saved seat or pile, and remove them from `unused`."""
    codes, face_up = _part(place, "cards", list), set(map(str, _part(place, "face_up", list)))
    several = len(table.deck.decks) > 1
    decks = _part(place, "decks", list) if several else [table.deck[0].deck] * len(codes)
    cards = []
    for at, (code, deck) in enumerate(zip(codes, decks, strict=False)):
        if not (copies := unused.get((str(code), str(deck)))):
            raise _damaged(translate("its deal has {} more often than the deck does", quote(code)))
        cards.append((copies.pop(), str(at) in face_up))
    return cards


def replay(play: Any, entry: object) -> None:
    """Make the move that an entry describes, or deal the whole step that it starts."""
    if not isinstance(entry, dict) or (kind := str(entry.get("move"))) not in MOVES:
        raise InputError(translate("it is not a move"))
    if "step" in entry:
        play.deal_next()
        return
    given = {
        name: bool(entry.get(name)) if wanted is bool else _part(entry, name, wanted)
        for name, wanted in MOVES[kind].items()
    }
    if "at" in entry and "cards" in given:
        given["at"] = _part(entry, "at", list)
    if kind == "draw":
        given["count"] = len(_part(entry, "cards", list))
    piles = _part(entry, "piles", list) if kind == "shuffle" else ()
    getattr(play, kind)(*piles, **given)


def _part(content: object, name: str, kind: type) -> Any:
    """Return the value of a key, which must be there and be of this type."""
    if not isinstance(content, Mapping) or name not in content:
        raise _damaged(translate("it has no {}", name))
    if not isinstance(content[name], kind):
        raise _damaged(translate("its {} cannot be {}", name, quote(content[name])))
    return content[name]


def _damaged(cause: str) -> InputError:
    return InputError(translate("this play is damaged: {}", cause))
