"""`cardkit bridge lead` and `cardkit bridge compare`."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from cardkit import Game, NoMatchError, translate
from cardkit.commands import add_flags, game_of, note, progress_bar, report, request_of

from . import shared

if TYPE_CHECKING:
    from ..questions import Question

_USUAL_COUNT = 200


def lead(parser: ArgumentParser) -> shared.Action:
    """Rank the opening leads against a contract."""
    parser.add_argument("contract", nargs="+", metavar="CONTRACT", help="as 3NS or 3NT by South")
    parser.add_argument("--hand", metavar="HAND", help="the hand on lead, as QJT2.A85.93.9742")
    _add_flags(parser)

    def run(arguments: Namespace) -> None:
        from ..hands import full_hand
        from ..questions import WhichLead

        contract = " ".join(arguments.contract)
        question = WhichLead(contract, _take_vulnerability(arguments), arguments.scoring)
        if arguments.hand:
            arguments.give = [
                *(arguments.give or ()),
                f"{question.leader}={full_hand(arguments.hand)}",
            ]
        _ask(question, game_of(arguments), arguments)

    return run


def compare(parser: ArgumentParser) -> shared.Action:
    """Rank some contracts on the same deals."""
    parser.add_argument(
        "contracts",
        nargs="+",
        metavar="CONTRACT",
        help="such as 1NS, 4HxN or '3NS if hcp(S) > 15 else 2NS'",
    )
    _add_flags(parser)

    def run(arguments: Namespace) -> None:
        from ..questions import WhichContract

        vulnerable, game = _take_vulnerability(arguments), game_of(arguments)
        _ask(
            WhichContract(arguments.contracts, vulnerable, arguments.scoring, game), game, arguments
        )

    return run


def _add_flags(parser: ArgumentParser) -> None:
    add_flags(parser, "--give", "--where", "--rules", "--set", "--load", "--seed")
    add_flags(parser, "--shuffle", "--max-tries", "--lang")
    add_flags(parser, "-n", default=_USUAL_COUNT, help=f"how many deals (default: {_USUAL_COUNT})")
    parser.add_argument("--vulnerable", metavar="SIDES", help="none (the default), ns, ew or all")
    parser.add_argument(
        "--scoring",
        type=str.lower,
        choices=("imps", "matchpoints"),
        default="imps",
        help="what ranks them",
    )
    add_flags(parser, "--format")


def _take_vulnerability(arguments: Namespace) -> str | None:
    """Return the vulnerability from `--vulnerable` or `--set`, and remove it from `--set`.

    That makes `--set vulnerable=ns` work even in a game that has no such option.
    """
    options = shared.split_pairs(arguments.set)
    arguments.set = [
        flag for flag, (key, _) in zip(arguments.set, options, strict=True) if key != "vulnerable"
    ]
    return arguments.vulnerable or dict(options).get("vulnerable")


def _ask(question: Question, game: Game, arguments: Namespace) -> None:
    """Deal, solve and print the ranking. If that is cut short, print the ranking so far."""
    deals = game.deals(arguments.count, seed=arguments.seed, **request_of(arguments))
    if arguments.seed is None:
        note(f"seed: {deals.seed}")
    question.premises += [translate("Rules: {}", arguments.rules)] if arguments.rules else []
    question.given = arguments.give or []
    question.premises += (
        translate("Condition: {}", " ".join(text.split())) for text in arguments.where or ()
    )
    try:
        with progress_bar(arguments.count) as progress:
            question.answer(deals, progress)
    except (KeyboardInterrupt, NoMatchError):
        if len(question.scores):
            _show(question, arguments)
        raise
    _show(question, arguments)


def _show(question: Question, arguments: Namespace) -> None:
    ranking = question.ranking()
    if arguments.format == "json":
        note("\n".join(question.restated()))
    report([json.dumps(ranking.to_dict()) if arguments.format == "json" else str(ranking)])
