"""The Deal screen: one deal of any game."""

from functools import lru_cache, partial
from pathlib import Path

from ...cli.arguments import game_of
from ...dealing.job import MAX_NUMBER
from ...formats.page import html_fragment
from ...formats.writer import BUILT_IN
from ...game import Game, blueprint_of
from ...model.plan import step_names
from ...support.errors import InputError, unknown, warn
from ...support.translation import translate
from ..command_line import Command
from ..forms import Answer, Form, Jobs, render_command
from ..games import OWN, installed_game, rule_files, with_game
from ..rendering import render
from .option_form import controls_of
from .saving import write_file

MOST_DEALS, MOST_CARDS = 1000, 200_000


@lru_cache(maxsize=8)
def _load_game(command: Command) -> Game:
    """Load a command's game, and cache it so that the next deal need not read the rules again."""
    game: Game = command.run(game_of).value
    return game


def _deal_command(form: Form) -> Command:
    """Return the command that makes the deal on the table."""
    command = with_game(Command.of("deal"), form).flag("--seed", form["seed"] or form["drawn"])
    command = command.flag("--first", (number := _number(form)) > 1 and number)
    for name in ("where", "view", "until"):
        command = command.flag(f"--{name}", form[name])
    return command


def _number(form: Form) -> int:
    return form.whole_number("number", 1, MAX_NUMBER) or 1


def _show(form: Form, **changes: str) -> Answer:
    """Apply some changes to the form, and return the answer that draws its deal and controls."""
    form = form.with_fields(**changes)
    game = _load_game(with_game(Command.of("deal"), form))
    table, has_own_seed = game.table, blueprint_of(game).rules.settings.seed is not None
    seed = form["seed"] or ("" if has_own_seed else form["drawn"]) or None
    # A seat or a step that the last game had may be gone from this one.
    if form["view"] not in (*table.seats, "public"):
        changes["view"] = ""
    if form["until"] not in step_names(blueprint_of(game).plan):
        changes["until"] = ""
    deals = game.deals(1, first=_number(form), seed=seed, where=form["where"] or None)
    changes["drawn"] = deals.seed or ""
    form, deal = form.with_fields(**changes), next(deals)
    deal = deal.until(form["until"]) if form["until"] else deal
    deal = deal.view(form["view"]) if form["view"] else deal
    command = _deal_command(form)
    if blueprint_of(game).rules.settings.kinds:  # or it would deal the whole lesson
        command = command.flag("-n", 1)
    parts = _controls(form, game) | {"deal-table": html_fragment(deal)}
    parts["deal-command"] = render_command(command)
    return Answer(parts, dict(changes), summary=translate("Deal {} is on the table.", deal.number))


def _controls(form: Form, game: Game) -> dict[str, str]:
    blueprint = blueprint_of(game)
    about, steps = blueprint.rules.settings.description, step_names(blueprint.plan)
    return {
        "deal-about": render("about", about=about),
        "deal-options": render("options", controls=controls_of(blueprint.rules, form.under("set"))),
        "deal-sight": render("sight", table=game.table, steps=steps),
        "deal-format": render("formats", formats=_formats(game)),
    }


def _formats(game: Game) -> list[str]:
    return list({**BUILT_IN, **blueprint_of(game).hooks.entries("formats")})


def deal(form: Form) -> Answer:
    if form["seed"]:
        warn(translate("The seed fixes the cards. Press the arrow for its next deal, or empty it."))
    return _show(form, drawn="", number="1")


def step(by: int, form: Form) -> Answer:
    """Show the deal that is `by` further on from the same seed."""
    return _show(form, number=str(min(max(_number(form) + by, 1), MAX_NUMBER)))


def choose_game(form: Form) -> Answer:
    """Deal a newly chosen game, clearing the options and the condition of the last one."""
    stale = [*(f"set.{name}" for name in form.under("set")), "where", "view", "until", "format"]
    changes = dict.fromkeys(stale, "")
    if form["game"] == OWN and not form["rules"]:
        changes["rules"] = _rule_file("standard")
    try:
        return _show(form, drawn="", number="1", **changes)
    except InputError:
        if not form["seed"]:
            raise
        return _show(form, drawn="", number="1", seed="", **changes)  # some games take only numbers


def edit_rules(form: Form) -> Answer:
    """Copy the chosen game's rule file into the editor, and deal from the copy."""
    if form["rules"] and not any(
        form["rules"] == _rule_file(name).strip() for name in rule_files()
    ):
        warn(translate("This has replaced your own rule file. Undo brings that back."))
    return _show(form, game=OWN, rules=_rule_file(installed_game(form, "game")))


def _rule_file(name: str) -> str:
    return Path(rule_files()[name]).read_text("utf-8-sig", errors="replace")


def open_screen(form: Form) -> Answer:
    """Draw the screen as it opens. Deal only if nothing could make that slow, as nobody asked."""
    controls = {}
    if form["game"] != OWN:
        game = _load_game(with_game(Command.of("deal"), form))
        settings, options = blueprint_of(game).rules.settings, form.under("set").values()
        if not (form["where"] or settings.where or settings.kinds or any(options)):
            return _show(form)
        controls = _controls(form, game)
    return Answer(controls | {"deal-table": render("waiting"), "deal-command": ""})


def download(form: Form) -> Answer:
    game = _load_game(with_game(Command.of("deal"), form))
    if (format := form["format"] or "text") not in _formats(game):
        raise InputError(unknown("format", format, _formats(game)), "format")
    count = form.whole_number("count", 1, min(MOST_DEALS, MOST_CARDS // len(game.deck))) or 1
    outcome, file = write_file(_deal_command(form).flag("-n", count), "deals", format)
    return Answer({"deal-command": render_command(outcome.command)}, file=file)


JOBS: Jobs = {
    "open_deal": open_screen,
    "deal": deal,
    "show_deal": _show,
    "next_deal": partial(step, 1),
    "previous_deal": partial(step, -1),
    "choose_game": choose_game,
    "edit_rules": edit_rules,
    "download_deals": download,
}
