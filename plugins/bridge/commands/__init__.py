"""`cardkit bridge`. Each module has a function that fills a parser and returns what to run."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from . import analyse, convert, course, handouts, questions, run, squaredeal, stats

_COMMANDS = {
    "run": (run.command, "lesson.dlr -p 24 -s 7"),
    "convert": (convert.command, "monday.pbn extra.lin --boards 1-8 -o class.pbn -o class.dup"),
    "handouts": (handouts.command, "--rules transfers -o class"),
    "course": (course.command, "1-3 --system acol -o class"),
    "stats": (stats.command, "monday.pbn"),
    "lead": (questions.lead, '3NS --give west=QJT2.A85.93.9742 --where "hcp(NS) > 24"'),
    "compare": (questions.compare, '3NS 4SN --where "hcp(NS) in 25..27 and spades(NS) == 8"'),
    "analyse": (analyse.command, "monday.pbn:7 --best-from 3"),
    "squaredeal": (squaredeal.command, "cup.sqd --phase 1"),
}


def bridge(parser: ArgumentParser) -> Callable[[Namespace], int | None]:
    """Edit and hand out boards, run dealer scripts, and analyse leads, contracts and play."""
    commands = parser.add_subparsers(dest="action", required=True, metavar="COMMAND")
    actions = {}
    for name, (command, example) in _COMMANDS.items():
        summary, epilog = command.__doc__, f"example: cardkit bridge {name} {example}"
        subparser = commands.add_parser(name, help=summary, description=summary, epilog=epilog)
        actions[name] = command(subparser)
    return lambda arguments: actions[arguments.action](arguments)
