"""Times cardkit beside its peers, and prints a table of ratios.

    python tests/benchmarks/run.py [WORD ...]     only the rows whose names have these words

It needs Debian's `dealer` and the bench extra. The two sides take turns five times, and the turn
with the median ratio is shown, since a shared machine changes speed from minute to minute.
"""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import double_dummy
import hearts
import moves
import numpy as np
import poker
from processes import DEALER, SCRIPTS, process

import cardkit
from cardkit.core.library import IN_USE, KERNELS

CARDKIT = shutil.which("cardkit", path=Path(sys.executable).parent)
MILLION = 10**6
HEARTS = cardkit.load("hearts")
PORTABLE = {"CARDKIT_PORTABLE": "1"}
#: The exact chance of rare.dlr. dealer's rate of matches is its rate of tries times this.
RARE = 2594697609689 / 10233829947976290600


def timed(function, *arguments, **keywords):
    began = time.perf_counter()
    function(*arguments, **keywords)
    return time.perf_counter() - began


def ours(*arguments, env=None):
    return partial(process, CARDKIT, *arguments, env=env)


def dealer_prints(action, count):
    return partial(process, DEALER, stdin=f"generate {count} produce {count} action {action}")


def script(name, tries, jobs=1, env=None):
    limits = ("-g", tries, "-p", tries, "-s", 1, "--jobs", jobs)
    return tries, ours("bridge", "run", SCRIPTS / name, *limits, env=env)


def dealer_script(name, tries=2 * MILLION):
    return tries, partial(process, DEALER, "-g", tries, "-p", tries, SCRIPTS / name)


def python_deals(count):
    pack = list(range(52))
    for _ in range(count):
        random.shuffle(pack)
        sorted(pack[:13]), sorted(pack[13:26]), sorted(pack[26:39]), sorted(pack[39:])


def api_deals(count):
    game = cardkit.load("bridge")
    for _ in range(count):
        hands = game.deal().hands
        hands["north"], hands["east"], hands["south"], hands["west"]


def numpy_deals(cards, seats, dtype):
    packs = np.tile(np.arange(cards, dtype=dtype), (MILLION, 1))
    np.random.default_rng(1).permuted(packs, axis=1, out=packs)
    size = cards // seats - (cards == 54)
    packs[:, : seats * size].reshape(MILLION, seats, size).sort(axis=2)


def arrays(name, seats, types=(np.int16, np.int64)):
    game = cardkit.load(name)
    mine = partial(timed, game.array, MILLION, seed=1, shuffle="direct", jobs=1)

    def theirs():  # NumPy gets whichever type it is faster with
        return min(timed(numpy_deals, len(game.deck), seats, it) for it in types)

    return (MILLION, mine), (MILLION, theirs)


def chacha_blocks(count):
    """A deck of one card leaves the direct method nothing to do but make each deal's block."""
    game = cardkit.load("standard", players=1, ranks="A", suits="spades")
    return count, partial(timed, game.simulate, count, where="count(p1) == 0", seed=1, jobs=1)


def tries_in_process(count):
    where = "hcp(north) in 15..17 and shape(north, any 4333 + any 4432 + any 5332)"
    how = {"where": where, "averages": ["hcp(south)"], "seed": 1, "jobs": 1}
    return count, partial(timed, cardkit.load("bridge").simulate, count, **how)


def worlds_seconds(count, form):
    """For each position, with its set-up."""

    def sample(seen):
        getattr(HEARTS.worlds(**seen), form)(count, seed=1)

    return [timed(sample, it.seen) for it in hearts.POSITIONS]


def deck_odds(folder):
    """A Commander deck with five tags, three mulligans and ten turns."""
    groups = {"land": 37, "ramp": 10, "draw": 10, "removal": 8, "finisher": 4, "other": 30}
    lines = (f"1x {tag} {n} [{tag}]\n" for tag, size in groups.items() for n in range(size))
    (path := Path(folder, "commander.txt")).write_text("".join(lines), "utf-8")
    others = " and ".join(f"hascard(p1, {tag})" for tag in ("ramp", "draw", "removal", "finisher"))
    want = f"count(p1, land) + count(p1, ramp) >= turn and {others}"
    how = ("--keep", "count(p1, land) in 2..5", "--mulligans", 3, "--turns", 10)
    return ours("deck", "odds", path, "--want", want, *how)


def plays_seconds(position):
    """With the first view of the play, which goes through all of its moves."""
    play, seat = hearts.play_to(HEARTS, position), f"p{position.player + 1}"
    lacks = position.seen["lacks"]
    return timed(lambda: play.now.view(seat).worlds(lacks=lacks).plays(100, seed=1))


