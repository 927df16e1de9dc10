"""Boards for a bridge club or class."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from cardkit import (
    Batch,
    Deal,
    Expr,
    Fact,
    Function,
    Hand,
    InputError,
    KindPlan,
    Plan,
    Registry,
    hookimpl,
    option,
    translate,
)

from .vocabulary import (
    NICKNAMES,
    SEATS,
    Heading,
    dealer_of,
    for_boards,
    seat_named,
    steps_between,
    vulnerability_named,
    vulnerability_of,
    warn,
)

if TYPE_CHECKING:
    from .lesson_kinds import PlannedPlay

#: The facts that a lesson's kinds give, which must be fitted to each board.
_PLAY_FACTS = {"contract", "lead", "line"}
_KIND_FACTS = {"auction", *_PLAY_FACTS}


def _formats(options: "Duplicate") -> Mapping[str, Any]:
    from .files import quizzes
    from .files.compass import Compass
    from .files.diagrams import Look
    from .files.handout import Handout, RecordOrHandout
    from .files.record import HandRecord

    look = Look(options.ten and options.ten.upper(), options.points, options.stats)
    formats = {"text": Compass, "html": RecordOrHandout, "record": HandRecord, "handout": Handout}
    return {name: partial(cls, look=look) for name, cls in (formats | quizzes.FORMATS).items()}


@dataclass(frozen=True)
class Duplicate:
    """Number the boards of `bridge`, with dealer and vulnerability, and print hand records."""

    event: str = option("", "The name of the event", example="Monday pairs")
    site: str = option("", "Where it is played", example="Town hall")
    date: str = option("", "When it is played, as 2026-12-25", example="2026-12-25")
    solve: bool = option(False, "Add makeable contracts and par; needs the solver extra")
    turn: str | None = option(
        None, "A seat whose hand goes to each board's dealer, with the rest", example="north"
    )
    dealer: str | None = option(
        None, "The dealer of every board; by default it goes round", example="south"
    )
    opener: str | None = option(None, "The seat that makes a model auction's first call")
    vulnerable: str = option("", "none, ns, ew or all, on every board", example="none")
    session_boards: int | None = option(
        None, "Start again at board 1 after so many", minimum=1, example="24"
    )
    ten: str | None = option(None, "How a ten is printed: T or 10", example="10")
    points: bool = option(True, "Print each hand's high-card points")
    stats: bool = option(False, "End the hand record with the set's statistics")
    makes: bool = option(False, "Deal only boards whose contracts make; needs the solver extra")
    declarer: str | None = option(None, "Turn each board of a lesson so that this seat declares")

    def __post_init__(self) -> None:
        if self.date:
            from datetime import date

            try:
                date.fromisoformat(self.date.replace(".", "-").replace("/", "-"))
            except ValueError:
                raise InputError(
                    translate("write the date as year-month-day"), option="date"
                ) from None
        if self.ten not in (None, "T", "t", "10"):
            raise InputError(translate("a ten is printed as T or 10"), option="ten")
        for name in ("dealer", "opener", "declarer"):
            if seat := getattr(self, name):
                seat_named(seat, name)
        if self.vulnerable:
            vulnerability_named(self.vulnerable, "vulnerable")
        if self.turn and not self.dealer and (self.session_boards or 0) % 4:
            message = translate("with turn, the boards of a session must be a multiple of four")
            raise InputError(message, option="session_boards")

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self) -> Generator[None, Plan, Plan]:
        plan = yield
        if len(plan.seats) != 4 or plan.seats[0].lower() != "north":
            raise InputError(
                translate("duplicate needs bridge's seats; say plugin: [bridge, duplicate]")
            )
        about = {"event": self.event, "site": self.site, "date": self.date}
        plan = replace(
            plan, facts={**plan.facts, **{name: text for name, text in about.items() if text}}
        )
        if self.turn is None:
            return plan
        steps = -plan.seats.index(plan.seat(self.turn, option="turn"))
        if self.dealer:
            return replace(plan, turn=steps + SEATS.index(seat_named(self.dealer)), turn_each=0)
        return replace(plan, turn=steps)

    @hookimpl
    def cardkit_plan_kind(self, kind: Mapping[str, Any]) -> KindPlan | None:
        from .lesson_kinds import planned_play

        if (play := planned_play(kind, self._opener())) is None:
            return None
        return KindPlan(play.condition(self.makes and kind["makes"]), self._turn_to_declarer(play))

    def _turn_to_declarer(self, play: "PlannedPlay | None") -> int | None:
        """Return by how many seats the option `declarer` rotates a kind's hands, if it does."""
        if not (play and self.declarer):
            return None
        return steps_between(play.contract.declarer, seat_named(self.declarer))

    @hookimpl
    def cardkit_annotate(self, batch: Batch) -> list[Fact]:
        boards, facts = batch.numbers, []
        if size := self.session_boards:
            boards = [(number - 1) % size + 1 for number in batch.numbers]
            facts.append(
                Fact("session", [(number - 1) // size + 1 for number in batch.numbers], True)
            )
        dealers, vulnerable = for_boards(dealer_of, boards), for_boards(vulnerability_of, boards)
        if self.dealer:
            dealers = [seat_named(self.dealer)] * len(batch)
        if self.vulnerable:
            vulnerable = [vulnerability_named(self.vulnerable)] * len(batch)
        taught: list[Fact] = []
        if self.makes or self.declarer or batch.facts.keys() & _KIND_FACTS:
            rows = [
                self._lesson_facts(deal, Heading(*heading))
                for deal, *heading in zip(batch, dealers, vulnerable, strict=True)
            ]
            dealers, vulnerable = (
                [row.pop(name) for row in rows] for name in ("dealer", "vulnerable")
            )
            names = dict.fromkeys(name for row in rows for name in row)
            taught = [Fact(name, [row.get(name) for row in rows]) for name in names]
        facts += [
            Fact("board", boards, public=True),
            Fact("dealer", dealers, public=True),
            Fact("vulnerable", vulnerable, public=True),
            *taught,
        ]
        if self.solve:
            from .solver import tricks_and_par

            rows = tricks_and_par(list(batch), dealers, vulnerable)
            facts += [Fact(name, [row[name] for row in rows]) for name in rows[0]]
        return facts

    def _lesson_facts(self, deal: Deal, heading: Heading) -> dict[str, Any]:
        """Return a board's heading, auction, contract and play, fitted to where its hands lie."""
        from .lesson_kinds import planned_play
        from .model_auction import fit_auction

        play = planned_play(deal.facts, self._opener())
        turn = steps_between(self._seat_for_dealer(), heading.dealer) if self.turn else 0
        if (to_declarer := self._turn_to_declarer(play)) is not None:
            turned, turn = heading.rotate(to_declarer - turn), to_declarer
            heading = turned._replace(vulnerable=heading.vulnerable) if self.vulnerable else turned
        elif not play and (self.makes or self.declarer):
            warn(translate("makes and declarer do nothing to a board that has no contract"))
        facts: dict[str, Any] = {**heading.as_facts()}
        if auction := deal.facts.get("auction"):
            facts["auction"] = fit_auction(auction, self._opener(), turn, heading.dealer)
        if play and (rules := deal.facts.keys() & _PLAY_FACTS):
            facts |= dict.fromkeys(sorted(rules)) | play.facts(deal.hands, turn)
        return facts

    def _opener(self) -> str:
        """Return the seat that makes a model auction's first call, as the conditions name it."""
        seat = self.turn and self._seat_for_dealer()
        return seat_named(self.opener or seat or self.dealer or "north")

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        registry.add("formats", partial(_formats, self))
        registry.add("functions", self._functions)

    def _functions(self) -> Mapping[str, Any]:
        from .functions import par_function

        position = Function(("seat",), self._position)
        return {"par": par_function(self._heading), "position": position}

    def _position(self, hand: Hand) -> Expr | int:
        """Return a seat's turn to call: 1 for the dealer, and so on to 4."""
        if len(hand.names) != 1 or (seat := hand.names[0]) not in SEATS:
            raise InputError(translate("position is for one seat: north, east, south or west"))

        def on_board(number: int) -> int:
            return steps_between(self._heading(number).dealer, seat) + 1

        if self.turn or self.dealer:
            return on_board(1)
        return Expr.python(lambda batch: list(map(on_board, batch.numbers)), 1, 4)

    def _heading(self, number: int) -> Heading:
        """Return a deal's heading as a condition sees it, which is before the hands rotate."""
        board = (number - 1) % (self.session_boards or number) + 1
        dealer = seat_named(self.dealer or dealer_of(board))
        sides = vulnerability_named(self.vulnerable or vulnerability_of(board))
        steps = steps_between(dealer, self._seat_for_dealer()) if self.turn else 0
        return Heading(dealer, sides).rotate(steps)

    def _seat_for_dealer(self) -> str:
        """Return the seat whose hand the `turn` option gives to the dealer."""
        return Plan(SEATS, (), nicknames=NICKNAMES).seat(self.turn or "", option="turn")
