"""Decides who keeps a name that several want, from the release in which it came to cardkit.

Whoever could have had a name first keeps it, so that nothing written for an older release changes
its meaning. A user or an outside plugin may have had any name that release 1.0 left free.
"""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from ..support.words import plain

T = TypeVar("T")
Kind = Literal["game", "plugin", "command", "shuffle", "function", "option"]
Release = tuple[int, int]
FIRST_RELEASE: Release = (1, 0)
#: A function marked `gives_way` ranks with the names of release 1.1, which added that flag.
_FLAGGED: Release = (1, 1)

#: The bundled names that each later release added. An option has its plugin's name before it.
ADDED: dict[Release, dict[Kind, str]] = {
    (1, 1): {
        "game": """chinese-mahjong deck dominoes gongzhu hanabi indian-rummy niu-niu sanma scopa
            sichuan-mahjong uno zha-jinhua major-raises negative-doubles overcalls pre-empts
            slam-bidding strong-two-clubs takeout-doubles transfers weak-twos""",
        "plugin": "flowers mahjong poker",
        "command": "poker web",
        "shuffle": "none partial",
        "function": """groups run suited_run balanced dds ltc par stopper bombs straight_flush
            poker poker_class in_range high_card pair two_pair three_of_a_kind straight flush
            full_house four_of_a_kind""",
        "option": """big-two.spare_by_sort crazy-eights.goes_back mahjong.without riichi.without
            poker.from_hand poker.flush_beats_full_house duplicate.dealer duplicate.vulnerable
            duplicate.session_boards duplicate.ten duplicate.points duplicate.stats standard.list
            standard.tags standard.labels standard.colours standard.decks standard.pieces
            standard.sequence standard.bare_ranks standard.hands_step standard.seen_by
            standard.alternate_colours""",
    },
    (1, 2): {
        "game": """omaha-hi-lo razz stud-hi-lo minibridge openings responses rebids acol-openings
            acol-responses acol-rebids drawing-trumps establishing-a-suit ruffing finessing
            holding-up opening-leads stayman-contracts takeout-doubles-any-suit""",
        "plugin": "deck",
        "command": "deck",
        "function": "position total poker_low can_play tricks_after killing_leads hand_pattern",
        "option": """duplicate.opener duplicate.makes duplicate.declarer standard.later_steps
            standard.sort_by poker.low""",
    },
}
_RELEASES = {
    (kind, plain(name)): release
    for release, kinds in ADDED.items()
    for kind, names in kinds.items()
    for name in names.split()
}


def release_of(kind: Kind, name: str, is_bundled: bool = True, gives_way: bool = False) -> Release:
    """Return the earliest release in which something could have had this name."""
    if gives_way:
        return _FLAGGED
    return _RELEASES.get((kind, plain(name)), FIRST_RELEASE) if is_bundled else FIRST_RELEASE


def came_later(kind: Kind, name: str) -> bool:
    """Return whether a bundled name came after the first release, and so gives way to others."""
    return release_of(kind, name) > FIRST_RELEASE


def oldest(claimants: Iterable[T], release: Callable[[T], Release]) -> list[T]:
    """Return the claimants of a name that have had it longest, in their order."""
    listed = list(claimants)
    first = min(map(release, listed), default=FIRST_RELEASE)
    return [claimant for claimant in listed if release(claimant) == first]