@dataclass(frozen=True)
class PetitSec:
    """Tarot's redeal, done in Python for each deal."""

    @cardkit.hookimpl(wrapper=True)
    def cardkit_plan_deal(self):
        return replace((yield), redeal="")

    @cardkit.hookimpl
    def cardkit_after_deal(self, draft):
        for seat in draft.seats:
            if [it for it in draft.cards[seat] if it.suit == "trumps" or it == "EX"] == ["1T"]:
                draft.redeal()


def tarot(count, *plugins):
    game = cardkit.load("tarot", load=plugins)
    return count, partial(timed, game.array, count, seed=1, jobs=1)


def lesson_rules(folder):
    body = (SCRIPTS / "lesson.dlr").read_text().partition("dealer south")[2].partition("action")[0]
    path = Path(folder, "lesson.yaml")
    path.write_text("plugin: bridge\nwhere: |\n" + "".join(f"  {it}\n" for it in body.splitlines()))
    return path


def rows(folder):
    """A name, a target, and for each side how much it does and a function that times it."""
    many = ("deal", "-n", MILLION, "--seed", 1, "--jobs", 1, "--format")
    imports = partial(process, sys.executable, "-c", "import argparse, pluggy, yaml")
    yield (
        "jsonl, against printoneline",
        4,
        (MILLION, ours(*many, "jsonl")),
        (MILLION // 2, dealer_prints("printoneline", MILLION // 2)),
    )
    pbn = ours(*many, "pbn", "--rules", "duplicate", "--set", "event=Monday Pairs")
    yield (
        "PBN, against printpbn",
        4,
        (MILLION, pbn),
        (MILLION // 4, dealer_prints("printpbn", MILLION // 4)),
    )
    yield (
        "game.deal(), against random.shuffle",
        2,
        *((10**5, partial(timed, it, 10**5)) for it in (api_deals, python_deals)),
    )
    yield (
        "start-up, against three imports",
        1 / 1.6,
        *((10, lambda it=it: sum(it() for _ in range(10))) for it in (ours("deal"), imports)),
    )
    for name in ("notrump.dlr", "lesson.dlr"):
        for row, target in (("avx512", 40), ("avx2", 15)):
            if row in KERNELS:
                tries = script(name, 100 * MILLION, env={"CARDKIT_KERNELS": row})
                yield (
                    f"{name} with {row.upper()}, against dealer",
                    target,
                    tries,
                    dealer_script(name),
                )
        yield (
            f"{name} without AVX2, against dealer",
            None,
            script(name, 10 * MILLION, env=PORTABLE),
            dealer_script(name),
        )
    yield (
        "notrump tries, against bare ChaCha20 blocks",
        0.7,
        tries_in_process(30 * MILLION),
        chacha_blocks(30 * MILLION),
    )
    yield (
        "two threads, against one",
        1.8,
        *(script("notrump.dlr", 200 * MILLION, jobs) for jobs in (2, 1)),
    )
    for name, seats, target in (("bridge", 4, 12), ("doudizhu", 3, 5), ("guandan", 4, 5)):
        yield f"{name} array, against NumPy", target, *arrays(name, seats)
    yield "bridge array, against NumPy in our own type", None, *arrays("bridge", 4, [np.uint8])
    yield "tarot's redeal, against a hook", 10, tarot(200_000), tarot(2000, PetitSec)

    rare = ours("bridge", "run", SCRIPTS / "rare.dlr", "-p", MILLION, "-s", 1, "--jobs", 1)
    tries, peer = dealer_script("rare.dlr")
    yield "rare.dlr matches, against dealer", MILLION, (MILLION, rare), (tries * RARE, peer)
    slow = SCRIPTS / "slow-count.dlr"
    yield (
        "slow-count.dlr, against dealer",
        1.5,
        (60, ours("bridge", "run", slow, "-p", 60, "-s", 1, "--jobs", 1)),
        (60, partial(process, DEALER, "-p", 60, "-s", 1, slow)),
    )
    resampled = (
        100 * len(hearts.POSITIONS),
        lambda: sum(timed(hearts.resample, it, 100) for it in hearts.POSITIONS),
    )
    for count, form, target in ((100, "draw", 5), (10_000, "array", 30), (10_000, "draw", None)):
        mine = (
            count * len(hearts.POSITIONS),
            lambda count=count, form=form: sum(worlds_seconds(count, form)),
        )
        yield f"{count:,} worlds by {form}, against OpenSpiel", target, mine, resampled
    yield (
        "100 plays from worlds, against OpenSpiel",
        1,
        (100 * len(hearts.MIDDLE), lambda: sum(map(plays_seconds, hearts.MIDDLE))),
        (
            100 * len(hearts.MIDDLE),
            lambda: sum(timed(hearts.resample, position, 100) for position in hearts.MIDDLE),
        ),
    )
    named = moves.ours("move", 10_000)
    yield "a play's view after each move, against its move", 0.1, moves.views(), named
    yield "a play's view of one position, against its move", 0.1, moves.views(is_new=False), named
    yield (
        "a play's view after 100,000 moves, against none",
        None,
        moves.views(100_000),
        moves.views(),
    )
    for name in ("draw", "move"):
        yield f"a play's {name}, against pydealer", 1, moves.ours(name), moves.pydealers()
    yield (
        "a play's million moves, against 100,000",
        None,
        moves.ours("draw", MILLION),
        moves.ours("draw"),
    )
    plain = (1, ours("deal", "--seed", 1))
    yield "a deck's odds by turn, against a plain deal", 0.1, (1, deck_odds(folder)), plain
    yield "poker sampled, against eval7", 1.5, poker.sampling(), poker.eval7s()
    yield "poker enumerated, against eval7", 4, poker.enumerating(), poker.eval7s()
    for name, (most, *_) in poker.QUESTIONS.items():
        sides = (poker.question(name), poker.eval7_millions())
        yield f"poker: {name}, against eval7's million", 1 / most, *sides
    for name in poker.LOW_HANDS:
        yield f"poker: {name} sampled, against poker-equity", 3, *poker.hi_lo(name)
    for name in double_dummy.QUESTIONS:
        sides = (double_dummy.ours(name), double_dummy.solvers(name))
        yield f"bridge {name} on all cores, against its solver", 1 / 1.15, *sides
    yield "bridge analyse, against endplay's analysis", 1 / 1.2, *double_dummy.analysis(slips=16)
    lesson = ("deal", "--rules", lesson_rules(folder), "-n", 40, "--seed", 1, "--jobs", 1)
    yield (
        "automatic method, against naming direct",
        1 / 1.3,
        (40, ours(*lesson)),
        (40, ours(*lesson, "--shuffle", "direct")),
    )
    audit = ours("audit", "-n", MILLION, "--seed", 1, "--jobs", 1)
    yield (
        "audit, against dealer's tries",
        1 / 4,
        (MILLION, audit),
        dealer_script("notrump.dlr", MILLION),
    )


def peak_megabytes(*arguments):
    """Measured from a small parent, since a child starts with its parent's peak."""
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", probe, CARDKIT, *map(str, arguments)]
    return int(subprocess.check_output(command)) // 1024


def main(words):
    if not DEALER:
        raise SystemExit("install the peer first: apt-get install dealer")
    print(
        f"Kernels: {IN_USE}\n\n| Work | cardkit /s | Peer /s | Ratio | Target |\n"
        "|---|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, target, *sides in rows(folder):
            if words and not any(word in name for word in words):
                continue
            runs = [[count / seconds() for count, seconds in sides] for _ in range(5)]
            mine, theirs = sorted(runs, key=lambda rates: rates[0] / rates[1])[2]
            goal = "" if target is None else f"{target:.4g}" + " MISSED" * (mine / theirs < target)
            rates = (f"{it:,.0f}" if it > 100 else f"{it:.3g}" for it in (mine, theirs))
            print("|", " | ".join([name, *rates, f"{mine / theirs:,.2f}", goal]), "|", flush=True)
    if not words or "worlds" in words:
        seconds = list(map(min, *(worlds_seconds(10_000, "array") for _ in range(5))))
        spread = max(seconds) / statistics.median(seconds)
        print(f"\nThe slowest position's 10,000 worlds take {spread:.1f} times the median's")
    if not words or "memory" in words:
        deals = peak_megabytes("deal", "-n", 5 * MILLION, "--format", "jsonl", "--seed", 1)
        tries = peak_megabytes(
            "bridge", "run", SCRIPTS / "notrump.dlr", "-g", 10**9, "-p", 10**9, "-s", 1
        )
        rare = peak_megabytes("bridge", "run", SCRIPTS / "rare.dlr", "-p", MILLION, "-s", 1)
        print(f"\nPeak: {deals} MB for 5 million deals as jsonl, {tries} MB for a billion tries,")
        print(f"and {rare} MB for a million matches of rare.dlr")


if __name__ == "__main__":
    main(sys.argv[1:])
