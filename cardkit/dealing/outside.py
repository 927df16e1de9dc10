"""Deals whose cards come from elsewhere: from a file, or from a caller's lists."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from ..model.batch import batches_of
from ..model.card_lists import card_list, codes_named
from ..model.cards import Card, copies_by_code
from ..model.deal import Deal
from ..model.plan import MAX_PLACES, steps_of, total_rotation
from ..model.randomness import MAX_NUMBER
from ..model.table import is_place
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, abridge, whole_number
from ..support.translation import translate
from ..support.words import is_name
from .facts import facts_of
from .given import rooms_by_deck

Held = Mapping[str, Iterable[Card | str]]


class Importer:
    """Makes deals from lists of cards, with the game's face-up cards and public facts."""

    def __init__(self, blueprint: Blueprint) -> None:
        self._blueprint, self._table, plan = blueprint, blueprint.table, blueprint.plan
        self._copies, self._rooms = copies_by_code(blueprint.deck), rooms_by_deck(blueprint)
        self._index: dict[Card | str, int] = {card.code: card.index for card in blueprint.deck}
        self._steps: dict[str, list[tuple[int, bool]]] = {name: [] for name in self._table.places}
        for step in steps_of(plan, blueprint.deck):
            self._steps[step.to].append((step.cards, step.face_up))
        self._is_public = dict.fromkeys((*plan.facts, *plan.public_facts), True)

    def for_places(self, names: Collection[str]) -> "Importer":
        """Return an importer that also has the piles among these names which a play has added."""
        table = self._table
        if len(names) <= len(table.places) or not all(place in names for place in table.places):
            return self
        added = [name for name in names if is_name(name) and not is_place(table, name)]
        if len(names) > MAX_PLACES:
            raise InputError(translate("a play has at most {} seats and piles", MAX_PLACES))
        return Importer(self._blueprint.with_piles((*table.piles, *added)))

    def deal(
        self,
        held: Held,
        number: int,
        facts: Mapping[str, Any],
        face_up: Held | None = None,
        seed: str | None = None,
        shuffle: str | None = None,
    ) -> Deal:
        """Return the deal in which each place holds the cards in `held`.

        Without `face_up`, the cards that the plan would deal face up are face up.
        """
        number = whole_number("a deal's number", number, 1, MAX_NUMBER)
        places = self._plain_indices(held) or self._indices(held)
        if face_up is None:
            shown = self._planned_face_up(places, number)
        else:
            shown = self._listed_face_up(places, face_up, number)
        codec, upcard_code = self._blueprint.codec, self._blueprint.upcards.number(facts)
        if shown:
            faces = ([(index, index in shown) for index in indices] for indices in places.values())
            record = codec.encode(faces, upcard_code)
        else:
            record = codec.encode_face_down(list(places.values()), upcard_code)
        known = {name: value for name, value in facts.items() if value is not None}
        make = partial(Deal, self._table, record, number, seed, shuffle, known)
        if not all(name in self._is_public for name in known):
            self._learn_public_facts(make(frozenset()))
        return make(frozenset(name for name in known if self._is_public[name]))

    def _plain_indices(self, held: Held) -> dict[str, list[int]] | None:
        """Return `_indices` quickly if each card is listed once by its code, or else `None`.

        That covers nearly every file of a deck with no copies.
        """
        places: dict[str, list[int]] = {name: [] for name in self._table.places}
        for name, cards in held.items():
            if type(cards) is not list or name not in places:
                return None
            try:
                places[name] = list(map(self._index.__getitem__, cards))
            except (KeyError, TypeError):
                return None
        size, listed = len(self._table.deck), list(chain.from_iterable(places.values()))
        return places if len(listed) == len(set(listed)) == size else None

    def _indices(self, held: Held) -> dict[str, list[int]]:
        """Return each place's cards as indices in the deck. Refuse repeated or missing cards."""
        deck, unused = (
            self._table.deck,
            {code: list(copies) for code, copies in self._copies.items()},
        )
        places: dict[str, list[int]] = {name: [] for name in self._table.places}
        bare_ranks = self._blueprint.plan.bare_ranks
        for name, cards in held.items():
            place = self._table.place(name)
            indices, room = places[place], self._rooms[place]
            for card in card_list(deck, cards, bare_ranks):
                if card is None:
                    raise InputError(
                        translate("some cards are hidden, so this is a view and not a whole deal")
                    )
                if (code := str(card)) not in unused:
                    code = max(
                        codes_named(deck, code, bare_ranks), key=lambda meant: len(unused[meant])
                    )
                if not (copies := unused[code]):
                    raise InputError(translate("{} is listed too often", code))
                # Of the copies in several decks, a place gets one from a deck that deals to it.
                fitting = (at for at in reversed(range(len(copies))) if room[deck[copies[at]].deck])
                indices.append(copies.pop(next(fitting, -1) if deck.decks[1:] else -1))
        missing = [code for code, copies in unused.items() for _ in copies]
        if missing and not self._is_part_deal(places):
            raise InputError(
                translate("{} are missing" if missing[1:] else "{} is missing", abridge(missing, 6))
            )
        return places

    def _is_part_deal(self, places: Mapping[str, list[int]]) -> bool:
        """Return whether the plan allows part deals, and two or all hands are equally long."""
        sizes, plan = [len(indices) for indices in places.values() if indices], self._blueprint.plan
        most = sum(self._rooms[plan.seats[0]].values())
        are_equal = len(set(sizes)) == 1 and sizes[0] <= most
        return plan.part_deals and are_equal and len(sizes) in (2, len(plan.seats))

    def _listed_face_up(
        self, places: Mapping[str, list[int]], face_up: Held, number: int
    ) -> set[int]:
        """Return the indices of the listed cards, preferring copies that are dealt face up."""
        deck, shown = self._table.deck, set[int]()
        planned = self._planned_face_up(places, number) if face_up else shown
        for name, cards in face_up.items():
            indices = sorted(places[self._table.place(name)], key=lambda copy: copy not in planned)
            for card in (deck.card(str(text)) for text in cards):
                index = next(
                    (copy for copy in indices if copy not in shown and deck[copy] == card), None
                )
                if index is None or not self._blueprint.codec.any_face_up:
                    raise InputError(translate("{} cannot be face up in {}", card, name))
                shown.add(index)
        return shown

    def _planned_face_up(self, places: Mapping[str, list[int]], number: int) -> set[int]:
        """Return the indices of the cards that the plan deals face up.

        A sorted hand does not tell which of its cards were dealt face up, unless all were.
        """
        blueprint, plan, shown = self._blueprint, self._blueprint.plan, set[int]()
        if not blueprint.codec.any_face_up:
            return shown
        moved = total_rotation(plan, number)
        for at, (name, indices) in enumerate(places.items()):
            dealt_to = plan.seats[(at - moved) % len(plan.seats)] if name in plan.seats else name
            steps = self._steps[dealt_to]
            faces = [face_up for cards, face_up in steps for _ in range(cards)]
            as_dealt = not (blueprint.sorted_places[at] and any(blueprint.orders))
            if steps and all(face_up for _, face_up in steps):
                shown.update(indices)
            elif as_dealt and len(faces) == len(indices):
                shown.update(
                    index for index, face_up in zip(indices, faces, strict=True) if face_up
                )
        return shown

    def _learn_public_facts(self, deal: Deal) -> None:
        """Record which of a deal's facts are public.

        Only a fact's plugin knows that, and it says so only by annotating a deal.
        """
        public, annotate = [], partial(facts_of, self._blueprint, "chacha20", ())
        with suppress(InputError):  # a plugin may refuse a deal that is not its own
            facts = replace(next(batches_of([deal])), annotate=annotate).facts
            public = [name for name, fact in facts.items() if fact.public]
        self._is_public.update(dict.fromkeys(public, True))
        for name in deal.facts:
            self._is_public.setdefault(name, False)
