"""What a read-only user is shown."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

from barnsite.office.contracts import demo
from barnsite.office.contracts.models import Summary
from barnsite.office.sections import sections
from barnsite.office.staff.routes import ROUTES


class Offers(HTMLParser):
    """The links of a page, and the addresses to which its visible buttons would post."""

    def __init__(self, html, address):
        super().__init__()
        self.links, self.posts, self._address, self._action = set(), set(), address, None
        self._locked = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "a" and not urlsplit(given["href"]).scheme:
            self.links.add(self._path(given["href"]))
        elif tag == "form":
            self._action = given.get("action", "") if given.get("method") == "post" else None
        elif tag == "fieldset":
            self._locked.append("disabled" in given)  # the stylesheet hides its buttons
        elif tag == "button" and self._action is not None and "aria-hidden" not in given and not any(self._locked):
            self.posts.add(self._path(given.get("formaction", self._action)))

    def handle_endtag(self, tag):
        if tag == "form":
            self._action = None
        elif tag == "fieldset":
            self._locked.pop()

    def _path(self, reference):
        return urlsplit(urljoin(self._address, reference)).path


def is_download(address):
    return "." in address or resolve(address).view_name.endswith("attachment")


def test_no_page_offers_a_link_or_a_button_that_would_be_refused(client, sign_in):
    for section in sections():
        section.fill_demo()
    sign_in("read-only")
    waiting, seen, refused = ["/"], {"/"}, set()
    while waiting:
        address = waiting.pop()
        response = client.get(address)
        assert response.status_code == 200, address
        offers, page = Offers(response.text, address), resolve(address).view_name
        for method, targets in (("get", offers.links), ("post", offers.posts)):
            closed = {t for t in targets if "read-only" not in getattr(ROUTES[resolve(t).view_name], method)}
            refused |= {f"{page} offers {method} {resolve(target).view_name}" for target in closed}
            targets -= closed
        for link in sorted(offers.links):
            kind = link if re.fullmatch(r"\D+/\d+/(papers/|timeline/)?", link) else re.sub(r"\d+", "1", link)
            if kind not in seen and not is_download(link):
                seen.add(kind)
                waiting.append(link)
    assert len(seen) > 40
    assert not refused, "\n".join(sorted(refused))


def test_nothing_gives_away_the_rate_of_a_hardship_contract(client, sign_in):
    demo.fill()
    address = Summary.objects.get(landowner="Stony Knob Farm").contract.get_absolute_url()
    for role, shown in (("staff", True), ("read-only", False)):
        sign_in(role)
        page = client.get(address).text
        assert [told in page for told in ("90%", "$14,000.00", "$1,400.00")] == [shown] * 3
