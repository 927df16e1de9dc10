"""The page loses no work, and never shows one thing while it saves or links to another."""

import json
from pathlib import Path

from helpers import DATA
from page import serving

import cardkit

RULES = "title: Mine\noptions:\n  players: 5\n  cards: 2\n"
ENDLESS = "generate 1000000000000\ncondition rnd(2)\naction average hcp(north)"


def with_boards(user, count=3):
    user.go("boards")
    user.enter(source="random", count=count)
    user.press("Make a new set")
    return user


def names(user):
    return [document["#name"] for document in user.documents()]


def test_what_release_1_1_stored_opens_whole(visit, local):
    stored = (DATA / "version-1" / "page-storage.json").read_text("utf-8")
    user = visit(
        local,
        f"if (origin != 'null' && !localStorage.length) Object.assign(localStorage, {stored})",
    )
    user.press("Deal it")
    assert user.cards()[:6] == ["Owl", "Meadow", "Spark", "Owl", "Meadow", "Spark"]
    assert user.field("list").input_value() == "4 Owl\n6 Meadow\n2 Spark"
    user.go("ask")
    assert user.field("where").input_value() == "count(p1, A) >= 2"
    assert "Exactly 5359/20825" in user.text(".answer")
    user.go("boards")
    user.reload()
    Path("a.pbn").write_bytes(user.download())
    boards = list(cardkit.load("duplicate").read("a.pbn"))
    lesson = list(cardkit.load("transfers").deals(3, seed=7))
    assert [deal.hands for deal in boards] == [deal.hands for deal in lesson]
    notes = ["Duck once", lesson[1].facts["note"], "Typed, and never left"]
    assert [deal.facts["note"] for deal in boards] == notes
    assert [user.field(f"note.{at}").input_value() for at in range(3)] == notes
    assert boards[0].facts["event"] == "Tuesday class"
    assert sorted(names(user)) == ["Deck list", "Rule file", "Script", "Set of boards"]


def test_a_saved_file_opens_on_another_device(visit, local):
    user = with_boards(visit(local))
    user.enter(note__1="Mine", event="Monday")
    user.go("deal")
    user.enter(game="/own", rules=RULES)
    user.press("My work")
    user.page.locator("#shelf-list input").last.fill("Week 1")
    Path("work.json").write_bytes(user.download("Save all as a file"))
    stored = DATA / "version-1" / "page-work.json"
    for file, device in (("work.json", visit(local)), (stored, visit(local))):
        device.press("My work")
        for chosen in (DATA / "odds.json", file, file):
            device.page.set_input_files("#shelf-file", chosen)
            device.page.wait_for_function("() => !document.querySelector('#shelf-file').value")
            assert device.page.is_visible("#shelf-problem") == (chosen != file)
        assert names(device) == ["Week 1", "Rule file"]
        assert (device.documents() == user.documents()) == (file == "work.json")
        device.press("Close")
        assert device.field("rules").input_value() == RULES
        device.manage("Week 1", "Open")
        assert device.field("note.1").input_value() == "Mine"


def test_a_stored_document_of_each_kind_opens(visit, local):
    user = visit(local)
    user.press("My work")
    user.page.set_input_files("#shelf-file", DATA / "version-1" / "page-documents.json")
    user.page.locator("#shelf-list li").nth(5).wait_for()
    user.press("Close")
    for name, words in {"Holding up": "Strong", "A hand": "Player 1", "Cup": "the Dow"}.items():
        user.manage(name, "Open")
        assert words in user.text(".result")


def test_a_result_is_kept_if_only_the_form_beside_it_has_changed(visit, local):
    user = with_boards(visit(local))
    before = user.documents()[0]["boards"]
    held = []
    user.page.route("**/answer", lambda route: held.append(route), times=1)
    user.button("Board 1: Delete").click()
    # The job does not read `source`, but the drawing that comes with its answer does.
    user.page.check("[name=source][value=course]")
    held[0].continue_()
    user.wait()
    assert user.documents()[0]["boards"] != before
    assert "What this week teaches" in user.text("#boards-week")


def test_two_tabs_do_not_overwrite_each_other(visit, local):
    one = with_boards(visit(local))
    two = type(one)(one.page.context.new_page(), local).open(local + "#boards")
    one.enter(note__0="First", seed="a")
    two.enter(note__1="Second", seed="b")
    one.page.wait_for_function("""() => document.querySelector('[name="note.1"]').value""")
    two.enter(note__0="Second again")
    two.press("Make a new set")
    one.page.wait_for_function("() => document.querySelectorAll('#shelf-list li').length == 2")
    one.reload()
    assert [one.field(name).input_value() for name in ("note.0", "note.1", "seed")] == [
        "Second again",
        "Second",
        "a",
    ]

    one.enter(note__2="To be undone")
    two.page.select_option("[data-documents=set]", label="Boards")
    two.wait()
    two.enter(note__2="To be kept")
    one.page.wait_for_function(
        """() => document.querySelector('[name="note.2"]').value == 'To be kept'"""
    )
    one.press("Undo")
    assert [document.get("note.2") for document in one.documents()] == [None, None, "To be kept"]


