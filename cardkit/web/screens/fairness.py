"""The Fairness screen, on which a dealer commits to deals and anyone checks them."""

from ...game import TOURNAMENT_GAME
from ..forms import Answer, DocumentKind, Form, Screen
from ..games import listed_games
from ..rendering import render_own
from ..setups import AS_DEALT, DECK, OWN, RULES
from . import checking, committing


def _html() -> str:
    names = {"own": OWN, "as_dealt": AS_DEALT, "usual": TOURNAMENT_GAME}
    return render_own("fairness_screen", games=listed_games(), **names)


def draw(form: Form) -> Answer:
    return committing.draw(form) if form["task"] == "commit" else checking.draw(form)


_JOBS = (
    *(draw, checking.check, checking.remove_file),
    *(committing.commit, committing.save_commitment, committing.save_secret, committing.save_deals),
)
SCREEN = Screen(
    "Fairness",
    _html,
    {job.__name__: job for job in _JOBS},
    {"rules": RULES, "deck": DECK, "secret": DocumentKind("Secret", ("secret", "secret."))},
)
