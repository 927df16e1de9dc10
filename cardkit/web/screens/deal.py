"""The Deal screen: one deal of any game."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...cli.terminal import progress_bar
from ...formats.page import html_for_page
from ...game import USUAL_GAME, Game, blueprint_of, load
from ...model.deal import Deal
from ...model.plan import step_names
from ...model.randomness import MAX_NUMBER
from ...rulefiles.deck_list import is_from_text
from ...support.errors import InputError, NoMatchError, PluginError, warn
from ...support.translation import translate
from ..forms import Answer, Form, Screen
from ..games import listed_games, rule_files, title_of
from ..page_words import too_rare
from ..rendering import render_own
from ..rewriting import with_options
from ..rows import Condition
from ..saving import file_of_deals, format_names
from ..setups import AS_DEALT, DECK, OWN, RULES, Setup, first_round, flags_of
from .option_form import controls_of

MOST_DEALS, MOST_CARDS = 1000, 200_000
_NO_DEAL = {"deal-table": "", "deal-command": ""}
_FIRST_RULES = "title: My game\nplugin: standard\noptions:\n  players: 4\n  cards: 7\n"


def _number(form: Form) -> int:
    return form.whole_number("number", 1, MAX_NUMBER) or 1


def _condition(form: Form, game: Game) -> Condition:
    return Condition(form, "where", translate("Only deals where"), lambda name: game)


def _request(form: Form, game: Game) -> dict[str, Any]:
    """Return the arguments of `Game.deals` for the deal on the table."""
    has_own_seed = blueprint_of(game).rules.settings.seed is not None
    seed = form["seed"] or ("" if has_own_seed else form["drawn"])
    where = _condition(form, game).conditions()
    return {"first": _number(form), "seed": seed or None, "where": where or None}


def _controls(form: Form, game: Game) -> dict[str, str]:
    rules, steps = blueprint_of(game).rules, step_names(blueprint_of(game).plan)
    decks = [cards.summary() for cards in rules.deck_lists() if is_from_text(cards)]
    return {
        "deal-about": render_own("about", about=rules.settings.description, decks=decks),
        "deal-options": render_own("options", controls=controls_of(rules, form.under("set"))),
        "deal-where": _condition(form, game).html(),
        "deal-sight": render_own("sight", table=game.table, steps=steps),
        "deal-format": render_own("formats", formats=format_names(game)),
    }


def _sight(form: Form, game: Game) -> dict[str, str]:
    """Return changes to the view and the step, which a new game may not have."""
    changes = {}
    if form["view"] not in ("", "public", *game.table.seats):
        warn(translate("That seat is not in this game, so you see what a spectator does."))
        changes["view"] = "public"
    if form["until"] not in ("", *step_names(blueprint_of(game).plan)):
        changes["until"] = ""
    return changes


def draw(form: Form) -> Answer:
    """Draw the deal and its controls, and store the seed if one had to be picked."""
    setup = Setup.of(form)
    try:
        game = setup.load()
    except InputError as error:
        if not setup.options:
            return Answer(dict(_NO_DEAL), error=error)
        # The options stay in sight, so that the one that is wrong can be mended.
        return Answer(_controls(form, setup.without_options().load()) | _NO_DEAL, error=error)
    changes = _sight(form, game)
    form, parts = form.with_fields(changes), _controls(form, game)
    if form["#cautious"] and _may_be_slow(setup, game, form):
        return Answer(parts | _NO_DEAL | {"deal-table": render_own("waiting")}, changes)
    try:
        deals = game.deals(1, **_request(form, game))
        deal = next(deals)
    except (InputError, NoMatchError) as error:
        problem = error if isinstance(error, InputError) else too_rare(error)
        is_placed = problem.where or problem.option or isinstance(error, PluginError | NoMatchError)
        if form["seed"] and not is_placed:
            problem = InputError(problem.message, "seed")  # some games take only numbers
        return Answer(parts | _NO_DEAL, changes, error=problem)
    changes["drawn"] = deals.seed or ""
    deal = deal.until(form["until"]) if form["until"] else deal
    parts["deal-table"] = html_for_page(deal.view(form["view"]) if form["view"] else deal)
    words = [
        "deal",
        *setup.flags,
        *flags_of(seed=deals.seed, first=deal.number > 1 and deal.number),
    ]
    words += flags_of(
        where=_condition(form, game).conditions(), view=form["view"], until=form["until"]
    )
    words += ["-n", "1"] if blueprint_of(game).rules.settings.kinds else []
    parts["deal-command"] = render_own("onwards", words=words, files=setup.files)
    return Answer(parts, changes, announcement=translate("Deal {} is on the table.", deal.number))


def _may_be_slow(setup: Setup, game: Game, form: Form) -> bool:
    """Return whether a deal may need a search, which neither a link nor a reload may start."""
    settings = blueprint_of(game).rules.settings
    has_condition = form["where"] or any(form.under("where").values()) or settings.where
    return bool(has_condition or settings.kinds or setup.options or setup.rules)


def shuffle(form: Form) -> Answer:
    if form["seed"]:
        warn(translate("The seed fixes the cards. Press the arrow for its next deal, or empty it."))
    return Answer(fields={"drawn": "", "number": "1"})


def step(by: int, form: Form) -> Answer:
    """Show the deal that is `by` further on from the same seed."""
    return Answer(fields={"number": str(min(max(_number(form) + by, 1), MAX_NUMBER))})


def choose_game(form: Form) -> Answer:
    """Deal a newly chosen game, without the options and the condition of the last one."""
    stale = [f"{prefix}.{name}" for prefix in ("set", "where") for name in form.under(prefix)]
    changes = dict.fromkeys([*stale, "where", "until", "format", "drawn"], "") | {"number": "1"}
    if any(form[name] for name in (*stale, "where")):
        warn(translate("The last game's options and condition are cleared. Undo brings them back."))
    if form["game"] == OWN and not form["rules"]:
        changes["rules"] = _FIRST_RULES
    return Answer(fields=changes)


def press(form: Form) -> Answer:
    """Add a row to the condition, or take one away."""
    condition = _condition(form, Setup.of(form).load())
    return Answer(fields=condition.press(form["at"].partition(" ")[2]))


def edit_rules(form: Form) -> Answer:
    """Copy the chosen game's rule file and options into a new document, and deal from that."""
    if (setup := Setup.of(form)).name == OWN:
        return Answer()
    setup.load()  # a wrong option is easier to mend in its field than in the file
    text = Path(rule_files()[setup.name]).read_text("utf-8-sig", errors="replace")
    fields = {f"set.{name}": "" for name in form.under("set")}
    fields |= {"game": OWN, "rules": with_options(text, dict(setup.options))}
    return Answer(fields=fields, new_documents={"rules": title_of(setup.name)})


