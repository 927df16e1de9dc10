"""`cardkit simulate`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from ..analysis.plots import check_plot
from ..analysis.simulation import Simulation
from ..dealing.methods import METHODS
from ..formats.spreadsheet import csv_text
from ..support.errors import InputError, NoMatchError
from ..support.jsontext import dumps
from ..support.translation import translate
from .arguments import (
    GAME,
    add_count,
    add_examples,
    add_flags,
    game_of,
    note_choices,
    number,
    request_of,
)
from .terminal import progress_bar, report, report_verbatim


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """Gather statistics over many deals."""
    add_count(parser, "how many tries")
    parser.add_argument("--matches", type=number, metavar="N", help="or how many matching deals")
    add_flags(parser, *GAME, "--generator", "--where", "--give", "--max-tries")
    add_flags(parser, "--average", "--frequency", "--plot", "--lang")
    add_flags(parser, "--format", choices=("text", "json", "csv"))
    add_examples(
        parser,
        '-n 1e7 --where "hcp(north) in 15..17" --average "hcp(south)"',
        '--rules holdem -n 1e6 --frequency "of_a_kind(p1+board)" --plot kinds.png',
    )
    return _run


def _run(arguments: Namespace) -> None:
    if (arguments.count is None) == (arguments.matches is None):
        raise InputError(translate("give either -n TRIES or --matches N"))
    if arguments.plot:
        check_plot(arguments.plot)
        if not (arguments.average or arguments.frequency):
            raise InputError(translate("--plot needs a --frequency or an --average to draw"))
    game = game_of(arguments)
    try:
        with progress_bar(arguments.count or arguments.matches) as progress:
            result = game.simulate(
                arguments.count,
                matches=arguments.matches,
                averages=arguments.average,
                frequencies=arguments.frequency,
                seed=arguments.seed,
                jobs=arguments.jobs,
                progress=progress,
                **request_of(arguments),
            )
    except NoMatchError as error:
        if error.partial:
            _show(error.partial, arguments)
        raise
    _show(result, arguments)
    if arguments.plot:
        result.plot(arguments.plot)


def _show(result: Simulation, arguments: Namespace) -> None:
    narrows = result.shuffle in METHODS and METHODS[result.shuffle]().narrows
    note_choices(arguments, result.seed, result.shuffle if narrows else None)
    if arguments.format == "json":
        report([dumps(result.to_dict())])
    elif arguments.format == "csv":
        report_verbatim(csv_text(_csv_rows(result)))
    else:
        report([str(result)])


def _csv_rows(result: Simulation) -> Iterator[tuple[object, ...]]:
    yield "statistic", "expression", "value", "result", "error"
    for name in ("generated", "matched", "share", "seed", "shuffle"):
        yield name, "", "", getattr(result, name), ""
    for average in result.averages:
        yield "average", average.expression, "", average.mean, average.error
    for table in result.frequencies:
        yield from (("frequency", table.expression, *row, "") for row in table.counts.items())
