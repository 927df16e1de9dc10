"""Plays that nobody planned."""

import random

from helpers import codes


def lying(play):
    return {name: codes(cards) for name, cards in {**play.now.hands, **play.now.piles}.items()}


def random_move(play, chance):
    now = play.now
    places, seats = {**now.hands, **now.piles}, now.table.seats
    source = chance.choice([name for name, cards in places.items() if cards])
    to = chance.choice([*places, "discard"])
    some = chance.sample(places[source], chance.randint(1, min(3, len(places[source]))))
    face_up, under, bottom = (chance.random() < 0.4 for _ in range(3))
    pile = f"{chance.choice(seats)}_pile{chance.getrandbits(40)}"
    chance.choice(
        [
            lambda: play.draw(
                to, len(some), source=source, face_up=face_up, under=under, bottom=bottom
            ),
            lambda: play.move(some, to, source=source, face_up=face_up, under=under),
            lambda: play.turn(some, source=source, face_up=face_up),
            lambda: play.show(some, chance.choice(seats), source=source),
            lambda: play.shuffle(source, chance.choice(list(places)), into=to, keep=int(under)),
            lambda: play.add_pile(pile, seen_by=chance.choice(["owner", "others", "all", "none"])),
            lambda: play.set_fact("score", [chance.randrange(9), {"lead": some[0]}]),
        ]
    )()


def play_at_random(play, moves, seed=1):
    chance = random.Random(seed)
    for _ in range(moves):
        random_move(play, chance)
    return play
