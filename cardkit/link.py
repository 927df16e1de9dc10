"""The link from a deal to its game, by which it is printed, played on and asked for worlds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

# Each method imports what it needs, so that unpickling a deal loads only the model.
if TYPE_CHECKING:
    from .model.deal import Deal
    from .play.play import Play
    from .play.worlds import Worlds
    from .rulefiles.blueprint import Blueprint


class GameLink:
    """The link from a table to its game. Pickling keeps only the names that printing needs."""

    def __init__(self, blueprint: Blueprint) -> None:
        self._blueprint: Blueprint | None = blueprint
        self._format, plugins = blueprint.rules.settings.format, blueprint.rules.plugins.values()
        self._installed = [plugin.full_name for plugin in plugins if plugin.distribution]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_blueprint": None}

    def as_text(self, deal: Deal) -> str:
        """Return a deal in its game's own format."""
        from .formats.printing import format_deal

        return format_deal(deal, self._format, self._blueprint, self._installed)

    def as_html(self, deal: Deal) -> str:
        """Return a picture of a deal, for a notebook."""
        from .formats.page import html_fragment

        return html_fragment(deal)

    def play(self, deal: Deal, key: bytes) -> Play:
        """Return a play that goes on from a deal, with this key for its shuffles."""
        from .play.play import play_of

        return play_of(deal, key, self._blueprint)

    def worlds(self, view: Deal, lacks: Mapping[str, Any], where: Any) -> Worlds:
        """Return the ways in which the cards that a view hides may lie."""
        from .play.worlds import worlds_of

        return worlds_of(self._blueprint, view, lacks, where)
