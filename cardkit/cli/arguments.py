"""The flags that commands share."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import Any, NoReturn

from ..dealing.methods import METHODS
from ..dealing.request import Request
from ..game import Game, blueprint_of, open_game
from ..rulefiles.tree import from_flag, refuse_full_width
from ..support.errors import InputError, quote, unknown
from ..support.files import is_same_file
from ..support.translation import language
from .terminal import note


class Arguments(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(
            formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False, **settings
        )

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """argparse would leave a subcommand's stray flag to the parser above, which has none."""
        parsed, strays = super().parse_known_args(self._with_values_joined(args), namespace)
        if strays:
            self.error(f"unrecognized arguments: {' '.join(strays)}")
        return parsed, strays

    def _with_values_joined(self, words: Sequence[str]) -> list[str]:
        """In `--seed -5` the number is a value, even where a command has the flag -5."""
        joined: list[str] = []
        for word in words:
            flag = self._option_string_actions.get(joined[-1]) if joined else None
            if flag and flag.nargs is None and re.fullmatch(r"-[0-9]*\.?[0-9]+", word):
                word = f"{joined.pop()}={word}"
            joined.append(word)
        return joined

    def error(self, message: str) -> NoReturn:
        if flag := re.match(r"unrecognized arguments: (--[\w-]+)", message):
            message = unknown("flag", flag[1], self._option_string_actions)
        raise InputError(f"{message}; see `{self.prog} --help`".replace("?; see", "? See"))


def number(text: str) -> int:
    """Large counts are easier to type as 1,000,000 or 1e6."""
    if not (
        found := re.fullmatch(
            r"(\d{1,15}|\d{1,3}(?:[,_]\d{3}){1,4})(?:e(\d\d?))?", text.strip().lower()
        )
    ):
        raise ArgumentTypeError(f"{quote(text)} is not a whole number")
    return int(re.sub("[,_]", "", found[1]) + "0" * int(found[2] or 0))


_EXPRESSIONS: dict[str, Any] = {"metavar": "EXPR", "action": "append", "default": []}
_FLAGS: dict[str, dict[str, Any]] = {
    "--rules": {"metavar": "FILE|NAME", "help": "a rule file, or a game (default: bridge)"},
    "--set": {
        "metavar": "KEY=VALUE",
        "action": "append",
        "default": [],
        "help": "change an option",
    },
    "--load": {
        "metavar": "FILE.py",
        "action": "append",
        "default": [],
        "help": "run this file and use its plugins",
    },
    "--shuffle": {
        "metavar": "NAME",
        "help": "placement, fisher-yates, direct, stacked, riffle*7,cut, none...",
    },
    "--generator": {
        "metavar": "NAME",
        "help": "chacha20 (default), or glibc or msvc for old deals",
    },
    "--seed": {
        "metavar": "TEXT",
        "help": "repeat deals; by default a random one, which is reported",
    },
    "--jobs": {"metavar": "N", "type": number, "help": "threads (default: all cores)"},
    "--where": {"metavar": "EXPR", "action": "append", "help": "a condition that deals must meet"},
    "--assume": _EXPRESSIONS | {"help": "count only among the deals that meet this"},
    "--average": _EXPRESSIONS | {"help": "its mean"},
    "--frequency": _EXPRESSIONS | {"help": "how often each value comes"},
    "--give": {"metavar": "SEAT=CARDS", "action": "append", "help": "fix cards before the deal"},
    "--max-tries": {"metavar": "N", "type": number, "help": "give up on a deal after N tries"},
    "-n": {"metavar": "COUNT", "dest": "count", "type": number, "help": "how many deals"},
    "--output": {
        "metavar": "FILE",
        "action": "append",
        "default": [],
        "help": "write a file in its extension's format; may be repeated; - is standard output",
    },
    "--format": {"type": str.lower, "choices": ("text", "json"), "default": "text"},
    "--first": {"metavar": "K", "type": number, "help": "the number of the first deal"},
    "--lang": {"metavar": "en|zh", "help": "the language of names and messages"},
    "--plot": {"metavar": "FILE", "help": "draw a picture: .png, .svg or .pdf"},
    "--secret": {"metavar": "FILE", "help": "the secret that `cardkit commit` wrote"},
    "--public": {"metavar": "VALUE", "help": "the public value that the commitment describes"},
    "--player-seed": {
        "action": "append",
        "metavar": "TEXT",
        "help": "in place of --public: one for each player, in order",
    },
}
GAME = ("--rules", "--set", "--load", "--shuffle", "--seed", "--jobs")


