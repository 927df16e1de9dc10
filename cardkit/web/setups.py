"""A game as a form sets it up: a bundled game or the user's rule file, a deck list, and options."""

from functools import lru_cache
from typing import NamedTuple

from ..game import USUAL_GAME, Game, game_of_file
from ..model.deal import Deal
from ..model.plan import step_names
from ..model.table import table_data
from ..rulefiles.locate import RuleFile, read
from ..rulefiles.tree import from_flag
from ..support.errors import InputError, unknown
from ..support.files import only_files
from .forms import DocumentKind, Form
from .games import rule_files, takes_list
from .rendering import page_language

#: What the form calls the user's own rule file. No installed game has such a name.
OWN = "/own"
#: What a field calls the game that is set up on the Deal screen.
AS_DEALT = "/deal"
#: The names by which errors, commands and rule files know the user's two documents.
RULES_FILE, LIST_FILE = "rules.yaml", "list.txt"
RULES = DocumentKind("Rule file", ("rules",))
#: A plugin may keep notes on a list with it, in fields such as `list.groups`.
DECK = DocumentKind("Deck list", ("list", "list."))


class Setup(NamedTuple):
    name: str
    rules: str
    deck_list: str
    options: tuple[tuple[str, str], ...]
    lang: str

    @classmethod
    def of(cls, form: Form, field: str = "game", with_options: bool = True) -> "Setup":
        """Read a form. The game must be installed, or its name could be a path."""
        if (name := form[field]) != OWN and name not in rule_files():
            raise InputError(unknown("game", name, rule_files()), field)
        rules = form.verbatim("rules") if name == OWN else ""
        deck_list = form.verbatim("list") if name == OWN or takes_list(name) else ""
        options = {"list": LIST_FILE} if deck_list.strip() and name != OWN else {}
        options |= {key: text for key, text in form.under("set").items() if text and with_options}
        return cls(name, rules, deck_list, tuple(options.items()), page_language())

    def without_options(self) -> "Setup":
        return self._replace(options=())

    @property
    def files(self) -> dict[str, str]:
        """The files that a command for this game reads."""
        texts = {RULES_FILE: self.rules, LIST_FILE: self.deck_list}
        return {name: text for name, text in texts.items() if text.strip()}

    @property
    def flags(self) -> list[str]:
        """The flags that load this game on the command line."""
        words = ["--rules", RULES_FILE if self.name == OWN else self.name]
        words += (word for key, text in self.options for word in ("--set", f"{key}={text}"))
        return words + ["--lang", self.lang] * (self.lang != "en")

    def load(self) -> Game:
        return _load(self)


@lru_cache(maxsize=8)
def _load(setup: Setup) -> Game:
    if setup.name == OWN:
        file = RuleFile(RULES_FILE, setup.rules.encode())
    else:
        file = read(rule_files()[setup.name], f"{setup.name}.yaml")
    options = {key: from_flag(text, f"--set {key}") for key, text in setup.options}
    before = only_files.set(setup.files)
    try:
        return game_of_file(file, options, None if setup.lang == "en" else setup.lang, ())
    finally:
        only_files.reset(before)


def load_rules(text: str, /, **options: str) -> Game:
    """Load a game from the text of a rule file that a user gave. It can name no other file."""
    return Setup(OWN, text, "", tuple(options.items()), "en").load()


def chosen_setup(form: Form, name: str) -> Setup:
    """Return the game that a field picks. Only that of the Deal screen has any options set."""
    if form[name] == AS_DEALT:
        return Setup.of(form.with_fields(form.under("deal")))
    return Setup.of(form.with_fields({name: form[name] or USUAL_GAME}), name, with_options=False)


def first_round(deal: Deal) -> Deal:
    """Return a deal as it stood after its first named step, if it has any."""
    steps = step_names(table_data(deal.table).plan)
    return deal.until(steps[0]) if steps else deal


def flags_of(**values: object) -> list[str]:
    """Return a flag for each value that is not empty, in a form that no value can break.

    A list gives the flag once for each of its items.
    """
    words = []
    for name, value in values.items():
        for text in map(str, filter(None, value if isinstance(value, list) else [value])):
            words += [f"--{name}={text}"] if text[0] == "-" else [f"--{name}", text]
    return words