def _to_go_on_from(form: Form, game: Game) -> Deal:
    """Return the deal on the table, without later streets unless a step has been picked."""
    deal, until = next(game.deals(1, **_request(form, game))), form["until"]
    return deal.until(until) if until in step_names(blueprint_of(game).plan) else first_round(deal)


def play_on(form: Form) -> Answer:
    from ..tabletop.document import starting  # the first deal need not wait for it

    setup = Setup.of(form)
    answer = starting(setup, _to_go_on_from(form, setup.load()), form["view"])
    return replace(answer, fields={**answer.fields, "game": AS_DEALT})  # for the next play there


def phones(form: Form) -> Answer:
    from ..phones import hands_for_phones

    game = Setup.of(form).load()
    return Answer(dialog=hands_for_phones(form, game, [_to_go_on_from(form, game)]))


def download(form: Form) -> Answer:
    """Save some deals, from the one on the table on."""
    game = Setup.of(form).load()
    form = form.with_fields(changes := _sight(form, game))
    count = form.whole_number("count", 1, min(MOST_DEALS, MOST_CARDS // len(game.deck))) or 1
    with progress_bar(count) as progress:
        deals = game.deals(count, progress=progress, **_request(form, game))
        shown = (deal.until(form["until"]) for deal in deals) if form["until"] else deals
        file = file_of_deals(game, shown, "deals", form["format"] or "text", form["view"] or None)
    return Answer(fields=changes | {"drawn": deals.seed or ""}, file=file)


def _html() -> str:
    condition = _condition(Form({}), load()).html()
    names = {"games": listed_games(), "own": OWN, "usual": USUAL_GAME}
    return render_own("deal_screen", condition=condition, **names)


SCREEN = Screen(
    "Deal",
    _html,
    {
        "draw": draw,
        "shuffle": shuffle,
        "next_deal": partial(step, 1),
        "previous_deal": partial(step, -1),
        "choose_game": choose_game,
        "press": press,
        "edit_rules": edit_rules,
        "play_on": play_on,
        "phones": phones,
        "download": download,
    },
    {"rules": RULES, "deck": DECK},
)
