"""A dealer's secret, and the commitment that is published for it."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from secrets import token_hex
from typing import Any, Unpack

from ..dealing.choice import COMMITTING
from ..dealing.deals import deal_numbers, deals_of_run
from ..dealing.job import job_for
from ..dealing.pipeline import Run
from ..dealing.request import Request, spec_for
from ..game import Game, blueprint_of
from ..model.deal import Deal
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, whole_number
from ..support.translation import translate
from .public_value import MOST_SEEDS, read_seed_hashes
from .stored import read_with_terms
from .terms import (
    VERSION,
    digest_of,
    job_of,
    numbers_among,
    order_of,
    outside_plugins,
    require_intact,
    rules_of,
    seed_of,
)


class Secret:
    """A game server's secret, with which it can prove later that it did not choose the deals.

    The secret and a seed from each player together decide `count` deals, and no files are needed.
    There is one seed for each seat, unless you give a `seed_count`.

    `seed_hashes` lists the SHA-256 of each player's seed, in hexadecimal. Each player is then bound
    to one seed, which matters if any of them may be in league with the server.
    """

    def __init__(
        self,
        game: Game,
        count: int = 1,
        *,
        seed_count: int | None = None,
        seed_hashes: Sequence[str] | None = None,
        **how: Unpack[Request],
    ) -> None:
        hashes = None if seed_hashes is None else read_seed_hashes(seed_hashes)
        usual = len(game.table.seats if hashes is None else hashes)
        seeds = whole_number(
            "seed_count", usual if seed_count is None else seed_count, 1, MOST_SEEDS
        )
        if hashes is not None and len(hashes) != seeds:
            raise InputError(translate("there are {} seeds, but {} hashes", seeds, len(hashes)))
        terms = terms_of(blueprint_of(game), deal_numbers(1, count), how, "the players' seeds")
        # The rules are kept as text: their order decides the deals, and databases reorder keys.
        terms |= {"rules": json.dumps(terms["rules"]), "seeds": seeds}
        terms |= {"seed_hashes": hashes} if hashes else {}
        self._open(new_secret(terms), how.get("max_tries"))

    def _open(self, content: dict[str, Any], max_tries: int | None) -> None:
        self._content, self._job = content, job_of(content["terms"], "the secret", None, max_tries)
        self._max_tries = max_tries

    @classmethod
    def from_dict(cls, content: Mapping[str, Any], *, max_tries: int | None = None) -> "Secret":
        """Return the secret that `to_dict` saved, perhaps in another process."""
        content = read_with_terms(content, "secret")
        require_intact(content, "the secret")
        secret = object.__new__(cls)
        secret._open(content, max_tries)
        return secret

    @property
    def commitment(self) -> dict[str, Any]:
        """Publish this before any player gives a seed. It is ready for JSON."""
        return commitment_of(self.to_dict())

    def deal(self, player_seeds: Sequence[str], number: int = 1) -> Deal:
        """Return one of the committed deals. A seed is any text, and the seeds' order matters."""
        numbers = numbers_among(self._content["terms"], number, 1)
        return next(deals_of_run(Run(self._job, seed_of(self._content, player_seeds), 1), numbers))

    def to_dict(self) -> dict[str, Any]:
        """Return the secret, ready for JSON. Store it safely, and reveal it when play is over."""
        return deepcopy(self._content)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Secret.from_dict, max_tries=self._max_tries), (self._content,)

    def __repr__(self) -> str:
        return f"<Secret of the commitment {self._content['digest']}>"


def terms_of(blueprint: Blueprint, numbers: range, how: Request, public_is: str) -> dict[str, Any]:
    """Return the terms of a commitment to some deals, after checking that it can bind them.

    The terms are hashed, so no text in them may be translated.
    """
    if blueprint.rules.supplied:
        raise InputError(
            translate("a commitment cannot bind code from --load; install the plugin instead")
        )
    if blueprint.rules.settings.seed is not None:
        raise InputError(
            translate("the secret decides the deals; remove the seed"),
            blueprint.rules.locations["seed"],
        )
    spec = spec_for(blueprint, how)
    # This finds an impossible condition now, and not at the table.
    method = job_for(spec, COMMITTING).method
    method.require_uniform(translate("a commitment"))
    if spec.named:  # naming a method skipped the count that finds it
        job_for(replace(spec, named=None), COMMITTING)
    if not method.plugins <= blueprint.rules.plugins.keys():
        raise InputError(
            translate("name the shuffle's plugin in the rule file, so that its version is bound")
        )
    if not numbers:
        raise InputError(translate("a commitment needs at least one deal"))
    rules = rules_of(blueprint, how) | {"shuffle": [method.name], "generator": method.generator}
    terms = {"rules": rules, "plugins": outside_plugins(blueprint), "public_is": public_is}
    return terms | {"first": numbers.start, "count": len(numbers), "order": order_of(rules)}


def new_secret(terms: Mapping[str, Any]) -> dict[str, Any]:
    """Return a new random secret for these terms, as it is stored."""
    secret = token_hex(32)
    heading = {"format": "cardkit secret", "secret": secret, "version": VERSION}
    return heading | {"digest": digest_of(secret, terms), "terms": terms}


def commitment_of(secret: Mapping[str, Any]) -> dict[str, Any]:
    """Return the part of a secret that is published."""
    return {"format": "cardkit commitment"} | {
        key: secret[key] for key in ("version", "digest", "terms")
    }
