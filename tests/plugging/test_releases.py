"""Whoever had a name first keeps it."""

from helpers import DATA

from cardkit.plugging.releases import ADDED, came_later, oldest, release_of
from cardkit.support.words import plain


def test_an_older_release_beats_a_newer_and_an_outsider_beats_both():
    claims = {
        "1.2": release_of("option", "duplicate.opener"),
        "1.1": release_of("option", "duplicate.dealer"),
        "flagged": release_of("option", "mine.dealer", is_bundled=False, gives_way=True),
        "outside": release_of("option", "duplicate.opener", is_bundled=False),
    }
    assert oldest(claims, claims.get) == ["outside"]
    assert oldest(["1.2", "flagged", "1.1"], claims.get) == ["flagged", "1.1"]
    assert came_later("game", "Pre_Empts")
    assert not came_later("game", "bridge")


def test_each_listed_name_exists():
    lines = (DATA / "surface.txt").read_text("utf-8").splitlines()
    public = {(words[0], plain(words[1])) for words in map(str.split, lines) if len(words) > 1}
    public |= {(kind, name.split(".")[-1]) for kind, name in public if kind == "function"}
    for kinds in ADDED.values():
        for kind in kinds.keys() - {"command", "shuffle"}:
            assert {(kind, plain(name)) for name in kinds[kind].split()} <= public


def test_the_folder_of_catalogues_is_no_plugin(cli):
    assert "unknown command 'locale'" in cli("locale").err
