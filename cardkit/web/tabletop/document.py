"""A play as the page stores it: the saved play in `play`, and its game in `play.setup`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...game import Game, blueprint_of
from ...model.deal import Deal
from ...model.table import PUBLIC, is_place
from ...play.play import Play
from ...support.errors import InputError
from ...support.jsontext import loads
from ...support.translation import translate
from ..forms import Answer, DocumentKind, Form
from ..games import rule_files, settings_of
from ..rendering import page_language
from ..setups import OWN, Setup, chosen_setup

PLAY = DocumentKind("Play", ("play", "play.setup"))
#: What the field `view` calls the sight of every card.
ALL_CARDS = "/all"
_PLAYS_KEPT = 32
#: Recent plays by their fields, so that neither a move nor an undo has to replay every move.
_recent: dict[tuple[str, str, str], "StoredPlay"] = {}


@dataclass(frozen=True)
class StoredPlay:
    setup: Setup
    #: Nothing may move its cards. A job works on a copy.
    play: Play
    #: Its checksum, by which a job knows that the user saw this very state.
    checksum: str

    @cached_property
    def game(self) -> Game:
        return self.setup.load()

    @classmethod
    def of(cls, form: Form) -> "StoredPlay":
        """Return the open play. One from a file may be of the picked game or an installed one."""
        if not form["play"]:
            raise InputError(translate("There is no play yet. Press “Deal a new play”."))
        if (key := (form["play"], form["play.setup"], page_language())) not in _recent:
            _remember(key, _resumed(form))
        return _recent[key]


def _remember(key: tuple[str, str, str], stored: StoredPlay) -> None:
    if len(_recent) >= _PLAYS_KEPT:
        del _recent[next(iter(_recent))]
    _recent[key] = stored


def fields_for(setup: Setup, play: Play) -> dict[str, str]:
    """Return the fields that store a play."""
    saved = play.to_dict()
    texts = [json.dumps(value, separators=(",", ":")) for value in (saved, setup[:-1])]
    _remember((texts[0], texts[1], page_language()), StoredPlay(setup, play, saved["checksum"]))
    return dict(zip(PLAY.fields, texts, strict=True))


def _resumed(form: Form) -> StoredPlay:
    try:
        saved = loads(form["play"].removeprefix("\ufeff"))
    except ValueError:
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != "cardkit play":
        raise InputError(translate("This is not a saved play."))
    errors = []
    for setup in _possible_setups(form, saved):
        try:
            return StoredPlay(setup, setup.load().resume(saved), saved["checksum"])
        except InputError as error:
            errors.append(error.message)
    advice = translate("If it is of your own game, pick that game under “A new play”.")
    raise InputError(f"{errors[-1]}. {advice}")


def _possible_setups(form: Form, saved: dict[str, Any]) -> Iterator[Setup]:
    with suppress(ValueError):
        match loads(form["play.setup"]):
            case [str(name), str(rules), str(cards), list(options)] if name in (OWN, *rule_files()):
                pairs = tuple((str(key), str(text)) for key, text in dict(options).items())
                yield Setup(name, rules, cards, pairs, page_language())
                return
    yield chosen_setup(form, "game")
    match saved.get("game"):
        case {"title": title, "seats": list(seats)}:
            for name in (name for name in rule_files() if settings_of(name).title == title):
                yield Setup(name, "", "", (("players", str(len(seats))),), page_language())
                yield Setup(name, "", "", (), page_language())


def usual_view(game: Game) -> str:
    return PUBLIC if game.table.layout == "columns" else game.table.seats[0]


def starting(setup: Setup, deal: Deal, view: str) -> Answer:
    """Return the answer that opens a new play of a deal on the Table screen, in any given view."""
    game, play = setup.load(), deal.play()
    for pile in blueprint_of(game).rules.settings.page.piles:
        if not is_place(game.table, pile):
            play.add_pile(pile)
    view = PUBLIC if game.table.layout == "columns" else view or usual_view(game)
    name = translate("{}, deal {}", game.table.say(game.table.title), deal.number)
    settings = ("uncovered", "source", "target", "count", "face", "under", "spread")
    fields = fields_for(setup, play) | dict.fromkeys(settings, "") | {"view": view}
    return Answer(fields=fields, new_documents={"play": name}, screen="table")
