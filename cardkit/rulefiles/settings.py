"""The keys of a rule file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .options import option
from .tree import Tree

MAX_LESSON = 100_000


@dataclass(eq=False, repr=False)
class LessonKind:
    """One kind of deal in a lesson."""

    name: str
    where: str = "1"
    count: int = option(1, "How many deals of this kind", minimum=0, maximum=MAX_LESSON)
    give: Mapping[str, tuple[str, ...]] = option({}, "More cards that a seat or pile gets")
    auction: str = option("", "How the bidding should go; it becomes a fact of each deal")
    note: str = option("", "What the teacher wants to say; it becomes a fact of each deal")
    contract: str = option("", "The contract and its declarer, if the auction does not give them")
    lead: str = option("", "The opening lead, as a card or as a rule such as fourth best")
    line: str = option("", "How the play should go on after the lead")
    makes: bool = option(True, "Whether the contract should make, when the option makes is set")

    @property
    def facts(self) -> dict[str, str]:
        """The facts that its deals get, of which an empty one is left out."""
        texts = {key: getattr(self, key) for key in ("auction", "note", "contract", "lead", "line")}
        return {"kind": self.name, **texts}


@dataclass(frozen=True, eq=False, repr=False)
class PageHints:
    """How the page presents a game."""

    family: str = option("", "The heading under which the game is listed")
    options: tuple[str, ...] = option((), "The options to show first; list asks for a deck list")
    phrases: Mapping[str, str] = option({}, "Conditions to show as examples, with their meanings")
    piles: tuple[str, ...] = option((), "Empty piles to add when a deal is played on")


@dataclass(eq=False, repr=False)
class Settings:
    plugin: tuple[str, ...] = option(("standard",), "The plugins; later ones win")
    title: str = option("", "The name of the game")
    description: str = option("", "One line about the game")
    options: Mapping[str, Tree] = option({}, "The plugins' options")
    by_players: Mapping[str, Tree] = option({}, "More options for each allowed number of players")
    seed: str | None = field(default=None, metadata={"help": "Any text", "verbatim": True})
    shuffle: tuple[str, ...] = option((), "A shuffle, or a list of shuffles to do in turn")
    generator: Literal["chacha20", "glibc", "msvc"] | None = option(None, "The random generator")
    define: str = option("", "Definitions that conditions and statistics may use")
    where: str = option("", "A condition that every deal must meet")
    redeal: str = option("", "A condition that throws a deal in, as a rule of the game")
    give: Mapping[str, tuple[str, ...]] = option({}, "Cards that a seat or pile always gets")
    kinds: tuple[LessonKind, ...] = option((), "A lesson: kinds of deal, each with a count")
    format: str = option("text", "The format of standard output")
    lang: str | None = option(None, "The language of names: en, zh, or one under `names`")
    names: Mapping[str, Mapping[str, str]] = option({}, "Translations, by language")
    page: PageHints = option(PageHints(), "How the page presents the game")
