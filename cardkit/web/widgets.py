"""The base of the parts of a question's form that draw themselves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .forms import Form


@dataclass(frozen=True)
class Widget:
    """A part of a question's form that draws itself. A subclass is the type of a question's field.

    The question is given the widget itself, and asks it for what the user has chosen.
    """

    form: Form
    #: The name of the question's field, and its label in the page's language.
    name: str
    label: str
    #: Returns the value of another of the question's fields, or raises `InputError`.
    value_of: Callable[[str], Any]

    def fields(self) -> Sequence[str]:
        """Return the names of the form's fields that it keeps. One that ends in a dot is a prefix.

        They go into links, and an answer is old once one of them changes.
        """
        return (self.name, f"{self.name}.")

    def html(self) -> str:
        """Return its HTML, which is drawn again whenever a field that this reads has changed."""
        raise NotImplementedError

    def press(self, button: str) -> Mapping[str, str]:
        """Return new values of fields, for a control with `data-job="press"`.

        That control's `data-at` is the widget's name, a space, and the text `button`.
        """
        raise NotImplementedError
