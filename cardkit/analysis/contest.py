"""Questions about seats that each hold one of a list of holdings, some likelier than others."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from operator import add

from ..conditions.formula import Formula
from ..conditions.graph import needs_whole_deals
from ..conditions.nodes import TRUE, Node
from ..conditions.parser import new_scope, parse
from ..core.contest import MAX_LISTED_CARDS, Weighted
from ..counting.cases import CaseSpace
from ..counting.duel import DuelCount, Tally
from ..counting.reduced import places_read, reduced_problem
from ..counting.weighted_choices import chance_to_fit, joint_choices, separate_choices
from ..dealing.chunks import Checkpoint, in_chunks, job_count
from ..dealing.given import Give
from ..dealing.methods import Method
from ..dealing.request import spec_for
from ..model.cards import Card
from ..model.randomness import MAX_NUMBER, text_seed
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress, clear_status, heartbeat, report_progress
from ..support.errors import InputError, NoMatchError, unknown, whole_number
from ..support.translation import translate

Holdings = Mapping[frozenset[Card], int]
_MOST_WEIGHT, _MOST_SEATS = 10**6, 24
#: In nanoseconds: the most that is counted, and how much of that makes one piece of work.
_MOST_COST, _PIECE_COST = 60e9, 100e6
#: Below this chance that the holdings fit together, it pays to work out the ways in which they do.
_TIGHT = 0.1


class Contest:
    """Some seats that each have one of a list of holdings. You get one from `Game.contest`.

    A deal counts for the product of the weights of its seats' holdings.
    """

    def __init__(
        self, blueprint: Blueprint, holdings: Mapping[str, Holdings], give: Give | None
    ) -> None:
        spec = spec_for(blueprint, {"give": give})
        problem, table = spec.problem, blueprint.table
        if spec.holdings is not TRUE:
            raise InputError(translate("in a contest, every given card must be named"))
        if (
            problem is None
            or len(problem.cards) > MAX_LISTED_CARDS
            or len(set(table.deck)) < len(table.deck)
        ):
            message = (
                "a contest needs one deck of at most {} different cards that is simply shared out"
            )
            raise InputError(translate(message, MAX_LISTED_CARDS))
        whole_number("the number of seats", len(holdings), 1, _MOST_SEATS)
        self._blueprint, self._problem = blueprint, problem
        self._places = [table.places.index(table.place(seat)) for seat in holdings]
        bits = {table.deck[card]: 1 << bit for bit, card in enumerate(problem.cards)}
        self._named: dict[int, frozenset[Card]] = {}
        self._weights = [
            self._live(listed, bits, problem.rooms[place])
            for place, listed in zip(self._places, holdings.values(), strict=True)
        ]

    def _live(self, holdings: Holdings, bits: Mapping[Card, int], room: int) -> dict[int, int]:
        """Return the weight of each holding that has no given card, from the heaviest."""
        sizes, weights, deck = set(map(len, holdings)), {}, set(self._blueprint.deck)
        if len(sizes) != 1 or min(sizes) > room:
            raise InputError(
                translate("a seat's holdings must be of one size, and fit in its hand")
            )
        for weight in set(holdings.values()):
            whole_number("weight", weight, 1, _MOST_WEIGHT)
        for cards, weight in holdings.items():
            if (held := sum([bits.get(card, 0) for card in cards])).bit_count() == len(cards):
                weights[held], self._named[held] = weight, cards
            elif foreign := cards - deck:
                raise InputError(
                    unknown("card", min(map(str, foreign)), map(str, self._blueprint.deck))
                )
        if not weights:
            raise NoMatchError(translate("the given cards leave a seat none of its holdings"))
        return {
            held: weights[held] for held in sorted(weights, key=lambda held: (-weights[held], held))
        }

    def chance_to_fit(self) -> float:
        """Estimate the chance that holdings which are drawn one for each seat share no card."""
        return chance_to_fit(self._weights)

    def compare(
        self,
        score: str | Formula,
        *,
        suits_alike: bool = False,
        jobs: int | None = None,
        progress: Progress = None,
    ) -> list[dict[frozenset[Card], Tally]] | None:
        """Count exactly how two seats compare, or return None if that would take too long.

        `score` is an expression of the first seat and of at most one pile, and scores the second
        seat in the same way. For each seat, the result gives each holding the weight of the deals
        in which it is ahead, of those in which it is level, and of all. The holdings must be whole
        hands. Pass `suits_alike` if swapping two suits never changes a score, which saves work.
        """
        rooms, (node,) = self._problem.rooms, self._nodes([score], "score")
        shared = self._other_places([node])
        sizes = {rooms[place] for place in self._places}
        sizes |= {next(iter(weights)).bit_count() for weights in self._weights}
        if len(self._places) != 2 or len(sizes) > 1 or shared[1:] or self._places[1] in shared:
            raise InputError(
                translate("compare needs two seats with whole hands, and a score of the first")
            )
        reduced = reduced_problem(self._problem, [node], [self._places[0], *shared])
        cards = [self._blueprint.deck[card] for card in self._problem.cards]
        count = DuelCount(
            cards, sum(reduced.rooms[1:]), self._weights, reduced.nodes[0], suits_alike
        )
        if not count.is_possible or count.cost > _MOST_COST:
            return None
        duel, shards, counted = count.duel(), ceil(count.cost / _PIECE_COST), list[int]()
        pieces = in_chunks(
            lambda numbers, _: (numbers, duel.compare(numbers, shards)),
            range(shards),
            job_count(jobs),
            1,
            1,
        )
        with heartbeat(progress):
            for numbers, tallies in pieces:
                counted = list(map(add, counted, tallies)) if counted else tallies.tolist()
                words = translate("counting: part {:,} of {:,}", numbers.stop, shards)
                report_progress(words, numbers.stop, shards)
            clear_status()
        return [
            {self._named[held]: tally for held, tally in side.items()}
            for side in count.tallies(counted)
        ]

    def sample(
        self,
        count: int,
        measures: Sequence[str | Formula],
        *,
        seed: str | int,
        jobs: int | None = None,
        progress: Progress = None,
    ) -> list[dict[int, int]]:
        """Deal `count` times, and return how often each of the `measures` had each value.

        A holding may be smaller than its hand, and the other cards are then random. Such a hand
        has the weight of the heaviest holding that it includes.
        """
        nodes, key = self._nodes(measures, "frequency"), text_seed(seed)[1]
        seats = [place for place in self._places if self._problem.rooms[place]]
        places = dict.fromkeys([*seats, *self._other_places(nodes)])
        reduced = reduced_problem(self._problem, [TRUE, *nodes], places)
        if not (space := CaseSpace(reduced, has_rest=False)).fits_bins or not space.can_be_walked:
            raise InputError(
                translate("these measures have too many values, or read too many places")
            )
        weighted = self._weighted(reduced.rooms)

        def piece(numbers: range, checkpoint: Checkpoint) -> tuple[int, list[dict[int, int]]]:
            if not weighted.sample(cases := space.cases(), key, numbers, Method.usual_tries):
                message = "these hands did not fit together once in {:,} tries"
                raise NoMatchError(translate(message, Method.usual_tries))
            if (counted := space.tables(cases.counts)) is None:
                raise InputError(translate("this divides by zero or overflows for some hands"))
            return counted

        tables: list[dict[int, int]] = [{} for _ in nodes]
        numbers = range(1, whole_number("the number of tries", count, 1, MAX_NUMBER) + 1)
        for done, counts in in_chunks(piece, numbers, job_count(jobs), 2**18, 1024):
            for table, more in zip(tables, counts, strict=True):
                table |= {value: table.get(value, 0) + times for value, times in more.items()}
            if progress:
                progress(done)
        return tables

    def _weighted(self, rooms: Sequence[int]) -> Weighted:
        """Return a sampler that draws the holdings by weight, jointly if they seldom fit."""
        choices = joint_choices(self._weights) if self.chance_to_fit() < _TIGHT else None
        if choices == []:
            raise NoMatchError(translate("the condition is impossible"))
        sizes = [next(iter(weights)).bit_count() for weights in self._weights]
        free_cards = [
            room - size for room, size in zip(rooms, [*sizes, *[0] * len(rooms)], strict=False)
        ]
        holdings = list(map(list, self._weights))
        return Weighted(holdings, choices or separate_choices(self._weights), free_cards)

    def _nodes(self, expressions: Iterable[str | Formula], name: str) -> list[Node]:
        nodes = [parse(text, name, new_scope(self._blueprint)).node for text in expressions]
        if needs_whole_deals(nodes):
            message = "{} makes no whole deals, which top(), rnd(), turned cards and Python need"
            raise InputError(translate(message, "contest"))
        return nodes

    def _other_places(self, nodes: Sequence[Node]) -> list[int]:
        """Return the places besides the first seat whose unknown cards some nodes read."""
        rooms = self._problem.rooms
        return [place for place in places_read(nodes) if rooms[place] and place != self._places[0]]
