"""Tests a shuffle, or a file of deals, for bias."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..conditions.nodes import TRUE
from ..dealing.arrays import owners_of
from ..dealing.choice import AUDITING, choose_method
from ..dealing.chunks import Checkpoint, in_chunks, job_count
from ..dealing.request import DealSpec, Request, named_method
from ..model.cards import copies_by_code
from ..model.deal import Deal
from ..model.table import Table, require_same
from ..rulefiles.blueprint import Blueprint
from ..support.activity import Progress
from ..support.errors import InputError, require, whole_number
from ..support.files import Path
from ..support.translation import translate
from .riffles import riffle_distance

if TYPE_CHECKING:
    from .tallies import Cells, Counts

#: A fair shuffle is called biased at most about this often.
SIGNIFICANCE = 0.001
MAX_CARDS = 512
#: The chance that an audit reveals a deviation of the size that it calls detectable.
_POWER = 0.9
_FEWEST_DEALS, _FEWEST_EXPECTED = 100, 5
_MOST_RIFFLES = 100


@dataclass(frozen=True)
class Finding:
    """The result of one of an audit's tests, which compares many counts with a fair shuffle's."""

    #: What the test counts, such as `"card by position"`.
    name: str
    #: The test's p-value, corrected for the number of tests in the audit.
    p_value: float
    #: A description of the count that is furthest from what a fair shuffle would give.
    worst: str
    #: How far that count is from fair, as a fraction of fair, so that 0.1 means 10% too high.
    deviation: float
    #: The deviation in one count that this many deals would reveal nine times in ten.
    detectable: float


@dataclass(frozen=True)
class Audit:
    """The result of `Game.audit`, which says whether a shuffle or some deals look biased."""

    #: The conclusion, which is `"biased"`, `"no bias found"` or `"too few deals"`.
    verdict: str
    #: How many shuffles or deals were tested.
    count: int
    #: The finding of each test.
    tests: tuple[Finding, ...]
    #: The seed that repeats the audit, or `None` if you supplied the deals.
    seed: str | None = None
    #: The name of the shuffle that was tested, or `None` if you supplied the deals.
    shuffle: str | None = None
    #: The exact total variation distance from fair if the shuffle is a chain of riffles, or `None`.
    riffle_distance: float | None = None
    # For `plot`: how far each card is from fair in each position or seat, in percent.
    _map: Any = field(default=None, repr=False, compare=False)

    @property
    def biased(self) -> bool:
        """Whether the verdict is `"biased"`.

        A fair shuffle gets that verdict in at most about one audit in 1,000.
        """
        return self.verdict == "biased"

    def to_dict(self) -> dict[str, Any]:
        """Return the audit as the dictionary that `--format json` writes."""
        fields = {name: value for name, value in vars(self).items() if name != "_map"}
        return fields | {"biased": self.biased, "tests": [asdict(test) for test in self.tests]}

    def plot(self, path: Path) -> None:
        """Save a heat map of the cards by position, or by seat, to an image file."""
        from .plots import plot_deviations

        across = self.tests[0].name.removeprefix("card by ")
        plot_deviations(self._map, f"{self.shuffle or 'file'}, {self.count:,} deals", across, path)


def _require_auditable(table: Table) -> None:
    if not 2 <= len(table.deck) <= MAX_CARDS:
        raise InputError(
            translate("an audit takes a deck of 2 to {} cards, not {}", MAX_CARDS, len(table.deck))
        )
    if table.deck.decks[1:]:
        raise InputError(
            translate("an audit takes a game with one deck; audit each list as the game `deck`")
        )
    require("scipy", "stats")


def _add_up(pieces: Iterable["Counts"], progress: Progress = None) -> "Counts":
    total: Counts = {}
    for piece in pieces:
        total = {name: total.get(name, 0) + counts for name, counts in piece.items()}
        if progress:
            progress(piece["deals"])
    return total


def audit_shuffle(
    blueprint: Blueprint,
    request: Request,
    count: int | None,
    seed: object,
    jobs: int | None,
    progress: Progress,
) -> Audit:
    """Shuffle the deck `count` times by the request's method, and test the results for bias."""
    _require_auditable(table := blueprint.table)
    from .tallies import count_hands, count_packs, hand_cells, np, pack_cells

    # The shuffle itself is on trial, so the rule file's conditions and given cards are left out.
    spec = DealSpec(blueprint, named_method(blueprint, request), as_dealt=True)
    method = choose_method([spec], AUDITING)
    if method.narrows:
        raise InputError(
            translate("{} deals to a condition; audit a file of plain deals instead", method.name)
        )
    sampler, key = method.sampler(spec, TRUE), method.seed(seed)
    usual = 200_000 if sampler.dealer else 20_000
    count = whole_number(translate("the count"), usual if count is None else count, 2, 2**40)
    (route,), size = spec.setup.routes, len(table.deck)
    slots = np.array(route.slots)

    def tally(pairs: range, checkpoint: Checkpoint) -> "Counts":
        """Deal a range of pairs of deals, and count where their cards fall."""
        records = sampler.records(
            key.key, range(2 * pairs.start + 1, min(2 * pairs.stop, count) + 1), None
        )
        if method.orders_pack:
            return count_packs(records.indices(np).take(slots, axis=1))
        return count_hands(owners_of(records, np), len(table.places), table.deck)

    threads, largest = job_count(jobs) if sampler.dealer else 1, 2**14 // size
    counts = _add_up(in_chunks(tally, range((count + 1) // 2), threads, largest, largest), progress)
    if method.orders_pack:
        cells = pack_cells(counts, table.deck)
    else:
        cells = hand_cells(counts, table.deck, table.places, route.room)
    distance = (
        riffle_distance(size, method.riffles) if 0 < method.riffles <= _MOST_RIFFLES else None
    )
    return _judge(cells, count, key.text, method.name, distance)


def audit_deals(table: Table, deals: Iterable[Deal]) -> Audit:
    """Test the hands of existing deals for bias."""
    _require_auditable(table)
    from .tallies import count_hands, hand_cells, np

    sizes: list[int] = []
    copies = [indices for indices in copies_by_code(table.deck).values() if len(indices) > 1]
    # A file does not say which copy of a card is which, so a fixed stream decides.
    generator = np.random.default_rng(0)

    def owner_rows() -> Iterator[list[int]]:
        recent: dict[int, list[int]] = {}
        for deal in deals:
            require_same(table, deal.table)
            places = [*deal.hands.values(), *deal.piles.values()]
            sizes[:] = sizes or map(len, places)
            held = {card.index: at for at, cards in enumerate(places) for card in cards if card}
            if list(map(len, places)) != sizes or len(held) < len(table.deck):
                raise InputError(
                    translate("deal {}: an audit needs whole hands of fixed sizes", deal.number)
                )
            row = [held[card] for card in range(len(table.deck))]
            if recent.get(deal.number % 1024) != row:  # results list a board once for each table
                yield row
            recent[deal.number % 1024] = row

    def pieces() -> Iterator["Counts"]:
        """Yield the counts of each 1,024 deals, with the copies of a card permuted at random."""
        rows = owner_rows()
        while chunk := list(islice(rows, 1024)):
            block = np.array(chunk)
            for indices in copies:
                block[:, indices] = generator.permuted(block[:, indices], axis=1)
            yield count_hands(block, len(table.places), table.deck)

    if not (counts := _add_up(pieces())):
        raise InputError(translate("there are no deals to audit"))
    return _judge(hand_cells(counts, table.deck, table.places, sizes), counts["deals"])


def _judge(
    families: Sequence["Cells"],
    count: int,
    seed: str | None = None,
    shuffle: str | None = None,
    distance: float | None = None,
) -> Audit:
    """Test each family of counts against a fair shuffle, and return the audit.

    Bonferroni's correction gives each test an equal share of the significance, and divides that
    share again among the test's cells.
    """
    from .tallies import np

    special, first = require("scipy.special", "stats"), families[0]
    if not np.any(first.chances < 1) or first.chances.max() == 1:
        raise InputError(translate("all the cards go to one seat, so the hands can show no bias"))
    enough = (
        count >= _FEWEST_DEALS
        and count * first.chances[first.chances > 0].min() >= _FEWEST_EXPECTED
    )
    test_count = len(families) + sum(enough and cells.overall is not None for cells in families)
    findings = []
    for cells in families:
        tested = (cells.chances > 0) & (cells.chances < 1)
        if not (cells.trials and tested.any()):
            continue
        seen, chances, trials = cells.counts[tested], cells.chances[tested], cells.trials
        # The binomial's tails, as beta functions: scipy.stats takes a second to import.
        at_most = special.betainc(np.maximum(trials - seen, 1), seen + 1, 1 - chances)
        at_least = special.betainc(np.maximum(seen, 1), trials - seen + 1, chances)
        tails = np.minimum(np.where(seen < trials, at_most, 1), np.where(seen > 0, at_least, 1))
        p_value = 2 * tails.min() * len(seen)
        if enough and cells.overall:
            p_value = min(p_value, cells.overall(special))
        # A count that is hardly ever expected would be "worst" by an absurd ratio.
        expected = trials * chances
        worst = np.argmax(abs(seen - expected) / np.sqrt(expected + 1))
        margin = special.ndtri(_POWER) - special.ndtri(SIGNIFICANCE / test_count / len(seen) / 2)
        findings.append(
            Finding(
                cells.name,
                min(1.0, float(p_value * test_count)),
                cells.describe(*map(int, np.argwhere(tested)[worst])),
                float(seen[worst] / max(expected[worst], 1e-9) - 1),
                float(margin * np.sqrt((1 - chances.max()) / expected.max())),
            )
        )
    biased = any(finding.p_value < SIGNIFICANCE for finding in findings)
    verdict = "biased" if biased else "no bias found" if enough else "too few deals"
    percent = (
        100 * (first.counts / np.maximum(count * first.chances, 1e-9) - 1) * (first.chances > 0)
    )
    return Audit(verdict, count, tuple(findings), seed, shuffle, distance, percent)
