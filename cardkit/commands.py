"""What a plugin's command may use: cardkit's own flags, and its output to a terminal."""

from .cli.arguments import add_flags, game_of, request_of
from .cli.terminal import note, progress_bar, report
from .support.figures import percent

__all__ = ["add_flags", "game_of", "note", "percent", "progress_bar", "report", "request_of"]
