"""Each parser of ours as a function of bytes, with samples to start from.

A target may refuse its input with an InputError. Any other exception is a fault.
"""

import json
import warnings
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from io import BytesIO, StringIO
from pathlib import Path
from typing import NamedTuple

from cardkit.plugins.poker.patterns import parse_patterns
from cardkit.plugins.poker.ranges import parse_range
from helpers import DATA
from page import Screen
from playing import play_at_random

import cardkit
from cardkit.cli import run_command
from cardkit.play.saved import checksum_of
from cardkit.support.activity import listening
from cardkit.web.answering import answer

game = cache(cardkit.load)
MACHINES = ("dup", "bri", "dge", "dlm")
#: Parts the job from the fields of a request. A fuzzer would seldom make valid JSON.
SEPARATOR = "\x1e"


class LongWork(BaseException):
    """Work that says how it is getting on can be stopped, so it is no fault."""


def stop(is_long):
    if is_long:
        raise LongWork


def text_of(data):
    return data.decode(errors="replace")


def written(name, format, count=2):
    game(name).write(game(name).deals(count, seed=1), file := BytesIO(), format=format)
    return file.getvalue()


def files(pattern):
    return [it.read_bytes() for it in sorted(DATA.glob(pattern))]


def language(data):
    name = ("bridge", "holdem", "guandan", "deck")[sum(data[:1]) % 4]
    game(name).simulate(8, frequencies=text_of(data[1:]), shuffle="direct", seed=1, jobs=1)


EXPRESSIONS = [
    b"\0f(s, n) = count(s+east, A spades) * n; f(N, 2) in 1..9 ? rnd(3) : not (hcp(S, hearts) / 2)",
    b"\0shape(north, any 4333 + 54xx - x5xx) or imps(score(nv, x3N, 9)) % cccc(p2) > ltc(NS)",
    b"\0shape{north, 5M(332) + 4+s4+h(xx):d>c} && hascard(west, AS) || stopper(E, clubs)",
    b'\1in_range(p1, "QQ+, AKs") + (poker_class(p1 + board) == flush) + poker(p2, board)',
    b"\2groups(p1, 4) + run(p1, 2) + suited_run(p2, 2H) + bombs(p3) - of_a_kind(p1)",
    b'\3count(p1 + top(stock, 3), Mountain "Lava Spike") >= 3',
    b"\3count(p1, matching(Mountain or not Shock)) > 1",
]


def script(data):
    Path("a.dlr").write_bytes(data)
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        run_command("bridge", "run a.dlr -g 20 -p 2 -s 1 --jobs 1 --shuffle direct".split())  # noqa: SIM905


SCRIPTS = [
    b'title "T" seed 5 dealer east vulnerable ns predeal north SAK,H2 pointcount 4 3 altcount 1 2 '
    b'action printes("a", 1.5, \\n), print(east), printpbn, frequency "b" (1, 0, 2, 1, 0, 2)',
    b'x = hcp(north) /* c */ condition x > 9 action csvrpt("a", x, deal, NS), printside(ns), '
    b'printcompact(x), printoneline, printew, printall, average "a" x // end',
]


def deck_list(data):
    Path("list.txt").write_bytes(data)
    cardkit.DeckList.read(Path("list.txt")).summary()
    str(cardkit.load("deck", list="list.txt", cards=1).deal(seed=1))


DECK_LISTS = [
    b"Deck\n4 Lightning Bolt (MH2) 259 *F*\n36x Mountain # land\n\nSideboard\nSB: 2 Urza's Saga\n",
    "// Commander\n1 [M10] Niv-Mizzet, Parun\n\nMain deck (60):\n3×青眼白龙\n".encode(),
]


def poker_range(data):
    assert all(len(it) == 2 for it in parse_range(text_of(data), game("holdem").deck))


def omaha_range(data):
    parse_patterns(text_of(data), game("omaha").deck, 4)


