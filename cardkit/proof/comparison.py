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
from ..support.errors import CardkitWarning, InputError, NoMatchError, abridged, quote, warn
from ..support.files import Path
from .changes import changes
from .facsimile import is_as_written, stops_early
from .plays import RIGHT_DEAL, compare_play
from .stored import Stored

MOST_DIFFERENCES = 10
#: Deals that are compared together. The smallest of the formats holds this many.
_AT_ONCE = 99
#: How far into a commitment to look for the first deal of a file that has no numbers.
_MOST_SOUGHT = 10_000
_STRAY = "was not committed"
_NOT_AS_WRITTEN = "this is not what this release of cardkit writes for the committed deals"


class Comparison:
    def __init__(self, run: Run, numbers: range, first: int | None) -> None:
        """`first` is the number of the first deal in a file that has no numbers."""
        self._run, self._blueprint = run, run.job.blueprint
        self._numbers, self._first = numbers, first
        self._unchecked: dict[str, None] = {}

    def differences(self, played: Iterable[Stored], suspect: str) -> list[str]:
        """`suspect` asks about the likely cause, for when no deal is right."""
        differences: list[str] = []
        seen: set[int] = set()
        wrong = right = 0
        try:
            for number, difference in (it for one in played for it in self._stored(one)):
                if number in self._numbers:
                    seen.add(number)
                wrong, right = wrong + bool(difference), right + (not difference)
                if difference and wrong <= MOST_DIFFERENCES:
                    differences.append(f"deal {number} {difference}")
        except (InputError, NoMatchError) as error:
            return [*differences, str(error)]
        if seen and not right and not any(RIGHT_DEAL in it for it in differences):
            differences.insert(0, f"every deal differs; {suspect}?")
        if missing := len(self._numbers) - len(seen):
            number = next(it for it in self._numbers if it not in seen)
            more = f", and {missing - 1:,} more" if missing > 1 else ""
            differences.append(f"deal {number} is missing{more}")
        if self._unchecked:
            warn(f"not committed, and so not checked: {', '.join(self._unchecked)}")
        return differences

    def _stored(self, played: Stored) -> Iterable[tuple[int, str]]:
        """Each deal's number, and how it differs if it does."""
        if isinstance(played, Mapping):
            return [compare_play(self._run, self._numbers, played)]
        return self._file(played)

    def _file(self, path: Path) -> Iterator[tuple[int, str]]:
        if stops_early(self._run, self._numbers, path):
            yield from ((number, "") for number in self._numbers)
            return
        listed = read(self._blueprint, path)
        try:
            first = next(listed)
        except InputError as error:  # a picture or a view, perhaps, which can still be compared
            if not is_as_written(self._run, self._numbers, path):
                if format_of(path) in ("text", "html"):
                    raise InputError(_NOT_AS_WRITTEN, error.where) from None
                raise
            first = None
        if first is None or (
            not is_whole(first.deal) and is_as_written(self._run, self._numbers, path)
        ):
            yield from ((number, "") for number in self._numbers)
            return
        numbered = self._numbered(chain([first], listed), path)
        while some := list(islice(numbered, _AT_ONCE)):
            committed = sorted({number for number, _ in some if number in self._numbers})
            ours = dict(zip(committed, self._as_listed(committed, path), strict=True))
            for number, played in some:
                yield number, self._difference(ours[number], played) if number in ours else _STRAY

    def _numbered(self, listed: Iterable[SavedDeal], path: Path) -> Iterator[tuple[int, SavedDeal]]:
        """Each with its number in the commitment. A file's numbers may start again, by session."""
        shift, start = 0, None
        for played in listed:
            own, is_guessed = played.deal.number, False
            if start is None and not played.fields.get("numbered", True):
                shift = (self._first or self._sought(played) or self._numbers.start) - own
                is_guessed = self._first is None
            elif (start is None or own <= start) and self._restarts(path):
                number = self._sought(played) or own
                if number in self._numbers and number != own + shift:
                    (ours,) = self._as_listed([number], path)
                    shift = number - own if ours.deal.number == own else shift
                    is_guessed = not self._says_which(ours, played, path)
            if is_guessed and shift:
                name, number = os.fspath(path), own + shift
                warn(f"{name} does not say that it starts at deal {number}; only its cards do")
            start = own if start is None else start
            yield own + shift, played

    def _says_which(self, ours: SavedDeal, played: SavedDeal, path: Path) -> bool:
        """Whether its facts tell it from the committed deal that really has its number."""
        if played.deal.number not in self._numbers:
            return False
        (namesake,) = self._as_listed([played.deal.number], path)
        facts = ours.deal.facts
        return any(
            facts[it] != namesake.deal.facts.get(it)
            for it in facts.keys() & played.deal.facts.keys()
        )

    def _restarts(self, path: Path) -> bool:
        """Whether such a file gives some committed deals other numbers than they have."""
        last = self._numbers[:_MOST_SOUGHT][-1]
        return self._as_listed([last], path)[0].deal.number != last

    def _sought(self, played: SavedDeal) -> int | None:
        bare = (
            it
            for batch in self._run.deals(self._numbers[:_MOST_SOUGHT])
            for it in batch.with_facts(())
        )
        return next((it.number for it in bare if _holdings(it) == _holdings(played.deal)), None)

    def _as_listed(self, numbers: Sequence[int], path: Path) -> list[SavedDeal]:
        """Some committed deals, as we would have read them from a file of this kind."""
        deals: list[Deal] = []
        for _, pairs in groupby(enumerate(numbers), lambda it: it[1] - it[0]):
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

    def _difference(self, ours: SavedDeal, theirs: SavedDeal) -> str:
        blueprint, held = self._blueprint, _places(theirs.deal)
        has_one_order = all(len(order) == len(blueprint.deck) for order in blueprint.orders)
        for (name, batch), is_sorted in zip(
            _places(ours.deal).items(), blueprint.sorted_places, strict=True
        ):
            if stray := list((Counter(held[name]) - Counter(batch)).elements()):
                return f"differs: {name} should not hold {abridged(stray, 5)}"
            if len(batch) != len(held[name]):
                return f"differs: {name} lacks cards"
            if batch != held[name] and not (is_sorted and has_one_order):
                return f"differs: the cards of {name} are in another order"
        return next((f"differs in {change}" for change in self._other_changes(ours, theirs)), "")

    def _other_changes(self, ours: SavedDeal, theirs: SavedDeal) -> Iterator[str]:
        yield from changes(_face_up(ours), _face_up(theirs), "face_up")
        seed, shuffle = theirs.fields.get("seed"), theirs.fields.get("shuffle")
        if seed not in (None, "") and text_seed(str(seed))[1] != self._run.seed.key:
            yield f"seed ({quote(seed)} is not the committed one)"
        if shuffle is not None:
            yield from changes(self._run.job.method.name, shuffle, "shuffle")
        if not all(it.fields.get("numbered", True) for it in (ours, theirs)):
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


def _places(deal: Deal) -> dict[str, list[str]]:
    return {name: [it.code for it in cards] for name, cards in {**deal.hands, **deal.piles}.items()}


def _holdings(deal: Deal) -> list[list[str]]:
    return list(map(sorted, _places(deal).values()))


def _face_up(listed: SavedDeal) -> dict[str, list[str]]:
    """Those that the file itself lists, and not those that the plan implies."""
    exposed = listed.deal.face_up if listed.fields.get("face_up") else {}
    return {name: sorted(card.code for card in cards) for name, cards in exposed.items()}
