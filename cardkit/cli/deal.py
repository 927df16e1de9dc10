"""`cardkit deal`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from operator import length_hint

from ..dealing.deals import Deals
from ..game import Game
from ..support.errors import InputError
from ..support.translation import translate
from .arguments import (
    GAME,
    add_count,
    add_examples,
    add_flags,
    game_of,
    note_choices,
    public_of,
    refuse_overwriting,
    request_of,
)
from .terminal import progress_bar, widen_pipe


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Deal cards."""
    add_count(parser, "how many deals (default: one, or a whole lesson)")
    add_flags(parser, *GAME, "--first", "--generator", "--where", "--give", "--max-tries")
    parser.add_argument(
        "--format", metavar="NAME", help="text, json, jsonl, csv, html, or a plugin's"
    )
    add_flags(parser, "--output")
    parser.add_argument(
        "--view",
        action="append",
        default=[],
        metavar="SEAT",
        help="only what this seat, or `public`, may see; may be repeated",
    )
    parser.add_argument(
        "--until", metavar="STEP", help="the deal as it stood after this step, such as flop"
    )
    add_flags(parser, "--lang", "--secret", "--public", "--player-seed")
    add_examples(
        parser,
        "--rules bridge.yaml",
        "--rules standard --set players=5 --set cards=7",
        "--rules 斗地主 --seed 7 -o deal.html",
        '-n 10 --where "hcp(north) in 15..17" --format jsonl',
        "--rules duplicate.yaml -n 32 -o monday.pbn -o monday.html",
    )
    return _run


def _deals_from_secret(arguments: Namespace) -> tuple[Game, Deals]:
    from ..proof.commitment import committed_deals

    if arguments.secret is None:
        raise InputError(translate("--public and --player-seed go with --secret"))
    if arguments.seed is not None or arguments.load:
        raise InputError(
            translate("the secret decides the deals, so --seed and --load cannot be used")
        )
    if arguments.set and not arguments.rules:
        raise InputError(translate("the commitment fixes every option, so leave out --set"))
    return committed_deals(
        arguments.secret,
        public_of(arguments),
        arguments.count,
        first=arguments.first,
        game=game_of(arguments) if arguments.rules else None,
        lang=arguments.lang,
        jobs=arguments.jobs,
        **request_of(arguments),
    )


def _run(arguments: Namespace) -> None:
    refuse_overwriting(arguments, *arguments.output)
    if (arguments.secret, arguments.public, arguments.player_seed) != (None, None, None):
        game, deals = _deals_from_secret(arguments)
    else:
        game, first = game_of(arguments), 1 if arguments.first is None else arguments.first
        seed, jobs = arguments.seed, arguments.jobs
        deals = game.deals(
            arguments.count, first=first, seed=seed, jobs=jobs, **request_of(arguments)
        )
    refuse_overwriting(arguments, *arguments.output, game=game)
    if length_hint(deals) > 1000:
        widen_pipe()
    # Deals that scroll past are their own sign of progress, and a bar would garble them.
    scrolls = sys.stdout.isatty() and (not arguments.output or "-" in arguments.output)
    with nullcontext(lambda done: None) if scrolls else progress_bar(length_hint(deals)) as advance:
        note_once = cache(lambda: note_choices(arguments, deals.seed, deals.shuffle))

        def progress(done: int) -> None:
            note_once()
            advance(done)

        game.write(
            deals,
            *arguments.output,
            format=arguments.format,
            view="+".join(arguments.view) if arguments.view else None,
            until=arguments.until,
            progress=progress,
        )
