"""Says how played deals differ from the committed ones.

A format holds only some of a deal, in spellings of its own. So the committed deal is written in
the played file's format and read back, and then the two readings must agree in everything.
"""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from itertools import chain, groupby, islice

from ..dealing.pipeline import Run
from ..formats.output import format_of, write
from ..formats.reading import SavedDeal, read, read_from, reader_for
from ..model.deal import Deal, is_whole
from ..model.randomness import text_seed
from ..support.errors import CardkitWarning, InputError, NoMatchError, abridge, quote, warn
from ..support.files import Path
from ..support.translation import translate
from .changes import changes
from .facsimile import matches_any_output, matches_earlier_step
from .plays import compare_play, wrong_shuffles
from .stored import Stored

MOST_DIFFERENCES = 10
WRONG_VALUE = "every deal differs; is the public value right?"
WRONG_SEEDS = "every deal differs; are the seeds right, and in order?"
#: Deals that are compared together. The smallest of the formats holds this many.
_AT_ONCE = 99
#: How far into a commitment to look for the first deal of a file that has no numbers.
_MOST_SOUGHT = 10_000
#: A deal's number, and a sentence on how it differs. That is empty if the deal is right.
Verdict = tuple[int, str]


class Comparison:
    """Compares files and plays with the committed deals, which a run makes again."""

    def __init__(self, run: Run, numbers: range, first: int | None) -> None:
        """Take the committed `numbers`, and that of the `first` deal in a file that has none."""
        self._run, self._blueprint = run, run.job.blueprint
        self._numbers, self._first = numbers, first
        self._unchecked: dict[str, None] = {}
        self._plays: dict[int, object] = {}

    def differences(self, played: Iterable[Stored], has_seeds: bool) -> list[str]:
        """Return a sentence for each of the first few differences, and one for missing deals.

        `has_seeds` says whether the players' seeds took the place of a public value.
        """
        differences: list[str] = []
        seen: set[int] = set()
        any_cards_right = False
        try:
            for number, difference in chain.from_iterable(map(self._compare, played)):
                if number in self._numbers:
                    seen.add(number)
                if not difference:
                    any_cards_right = True
                elif len(differences) < MOST_DIFFERENCES:
                    differences.append(difference)
                    any_cards_right |= difference == wrong_shuffles(number)
        except (InputError, NoMatchError) as error:
            return [*differences, str(error)]
        if seen and not any_cards_right:
            differences.insert(0, translate(WRONG_SEEDS if has_seeds else WRONG_VALUE))
        if missing := len(self._numbers) - len(seen):
            first = next(number for number in self._numbers if number not in seen)
            differences.append(
                translate("deal {} is missing, and {:,} more", first, missing - 1)
                if missing > 1
                else translate("deal {} is missing", first)
            )
        if self._unchecked:
            warn(translate("not committed, and so not checked: {}", ", ".join(self._unchecked)))
        return differences

    def _compare(self, played: Stored) -> Iterable[Verdict]:
        """Compare a saved play or a file with the committed deals, and return the verdicts."""
        if isinstance(played, Mapping):
            number, difference = compare_play(self._run, self._numbers, played)
            # With two plays of one deal, a server could show each player a different one.
            if (
                not difference
                and self._plays.setdefault(number, content := (played["deal"], played["moves"]))
                != content
            ):
                return [
                    (number, ""),
                    (number, translate("deal {} has two different plays", number)),
                ]
            return [(number, difference)]
        return self._compare_file(played)

    def _compare_file(self, path: Path) -> Iterator[Verdict]:
        if matches_earlier_step(self._run, self._numbers, path):
            yield from ((number, "") for number in self._numbers)
            return
        listed = read(self._blueprint, path)
        try:
            first = next(listed)
        except InputError as error:  # a picture or a view, perhaps, which can still be compared
            if not matches_any_output(self._run, self._numbers, path):
                if format_of(path) in ("text", "html"):
                    message = translate(
                        "this is not what this release of cardkit writes for the committed deals"
                    )
                    raise InputError(message, error.where) from None
                raise
            first = None
        if first is None or (
            not is_whole(first.deal) and matches_any_output(self._run, self._numbers, path)
        ):
            yield from ((number, "") for number in self._numbers)
            return
        numbered = self._with_numbers(chain([first], listed), path)
        while some := list(islice(numbered, _AT_ONCE)):
            committed = sorted({number for number, _ in some if number in self._numbers})
            ours = dict(zip(committed, self._round_trip(committed, path), strict=True))
            for number, played in some:
                if number in ours:
                    yield number, self._difference(number, ours[number], played)
                else:
                    yield number, translate("deal {} was not committed", number)

    def _with_numbers(
        self, listed: Iterable[SavedDeal], path: Path
    ) -> Iterator[tuple[int, SavedDeal]]:
        """Yield each deal of a file with its number in the commitment.

        The file may have no numbers, or its numbers may start again with each session.
        """
        shift, start = 0, None
        for played in listed:
            own, is_guessed = played.deal.number, False
            if start is None and not played.fields.get("numbered", True):
                shift = (self._first or self._number_by_cards(played) or self._numbers.start) - own
                is_guessed = self._first is None
            elif (start is None or own <= start) and self._format_renumbers(path):
                number = self._number_by_cards(played) or own
                if number in self._numbers and number != own + shift:
                    (ours,) = self._round_trip([number], path)
                    shift = number - own if ours.deal.number == own else shift
                    is_guessed = not self._facts_identify(ours, played, path)
            if is_guessed and shift:
                name, number = os.fspath(path), own + shift
                warn(
                    translate(
                        "{} does not say that it starts at deal {}; only its cards do", name, number
                    )
                )
            start = own if start is None else start
            yield own + shift, played

    def _facts_identify(self, ours: SavedDeal, played: SavedDeal, path: Path) -> bool:
        """Return whether a played deal's facts tell `ours` from the deal that has its number."""
        if played.deal.number not in self._numbers:
            return False
        (namesake,) = self._round_trip([played.deal.number], path)
        facts = ours.deal.facts
        return any(
            facts[name] != namesake.deal.facts.get(name)
            for name in facts.keys() & played.deal.facts.keys()
        )

    def _format_renumbers(self, path: Path) -> bool:
        """Return whether this file's format gives some committed deals other numbers."""
        last = self._numbers[:_MOST_SOUGHT][-1]
        return self._round_trip([last], path)[0].deal.number != last

    def _number_by_cards(self, played: SavedDeal) -> int | None:
        """Return the number of the committed deal that has the same cards, if one is found."""
        wanted = _sorted_codes(played.deal)
        for batch in self._run.deals(self._numbers[:_MOST_SOUGHT]):
            for deal in batch.with_facts(()):
                if _sorted_codes(deal) == wanted:
                    return deal.number
        return None

    def _round_trip(self, numbers: Sequence[int], path: Path) -> list[SavedDeal]:
        """Return some committed deals as they read back from a file of this one's format."""
        deals: list[Deal] = []
        # Consecutive numbers are all the same distance from their index, and are dealt together.
        for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
            in_a_row = [number for _, number in pairs]
            deals += chain.from_iterable(self._run.deals(range(in_a_row[0], in_a_row[-1] + 1)))
        blueprint, format, file = self._blueprint, format_of(path), BytesIO()
        with warnings.catch_warnings(action="ignore", category=CardkitWarning):
            try:
                write(blueprint, deals, [file], format)
                copy = BytesIO(file.getvalue())
                return list(
                    read_from(blueprint, reader_for(blueprint, format), copy, os.fspath(path))
                )
            except InputError:  # it is a format that this game can read, but not write
                return [SavedDeal(deal.to_dict(), deal) for deal in deals]

    def _difference(self, number: int, ours: SavedDeal, theirs: SavedDeal) -> str:
        """Return a sentence on the first difference between two deals, or "" if they agree."""
        blueprint, held = self._blueprint, _codes_by_place(theirs.deal)
        has_one_order = all(len(order) == len(blueprint.deck) for order in blueprint.orders)
        for (name, cards), is_sorted in zip(
            _codes_by_place(ours.deal).items(), blueprint.sorted_places, strict=True
        ):
            if stray := list((Counter(held[name]) - Counter(cards)).elements()):
                return translate(
                    "deal {} differs: {} should not hold {}", number, name, abridge(stray, 5)
                )
            if len(cards) != len(held[name]):
                return translate("deal {} differs: {} lacks cards", number, name)
            if cards != held[name] and not (is_sorted and has_one_order):
                return translate(
                    "deal {} differs: the cards of {} are in another order", number, name
                )
        change = next(self._other_changes(ours, theirs), None)
        return translate("deal {} differs in {}", number, change) if change else ""

    def _other_changes(self, ours: SavedDeal, theirs: SavedDeal) -> Iterator[str]:
        """Yield the differences in the face-up cards, the seed, the shuffle and the facts."""
        yield from changes(_face_up(ours), _face_up(theirs), "face_up")
        seed, shuffle = theirs.fields.get("seed"), theirs.fields.get("shuffle")
        if seed not in (None, "") and text_seed(str(seed))[1] != self._run.seed.key:
            yield translate("seed ({} is not the committed one)", quote(seed))
        if shuffle is not None:
            yield from changes(self._run.job.method.name, shuffle, "shuffle")
        if not all(saved.fields.get("numbered", True) for saved in (ours, theirs)):
            return  # its facts follow from numbers that the reader had to make up
        facts, stated = dict(ours.deal.facts), dict(theirs.deal.facts)
        if shuffle is None:  # it may have been through another program
            for name in self._blueprint.plan.optional_facts:
                if name not in stated:
                    facts.pop(name, None)
                elif name not in facts:
                    del stated[name]
                    self._unchecked[name] = None
        yield from changes(facts, stated)


def _codes_by_place(deal: Deal) -> dict[str, list[str]]:
    """Return the codes of the cards in each seat and pile."""
    return {
        name: [card.code for card in cards] for name, cards in {**deal.hands, **deal.piles}.items()
    }


def _sorted_codes(deal: Deal) -> list[list[str]]:
    """Return the codes of the cards in each seat and pile, sorted so that order has no effect."""
    return list(map(sorted, _codes_by_place(deal).values()))


def _face_up(listed: SavedDeal) -> dict[str, list[str]]:
    """Return the face-up cards that a file lists, but not those that the plan only implies."""
    exposed = listed.deal.face_up if listed.fields.get("face_up") else {}
    return {name: sorted(card.code for card in cards) for name, cards in exposed.items()}
