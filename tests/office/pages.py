"""Reading the office's pages as a browser would, without one."""

from html import unescape
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

AUTOSAVE = {"HX-Request": "true"}


class Page(HTMLParser):
    """A page's ids, its links, and what its form `questions` would post."""

    def __init__(self, html):
        super().__init__()
        self.ids, self.links, self.fields = [], [], {}
        self._in_form, self._select, self._textarea = False, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.ids += filter(None, [given.get("id")])
        self.links += [given["href"]] if tag == "a" else []
        if tag == "form":
            self._in_form = given.get("id") == "questions"
        elif not self._in_form:
            return
        elif tag == "input" and (given.get("type") not in ("radio", "checkbox") or "checked" in given):
            self.fields.setdefault(given["name"], []).append(given["value"])
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.fields[self._select] = [given["value"]]
        elif tag == "textarea":
            self._textarea, self.fields[given["name"]] = given["name"], [""]

    def handle_data(self, data):
        if self._textarea:
            self.fields[self._textarea] = [data]

    def handle_endtag(self, tag):
        self._textarea = None
        self._in_form &= tag != "form"


def text_of(response):
    return unescape(response.content.decode())


def downloaded(response):
    assert response.status_code == 200
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue()


def upload(name, content):
    return SimpleUploadedFile(name, content)