def lesson(data):
    Path("lesson.yaml").write_bytes(data)
    str(cardkit.load("lesson.yaml").deal(seed=1, max_tries=200))


LESSON = b"""plugin: [bridge, duplicate]
options: {turn: south, opener: south, declarer: south}
shuffle: direct
kinds:
  - {name: A, count: 2, give: {west: KS QS JS}, auction: 1NT P 3NT AP, lead: top of a sequence}
  - name: B
    where: hcp(S) > 9
    contract: 4HS
    lead: fourth best in clubs
    line: low, cover, 4th best heart
    note: x
"""


def boards(extension, data):
    """What is read must be written in every format, and our own PBN and LIN must be read again."""
    Path(name := f"a.{extension}").write_bytes(data)
    deals = list(game("duplicate").read(name))
    for format in ("pbn", "lin", "text", "handout", "jsonl", "dlm"):
        with suppress(cardkit.InputError):
            game("duplicate").write(deals, file := BytesIO(), format=format)
            if format in ("pbn", "lin"):
                Path(name := f"b.{format}").write_bytes(file.getvalue())
                try:
                    again = list(game("duplicate").read(name))
                except cardkit.InputError as error:
                    raise AssertionError(f"our own {format} is refused: {error}") from None
                assert [it.hands for it in again] == [it.hands for it in deals]


def machine_file(data):
    boards(MACHINES[sum(data[:1]) % 4], data[1:])


@cache
def played(seed):
    play = play_at_random(game("euchre").deal(seed=seed).play(), 8, seed)
    return json.dumps(play.to_dict())


@cache
def imagined(seed):
    view = game("euchre").resume(json.loads(played(seed))).now.view("p1")
    return json.dumps(view.worlds().plays(1, seed=seed)[0].to_dict())


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def saved_play(make, data):
    """Each line has a byte that picks a value in a saved play, and JSON or text to put there."""
    saved = json.loads(make(sum(data[:1]) % 6))
    places = list(places_in(saved))
    for line in filter(None, data[1:].split(b"\n")):
        holder, key = places[line[0] % len(places)]
        try:
            holder[key] = json.loads(line[1:])
        except (ValueError, RecursionError):
            holder[key] = text_of(line[1:])
    with suppress(RecursionError):
        saved["checksum"] = checksum_of(saved)  # as anyone can, and it would stop every change
    play = game("euchre").resume(saved)
    assert game("euchre").resume(play.to_dict()).now == play.now
    play.log("p1")
    play.now.view("p1").worlds()


def saved_plays(make):
    """Each puts back a value that was there, so the fuzzer learns what values look like."""
    for seed in range(6):
        for at, (holder, key) in list(enumerate(places_in(json.loads(make(seed)))))[11:256:5]:
            yield bytes([seed, at]) + json.dumps(holder[key]).encode()


def request(data):
    job, *pairs = text_of(data).split(SEPARATOR)
    fields = dict(it.partition("=")[::2] for it in pairs)
    if fields.get("solve"):  # the solver is not ours, and would take all of the time
        return
    screen, _, name = job.partition(" ")
    request = {"screen": screen, "job": name, "lang": "en", "fields": fields}
    text = json.dumps(request) if pairs else job
    result = json.loads(answer(text, lambda it: stop(json.loads(it)["progress"]["done"] > 200)))
    assert " failed in " not in (result["error"] or {}).get("message", ""), result["error"]