def add_flags(parser: ArgumentParser, *flags: str, **changes: Any) -> None:
    """Add flags that mean what they do elsewhere. `changes` are for `add_argument`."""
    for flag in flags:
        parser.add_argument(*["-o"] * (flag == "--output"), flag, **_FLAGS[flag] | changes)


def add_count(parser: ArgumentParser, meaning: str, required: bool = False) -> None:
    add_flags(parser, "-n", help=meaning, required=required)


def add_examples(parser: ArgumentParser, *examples: str) -> None:
    parser.epilog = "examples:" + "".join(
        f"\n  {parser.prog} {it}".replace("%", "%%") for it in examples
    )


def _pairs(flag: str, texts: list[str]) -> list[tuple[str, str]]:
    for text in texts:
        if "=" not in text:
            refuse_full_width(text, flag)
            raise InputError(f"expected {_FLAGS[flag]['metavar']}, not {quote(text)}", flag)
    return [(key.strip(), value) for key, _, value in (text.partition("=") for text in texts)]


def game_of(arguments: Namespace, usual: str = "bridge", /, **options: object) -> Game:
    """The game that `--rules`, `--set`, `--load` and `--lang` ask for, with any more options."""
    flags = vars(arguments)
    for key, value in _pairs("--set", flags.get("set") or []):
        options[key] = from_flag(value, f"--set {key}")
    rules = flags.get("rules") or usual
    game = open_game(rules, options, flags.get("lang"), flags.get("load", ()))
    if game.table.lang != "en":  # as with `--rules 斗地主`; it lasts until the command ends
        language.set(game.table.lang)
    return game


def _bracketed(condition: str) -> str:
    """A comment at its end must not swallow the bracket."""
    return f"({condition}\n)" if re.search("#|//", condition) else f"({condition})"


def request_of(arguments: Namespace) -> Request:
    """`--where`, `--give` and their like, as the arguments of a method that deals."""
    flags, give = vars(arguments), dict[str, str]()
    for seat, cards in _pairs("--give", flags.get("give") or []):
        give[seat] = f"{give[seat]},{cards}" if seat in give else cards
    where = flags.get("where") or []
    return Request(
        shuffle=flags.get("shuffle"),
        generator=flags.get("generator"),
        where=" and ".join(map(_bracketed, where)) if where[1:] else next(iter(where), None),
        give=give or None,
        max_tries=flags.get("max_tries"),
    )


def public_of(arguments: Namespace) -> str | list[str]:
    if (arguments.public is None) == (arguments.player_seed is None):
        raise InputError("--secret goes with either --public or each --player-seed")
    public: str | list[str] = arguments.player_seed or arguments.public
    return public


def refuse_overwriting(
    arguments: Namespace, *outputs: str | None, game: Game | None = None
) -> None:
    """No command writes over a file that it reads."""
    flags = vars(arguments)
    inputs = [flags.get("rules"), flags.get("secret"), *flags["load"], *(flags.get("deals") or ())]
    inputs += blueprint_of(game).rules.files_read() if game else ()
    for output in filter(None, outputs):
        if any(it and os.path.isfile(it) and is_same_file(it, output) for it in inputs):
            raise InputError("this command reads that file, so it will not write over it", output)


def note_choices(arguments: Namespace, seed: str | None, shuffle: str | None) -> None:
    """Say what was chosen for the user, so that the run can be repeated."""
    if seed is not None and arguments.seed is None:
        note(f"seed: {seed}")
    if arguments.shuffle is None and shuffle in METHODS:
        note(f"shuffle: {shuffle}")
