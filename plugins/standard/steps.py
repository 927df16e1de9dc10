"""Turns players, cards, piles and steps into a plan."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardkit import Deck, InputError, Plan, Step, go_round, translate

from .deck import rank_symbols
from .options import Options, Pile, Round, blame_option, warn


class _ResolvedRound(NamedTuple):
    """One step of the rule file, with its names looked up."""

    step: Round
    path: str
    targets: list[str]
    sizes: tuple[int, ...]
    deck: str


def plan_deal(options: Options, deck: Deck) -> Plan:
    if options.columns and options.players not in (1, Options.players):
        raise InputError(translate("a patience has columns and one player"), option="players")
    players = options.columns or options.players
    seats = [f"p{n}" for n in range(1, players + 1)] if isinstance(players, int) else list(players)
    if not 0 < len(seats) <= 256:
        raise InputError(
            translate("a game has 1 to 256 players, not {}", len(seats)), option="players"
        )
    if seats[0].isdigit() and not all(map(str.isdigit, seats)):
        warn(
            translate(
                "players: {} are read as names; for a count, give only the number", ", ".join(seats)
            )
        )
    start = seats.index(Plan(seats, ()).seat(str(options.first), option="first"))
    order = seats[start:] + seats[:start]

    # Each round keeps its path in the rule file, for error messages.
    rounds = [(f"steps/{index}", step) for index, step in enumerate(options.steps)]
    rounds += [(f"piles/{name}", _pile_round(name, pile)) for name, pile in options.piles.items()]
    if taken := [name for name in options.piles if _find_seat(seats, name)]:
        raise InputError(translate("the pile {} has the name of a seat", taken[0]), option="piles")
    deck_sizes = Counter(card.deck for card in deck)
    resolved = [_resolve_round(step, path, seats, order, deck_sizes) for path, step in rounds]
    if not any(entry.targets[0] in seats for entry in resolved):
        main_deck = deck.decks[0]
        used = sum(sum(entry.sizes) for entry in resolved if entry.deck == main_deck)
        spare = deck_sizes[main_deck] - used
        hands = Round(
            cards=_hand_sizes(options, len(seats), max(spare, 0)), name=options.hands_step
        )
        resolved.insert(0, _resolve_round(hands, "cards", seats, order, deck_sizes))
    elif options.cards is not None:
        raise InputError(
            translate("this game's steps fix the size of a hand; leave out cards"), option="cards"
        )
    _check_sizes(resolved, deck)
    steps = [step for entry in resolved for step in _to_steps(entry, options.packet)]
    later = [
        dealt
        for index, step in enumerate(options.later_steps)
        for dealt in _to_steps(
            _resolve_round(step, f"later_steps/{index}", seats, order, deck_sizes), options.packet
        )
    ]
    # A pile that only later steps deal to starts empty.
    known = {*seats, *(step.to for step in steps)}
    steps += [Step(step.to, 0) for step in later if step.to not in known]
    return Plan(
        seats,
        steps,
        later_steps=later,
        rest=options.rest.casefold(),
        sorted_piles=[name.casefold() for name in options.sort_piles],
        rotate=options.rotate,
        facts=_fixed_facts(options, deck),
        layout="columns" if options.columns else options.direction,
        seen_by=options.seen_by,
        pieces=options.pieces,
        sequence=options.sequence or _usual_sequence(options, deck),
        bare_ranks=options.bare_ranks,
    )


def _usual_sequence(options: Options, deck: Deck) -> Sequence[str]:
    """Return the pack's ranks from the lowest, or none if the cards came from somewhere else."""
    ranks = rank_symbols(options.ranks)
    return ranks[::-1] if set(ranks) <= set(deck.ranks) else ()


def _resolve_round(
    step: Round, path: str, seats: list[str], order: list[str], decks: Collection[str]
) -> _ResolvedRound:
    targets, name = _targets(step, seats, order), (step.from_ or next(iter(decks))).casefold()
    if name not in decks:
        if any(decks):
            message = translate("unknown deck {!r}; choose from {}", step.from_, ", ".join(decks))
        else:
            message = translate("unknown deck {!r}; this game has only one", step.from_)
        raise InputError(message, option=f"{path}/from")
    return _ResolvedRound(step, path, targets, _card_counts(step, targets), name)


def _check_sizes(rounds: Sequence[_ResolvedRound], deck: Deck) -> None:
    if len(deck.decks) == 1:
        deck.require(sum(sum(entry.sizes) for entry in rounds))
    sizes, needed = Counter(card.deck for card in deck), Counter[str]()
    for entry in rounds:
        needed[entry.deck] += sum(entry.sizes)
        if needed[entry.deck] > sizes[entry.deck]:
            message = translate(
                "by this step the deal needs {} cards from {}, but it has only {}",
                needed[entry.deck],
                entry.deck,
                sizes[entry.deck],
            )
            raise InputError(message, option=entry.path)


def _to_steps(resolved: _ResolvedRound, usual_packet: int) -> list[Step]:
    step, _, targets, sizes, deck = resolved
    if len(targets) == 1 or step.sets_trump or step.sets_level:
        face_up = step.face_up or step.sets_trump or step.sets_level
        steps = [Step(targets[0], sum(sizes), face_up, step.sets_trump, sets_level=step.sets_level)]
    else:
        steps = go_round(targets, sizes, step.packet or usual_packet, step.face_up)
    if not (deck or step.name or step.seen_by):
        return steps
    return [replace(part, deck=deck, name=step.name or "", seen_by=step.seen_by) for part in steps]


def _find_seat(seats: list[str], word: str) -> str | None:
    """Return the seat that a word names, ignoring case, or None if there is none."""
    return next((seat for seat in seats if seat.casefold() == word.casefold()), None)


def _pile_round(name: str, pile: int | Pile) -> Round:
    pile = Pile(pile) if isinstance(pile, int) else pile
    return Round(to=name, **vars(pile))


def _targets(step: Round, seats: list[str], order: list[str]) -> list[str]:
    """Return the seats or the pile that a round deals to."""
    if step.to is None:
        return order
    if seat := _find_seat(seats, step.to):
        return [seat]
    name = step.to.casefold()
    if re.fullmatch(r"p\d+", name):
        return [Plan(seats, ()).seat(name, option="steps")]
    return [{"first": order[0], "last": order[-1]}.get(name, name)]


def _card_counts(step: Round, targets: list[str]) -> tuple[int, ...]:
    counts = (step.cards,) * len(targets) if isinstance(step.cards, int) else step.cards
    if len(counts) != len(targets):
        message = translate(
            "a step lists {} counts of cards, but deals to {}", len(counts), len(targets)
        )
        raise InputError(message, option="steps")
    return counts


def _hand_sizes(options: Options, seats: int, spare: int) -> int | tuple[int, ...]:
    if isinstance(options.cards, int):
        return options.cards
    if options.cards != "all":
        return max(spare // seats, 1)
    rounds, left = divmod(spare, seats * options.packet)
    last = [min(max(left - seat * options.packet, 0), options.packet) for seat in range(seats)]
    return tuple(rounds * options.packet + cards for cards in last)


def _fixed_facts(options: Options, deck: Deck) -> dict[str, str]:
    facts = {}
    if options.trump is not None:
        with blame_option("trump"):
            facts["trump"] = deck.suit(options.trump)
    if options.level is not None:
        with blame_option("level"):
            facts["level"] = deck.rank(options.level)
    return facts
