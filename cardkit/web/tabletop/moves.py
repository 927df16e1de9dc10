"""The Table screen's jobs that change a play."""

from collections.abc import Callable
from functools import wraps

from ...play.play import Play
from ...support.errors import InputError
from ...support.translation import translate
from ..forms import Answer, Form
from ..setups import chosen_setup, first_round
from .document import fields_for, starting
from .table_view import Choice, TableView


def start(form: Form) -> Answer:
    game = (setup := chosen_setup(form, "game")).load()
    return starting(setup, first_round(game.deal(seed=form["seed"] or None)), "")


def _changing(change: Callable[[Form, TableView, Play], str]) -> Callable[[Form], Answer]:
    """Make a job of a function that changes a copy of the play, and says what it did."""

    @wraps(change)
    def job(form: Form) -> Answer:
        sight = TableView.of(form)
        summary = change(form, sight, play := sight.stored.play.copy())
        return Answer(fields=fields_for(sight.stored.setup, play), announcement=summary)

    return job


def _lies_face_up(form: Form, sight: TableView, choice: Choice) -> bool:
    """Return how cards are laid in a place: as the user says, or else as is usual there."""
    source, positions, target = choice
    if form["face"]:
        return form["face"] == "up"
    if target in sight.table.seats:
        return sight.table.layout == "columns"
    if cards := sight.places[target]:
        return cards[0][1] and target not in sight.stocks
    is_hand = source in sight.table.seats and sight.table.layout != "columns"
    is_folded = is_hand and 1 < len(positions) == len(sight.places[source])
    return target not in sight.stocks and not is_folded


def _carry(form: Form, sight: TableView, play: Play, choice: Choice) -> str:
    (source, positions, target), count = choice, len(choice.positions)
    how = {"face_up": _lies_face_up(form, sight, choice), "under": bool(form["under"])}
    held, is_sorted = sight.places[source], sight.is_sorted(source)
    is_top, is_bottom = positions[-1] == count - 1, positions[0] == len(held) - count
    if is_sorted or not (is_top or is_bottom):
        play.move(
            sight.real_cards(choice), target, source=source, at=sight.positions(choice), **how
        )
    elif is_top and {source, target} <= set(sight.piles) and held[0][1] != how["face_up"]:
        # A packet that is turned over comes to lie in the opposite order, as in patience.
        for _ in positions:
            play.draw(target, source=source, **how)
    else:  # unlike a move, a draw lets the others see that the cards came from one end
        play.draw(target, count, source=source, bottom=not is_top, **how)
    say = sight.table.say
    return translate("Cards moved from {} to {}: {}", say(source), say(target), count)


@_changing
def move(form: Form, sight: TableView, play: Play) -> str:
    return _carry(form, sight, play, sight.choice(form))


def usual_places(form: Form, sight: TableView) -> tuple[str, str]:
    """Return the places that Draw takes cards from and gives them to. There may be no source."""
    source = next(iter(sight.stocks), "")
    target = sight.view if sight.view in sight.table.seats else sight.table.seats[0]
    if sight.table.layout == "columns" and "discard" in sight.places:
        target = "discard"
    picked = [form[name] if form[name] in sight.places else "" for name in ("source", "target")]
    return picked[0] or source, picked[1] or target


@_changing
def take(form: Form, sight: TableView, play: Play) -> str:
    """Draw from the top of a pile, as many as it has if that is fewer than were asked for.

    In patience, an empty stock is filled again by turning the discard pile over.
    """
    source, target = usual_places(form, sight)
    if not source:
        raise InputError(translate("This game has no stock."))
    count = min(form.whole_number("count", 1, 4096) or 1, len(sight.places[source]))
    if not count and sight.table.layout == "columns" and sight.places[target]:
        return _carry(form, sight, play, Choice(target, range(len(sight.places[target])), source))
    if not count:
        message = "{} is empty. To fill it, tap the name of a pile and then tap it."
        raise InputError(translate(message, sight.table.say(source)))
    return _carry(form, sight, play, Choice(source, range(count), target))


@_changing
def turn_over(form: Form, sight: TableView, play: Play) -> str:
    """Turn the chosen cards face up, or face down if they all are up."""
    choice = sight.choice(form)
    face_up = not all(sight.places[choice.source][at][1] for at in choice.positions)
    cards, at = sight.real_cards(choice), sight.positions(choice)
    play.turn(cards, source=choice.source, face_up=face_up, at=at)
    return translate("Cards turned over: {}", len(cards))


@_changing
def shuffle(form: Form, sight: TableView, play: Play) -> str:
    """Shuffle the place whose cards are chosen."""
    play.shuffle(source := sight.choice(form).source)
    return translate("{} is shuffled.", sight.table.say(source))


@_changing
def deal_next(form: Form, sight: TableView, play: Play) -> str:
    return sight.table.say(play.deal_next())


@_changing
def mulligan(form: Form, sight: TableView, play: Play) -> str:
    """Shuffle a hand back, and draw as many cards as it was dealt."""
    seat = sight.view if sight.view in sight.table.seats else sight.table.seats[0]
    if not (stock := next(iter(sight.stocks), "")):
        raise InputError(translate("This game has no stock."))
    dealt = next(place for place in play.to_dict()["deal"]["places"] if place["name"] == seat)
    play.shuffle(seat, into=stock)
    play.draw(seat, min(len(dealt["cards"]), play.count(stock)), source=stock)
    return translate("{} has a new hand.", sight.table.say(seat))


@_changing
def add_pile(form: Form, sight: TableView, play: Play) -> str:
    free = (translate("Pile {}", number) for number in range(1, len(sight.places) + 2))
    name = form["pile"] or next(name for name in free if name not in sight.places)
    try:
        play.add_pile(name)
    except InputError as error:
        raise InputError(error.message, "pile") from None
    return translate("{} is on the table.", name)
