"""How often each of some hands or ranges wins: by the first of four methods that can answer."""

import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from cardkit import Game, InputError, NoMatchError, translate

from .outcomes import Counts, Measures, Weight, equity_by_kind, plain_number, share_of
from .question import Question
from .results import Equity, Share

__all__ = ["Equity", "Share", "equity"]
MOST_HANDS, USUAL_TRIES = 9, 2_000_000
#: The most cases that `odds` will count one by one, and the most counts that weights may call for.
_MOST_CASES, _MOST_COUNTS = 150_000_000, 64
#: The `partial` method draws again whenever hands clash. It is left when that needs more draws than
#: this in all, or for a sample of the usual size when fewer hands than this fit.
_MOST_DRAWS, _RARELY_FIT = 2e9, 0.05


def hands_in(texts: Sequence[str]) -> list[str]:
    """Return the hands in texts that may each hold several, as in `AK vs QQ`."""
    parts = (part for text in texts for part in re.split(r"(?i)\b(?:versus|vs?)\b\.?", text))
    return [part.strip() for part in parts if part.strip()]


def split_hands(texts: Sequence[str]) -> list[str]:
    """Return a hand for each player, or raise `InputError` if there are too few or too many."""
    if not 2 <= len(hands := hands_in(texts)) <= MOST_HANDS:
        message = translate("equity takes 2 to {} hands, not {}", MOST_HANDS, len(hands))
        raise InputError(message, option="hands")
    return hands


def equity(
    game: Game,
    hands: Sequence[str],
    *,
    board: str = "",
    dead: str = "",
    count: int | None = None,
    seed: str | int | None = None,
    jobs: int | None = None,
    progress: Callable[[int], object] | None = None,
    by_hand: bool = False,
) -> Equity:
    """Return how often each hand wins, and its share of the pot.

    Each hand is some cards, a range or `random`, for one seat of a poker game. `board` has the
    shared cards so far, and `dead` has any that are out of play. The result is exact wherever the
    deals can be counted. A `count` asks for a sample of that size. With `by_hand`, each player
    also gets the equity of every hand in its range.
    """
    most, hands = min(MOST_HANDS, len(game.table.seats)), [" ".join(hand.split()) for hand in hands]
    if not 2 <= len(hands) <= most:
        raise InputError(translate("equity takes 2 to {} hands, not {}", most, len(hands)))
    question, how = Question(game, hands, board, dead), {"jobs": jobs, "progress": progress}
    if by_hand and (question.has_low or any(player.size != 2 for player in question.players)):
        raise InputError(
            translate("equity by hand is for hands of two cards, and a pot with no low half")
        )
    try:
        counts = (
            None
            if count is not None
            else _compared(question, by_hand, how) or _counted(question, by_hand, how)
        )
        if is_sample := counts is None:
            seed = secrets.token_hex(32) if seed is None else seed
        counts = counts or _sampled(question, by_hand, count, {"seed": seed, **how})
    except NoMatchError as error:
        raise InputError(translate("these ranges cannot be dealt together: {}", error)) from None
    if not (deals := sum(counts.outcomes.values())):
        raise InputError(translate("these ranges cannot be dealt together"))
    shares = tuple(share_of(question, seat, counts, is_sample) for seat in range(len(hands)))
    has_seed = is_sample or question.deals(are_ranges_listed=True) > _MOST_CASES
    if has_seed and not is_sample:  # release 1.1 sampled this, so programs expect these keys
        shares = tuple(replace(share, interval=(share.equity, share.equity)) for share in shares)
    seed_text = str(0 if seed is None else seed) if has_seed else None
    pairs = zip(question.players, counts.by_hand, strict=False)
    grids = [(player.text, equity_by_kind(own)) for player, own in pairs if len(player.cards) < 2]
    return Equity(
        not is_sample, plain_number(deals), shares, seed_text, tuple(question.lines()), grids
    )


