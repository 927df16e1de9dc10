"""Pictures of statistics, drawn with matplotlib."""

import io
import os
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from ..support.errors import InputError, require, unknown
from ..support.files import Path
from ..support.targets import writing
from ..support.translation import translate
from .report import name_of_value

_TYPES = ("png", "svg", "pdf")
_INK = "#2f6690"
_MAX_PANELS = 24


def check_plot(path: Path) -> None:
    """Raise `InputError` if this file cannot be drawn, so that a long run is not wasted."""
    if _type_of(path) not in _TYPES:
        raise InputError(unknown("type of plot", _type_of(path), _TYPES), os.fspath(path))
    require("matplotlib.figure", "stats")


def _new_figure(path: Path, width: float, height: float) -> Any:
    check_plot(path)
    return require("matplotlib.figure", "stats").Figure((width, height), layout="constrained")


def _type_of(path: Path) -> str:
    return os.path.splitext(path)[1][1:].lower()


def _save(figure: Any, path: Path) -> None:
    figure.savefig(picture := io.BytesIO(), format=_type_of(path), dpi=110)
    with writing([path]) as (file,):
        file.write(picture.getvalue())


def plot_statistics(
    result: Mapping[str, Any], value_names: Sequence[Sequence[str]], path: Path
) -> None:
    """Save a chart of each frequency, and one of the averages, from `Simulation.to_dict`."""
    matched, frequencies = result["matched"], result["frequencies"]
    averages = [average for average in result["averages"] if average["mean"] is not None]
    count = len(frequencies) + bool(averages)
    if not matched or not 0 < count <= _MAX_PANELS:
        raise InputError(
            translate("a plot needs matches, and an average or up to {} frequencies", _MAX_PANELS)
        )
    figure = _new_figure(path, 7, 0.4 + 2.8 * count)
    figure.suptitle(f"{matched:,} deals")
    panels = figure.subplots(count, squeeze=False)[:, 0]
    for panel, table, names in zip(panels, frequencies, value_names, strict=False):
        shares = [100 * number / matched for number in table["counts"].values()]
        values = [int(value) for value in table["counts"]]
        if len(values) > 200:
            panel.hist(values, bins=100, weights=shares, color=_INK)
        else:
            panel.bar(values, shares, color=_INK)
        panel.set_xlabel(table["expression"], parse_math=False)
        panel.set_ylabel("% of deals")
        panel.locator_params(axis="x", integer=True)
        if names:
            labels = [name_of_value(value, names) for value in values]
            panel.set_xticks(values, labels, rotation=30, ha="right", parse_math=False)
    if averages:
        panel, rows = panels[-1], range(len(averages))
        errors = [2 * (average["error"] or 0) for average in averages]
        bars = panel.barh(
            rows, [average["mean"] for average in averages], 0.5, xerr=errors, color=_INK
        )
        panel.bar_label(bars, fmt="%.4g", padding=4)
        panel.set_yticks(
            rows, [average["expression"][:40] for average in averages], parse_math=False
        )
        panel.set(xlabel="mean ± 2 standard errors", ylim=(len(rows) - 0.25, -0.75), xmargin=0.12)
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
    _save(figure, path)


def plot_deviations(percent: Any, title: str, across: str, path: Path) -> None:
    """Save a heat map of deviations from a fair shuffle, with a row for each card.

    The scale is never finer than ±10%, so that noise looks like noise.
    """
    figure = _new_figure(path, 5.6, 4.8)
    panel, limit = figure.subplots(), max(10.0, min(100.0, float(abs(percent).max())))
    rows, columns = percent.shape
    extent = (0.5, columns + 0.5, rows + 0.5, 0.5)
    image = panel.imshow(
        percent,
        "RdBu_r",
        vmin=-limit,
        vmax=limit,
        aspect="auto",
        extent=extent,
        interpolation="nearest",
    )
    panel.set_title(title, parse_math=False)
    panel.set(xlabel=across, ylabel="card, in the deck's order")
    panel.locator_params(integer=True)
    figure.colorbar(image, label="% more or less often than fair")
    _save(figure, path)


def plot_turns(result: Mapping[str, Any], wanted: str, path: Path) -> None:
    """Save a chart of the chance by each turn, from `TurnOdds.to_dict`."""
    figure, rows = _new_figure(path, 7, 4), result["turns"]
    turns, shares = [row["turn"] for row in rows], [100 * row["probability"] for row in rows]
    panel = figure.subplots()
    panel.plot(turns, shares, marker="o", color=_INK)
    if not result["exact"]:
        low, high = ([100 * row["interval"][end] for row in rows] for end in (0, 1))
        panel.fill_between(turns, low, high, color=_INK, alpha=0.2, linewidth=0)
    if len(turns) <= 15:
        panel.set_xticks(turns)
        for turn, share in zip(turns, shares, strict=True):
            panel.annotate(
                f"{share:.1f}", (turn, share), (0, 7), textcoords="offset points", ha="center"
            )
    panel.set_title(textwrap.fill(wanted, 70, max_lines=3), parse_math=False)
    panel.set(
        xlabel="Turn",
        ylabel="Chance, %" if result["exact"] else "Estimated chance, %",
        ylim=(0, 108),
    )
    panel.spines[["top", "right"]].set_visible(False)
    _save(figure, path)