def requests():
    screen = Screen("boards", source="lesson", lesson="overcalls", count="1", seed="1")
    screen.press("make")
    kept = f"boards={screen.fields['boards']}|at=0|note.0=x"
    table = Screen("table", game="euchre", seed="1")
    table.press("start")
    played = "|".join(f"{name}={text}" for name, text in table.fields.items())
    for text in (
        f"table add_pile|{played}|pile=tricks",
        f"board play_card|{kept}|mode=play|contract.0=4HS|no_figures=yes|at=AS",
        f"board draw|{kept}|mode=edit",
        "fairness commit|task=commit|game=hearts|name=Cup|count=2|first=3|public_is=the Dow",
        "ask answer|question=split|suit=clubs|missing=5|defenders.K=yes|defenders.west_hearts=6",
        "deal shuffle|game=holdem|set.players=3|view=p1|until=flop|where=count(p1, A) > 0|seed=1",
        "deal download|game=deck|list=9 Shock|format=csv|count=2|number=3",
        "deal draw|game=uno|drawn=5",
        "deal next_deal|game=/own|rules=plugin: [standard, jokers]\noptions: {piles: {kitty: 3}}",
        "boards make|source=hands|north_hcp=10-17|east_clubs=3+|south_shape=balanced|count=1",
        f"boards add|source=typed|north_cards=AK.2..|east_cards=Q.A3..|{kept}",
        "boards make|source=file|file_name=a.pbn|file_content=CltEZWFsICJ4Il0=|encoding=gbk",
        "boards run_script|script=generate 9 action average hcp(north)",
        *(f"boards {it}|{kept}" for it in ("deal_again", "move_up", "fit_real_boards", "delete")),
        f"boards print|sheet=north|event=A|date=2026-12-25|{kept}",
        f"boards download|format=lin|ten=T|{kept}|at=",
        "ask answer|question=distribution|game=/deal|deal.game=skat|frequency=count(p1, J)",
        "ask answer|question=equity|poker=holdem|hands=AsKd\nQcQh|board=Qs7d2c3h|dead=5h",
        "ask answer|question=turns|list=9 Owl\n9 Elk|want=Owl|list.cards=3|turns=2",
        'ask draw|answer={"result": {"headline": "a", "table": [["b"], ["c"]], "bars": [1]}, '
        '"asked": {}, "files": {"a": "b"}}',
        '{"screen": "boards", "job": "draw", "lang": "zh", "fields": {}}',
    ):
        yield text.replace("|", SEPARATOR).encode()


class Target(NamedTuple):
    parse: Callable[[bytes], None]
    samples: Callable[[], Iterable[bytes]]

    def __call__(self, data):
        """In the current folder, which it may write to."""
        with warnings.catch_warnings(action="ignore"), listening(stop):
            try:
                self.parse(data)
            except cardkit.PluginError:  # a bundled plugin's exception, in other words
                raise
            except (cardkit.InputError, cardkit.NoMatchError, LongWork):
                pass


TARGETS = {
    "language": Target(language, lambda: EXPRESSIONS),
    "scripts": Target(script, lambda: [*SCRIPTS, *files("scripts/*.dlr")]),
    "deck-lists": Target(deck_list, lambda: [*DECK_LISTS, *files("decks/*")]),
    "ranges": Target(poker_range, lambda: [b"QQ+, AKs, A5s-A2s, T9o-65o AsKd", b"random"]),
    "omaha-ranges": Target(omaha_range, lambda: [b"AAxx, AsKs**:0.5, KQJT", b"A2xx@25"]),
    "lessons": Target(lesson, lambda: [LESSON]),
    "pbn": Target(
        partial(boards, "pbn"), lambda: [*files("boards/*.pbn"), written("transfers", "pbn", 1)]
    ),
    "lin": Target(
        partial(boards, "lin"),
        lambda: [*files("boards/*.lin"), *(written("transfers", it, 1) for it in ("lin", "links"))],
    ),
    "machine-files": Target(
        machine_file,
        lambda: [bytes([at]) + written("duplicate", it) for at, it in enumerate(MACHINES)],
    ),
    "saved-plays": Target(partial(saved_play, played), partial(saved_plays, played)),
    "plays-of-worlds": Target(partial(saved_play, imagined), partial(saved_plays, imagined)),
    "requests": Target(request, requests),
}
