import json
import os
from pathlib import Path

import pytest
from helpers import DATA

import cardkit
from cardkit.proof.public_value import canonical

pytestmark = pytest.mark.filterwarnings("ignore:.*at least these")
REVEAL = ("--secret", "cup.secret", "--public", "43275.91")


@pytest.fixture
def committed(cli):
    def committed(*flags, output="played.jsonl"):
        assert cli("commit", "-n", 4, "--public-is", "the index on Friday", *flags, "cup").code == 0
        return cli("deal", *REVEAL, "-o", output)

    return committed


def verify(cli, public="43,275.910", deals="played.jsonl"):
    return cli(
        "verify", "cup.commitment", "--secret", "cup.secret", "--public", public, "--deals", deals
    )


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--rules", "斗地主", "--set", "players=4", "--first", 9],
        ["--rules", "canasta", "--shuffle", "riffle,fisher-yates"],
        ["--rules", "stayman"],
        ["--rules", "stayman", "--where", "spades(west) > 3"],
        ["--where", "hcp(north) > 27", "--where", "hcp(south) > 1", "--give", "south=AS,KS"],
    ],
)
def test_the_protocol(cli, committed, flags):
    dealt = committed(*flags)
    assert (dealt.code, dealt.err.replace("shuffle: direct\n", "")) == (0, "")
    assert verify(cli).code == 0
    deals = [json.loads(line) for line in Path("played.jsonl").read_bytes().splitlines()]
    assert [deal["seed"] for deal in deals] == [None] * 4
    assert cli("deal", *flags, *REVEAL, "-n", 4, "--format", "json").json == deals
    assert (
        json.loads(Path("cup.secret").read_text())["secret"]
        not in Path("cup.commitment").read_text()
    )


def test_the_secret_is_private_and_never_overwritten(cli, committed):
    committed()
    secret = Path("cup.secret").read_bytes()
    assert os.name != "posix" or Path("cup.secret").stat().st_mode & 0o777 == 0o600
    Path("cup.commitment").unlink()
    assert "never overwritten" in cli("commit", "-n", 1, "--public-is", "x", "cup").err
    assert Path("cup.secret").read_bytes() == secret


def swap_cards(text):
    first, rest = text.split("\n", 1)
    hands = json.loads(first)["hands"]
    one, other = hands["north"][0], hands["east"][0]
    return (
        first.replace(f'"{one}"', "#").replace(f'"{other}"', f'"{one}"').replace("#", f'"{other}"')
        + "\n"
        + rest
    )


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [
        ("cup.secret", lambda text: text.replace('"secret": "', '"secret": "0'), "digest"),
        ("cup.commitment", lambda text: text.replace("placement", "direct"), "rules shuffle"),
        ("cup.commitment", lambda text: text.replace('"count": 4', '"count": 3'), "count"),
        ("cup.commitment", lambda text: text.replace("Friday", "Monday"), "public_is"),
        ("played.jsonl", swap_cards, "deal 1 differs: north should not hold"),
        (
            "played.jsonl",
            lambda text: text.replace('"AS"', '"KS"', 1),
            "deal 1: KS is listed too often",
        ),
        ("played.jsonl", lambda text: text.split("\n", 1)[1], "deal 1 is missing"),
        (
            "played.jsonl",
            lambda text: text.replace('"number": 4', '"number": 5'),
            "deal 5 was not committed",
        ),
    ],
)
def test_any_change_is_found(cli, committed, path, change, message):
    committed()
    Path(path).write_text(change(Path(path).read_text()))
    result = verify(cli)
    assert (result.code, message in result.out) == (1, True)


def test_another_value_and_played_pbn(cli, committed):
    committed("--rules", "duplicate", output="played.pbn")
    assert verify(cli, deals="played.pbn").code == 0
    assert "public value" in verify(cli, "43275.92", "played.pbn").out
    assert verify(cli, deals="nowhere.pbn").code == 2


