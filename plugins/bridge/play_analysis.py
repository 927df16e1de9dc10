"""Goes through a board's play double dummy, and finds each card that gave away a trick."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cardkit import Deal, InputError, translate

from .auction import Contract, read_contract
from .board import Board
from .lines import Step, play_line, read_card, read_line
from .play_report import PlayAnalysis, PlayedCard
from .solver import can_be_solved, load_solver, require_solvable, solve_all
from .sources import Source, boards_of, duplicate
from .tricks import CardPlay, format_card, height
from .vocabulary import CODES, one_line, warn


def analyse(
    *sources: Source,
    contract: str | None = None,
    play: str | None = None,
    best_from: int | str | None = None,
    encoding: str | None = None,
) -> Iterator[PlayAnalysis]:
    """Go through the recorded play of each board double dummy, as `cardkit bridge analyse` does.

    Each source is a file's path, a link to a viewer, a deal typed as text, or some deals. A board
    with no contract is left out with a warning. `contract`, as in `"3NS"`, and `play`, as in
    `"KD 2D 4D AD"`, take the place of what the boards record. `best_from` asks for a best line,
    from the trick with that number or in place of that card. This needs the `solver` extra.
    """
    if not sources:
        raise InputError(translate("name at least one file or deal"))
    question = _Question(
        None if contract is None else read_contract(contract),
        None if play is None else read_line(play),
        None if best_from is None else _read_point(str(best_from)),
    )
    load_solver()
    game = duplicate()
    return question.answers(deal for each in sources for deal in boards_of(game, each, encoding))


def _read_point(text: str) -> int | str:
    """Return the number of a trick, or the code of a card."""
    if text.strip() in map(str, range(1, 14)):
        return int(text)
    if code := read_card(text):
        return code
    message = translate("a best line starts at a trick from 1 to 13, or at a card such as KD")
    raise InputError(message, option="best_from")


@dataclass(frozen=True)
class _Question:
    contract: Contract | None
    steps: tuple[Step, ...] | None
    best_from: int | str | None

    def answers(self, deals: Iterable[Deal]) -> Iterator[PlayAnalysis]:
        answered = 0
        for deal in deals:
            board = Board.from_facts(deal.number, deal.hands, deal.facts)
            contract = self.contract or board.played_contract
            if not can_be_solved(deal):
                warn(translate("board {} has only two hands, so it is not solved", deal.number))
            elif contract is None:
                warn(translate("board {} has no contract and declarer; left out", deal.number))
            else:
                require_solvable(deal)
                answered += 1
                yield self._answer(board, contract)
        if not answered:
            raise InputError(translate("no board could be analysed; name a contract, such as 3NS"))

    def _answer(self, board: Board, contract: Contract) -> PlayAnalysis:
        start = CardPlay.start(board.hands, contract.declarer, contract.strain)
        codes, flaw = _recorded(board, start) if self.steps is None else (self._typed(start), "")
        states = [start]
        try:
            for code in codes:
                states.append(states[-1].after(code))
        except InputError as error:
            codes = codes[: len(states) - 1]
            flaw = translate("{}; the analysis stops there", error.message)
        if flaw:
            warn(translate("board {}: {}", board.number, flaw))
        tricks, cards = judge(states, codes)
        line: list[PlayedCard] = []
        if (kept := self._cards_before_line(codes, board.number)) is not None:
            line = list(_best_line(states[kept], cards[kept - 1].tricks if kept else tricks))
        is_as_recorded = self.steps is None and self.contract is None
        result = str(board.facts.get("result")) if is_as_recorded else ""
        return PlayAnalysis(
            board.number,
            contract.bid,
            contract.declarer,
            tricks,
            tuple(cards),
            tuple(line),
            _title=translate(
                "Board {}: {}", one_line(board.facts.get("board", board.number)), contract.in_words
            ),
            _flaw=flaw,
            _size=start.tricks_left,
            _kept=kept or 0,
            _result=int(result) if result in map(str, range(14)) else None,
        )

    def _typed(self, start: CardPlay) -> list[str]:
        """Return the cards of the line that was asked for, all of which must be playable."""
        steps = self.steps or ()
        codes, state = play_line(start, steps)
        if len(codes) < len(steps):
            if (rule := steps[len(codes)].rule) in CODES:
                state.after(rule)  # says why the card is not legal
            seat = translate(state.seat.capitalize())
            raise InputError(translate("{} has no card that fits {!r}", seat, rule), option="play")
        return codes

    def _cards_before_line(self, codes: Sequence[str], number: int) -> int | None:
        """Return how many of the cards played come before the best line, if there is one."""
        if (point := self.best_from) is None:
            return None
        if point in codes:
            return codes.index(point)
        if isinstance(point, str):
            warn(translate("board {}: {} was not played", number, format_card(point)))
            return None
        return min(4 * (point - 1), len(codes))


def _recorded(board: Board, start: CardPlay) -> tuple[list[str], str]:
    """Return the recorded cards in the order of play, or else why they cannot be used."""
    if board.play and board.leader != start.seat:
        flaw = "the recorded play starts with {}, who is not on lead; it is left out"
        return [], translate(flaw, translate(board.leader.capitalize()))
    return board.cards_played(start.strain), ""


def judge(states: Sequence[CardPlay], codes: Sequence[str]) -> tuple[int, list[PlayedCard]]:
    """Return declarer's tricks before the lead, and each card with what it cost.

    `states` has the state before each card.
    """
    solver, start, cards = load_solver(), states[0], []
    # Nobody has a choice in the last trick, and the solver gives no figures for it.
    if chosen := codes[: 4 * (start.tricks_left - 1)]:
        totals = solver.follow(start.position, chosen)
    else:
        totals = [start.declarers_total(max(next(solve_all([start.position])).values()))]
    totals += totals[-1:] * (len(codes) + 1 - len(totals))
    for state, code, before, after in zip(states, codes, totals, totals[1:], strict=False):
        better = _best_cards(state, before, worse=code) if after != before else []
        cards.append(PlayedCard(state.seat, code, after, abs(after - before), tuple(better)))
    return totals[0], cards


def _best_cards(state: CardPlay, total: int, worse: str = "") -> list[str]:
    """Return the cards that keep declarer at `total`, the result of best play.

    `worse` is a card that is known not to, which often leaves nothing for the solver to decide.
    """
    choices = [equals for equals in state.choices() if worse not in equals]
    if (needed := state.needed_for(total)) and len(choices) > 1:
        best = load_solver().cards_that_take(state.position, needed)
        return [code for code in state.legal if code in best]
    return [code for equals in choices for code in equals]


def _best_line(state: CardPlay, total: int) -> Iterator[PlayedCard]:
    """Yield a line to the end, in which nobody gives away a trick."""
    while state.tricks_left:
        code = natural_card(state, _best_cards(state, total))
        yield PlayedCard(state.seat, code, total, 0, ())
        state = state.after(code)


def natural_card(state: CardPlay, best: Sequence[str]) -> str:
    """Pick one of some equally good cards: a winner if it is to be led, and else the lowest."""
    left = [code for hand in state.hands.values() for code in hand]
    winners = [
        code
        for code in best
        if all(other[1] != code[1] or height(other) <= height(code) for other in left)
    ]
    return winners[0] if winners and not state.trick else min(best, key=height)
