"""The layouts in which `dealer` prints."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..files.pbn_spelling import write_string
from ..vocabulary import SEATS, one_line

#: The ranks of each suit, for one hand.
Hand = Sequence[str]


def side_by_side(hands: Sequence[Hand]) -> str:
    rows = [[" ".join(hand[suit] or "-") + " " for hand in hands] for suit in range(4)]
    lines = ("".join(cell.ljust(20) for cell in row[:-1]) + row[-1] for row in rows)
    return "\n".join(lines) + "\n\n"


def pbn(title: str | None, board: int, dealer: str, vulnerable: str, hands: Sequence[str]) -> str:
    """Format one board as `printpbn` does.

    dealer's event names the seed. This one does not, since players see these files.
    """
    tags = {
        "Event": (title or "Hand simulated by cardkit").strip().lstrip("#"),
        "Site": "-",
        "Date": "????.??.??",
        "Board": board,
        **dict.fromkeys(("West", "North", "East", "South"), "-"),
        "Dealer": dealer[0].upper(),
        "Vulnerable": vulnerable,
        "Deal": "N:" + " ".join(hands),
        **dict.fromkeys(("Declarer", "Contract", "Result"), "?"),
    }
    return (
        "".join(f"[{name} {write_string(one_line(value))}]\n" for name, value in tags.items())
        + "\n"
    )


def pages(hands: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Yield the text of `print`: a page for each seat, with its hands in rows of four."""
    for seat in filter(hands.__contains__, SEATS):
        yield f"\n\n{seat.capitalize()} hands:\n\n\n\n"
        for start in range(0, len(hands[seat]), 4):
            group = [hand.split(".") for hand in hands[seat][start : start + 4]]
            yield (
                "".join(f"{start + offset:4}.{'':15}" for offset in range(1, len(group) + 1)) + "\n"
            )
            yield side_by_side(group)
        yield "\f"


def average(label: str | None, mean: float | None) -> str:
    prefix = "" if label is None else f"{label}: "
    return prefix + ("no deals\n" if mean is None else f"{mean:g}\n")


def contract(
    name: str, vulnerable: bool, side: str, score: float | None, makes: float | None
) -> str:
    """Format the result of `evalcontract`, as DealerV2 does."""
    heading = f"Contract  {name:3} {'V' if vulnerable else ' '} by  {side}"
    if score is None or makes is None:
        return f"{heading} no deals\n"
    shares = f"Success pct= {100 * makes:7.2f}, Fail pct= {100 - 100 * makes:7.2f}"
    return f"{heading} Average Result = {score:8.2f}, {shares} \n"


def bin_of(value: int, bins: range) -> int:
    """Return the row that counts a value. The rows on either side of `bins` are Low and High."""
    return min(max(value, bins.start - 1), bins.stop)


def frequency(label: str | None, ranges: Sequence[range], counts: Counter[tuple[int, ...]]) -> str:
    """Format a frequency table of one or two dimensions."""
    rows, lines = ranges[0], [f"Frequency {label or ''}:"]
    names = {rows.start - 1: "Low", rows.stop: "High"}
    if len(ranges) == 1:
        for row in range(rows.start - 1, rows.stop + 1):
            if row in rows or counts[row,]:
                lines.append(f"{names.get(row) or format(row, '5')}\t{counts[row,]:8}")
        return "\n".join(lines) + "\n"
    columns = range(ranges[1].start - 1, ranges[1].stop + 1)
    table = {
        row: [counts[row, column] for column in columns]
        for row in range(rows.start - 1, rows.stop + 1)
    }
    lines.append(
        "    " + "".join(f" {heading:>6}" for heading in ("Low", *ranges[1], "High", "Sum"))
    )
    totals = [sum(column) for column in zip(*table.values(), strict=True)]
    named_rows = [(names.get(row, row), cells) for row, cells in table.items()]
    for name, cells in [*named_rows, ("Sum", totals)]:
        lines.append(f"{name:4}" + "".join(f" {cell:6}" for cell in (*cells, sum(cells))))
    return "\n".join(lines) + "\n\n"
