"""One card from the stock to a hand, and back. Each side gives a count and a timer."""

import time

import pydealer

import cardkit

MOVES = 100_000


def _seconds(there_and_back, moves):
    began = time.perf_counter()
    for _ in range(moves // 2):
        there_and_back()
    return time.perf_counter() - began


def ours(name, moves=MOVES):
    def timer():
        play = cardkit.load("gin-rummy").deal(seed=1).play()
        card = play.now.piles["stock"][0]
        there_and_back = {
            "draw": lambda: (play.draw("p1"), play.draw("stock", source="p1")),
            "move": lambda: (play.move(card, "p1"), play.move(card, "stock")),
        }[name]
        return _seconds(there_and_back, moves)

    return moves, timer


def pydealers():
    def timer():
        stock = pydealer.Deck()
        hand, _ = stock.deal(10), stock.deal(11)
        return _seconds(lambda: (hand.add(stock.deal(1)), stock.add(hand.deal(1))), MOVES)

    return MOVES, timer


def views(made=0, is_new=True, count=10_000):
    """Views after so many moves. With `is_new`, each follows a move, whose time is taken off."""

    def timer():
        play = cardkit.load("gin-rummy").deal(seed=1).play()
        card = play.now.piles["stock"][0]

        def moves():
            return play.move(card, "p1"), play.move(card, "stock")

        def moves_and_views():
            for place in ("p1", "stock"):
                play.move(card, place)
                play.now.view("p1")

        _seconds(moves, made)
        play.now.view("p1")
        if is_new:
            return _seconds(moves_and_views, count) - _seconds(moves, count)
        return _seconds(lambda: (play.now.view("p1"), play.now.view("p1")), count)

    return count, timer
