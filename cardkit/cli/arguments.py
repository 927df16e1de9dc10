"""The flags that commands share."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import Any, NoReturn

from ..dealing.methods import METHODS
from ..dealing.request import Request
from ..game import USUAL_GAME, Game, blueprint_of, open_game
from ..rulefiles.deck_list import is_from_text, path_of
from ..rulefiles.tree import from_flag, refuse_full_width
from ..support.errors import InputError, quote, unknown
from ..support.files import is_same_file
from ..support.translation import language, translate
from .terminal import note

#: argparse has no catalogues, so its usual errors are recognised here and translated.
_ARGPARSE_ERRORS = (
    "the following arguments are required: {}",
    "argument {}: invalid choice: {} (choose from {})",
    "argument {}: expected one argument",
    "argument {}: expected at least one argument",
    "argument {}: {}",
)


class Arguments(ArgumentParser):
    """A parser that raises `InputError` for a mistake, and suggests the flag that was meant."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False, **settings
        )

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Parse the arguments, and refuse any that are unknown.

        argparse would leave a subcommand's stray flag to the parent parser, which has no flags to
        suggest.
        """
        parsed, strays = super().parse_known_args(self._join_negative_values(args), namespace)
        if strays:
            if flag := re.match(r"--[\w-]+", strays[0]):
                self.error(unknown("flag", flag[0], self._option_string_actions))
            self.error(translate("unrecognized arguments: {}", " ".join(strays)))
        return parsed, strays

    def _join_negative_values(self, words: Sequence[str]) -> list[str]:
        """Turn `--seed -5` into `--seed=-5`, since a command may also have a flag `-5`."""
        joined: list[str] = []
        for word in words:
            flag = self._option_string_actions.get(joined[-1]) if joined else None
            if flag and flag.nargs is None and re.fullmatch(r"-[0-9]*\.?[0-9]+", word):
                word = f"{joined.pop()}={word}"
            joined.append(word)
        return joined

    def error(self, message: str) -> NoReturn:
        for wording in _ARGPARSE_ERRORS:
            if found := re.fullmatch(re.escape(wording).replace(r"\{\}", "(.+?)"), message):
                message = translate(wording, *found.groups())
                break
        if message.endswith(("?", "？")):
            raise InputError(translate("{} See `{} --help`", message, self.prog))
        raise InputError(translate("{}; see `{} --help`", message, self.prog))


def number(text: str) -> int:
    """Parse a whole number, which may be typed as 1,000,000 or 1e6."""
    found = re.fullmatch(r"(\d{1,15}|\d{1,3}(?:[,_]\d{3}){1,4})(?:e(\d\d?))?", text.strip().lower())
    if not found:
        raise ArgumentTypeError(translate("{} is not a whole number", quote(text)))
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
    """Add some of cardkit's own flags to a parser. `changes` override `add_argument`'s keywords."""
    for flag in flags:
        names = ("-o", flag) if flag == "--output" else (flag,)
        parser.add_argument(*names, **_FLAGS[flag] | changes)


def add_count(parser: ArgumentParser, meaning: str, required: bool = False) -> None:
    add_flags(parser, "-n", help=meaning, required=required)


def add_examples(parser: ArgumentParser, *examples: str) -> None:
    parser.epilog = "examples:" + "".join(
        f"\n  {parser.prog} {example}".replace("%", "%%") for example in examples
    )


def _pairs(flag: str, texts: list[str]) -> list[tuple[str, str]]:
    """Split each `KEY=VALUE` that was given to a flag."""
    for text in texts:
        if "=" not in text:
            refuse_full_width(text, flag)
            raise InputError(
                translate("expected {}, not {}", _FLAGS[flag]["metavar"], quote(text)), flag
            )
    return [(key.strip(), value) for key, _, value in (text.partition("=") for text in texts)]


def game_of(arguments: Namespace, usual: str = USUAL_GAME, /, **options: object) -> Game:
    """Load the game that `--rules`, `--set`, `--load` and `--lang` ask for.

    `usual` is the game if there is no `--rules`. `--set` overrides the `options`.
    """
    flags = vars(arguments)
    for key, value in _pairs("--set", flags.get("set") or []):
        options[key] = from_flag(value, f"--set {key}")
    rules = flags.get("rules") or usual
    game = open_game(rules, options, flags.get("lang"), flags.get("load", ()))
    if isinstance(plot := flags.get("plot"), str):
        refuse_overwriting(arguments, plot, game=game)
    if game.table.lang != "en":  # as with `--rules 斗地主`; it lasts until the command ends
        language.set(game.table.lang)
    for cards in filter(is_from_text, blueprint_of(game).rules.deck_lists()):
        note(f"{path_of(cards) or translate('the deck list')}: {cards.summary()}")
    return game


def _bracket(condition: str) -> str:
    """Put a condition in brackets, keeping the closing one out of any comment at its end."""
    return f"({condition}\n)" if re.search("#|//", condition) else f"({condition})"


def request_of(arguments: Namespace) -> Request:
    """Return `--where`, `--give` and their like as keywords for a method that deals."""
    flags, give = vars(arguments), dict[str, str]()
    for seat, cards in _pairs("--give", flags.get("give") or []):
        give[seat] = f"{give[seat]},{cards}" if seat in give else cards
    where = flags.get("where") or []
    return Request(
        shuffle=flags.get("shuffle"),
        generator=flags.get("generator"),
        where=" and ".join(map(_bracket, where)) if where[1:] else next(iter(where), None),
        give=give or None,
        max_tries=flags.get("max_tries"),
    )


def public_of(arguments: Namespace) -> str | list[str]:
    """Return the public value of a commitment, or else the players' seeds."""
    if (arguments.public is None) == (arguments.player_seed is None):
        raise InputError(translate("--secret goes with either --public or each --player-seed"))
    public: str | list[str] = arguments.player_seed or arguments.public
    return public


def refuse_overwriting(
    arguments: Namespace, *outputs: str | None, game: Game | None = None
) -> None:
    """Raise `InputError` if any of the outputs is a file that the command reads."""
    flags = vars(arguments)
    inputs = [flags.get("rules"), flags.get("secret")]
    inputs += [*flags.get("load", ()), *(flags.get("deals") or ())]
    inputs += map(path_of, blueprint_of(game).rules.deck_lists() if game else ())
    for output in filter(None, outputs):
        if any(path and os.path.isfile(path) and is_same_file(path, output) for path in inputs):
            raise InputError(
                translate("this command reads that file, so it will not write over it"), output
            )


def note_choices(arguments: Namespace, seed: str | None, shuffle: str | None) -> None:
    """Say what was chosen for the user, so that the run can be repeated."""
    if seed is not None and arguments.seed is None:
        note(f"seed: {seed}")
    if arguments.shuffle is None and shuffle in METHODS:
        note(f"shuffle: {shuffle}")
