"""The parts of a form that hold other parts."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import QueryDict

from barnsite.core.parsers import is_none
from barnsite.office.forms.fields import DONT_KNOW, NONE, Node
from barnsite.office.paths import Data, title_of, value_at, with_value


@dataclass(kw_only=True)
class Group(Node):
    """Keys that belong together."""

    template = "office/form/group.html"
    children: list[Node]

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def shown(self) -> list[Node]:
        return [child for child in self.children if not child.folded and (child.asked or child.matters)]

    @property
    def more(self) -> list[Node]:
        return [child for child in self.children if child.folded and (child.asked or child.matters)]

    @property
    def more_is_open(self) -> bool:
        return any(child.matters for child in self.more)

    def read(self, post: QueryDict, data: Data) -> Data:
        for child in self.children:
            data = child.read(post, data)
        return data


@dataclass(kw_only=True)
class BlockGroup(Group):
    """A block, which is left out once it is empty."""

    def read(self, post: QueryDict, data: Data) -> Data:
        data = super().read(post, data)
        return with_value(data, self.path, None) if self.value and value_at(data, self.path) == {} else data


@dataclass(kw_only=True)
class Animals(BlockGroup):
    template = "office/form/animals.html"


@dataclass(kw_only=True)
class Gate(Group):
    """A block that may be `none`, so that the first question is whether there is one."""

    template = "office/form/gate.html"
    options = (("yes", "Yes"), (NONE, "No"), ("", DONT_KNOW))

    @property
    def text(self) -> str:
        return "" if self.value is None else NONE if is_none(self.value) else "yes"

    def read(self, post: QueryDict, data: Data) -> Data:
        answer = post.get(self.name, self.text)
        if answer != self.text:
            data = with_value(data, self.path, {} if answer == "yes" else NONE if answer else None)
        return super().read(post, data) if answer == "yes" else data


@dataclass(kw_only=True)
class Item(Group):
    """One block of a list."""

    @property
    def title(self) -> str:
        return title_of(self.path, self.value) or f"{self.label.capitalize()} {int(self.path[-1]) + 1}"


@dataclass(kw_only=True)
class ItemList(Group):
    """A list of blocks, with buttons that add to it and take from it."""

    template = "office/form/items.html"
    noun: str

    @property
    def is_none(self) -> bool:
        return self.value == [] or is_none(self.value)

    def read(self, post: QueryDict, data: Data) -> Data:
        data = super().read(post, data)
        if post.get("add") == self.name:
            data = with_value(data, (*self.path, len(self.children)), {})
        elif post.get("none") == self.name and not self.children:
            data = with_value(data, self.path, None if self.is_none else NONE)
        elif item := next((item for item in self.children if post.get("remove") == item.name), None):
            data = with_value(data, item.path if len(self.children) > 1 else self.path, None)
        return data