@pytest.mark.parametrize(
    "flags",
    [
        ["--rules", "hearts"],
        ["--where", "hcp(north) > 9"],
        ["--shuffle", "direct"],
        ["-n", 5],
        ["--seed", 1],
    ],
)
def test_dealing_refuses_to_stray_from_the_commitment(cli, committed, flags):
    committed()
    assert cli("deal", *REVEAL, *flags).code == 2


@pytest.mark.parametrize(
    "flags",
    [
        ["--shuffle", "stacked"],
        ["--shuffle", "riffle*7"],
        ["--generator", "msvc"],
        ["--load", "a.py"],
        ["--rules", "freecell"],
    ],
)
def test_commit_refuses(cli, flags):
    assert (cli("commit", "-n", 1, "--public-is", "x", *flags, "cup").code, os.listdir()) == (2, [])


def test_a_value_has_one_spelling():
    spellings = ["43275.91", "43,275.91", "43275.910", " +043275.91 ", "４３２７５.９１"]
    assert set(map(canonical, spellings)) == {"43275.91"}
    assert [canonical(it) for it in ("-0.0", "100", "0x00" + "Ab" * 16)] == ["0", "100", "ab" * 16]
    for ambiguous in ("43275,91", "43.275,91", "43 275.91", "4.327591e4", "$43275.91", ""):
        with pytest.raises(cardkit.InputError, match="no single spelling"):
            canonical(ambiguous)


def test_files_of_format_version_1_still_verify():
    files = [DATA / "version-1" / name for name in ("cup.commitment", "cup.secret", "played.jsonl")]
    assert cardkit.verify(*files[:2], "43275.91", files[2]) == []


def test_a_changed_vulnerability_is_found_in_any_of_several_files(cli, committed, write):
    committed("--rules", "duplicate", "--set", "date=2026-12-25", output="played.pbn")
    write("other.pbn", Path("played.pbn").read_text().replace('"None"', '"All"'))
    files = ("--deals", "other.pbn", "--deals", "played.pbn")
    result = cli("verify", "cup.commitment", *REVEAL, *files)
    assert (result.code, "deal 1 differs in vulnerable" in result.out) == (1, True)
    assert verify(cli, deals="played.pbn").code == 0


def test_output_never_replaces_the_secret(cli, committed):
    committed()
    assert "never overwritten" in cli("deal", "--format", "json", "-o", "cup.secret").err
    assert verify(cli).code == 0


@pytest.mark.parametrize("name", ["void", "spare"])
def test_secrets_of_1_0_0_deal_as_they_did_where_it_dealt_wrongly(name):
    commitment, secret, played = (
        DATA / "version-1" / f"{name}.{it}" for it in ("commitment", "secret", "jsonl")
    )
    assert cardkit.verify(commitment, secret, "43275.91", played) == []
    rules = json.loads(secret.read_text())["terms"]["rules"]
    options = {"players": 3, "suit_order": "S H D C"} if name == "spare" else {}
    game, deals = cardkit.committed_deals(
        secret, "43275.91", game=cardkit.load(rules["title"], **options)
    )
    assert list(deals) == list(game.read(played))


def test_a_new_commitment_keeps_a_void(committed):
    assert committed("--give", "north=AKT62.-.K93.Q9").code == 0
    deals = cardkit.load().read("played.jsonl")
    assert [card for deal in deals for card in deal.hands["north"] if card.suit == "hearts"] == []


@pytest.mark.parametrize("name", ["holdem", "stayman"])
def test_a_first_release_secret_works_beside_a_game_that_has_since_gained_words(cli, name):
    stored = DATA / "version-1" / name
    secret = ("--secret", f"{stored}.secret", "--public", "1")
    dealt = cli("deal", "--rules", name, *secret, "--format", "jsonl").out
    assert dealt == Path(f"{stored}.jsonl").read_text("utf-8")
    assert cli("verify", f"{stored}.commitment", *secret, "--deals", f"{stored}.jsonl").code == 0
