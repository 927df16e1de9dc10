"""Commit and reveal. docs/fairness.md gives the protocol and the files' formats."""

import json
import os
from collections.abc import Mapping
from typing import Any, Unpack

from ..dealing.deals import Deals, deal_numbers, deals_of_run
from ..dealing.pipeline import Run
from ..dealing.request import MAX_TRIES, Request
from ..game import Game, blueprint_of
from ..support.errors import InputError, PluginError
from ..support.files import Path, reading
from ..support.targets import create_all
from ..support.translation import translate
from .changes import changes
from .comparison import MOST_DIFFERENCES, Comparison
from .public_value import Public, changed_seeds, public_text
from .same_rules import require_same_rules
from .secret import commitment_of, new_secret, terms_of
from .stored import Stored, name_of, read_with_terms
from .terms import digest_of, job_of, numbers_among, require_intact, rules_in, seed_of


def commit(
    game: Game, count: int, name: Path, *, public_is: str, first: int = 1, **how: Unpack[Request]
) -> str:
    """Commit to `count` deals before anyone can know them, and return the commitment's digest.

    This writes `NAME.secret`, to keep until play is over, and `NAME.commitment`, to publish now. It
    never overwrites a file. `public_is` describes a public value that nobody knows yet, such as a
    stock index on a given day. That value and the secret together decide the deals.
    """
    secret = secret_for(game, deal_numbers(first, count), public_is, how)
    paths = [f"{os.fspath(name)}.{kind}" for kind in ("secret", "commitment")]
    if existing := next(filter(os.path.lexists, paths), None):
        raise InputError(
            translate("already exists, and is never overwritten; pick another name"), existing
        )
    texts = [file_of(secret), file_of(commitment_of(secret))]
    create_all(list(zip(paths, (0o600, 0o644), texts, strict=True)))
    return str(secret["digest"])


def secret_for(game: Game, numbers: range, public_is: str, how: Request) -> dict[str, Any]:
    """Return a new secret that decides some deals together with a public value."""
    if not public_is.strip():
        raise InputError(
            translate("say which public value will be used, such as an index on a given day")
        )
    terms = terms_of(blueprint_of(game), numbers, how, public_is.strip())
    job_of(terms, "the rules", None)  # check now that the terms can be read back
    return new_secret(terms)


def file_of(content: Mapping[str, Any]) -> bytes:
    """Return the bytes of a secret's or a commitment's file."""
    return json.dumps(content, indent=2).encode() + b"\n"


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
    """Return the game and the deals that a secret and its public value decide.

    `secret` is the path of the secret file, or its content as a dictionary. `public` is the public
    value, or the list of the players' seeds. `count` and `first` pick some of the deals. The secret
    holds the rules, so a `game` or any rules in `**how` are only checked against it.
    """
    content, name = read_with_terms(secret, "secret"), name_of(secret, "secret")
    terms = content["terms"]
    require_intact(content, name)
    job = job_of(terms, name, lang, how.get("max_tries"))
    requested = job.blueprint if game is None else blueprint_of(game)
    require_same_rules(requested, how, job.blueprint, rules_in(terms, name))
    numbers = numbers_among(terms, first, count)
    return Game(job.blueprint), deals_of_run(Run(job, seed_of(content, public), jobs), numbers)


def verify(
    commitment: Stored,
    secret: Stored,
    public: Public,
    *deals: Stored,
    first: int | None = None,
    max_tries: int | None = None,
) -> list[str]:
    """Check deals against a commitment, and return the differences. An empty list means none.

    The commitment and the secret are paths or dictionaries. `public` is the public value, or the
    list of the players' seeds. Each of `deals` is a file of deals, or what `Play.to_dict` returned.

    `first` is the number of the first deal in a file that has no numbers. A search for a deal goes
    on for as long as the dealer's did, unless `max_tries` stops it.
    """
    promised = read_with_terms(commitment, "commitment")
    revealed = read_with_terms(secret, "secret")
    terms = promised["terms"]
    if changed := list(changes(terms, revealed["terms"]))[:MOST_DIFFERENCES]:
        return [
            translate("the commitment and the secret differ in {}", change) for change in changed
        ]
    if not promised["digest"] == revealed["digest"] == digest_of(revealed["secret"], terms):
        return [translate("the secret and the terms do not give the commitment's digest")]
    public_text(public, terms.get("seeds"))  # the wrong number of seeds is bad input
    if changed := changed_seeds(public, terms.get("seed_hashes")):
        return changed[:MOST_DIFFERENCES]
    seed = seed_of(revealed, public)
    for played in deals:  # what cannot be opened is bad input, and not a difference
        if not isinstance(played, Mapping):
            reading(name_of(played, "play")).close()
    try:
        job = job_of(terms, name_of(commitment, "commitment"), None, max_tries or MAX_TRIES)
    except PluginError as error:
        return [str(error)]
    numbers = numbers_among(terms, None, None)
    return Comparison(Run(job, seed, None), numbers, first).differences(deals, "seeds" in terms)