def test_a_full_storage_says_so_until_there_is_room(visit, local):
    user = with_boards(visit(local), 20)
    user.page.evaluate("""() => {
      for (let size = 2 ** 22, at = 0; size > 50; at++)
        try { localStorage.setItem(`filler ${at}`, "x".repeat(size)); } catch { size /= 2; }
    }""")
    user.enter(count=5)
    user.press("Make a new set")
    assert user.page.is_visible("#not-saved") and user.page.locator(".diagram").count() == 5
    user.press("My work")
    assert len(json.loads(user.download("Save all as a file"))["documents"]) == 2
    user.press("Close")
    user.manage("Boards", "Delete")
    assert not user.page.is_visible("#not-saved") and names(user) == ["Boards 2"]


def test_a_link_makes_new_documents_and_the_users_own_stay(visit, local):
    user = visit(local)
    user.enter(game="/own", rules=RULES, list="4 Owl")
    for link in ("#deal?game=hearts", "#ask?game=/deal&deal.game=deck&deal.list=9 Elk&where=1"):
        user.follow(link)
        user.reload()
    user.press("Work it out")
    assert "9 cards" in user.text("#ask-answer")
    texts = [document.get("rules") or document["list"] for document in user.documents()]
    assert texts == [RULES, "4 Owl", "9 Elk"]
    user.manage("Rule file", "Open")
    assert user.text("#deal-table h1").startswith("Mine")


def test_a_rule_file_wins_over_an_earlier_option_and_undo_takes_one_step(visit, local):
    user = visit(local)
    user.enter(game="/own", set__players=3, rules=RULES)
    assert user.text("#deal-table h2").count("Player") == 5
    user.press("Shuffle and deal")
    user.enter(rules=RULES.replace("5", "4"))
    user.press("Undo")
    assert user.field("rules").input_value() == RULES
    user.press("Redo")
    assert user.text("#deal-table h2").count("Player") == 4


def test_a_typed_seed_reaches_the_table_the_link_and_the_download(visit, local):
    user = visit(local)
    user.field("seed").fill("typed")
    assert user.page.locator("#deal.stale").count() == 1
    user.press("Link")
    user.page.check("#share-seed")
    assert visit(local).open(user.page.input_value("#share-link")).cards() == user.cards()
    user.press("Close")
    user.enter(format="json")
    assert json.loads(user.download())[0]["seed"] == "typed"


def test_an_answer_for_an_older_state_is_dropped(visit, local):
    user = with_boards(visit(local), 4)
    user.press("Board 4: Delete")
    held = []
    user.page.route("**/answer", lambda route: held.append(route), times=1)
    user.button("Board 1: Deal again").click()
    user.button("Undo").click()
    held[0].continue_()
    user.wait()
    assert "dropped" in user.text(".messages")
    assert user.page.locator(".diagram").count() == user.download().count(b"[Board ") == 4


def test_enter_in_a_typed_hand_and_a_double_click_make_no_more_than_was_asked(visit, local):
    user = with_boards(visit(local))
    user.enter(source="typed")
    user.press("Fill in the example")
    user.field("north_cards").press("Enter")
    user.button("Add to the set").dblclick()
    user.wait()
    assert (names(user), user.page.locator(".diagram").count()) == (["Boards"], 4)
    user.press("Clear the form")
    assert user.field("north_cards").input_value() == ""


def test_an_example_is_a_whole_question_and_an_old_answer_is_marked(visit, local):
    user = visit(local)
    user.go("ask")
    user.enter(question="contracts", contracts="1NS", count=2)
    user.press("Work it out")
    user.enter(contracts="2NS")
    user.reload()
    assert "1NS: 1NT by South" in user.text(".answer.old")
    user.enter(question="equity", hands="AK\nQQ", dead="2c")
    user.press("Fill in the example")
    assert [user.field(it).input_value()[:4] for it in ("hands", "dead")] == ["AsKd", ""]
    user.press("Undo")
    assert "AK: 16 combinations" in user.text(".answer:not(.old)")


def test_stop_keeps_the_answer_so_far_and_the_question_that_waits(visit, address):
    user = visit(address)
    user.go("ask")
    user.enter(question="lead")
    user.enter(count=100_000)
    user.button("Work it out").click()
    user.page.locator(".answer:not(.old) table").wait_for()
    user.page.locator("#work-words", has_text="/ 100,000").wait_for()
    user.page.click('nav a[href="#deal"]')
    user.button("Next deal").click()
    user.page.locator("#work-words", has_text="more to do: 1").wait_for()
    user.press("Stop")
    assert "deal 2" in user.text("#deal-table h1")
    user.go("ask")
    assert "so far" in user.text(".messages")
    user.reload()
    assert "deals, double dummy" in user.text(".answer:not(.old)")


def test_back_search_and_a_game_that_mentions_its_seed(visit, local):
    user = visit(local)
    user.go("ask")
    user.page.go_back()
    user.page.locator("#deal [type=search]").fill("空当")
    user.page.keyboard.press("Enter")
    user.wait()
    user.press("Edit the rule file")
    user.press("Link")
    assert "FreeCell" in user.page.input_value("#share-link")


def test_a_server_that_has_stopped_is_reported_as_such(visit):
    with serving() as (address, server):
        user = visit(address)
        user.go("boards")
        user.enter(source="script", script=ENDLESS)
        user.button("Run it for its statistics").click()
        user.page.locator("#work-words", has_text=",000").wait_for()
        server.kill()
        user.wait()
        assert "cannot be reached" in user.text(".messages")
