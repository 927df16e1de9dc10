"""The odds of holding some cards by each turn, after an opening hand and its mulligans."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..conditions.formula import FormulaData
from ..conditions.graph import all_of, needs_whole_deals
from ..conditions.nodes import Node
from ..conditions.parser import define, new_scope, parse
from ..conditions.tokens import in_quotes
from ..counting.by_turn import TurnCount, TurnProblem
from ..counting.problem import Budget, TooLargeError
from ..counting.reduced import places_read
from ..dealing.request import spec_for
from ..model.cards import Deck, folded, is_card_name
from ..model.randomness import text_seed
from ..rulefiles.blueprint import Blueprint
from ..support.activity import clear_status, report_progress
from ..support.arithmetic import confidence_interval
from ..support.errors import InputError, quote, unknown, warn, whole_number
from ..support.translation import speaking, translate
from .restating import describe_game, describe_readings
from .turn_odds import TurnOdds
from .turn_sampling import TurnSampler

_USUAL_TURNS, _MOST_TURNS, _USUAL_TRIES, _MOST_MULLIGANS = 5, 100, 10_000, 100
#: About fifteen seconds of counting, and the choices of bottom cards that this has room for.
_STEPS, _MOST_CHOICES = 150_000_000, 1_000_000


class TurnQuestion(NamedTuple):
    """The arguments of `Game.odds_by_turn`."""

    wants: Sequence[str]
    turns: int | None
    on_the_draw: bool
    keeps: Sequence[str]
    mulligans: int | None
    free: int


def odds_by_turn(
    blueprint: Blueprint, question: TurnQuestion, count: int | None, seed: object
) -> TurnOdds:
    hand_size = _hand_size(blueprint)
    if method := spec_for(blueprint, {}).named:
        method.require_uniform(translate("counting the odds"))
    draws, bottoms = (
        _draws(question, len(blueprint.deck) - hand_size),
        _bottoms(question, hand_size),
    )
    wants = [
        [_parse(blueprint, text, "want", turn) for text in question.wants]
        for turn in range(1, len(draws) + 1)
    ]
    keep = [_parse(blueprint, text, "keep", None) for text in question.keeps]
    problem = TurnProblem(
        len(blueprint.deck), hand_size, _test(keep), list(map(_test, wants)), draws
    )
    tries = whole_number("count", _USUAL_TRIES if count is None else count, 1, 10**9)
    try:
        odds = _counted(problem, bottoms)
    except TooLargeError:
        seed = blueprint.rules.settings.seed if seed is None else seed
        odds = _sampled(problem, bottoms, tries, seed)
    with speaking(blueprint.table.lang):
        lines = [translate("Game: {}", describe_game(blueprint))]
        lines += [translate("Wanted: {}", formula.span.text) for formula in wants[0]]
        lines += _describe_play(question, keep, bottoms, odds.exact)
        lines += describe_readings(blueprint.table, [*wants[-1], *keep])
    wanted = " and ".join(formula.span.text for formula in wants[0])
    return replace(odds, _lang=blueprint.table.lang, _want=wanted, _question=lines)


def _hand_size(blueprint: Blueprint) -> int:
    """Return the size of the first seat's hand, if the game deals it as plainly as is assumed."""
    (fewest, most), settings = blueprint.sizes[0], blueprint.rules.settings
    has_rules = (
        settings.where
        or settings.give
        or settings.kinds
        or settings.redeal
        or blueprint.plan.redeal
    )
    if fewest != most or blueprint.deck.decks[1:] or has_rules:
        raise InputError(
            translate(
                "odds by turn need one deck and a hand of one size, with no condition or redeal"
            )
        )
    return most


def _draws(question: TurnQuestion, stock: int) -> list[int]:
    """Return how many cards have been drawn by each turn."""
    first = int(bool(question.on_the_draw))
    possible = stock + 1 - first
    turns = min(_USUAL_TURNS, max(possible, 1)) if question.turns is None else question.turns
    if whole_number("turns", turns, 1, _MOST_TURNS) > possible:
        raise InputError(translate("the deck has cards for only {} turns", possible))
    return list(range(first, first + turns))


def _bottoms(question: TurnQuestion, hand_size: int) -> list[int]:
    """Return how many cards go to the bottom after each number of mulligans."""
    free = whole_number("free", question.free, 0, _MOST_MULLIGANS)
    most = free + min(2, hand_size) if question.mulligans is None else question.mulligans
    most = whole_number("mulligans", most, 0, free + hand_size)
    if not question.keeps:
        if question.mulligans or free:
            warn(translate("without a condition for keeping a hand, no mulligan is taken"))
        return [0]
    return [max(mulligans - free, 0) for mulligans in range(most + 1)]


