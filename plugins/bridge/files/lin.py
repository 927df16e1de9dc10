"""Writes LIN, and links to Bridge Base Online's viewer."""

from cardkit import Batch, Template

from .writing import BoardFormat, board_names, dealers, one_line, vulnerabilities

VIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="
#: The order of the hands, and of the digits from 1 that stand for the dealer.
LIN_SEATS = ("south", "west", "north", "east")


class Lin(BoardFormat):
    def write(self, batch: Batch) -> bytes:
        hidden = self.hidden_seats(batch)
        template = Template(self.table).text("qx|o").number().text("|md|").column()
        for seat in LIN_SEATS if hidden else LIN_SEATS[:3]:  # East follows from the others
            if seat not in hidden:
                self.add_hand(template, seat, "SHDC")
            template.text(",")
        template.trim(",").text("|rh||ah|Board ").column().text("|sv|").column().text("|pg||\n")
        names = [one_line(name).replace("|", " ") for name in board_names(batch)]
        return template.render(
            batch, [dealers(batch, "3412"), names, vulnerabilities(batch, "0neb")]
        )


class Links(Lin):
    def write(self, batch: Batch) -> bytes:
        from urllib.parse import quote

        boards = super().write(batch).splitlines()
        return "".join(f"{VIEWER}{quote(board, safe='')}\n" for board in boards).encode()
