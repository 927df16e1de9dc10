"""`cardkit audit`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from itertools import chain

from ..analysis.audit import SIGNIFICANCE, Audit
from ..analysis.plots import check_plot
from ..support.errors import InputError
from ..support.translation import translate
from .arguments import (
    GAME,
    add_count,
    add_examples,
    add_flags,
    game_of,
    note_choices,
)
from .terminal import progress_bar, report


def command(parser: ArgumentParser) -> Callable[[Namespace], int]:
    """Test a shuffle, or a file of deals, for bias. Exits with 1 if it finds any."""
    add_count(parser, "how many shuffles (default: 200,000)")
    add_flags(parser, *GAME, "--generator", "--plot")
    parser.add_argument(
        "--deals",
        action="append",
        metavar="FILE",
        help="audit these hands instead; may be repeated",
    )
    add_flags(parser, "--format", "--lang")
    add_examples(
        parser, "--shuffle naive-swap --plot map.png", '--shuffle "riffle*7"', "--deals season.pbn"
    )
    return _run


def _run(arguments: Namespace) -> int:
    if arguments.deals and (arguments.shuffle or arguments.generator or arguments.count):
        raise InputError(
            translate("--deals audits a whole file, so it takes no --shuffle, --generator or -n")
        )
    if arguments.plot:
        check_plot(arguments.plot)
    game = game_of(arguments)
    with progress_bar(arguments.count) as progress:
        audit = game.audit(
            arguments.count,
            shuffle=arguments.shuffle,
            generator=arguments.generator,
            deals=chain(*map(game.read, arguments.deals)) if arguments.deals else None,
            seed=arguments.seed,
            jobs=arguments.jobs,
            progress=progress,
        )
    note_choices(arguments, audit.seed, None)
    report([json.dumps(audit.to_dict())] if arguments.format == "json" else _lines(audit))
    if arguments.plot:
        audit.plot(arguments.plot)
    return int(audit.biased)


def _percent(share: float) -> str:
    return f"{share:+.1%}" if share < 100 else "over 100 times"


def _lines(audit: Audit) -> Iterator[str]:
    what = f"shuffles by {audit.shuffle}" if audit.shuffle else "deals"
    verdict = "Too few deals to judge" if audit.verdict == "too few deals" else audit.verdict
    yield from (f"{verdict.capitalize()}: {audit.count:,} {what}", "")
    yield f"{'test':27}{'corrected p':13}worst deviation from fair"
    for test in audit.tests:
        p_value = f"{test.p_value:.2g}" if test.p_value > 1e-99 else "<1e-99"
        flag = " *" if test.p_value < SIGNIFICANCE else ""
        yield f"{test.name:27}{p_value + flag:13}{_percent(test.deviation)}, {test.worst}"
    yield ""
    if audit.biased:
        yield f"* A fair shuffle does this about once in {1 / SIGNIFICANCE:,.0f} audits."
    first = audit.tests[0]
    yield f"So many deals would show a bias of {first.detectable:.1%} in one {first.name}."
    yield "A smaller bias, or one of another kind, could pass unseen."
    if (distance := audit.riffle_distance) is not None:
        form = ".6f" if distance > 1e-4 else ".3g"
        yield f"The exact total variation distance from fair is {distance:{form}}."