def _parse(blueprint: Blueprint, text: str, name: str, turn: int | None) -> FormulaData:
    """Parse a condition on a hand of any size. The bare name of a card or tag asks for one."""
    scope = new_scope(blueprint, [(0, len(blueprint.deck))] * len(blueprint.table.places))
    if turn is not None and "turn" not in {*scope.definitions, *scope.card_sets}:
        define(f"turn = {turn}", name, scope)
    if (
        isinstance(text, str)
        and is_card_name(blueprint.deck, text)
        and text not in scope.definitions
    ):
        text = f"hascard(p1, {in_quotes(text.strip())})"
    try:
        formula = parse(text, name, scope)
    except InputError:
        if not isinstance(text, str) or re.search("[(<>=]", text):
            raise
        raise _unknown_card_error(blueprint.deck, text.strip(), name) from None
    if needs_whole_deals([formula.node]) or any(places_read([formula.node])):
        raise InputError(translate("this may ask only about the cards of the hand p1"), name)
    return formula


def _unknown_card_error(deck: Deck, text: str, name: str) -> InputError:
    """Return the error for a text that is no condition, and so was meant as the name of a card."""
    names = [*dict.fromkeys(card.code for card in deck), *deck.tags]
    if len(named := [known for known in names if folded(known) in folded(text)]) > 1:
        message = (
            "{} names several cards; for all of them, give each one separately, as in --{} {}, "
            "and for any one, write hascard(p1, {})"
        )
        listed = ", ".join(map(in_quotes, named[:8]))
        return InputError(translate(message, quote(text), name, quote(named[0]), listed), name)
    # A card is often known by the start of its name, or by its front face.
    if starting := [known for known in names if folded(known).startswith(folded(text))]:
        message = "unknown {} {}; did you mean {}?"
        return InputError(
            translate(message, translate("card"), quote(text), quote(starting[0])), name
        )
    return InputError(unknown("card", text, names), name)


def _test(formulas: Sequence[FormulaData]) -> Node:
    return all_of(formula.test for formula in formulas)


def _counted(problem: TurnProblem, bottoms: Sequence[int]) -> TurnOdds:
    """Return the exact odds by turn, or raise `TooLargeError` if that is too much work."""
    with Budget(_STEPS) as budget:
        keeps = TurnCount(problem, 0, budget).chance_to_keep()
        reached = [(1 - keeps) ** mulligans for mulligans in range(len(bottoms))]
        needed = {bottom for bottom, chance in zip(bottoms, reached, strict=True) if chance}
        counts = {bottom: TurnCount(problem, bottom, budget) for bottom in needed}
        if sum(counts[bottom].choices() for bottom in needed - {0}) > _MOST_CHOICES:
            raise TooLargeError
        by_bottom = {bottom: count.chances() for bottom, count in counts.items()}
    turns, taken = dict.fromkeys(range(1, len(problem.wants) + 1), Fraction(0)), {}
    for mulligans, (bottom, reach) in enumerate(zip(bottoms, reached, strict=True)):
        is_last = mulligans == len(bottoms) - 1
        taken[mulligans] = reach if is_last else reach * keeps
        if reach:
            chances = by_bottom[bottom].forced if is_last else by_bottom[bottom].kept
            turns = {turn: turns[turn] + reach * chance for turn, chance in enumerate(chances, 1)}
    return TurnOdds(True, dict(turns), dict(taken))


def _sampled(problem: TurnProblem, bottoms: Sequence[int], tries: int, seed: object) -> TurnOdds:
    """Estimate the odds by turn, with confidence intervals, from `tries` random games."""
    text, key = text_seed(seed)
    sampler, taken = TurnSampler(problem, bottoms, key), Counter[int]()
    sums, squares = [0.0] * len(problem.wants), [0.0] * len(problem.wants)
    for number in range(1, tries + 1):
        mulligans, shares = sampler.play(number)
        taken[mulligans] += 1
        for turn, share in enumerate(shares):
            sums[turn] += share
            squares[turn] += share * share
        if number % 100 == 0:
            report_progress(
                translate("estimating: {:,} of {:,} tries", number, tries), number, tries
            )
    clear_status()
    means = {turn: total / tries for turn, total in enumerate(sums, 1)}
    intervals = {
        turn: confidence_interval(mean, tries, squares[turn - 1] / tries - mean * mean)
        for turn, mean in means.items()
    }
    shares_taken = {mulligans: taken[mulligans] / tries for mulligans in range(len(bottoms))}
    return TurnOdds(False, dict(means), dict(shares_taken), intervals, tries, text)


def _describe_play(
    question: TurnQuestion, keep: Sequence[FormulaData], bottoms: Sequence[int], is_exact: bool
) -> list[str]:
    lines = [
        translate(
            "A card is drawn on every turn."
            if question.on_the_draw
            else "A card is drawn on every turn but the first."
        )
    ]
    lines += [translate("A hand is kept if: {}", formula.span.text) for formula in keep]
    if keep:
        free = min(question.free, len(bottoms) - 1)
        lines.append(translate("Mulligans: at most {}, of which {} free", len(bottoms) - 1, free))
    if bottoms[-1]:
        lines.append(
            translate(
                "The cards for the bottom are those that give each turn its best chance."
                if is_exact
                else "The bottom cards are chosen by sampling, so best play may do a little better."
            )
        )
    return lines
