"""Questions and checks with a pointer and a keyboard, and without a formula."""

import json
import re
import shlex
from math import comb
from pathlib import Path


def link_of(user):
    user.press("Link")
    link = user.page.input_value("#share-link")
    user.press("Close")
    return link


def test_each_question_opens_on_an_example_whose_command_agrees(visit, address, cli):
    user = visit(address)
    user.go("ask")
    assert not user.button("Undo").is_enabled()
    for question in ("odds", "distribution", "equity", "turns", "lead", "contracts"):
        user.enter(question=question)
        if question == "turns":
            Path("list.txt").write_text(user.field("list").input_value())
        printed = cli(*shlex.split(user.text(".command code"))[1:]).out
        figures = re.findall(r"\d+\.\d\d\b%?|\d+/\d+\n", printed)
        assert figures, printed
        shown = user.page.inner_text("#ask-answer") + "\n"
        assert [it for it in figures if it not in shown and not it.startswith("0.0")] == []


def test_an_answer_follows_the_rows_which_a_link_and_an_undo_bring_back(visit, address):
    user = visit(address)
    user.go("ask")
    user.field("where.1.number").fill("4")  # and the field is not left
    user.page.locator(".answer h2", has_text="at least 4 aces is 0.26411%").wait_for()
    user.press("How likely is it that: Add a row")
    user.enter(
        where__2__seat="p3", where__2__what="hcp({})", where__2__number=10, where__join="any"
    )
    headline = user.text(".answer h2")
    assert "North has at least 4 aces, or South has at least 10 points" in headline
    assert visit(address).open(link_of(user)).text(".answer h2") == headline
    user.press("Clear the form")
    assert user.page.locator(".clause:visible").count() == 0
    user.press("Undo")
    assert user.text(".answer:not(.old) h2") == headline


def test_a_range_is_painted_by_a_stroke_and_by_keys(visit, local):
    user = visit(local, viewport={"width": 1300, "height": 1400})
    user.go("ask")
    user.enter(question="equity")
    user.enter(board="2c3c4c")
    user.press("Empty this one")
    user.button("AA").hover()
    user.page.mouse.down()
    for kind in ("AKs", "AQs", "AJs"):
        user.button(kind).hover()
    user.page.mouse.up()
    user.wait()
    assert user.field("hands").input_value() == "AsKd\nAA, AJs+"
    user.button("AA").focus()
    for key in ("Enter", "ArrowDown", "ArrowRight", "Space"):
        user.page.keyboard.press(key)
    user.wait()
    assert user.field("hands").input_value() == "AsKd\nKK, AJs+"
    assert "against KK, AJs+" in user.text(".answer h2")


def test_a_card_is_tapped_on_a_phone(visit, local):
    user = visit(local, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    user.follow("#ask?question=equity&hands=AsAd%0AKsKd&board=2c7h9d")
    user.button("Shared cards").tap()
    user.wait()
    user.button("♣J").tap()
    user.wait()
    assert f"{42 / 44:.2%}" in user.page.inner_text("#ask-brief")
    assert user.page.locator("#ask-brief p").bounding_box()["y"] < 740


def test_a_deck_is_opened_and_its_groups_stay_with_it(visit, local, write):
    user = visit(local)
    user.go("ask")
    user.enter(question="turns")
    opener = user.page.locator("#ask [data-opens]:visible")
    opener.set_input_files(write("latin.txt", "40 Élan".encode("latin-1")))
    user.page.locator(".message", has_text="not UTF-8").wait_for()
    opener.set_input_files(write("Burn.txt", "\ufeff4 Élan\r\n36 Hill\r\n".encode()))
    user.page.locator("summary", has_text="What was read: 40 cards").wait_for()
    user.press("+ Add a group")
    user.page.get_by_label("4 Élan").check()
    user.wait()
    chance = f"{1 - comb(36, 11) / comb(40, 11):.2%}"
    assert chance in user.text(".answer h2")
    other = visit(local).open(link_of(user))
    assert chance in other.text(".answer h2") and len(other.documents()) == 1
    user.page.locator("#ask [data-documents=deck]:visible").select_option(label="The example")
    user.wait()
    assert user.field("list.1.name").input_value() == "lands"


def test_a_director_commits_and_a_player_checks_on_another_device(visit, address, write):
    director = visit(address)
    director.go("fairness")
    director.enter(task="commit", count=4, public_is="the Dow")
    director.press("Commit")
    director.press("Undo")  # which must not take the secret
    director.reload()
    director.enter(secret__public="12.5")
    buttons = {
        "commitment": "the commitment",
        "pbn": "the deals",
        "secret": "the secret to publish",
    }
    files = [write(f"a.{key}", director.download(f"Download {it}")) for key, it in buttons.items()]
    secret = json.loads(Path(files[-1]).read_bytes())["secret"]
    director.press("Link")
    director.page.check("#share-seed")
    assert "secret" not in (link := director.page.input_value("#share-link")) and secret not in link
    player = visit(address)
    player.follow(f"#fairness?secret={secret}&file.a=AAAA")
    assert "This is an example" in player.text(".result") and player.documents() == []
    for some in (files[:2], files[2:]):
        player.page.locator("[data-keeps]").set_input_files(some)
        player.page.locator("#fairness-files", has_text=Path(some[-1]).name).wait_for()
    player.enter(public="12.50")
    player.press("Check")
    assert player.text("#fairness-verdict h2") == "Verified: these are the committed deals."
    assert link_of(player).endswith("#fairness?")
    for name in ("b.pbn", "c.pbn"):  # together they would make every request too large
        player.page.locator("[data-keeps]").set_input_files(write(name, " " * 1_600_000))
        player.page.locator(".screen:visible", has_text=re.compile(f"{name}|too large")).wait_for()
    player.page.locator(".screen:visible .messages", has_text="too large").wait_for()
    player.press("Remove b.pbn")
    player.press("Remove a.pbn")
    assert "Add the deals" in player.text("#fairness-verdict")
