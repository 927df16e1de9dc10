"""Sets of boards: merging, picking, replacing, mixing and renumbering."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import chain, islice
from secrets import token_hex
from unicodedata import normalize

import cardkit
from cardkit import Deal, InputError

from .boards import dealer_of, seat_named, sides_named, vulnerability_of, warn
from .editing import OWN_DEALER, Editor
from .solver import analyse, can_be_solved
from .sources import Choice, Source, boards_of, name_of, place_of_board

_TITLES = ("event", "site", "date")
_SOLVED_AT_ONCE = 4
_MOST_NAMED = 12


def convert(
    *sources: Source,
    boards: str | Iterable[int] | None = None,
    replace: Source | None = None,
    mix: bool = False,
    seed: str | int | None = None,
    first: int | None = None,
    rotate: int = 0,
    event: str | None = None,
    site: str | None = None,
    date: str | None = None,
    dealer: str | None = None,
    vulnerable: str | None = None,
    turn: str | None = None,
    solve: bool = False,
    encoding: str | None = None,
) -> Iterator[Deal]:
    """Merge and edit sets of boards, as `cardkit bridge convert` does.

    Each source is a file's path, a deal typed as text, or an iterable of deals. The result is an
    iterator over the boards, ready for `cardkit.load("duplicate").write`.

    `replace` is another source, whose boards take the place of those with the same numbers.
    `boards` picks some, as in `"1-4,9"`. `mix` puts them in a random order, which `seed` repeats.
    `first` numbers them afresh; mixed or merged boards are otherwise numbered from 1.

    `rotate` turns each board that many seats clockwise, and `turn` turns it so that the dealer gets
    the hand of the seat that you name. `event`, `site`, `date`, `dealer` and `vulnerable` set those
    facts on every board. `solve` adds the double-dummy tricks and par, and `encoding` is that of
    the files.
    """
    if not sources:
        raise InputError("name at least one file or deal")
    if first is not None and (type(first) is not int or first < 1):
        raise InputError(f"the first board's number must be 1 or more, not {first!r}")
    if mix and seed == "":
        raise InputError("the seed is empty; give some text, or leave it out for a random one")
    game = cardkit.load("duplicate", date=date or "")
    titles = {
        name: it for name, it in zip(_TITLES, (event, site, date), strict=True) if it is not None
    }
    is_own = (turn or "").lower() == OWN_DEALER
    seats = [dealer and seat_named(dealer), OWN_DEALER if is_own else turn and seat_named(turn)]
    sides = vulnerable and sides_named(vulnerable)
    editor = Editor(game, titles, seats[0], sides, seats[1], rotate % 4, solve)

    sets: Iterable[Iterable[Deal]] = [boards_of(game, it, encoding) for it in sources]
    taken_out: dict[int, Deal] = {}
    if replace is not None:
        sets = _replaced(sets, boards_of(game, replace, encoding), replace, taken_out)
    if boards is not None:
        sets = _picked(sets, Choice(boards), ", ".join(map(name_of, sources)))
    deals: Iterable[Deal] = chain.from_iterable(sets)
    if mix:
        deals = _mixed(deals, token_hex(32) if seed is None else seed)
    if first is None and (mix or sources[1:]):
        first = 1
    if first or titles or any(seats) or sides or editor.rotate:
        deals = _edited(deals, editor, first)
    if solve:
        return _solved(iter(deals))
    return _naming_unsolved(deals, taken_out) if sources[1:] or replace is not None else iter(deals)


def _replaced(
    sets: Iterable[Iterable[Deal]],
    others: Iterable[Deal],
    source: Source,
    taken_out: dict[int, Deal],
) -> Iterator[Iterator[Deal]]:
    """Swap the `others` into the sets, and put the boards that they replace in `taken_out`."""
    new: dict[int, Deal] = {}
    for deal in others:
        if new.setdefault(deal.number, deal).hands != deal.hands:
            raise InputError(f"there are two boards {deal.number} to swap in", name_of(source))

    def swapped(deal: Deal) -> Deal:
        if deal.number not in new:
            return deal
        # A match lists the same cards for both rooms.
        if taken_out.setdefault(deal.number, deal).hands != deal.hands:
            raise InputError(f"several sets have a board {deal.number}, so pick one to replace in")
        titles = {name: deal.facts[name] for name in (*_TITLES, "session") if name in deal.facts}
        return new[deal.number].replace(**titles)

    yield from (map(swapped, deals) for deals in sets)
    for number in sorted(new.keys() - taken_out.keys()):
        raise InputError(f"there is no board {number} to replace", place_of_board(source, number))


def _picked(sets: Iterable[Iterable[Deal]], choice: Choice, where: str) -> Iterator[Iterator[Deal]]:
    yield from map(choice.picked, sets)
    choice.require_all(where)


def _mixed(deals: Iterable[Deal], seed: str | int) -> Iterator[Deal]:
    """Each board draws a hash, and so every order is as likely as any other."""
    text = normalize("NFC", str(seed))  # as any other seed is read
    drawn = {
        sha256(f"{text}\n{at}".encode(errors="replace")).digest(): deal
        for at, deal in enumerate(deals)
    }
    yield from (drawn[it] for it in sorted(drawn))


def _edited(deals: Iterable[Deal], editor: Editor, first: int | None) -> Iterator[Deal]:
    for at, deal in enumerate(deals):
        yield editor.edit(deal, first and first + at)
    editor.warn_of_losses()


def _is_solved(deal: Deal) -> bool:
    return "tricks" in deal.facts or "par" in deal.facts


def _naming_unsolved(deals: Iterable[Deal], taken_out: Mapping[int, Deal]) -> Iterator[Deal]:
    """Yield the boards, and then warn of unsolved ones that joined or replaced solved ones."""
    named, count, any_solved = list[str](), 0, False
    for deal in deals:
        if _is_solved(deal):
            any_solved = True
        elif can_be_solved(deal):
            count += 1
            if count <= _MOST_NAMED:
                named.append(f"board {deal.number}")
        yield deal
    if count and (any_solved or any(map(_is_solved, taken_out.values()))):
        more = f" and {count - len(named):,} more" * (count > len(named))
        warn(f"unsolved, in a set that had solved boards: {', '.join(named)}{more}; add --solve")


def _solved(deals: Iterator[Deal]) -> Iterator[Deal]:
    while some := list(islice(deals, _SOLVED_AT_ONCE)):
        whole = list(filter(can_be_solved, some))
        dealers = [it.facts.get("dealer") or dealer_of(it.number) for it in whole]
        vulnerable = [it.facts.get("vulnerable") or vulnerability_of(it.number) for it in whole]
        found = iter(analyse(whole, dealers, vulnerable))
        for deal in some:
            if not can_be_solved(deal):
                warn(f"board {deal.number} has only two hands, so it is not solved")
            facts = next(found) if can_be_solved(deal) else {}
            yield deal.replace(**{"par": None, "par_score": None} | facts)
