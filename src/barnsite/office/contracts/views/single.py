"""A form that adds one item to a list of a file format."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.http import QueryDict

from barnsite.core.errors import InputError, Problem
from barnsite.core.schema import Document, KeyPath
from barnsite.office.contracts.records import load
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.layout import Layout
from barnsite.office.paths import Data


@dataclass
class ItemForm:
    format_name: str
    key: str
    layout: Layout
    usual: Mapping[str, object] = field(default_factory=dict)
    beside: Data = field(default_factory=dict)
    """Other keys of the file, which the item may refer to."""
    within: KeyPath = ()
    """The block of the item that the form asks for, if it is not the whole."""
    _problems: tuple[Problem, ...] = ()
    _data: Data = field(init=False)

    def __post_init__(self) -> None:
        self._data = {"format": f"barnsite-{self.format_name}/1", self.key: [dict(self.usual)], **self.beside}

    @property
    def form(self) -> DocumentForm:
        return DocumentForm(
            self.format_name, self._data, at=(self.key, 0, *self.within), layout=self.layout, problems=self._problems
        )

    def fill(self, answers: QueryDict) -> None:
        self._data = self.form.read(answers)

    def document(self) -> Document | None:
        """The file with that one item; None if it cannot be read, and then `form` shows why."""
        try:
            return load(self._data).document
        except InputError as error:
            self._problems = error.problems
            return None
