"""What a seat should believe, found by going through every history of a tiny deck.

This shares no code with cardkit. It keeps every layout that is possible, with its weight, and
follows the rules of docs/hidden-hands.md. A card is a pair of its code and whether it is face up.
"""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product


class Histories:
    def __init__(self, decks, dealt, sorted_places, first_view):
        """`dealt` lists the deck and the face of each slot of each place."""
        self.sorted_places, self.layouts = sorted_places, Counter()
        seen = {**first_view["hands"], **first_view["piles"]}
        for packs in product(*map(permutations, decks.values())):
            stocks = dict(zip(decks, map(iter, packs), strict=True))
            layout = {
                name: [(next(stocks[deck]), is_up) for deck, is_up in slots]
                for name, slots in dealt.items()
            }
            face_up = first_view.get("face_up", {})
            if all(self._fits(name, layout[name], seen[name], face_up) for name in seen):
                self._add(self.layouts, layout, 1)

    def _fits(self, name, cards, seen, face_up):
        up = [code for code, is_up in cards if is_up]
        if name not in self.sorted_places:
            return all(code in (None, card[0]) for code, card in zip(seen, cards, strict=True))
        whole = None in seen or sorted(seen) == sorted(code for code, _ in cards)
        return whole and sorted(up) == sorted(face_up.get(name, ()))

    def _add(self, layouts, layout, weight):
        places = (
            (name, tuple(sorted(cards) if name in self.sorted_places else cards))
            for name, cards in layout.items()
            if cards
        )
        layouts[frozenset(places)] += weight

    def follow(self, entry, view_before):
        """Keep what fits a move. Only to know which copies it shows, this reads the view."""
        if entry["move"] in ("add_pile", "set_fact"):
            return
        after = Counter()
        for frozen, weight in self.layouts.items():
            layout = {name: list(cards) for name, cards in frozen}
            outcomes = self._shuffled if entry["move"] == "shuffle" else self._moved
            for outcome, likelihood in outcomes(layout, entry, view_before):
                self._add(after, outcome, weight * likelihood)
        self.layouts = after

    def _moved(self, layout, entry, view):
        source, kind = entry["source"], entry["move"]
        cards = layout.get(source, [])
        codes = entry["cards"] if kind in ("draw", "move") else list(filter(None, entry["cards"]))
        for chosen, likelihood in self._choices(source, cards, codes, entry, view):
            left = [card for at, card in enumerate(cards) if at not in chosen]
            if kind == "show":
                yield layout, likelihood
            elif kind == "turn":
                turned = {at: (cards[at][0], entry["face_up"]) for at in chosen}
                yield (
                    layout | {source: [turned.get(at, card) for at, card in enumerate(cards)]},
                    likelihood,
                )
            else:
                after, moved = layout | {source: left}, [cards[at][0] for at in chosen]
                laid, to = [(code, entry.get("face_up", False)) for code in moved], entry["to"]
                goes_last = entry.get("under") or to in ("p1", "p2", "p3")
                after[to] = after.get(to, []) + laid if goes_last else laid + after.get(to, [])
                yield after, likelihood

    def _choices(self, place, cards, codes, entry, view):
        """Yield the positions that may have been taken, in order, and how well each fits."""
        named = list(filter(None, codes))
        if entry["move"] == "draw" and place not in self.sorted_places:
            start = len(cards) - len(codes) if entry.get("bottom") else 0
            chosen = range(start, start + len(codes))
            if len(named) < len(codes) or [cards[at][0] for at in chosen] == named:
                yield chosen, 1
            return
        for chosen in permutations(range(len(cards)), len(codes)):
            seen = [at for at in chosen if len(named) == len(codes) or cards[at][1]]
            if [cards[at][0] for at in seen] != named:
                continue
            if place in self.sorted_places:
                if likelihood := self._fit_of_copies(place, cards, seen, entry, view):
                    yield chosen, likelihood
                continue
            runs = sorted(_run_start(cards, at) for at in chosen if at not in seen)
            told = zip(entry.get("at", ()), seen + runs, strict=False)
            if all(said in (None, real) for said, real in told):
                yield chosen, 1

    def _fit_of_copies(self, place, cards, seen, entry, view):
        """A copy that the seat knew of goes first, so it says nothing of any other."""
        likelihood, was_up = Fraction(1), Counter(entry.get("was_up", {}).get(place, ()))
        listed = {**view["hands"], **view["piles"]}.get(place, [])
        for code, count in Counter(cards[at][0] for at in seen).items():
            if sum(card[0] == code for card in self._deck()) == 1:
                continue
            if sum(cards[at] == (code, True) for at in seen) != was_up[code]:
                return 0
            known = listed.count(code) - view.get("face_up", {}).get(place, []).count(code)
            for taken in range(min(known, count - was_up[code])):
                likelihood /= cards.count((code, False)) - taken
        return likelihood

    def _deck(self):
        return [card for _, cards in next(iter(self.layouts)) for card in cards]

    def _shuffled(self, layout, entry, view):
        into, ways = entry["into"], []
        kept = {into: 0} | dict.fromkeys(entry["piles"], entry["keep"])
        for place, keep in kept.items():
            cards = layout.get(place, [])
            if keep and place in self.sorted_places:
                taking = entry | {"move": "draw"}
                ways.append(list(self._choices(place, cards, entry["taken"][place], taking, view)))
            else:
                ways.append([(range(keep, len(cards)), 1)])
        for choices in product(*ways):
            after, pack, likelihood = dict(layout), [], 1
            for place, (chosen, fit) in zip(kept, choices, strict=True):
                cards, likelihood = layout.get(place, []), likelihood * fit
                pack += [cards[at][0] for at in chosen]
                after[place] = [card for at, card in enumerate(cards) if at not in chosen]
            for order, repeats in Counter(permutations(pack)).items():
                if not any(entry["cards"]) or list(order) == entry["cards"]:
                    laid = after[into] + [(code, False) for code in order]
                    yield after | {into: laid}, likelihood * repeats

    def worlds(self, meets=lambda world: True):
        """Return the chance of each world that meets a test, in the form that `world_key` gives."""
        weights = Counter()
        for layout, weight in self.layouts.items():
            world = {name: [code for code, _ in cards] for name, cards in layout}
            if meets(world):
                weights[self.world_key(world)] += weight
        total = sum(weights.values())
        return {world: Fraction(weight) / total for world, weight in weights.items()}

    def world_key(self, world):
        places = ((name, list(map(str, cards))) for name, cards in world.items() if cards)
        return frozenset(
            (name, tuple(sorted(codes) if name in self.sorted_places else codes))
            for name, codes in places
        )


def _run_start(cards, at):
    while at and not cards[at - 1][1]:
        at -= 1
    return at


def chance_in(worlds, code, place):
    return sum(chance for world, chance in worlds.items() if code in dict(world).get(place, ()))
