"""What a plugin may use to add questions and screens to the page."""

from .web.forms import Answer, DocumentKind, Form, Screen
from .web.games import game_titles
from .web.phones import hands_for_phones
from .web.rendering import page_language, render
from .web.results import Result
from .web.saving import file_of_deals, format_names
from .web.setups import load_rules
from .web.widgets import Widget

__all__ = [
    "Answer",
    "DocumentKind",
    "Form",
    "Result",
    "Screen",
    "Widget",
    "file_of_deals",
    "format_names",
    "game_titles",
    "hands_for_phones",
    "load_rules",
    "page_language",
    "render",
]
