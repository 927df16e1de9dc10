"""What a plugin may use to add questions and screens to the page."""

from .web.forms import Answer, DocumentKind, Form, Screen
from .web.games import games
from .web.questions import Result
from .web.rendering import page_language, render
from .web.saving import formats, written

__all__ = [
    "Answer",
    "DocumentKind",
    "Form",
    "Result",
    "Screen",
    "formats",
    "games",
    "page_language",
    "render",
    "written",
]
