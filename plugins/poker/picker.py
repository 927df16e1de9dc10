"""The page's pack of cards and grid of hands, which fill in the fields of a poker question."""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import cardkit
from cardkit import Card, Game, InputError, translate
from cardkit.page import Widget, render

from .grids import kinds_in_rows
from .kinds import holdings_by_kind, name_of
from .range_text import format_range
from .ranges import RANDOM_WORDS, Range, parse_range
from .ranking import RANKS
from .results import format_count
from .shares import MOST_HANDS, hands_in
from .weights import warn

_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_RANDOM = "random"


@lru_cache(maxsize=4)
def table_for_two(name: str) -> tuple[Game, int, int]:
    """Return a poker game, with the number of cards in a hand and on its board."""
    deal = (game := cardkit.load(name, players=2)).deal(seed=1)
    return game, len(deal.hands["p1"]), len(deal.piles.get("board", ()))


def joined_lines(lines: Sequence[str]) -> list[str]:
    """Return the lines of the field `hands`. One that ends in a comma goes on in the next."""
    return re.sub(r",\s*\n", ", ", "\n".join(lines)).splitlines()


def _label(target: str) -> str:
    names = {"board": translate("Shared cards"), "dead": translate("Cards out of play")}
    return names.get(target) or translate("Player {}", target)


