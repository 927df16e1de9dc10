"""What `dealer` prints, laid out as it lays it out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..boards import SEATS
from ..files.pbn_spelling import write_string
from ..files.writing import one_line

#: The ranks of each suit, for one hand.
Hand = Sequence[str]


def side_by_side(hands: Sequence[Hand]) -> str:
    rows = [[" ".join(hand[suit] or "-") + " " for hand in hands] for suit in range(4)]
    return "".join("".join(it.ljust(20) for it in row[:-1]) + row[-1] + "\n" for row in rows) + "\n"


def pbn(title: str | None, board: int, dealer: str, vulnerable: str, hands: Sequence[str]) -> str:
    """dealer's event names the seed. This one does not, since players see these files."""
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
    for seat in filter(hands.__contains__, SEATS):
        yield f"\n\n{seat.capitalize()} hands:\n\n\n\n"
        for start in range(0, len(hands[seat]), 4):
            group = [hand.split(".") for hand in hands[seat][start : start + 4]]
            yield "".join(f"{start + at:4}.{'':15}" for at in range(1, len(group) + 1)) + "\n"
            yield side_by_side(group)
        yield "\f"


def average(label: str | None, mean: float | None) -> str:
    return ("" if label is None else f"{label}: ") + (
        "no deals\n" if mean is None else f"{mean:g}\n"
    )


def contract(
    name: str, vulnerable: bool, side: str, score: float | None, makes: float | None
) -> str:
    """As DealerV2 has it."""
    heading = f"Contract  {name:3} {'V' if vulnerable else ' '} by  {side}"
    if score is None or makes is None:
        return f"{heading} no deals\n"
    shares = f"Success pct= {100 * makes:7.2f}, Fail pct= {100 - 100 * makes:7.2f}"
    return f"{heading} Average Result = {score:8.2f}, {shares} \n"


def bin_of(value: int, bins: range) -> int:
    """Values outside go to the rows Low and High."""
    return min(max(value, bins.start - 1), bins.stop)


def frequency(label: str | None, ranges: Sequence[range], counts: Counter[tuple[int, ...]]) -> str:
    rows, lines = ranges[0], [f"Frequency {label or ''}:"]
    names = {rows.start - 1: "Low", rows.stop: "High"}
    if len(ranges) == 1:
        for row in range(rows.start - 1, rows.stop + 1):
            if row in rows or counts[row,]:
                lines.append(f"{names.get(row) or format(row, '5')}\t{counts[row,]:8}")
        return "\n".join(lines) + "\n"
    columns = range(ranges[1].start - 1, ranges[1].stop + 1)
    table = {
        row: [counts[row, it] for it in columns] for row in range(rows.start - 1, rows.stop + 1)
    }
    lines.append("    " + "".join(f" {it:>6}" for it in ("Low", *ranges[1], "High", "Sum")))
    totals = [sum(column) for column in zip(*table.values(), strict=True)]
    for name, cells in [*((names.get(row, row), it) for row, it in table.items()), ("Sum", totals)]:
        lines.append(f"{name:4}" + "".join(f" {cell:6}" for cell in (*cells, sum(cells))))
    return "\n".join(lines) + "\n\n"
