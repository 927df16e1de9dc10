"""Sets of boards: merging, picking, replacing, mixing and renumbering."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import chain, islice
from secrets import token_hex
from unicodedata import normalize

import cardkit
from cardkit import Deal, InputError, translate

from .editing import OWN_DEALER, Editor
from .solver import can_be_solved, tricks_and_par
from .sources import Selection, Source, boards_of, locate_board, name_of
from .vocabulary import dealer_of, seat_named, vulnerability_named, vulnerability_of, warn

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
    declarer: str | None = None,
) -> Iterator[Deal]:
    """Merge and edit sets of boards, as `cardkit bridge convert` does.

    Each source is a file's path, a link to a viewer, a deal typed as text, or some deals. The
    result is an iterator over the boards, ready for `cardkit.load("duplicate").write`.

    `replace` is another source, whose boards take the place of those with the same numbers.
    `boards` picks some, as in `"1-4,9"`. `mix` puts them in a random order, which `seed` repeats.
    `first` numbers them afresh; mixed or merged boards are otherwise numbered from 1.

    `rotate` moves each board that many seats clockwise, and `turn` rotates it so that the dealer
    gets the hand of the seat that you name. `declarer` rotates it so that this seat declares.
    `event`, `site`, `date`, `dealer` and `vulnerable` set those facts on every board. `solve` adds
    the double-dummy tricks and par, and `encoding` is that of the files.
    """
    if not sources:
        raise InputError(translate("name at least one file or deal"))
    if first is not None and (type(first) is not int or first < 1):
        raise InputError(translate("the first board's number must be 1 or more, not {!r}", first))
    if mix and seed == "":
        raise InputError(
            translate("the seed is empty; give some text, or leave it out for a random one")
        )
    game = cardkit.load("duplicate", date=date or "")
    titles = {
        name: text
        for name, text in zip(_TITLES, (event, site, date), strict=True)
        if text is not None
    }
    dealer = dealer and seat_named(dealer)
    turn = OWN_DEALER if (turn or "").lower() == OWN_DEALER else turn and seat_named(turn)
    sides = vulnerable and vulnerability_named(vulnerable)
    if declarer and (turn or rotate):
        raise InputError(
            translate("declarer turns the boards itself, so leave out turn and rotate")
        )
    declarer = declarer and seat_named(declarer)
    editor = Editor(game, titles, dealer, sides, turn, declarer, rotate % 4, solve)

    sets: Iterable[Iterable[Deal]] = [boards_of(game, source, encoding) for source in sources]
    taken_out: dict[int, Deal] = {}
    if replace is not None:
        sets = _replace_boards(sets, boards_of(game, replace, encoding), replace, taken_out)
    if boards is not None:
        sets = _pick(sets, Selection(boards), ", ".join(map(name_of, sources)))
    deals: Iterable[Deal] = chain.from_iterable(sets)
    if mix:
        deals = _mix(deals, token_hex(32) if seed is None else seed)
    if first is None and (mix or len(sources) > 1):
        first = 1
    if first or titles or dealer or turn or declarer or sides or editor.rotate:
        deals = _edit(deals, editor, first)
    if solve:
        return _solve(iter(deals))
    return (
        _warn_of_unsolved(deals, taken_out)
        if len(sources) > 1 or replace is not None
        else iter(deals)
    )


def _replace_boards(
    sets: Iterable[Iterable[Deal]],
    others: Iterable[Deal],
    source: Source,
    taken_out: dict[int, Deal],
) -> Iterator[Iterator[Deal]]:
    """Swap the `others` into the sets, and put the boards that they replace in `taken_out`."""
    new: dict[int, Deal] = {}
    for deal in others:
        if new.setdefault(deal.number, deal).hands != deal.hands:
            raise InputError(
                translate("there are two boards {} to swap in", deal.number), name_of(source)
            )

    def swap(deal: Deal) -> Deal:
        if deal.number not in new:
            return deal
        # A match lists the same cards for both rooms.
        if taken_out.setdefault(deal.number, deal).hands != deal.hands:
            raise InputError(
                translate("several sets have a board {}, so pick one to replace in", deal.number)
            )
        titles = {name: deal.facts[name] for name in (*_TITLES, "session") if name in deal.facts}
        return new[deal.number].replace(**titles)

    yield from (map(swap, deals) for deals in sets)
    if unmatched := new.keys() - taken_out.keys():
        number = min(unmatched)
        raise InputError(
            translate("there is no board {} to replace", number), locate_board(source, number)
        )


def _pick(
    sets: Iterable[Iterable[Deal]], selection: Selection, where: str
) -> Iterator[Iterator[Deal]]:
    yield from map(selection.pick, sets)
    selection.require_all(where)


def _mix(deals: Iterable[Deal], seed: str | int) -> Iterator[Deal]:
    """Yield the deals in the order of a hash that each draws, so that all orders are as likely."""
    text = normalize("NFC", str(seed))  # as any other seed is read
    drawn = {
        sha256(f"{text}\n{at}".encode(errors="replace")).digest(): deal
        for at, deal in enumerate(deals)
    }
    yield from (drawn[digest] for digest in sorted(drawn))


def _edit(deals: Iterable[Deal], editor: Editor, first: int | None) -> Iterator[Deal]:
    for at, deal in enumerate(deals):
        yield editor.edit(deal, first and first + at)
    editor.warn_of_losses()


def _is_solved(deal: Deal) -> bool:
    return "tricks" in deal.facts or "par" in deal.facts


def _warn_of_unsolved(deals: Iterable[Deal], taken_out: Mapping[int, Deal]) -> Iterator[Deal]:
    """Yield the boards, and then warn of unsolved ones that joined or replaced solved ones."""
    named, count, any_solved = list[str](), 0, False
    for deal in deals:
        if _is_solved(deal):
            any_solved = True
        elif can_be_solved(deal):
            count += 1
            if count <= _MOST_NAMED:
                named.append(translate("board {}", deal.number))
        yield deal
    if count and (any_solved or any(map(_is_solved, taken_out.values()))):
        boards = ", ".join(named)
        if count > len(named):
            boards = translate("{} and {:,} more", boards, count - len(named))
        warn(translate("unsolved, in a set that had solved boards: {}; add --solve", boards))


def _solve(deals: Iterator[Deal]) -> Iterator[Deal]:
    """Yield each deal with its double-dummy tricks and par."""
    while some := list(islice(deals, _SOLVED_AT_ONCE)):
        whole = list(filter(can_be_solved, some))
        dealers = [deal.facts.get("dealer") or dealer_of(deal.number) for deal in whole]
        vulnerable = [
            deal.facts.get("vulnerable") or vulnerability_of(deal.number) for deal in whole
        ]
        found = iter(tricks_and_par(whole, dealers, vulnerable))
        for deal in some:
            if not can_be_solved(deal):
                warn(translate("board {} has only two hands, so it is not solved", deal.number))
            facts = next(found) if can_be_solved(deal) else {}
            yield deal.replace(**{"par": None, "par_score": None} | facts)
