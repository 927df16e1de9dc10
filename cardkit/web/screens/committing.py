"""The dealer's side of the Fairness screen: commit, deal and reveal."""

import re
from typing import Any

from ...cli.terminal import progress_bar
from ...dealing.deals import deal_numbers
from ...game import Game, blueprint_of
from ...model.randomness import MAX_NUMBER
from ...proof.commitment import committed_deals, file_of, secret_for
from ...proof.public_value import public_text
from ...proof.secret import commitment_of
from ...proof.stored import read_with_terms
from ...proof.terms import job_of, require_intact
from ...support.errors import InputError, warn
from ...support.jsontext import loads
from ...support.translation import translate
from ..forms import Answer, Form
from ..rendering import render_own
from ..saving import file_of_deals, format_names
from ..setups import chosen_setup
from .deal import MOST_DEALS
from .terms import describe_terms

_USUAL_COUNT = 32


def _secret(form: Form) -> dict[str, Any]:
    """Return the content of the open secret, which may have come from any file."""
    try:
        content = loads(form["secret"])
    except ValueError:
        content = None
    secret = read_with_terms(content if isinstance(content, dict) else {}, "secret")
    require_intact(secret, "")
    return secret


def _stem(form: Form) -> str:
    """Return the name of the open secret's files, less the extension."""
    return re.sub(r"[^\w-]+", "-", form["secret.name"]).strip("-")[:60] or "deals"


def _formats(game: Game) -> list[str]:
    """Return a game's formats, with those that can be read back, and so checked, first."""
    readable = [*blueprint_of(game).hooks.entries("readers"), "json", "csv"]
    return sorted(format_names(game), key=lambda name: [*readable, name].index(name))


def draw(form: Form) -> Answer:
    if not form["secret"]:
        return Answer({"fairness-secret": render_own("secret", terms=None)})
    try:
        secret = _secret(form)
        game = Game(job_of(secret["terms"], "", None).blueprint)
    except InputError as error:
        problem = InputError(error.message)
        return Answer({"fairness-secret": render_own("secret", terms=None)}, error=problem)
    names = {"terms": list(describe_terms(secret)), "formats": _formats(game)}
    return Answer({"fairness-secret": render_own("secret", **names)})


def commit(form: Form) -> Answer:
    """Make a secret, and keep it as a new document."""
    game, name = chosen_setup(form, "game").load(), form["name"] or translate("My deals")
    count = form.whole_number("count", 1, MOST_DEALS) or _USUAL_COUNT
    numbers = deal_numbers(form.whole_number("first", 1, MAX_NUMBER - MOST_DEALS) or 1, count)
    if not form["public_is"]:
        raise InputError(translate("Say which public value will decide the deals."), "public_is")
    borrowed = form.under("deal").items()
    if any(text for name, text in borrowed if name.partition(".")[0] == "where"):
        warn(translate("The Deal screen's condition is not part of this commitment."))
    secret = secret_for(game, numbers, form["public_is"], {})
    return Answer(
        fields={"secret": file_of(secret).decode(), "secret.name": name},
        new_documents={"secret": name},
        announcement=translate("The commitment is ready to publish."),
        is_undoable=False,  # once the commitment is public, no other secret will do
    )


def save_commitment(form: Form) -> Answer:
    return Answer(file=(f"{_stem(form)}.commitment", file_of(commitment_of(_secret(form)))))


def save_secret(form: Form) -> Answer:
    return Answer(file=(f"{_stem(form)}.secret", file_of(_secret(form))))


def save_deals(form: Form) -> Answer:
    secret = _secret(form)
    try:
        if not form["secret.public"]:
            raise InputError(translate("Type the public value, once it is known."))
        spelled = public_text(form["secret.public"], secret["terms"].get("seeds"))
    except InputError as error:
        raise InputError(error.message, option="secret.public") from None
    if secret["terms"]["count"] > MOST_DEALS:
        raise InputError(translate("That is too large for the page. The command line can take it."))
    game, deals = committed_deals(secret, form["secret.public"])
    format = form["secret.format"] or _formats(game)[0]
    with progress_bar(secret["terms"]["count"]) as progress:
        file = file_of_deals(game, deals, _stem(form), format, progress=progress)
    warn(translate("The public value was read as {}.", spelled))
    return Answer(file=file)
