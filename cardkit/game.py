"""A game, and everything that can be asked of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, BinaryIO, Unpack

from .dealing.choice import DEALING, MATCHING
from .dealing.deals import Deals, deal_numbers, deals_of_run
from .dealing.job import Job, job_for
from .dealing.pipeline import Run
from .dealing.request import Request, spec_for
from .formats.output import write
from .link import GameLink
from .model.batch import Batch
from .model.card_lists import card_list, codes_named
from .model.cards import Card, Deck, matching_copies
from .model.deal import Deal, View
from .model.randomness import MAX_NUMBER
from .model.table import Table, in_hand_order
from .rulefiles.blueprint import Blueprint
from .rulefiles.deck_list import DeckList, as_pairs
from .rulefiles.locate import RuleFile, locate
from .rulefiles.resolve import PluginSource, resolve_rules
from .rulefiles.tree import from_python, in_folder
from .support.activity import Progress, heartbeat
from .support.errors import InputError, whole_number
from .support.files import Path

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy import uint8, uint16
    from numpy.typing import NDArray

    from .analysis.audit import Audit
    from .analysis.contest import Contest
    from .analysis.odds import Odds
    from .analysis.simulating import Measure
    from .analysis.simulation import Simulation
    from .analysis.turn_odds import TurnOdds
    from .conditions.formula import Formula
    from .conditions.parser import Parser
    from .dealing.given import Give
    from .dealing.outside import Importer
    from .dealing.request import Where
    from .play.play import Play
    from .play.position_reader import Cards, PositionReader
    from .play.worlds import Worlds

_JOBS_KEPT = 16
USUAL_GAME = "bridge"
#: The game that the page first offers to commit to.
TOURNAMENT_GAME = "duplicate"


def load(
    rules: Path = USUAL_GAME,
    /,
    *,
    lang: str | None = None,
    load: Iterable[PluginSource] = (),
    **options: object,
) -> Game:
    """Load a game from the path of a rule file, or by the name of an installed game.

    Keyword arguments set the game's options, as in `load("standard", players=2, cards=5)`. `lang`
    is the language that deals print in, such as `"zh"`. `load` lists plugins that are not
    installed, as classes or as paths of Python files.
    """
    sources = [load] if isinstance(load, str | os.PathLike | type) else list(load)
    return open_game(rules, options, lang, sources)


def open_game(
    rules: Path, options: Mapping[str, object], lang: str | None, sources: Sequence[PluginSource]
) -> Game:
    """Load a game as `load` does, with the options in a mapping."""
    return game_of_file(locate(rules), options, lang, sources)


def game_of_file(
    file: RuleFile, options: Mapping[str, object], lang: str | None, sources: Sequence[PluginSource]
) -> Game:
    """Load the game of a rule file that has been read."""
    values = {
        key: as_pairs(value) if isinstance(value, DeckList) else value
        for key, value in options.items()
    }
    overrides = {
        key: in_folder(from_python(value, f"option {key}"), "") for key, value in values.items()
    }
    return Game(
        Blueprint(
            resolve_rules(file.name, file.entries(), overrides, sources),
            lang or file.lang,
            GameLink,
        )
    )


class Game:
    """A deck and the rules for dealing it. You get one from `cardkit.load`.

    A game is immutable, picklable and safe to share between threads.
    """

    def __init__(self, blueprint: Blueprint) -> None:
        if not isinstance(blueprint, Blueprint):
            raise InputError(f"a game comes from cardkit.load({blueprint!r})")
        self.__dict__.update(_blueprint=blueprint, _jobs={})

    _blueprint: Blueprint
    _jobs: dict[str, Job]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a game cannot be changed; load it again with other options")

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._blueprint,)

    def __repr__(self) -> str:
        return f"<Game {self._blueprint.rules.name}>"

    @property
    def table(self) -> Table:
        """The game's seats and piles, and the names under which they are printed."""
        return self._blueprint.table

    @property
    def deck(self) -> Deck:
        """All the game's cards, in their order before the shuffle."""
        return self._blueprint.deck

    def _job(self, request: Request) -> Job:
        """Return the job for a request. Recent ones are cached, as they are slow to prepare."""
        key = repr(request) if _is_plain(request) else None
        if key and (job := self._jobs.get(key)):
            return job
        job = job_for(spec_for(self._blueprint, request), DEALING)
        if len(self._jobs) >= _JOBS_KEPT:
            self._jobs.clear()
        return self._jobs.setdefault(key, job) if key else job

    @cached_property
    def _shortcut(self) -> Callable[[int, object], Deal] | None:
        from .dealing.shortcut import shortcut_for

        return shortcut_for(self._job({}))

    @cached_property
    def _importer(self) -> Importer:
        from .dealing.outside import Importer

        return Importer(self._blueprint)

    @cached_property
    def _position_reader(self) -> PositionReader:
        from .play.position_reader import PositionReader

        return PositionReader(self._blueprint)

    def deal(
        self, number: int = 1, *, seed: str | int | None = None, **how: Unpack[Request]
    ) -> Deal:
        """Return one deal.

        A seed fixes a whole series of deals, and `number` picks one of them, counting from 1. A
        high number is as quick to deal as a low one.
        """
        shortcut = None if how else self._shortcut
        if shortcut and type(number) is int and 0 < number <= MAX_NUMBER:
            return shortcut(number, seed)
        return next(self.deals(1, first=number, seed=seed, jobs=1, **how))

    def deals(
        self,
        count: int | None = None,
        *,
        first: int = 1,
        seed: str | int | None = None,
        jobs: int | None = None,
        progress: Progress = None,
        **how: Unpack[Request],
    ) -> Deals:
        """Return an iterator over `count` deals, numbered from `first`.

        By default there is one deal, or the whole lesson if the rule file lists `kinds` of deal.
        With a condition in `where`, cardkit searches until it has `count` deals that meet it.
        """
        if count is None:
            count = sum(kind.count for kind in self._blueprint.rules.settings.kinds) or 1
        with heartbeat(progress):
            numbers, job = deal_numbers(first, count), self._job(how)
        return deals_of_run(Run(job, job.seed(seed), jobs), numbers, progress)

    def tries(
        self,
        count: int,
        *,
        matches: int | None = None,
        seed: str | int | None = None,
        jobs: int | None = None,
        **how: Unpack[Request],
    ) -> Deals:
        """Deal `count` times, and return an iterator over the deals that meet the condition.

        Each deal has the number of its try. With `matches`, it stops once it has found that many.
        To get a fixed number of matching deals, use `deals`.
        """
        numbers, job = deal_numbers(1, count), job_for(spec_for(self._blueprint, how), MATCHING)
        most = len(numbers) if matches is None else whole_number("matches", matches, 0, MAX_NUMBER)
        run = Run(job, job.seed(seed), jobs)
        return Deals(run, lambda: run.tries(numbers, most), 0)

    def array(
        self,
        count: int,
        *,
        form: str = "cards",
        first: int = 1,
        seed: str | int | None = None,
        jobs: int | None = None,
        **how: Unpack[Request],
    ) -> NDArray[uint8 | uint16]:
        """Return the same deals as `deals` does, as a NumPy array with one row for each deal.

        With `form="cards"`, a row lists the cards of each seat and then of each pile. With
        `"owners"`, it gives the place that holds each card. With `"one-hot"`, it is a matrix of
        places by cards, with 1 where the place holds the card. Cards are numbered as in
        `game.deck`, and places as in `game.table.places`. This needs the `stats` extra.
        """
        from .dealing.arrays import to_array

        numbers, job = deal_numbers(first, count), self._job(how)
        return to_array(Run(job, job.seed(seed), jobs), numbers, form)

    def worlds(
        self,
        *,
        known: Mapping[str, Cards] | None = None,
        gone: Cards = (),
        sizes: Mapping[str, int] | None = None,
        lacks: Mapping[str, Cards] | None = None,
        where: Where | None = None,
    ) -> Worlds:
        """Return the ways in which the unseen cards may lie, to count them or to draw from them.

        `known` maps seats and piles to the cards that they are known to hold, and `gone` lists the
        cards that are out of play. `sizes` says how many cards each place holds now; one that is
        left out holds just what `known` lists. `lacks` names the cards that a place cannot hold, as
        in `{"p2": "hearts QS"}`. `where` is a condition that every world must also meet.
        """
        from .play.worlds import Worlds

        reader = self._position_reader
        return Worlds(reader, reader.read(known or {}, gone, sizes or {}, lacks or {}), where)

    def resume(self, saved: Mapping[str, Any]) -> Play:
        """Return the play that `Play.to_dict` saved. Its later shuffles come out the same."""
        from .play.play import resume

        return resume(self._blueprint, saved)

    def follow(
        self, seat: str, first_view: Mapping[str, Any] | View, log: Sequence[Mapping[str, Any]]
    ) -> View:
        """Return the view that a seat has now, from what a server has sent it.

        `first_view` is `deal.view(seat).to_dict()` for the deal that the play started from, and
        `log` is `play.log(seat)`. The result is the same as `play.now.view(seat)`.
        """
        from .play.following import follow

        return follow(self._blueprint, seat, first_view, log)

    def sort(self, cards: Iterable[Card | str], **facts: str | int) -> tuple[Card, ...]:
        """Return some cards in the order that they would have in a hand.

        Pass any facts that change the order, as in `game.sort(hand, trump="hearts")`.
        """
        blueprint, deck = self._blueprint, self.deck
        known = {**blueprint.plan.facts, **facts}
        bare_ranks, held = blueprint.plan.bare_ranks, list[Card]()
        for card in card_list(deck, cards, bare_ranks):
            if bare_ranks and isinstance(card, str):
                card = min(map(deck.card, codes_named(deck, card, bare_ranks)), key=held.count)
            held.append(matching_copies(deck, card)[0])
        order = blueprint.hooks.sort_order(deck, known)
        return tuple(in_hand_order(order, held, lambda card: card.index))

    def write(
        self,
        deals: Iterable[Deal],
        *outputs: Path | BinaryIO,
        format: str | None = None,
        view: str | None = None,
        until: str | None = None,
        progress: Progress = None,
    ) -> int:
        """Write deals to files, binary streams or standard output, and return how many there were.

        A file's extension picks its format unless you name a `format`, and the file is replaced
        only once it is whole. `view` writes only what that seat may see, and `until` writes each
        deal as it stood after that step. A `Deals` iterator from which nothing has been taken is
        not used up, so you can write it again.
        """
        with heartbeat(progress):
            return write(self._blueprint, deals, outputs, format, view, progress, until=until)

    def read(self, path: Path, *, encoding: str | None = None) -> Iterable[Deal]:
        """Return an iterator over the deals in a file, such as one of JSON, CSV or PBN.

        Name an `encoding`, such as `"gbk"`, for text that is not in its format's usual one.
        """
        from .formats.reading import read

        return (listed.deal for listed in read(self._blueprint, path, encoding))

    def make_deal(
        self, hands: Mapping[str, Iterable[Card | str]], number: int = 1, **facts: object
    ) -> Deal:
        """Return a `Deal` of the cards that you give, such as those dealt at a real table.

        `hands` maps seats and piles to their cards, which must make up the whole deck unless the
        game allows part deals, as bridge does. Keyword arguments become the deal's facts. If it
        lists all of the game's seats and piles, any further name is a pile that a play has added.
        """
        return self._importer.for_places(hands).deal(hands, number, facts)

    def simulate(
        self,
        count: int | None = None,
        *,
        matches: int | None = None,
        averages: Sequence[Measure] = (),
        frequencies: Sequence[Measure] = (),
        seed: str | int | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress = None,
        **how: Unpack[Request],
    ) -> Simulation:
        """Deal many times, and return statistics of the deals that meet the condition.

        It stops after `count` tries or after `matches` matching deals, whichever comes first; give
        at least one of the two. `averages` and `frequencies` list what to measure. Each item is an
        expression such as `"hcp(north)"`, or a Python function of a deal, which is far slower. An
        `executor` from `concurrent.futures` spreads the work over its workers, and then takes only
        one of `count` and `matches`.
        """
        from .analysis.simulating import Question, simulate

        measures = (_as_list(averages), _as_list(frequencies))
        with heartbeat(progress):
            question = Question(self._blueprint, how, count, matches, *measures)
            return simulate(
                question, spec_for(self._blueprint, how), seed, jobs, executor, progress
            )

    def odds(
        self,
        where: Where | None = None,
        *,
        assume: str | Formula | Sequence[str | Formula] = (),
        averages: Sequence[str | Formula] = (),
        frequencies: Sequence[str | Formula] = (),
        give: Give | None = None,
        shuffle: str | None = None,
        count: int | None = None,
        seed: str | int | None = None,
        jobs: int | None = None,
        progress: Progress = None,
    ) -> Odds:
        """Return how likely the condition `where` is, among the deals that meet what you `assume`.

        The answer is exact if the deals can be counted, and is otherwise estimated from `count`
        tries. `averages` and `frequencies` list expressions to measure over the deals that meet
        both conditions. `give` fixes some cards, as it does in dealing.
        """
        from .analysis.odds_question import OddsQuestion
        from .analysis.simulating import Question

        request = Request(shuffle=shuffle, where=where, give=give)
        measures = (_as_list(averages), _as_list(frequencies))
        question = Question(self._blueprint, request, count, None, *measures)
        with heartbeat(progress):
            asked = OddsQuestion(question, _as_list(assume or ()))
            return asked.counted(jobs) or asked.estimated(asked.tries, seed, jobs, progress)

    def odds_by_turn(
        self,
        want: str | Sequence[str],
        *,
        turns: int | None = None,
        on_the_draw: bool = False,
        keep: str | Sequence[str] | None = None,
        mulligans: int | None = None,
        free: int = 0,
        count: int | None = None,
        seed: str | int | None = None,
        progress: Progress = None,
    ) -> TurnOdds:
        """Return the chance that the hand `p1` meets the condition `want` by each of some turns.

        The hand draws a card on each turn after the first, or on every turn if it is `on_the_draw`.
        An opening hand that fails the condition `keep` is shuffled back, up to `mulligans` times.
        Each mulligan past the `free` ones puts one card on the bottom. The answer is exact if the
        hands can be counted, and is otherwise estimated from `count` tries.
        """
        from .analysis.by_turn import TurnQuestion, odds_by_turn

        question = TurnQuestion(
            _as_list(want), turns, on_the_draw, _as_list(keep or ()), mulligans, free
        )
        with heartbeat(progress):
            return odds_by_turn(self._blueprint, question, count, seed)

    def contest(
        self, holdings: Mapping[str, Mapping[frozenset[Card], int]], *, give: Give | None = None
    ) -> Contest:
        """Return the deals in which each of some seats has one of a list of holdings.

        `holdings` maps each of those seats to sets of cards of one size, and each set to a whole
        number up to a million as its weight. `give` names other cards that are fixed. A rule file's
        `where` does not apply.
        """
        from .analysis.contest import Contest

        return Contest(self._blueprint, holdings, give)

    def audit(
        self,
        count: int | None = None,
        *,
        shuffle: str | Sequence[str] | None = None,
        generator: str | None = None,
        deals: Iterable[Deal] | None = None,
        seed: str | int | None = None,
        jobs: int | None = None,
        progress: Progress = None,
    ) -> Audit:
        """Test `count` shuffles of this deck for bias, and return the findings.

        Pass `deals` to test those deals instead, such as the ones in a file. This needs the `stats`
        extra.
        """
        from .analysis.audit import audit_deals, audit_shuffle

        if deals is not None:
            return audit_deals(self.table, deals)
        request = Request(shuffle=shuffle, generator=generator)
        return audit_shuffle(self._blueprint, request, count, seed, jobs, progress)

    def parser(self, text: str, name: str = "script") -> Parser:
        """Return a `Parser` for a script that mixes this game's expressions with other statements.

        `name` is what error messages call the script.
        """
        from .conditions.parser import Parser, new_scope

        return Parser(text, name, new_scope(self._blueprint), script=True)

    def evaluator(
        self, expressions: Sequence[str | Formula]
    ) -> Callable[[Batch | Deal | Iterable[Deal]], list[Any]]:
        """Return a function that works out some expressions for deals that already exist.

        The function takes a deal, a batch or any iterable of deals. It returns a list that has, for
        each expression, an array of one whole number for each deal.
        """
        from .analysis.evaluator import Evaluator

        return Evaluator(self._blueprint, _as_list(expressions))


def blueprint_of(game: Game) -> Blueprint:
    if not isinstance(game, Game):
        raise InputError(f"expected a game from cardkit.load, not {game!r}")
    return game._blueprint  # noqa: SLF001


def _as_list(expressions: object) -> Sequence[Any]:
    """Return expressions as a list. A single one becomes a list of one."""
    if isinstance(expressions, str) or not isinstance(expressions, Iterable):
        return [expressions]
    return list(expressions)


def _is_plain(value: object) -> bool:
    """Return whether a value's repr identifies it fully, and so can be the key of a cache."""
    if isinstance(value, dict):
        return all(map(_is_plain, value.values()))
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return isinstance(value, str | int | Card | None)
