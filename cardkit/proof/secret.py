"""A dealer's secret, and the commitment that is published for it."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from secrets import token_hex
from typing import Any, Unpack

from ..dealing.choice import COMMITTING
from ..dealing.deals import deal_numbers, numbered
from ..dealing.job import job_for
from ..dealing.pipeline import Run
from ..dealing.request import Request, spec_for
from ..game import Game, blueprint_of
from ..model.deal import Deal
from ..rulefiles.blueprint import Blueprint
from ..support.errors import InputError, whole_number
from .public_value import MOST_SEEDS
from .stored import opened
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
    """

    def __init__(
        self, game: Game, count: int = 1, *, seed_count: int | None = None, **how: Unpack[Request]
    ) -> None:
        seeds = len(game.table.seats) if seed_count is None else seed_count
        seeds = whole_number("seed_count", seeds, 1, MOST_SEEDS)
        terms = terms_of(blueprint_of(game), deal_numbers(1, count), how, "the players' seeds")
        # Web frameworks and databases reorder keys, and the order of the rules decides the deals.
        terms |= {"rules": json.dumps(terms["rules"]), "seeds": seeds}
        self._open(sealed(terms), how.get("max_tries"))

    def _open(self, content: dict[str, Any], max_tries: int | None) -> None:
        self._content, self._job = content, job_of(content["terms"], "the secret", None, max_tries)
        self._max_tries = max_tries

    @classmethod
    def from_dict(cls, content: Mapping[str, Any], *, max_tries: int | None = None) -> "Secret":
        """Return the secret that `to_dict` saved, perhaps in another process."""
        content = opened(content, "secret")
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
        return next(
            iter(numbered(Run(self._job, seed_of(self._content, player_seeds), 1), numbers))
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the secret, ready for JSON. Store it safely, and reveal it when play is over."""
        return deepcopy(self._content)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Secret.from_dict, max_tries=self._max_tries), (self._content,)

    def __repr__(self) -> str:
        return f"<Secret of the commitment {self._content['digest']}>"


def terms_of(blueprint: Blueprint, numbers: range, how: Request, public_is: str) -> dict[str, Any]:
    if blueprint.rules.supplied:
        raise InputError("a commitment cannot bind code from --load; install the plugin instead")
    if blueprint.rules.settings.seed is not None:
        raise InputError(
            "the secret decides the deals; remove the seed", blueprint.rules.locations["seed"]
        )
    wanted = spec_for(blueprint, how)
    # This finds an impossible condition now, and not at the table.
    method = job_for(wanted, COMMITTING).method
    method.require_uniform("a commitment")
    if wanted.named:  # then nothing has been counted yet
        job_for(replace(wanted, named=None), COMMITTING)
    if not method.plugins <= blueprint.rules.plugins.keys():
        raise InputError("name the shuffle's plugin in the rule file, so that its version is bound")
    if not numbers:
        raise InputError("a commitment needs at least one deal")
    rules = rules_of(blueprint, how) | {"shuffle": [method.name], "generator": method.generator}
    terms = {"rules": rules, "plugins": outside_plugins(blueprint), "public_is": public_is}
    return terms | {"first": numbers.start, "count": len(numbers), "order": order_of(rules)}


def sealed(terms: Mapping[str, Any]) -> dict[str, Any]:
    """A new secret for these terms, as it is stored."""
    secret = token_hex(32)
    heading = {"format": "cardkit secret", "secret": secret, "version": VERSION}
    return heading | {"digest": digest_of(secret, terms), "terms": terms}


def commitment_of(secret: Mapping[str, Any]) -> dict[str, Any]:
    return {"format": "cardkit commitment"} | {
        key: secret[key] for key in ("version", "digest", "terms")
    }
