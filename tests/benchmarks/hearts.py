"""Positions from random games of hearts, for OpenSpiel's sampler and for `game.worlds`."""

import random
from typing import NamedTuple

import pyspiel

SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


class Position(NamedTuple):
    state: object
    player: int
    #: The arguments of `game.worlds`.
    seen: dict
    #: The hands as dealt, and the cards in the order in which they were played.
    dealt: dict
    played: list


def position(seed, played):
    """What the player whose turn it is knows, once so many cards have been played."""
    chance = random.Random(seed)
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    while state.is_chance_node():
        state.apply_action(chance.choice(state.legal_actions()))
    dealt = [state.action_to_string(0, it) for it in state.history()[-52:]]
    hands = {f"p{seat + 1}": dealt[seat::4] for seat in range(4)}
    as_dealt = {seat: cards.copy() for seat, cards in hands.items()}
    gone, voids = [], {seat: set() for seat in hands}
    for turn in range(played):
        seat, action = f"p{state.current_player() + 1}", chance.choice(state.legal_actions())
        hands[seat].remove(card := state.action_to_string(0, action))
        gone.append(card)
        if card[1] != (led := gone[turn - turn % 4][1]):
            voids[seat].add(SUITS[led])
        state.apply_action(action)
    me = f"p{state.current_player() + 1}"
    seen = {
        "known": {me: hands[me]},
        "gone": gone,
        "sizes": {seat: len(cards) for seat, cards in hands.items()},
        "lacks": {seat: " ".join(sorted(it)) for seat, it in voids.items() if it and seat != me},
    }
    return Position(state, state.current_player(), seen, as_dealt, gone)


POSITIONS = [position(seed, played) for seed in range(4) for played in range(0, 48, 3)]


MIDDLE = [position(seed, played) for seed in range(4) for played in range(20, 33, 2)]


def play_to(game, position):
    """A play at that position, of which nobody has taken a view yet."""
    play = game.make_deal(position.dealt).play(seed=1)
    play.add_pile("trick")
    for turn, card in enumerate(position.played, 1):
        play.move(card, "trick", face_up=True)
        if turn % 4 == 0:
            play.draw("discard", 4, source="trick")
    return play


def resample(position, count):
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    for _ in range(count):
        position.state.resample_from_infostate(position.player, sampler)
