"""The page's groups of cards: which cards are in each, and how many are wanted or kept."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardkit import CardkitWarning, DeckList, InputError, translate
from cardkit.page import Form, Widget, render

_MOST_GROUPS, _MOST_TAGS = 10, 12
_STRAYS = "The list no longer has {}, which you ticked for “{}”. Check that group's cards."
_UNTICKED = "The list has {} under “{}”, but your group of that name does not. Check its cards."


def _in_quotes(name: str) -> str:
    return next((f"{mark}{name}{mark}" for mark in "\"'" if mark not in name), f"“{name}”")


def _number(form: Form, name: str, low: int, high: int) -> int | None:
    try:
        return form.whole_number(name, low, high)
    except InputError as error:
        raise InputError(error.message, option=name) from None


@dataclass(frozen=True)
class Group:
    """One group, whose fields are stored with the deck list. They start with its `prefix`."""

    form: Form
    key: int
    deck: DeckList

    @property
    def prefix(self) -> str:
        return f"list.{self.key}."

    @property
    def name(self) -> str:
        listed = translate(" or ").join(self.cards) if len(self.cards) <= 2 else ""
        return self.form[f"{self.prefix}name"] or listed or translate("group {}", self.key)

    @cached_property
    def cards(self) -> list[str]:
        return [name for name in self.deck if self.form[f"{self.prefix}has.{name}"]]

    @cached_property
    def strays(self) -> list[str]:
        """The cards that are ticked, but that the list no longer has."""
        start, fields = f"{self.key}.has.", self.form.under("list").items()
        ticked = (
            name.removeprefix(start) for name, text in fields if text and name.startswith(start)
        )
        return [name for name in ticked if name not in self.deck]

    @property
    def copies(self) -> int:
        return sum(self.deck[name] for name in self.cards)

    def tests(self, purpose: str) -> Iterator[tuple[str, str]]:
        """Yield each condition on the hand, with its words. `purpose` is "want" or "keep"."""
        for comparison, amount in self._amounts(purpose):
            if not self.cards:
                message = translate("Tick the cards of this group, or remove it.")
                raise InputError(message, option=f"{self.prefix}name")
            cards = ", ".join(map(_in_quotes, self.cards))
            yield f"count(p1, {cards}) {comparison}", translate("{} of “{}”", amount, self.name)

    def _amounts(self, purpose: str) -> Iterator[tuple[str, str]]:
        least, most = (self._number(f"{purpose}_{end}") for end in ("least", "most"))
        if least is not None and most is not None:
            if least > most:
                field = f"{self.prefix}{purpose}_most"
                raise InputError(translate("Put the lower number first."), option=field)
            if least == most:
                yield f"== {least}", translate("exactly {}", least)
            else:
                yield f"in {least}..{most}", translate("{} to {}", least, most)
        elif least is not None:
            yield f">= {least}", translate("at least {}", least)
        elif most is not None:
            yield f"<= {most}", translate("at most {}", most)
        if purpose == "want" and self.form[f"{self.prefix}each_turn"]:
            yield ">= turn", translate("one for each turn")

    def _number(self, part: str) -> int | None:
        return _number(self.form, self.prefix + part, 0, 999)


class Groups(Widget):
    """Shows what was read of the list, and builds the conditions `want` and `keep`.

    It also asks for the rules of the deck's game, which are stored with the deck as its groups are.
    """

    def fields(self) -> Sequence[str]:
        return ("list.", "want", "keep")

    @property
    def hand_size(self) -> int:
        return _number(self.form, "list.cards", 1, 60) or 7

    @property
    def mulligans(self) -> int | None:
        return _number(self.form, "list.mulligans", 0, 20)

    @property
    def free(self) -> int:
        return _number(self.form, "list.free", 0, 20) or 0

    @cached_property
    def _deck(self) -> DeckList:
        deck: DeckList = self.value_of("deck")
        return deck

    @cached_property
    def groups(self) -> list[Group]:
        fields = self.form.under("list").items()
        found = (re.fullmatch(r"([1-9]\d?)\.used", name) for name, text in fields if text)
        keys = sorted(int(match[1]) for match in found if match)
        return [Group(self.form, key, self._deck) for key in keys]

    def _built(self, purpose: str) -> tuple[str, str]:
        """Return the groups' part of a condition, and its words."""
        each = [list(group.tests(purpose)) for group in self.groups]
        tests = [" and ".join(test for test, _ in own) for own in each if own]
        words = [translate(" and ").join(clause for _, clause in own) for own in each if own]
        if self.form[f"list.{purpose}_join"] == "any":
            return " or ".join(tests), translate(", or ").join(words)
        return " and ".join(tests), translate(" and ").join(words)

    def conditions(self, purpose: str) -> list[str]:
        """Return the conditions on what is wanted ("want"), or on which hands are kept ("keep")."""
        return list(filter(None, (self._built(purpose)[0], self.form[purpose])))

    def words(self, purpose: str) -> str:
        typed = self.form[purpose] and translate("a hand with “{}”", self.form[purpose])
        return translate(", and also ").join(filter(None, (self._built(purpose)[1], typed)))

    def described(self) -> Iterator[str]:
        """Yield lines that say what each group holds."""
        for group in self.groups:
            yield translate(
                "“{}” is {} cards: {}", group.name, group.copies, ", ".join(group.cards)
            )
        if any(sum(name in group.cards for group in self.groups) > 1 for name in self._deck):
            yield translate("A card that is in two groups counts for both at once.")

    def warn_of_changes(self) -> None:
        """Warn where a group no longer agrees with the list, which may have been edited since."""
        tags = self._deck.to_dict().get("tags", {})
        for group in self.groups:
            unticked = [name for name in tags.get(group.name, ()) if name not in group.cards]
            for message, cards in ((_STRAYS, group.strays), (_UNTICKED, unticked)):
                if cards:
                    text = translate(message, ", ".join(cards), group.name)
                    warnings.warn(text, CardkitWarning, stacklevel=2)

    def html(self) -> str:
        try:
            deck, groups = self._deck, self.groups
        except InputError:  # the answer says what is wrong with it
            deck, groups = DeckList(), []
        try:
            built = {purpose: self._built(purpose)[0] for purpose in ("want", "keep")}
        except InputError:
            built = {}
        free = set(range(1, _MOST_GROUPS + 1)) - {group.key for group in groups}
        names = {"deck": deck, "groups": groups, "built": built, "next_key": min(free, default=0)}
        names |= {"tags": list(deck.to_dict().get("tags", ()))[:_MOST_TAGS]}
        return render(__package__, "groups.html.jinja", widget=self, **names)

    def press(self, button: str) -> dict[str, str]:
        """Add or remove a group. One that is added may start with the cards of a tag."""
        action, key, tag = [*button.split(" ", 2), ""][:3]
        own = (name for name in self.form.under("list") if name.startswith(f"{key}."))
        changes = {f"list.{name}": "" for name in own}
        if action == "add":
            cards = self._deck.to_dict().get("tags", {}).get(tag, ())
            fields = {"used": "yes", "name": tag, "want_least": "1"}
            fields |= {f"has.{name}": "yes" for name in cards}
            changes |= {f"list.{key}.{name}": text for name, text in fields.items()}
        return changes
