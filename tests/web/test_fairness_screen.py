"""Commit and reveal on the page, against the command line."""

import json
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from page import Screen, files_in, text_of

import cardkit


def verdict(public, lang="en", **files):
    fields = {
        f"file.{name.replace('_', '.')}": b64encode(content).decode()
        for name, content in files.items()
    }
    screen = Screen("fairness", lang, task="check", public=public, **fields)
    error = screen.error("check")
    return error["message"] if error else text_of(screen.parts["fairness-verdict"])


@pytest.fixture
def event():
    screen = Screen("fairness", task="commit", game="duplicate", name="../Cup", count="6")
    screen.press("commit", public_is="the Dow", first="3")
    files = {}
    for job in ("save_commitment", "save_secret", "save_deals"):
        file = screen.press(job, secret__public="43,275.91")["file"]
        files[file["name"].replace(".", "_")] = b64decode(file["base64"])
    return files


def test_the_command_verifies_what_the_page_committed_to(event, cli, write):
    for name, content in event.items():
        write(name.replace("_", "."), content)
    words = "verify Cup.commitment --secret Cup.secret --public 43275.910 --deals Cup.pbn"
    assert cli(*words.split()).out.startswith("Verified")
    assert [it.number for it in cardkit.load("duplicate").read("Cup.pbn")] == list(range(3, 9))
    assert json.loads(event["Cup_secret"])["secret"].encode() not in event["Cup_commitment"]


def test_the_page_verifies_what_the_command_committed_to(cli):
    cli(
        *[
            "commit",
            "--rules",
            "hearts",
            "-n",
            "2",
            "--public-is",
            "x",
            "--where",
            "count(p1, A) > 2",
            "a",
        ]
    )
    cli(*["deal", "--secret", "a.secret", "--public", "7", "-o", "a.csv"])
    files = {
        name: Path(path).read_bytes()
        for name, path in (("x_txt", "a.secret"), ("y", "a.commitment"))
    }
    files["x_txt"] = files["x_txt"].decode().replace("\n", "\r\n").encode("utf-8-sig")
    text = verdict(" 7\n", a_CSV=Path("a.csv").read_bytes(), **files)
    assert text.startswith("Verified") and "may favour a seat: where: count(p1, A) > 2" in text


def test_each_kind_of_cheating_or_mistake_is_named(event):
    assert verdict("43275.91", **event).startswith("Verified")
    assert "is the public value right?" in verdict("43275.92", **event)
    turned = event["Cup_pbn"].replace(b'[Deal "S:', b'[Deal "W:', 1)
    assert turned != event["Cup_pbn"]
    assert "not the committed deals. deal 3 differs" in verdict(
        "43275.91", **event | {"Cup_pbn": turned}
    )
    other = event["Cup_secret"].replace(b'"secret": "', b'"secret": "0')
    assert "do not give the commitment's digest" in verdict("1", **event | {"Cup_secret": other})
    assert "“Cup.secret”: this is not a cardkit secret" in verdict(
        "1", **event | {"Cup_secret": b"{"}
    )
    assert "Add one secret" in verdict("1", **event | {"Cup_secret": b""})
    assert verdict("43275.91", "zh", **event).startswith("验证通过")


def test_a_saved_play_is_checked_with_the_players_seeds():
    secret = cardkit.Secret(cardkit.load("holdem", players=2))
    play = secret.deal(["red", " 42"]).play()
    play.shuffle("stock")
    saved = {"c": secret.commitment, "s": secret.to_dict(), "p": play.to_dict()}
    files = {name: json.dumps(content).encode() for name, content in saved.items()}
    assert "committed deals and shuffles" in verdict("red\r\n 42\r\n", **files)
    assert "not the committed" in verdict("red\n42", **files)


def test_the_example_is_a_real_check():
    (screen := Screen("fairness", task="check")).press("draw")
    shown = screen.parts["fairness-verdict"]
    files = {name.replace(".", "_"): content for name, content in files_in(shown).items()}
    assert "Verified" in shown and verdict("43275.91", **files).startswith("Verified")
    assert not verdict("1", **files).startswith("Verified")
