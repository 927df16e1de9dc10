"""What a plugin may use to add questions and screens to the page."""

from .web.forms import Answer, DocumentKind, Form, Screen
from .web.games import games
from .web.rendering import page_language, render
from .web.results import Result
from .web.saving import formats, written
from .web.widgets import Widget

__all__ = [
    "Answer",
    "DocumentKind",
    "Form",
    "Result",
    "Screen",
    "Widget",
    "formats",
    "games",
    "page_language",
    "render",
    "written",
]
