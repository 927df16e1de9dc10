"""Turns players, cards, piles and steps into a plan."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardkit import Deck, InputError, Plan, Step, go_round

from .deck import rank_symbols
from .options import Options, Pile, Round, reading, warn


class _Packets(NamedTuple):
    """One step of the rule file, with its names looked up."""

    step: Round
    path: str
    targets: list[str]
    sizes: tuple[int, ...]
    deck: str


def plan_deal(options: Options, deck: Deck) -> Plan:
    if options.columns and options.players not in (1, Options.players):
        raise InputError("a patience has columns and one player", option="players")
    players = options.columns or options.players
    seats = [f"p{n}" for n in range(1, players + 1)] if isinstance(players, int) else list(players)
    if not 0 < len(seats) <= 256:
        raise InputError(f"a game has 1 to 256 players, not {len(seats)}", option="players")
    if seats[0].isdigit() and not all(map(str.isdigit, seats)):
        warn(f"players: {', '.join(seats)} are read as names; for a count, give only the number")
    start = seats.index(Plan(seats, ()).seat(str(options.first), option="first"))
    order = seats[start:] + seats[:start]

    # Each with the path that leads to it in the rule file.
    rounds = [(f"steps/{at}", step) for at, step in enumerate(options.steps)]
    rounds += [(f"piles/{name}", _pile(name, pile)) for name, pile in options.piles.items()]
    if taken := [name for name in options.piles if _seat(seats, name)]:
        raise InputError(f"the pile {taken[0]} has the name of a seat", option="piles")
    left = Counter(card.deck for card in deck)
    packets = [_packets(step, path, seats, order, left) for path, step in rounds]
    if not any(it.targets[0] in seats for it in packets):
        spare = left[deck.decks[0]] - sum(
            sum(it.sizes) for it in packets if it.deck == deck.decks[0]
        )
        hands = Round(
            cards=_hand_sizes(options, len(seats), max(spare, 0)), name=options.hands_step
        )
        packets.insert(0, _packets(hands, "cards", seats, order, left))
    elif options.cards is not None:
        raise InputError(
            "this game's steps fix the size of a hand; leave out cards", option="cards"
        )
    _check_sizes(packets, deck)
    steps = [step for it in packets for step in _steps(it, options.packet)]
    return Plan(
        seats,
        steps,
        rest=options.rest.casefold(),
        sorted_piles=[name.casefold() for name in options.sort_piles],
        rotate=options.rotate,
        facts=_facts(options, deck),
        layout="columns" if options.columns else options.direction,
        seen_by=options.seen_by,
        pieces=options.pieces,
        sequence=options.sequence or _usual_sequence(options, deck),
        bare_ranks=options.bare_ranks,
    )


def _usual_sequence(options: Options, deck: Deck) -> Sequence[str]:
    """The pack's own ranks, unless the cards came from somewhere else."""
    ranks = rank_symbols(options.ranks)
    return ranks[::-1] if set(ranks) <= set(deck.ranks) else ()


def _packets(
    step: Round, path: str, seats: list[str], order: list[str], decks: Collection[str]
) -> _Packets:
    targets, name = _targets(step, seats, order), (step.from_ or next(iter(decks))).casefold()
    if name not in decks:
        known = f"choose from {', '.join(decks)}" if any(decks) else "this game has only one"
        raise InputError(f"unknown deck {step.from_!r}; {known}", option=f"{path}/from")
    return _Packets(step, path, targets, _counts(step, targets), name)


def _check_sizes(packets: Sequence[_Packets], deck: Deck) -> None:
    if len(deck.decks) == 1:
        deck.require(sum(sum(it.sizes) for it in packets))
    sizes, needed = Counter(card.deck for card in deck), Counter[str]()
    for it in packets:
        needed[it.deck] += sum(it.sizes)
        if needed[it.deck] > sizes[it.deck]:
            message = f"by this step the deal needs {needed[it.deck]} cards from {it.deck}"
            raise InputError(f"{message}, but it has only {sizes[it.deck]}", option=it.path)


def _steps(packets: _Packets, usual_packet: int) -> list[Step]:
    step, _, targets, sizes, deck = packets
    if len(targets) == 1 or step.sets_trump or step.sets_level:
        face_up = step.face_up or step.sets_trump or step.sets_level
        steps = [Step(targets[0], sum(sizes), face_up, step.sets_trump, sets_level=step.sets_level)]
    else:
        steps = go_round(targets, sizes, step.packet or usual_packet, step.face_up)
    if not (deck or step.name or step.seen_by):
        return steps
    return [replace(it, deck=deck, name=step.name or "", seen_by=step.seen_by) for it in steps]


def _seat(seats: list[str], word: str) -> str | None:
    return next((seat for seat in seats if seat.casefold() == word.casefold()), None)


def _pile(name: str, pile: int | Pile) -> Round:
    pile = Pile(pile) if isinstance(pile, int) else pile
    return Round(to=name, **vars(pile))


def _targets(step: Round, seats: list[str], order: list[str]) -> list[str]:
    if step.to is None:
        return order
    if seat := _seat(seats, step.to):
        return [seat]
    name = step.to.casefold()
    if re.fullmatch(r"p\d+", name):
        return [Plan(seats, ()).seat(name, option="steps")]
    return [{"first": order[0], "last": order[-1]}.get(name, name)]


def _counts(step: Round, targets: list[str]) -> tuple[int, ...]:
    counts = (step.cards,) * len(targets) if isinstance(step.cards, int) else step.cards
    if len(counts) != len(targets):
        message = f"a step lists {len(counts)} counts of cards, but deals to {len(targets)}"
        raise InputError(message, option="steps")
    return counts


def _hand_sizes(options: Options, seats: int, spare: int) -> int | tuple[int, ...]:
    if isinstance(options.cards, int):
        return options.cards
    if options.cards != "all":
        return max(spare // seats, 1)
    rounds, left = divmod(spare, seats * options.packet)
    last = [min(max(left - at * options.packet, 0), options.packet) for at in range(seats)]
    return tuple(rounds * options.packet + cards for cards in last)


def _facts(options: Options, deck: Deck) -> dict[str, str]:
    facts = {}
    if options.trump is not None:
        with reading("trump"):
            facts["trump"] = deck.suit(options.trump)
    if options.level is not None:
        with reading("level"):
            facts["level"] = deck.rank(options.level)
    return facts
