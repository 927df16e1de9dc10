"""How results print, and how they draw themselves in a notebook."""

from html.parser import HTMLParser

import cardkit


class Read(HTMLParser):
    def __init__(self, shown):
        super().__init__()
        self.tags, self.labels, self.text = set(), [], ""
        self.feed(shown._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.labels += [value for name, value in attributes if name == "aria-label"]

    def handle_data(self, text):
        self.text += text


def test_a_deal_and_a_play_draw_their_cards():
    deal = cardkit.load("gin-rummy").deal(seed=1)
    play = deal.play()
    play.add_pile("<script>")
    play.draw("<script>", face_up=True)
    assert "Hidden" in Read(deal.view("p1")).labels and "Hidden" not in Read(deal).labels
    assert not Read(play).tags & {"html", "body", "script"}
    assert "<script>" in Read(play).text and "After 2 moves." in Read(play).text
    assert str(play) == f"{play.now}\n\nAfter 2 moves."


def test_odds_print_as_the_command_does(cli):
    for lang in ("en", "zh"):
        odds = cardkit.load(lang=lang).odds("hcp(north) > 20")
        assert f"{odds}\n" == cli("odds", "--where", "hcp(north) > 20", "--lang", lang).out
        assert Read(odds).text.split() == str(odds).split()


def test_a_simulation_prints_as_the_command_does(cli):
    measure = "spades(north) <hearts(north)"
    result = cardkit.load().simulate(1000, frequencies=[measure], seed=1)
    assert f"{result}\n" == cli("simulate", "-n", 1000, "--frequency", measure, "--seed", 1).out
    assert Read(result).text.split() == [it for it in str(result).split() if "█" not in it]
