"""Commit and reveal. docs/fairness.md gives the protocol and the files' formats."""

import json
import os
from collections.abc import Mapping
from typing import Any, Unpack

from ..dealing.deals import Deals, deal_numbers, numbered
from ..dealing.pipeline import Run
from ..dealing.request import MAX_TRIES, Request, settle
from ..game import Game, blueprint_of
from ..plugging.discovery import is_newer
from ..plugging.hooks import hooks_of
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, PluginError
from ..support.files import Path, reading
from ..support.targets import create_all
from .changes import changes
from .comparison import MOST_DIFFERENCES, Comparison
from .public_value import Public
from .secret import commitment_of, sealed, terms_of
from .stored import Stored, name_of, opened
from .terms import digest_of, job_of, numbers_among, require_intact, rules_in, rules_of, seed_of

#: Keys of a rule file that have no say in the cards.
_COSMETIC = ("title", "description", "format", "lang", "names", "seed")


def _without_newer(value: Any, restored: Any, stored: Any) -> Any:
    """Keys that restoring a secret had to fill in are newer than it is, and have no say."""
    if all(isinstance(it, dict) for it in (value, restored, stored)):
        return {
            key: _without_newer(item, restored.get(key), stored.get(key))
            for key, item in value.items()
            if key in stored or key not in restored
        }
    if all(isinstance(it, list) and len(it) == len(value) for it in (value, restored, stored)):
        return list(map(_without_newer, value, restored, stored))
    return value


def _without_gained(asked: Blueprint, bound: Blueprint) -> list[str]:
    """A bundled game may since have gained a plugin that only adds words, as hold'em has."""
    return [
        plugin.full_name
        for name, plugin in asked.rules.plugins.items()
        if name in bound.rules.plugins
        or not (is_newer(name) and hooks_of(name, plugin.cls) == ["cardkit_register"])
    ]


def commit(
    game: Game, count: int, name: Path, *, public_is: str, first: int = 1, **how: Unpack[Request]
) -> str:
    """Write NAME.secret and NAME.commitment, and return the commitment's digest."""
    if not public_is.strip():
        raise InputError("say which public value will be used, such as an index on a given day")
    terms = terms_of(blueprint_of(game), deal_numbers(first, count), how, public_is.strip())
    job_of(terms, "the rules", None)  # what is written down must open again

    paths = [f"{os.fspath(name)}.{kind}" for kind in ("secret", "commitment")]
    for path in filter(os.path.lexists, paths):
        raise InputError("already exists, and is never overwritten; pick another name", path)
    secret = sealed(terms)
    texts = [json.dumps(it, indent=2).encode() + b"\n" for it in (secret, commitment_of(secret))]
    create_all(list(zip(paths, (0o600, 0o644), texts, strict=True)))
    return str(secret["digest"])


def committed_deals(
    secret: Stored,
    public: Public,
    count: int | None = None,
    *,
    first: int | None = None,
    game: Game | None = None,
    lang: str | None = None,
    jobs: int | None = None,
    **how: Unpack[Request],
) -> tuple[Game, Deals]:
    """The committed game and its deals, or some of them.

    The secret file holds the rules. A `game` or other arguments are only checked against it.
    """
    content, name = opened(secret, "secret"), name_of(secret, "secret")
    terms = content["terms"]
    require_intact(content, name)
    job = job_of(terms, name, lang, how.get("max_tries"))
    asked_of = job.blueprint if game is None else blueprint_of(game)
    settle(asked_of, how)
    asked, bound = rules_of(asked_of, how), rules_of(job.blueprint, {})
    stored, restored = rules_in(terms, name).get("options", {}), bound["options"]
    for rules in (asked, bound):
        older = {key: value for key, value in rules["options"].items() if key in stored}
        rules["options"] = _without_newer(older, restored, stored)
    kinds = rules_in(terms, name).get("kinds")
    asked["kinds"], bound["kinds"] = (
        _without_newer(it["kinds"], bound["kinds"], kinds) for it in (asked, bound)
    )
    stated = {key: value for key, value in asked.items() if value and key not in _COSMETIC}
    stated["options"] = asked["options"]
    stated["plugin"] = _without_gained(asked_of, job.blueprint)
    for change in changes({key: bound[key] for key in stated}, stated):
        raise InputError(f"this differs from the commitment in {change}")
    numbers = numbers_among(terms, first, count)
    return Game(job.blueprint), numbered(Run(job, seed_of(content, public), jobs), numbers)


def verify(
    commitment: Stored,
    secret: Stored,
    public: Public,
    *deals: Stored,
    first: int | None = None,
    max_tries: int | None = None,
) -> list[str]:
    """What differs from the commitment. An empty list means that the deals are its deals.

    The commitment and the secret are files or dictionaries. `public` is the public value, or the
    list of the players' seeds. Each of `deals` is a file of deals, or what `Play.to_dict` gave.

    `first` numbers a file that has no numbers. A search goes on for as long as the dealer's did,
    unless `max_tries` stops it.
    """
    promised, revealed = opened(commitment, "commitment"), opened(secret, "secret")
    terms = promised["terms"]
    changed = [
        f"the commitment and the secret differ in {it}" for it in changes(terms, revealed["terms"])
    ]
    if changed or not promised["digest"] == revealed["digest"] == digest_of(
        revealed["secret"], terms
    ):
        return changed[:MOST_DIFFERENCES] or [
            "the secret and the terms do not give the commitment's digest"
        ]
    seed = seed_of(revealed, public)
    for played in deals:  # what cannot be opened is bad input, and not a difference
        if not isinstance(played, Mapping):
            reading(name_of(played, "play")).close()
    try:
        job = job_of(terms, name_of(commitment, "commitment"), None, max_tries or MAX_TRIES)
    except PluginError as error:
        return [str(error)]
    numbers = numbers_among(terms, None, None)
    suspect = (
        "are the seeds right, and in order" if "seeds" in terms else "is the public value right"
    )
    return Comparison(Run(job, seed, None), numbers, first).differences(deals, suspect)
