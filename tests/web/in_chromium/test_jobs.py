"""The main jobs through both back ends, beside the command line."""

import re
import subprocess
from pathlib import Path

from helpers import DATA, ROOT

import cardkit

ENDLESS = "generate 1000000000000\ncondition rnd(2)\naction average hcp(north)"


def written(cli, *arguments):
    assert cli(*arguments, "-o", "file").code == 0
    return Path("file").read_bytes()


def test_dealing(visit, address, cli):
    user = visit(address)
    assert len(set(user.cards())) == 52
    user.enter(game="doudizhu", seed="7", set__landlord="p2", view="p2")
    user.press("Next deal")
    game = cardkit.load("doudizhu", landlord="p2")
    hand = list(map(game.table.label, game.deal(2, seed=7).hands["p2"]))
    assert [it for it in user.cards() if it != "Hidden"][:20] == hand
    user.enter(format="csv", count=5)
    flags = ("--rules", "doudizhu", "--set", "landlord=p2", "--seed", 7, "--view", "p2")
    assert user.download() == written(cli, "deal", *flags, "--first", 2, "-n", 5, "--format", "csv")

    user.press("Edit the rule file")
    assert user.page.evaluate("document.activeElement.name") == "rules"
    user.enter(rules="plugin: standard\n\noptions:\n  cards: lots\n")
    user.press("Apply")
    assert user.text(".problem").startswith("Line 4: cards must be")
    selected = "it => it.value.slice(it.selectionStart, it.selectionEnd)"
    assert user.field("rules").evaluate(selected) == "  cards: lots"
    user.enter(view="", game="deck", list="7 <b>Shock</b>")
    user.press("Apply")
    assert user.cards() == ["<b>Shock</b>"] * 7
    assert user.page.locator(".card b").count() == 0


def test_boards(visit, address, cli):
    user = visit(address)
    user.go("boards")
    user.enter(lesson="weak-twos", seed="7", count=4)
    user.press("Make a new set")
    lesson = ("deal", "--rules", "weak-twos", "--seed", 7, "-n", 4)
    for format in ("pbn", "lin", "dup", "dlm", "text"):
        user.enter(format=format)
        assert user.download() == written(cli, *lesson, "--format", format)
    user.enter(format="pbn", solve=True)
    assert user.download() == written(cli, *lesson, "--set", "solve=true", "--format", "pbn")
    user.press("Print")
    user.page.frame_locator("iframe").locator(".par").nth(3).wait_for()
    user.page.pdf(path="page.pdf")  # as a tablet does that is asked to print the frame
    printed = subprocess.check_output(["pdftotext", "page.pdf", "-"], text=True)
    assert (printed.count("Par"), "Make a new set" in printed) == (4, False)
    user.press("Close")

    before = user.text(".hand.north").split("♠")
    user.enter(solve=False, note__0="Lead a trump")
    user.press("Board 1: Move down")
    assert user.page.evaluate("document.activeElement.ariaLabel") == "Board 2: Move down"
    user.press("Board 3: Delete")
    user.press("Board 3: Deal again")
    user.enter(source="typed")
    user.press("Fill in the example")
    user.press("Add to the set")
    user.open(address + "#boards")  # it all survives a reload
    after = user.text(".hand.north").split("♠")
    assert after[1:3] == before[2:0:-1] and after[3] not in before and after[4].startswith("AKQ2")
    assert user.field("note.0").input_value() == "Lead a trump"

    file = DATA / "boards" / "two-rooms.lin"
    user.enter(source="file", file=file)
    user.press("Make a new set")
    assert user.download("Download as PBN") == written(
        cli, "bridge", "convert", file, "--format", "pbn"
    )
    user.press("Undo")
    assert user.text(".hand.north").split("♠") == after

    user.enter(source="hands", north_hcp="20+", south_spades="5-6")
    user.press("Make a new set")
    where = ("--rules", "duplicate", "--where", "hcp(north) >= 20 and spades(south) in 5..6")
    assert user.download() == written(cli, "deal", *where, "--seed", 7, "-n", 4, "--format", "pbn")
    script = DATA / "scripts" / "lesson.dlr"
    user.enter(source="script", script=script.read_text())
    user.press("Make a new set")
    assert user.download() == written(
        cli, "bridge", "run", script, "-s", 7, "-p", 4, "--format", "pbn"
    )


def test_long_work_can_be_stopped(visit, address):
    user = visit(address)
    user.go("boards")
    user.enter(source="script", script=ENDLESS)
    user.button("Run it for its statistics").click()
    user.page.locator("#work-words", has_text=re.compile(r"\d,\d{3}")).wait_for()
    user.press("Stop")
    assert "Stopped" in user.text(".messages")
    assert user.field("script").input_value() == ENDLESS
    user.enter(script="condition hcp(north) > 20")
    user.press("Make a new set")
    assert user.page.locator(".diagram").count() == 16


