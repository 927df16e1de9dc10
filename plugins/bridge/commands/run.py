"""`cardkit bridge run`."""

from argparse import ArgumentParser, Namespace

from . import shared


def command(parser: ArgumentParser) -> shared.Action:
    """Run a script in dealer's language."""
    parser.add_argument("script", nargs="?", default="-", help="a file; by default standard input")
    parser.add_argument("-s", "--seed", metavar="TEXT", help="repeat a run")
    parser.add_argument("-p", dest="produce", type=int, metavar="N", help="stop after N matches")
    parser.add_argument("-g", dest="generate", type=int, metavar="N", help="stop after N tries")
    parser.add_argument("-q", dest="quiet", action="store_true", help="leave out printpbn's output")
    parser.add_argument("--shuffle", metavar="NAME", help="the method; `direct` pins the deals")
    parser.add_argument(
        "--give", action="append", default=[], metavar="SEAT=CARDS", help="as predeal"
    )
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="an option")
    parser.add_argument(
        "--load", action="append", default=[], metavar="FILE.py", help="more functions"
    )
    parser.add_argument("--jobs", type=int, metavar="N", help="threads; by default all cores")
    return _run


def _run(arguments: Namespace) -> int:
    from ..scripts.run import run_script

    return run_script(arguments)
