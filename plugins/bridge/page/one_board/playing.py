"""Plays a board card by card."""

from cardkit import InputError, translate
from cardkit.page import Answer, Form, render

from ...play_analysis import natural_card
from ...solver import why_no_solver
from ...vocabulary import CODES, SEATS, seat_after, steps_between, warn
from .chosen import play_facts
from .findings import Findings
from .line import Line


def _seats_in_sight(line: Line) -> list[str]:
    """Return the seats whose cards the user may see. Dummy goes down after the lead."""
    declarer = line.contract.declarer
    if not line.side:
        return list(SEATS)
    own = [seat for seat in SEATS if steps_between(declarer, seat) % 2 == (line.side == "defence")]
    return own + [seat_after(declarer, 2)] * (line.cursor > 0)


def _status(line: Line, findings: Findings, shows_figures: bool) -> str:
    state, needed = line.state, line.contract.level + 6
    if not state.tricks_left:
        if len(line.chosen.hands["north"]) < 13:
            return translate("Declarer took {} tricks.", state.won)
        if state.won >= needed:
            return translate("Declarer took {} tricks, and made the contract.", state.won)
        return translate(
            "Declarer took {} tricks, and went {} down.", state.won, needed - state.won
        )
    turn = translate("{} is to play.", translate(state.seat.capitalize()))
    result = line.chosen.board.facts.get("result")
    if result and line.cursor and list(line.cards[: line.cursor]) == line.recorded:
        turn = translate("The record ends here, and gives declarer {} tricks. {}", result, turn)
    if not (shows_figures and findings.tricks):
        return turn
    total = findings.tricks[findings.best[0]]
    return (
        f"{turn} {translate('With best play from here, declarer takes {} tricks in all.', total)}"
    )


def draw(form: Form) -> Answer:
    line = Line.of(form)
    findings, state, has_solver = Findings(form, line), line.state, not why_no_solver()
    is_over, is_users_turn = not state.tricks_left, line.is_users_turn(state)
    shows_figures = has_solver and bool(form["hints"] if line.side else not form["no_figures"])
    shows_costs = shows_figures or (has_solver and is_over)
    is_solvers_turn = not (is_users_turn or is_over) and line.cursor == len(line.cards)
    # The trick that has just been won stays in sight until the next lead.
    start = (line.cursor - 1) // 4 * 4 if line.cursor else 0
    trick = {line.states[at].seat: line.cards[at] for at in range(start, line.cursor)}
    listed = line.cards if not line.side else line.cards[: line.cursor]
    table = render(
        __package__,
        "playing.html.jinja",
        line=line,
        board=line.chosen.board,
        seats=_seats_in_sight(line),
        playable=state.legal if is_users_turn else (),
        tricks=(shows_figures and is_users_turn and findings.tricks) or {},
        best=findings.best if findings.tricks else (),
        trick=trick,
        lost=line.cursor // 4 - state.won,
        status=(status := _status(line, findings, shows_figures)),
        listed=[(line.states[at].seat, code) for at, code in enumerate(listed)],
        verdicts=findings.verdicts if shows_costs else [],
        notice=why_no_solver(),
    )
    lacks_tricks = findings.tricks is None and (shows_figures or is_solvers_turn)
    needs_solver = has_solver and (lacks_tricks or (shows_costs and not findings.is_judged))
    return Answer(
        {"board-table": table},
        announcement=status,
        next_job="solver_plays" if is_solvers_turn and findings.tricks else "",
        background_job="solve" if needs_solver else "",
    )


def play_card(form: Form) -> Answer:
    line = Line.of(form)
    if not line.is_users_turn(line.state) or form["at"] not in CODES:
        return Answer()
    return Answer(fields=line.after(form["at"]).fields(form))


def solver_plays(form: Form) -> Answer:
    line = Line.of(form)
    if line.is_users_turn(line.state) or not (findings := Findings(form, line)).tricks:
        return Answer()
    return Answer(fields=line.after(natural_card(line.state, findings.best)).fields(form))


def step(form: Form) -> Answer:
    """Go back or forth to the next card that is the user's to play, or to a card's number."""
    line = Line.of(form)
    stops = [at for at, state in enumerate(line.states) if line.is_users_turn(state)]
    stops = sorted({*stops, len(line.cards)})
    cursor = {
        "first": stops[0],
        "back": max((at for at in stops if at < line.cursor), default=stops[0]),
        "forward": min((at for at in stops if at > line.cursor), default=line.cursor),
        "last": stops[-1],
    }.get(form["at"])
    if cursor is None:
        cursor = form.whole_number("at", 0, 52) or 0
    return Answer(fields=line.with_cards(line.cards, cursor).fields(form))


def restart(form: Form) -> Answer:
    return Answer(fields=Line.of(form).restarted().fields(form))


def keep_line(form: Form) -> Answer:
    """Make the cards that have been played the board's own play."""
    line = Line.of(form)
    chosen, contract, cards = line.chosen, line.contract, line.cards[: line.cursor]
    if not cards:
        raise InputError(translate("Play a card first."))
    facts = play_facts(cards, chosen.hands)
    facts |= {"contract": contract.bid, "declarer": contract.declarer[0].upper()}
    if not line.state.tricks_left:
        facts["result"] = str(line.state.won)
    if chosen.board.auction and chosen.board.contract != contract:
        warn(
            translate("The board's auction led elsewhere, so it is left out. Undo brings it back.")
        )
        facts["auction"] = None
    stored = chosen.storing(chosen.board.with_facts(**facts)).fields
    # The line is stored under the board's play, so it has to be stored again under the new one.
    again = Line.of(form := form.with_fields(stored)).with_cards(cards, len(cards))
    warn(translate("These {} cards are now the board's play.", len(cards)))
    return Answer(fields={**stored, **again.fields(form)})
