"""Fair, repeatable and fast card dealing for any game.

>>> import cardkit
>>> len(cardkit.load("bridge").deal(seed=7).hands["north"])
13
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.audit import Audit
    from .analysis.odds import Odds
    from .analysis.simulation import Simulation
    from .analysis.turn_odds import TurnOdds
    from .conditions.expr import Expr
    from .conditions.formula import Formula
    from .conditions.functions import Function, Hand
    from .conditions.parser import Parser
    from .conditions.tokens import Token
    from .dealing.deals import Deals
    from .formats.base import Format, Output
    from .formats.template import Template
    from .game import Game, load
    from .model.batch import Batch, Fact
    from .model.cards import Card, Deck, Lacks
    from .model.deal import Deal, View
    from .model.draft import Draft
    from .model.plan import KindPlan, Plan, Step, go_round
    from .model.randomness import Random, Shuffle
    from .model.table import Table
    from .play.play import Play
    from .play.worlds import Worlds
    from .plugging.hookspecs import hookimpl
    from .plugging.registry import Registry
    from .proof.commitment import commit, committed_deals, verify
    from .proof.secret import Secret
    from .rulefiles.deck_list import DeckList
    from .rulefiles.listed_cards import ListedCard
    from .rulefiles.options import option
    from .support.arithmetic import confidence_interval
    from .support.errors import CardkitWarning, InputError, NoMatchError, PluginError
    from .support.translation import translate

__version__ = "1.2.0"
__all__ = [
    "Audit",
    "Batch",
    "Card",
    "CardkitWarning",
    "Deal",
    "Deals",
    "Deck",
    "DeckList",
    "Draft",
    "Expr",
    "Fact",
    "Format",
    "Formula",
    "Function",
    "Game",
    "Hand",
    "InputError",
    "KindPlan",
    "Lacks",
    "ListedCard",
    "NoMatchError",
    "Odds",
    "Output",
    "Parser",
    "Plan",
    "Play",
    "PluginError",
    "Random",
    "Registry",
    "Secret",
    "Shuffle",
    "Simulation",
    "Step",
    "Table",
    "Template",
    "Token",
    "TurnOdds",
    "View",
    "Worlds",
    "commit",
    "committed_deals",
    "confidence_interval",
    "go_round",
    "hookimpl",
    "load",
    "option",
    "translate",
    "verify",
]

# Each is imported on first use, so that a single deal from the command line starts quickly.
_HOMES = {
    ".model.batch": "Batch Fact",
    ".model.cards": "Card Deck Lacks",
    ".conditions.formula": "Formula",
    ".conditions.expr": "Expr",
    ".conditions.functions": "Function Hand",
    ".conditions.parser": "Parser",
    ".conditions.tokens": "Token",
    ".model.deal": "Deal View",
    ".dealing.deals": "Deals",
    ".model.draft": "Draft",
    ".support.errors": "CardkitWarning InputError NoMatchError PluginError",
    ".support.arithmetic": "confidence_interval",
    ".support.translation": "translate",
    ".analysis.audit": "Audit",
    ".proof.commitment": "commit committed_deals verify",
    ".formats.base": "Format Output",
    ".formats.template": "Template",
    ".game": "Game load",
    ".plugging.hookspecs": "hookimpl",
    ".analysis.odds": "Odds",
    ".analysis.turn_odds": "TurnOdds",
    ".model.plan": "KindPlan Plan Step go_round",
    ".model.randomness": "Random Shuffle",
    ".plugging.registry": "Registry",
    ".rulefiles.deck_list": "DeckList",
    ".rulefiles.listed_cards": "ListedCard",
    ".rulefiles.options": "option",
    ".analysis.simulation": "Simulation",
    ".model.table": "Table",
    ".play.play": "Play",
    ".play.worlds": "Worlds",
    ".proof.secret": "Secret",
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return globals().setdefault(name, getattr(import_module(module, __name__), name))
    raise AttributeError(f"module 'cardkit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