def test_a_link_repeats_a_set_up_and_has_the_seed_only_if_asked(visit, address):
    user = visit(address)
    user.enter(game="hearts", view="p2")
    user.press("Next deal")
    seed = re.search(r"--seed (\w+)", user.text(".command"))[1]
    user.press("Link")
    plain = user.page.input_value("#share-link")
    user.page.check("#share-seed")
    seeded = user.page.input_value("#share-link")
    assert (seed in plain, seed in seeded) == (False, True)
    friend = visit(address).open(seeded)
    assert friend.cards() == user.cards() and "?" not in friend.page.url
    friend.open(plain)
    assert friend.cards() != user.cards() and friend.cards().count("Hidden") == 39

    user.press("Close")
    user.enter(game="/own", rules="title: Mine\nseed: confidential\n")
    user.press("Link")
    assert re.fullmatch(r"(?!.*confidential).*Mine.*", user.page.input_value("#share-link"))
    user.press("Close")
    user.enter(rules="seed: >-\n\n  confidential\n")
    user.press("Link")
    assert user.page.input_value("#share-link") == ""


def test_a_link_starts_no_long_work_and_can_be_undone(visit, address):
    user = visit(address)
    cards = user.cards()
    user.open(address + "#deal?where=rnd(2)>2&seed=<img src=x>")
    assert user.cards() == [] and user.button("Deal it").is_visible()
    user.press("Undo")
    assert user.cards() == cards
    user.open(address + f"#boards?source=script&script={ENDLESS.replace(chr(10), '%0A')}&boards=7")
    assert user.field("script").input_value() == ENDLESS
    assert "no boards yet" in user.text(".result") and not user.text(".error")


def test_chinese_follows_the_browser_and_keeps_the_work(visit, address):
    user = visit(address, locale="zh-CN")
    user.enter(game="doudizhu", seed="7")
    user.press("应用")
    assert "黑桃" in "".join(user.cards())
    user.page.click("#language")
    user.page.wait_for_selector('html[lang=en] [aria-label="♠A"]')
    assert user.open().field("seed").input_value() == "7"
    assert user.page.get_attribute("html", "lang") == "en"


def test_the_keyboard_is_enough(visit, local):
    user, reached = visit(local), set()
    user.field("seed").press_sequentially("7\n")
    user.wait()
    assert "--seed 7" in user.text(".command")
    for _ in range(60):
        user.page.keyboard.press("Tab")
        reached.add(user.page.evaluate("document.activeElement.outerHTML"))
    controls = user.page.locator(":is(a, button, input, select):not(:disabled):visible")
    assert set(controls.evaluate_all("all => all.map(it => it.outerHTML)")) <= reached


def test_every_screen_is_accessible_and_fits_a_phone(visit, local):
    user = visit(local, viewport={"width": 360, "height": 740}, bypass_csp=True)
    user.page.add_script_tag(path=ROOT / ".ci/browser/node_modules/axe-core/axe.min.js")

    def check():
        found = user.page.evaluate("axe.run({iframes: false})")["violations"]
        assert [(it["id"], it["nodes"][0]["html"]) for it in found] == []
        assert user.page.evaluate("document.documentElement.scrollWidth") == 360

    for game in ("/own", "spider", "riichi", "uno"):
        user.enter(game=game)
        check()
    user.go("boards")
    user.press("Make a new set")
    for source in ("lesson", "course", "own", "random", "hands", "script", "typed", "file"):
        user.enter(source=source)
        check()
    user.press("Board 1: Play it")
    check()
    user.enter(mode="edit")
    check()
    user.go("table")
    for game in ("klondike", "freecell", "riichi", "deck"):
        user.enter(game=game)
        user.press("Deal a new play")
        if game == "riichi":
            user.press("I am East: show my cards")
        check()
    user.go("ask")
    user.enter(question="odds")
    user.press("Given that: Add a row")
    for question in ("odds", "distribution", "split", "equity", "turns", "lead", "contracts"):
        user.enter(question=question)
        check()
    user.go("fairness")
    check()
    user.enter(task="commit", public_is="the Dow")
    user.press("Commit")
    check()
    for dialog in ("Link", "My work"):
        user.press(dialog)
        check()
        user.press("Close")


def test_a_link_from_release_1_1_opens(visit, local):
    user = visit(local).open(local + (DATA / "version-1" / "link.txt").read_text().strip())
    user.press("Deal it")
    flags = "--set players=3 --seed monday --first 3 --view p2 --until flop"
    assert user.text(".command code") == f"cardkit deal --rules holdem {flags}"