def _compared(question: Question, by_hand: bool, how: dict[str, Any]) -> Counts | None:
    """Count two ranges board by board, scoring each hand once on each.

    Return None if the question cannot be counted in this way.
    """
    players = question.players
    if len(players) > 2 or question.has_low or players[0].size != players[1].size:
        return None
    if not question.board_size or all(len(player.cards) == player.size for player in players):
        return None
    first = players[0].holdings(are_whole=True)
    # Omaha's hands are many, so two equal ranges share one list.
    second = first if players[0].text == players[1].text else players[1].holdings(are_whole=True)
    if not first or not second:
        return None
    contest = question.game.contest({"p1": first[0], "p2": second[0]}, give=question.give)
    if not (sides := contest.compare("poker(p1, board)", suits_alike=True, **how)):
        return None
    unit, (ahead, level, deals) = (
        first[1] * second[1],
        map(sum, zip(*sides[0].values(), strict=True)),
    )
    outcomes = {0b01: unit * ahead, 0b10: unit * (deals - ahead - level), 0b11: unit * level}
    hands = (
        {holding: (2 * ahead + level, 2 * deals) for holding, (ahead, level, deals) in side.items()}
        for side in sides
    )
    return Counts(outcomes, list(hands) if by_hand else ())


def _counted(question: Question, by_hand: bool, how: dict[str, Any]) -> Counts | None:
    """Count every deal, once for each choice of a weight from each range.

    Return None if there are too many cases, or if they cannot be counted exactly.
    """
    ranges = [player for player in question.players if player.is_range]
    counts = prod(len(player.weights) for player in ranges)
    if counts > _MOST_COUNTS or counts * question.deals(are_ranges_listed=True) > _MOST_CASES:
        return None
    measures = Measures(question, by_hand)
    tables: list[dict[int, Weight]] = [{} for _ in measures.formulas]
    for tests in product(*(player.tests() for player in ranges)):
        where = " and ".join(test for test, _ in tests) or "1"
        odds = question.game.odds(
            where,
            give=question.all_given,
            frequencies=measures.formulas,
            shuffle="direct",
            count=1,
            **how,
        )
        if odds.fraction is None:
            return None
        deals = (
            odds.fraction
            * question.deals(are_ranges_listed=False)
            * prod(share for _, share in tests)
        )
        for table, frequency in zip(tables, odds.frequencies if deals else (), strict=False):
            for value, chance in frequency.chances.items():
                table[value] = table.get(value, 0) + Fraction(chance) * deals
    return measures.counts(tables)


def _sampled(question: Question, by_hand: bool, count: int | None, how: dict[str, Any]) -> Counts:
    """Return the counts of the outcomes in a random sample of deals."""
    measures, tries = Measures(question, by_hand), USUAL_TRIES if count is None else count
    ranges = [player for player in question.players if player.is_range]
    needs_weights = any(player.patterns or len(player.weights) > 1 for player in ranges)
    if needs_weights or ranges[2:]:
        holdings = {
            player.seat: listed[0]
            for player in ranges
            if (listed := player.holdings(are_whole=False))
        }
        if len(holdings) < len(ranges):
            raise InputError(
                translate("this range has too many hands; give its items the same number of cards")
            )
        contest = question.game.contest(holdings, give=question.all_given)
        if needs_weights or contest.chance_to_fit() < (
            _RARELY_FIT if count is None else tries / _MOST_DRAWS
        ):
            return measures.counts(contest.sample(tries, measures.formulas, **how))
    # A seed must go on giving the samples that it gave by this method.
    where = " and ".join(test for player in ranges for test, _ in player.tests()) or "1"
    sample = question.game.simulate(
        tries,
        where=where,
        give=question.all_given,
        frequencies=measures.formulas,
        shuffle="partial",
        **how,
    )
    return measures.counts([frequency.counts for frequency in sample.frequencies])