class Picker(Widget):
    """Edits one *target*: a player's line of the field `hands`, the board or the dead cards."""

    def fields(self) -> Sequence[str]:
        return ()

    @cached_property
    def _table(self) -> tuple[Game, int, int]:
        return table_for_two(self.value_of("poker"))

    @cached_property
    def _texts(self) -> dict[str, str]:
        """The text of each target. The players' keys are their numbers."""
        hands = hands_in(joined_lines(self.form["hands"].splitlines()))[:MOST_HANDS]
        hands += [_RANDOM] * (2 - len(hands))
        shared = ("board", "dead") if self._table[2] else ("dead",)
        return {str(at): hand for at, hand in enumerate(hands, 1)} | {
            name: self.form[name] for name in shared
        }

    @property
    def _target(self) -> str:
        return picked if (picked := self.form["picked.hands"]) in self._texts else "1"

    def _room(self, target: str) -> int:
        game, in_hand, on_board = self._table
        return {"board": on_board, "dead": len(game.deck)}.get(target, in_hand)

    def _cards(self, target: str) -> list[Card]:
        """Return a target's cards, or none if it has a range."""
        deck, cards = self._table[0].deck, []
        with suppress(InputError):
            words = (
                part for word in deck.split(self._texts[target]) for part in deck.spell_out(word)
            )
            cards = list(map(deck.card, words))
        return cards if len(cards) <= self._room(target) else []

    def has_range(self) -> bool:
        """Return whether any player has a range, and not cards or a random hand."""
        hands = (
            key
            for key, text in self._texts.items()
            if key.isdigit() and text.lower() not in RANDOM_WORDS
        )
        return not all(map(self._cards, hands))

    def _range(self) -> Range:
        """Return the chosen player's range. One card or a random hand leaves the grid empty."""
        if len(self._cards(self._target)) == 1 or self._texts[self._target].lower() in RANDOM_WORDS:
            return {}
        try:
            with warnings.catch_warnings(action="ignore"):  # the answer gives them
                return parse_range(self._texts[self._target], self._table[0].deck)
        except InputError as error:
            raise InputError(error.message, option="hands") from None

    def _pack(self) -> list[list[dict[str, Any]]]:
        holders = {card: target for target in self._texts for card in self._cards(target)}

        def cell(card: Card) -> dict[str, Any]:
            rank, sign = card.rank.replace("T", "10"), _SIGNS.get(card.suit, card.suit)
            is_taken = holders.get(card, self._target) != self._target
            return {
                "key": card.code,
                "text": f"{rank}\n{sign}",
                "label": sign + rank,
                "class": " ".join(["pip", "red" * card.red, "taken" * is_taken]),
                "is_on": holders.get(card) == self._target,
            }

        cards = sorted(self._table[0].deck, key=lambda card: -RANKS.find(card.rank))
        return [[cell(card) for card in cards if card.suit == suit] for suit in _SIGNS]

    def _grid(self) -> dict[str, Any]:
        """Return the grid's cells, each as full as the range has it, and the range's size."""
        weights, by_kind = Range(), holdings_by_kind(tuple(self._table[0].deck))
        with suppress(InputError):
            weights = self._range()

        def cell(kind: str) -> dict[str, Any]:
            share = sum(weights.get(held, 0) for held in by_kind[kind]) / len(by_kind[kind])
            looks = "pair" * (len(kind) == 2)
            return {
                "key": kind,
                "text": kind,
                "class": looks,
                "is_on": share,
                "share": float(share),
            }

        rows = ([cell(kind) for kind in row if kind in by_kind] for row in kinds_in_rows())
        size, every = sum(weights.values(), Fraction(0)), sum(map(len, by_kind.values()))
        words = translate(
            "{} combinations, or {:.1%} of all hands", format_count(size), float(size / every)
        )
        return {"rows": list(filter(None, rows)), "size": words if size else ""}

    def html(self) -> str:
        labels = {key: _label(key) for key in self._texts}
        has_grid = self._target.isdigit() and self._room(self._target) == 2
        players = sum(map(str.isdigit, labels))
        return render(
            __package__,
            "picker.html.jinja",
            name=self.name,
            labels=labels,
            target=self._target,
            pack=self._pack(),
            grid=has_grid and self._grid(),
            can_add=players < MOST_HANDS,
            can_remove=players > 2 and self._target.isdigit(),
        )

    def press(self, button: str) -> dict[str, str]:
        (action, *keys), texts, target = button.split(), dict(self._texts), self._target
        if action == "target":
            return {"picked.hands": keys[0]}
        if action == "add":
            texts[target := str(sum(map(str.isdigit, texts)) + 1)] = _RANDOM
        elif action == "remove":
            del texts[target]
            target = "1"
        elif action == "empty":
            texts[target] = ""
        elif action == "kinds":
            texts[target] = self._painted(keys)
        else:
            texts |= self._toggled(list(map(self._table[0].deck.card, keys)))
        hands = [text or _RANDOM for key, text in texts.items() if key.isdigit()]
        hands += hands_in(joined_lines(self.form["hands"].splitlines()))[MOST_HANDS:]
        shared = {key: text for key, text in texts.items() if not key.isdigit()}
        return shared | {"hands": "\n".join(hands), "picked.hands": target}

    def _painted(self, kinds: Sequence[str]) -> str:
        """Add some kinds of hand to the range, or take them out if it has all of the first."""
        weights, deck = self._range(), self._table[0].deck
        by_kind = holdings_by_kind(tuple(deck))
        holdings = [holding for kind in kinds for holding in by_kind.get(kind, ())]
        if all(weights.get(holding) == 1 for holding in by_kind.get(kinds[0], ())):
            return format_range({held: weights[held] for held in weights.keys() - holdings}, deck)
        return format_range(weights | dict.fromkeys(holdings, Fraction(1)), deck)

    def _without(self, cards: Sequence[Card]) -> dict[str, list[Card]]:
        """Return what each other target is left with if it loses some cards, and say so."""
        left = {}
        for target in self._texts.keys() - {self._target}:
            if lost := [card for card in self._cards(target) if card in cards]:
                left[target] = [card for card in self._cards(target) if card not in lost]
                named = name_of(frozenset(lost))
                warn(translate("{} has been taken from “{}”.", named, _label(target)))
        return left

    def _toggled(self, cards: Sequence[Card]) -> dict[str, str]:
        """Give some cards to the target, or take them back if it has the first of them.

        A card comes from wherever it was. A full hand loses its oldest, and a full board its last.
        """
        own, room = self._cards(self._target), self._room(self._target)
        if not own and self._texts[self._target].lower() not in ("", *RANDOM_WORDS):
            message = "That would replace “{}”. Pick cards for something else, or empty this first."
            raise InputError(translate(message, self._texts[self._target][:40]))
        if cards[0] in own:
            held = {self._target: [card for card in own if card not in cards]}
        else:
            kept = [card for card in own if card not in cards]
            if self._target == "board":
                kept = kept[: max(room - len(cards), 0)]
            held = self._without(cards) | {self._target: [*kept, *cards][-room:]}
        return {
            target: "".join(name_of(frozenset([card])) for card in kept)
            for target, kept in held.items()
        }
