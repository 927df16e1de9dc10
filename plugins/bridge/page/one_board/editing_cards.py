"""The board editor's changes to the cards.

While the hands are of unequal sizes, they are kept as a *draft* beside the board.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

from cardkit import InputError, translate
from cardkit.page import Answer, Form

from ...cardplay import is_card
from ...sources import duplicate
from ...tricks import CardPlay
from ...vocabulary import CODES, SEATS, SYMBOLS, warn
from ..board_set import BoardSet, json_in
from .chosen import ChosenBoard, Hands, in_order, without_play

#: The place of the cards that no hand has.
UNDEALT = "undealt"


def draft_field(key: int) -> str:
    return f"draft.{key}"


def places_of(form: Form, chosen: ChosenBoard) -> dict[str, list[str]]:
    """Return the cards of each seat as the editor has them, and then those that are undealt."""
    draft = json_in(form, draft_field(chosen.stored.key))
    owners = draft or {code: seat for seat, hand in chosen.hands.items() for code in hand}
    owner = {code: owners.get(code) if owners.get(code) in SEATS else UNDEALT for code in CODES}
    return {place: [code for code in CODES if owner[code] == place] for place in (*SEATS, UNDEALT)}


def state_of(places: Hands) -> str:
    return " ".join("".join(codes) for codes in places.values())


def _storing(chosen: ChosenBoard, places: Hands) -> Answer:
    """Give the board these hands if they are of one size, and else keep them as its draft."""
    hands, field = {seat: in_order(places[seat]) for seat in SEATS}, draft_field(chosen.stored.key)
    if hands == chosen.hands:
        return Answer(fields={field: None})
    if len(set(map(len, hands.values()))) > 1 or not hands["north"]:
        owners = {code: place for place, codes in places.items() for code in codes}
        return Answer(fields={field: json.dumps(owners)})
    board = chosen.board
    if board.play and not _play_still_fits(chosen, hands):
        board = without_play(board)
    answer = chosen.storing(board, hands)
    return replace(answer, fields={**answer.fields, field: None})


def _play_still_fits(chosen: ChosenBoard, hands: Hands) -> bool:
    """Return whether the recorded cards could be played in the same way from other hands."""
    if not (contract := chosen.board.played_contract):
        return False
    state = CardPlay.start(hands, contract.declarer, contract.strain)
    cards = chosen.board.cards_played(contract.strain)
    for code in cards:
        if code not in state.legal:
            return False
        state = state.after(code)
    return len(cards) == sum(map(is_card, chosen.board.play))


def move(form: Form) -> Answer:
    chosen = ChosenBoard.of(form)
    places, asked = places_of(form, chosen), json_in(form, "at")
    source, target, slots = str(asked.get("source")), str(asked.get("target")), asked.get("slots")
    if asked.get("state") != state_of(places) or not {source, target} <= places.keys():
        raise InputError(translate("Those cards have moved since. Choose them again."))
    cards = enumerate(places[source])
    moved = [code for at, code in cards if not isinstance(slots, list) or at in slots]
    places[source] = [code for code in places[source] if code not in moved]
    places[target] += moved
    return _storing(chosen, places)


def _pair(form: Form, name: str, choices: Sequence[str]) -> tuple[str, str]:
    """Return the two things that a menu such as `swap_hands` names."""
    first, _, second = (form[name] or " ".join(choices[:2])).partition(" ")
    if not {first, second} <= set(choices):
        raise InputError(translate("Pick one from the list."), name)
    return first, second


def swap_hands(form: Form) -> Answer:
    places = places_of(form, chosen := ChosenBoard.of(form))
    first, second = _pair(form, "hands_to_swap", SEATS)
    if chosen.board.auction:
        warn(translate("The auction has not moved with the hands. Check it, and the dealer."))
    return _storing(chosen, places | {first: places[second], second: places[first]})


def swap_suits(form: Form) -> Answer:
    places = places_of(form, chosen := ChosenBoard.of(form))
    first, second = _pair(form, "suits_to_swap", list(SYMBOLS))
    other = {first: second, second: first}
    if chosen.board.auction:
        warn(translate("The auction and the note still name the old suits."))
    swapped = {
        place: [rank + other.get(suit, suit) for rank, suit in map(tuple, codes)]
        for place, codes in places.items()
    }
    return _storing(chosen, swapped)


def fill(form: Form) -> Answer:
    """Deal the undealt cards at random, so that each hand has 13."""
    places = places_of(form, chosen := ChosenBoard.of(form))
    if long := [seat for seat in SEATS if len(places[seat]) > 13]:
        raise InputError(translate("{} has more than 13 cards.", translate(long[0].capitalize())))
    deal = duplicate().deal(give={seat: places[seat] for seat in SEATS if places[seat]})
    return _storing(chosen, {seat: in_order(hand) for seat, hand in deal.hands.items()})


def take_back(form: Form) -> Answer:
    return _storing(ChosenBoard.of(form), {seat: [] for seat in SEATS} | {UNDEALT: list(CODES)})


def add_board(form: Form) -> Answer:
    """Add a board of random cards to the set, or start a set with one, and show it."""
    before = BoardSet.of(form)
    grown = before.extended([duplicate().deal()], {"source": "typed"})
    fields = {"boards": str(grown), "board": str(grown.boards[-1].key), "mode": "edit"}
    return Answer(
        fields=fields, new_documents={} if before.boards else {"set": translate("Boards")}
    )
